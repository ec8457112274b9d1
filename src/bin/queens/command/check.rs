//! `queens check`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::board_flags;
use super::flags::{self, Running};
use crate::check::examiner::{Examiner, Rules};
use crate::check::findings::Verdict;
use crate::check::report::report;
use crate::check::sheet::Grade;
use crate::input::Input;
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::reader::text::Text;
use crate::terminal::note;

pub const EXAMPLES: &str = "\
Examples:
  java Queens | queens check --all
  queens check --all -n 8 submissions -f csv -o grades.csv";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The findings in words, and a verdict line for each file
    Text,
    /// One JSON object for each file
    Jsonl,
    /// A grade sheet, with a row for each file
    Csv,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size [default: what each file suggests]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files to read, or folders of them [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// How to report
    #[arg(short, long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    board: board_flags::Args,
    #[command(flatten)]
    reading: flags::Reading,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let inputs = Input::all(&args.files, out)?;
    ensure!(
        args.board.board.as_deref() != Some(Path::new("-")) || !inputs.iter().any(Input::is_stdin),
        "stdin cannot hold both the --board and the placements; put one in a file"
    );
    let constraints = args.board.load(out)?;
    ensure!(
        constraints.is_open() || !args.rules.unique,
        "{}; leave out --unique",
        queens::Error::UniqueNeedsOpenBoard
    );
    let overrides = args.reading.overrides(constraints.n)?;
    let examiner = Examiner {
        rules: args.rules,
        problem: &|n| constraints.problem_of_size(n),
        threads: args.running.threads(),
        backend: flags::backend()?,
        progress: args.running.progress,
        totals: Default::default(),
    };
    constraints.n.map(|n| examiner.section(n)).transpose()?;

    let mut outcomes = Vec::new();
    for input in &inputs {
        let name = input.name();
        let examine = || {
            examiner.examine(Text::new(input.open()?, args.board.encoding)?, &overrides, || false)
        };
        let checked = examine();
        let record = || Grade::of(input.raw_name(), &checked);
        let text = match (args.format, &checked) {
            (Format::Jsonl, _) => record().json()?,
            (Format::Csv, _) => record().csv(outcomes.is_empty())?,
            (Format::Text, Ok(findings)) => report(&name, findings, false),
            (Format::Text, Err(_)) if inputs.len() > 1 => format!("{name}: ERROR: not checked\n"),
            (Format::Text, Err(_)) => String::new(),
        };
        outcomes.push(match checked {
            Ok(findings) if findings.verdict() == Verdict::Ok => Outcome::Success,
            Ok(_) => Outcome::Negative,
            Err(error) => {
                complain(&error.context(name));
                Outcome::Error
            }
        });
        print(&text, out)?;
    }
    if inputs.len() > 1 {
        let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
        let [ok, failed, errors] = [Outcome::Success, Outcome::Negative, Outcome::Error].map(count);
        let summary =
            format!("{} files: {ok} ok, {failed} failed, {errors} not checked", inputs.len());
        match args.format {
            Format::Text => print(&(summary + "\n"), out)?,
            _ => note(summary),
        }
    }
    let outcome = outcomes.into_iter().fold(Outcome::Success, Outcome::max);
    // A report is whole even if a file in it could not be read.
    if outcome == Outcome::Error && (inputs.len() > 1 || args.format != Format::Text) {
        out.finish()?;
    }
    Ok(outcome)
}

/// The exit code is the verdict, so a closed pipe must not turn it into a pass.
fn print(text: &str, out: &mut Output) -> Result<()> {
    match out.write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
