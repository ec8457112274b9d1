//! `queens check`: turns its flags into a request, and then checks files or runs programs.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args as _;
use encoding_rs::Encoding;
use queens::Progress;

use super::board_flags::{self, Constraints};
use super::flags::{self, Sizes, WorkFlags};
use crate::check::activity::{Activity, ProgressCallback};
use crate::check::examiner::Examiner;
use crate::check::findings::Rules;
use crate::format::Format;
use crate::grade::grader::Grader;
use crate::grade::languages;
use crate::grade::programs::{self, Program};
use crate::grade::run::command_line::SIZE;
use crate::grade::saved_output;
use crate::grade::sheet::{self, Detail, Sheet, Subject};
use crate::grade::way::Way;
use crate::input::{self, Input};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::progress::meter::Meter;
use crate::progress::terminal::{When, note};
use crate::reader::found::Overrides;
use crate::text::{counted, escape_for_terminal};

/// The most sizes after `-n`.
const MAX_SIZES: usize = 1000;

pub const EXAMPLES: &str = "\
Examples:
  queens check --all --run docs/lab/loop.rs
  queens check --all -n 4..8 --run docs/lab/recursion.rs
  queens check --all --summary -o grades.csv submissions --run
  queens check --all output.txt";

// clap turns `{n}` in a help text into a line end, so the texts cannot show that placeholder.
#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, or several, such as 4..8 or 6,8 [default: guessed; --run gives a program 8]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files that hold a program's output, or folders of such files. With --run, the students'
    /// programs [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[arg(long, value_name = "PROGRAM", num_args = 0.., allow_hyphen_values = true, help = run_help())]
    run: Option<Vec<String>>,
    #[arg(long, value_name = "TEXT", value_parser = Way::of_stdin, requires = "run")]
    #[arg(allow_hyphen_values = true, help = STDIN_HELP)]
    stdin: Option<Way>,
    /// Stop a program after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = flags::seconds, requires = "run")]
    timeout: Duration,
    /// Report only one row for each program or file
    #[arg(long)]
    summary: bool,
    /// The format of the report [default: text, or chosen by the file name after -o]
    #[arg(short, long, value_parser = sheet::FORMATS.parser())]
    format: Option<Format>,
    #[command(flatten)]
    board: board_flags::Args,
    #[command(flatten)]
    reading: flags::InputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

fn run_help() -> String {
    format!(
        "Build and run a {} file or folder, or run a command. It gets the size as input or as its \
         argument. Put all other flags before --run. With no PROGRAM, build and run each FILE",
        languages::names()
    )
}

const STDIN_HELP: &str = r"Give the program this input instead of only the size. \n ends a line, and n inside { } is replaced by the size";

#[derive(clap::Args)]
struct RuleFlags {
    /// Also require every solution, in any order; without --place, --block or --board, n can be at most 20
    #[arg(long)]
    all: bool,
    /// Treat rotations and reflections of a solution as one solution
    #[arg(short, long)]
    unique: bool,
    /// Also require the right number of solutions to be printed at the end; with -n, the
    /// program may print only that number
    #[arg(long)]
    total: bool,
    /// Check only the last placement, for a program that prints each step of its search
    #[arg(long, conflicts_with_all = ["all", "mixed"])]
    last: bool,
    /// Allow boards of several sizes in one output, and check each size separately
    #[arg(long, conflicts_with_all = ["n", "board"])]
    mixed: bool,
}

/// What the flags ask for, once they are known to fit together.
struct Request {
    task: Task,
    rules: Rules,
    constraints: Constraints,
    /// The sizes to check. Without `-n` there are none, and the size is read from the output.
    sizes: Vec<usize>,
    overrides: Overrides,
    encoding: Option<&'static Encoding>,
    writer: sheet::Writer,
    detail: Detail,
    work: WorkFlags,
}

enum Task {
    Read(Vec<Input>),
    Run(RunTask),
}

