//! The command line as a whole: its subcommands, its help, and parsing it.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{check, compare, merge, puzzle, show, solve, trace};

pub const SUMMARY: &str = "Place n queens on an n by n board so that no two attack each other.";

pub const EXAMPLES: &str = "\
Examples:
  queens -n 6                                      the four solutions, as boards
  queens -n 18 --count                             how many solutions there are
  queens --place 4,1 --place 3,3                   complete a puzzle
  queens -n 1000 --any -f columns                  one solution of a huge board
  queens check --all -n 6 --run docs/lab/loop.rs   build a program and test it";

pub const EXIT_CODES: &str = "\
Exit status: 0 for success, 2 for an error. It is 1 if --any, --random, --skip or puzzle \
finds no solution, if check finds a problem, or if merge does not have all parts of a count.";

const HELP_TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\nOptions:\n{options}\n\nCommands:\n{subcommands}{after-help}";

/// A student's flags come first in the help, in this order.
const FIRST_IN_HELP: [&str; 9] =
    ["n", "format", "limit", "count", "unique", "algorithm", "base", "output", "stats"];

#[derive(Parser)]
#[command(name = "queens", version, about = format!("{SUMMARY}\n\n{EXAMPLES}"))]
#[command(help_template = HELP_TEMPLATE, override_usage = "queens [OPTIONS] | queens <COMMAND>")]
#[command(max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Write the results to FILE. Its extension, such as .csv, can choose the format
    #[arg(short, long, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub solve: solve::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each step of a backtracking search
    #[command(before_help = trace::EXAMPLES)]
    Trace(trace::Args),
    /// Compare the work and time of the algorithms, as a table or a plot
    #[command(before_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Check a program or its output, and say what is wrong
    #[command(before_help = check::EXAMPLES)]
    Check(check::Args),
    /// Read a program's solutions, and print them in another format
    #[command(before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Make a puzzle with exactly one answer
    #[command(before_help = puzzle::EXAMPLES)]
    Puzzle(puzzle::Args),
    /// Sum the parts of a count that was split with --shard
    #[command(before_help = merge::EXAMPLES)]
    Merge(merge::Args),
    /// Print a shell script that lets the Tab key complete flags
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in the roff format of `man`
    Man,
}

/// Which flags the help shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Help {
    /// For `-h`: without the flags that are marked `hide_short_help`.
    CommonFlags,
    /// For `--help` and the manual page.
    AllFlags,
}

/// Builds clap's description of the command line.
pub fn describe(help: Help) -> clap::Command {
    let adjust = |flag| adjust_flag(flag, help);
    let command = Cli::command().mut_args(adjust).mut_subcommands(|sub| sub.mut_args(adjust));
    match help {
        Help::CommonFlags => command,
        Help::AllFlags => command.after_help(EXIT_CODES),
    }
}

/// Applies the settings that all flags share.
fn adjust_flag(mut flag: Arg, help: Help) -> Arg {
    // --help shows every flag. Clearing this mark also keeps clap from using several lines for each.
    if help == Help::AllFlags {
        flag = flag.hide_short_help(false);
    }
    // With this, `-l -1` is reported as a wrong limit, and not as an unknown flag.
    if flag.get_action().takes_values() {
        flag = flag.allow_negative_numbers(true);
    }
    let position = match FIRST_IN_HELP.iter().position(|&id| flag.get_id() == id) {
        Some(position) => position,
        None => FIRST_IN_HELP.len() + flag.get_display_order(),
    };
    flag.display_order(position)
}

/// Parses the process's arguments. clap reports `--help` and `--version` as errors too.
pub fn parse() -> Result<Cli, clap::Error> {
    // The description differs for -h, and it must be built before clap can parse.
    let wants_short_help = std::env::args_os().any(|word| word == "-h");
    let mut command = describe(if wants_short_help { Help::CommonFlags } else { Help::AllFlags });
    if let Some(name) = long_flag_with_one_dash(&command) {
        let message = format!("-{name} needs two dashes: write --{name}");
        return Err(Cli::command().error(ErrorKind::UnknownArgument, message));
    }
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    if let Some(subcommand) = matches.subcommand_name()
        && let Some(flag) =
            command.get_arguments().find(|flag| is_ignored_by_subcommands(flag, &matches))
    {
        let message = format!(
            "only -o may come before `{subcommand}`; put `{flag}` after `{subcommand}`, or remove it"
        );
        return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
}

/// Finds a mistake such as `-count`. clap would read it as `-c -o unt`, and write a file named `unt`.
fn long_flag_with_one_dash(command: &clap::Command) -> Option<&str> {
    let subcommand_flags = command.get_subcommands().flat_map(clap::Command::get_arguments);
    let names: Vec<&str> =
        command.get_arguments().chain(subcommand_flags).filter_map(Arg::get_long).collect();
    for word in std::env::args_os() {
        // The words after these are for a program, or are file names.
        if word == "--run" || word == "--" {
            break;
        }
        if let Some(typed) = word.to_string_lossy().strip_prefix('-')
            && let Some(name) = names.iter().find(|&&name| name == typed)
        {
            return Some(name);
        }
    }
    None
}

/// Whether the user gave `flag` before a subcommand that would not see it, as in `queens -n 6 trace`.
fn is_ignored_by_subcommands(flag: &Arg, matches: &ArgMatches) -> bool {
    let is_help = matches!(flag.get_action(), ArgAction::Help | ArgAction::Version);
    if flag.is_global_set() || is_help {
        return false;
    }
    matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
}
