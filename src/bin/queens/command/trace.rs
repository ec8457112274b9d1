//! `queens trace`

use std::io::BufWriter;

use anyhow::Result;
use clap::ValueEnum;

use super::{board_flags, flags};
use crate::format::{self, Format};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::trace::html::Html;
use crate::trace::json_lines::JsonLines;
use crate::trace::plain_text::PlainText;
use crate::trace::view::{self, Request};
use crate::trace::{dot, svg};

const DEFAULT_N: usize = 4;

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
    #[arg(short, long, value_parser = format::TRACES.parser())]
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
    let format = format::TRACES.choose(args.format, out)?;
    let mut out = BufWriter::new(out);
    // A tree is drawn after the whole search. The other formats take the steps one at a time.
    match format {
        Format::Dot => dot::write(&mut out, request)?,
        Format::Svg => svg::write(&mut out, request)?,
        Format::Html => view::run(request, &mut Html::new(out, request))?,
        Format::Jsonl => view::run(request, &mut JsonLines::new(out, request.base))?,
        _ => view::run(request, &mut PlainText::new(out, request))?,
    }
    Ok(Outcome::Success)
}
