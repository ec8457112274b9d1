//! The command line: one file for each command, and what they share.

mod check;
mod count;
mod io;
mod merge;
mod options;
mod progress;
mod puzzle;
mod show;
mod solve;
mod trace;
mod watcher;

use std::io::Write;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use self::io::{Stdout, note};
use crate::text::harmless;

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    /// No solution, findings, or missing shards.
    Negative = 1,
    Error = 2,
}

const ABOUT: &str = "\
Place n queens on an n by n board so that none attack.

Examples:
  queens -n 6                      the four solutions, as boards
  queens -n 8 -f columns           one solution a line
  queens -n 18 --count             how many there are
  queens --place 4,1 --place 3,3   complete a puzzle
  queens -n 1000 --any -f columns  one solution of a huge board
  queens trace -n 4                the search, step by step
  java Queens | queens check --all test your own program";

const EXIT_CODES: &str = "\
Exit status: 0 success; 1 a negative answer (--any or --random found that there is no \
solution, check has findings, merge lacks shards); 2 an error.";

#[derive(Parser)]
#[command(name = "queens", version, about = ABOUT, after_help = EXIT_CODES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Show each step of a textbook search
    #[command(before_help = trace::EXAMPLES)]
    Trace(trace::Args),
    /// Read any program's solutions, and say what is wrong with them
    #[command(before_help = check::EXAMPLES)]
    Check(check::Args),
    /// Read any program's solutions, and print them in another format
    #[command(before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Add up the records that --shard printed
    #[command(before_help = merge::EXAMPLES)]
    Merge(merge::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

pub fn run() -> Result<Outcome> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse(&error),
    };
    match cli.command {
        None => solve::run(cli.solve),
        Some(Command::Trace(args)) => trace::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Merge(args)) => merge::run(args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "queens", &mut script);
            print(script)
        }
        Some(Command::Man) => print(manual()?),
    }
}

fn print(text: impl AsRef<[u8]>) -> Result<Outcome> {
    Stdout.write_all(text.as_ref())?;
    Stdout.flush()?;
    Ok(Outcome::Success)
}

/// Answers arguments that are not a command to run: a mistake, or `--help`.
fn refuse(error: &clap::Error) -> Result<Outcome> {
    if !error.use_stderr() {
        error.print().map_err(io::unwritable)?;
        return Ok(Outcome::Success);
    }
    for kind in [ContextKind::InvalidSubcommand, ContextKind::InvalidArg] {
        if let Some(ContextValue::String(word)) = error.get(kind)
            && word.parse::<u64>().is_ok()
        {
            anyhow::bail!("unexpected argument '{word}'; to set the board size, write -n {word}");
        }
    }
    let _ = error.print();
    Ok(Outcome::Error)
}

/// One page for the command and all its subcommands.
fn manual() -> Result<Vec<u8>> {
    let (summary, examples) = ABOUT.split_once("\n\nExamples:\n").unwrap_or((ABOUT, ""));
    let mut command = Cli::command().about(summary).disable_help_subcommand(true);
    command.build();
    let (main, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    writeln!(
        page,
        ".SH EXAMPLES\n.nf\n{}\n.fi",
        examples.replace('-', "\\-")
    )?;
    main.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let (man, mut sections) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let about = subcommand
            .get_about()
            .map(ToString::to_string)
            .unwrap_or_default();
        writeln!(
            page,
            ".SH \"QUEENS {}\"\n{about}.",
            subcommand.get_name().to_uppercase()
        )?;
        page.extend(
            String::from_utf8(sections)?
                .replace("\n.SH ", "\n.SS ")
                .bytes(),
        );
    }
    writeln!(
        page,
        ".SH \"EXIT STATUS\"\n{}",
        EXIT_CODES
            .trim_start_matches("Exit status: ")
            .replace('-', "\\-")
    )?;
    Ok(page)
}

/// An error in one line, with the flag that mends it where the library cannot know.
fn explain(error: &anyhow::Error) -> String {
    let mend = match error.downcast_ref() {
        Some(queens::Error::TooLarge { limit: ..1000, .. }) => {
            "; for one solution of a larger board, use --any or --random"
        }
        Some(queens::Error::UniqueNeedsOpenBoard) => "; leave out --unique",
        Some(queens::Error::Undecided { .. }) => "; try --random with another --seed",
        _ => "",
    };
    harmless(&format!("{error:#}{mend}"))
}

pub fn complain(error: &anyhow::Error) {
    note(format_args!("error: {}", explain(error)));
}