struct RunTask {
    programs: Vec<Program>,
    first_way: Way,
    is_class: bool,
    timeout: Duration,
    /// A flag of `check` that stands after `--run`, and so goes to the program.
    misplaced_flag: Option<String>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let request = args.into_request(out)?;
    let progress = match request.task {
        Task::Read(_) => request.work.progress,
        // The grader shows its own progress.
        Task::Run(_) => When::Never,
    };
    let examiner = Examiner {
        rules: request.rules,
        problem: &|n| request.constraints.problem_of_size(n),
        threads: request.work.threads(),
        backend: flags::backend()?,
        new_progress_callback: &|| progress_callback(progress),
        counts: Default::default(),
    };
    // A size that cannot be checked is refused before any work is done.
    for &n in &request.sizes {
        let _empty_section = examiner.section(n)?;
    }
    match &request.task {
        Task::Read(inputs) => check_files(inputs, &request, &examiner, out),
        Task::Run(task) => check_programs(task, &request, &examiner, out),
    }
}

/// Returns a callback that shows one step of a check on stderr. Dropping it erases the progress bar.
fn progress_callback(when: When) -> ProgressCallback {
    let mut meter = Meter::new(when);
    Box::new(move |activity| match activity {
        Activity::Reading(placements) => {
            let status = || format!("{} read", counted(placements, "placement"));
            meter.update(Progress::default(), status);
        }
        Activity::Searching(progress) => meter.update(progress, || "searching".into()),
    })
}

fn check_files(
    inputs: &[Input],
    request: &Request,
    examiner: &Examiner,
    out: &mut Output,
) -> Result<Outcome> {
    let subject = Subject::Files { count: inputs.len() };
    let mut sheet = Sheet::new(out, request.writer, request.detail, subject);
    // One size is among the overrides already.
    let sizes = if request.sizes.len() > 1 { Some(&request.sizes[..]) } else { None };
    input::read_each(inputs, request.encoding, |input, text| {
        sheet.add(saved_output::check(input, text, examiner, &request.overrides, sizes))?;
        Ok(ControlFlow::Continue(()))
    })?;
    sheet.finish()
}

fn check_programs(
    task: &RunTask,
    request: &Request,
    examiner: &Examiner,
    out: &mut Output,
) -> Result<Outcome> {
    let subject = Subject::Programs {
        count: task.programs.len(),
        sizes: request.sizes.clone(),
        is_class: task.is_class,
    };
    let mut sheet = Sheet::new(out, request.writer, request.detail, subject);
    let grader = Grader {
        examiner,
        overrides: &request.overrides,
        encoding: request.encoding,
        given_sizes: &request.sizes,
        first_way: &task.first_way,
        timeout: task.timeout,
    };
    let mut meter = Meter::new(request.work.progress);
    grader.grade(&task.programs, &mut meter, |report| sheet.add(report))?;
    let outcome = sheet.finish()?;
    // Without a flag such as `--all`, a wrong program can pass. So a long flag is always pointed out.
    // A short one, such as `-n`, is often the program's own.
    if let Some(flag) = &task.misplaced_flag
        && (outcome != Outcome::Success || flag.starts_with("--"))
    {
        note(format_args!(
            "note: {} stands after --run, so it went to the program; \
             if it is for check, put it before --run",
            escape_for_terminal(flag)
        ));
    }
    Ok(outcome)
}

