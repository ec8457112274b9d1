//! `queens trace`

use std::io::BufWriter;

use anyhow::Result;
use clap::ValueEnum;

use super::{board_flags, flags};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::trace::dot::Dot;
use crate::trace::html::Html;
use crate::trace::stream::{JsonLines, Text};
use crate::trace::view::{self as trace, Subject};

const DEFAULT_N: usize = 4;

pub const EXAMPLES: &str = "\
Examples:
  queens trace -n 4 -a recursive --limit 1
  queens trace -n 6 -f html -o search.html
  queens trace -n 4 -f dot | dot -Tsvg > tree.svg";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Textbook {
    #[value(help = "The loop over an array A[i]")]
    Iterative,
    /// The recursion check(k)
    Recursive,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    /// A line for each step
    Text,
    /// A JSON object for each step
    Jsonl,
    /// The search tree for Graphviz, up to 20000 steps
    Dot,
    /// A page to step through, up to 150000 steps
    Html,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, up to 64 [default: 4]")))]
pub struct Args {
    /// The search to trace
    #[arg(short, long, default_value = "iterative")]
    algorithm: Textbook,
    /// How to show the steps
    #[arg(short, long, default_value = "text")]
    format: View,
    /// Stop after K solutions
    #[arg(short, long, value_name = "K", value_parser = flags::limit, allow_negative_numbers = true)]
    limit: Option<u64>,
    #[command(flatten)]
    board: board_flags::Args,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let problem = &args.board.load(out)?.problem(DEFAULT_N)?;
    let base = args.board.base;
    let subject = Subject {
        problem,
        recursive: args.algorithm == Textbook::Recursive,
        base,
        limit: args.limit,
    };
    let out = BufWriter::new(out);
    match args.format {
        View::Text => trace::run(subject, &mut Text::new(out, subject)),
        View::Jsonl => trace::run(subject, &mut JsonLines { out, base }),
        View::Dot => trace::run(subject, &mut Dot::new(out, subject)),
        View::Html => trace::run(subject, &mut Html::new(out, subject)),
    }?;
    Ok(Outcome::Success)
}
