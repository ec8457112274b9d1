//! `queens trace`

use std::io::BufWriter;

use anyhow::Result;
use clap::ValueEnum;

use super::io::Stdout;
use super::{Outcome, options, puzzle};
use crate::trace::dot::Dot;
use crate::trace::html::Html;
use crate::trace::stream::{JsonLines, Text};
use crate::trace::{self, Subject};

const DEFAULT_N: usize = 4;

pub const EXAMPLES: &str = "\
Examples:
  queens trace -n 4 -a recursive --limit 1
  queens trace -n 6 -f html > search.html
  queens trace -n 4 -f dot | dot -Tsvg > tree.svg";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Textbook {
    /// The loop over an array A[i]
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
    #[arg(short, long, value_name = "K", value_parser = options::limit, allow_negative_numbers = true)]
    limit: Option<u64>,
    #[command(flatten)]
    puzzle: puzzle::Args,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (problem, base) = (&args.puzzle.load()?.problem(DEFAULT_N)?, args.puzzle.base);
    let subject = Subject {
        problem,
        recursive: args.algorithm == Textbook::Recursive,
        base,
        limit: args.limit,
    };
    let out = BufWriter::new(Stdout);
    match args.format {
        View::Text => trace::run(subject, &mut Text::new(out, subject)),
        View::Jsonl => trace::run(subject, &mut JsonLines { out, base }),
        View::Dot => trace::run(subject, &mut Dot::new(out, subject)),
        View::Html => trace::run(subject, &mut Html::new(out, subject)),
    }?;
    Ok(Outcome::Success)
}
