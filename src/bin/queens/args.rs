//! The command line as a whole, and the answer to one that is no command.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use crate::command::{check, compare, merge, puzzle, show, solve, trace};
use crate::outcome::Outcome;
use crate::output::unwritable;
use crate::text::harmless;

pub const SUMMARY: &str = "Place n queens on an n by n board so that none attack.";

pub const EXAMPLES: &str = "\
Examples:
  queens -n 6                        the four solutions, as boards
  queens -n 18 --count               how many there are
  queens --place 4,1 --place 3,3     complete a puzzle
  queens -n 1000 --any -f columns    one solution of a huge board
  java Queens | queens check --all   test your own program";

pub const EXIT_CODES: &str = "\
Exit status: 0 success; 1 a negative answer (there is no solution to pick, to make a puzzle of \
or left after --skip; check has findings; merge lacks shards); 2 an error.";

#[derive(Parser)]
#[command(name = "queens", version, about = format!("{SUMMARY}\n\n{EXAMPLES}"))]
#[command(after_long_help = EXIT_CODES, override_usage = "queens [OPTIONS] | queens <COMMAND>")]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Write the results to FILE instead of stdout
    #[arg(short, long, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub solve: solve::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each step of a textbook search
    #[command(before_help = trace::EXAMPLES)]
    Trace(trace::Args),
    /// Tabulate or plot the algorithms' effort and time
    #[command(before_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Read any program's solutions, and say what is wrong with them
    #[command(before_help = check::EXAMPLES)]
    Check(check::Args),
    /// Read any program's solutions, and print them in another format
    #[command(before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Make a puzzle with exactly one answer
    #[command(before_help = puzzle::EXAMPLES)]
    Puzzle(puzzle::Args),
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

pub fn parse() -> Result<Cli, clap::Error> {
    Cli::try_parse_from(std::env::args_os())
}

/// Answers arguments that are not a command to run: a mistake, or `--help`.
pub fn answer(mut error: clap::Error) -> Result<Outcome> {
    if !error.use_stderr() {
        error.print().map_err(unwritable)?;
        return Ok(Outcome::Success);
    }
    for kind in [ContextKind::InvalidSubcommand, ContextKind::InvalidArg] {
        if let Some(ContextValue::String(word)) = error.get(kind)
            && let Some(mend) = mend(word)
        {
            bail!("unexpected argument '{word}'; {mend}");
        }
    }
    // clap quotes the arguments as they came, and its tips have them built in.
    let steering = |(kind, value): (ContextKind, &ContextValue)| match value {
        ContextValue::String(word) if harmless(word) != *word => Some((kind, harmless(word))),
        _ => None,
    };
    for (kind, word) in error.context().filter_map(steering).collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(word));
        error.remove(ContextKind::Suggested);
    }
    let _ = error.print();
    Ok(Outcome::Error)
}

/// What a stray `word` was probably meant to be.
fn mend(word: &str) -> Option<String> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let words: Vec<_> = std::env::args_os().collect();
    let mut words = words.iter().flat_map(|word| word.to_str()).flat_map(|word| word.split('='));
    if word == "--n" {
        let n = words.by_ref().skip_while(|&other| other != word).nth(1);
        Some(format!(
            "the board's size has one dash: -n {}",
            n.filter(|n| is_number(n)).unwrap_or("N")
        ))
    } else if word.split(',').count() == 2 && word.split(',').all(is_number) {
        let earlier = words.take_while(|&other| other != word);
        let flag = earlier.filter(|flag| ["--place", "--block"].contains(flag)).last();
        Some(format!("repeat the flag for each square: {} {word}", flag.unwrap_or("--place")))
    } else {
        is_number(word).then(|| format!("to set the board size, write -n {word}"))
    }
}
