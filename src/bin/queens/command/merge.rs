//! `queens merge`

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::flags::Running;
use crate::input::Input;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::record::merge::{Merge, Merged};
use crate::terminal::note;
use crate::watch::Watch;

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
    /// Print the number of classes under rotation and reflection
    #[arg(short, long)]
    unique: bool,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    crate::format::COUNTS.choose(None, out)?;
    let mut merge = Merge::default();
    for input in Input::all(&args.files, out)? {
        let name: Rc<str> = input.name().into();
        let mut number = 0;
        let mut read = || {
            let mut text = input.read(None)?;
            while !text.has_ended() {
                let mut lines = String::new();
                text.read_onto(&mut lines, 1)?;
                for line in lines.lines() {
                    number += 1;
                    if !line.trim().is_empty() {
                        merge.add(line, (name.clone(), number))?;
                    }
                }
            }
            anyhow::Ok(())
        };
        read()
            .with_context(|| if number > 0 { format!("{name}:{number}") } else { input.name() })?;
    }
    match merge.finish()? {
        Merged::Missing { count, of, list } => {
            note(format_args!("missing {count} of {of} shards: {list}"));
            Ok(Outcome::Negative)
        }
        Merged::Total(problem, mut total) => {
            if args.unique {
                let search = args.running.search(&problem)?;
                let mut watch = Watch::new((), args.running.progress);
                total = watch.run(|watch| search.classes(total, watch))?;
            }
            writeln!(out, "{total}")?;
            Ok(Outcome::Success)
        }
    }
}
