//! `queens check`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::board_flags;
use super::flags::{self, Running};
use crate::check::examiner::{Examiner, Rules};
use crate::check::findings::Verdict;
use crate::check::report::report;
use crate::check::sheet::Grade;
use crate::format::{self, Format};
use crate::input::Input;
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::terminal::note;

pub const EXAMPLES: &str = "\
Examples:
  java Queens | queens check --all
  queens check --all -n 8 submissions -f csv -o grades.csv";

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size [default: what each file suggests]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files to read, or folders of them [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// How to report [default: text, or by the name after -o]
    #[arg(short, long, value_parser = format::GRADES.parser())]
    format: Option<Format>,
    #[command(flatten)]
    board: board_flags::Args,
    #[command(flatten)]
    reading: flags::InputFlags,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let format = format::GRADES.choose(args.format, out)?;
    ensure!(
        args.board.base == 0 || args.board.names_squares(),
        "--base is for --place and --block; for the files' own numbering, use --input-base"
    );
    ensure!(
        !args.rules.unique || !args.rules.last || args.rules.total,
        "--last judges one placement, which cannot repeat a class; leave out --unique"
    );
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
    let mut rows = Rows::new(format);
    for input in &inputs {
        let name = input.name();
        let examine = || examiner.examine(input.read(args.board.encoding)?, &overrides, || false);
        let checked = examine();
        let record = || Grade::of(input.raw_name(), &checked);
        let text = match (format, &checked) {
            (Format::Jsonl | Format::Csv, _) => {
                // Without this mark Excel misreads a file, and with it other tools misread a pipe.
                let mut row =
                    Vec::from(if format == Format::Csv && out.is_file() && outcomes.is_empty() {
                        "\u{feff}"
                    } else {
                        ""
                    });
                rows.write(
                    &mut row,
                    &if format == Format::Csv { record().for_spreadsheet() } else { record() },
                )?;
                String::from_utf8(row)?
            }
            (_, Ok(findings)) => report(&name, findings, false),
            (_, Err(_)) if inputs.len() > 1 => format!("{name}: ERROR: not checked\n"),
            (_, Err(_)) => String::new(),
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
        match format {
            Format::Text => print(&(summary + "\n"), out)?,
            _ => note(summary),
        }
    }
    let outcome = outcomes.into_iter().fold(Outcome::Success, Outcome::max);
    // A report is whole even if a file in it could not be read.
    if outcome == Outcome::Error && (inputs.len() > 1 || format != Format::Text) {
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
