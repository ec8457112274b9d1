//! `queens trace`

use std::io::{BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;

use super::{board_flags, flags};
use crate::format::{Format, FormatSet};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::trace::view::Request;
use crate::trace::{dot, html, json_lines, plain_text, svg};

const DEFAULT_N: usize = 4;

/// Runs the search, and writes it in one format.
type Writer = fn(&mut dyn Write, Request) -> Result<()>;

const FORMATS: FormatSet<(Format, Writer)> = FormatSet {
    result: "a trace",
    default: (Format::Text, plain_text::write),
    choices: &[
        (Format::Text, plain_text::write),
        (Format::Jsonl, json_lines::write),
        (Format::Dot, dot::write),
        (Format::Svg, svg::write),
        (Format::Html, html::write),
    ],
};

pub const EXAMPLES: &str = "\
Examples:
  queens trace -n 4 -a recursive --limit 1
  queens trace -n 6 -f html -o search.html
  queens trace -n 4 -f svg -o tree.svg";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TracedAlgorithm {
    Iterative,
    Recursive,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, up to 64 [default: 4]")))]
pub struct Args {
    /// The algorithm to show: the loop (iterative) or the recursion
    #[arg(short, long, default_value = "iterative")]
    algorithm: TracedAlgorithm,
    /// The output format [default: text, or the extension of -o FILE]
    #[arg(short, long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// Stop after K solutions
    #[arg(short, long, value_name = "K", value_parser = flags::limit)]
    limit: Option<u64>,
    #[command(flatten)]
    board: board_flags::Args,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let problem = args.board.load_as_only_input(out)?.problem(DEFAULT_N)?;
    let request = Request {
        problem: &problem,
        recursive: args.algorithm == TracedAlgorithm::Recursive,
        base: args.board.base,
        limit: args.limit,
    };
    let (_, write) = FORMATS.choose(args.format, out)?;
    let mut out = BufWriter::new(out);
    write(&mut out, request)?;
    Ok(Outcome::Success)
}
