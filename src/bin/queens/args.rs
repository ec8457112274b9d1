//! The command line as a whole, and the answer to one that is no command.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::command::{check, compare, merge, puzzle, show, solve, trace};
use crate::format::Format;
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

const HELP: &str = "{about}\n\n{usage-heading} {usage}\n\nOptions:\n{options}\n\nCommands:\n{subcommands}{after-help}";

/// A student's flags come first in the help, in this order.
const FIRST: [&str; 9] =
    ["n", "format", "limit", "count", "unique", "algorithm", "base", "output", "stats"];

#[derive(Parser)]
#[command(name = "queens", version, about = format!("{SUMMARY}\n\n{EXAMPLES}"))]
#[command(help_template = HELP, override_usage = "queens [OPTIONS] | queens <COMMAND>")]
#[command(max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Write the results to FILE. A name such as x.svg or x.csv chooses the format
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

/// Both -h and --help have a line or two for each flag. Only a command that `is_full` shows every one.
pub fn command(is_full: bool) -> clap::Command {
    let finish = |arg: Arg| {
        let place = FIRST
            .iter()
            .position(|&id| arg.get_id() == id)
            .unwrap_or(FIRST.len() + arg.get_display_order());
        // Then `-l -1` is a wrong limit, and not an unknown flag.
        let takes_values = arg.get_action().takes_values();
        let is_hidden = arg.is_hide_short_help_set() && !is_full;
        arg.allow_negative_numbers(takes_values).hide_short_help(is_hidden).display_order(place)
    };
    let command =
        Cli::command().mut_args(finish).mut_subcommands(|command| command.mut_args(finish));
    if is_full { command.after_help(EXIT_CODES) } else { command }
}

pub fn parse() -> Result<Cli, clap::Error> {
    let mut command = command(!std::env::args_os().any(|word| word == "-h"));
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    let is_given = |arg: &&Arg| {
        arg.get_id() != "output"
            && !matches!(arg.get_action(), ArgAction::Help | ArgAction::Version)
            && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    if let Some((name, early)) =
        matches.subcommand_name().zip(command.get_arguments().find(is_given))
    {
        let message =
            format!("only -o may come before `{name}`; put `{early}` after it, or leave it out");
        return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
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
    } else if Format::from_str(word, false).is_ok() {
        Some(format!("to choose that format, write -f {word}"))
    } else {
        is_number(word).then(|| format!("to set the board size, write -n {word}"))
    }
}
