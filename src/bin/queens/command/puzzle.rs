//! `queens puzzle`

use std::collections::HashSet;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use queens::{Clues, Problem, Search};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::flags;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::diagram::Diagram;
use crate::printer::style::{Format, Style};
use crate::printer::svg::MAX_BOARDS;
use crate::printer::{Ending, Printer};
use crate::terminal::{When, note};
use crate::text::{Base, counted};
use crate::watch::Watch;

pub const EXAMPLES: &str = "\
Examples:
  queens puzzle -n 8 -o puzzle.txt
  queens --board puzzle.txt
  queens puzzle -n 6 --kind blocks -l 6 -f svg -o worksheet.svg";

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Some queens are given; n up to 64
    Queens,
    /// Some squares are blocked; n up to 32
    Blocks,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Drawing {
    /// Q, . and #, as --board reads them
    #[value(alias = "board")]
    Grid,
    /// A chequered board with labelled edges
    Pretty,
    /// A figure, or a worksheet of up to 500
    Svg,
}

#[derive(clap::Args)]
pub struct Args {
    /// The board's size: up to 64, or 32 with --kind blocks
    #[arg(short, value_name = "N", default_value = "8", value_parser = flags::size, allow_negative_numbers = true)]
    n: usize,
    /// What the clues are
    #[arg(long, default_value = "queens")]
    kind: Kind,
    /// Make K different puzzles
    #[arg(short, long, value_name = "K", default_value = "1", value_parser = flags::limit, allow_negative_numbers = true)]
    limit: u64,
    /// Make the same puzzles each time
    #[arg(long, value_name = "S", value_parser = flags::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to draw a puzzle
    #[arg(short, long, default_value = "grid")]
    format: Drawing,
    /// Label rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base)]
    base: Base,
    /// Colour in pretty
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: When,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    ensure!(
        args.format != Drawing::Svg || args.limit <= MAX_BOARDS as u64,
        "a figure holds at most {MAX_BOARDS} boards; choose fewer with --limit"
    );
    let mut style =
        Style { base: args.base, colour: out.takes_colour(args.color), ..Style::default() };
    match args.format {
        Drawing::Grid => (style.queen, style.empty) = (Some("Q".into()), Some(".".into())),
        Drawing::Pretty => style.format = Format::Pretty,
        Drawing::Svg => style.format = Format::Svg,
    }
    let clues = match args.kind {
        Kind::Queens => Clues::Queens,
        Kind::Blocks => Clues::Blocks,
    };
    let open = Problem::new(args.n)?;
    let search = Search::new(&open).backend(flags::backend()?);
    let mut printer = Printer::new(out, style)?;
    let mut watch = Watch::new((), When::Auto);
    let mut seeds = SplitMix64::seed_from_u64(flags::seed_or_new(args.seed));
    let mut made = HashSet::new();
    // A small board has only so many puzzles, and then each new one is a repeat.
    let mut repeats = 0;
    while printer.printed() < args.limit && repeats < 1000 + 20 * made.len() {
        let Some(puzzle) = watch.run(|watch| search.puzzle(clues, seeds.next_u64(), watch))? else {
            note(format_args!("n = {} has no solution, and so no puzzle", args.n));
            return Ok(Outcome::Negative);
        };
        repeats += 1;
        if made.insert([puzzle.queens(), puzzle.blocked()].concat()) {
            repeats = 0;
            let queens = puzzle.queens().to_vec();
            printer.placement(&Diagram { queens, ..Diagram::of(&puzzle) }, &[])?;
            printer.flush()?;
        }
    }
    let is_enough = printer.printed() == args.limit;
    printer.finish(Ending::default())?;
    ensure!(
        is_enough,
        "only {} turned up; take a larger n, or a smaller --limit",
        counted(made.len(), "different puzzle")
    );
    Ok(Outcome::Success)
}
