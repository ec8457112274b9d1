//! `queens puzzle`: makes boards that have exactly one solution.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use queens::{Algorithm, Clues, Column, Flow, Problem, Search, Square, Step, Symmetry};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::Serialize;

use super::flags;
use crate::format::{Format, FormatSet};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::formats::{PRETTY, PlacementFormat, SVG};
use crate::printer::rows::json_line;
use crate::printer::style::Style;
use crate::printer::svg::MAX_BOARDS;
use crate::printer::{Ending, Printer};
use crate::progress::terminal::{When, note};
use crate::progress::watch::{Job, Watch, stop_if};
use crate::text::{Base, counted};

pub const EXAMPLES: &str = "\
Examples:
  queens puzzle -n 8 -o puzzle.txt
  queens --board puzzle.txt
  queens puzzle -n 6 --kind blocks -l 6 -f svg -o worksheet.svg";

/// How a puzzle is printed.
#[derive(Clone, Copy)]
enum View {
    /// As the grid that `--board` reads.
    Grid,
    /// As a board with labelled edges, in this format.
    Drawing(PlacementFormat),
    /// As an [`Exercise`].
    Json,
}

const FORMATS: FormatSet<(Format, View)> = FormatSet {
    result: "a puzzle",
    default: (Format::Grid, View::Grid),
    choices: &[
        (Format::Grid, View::Grid),
        (Format::Board, View::Grid),
        (Format::Pretty, View::Drawing(PRETTY)),
        (Format::Jsonl, View::Json),
        (Format::Svg, View::Drawing(SVG)),
    ],
};

#[derive(Clone, Copy, ValueEnum)]
enum ClueName {
    Queens,
    Blocks,
}

#[derive(clap::Args)]
pub struct Args {
    /// The board's size: up to 64, or 32 with --kind blocks
    #[arg(short, value_name = "N", default_value = "8", value_parser = flags::size)]
    n: usize,
    /// The kind of clues: given queens, or blocked squares
    #[arg(long, default_value = "queens")]
    kind: ClueName,
    /// Make K puzzles, none a rotation or reflection of another
    #[arg(short, long, value_name = "K", default_value = "1", value_parser = flags::limit)]
    limit: u64,
    /// The same S makes the same puzzles each time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The output format [default: grid, or the extension of -o FILE]
    #[arg(short, long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// Count rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base)]
    base: Base,
    /// When -f pretty uses colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: When,
}

// A small board has few different puzzles. The search for a new one gives up after this many
// repeats in a row, and allows more for each puzzle that is already made.
const MAX_REPEATS: usize = 1000;
const EXTRA_REPEATS_PER_PUZZLE: usize = 20;

/// The lab's loop tries this many squares in a few seconds. A harder puzzle gets no `difficulty`.
const MAX_SQUARES_TRIED: u64 = 100_000_000;

impl Args {
    /// Returns how to print the puzzles in `format`. Refuses the flags that this format cannot use.
    fn style(&self, format: Format, view: View, out: &Output) -> Result<Style> {
        ensure!(
            format != Format::Svg || self.limit <= MAX_BOARDS as u64,
            "a figure holds at most {MAX_BOARDS} boards; choose fewer with --limit"
        );
        ensure!(
            self.color != When::Always || format == Format::Pretty,
            "--color works only with -f pretty; leave it out"
        );
        ensure!(
            self.base == 0 || !matches!(view, View::Grid),
            "--base has no effect on a grid, which has no numbers; leave it out"
        );
        match view {
            View::Grid | View::Json => Ok(grid_style()),
            View::Drawing(format) => {
                let colour = out.takes_colour(self.color);
                Ok(Style { format, base: self.base, colour, ..Style::default() })
            }
        }
    }

