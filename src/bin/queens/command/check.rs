//! `queens check`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::board_flags;
use super::flags::{self, Running, Sizes};
use crate::check::examiner::{Examiner, Rules};
use crate::format::{self, Format};
use crate::grade::class::Class;
use crate::grade::sheet::Marked;
use crate::input::Input;
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::progress::Meter;
use crate::terminal::{When, note};

const MAX_SIZES: usize = 1000;

pub const EXAMPLES: &str = "\
Examples:
  java Queens | queens check --all
  queens check --all -n 4..8 --run python3 queens.py
  queens check --all -n 8 -o grades.csv submissions --run python3 {}";

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, or with --run a range such as 4..8 [default: a guess]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files of output, or folders of them; with --run, the programs [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Run this command, the rest of the line, and check what it prints. {} is a file. The size is
    /// sent to its stdin, and is put for n in braces
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true)]
    run: Vec<String>,
    /// Stop a program after so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = flags::seconds, requires = "run")]
    timeout: Duration,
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

pub fn run(mut args: Args, out: &mut Output) -> Result<Outcome> {
    let format = format::GRADES.choose(args.format, out)?;
    let Rules { unique, last, total, .. } = args.rules;
    ensure!(
        args.board.base == 0 || args.board.names_squares(),
        "--base is for --place and --block; for the files' own numbering, use --input-base"
    );
    ensure!(
        !unique || !last || total,
        "--last judges one placement, which cannot repeat a class; leave out --unique"
    );
    let runs = !args.run.is_empty();
    let range = args
        .board
        .n
        .take_if(|sizes| runs && matches!(sizes, Sizes::Range(..)) && args.board.board.is_none());
    let inputs =
        if runs && args.files.is_empty() { Vec::new() } else { Input::all(&args.files, out)? };
    let reads_stdin = inputs.iter().any(Input::is_stdin);
    ensure!(
        args.board.board.as_deref() != Some(Path::new("-")) || !reads_stdin,
        "stdin cannot hold both the --board and the placements; put one in a file"
    );
    let constraints = args.board.load(out)?;
    ensure!(
        constraints.is_open() || !unique,
        "{}; leave out --unique",
        queens::Error::UniqueNeedsOpenBoard
    );
    let given = &args.reading.overrides(constraints.n)?;
    let examiner = &Examiner {
        rules: args.rules,
        problem: &|n| constraints.problem_of_size(n),
        threads: args.running.threads(),
        backend: flags::backend()?,
        progress: if runs { When::Never } else { args.running.progress },
        totals: Default::default(),
    };
    ensure!(
        range.is_none_or(|sizes| sizes.range().count() <= MAX_SIZES),
        "a range has at most {MAX_SIZES} sizes; give a shorter one"
    );
    let sizes = range.map_or(vec![constraints.n], |sizes| sizes.range().map(Some).collect());
    sizes.iter().flatten().try_for_each(|&n| examiner.section(n).map(drop))?;

    let is_one = inputs.len() <= 1 && sizes.len() == 1;
    let mut rows = Rows::new(format);
    let mut outcomes = Vec::new();
    let mut verdicts = Vec::new();
    let mut hand_in = |marked: Marked, out: &mut Output| {
        // Without this mark Excel misreads a file, and with it other tools misread a pipe.
        let mut row = Vec::from(if format == Format::Csv && out.is_file() && outcomes.is_empty() {
            "\u{feff}"
        } else {
            ""
        });
        let Marked { grade, outcome, text, label, .. } = marked;
        outcomes.push(outcome);
        verdicts.push(grade.verdict);
        let text = text.unwrap_or_else(|error| {
            complain(&error.context(label.clone()));
            if is_one { String::new() } else { format!("{label}: ERROR: not checked\n") }
        });
        match format {
            Format::Csv => rows.write(&mut row, &grade.for_spreadsheet())?,
            Format::Jsonl => rows.write(&mut row, &grade)?,
            _ => row = text.into(),
        }
        print(&row, out)
    };
    let mut table = String::new();
    if runs {
        let has = |placeholder| args.run.iter().any(|word| word.contains(placeholder));
        ensure!(
            !has("{}") || !inputs.is_empty(),
            "{{}} stands for a file; name the files or their folder before --run"
        );
        ensure!(
            !has("{n}") || sizes[0].is_some(),
            "{{n}} stands for the size; give -n before --run"
        );
        ensure!(!reads_stdin, "--run takes files of programs, and - is none");
        if let Some(absent) = inputs.iter().find(|input| !input.path().is_some_and(Path::exists)) {
            bail!("{}: there is no such file", absent.name());
        }
        for word in args.run.iter().filter(|word| Path::new(word).is_file()) {
            out.spare(Some(Path::new(word)))?;
        }
        let files = if inputs.is_empty() { vec![None] } else { inputs.iter().map(Some).collect() };
        let class = Class {
            examiner,
            words: &args.run,
            files,
            sizes,
            given,
            encoding: args.board.encoding,
            timeout: args.timeout,
        };
        class.run(&mut Meter::new(args.running.progress), |marks| {
            marks.into_iter().try_for_each(|marked| hand_in(marked, out))
        })?;
        table = class.table(&verdicts);
    } else {
        for input in &inputs {
            let examined = input
                .read(args.board.encoding)
                .and_then(|text| examiner.examine(text, given, || false));
            hand_in(Marked::of_file(input.raw_name(), examined), out)?;
        }
    }
    let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
    let [ok, failed, errors] = [Outcome::Success, Outcome::Negative, Outcome::Error].map(count);
    let summary = format!(
        "{} {}: {ok} ok, {failed} failed, {errors} not checked",
        outcomes.len(),
        if runs { "runs" } else { "files" }
    );
    match format {
        _ if is_one => {}
        Format::Text => print(format!("{summary}\n{table}").as_bytes(), out)?,
        _ => note(summary),
    }
    // A report is whole even if a file in it could not be read.
    if errors > 0 && (!is_one || format != Format::Text) {
        out.finish()?;
    }
    Ok(outcomes.into_iter().fold(Outcome::Success, Outcome::max))
}

/// The exit code is the verdict, so a closed pipe must not turn it into a pass.
fn print(text: &[u8], out: &mut Output) -> Result<()> {
    match out.write_all(text) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