impl Args {
    fn into_request(mut self, out: &Output) -> Result<Request> {
        let (_, writer) = sheet::FORMATS.choose(self.format, out)?;
        let rules = self.rules.validate()?;
        ensure!(
            self.board.base == 0 || self.board.has_place_or_block(),
            "--base is for --place and --block; for the files' own numbering, use --input-base"
        );
        let several_sizes = self.take_several_sizes()?;
        let task = match &self.run {
            Some(words) => Task::Run(self.run_task(words, out)?),
            None => Task::Read(self.inputs(out)?),
        };
        let constraints = self.board.load(out)?;
        ensure!(
            constraints.is_open() || !rules.unique,
            "{}; leave out --unique",
            queens::Error::UniqueNeedsOpenBoard
        );
        Ok(Request {
            task,
            rules,
            sizes: several_sizes.unwrap_or(Vec::from_iter(constraints.n)),
            overrides: self.reading.overrides(constraints.n)?,
            constraints,
            encoding: self.board.encoding,
            writer,
            detail: if self.summary { Detail::Summary } else { Detail::Full },
            work: self.work,
        })
    }

    /// Takes sizes such as `-n 4..8` out of the board's flags, which handle only one size.
    fn take_several_sizes(&mut self) -> Result<Option<Vec<usize>>> {
        let Some(given @ Sizes::Several(_)) = &self.board.n else { return Ok(None) };
        ensure!(self.board.board.is_none(), "the file of --board gives the size; leave out -n");
        let sizes: Vec<usize> = given.each().take(MAX_SIZES + 1).collect();
        ensure!(sizes.len() <= MAX_SIZES, "-n takes at most {MAX_SIZES} sizes; give fewer");
        if let [only] = sizes[..] {
            self.board.n = Some(Sizes::One(only));
            return Ok(None);
        }
        ensure!(
            self.run.is_some() || !self.rules.last,
            "--last checks only one placement of a file; give one size"
        );
        self.board.n = None;
        Ok(Some(sizes))
    }

    fn inputs(&self, out: &Output) -> Result<Vec<Input>> {
        let inputs = Input::all_with_subfolders(&self.files, out)?;
        let board_is_stdin = self.board.board.as_deref() == Some(Path::new("-"));
        if board_is_stdin && inputs.iter().any(Input::is_stdin) {
            bail!("stdin cannot hold both the --board and the placements; put one in a file");
        }
        Ok(inputs)
    }

    fn run_task(&self, words: &[String], out: &Output) -> Result<RunTask> {
        let first_way = match &self.stdin {
            Some(stdin) => stdin.clone(),
            None if words.iter().any(|word| word.contains(SIZE)) => Way::Placeholder,
            None => Way::Typed,
        };
        let programs = programs::find(&self.files, words, out)?;
        Ok(RunTask {
            is_class: !self.files.is_empty() && programs.len() > 1,
            programs,
            first_way,
            timeout: self.timeout,
            misplaced_flag: flag_of_check_among(words),
        })
    }
}

impl RuleFlags {
    fn validate(&self) -> Result<Rules> {
        let Self { all, unique, total, last, mixed } = *self;
        if unique && last && !total {
            bail!(
                "--last checks only one placement, so --unique has no effect; leave out --unique"
            );
        }
        Ok(Rules { all, unique, total, last, mixed })
    }
}

/// Finds the words such as `--all`, `-n` and `--timeout=5`, and returns one. A long flag is
/// preferred, so of `-n 6 --all`, it is `--all`.
fn flag_of_check_among(words: &[String]) -> Option<String> {
    let names = flags_of_check();
    let is_flag = |word: &&String| {
        let before_value = word.split('=').next().unwrap_or(word);
        names.iter().any(|name| name == before_value)
    };
    words.iter().filter(is_flag).max_by_key(|word| word.starts_with("--")).cloned()
}

/// Returns every spelling of every flag of `check`, such as `-u` and `--unique`.
fn flags_of_check() -> Vec<String> {
    // All commands share `-o`, so it is not among the flags of `Args`.
    let mut names = vec!["-o".to_string(), "--output".to_string()];
    for flag in Args::augment_args(clap::Command::new("check")).get_arguments() {
        if let Some(long) = flag.get_long() {
            names.push(format!("--{long}"));
        }
        if let Some(short) = flag.get_short() {
            names.push(format!("-{short}"));
        }
    }
    names
}