    fn clues(&self) -> Clues {
        match self.kind {
            ClueName::Queens => Clues::Queens,
            ClueName::Blocks => Clues::Blocks,
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let (format, view) = FORMATS.choose(args.format, out)?;
    let style = args.style(format, view, out)?;
    let open = Problem::new(args.n)?;
    let search = Search::new(&open).backend(flags::backend()?);
    let mut printer = Printer::new(&mut *out, style)?;
    let mut maker = Maker::new(search, args.clues(), flags::seed_or_new(args.seed));
    while maker.count() < args.limit {
        let puzzle = match maker.next()? {
            Made::Puzzle(puzzle) => puzzle,
            Made::OnlyRepeats => break,
            Made::NoSolution => {
                note(format_args!("n = {} has no solution, so there is no puzzle", args.n));
                return Ok(Outcome::Negative);
            }
        };
        match view {
            View::Grid | View::Drawing(_) => printer.placement(&diagram(&puzzle), &[])?,
            View::Json => {
                let line = json_line(&Exercise::of(&puzzle, args.base)?)?;
                printer.raw().write_all(line.as_bytes())?;
            }
        }
        printer.flush()?;
    }
    printer.finish(Ending::default())?;
    if maker.count() < args.limit {
        // The puzzles that were found make a valid file, so keep it although this is an error.
        out.finish()?;
        bail!(
            "only {} could be found and written; use a larger n, or a smaller --limit",
            counted(maker.count(), "different puzzle")
        );
    }
    Ok(Outcome::Success)
}

/// Makes puzzles one at a time. No two are rotations or reflections of each other.
struct Maker<'a> {
    search: Search<'a>,
    clues: Clues,
    /// Gives a new seed for each attempt.
    seeds: SplitMix64,
    watch: Watch<()>,
    /// The [`least_image`] of each puzzle that was made.
    seen: HashSet<BTreeSet<Square>>,
}

enum Made {
    Puzzle(Problem),
    /// Every attempt gave a puzzle that was made before.
    OnlyRepeats,
    NoSolution,
}

impl<'a> Maker<'a> {
    fn new(search: Search<'a>, clues: Clues, seed: u64) -> Self {
        Self {
            search,
            clues,
            seeds: SplitMix64::seed_from_u64(seed),
            watch: Watch::new((), When::Auto),
            seen: HashSet::new(),
        }
    }

    /// How many puzzles were made so far.
    fn count(&self) -> u64 {
        self.seen.len() as u64
    }

    fn next(&mut self) -> Result<Made> {
        let attempts = MAX_REPEATS + EXTRA_REPEATS_PER_PUZZLE * self.seen.len();
        for _ in 0..attempts {
            let seed = self.seeds.next_u64();
            let puzzle = self.watch.run(|watch| self.search.puzzle(self.clues, seed, watch))?;
            let Some(puzzle) = puzzle else {
                return Ok(Made::NoSolution);
            };
            let is_new = self.seen.insert(least_image(&puzzle));
            if is_new {
                return Ok(Made::Puzzle(puzzle));
            }
        }
        Ok(Made::OnlyRepeats)
    }
}

/// The style that `--board` reads: `Q` is a queen, and `.` is a free square.
fn grid_style() -> Style {
    Style { queen: Some("Q".into()), empty: Some(".".into()), ..Style::default() }
}

fn diagram(puzzle: &Problem) -> Diagram {
    Diagram { queens: puzzle.queens().to_vec(), ..Diagram::of(puzzle) }
}

fn clues(puzzle: &Problem) -> impl Iterator<Item = &Square> {
    puzzle.queens().iter().chain(puzzle.blocked())
}

/// Returns the least of the eight rotations and reflections of the clues. Two puzzles get the
/// same result exactly when one is a rotation or a reflection of the other.
fn least_image(puzzle: &Problem) -> BTreeSet<Square> {
    let images = Symmetry::ALL
        .map(|symmetry| clues(puzzle).map(|&clue| symmetry.apply(puzzle.n(), clue)).collect());
    images.into_iter().min().expect("there are eight images")
}

/// A puzzle with its answer, for `-f jsonl`.
#[derive(Serialize)]
struct Exercise {
    n: usize,
    clues: Vec<[usize; 2]>,
    grid: String,
    answer: Vec<Column>,
    /// See [`difficulty`].
    difficulty: Option<u64>,
}

impl Exercise {
    fn of(puzzle: &Problem, base: Base) -> Result<Self> {
        let answer = Search::new(puzzle).any(&mut ())?.expect("a puzzle has a solution");
        Ok(Self {
            n: puzzle.n(),
            clues: clues(puzzle).map(|clue| [clue.row + base, clue.column + base]).collect(),
            grid: grid_text(puzzle)?,
            answer: answer.map(|column| column + base).collect(),
            difficulty: difficulty(puzzle),
        })
    }
}

/// Returns what `-f grid` prints for `puzzle`.
fn grid_text(puzzle: &Problem) -> Result<String> {
    let mut text = Vec::new();
    let mut printer = Printer::new(&mut text, grid_style())?;
    printer.placement(&diagram(puzzle), &[])?;
    printer.flush()?;
    Ok(String::from_utf8(text)?)
}

/// Returns how many squares the lab's loop tries until it has the answer, or `None` if they are too many.
fn difficulty(puzzle: &Problem) -> Option<u64> {
    let mut watch = Watch::new(SquareLimit { squares_left: MAX_SQUARES_TRIED }, When::Never);
    let is_solved = Search::new(puzzle).algorithm(Algorithm::Iterative).any(&mut watch).is_ok();
    if is_solved { Some(watch.statistics.squares_tried) } else { None }
}

/// Stops a textbook search when it has tried too many squares.
struct SquareLimit {
    squares_left: u64,
}

impl Job for SquareLimit {
    fn step(&mut self, step: Step) -> Result<Flow> {
        if !matches!(step, Step::Backtrack(_)) {
            self.squares_left -= 1;
        }
        Ok(stop_if(self.squares_left == 0))
    }
}
