//! `queens merge`: reads shard records and prints their total.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::count;
use super::flags::WorkFlags;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::progress::terminal::note;
use crate::progress::watch::Watch;
use crate::record::merge::{Location, Merge, Merged};

pub const EXAMPLES: &str = "\
Example:
  queens -n 16 --count --shard 1/2 -o 1.record
  queens -n 16 --count --shard 2/2 -o 2.record
  queens merge 1.record 2.record";

#[derive(clap::Args)]
pub struct Args {
    /// Files of shard records, in any order [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count rotations and reflections of a solution as one
    #[arg(short, long)]
    unique: bool,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    // The total is plain text, so this refuses an output file whose name asks for another format.
    count::FORMATS.choose(None, out)?;
    let mut merge = Merge::default();
    for input in Input::all(&args.files, out)? {
        let mut location = Location { file: input.name().into(), line: 0 };
        let result = add_records(&input, &mut location, &mut merge);
        // If no line was read, as when the file is missing, an error names only the file.
        if location.line == 0 {
            result.context(input.name())?;
        } else {
            result.with_context(|| location.to_string())?;
        }
    }
    match merge.finish()? {
        Merged::Missing { count, shards, list } => {
            note(format_args!("missing {count} of {shards} shards: {list}"));
            Ok(Outcome::Negative)
        }
        Merged::Total(problem, mut total) => {
            if args.unique {
                let search = args.work.search(&problem)?;
                let mut watch = Watch::new((), args.work.progress);
                total = watch.run(|watch| search.classes(total, watch))?;
            }
            writeln!(out, "{total}")?;
            Ok(Outcome::Success)
        }
    }
}

/// Adds each line of `input` that is not blank to `merge`. Keeps `location` at the last line
/// that was read, so that the caller can say where an error is.
fn add_records(input: &Input, location: &mut Location, merge: &mut Merge) -> Result<()> {
    let mut text = input.read(None)?;
    while !text.has_ended() {
        // This reads at least one byte, and only whole lines.
        let mut lines = String::new();
        text.read_onto(&mut lines, 1)?;
        for line in lines.lines() {
            location.line += 1;
            if !line.trim().is_empty() {
                merge.add(line, location.clone())?;
            }
        }
    }
    Ok(())
}
