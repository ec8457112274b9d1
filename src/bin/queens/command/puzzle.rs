//! `queens puzzle`: makes boards that have exactly one completion.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use queens::{Algorithm, Clues, Column, Flow, Problem, Search, Square, Step, Symmetry};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::Serialize;

use super::flags;
use crate::format::{self, Format};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::rows::Rows;
use crate::printer::style::Style;
use crate::printer::svg::MAX_BOARDS;
use crate::printer::{Ending, Printer};
use crate::terminal::{When, note};
use crate::text::{Base, counted};
use crate::watch::{Job, Watch, stop_if};

pub const EXAMPLES: &str = "\
Examples:
  queens puzzle -n 8 -o puzzle.txt
  queens --board puzzle.txt
  queens puzzle -n 6 --kind blocks -l 6 -f svg -o worksheet.svg";

#[derive(Clone, Copy, ValueEnum)]
enum ClueName {
    Queens,
    Blocks,
}

#[derive(clap::Args)]
pub struct Args {
    /// The board's size: up to 64, or 32 with --kind blocks
    #[arg(short, value_name = "N", default_value = "8", value_parser = flags::size())]
    n: usize,
    /// What the clues are
    #[arg(long, default_value = "queens")]
    kind: ClueName,
    /// Make K puzzles; no two are rotations or reflections of each other
    #[arg(short, long, value_name = "K", default_value = "1", value_parser = flags::limit())]
    limit: u64,
    /// Make the same puzzles each time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How to print [default: grid, as --board reads it, or by the name after -o]
    #[arg(short, long, value_parser = format::PUZZLES.parser())]
    format: Option<Format>,
    /// Label rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base())]
    base: Base,
    /// Colour in pretty
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: When,
}

/// A small board has only so many puzzles. The search for another ends after this many
/// repeats in a row, and this many more for each puzzle that it has made.
const MOST_REPEATS: usize = 1000;
const MOST_REPEATS_A_PUZZLE: usize = 20;

impl Args {
    /// How to print the puzzles in `format`. Refuses the flags that it cannot use.
    fn style(&self, format: Format, out: &Output) -> Result<Style> {
        let is_grid = matches!(format, Format::Grid | Format::Board);
        ensure!(
            format != Format::Svg || self.limit <= MAX_BOARDS as u64,
            "a figure holds at most {MAX_BOARDS} boards; choose fewer with --limit"
        );
        ensure!(
            self.color != When::Always || format == Format::Pretty,
            "--color is for -f pretty; leave it out"
        );
        ensure!(
            self.base == 0 || !is_grid,
            "a grid has no numbers for --base to change; leave it out"
        );
        if !matches!(format, Format::Pretty | Format::Svg) {
            return Ok(grid_style());
        }
        let colour = out.takes_colour(self.color);
        Ok(Style { format, base: self.base, colour, ..Style::default() })
    }

    fn clues(&self) -> Clues {
        match self.kind {
            ClueName::Queens => Clues::Queens,
            ClueName::Blocks => Clues::Blocks,
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let format = format::PUZZLES.choose(args.format, out)?;
    let style = args.style(format, out)?;
    let open = Problem::new(args.n)?;
    let search = Search::new(&open).backend(flags::backend()?);
    let mut printer = Printer::new(&mut *out, style)?;
    let mut watch = Watch::new((), When::Auto);
    let mut seeds = SplitMix64::seed_from_u64(flags::seed_or_new(args.seed));
    let mut made = HashSet::new();
    let mut repeats = 0;
    while (made.len() as u64) < args.limit
        && repeats < MOST_REPEATS + MOST_REPEATS_A_PUZZLE * made.len()
    {
        let seed = seeds.next_u64();
        let Some(puzzle) = watch.run(|watch| search.puzzle(args.clues(), seed, watch))? else {
            note(format_args!("n = {} has no solution, and so no puzzle", args.n));
            return Ok(Outcome::Negative);
        };
        if !made.insert(least_image(&puzzle)) {
            repeats += 1;
            continue;
        }
        repeats = 0;
        if format == Format::Jsonl {
            Rows::new(format).write(printer.raw(), &Exercise::of(&puzzle, args.base)?)?;
        } else {
            printer.placement(&diagram(&puzzle), &[])?;
        }
        printer.flush()?;
    }
    printer.finish(Ending::default())?;
    if (made.len() as u64) < args.limit {
        // The puzzles that were found are a whole file, so keep it in spite of the error.
        out.finish()?;
        bail!(
            "only {} could be found and written; take a larger n, or a smaller --limit",
            counted(made.len(), "different puzzle")
        );
    }
    Ok(Outcome::Success)
}

fn grid_style() -> Style {
    Style { queen: Some("Q".into()), empty: Some(".".into()), ..Style::default() }
}

fn diagram(puzzle: &Problem) -> Diagram {
    Diagram { queens: puzzle.queens().to_vec(), ..Diagram::of(puzzle) }
}

fn clues(puzzle: &Problem) -> impl Iterator<Item = &Square> {
    puzzle.queens().iter().chain(puzzle.blocked())
}

/// The least of the eight images of the clues. A puzzle shares it with its turns and mirrors.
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
    /// The squares that the lab's loop tries until it has the answer, unless they are too many.
    difficulty: Option<u64>,
}

impl Exercise {
    fn of(puzzle: &Problem, base: Base) -> Result<Self> {
        let mut grid = Vec::new();
        let mut printer = Printer::new(&mut grid, grid_style())?;
        printer.placement(&diagram(puzzle), &[])?;
        printer.flush()?;
        let search = Search::new(puzzle);
        let answer =
            search.any(&mut ())?.into_iter().flatten().map(|column| column + base).collect();
        let mut watch = Watch::new(Tries(MOST_TRIES), When::Never);
        let is_solved = search.algorithm(Algorithm::Iterative).any(&mut watch).is_ok();
        Ok(Self {
            n: puzzle.n(),
            clues: clues(puzzle).map(|clue| [clue.row + base, clue.column + base]).collect(),
            grid: String::from_utf8(grid)?,
            answer,
            difficulty: is_solved.then_some(watch.statistics.squares_tried),
        })
    }
}

/// A few seconds of the lab's loop.
const MOST_TRIES: u64 = 100_000_000;

/// Stops a textbook search after so many more squares.
struct Tries(u64);

impl Job for Tries {
    fn step(&mut self, step: Step) -> Result<Flow> {
        if !matches!(step, Step::Backtrack(_)) {
            self.0 -= 1;
        }
        Ok(stop_if(self.0 == 0))
    }
}
