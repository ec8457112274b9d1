//! `queens merge`

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::io::{Input, note};
use super::options::Running;
use super::watcher::Watcher;
use super::{Outcome, print};
use crate::reader::Lines;
use crate::record::merge::{Merge, Merged};

pub const EXAMPLES: &str = "\
Example:
  for i in 1 2 3; do queens -n 16 --count --shard $i/3; done | queens merge";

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

pub fn run(args: Args) -> Result<Outcome> {
    let mut merge = Merge::default();
    for input in Input::all(&args.files)? {
        let name: Rc<str> = input.name().into();
        let mut lines = input
            .open()
            .map_err(Into::into)
            .and_then(Lines::new)
            .context(input.name())?;
        while let Some((number, line)) = lines.next().with_context(|| input.name())? {
            merge
                .add(line, (name.clone(), number))
                .with_context(|| format!("{name}:{number}"))?;
        }
    }
    match merge.finish()? {
        Merged::Missing { count, of, list } => {
            note(format_args!("missing {count} of {of} shards: {list}"));
            Ok(Outcome::Negative)
        }
        Merged::Total(problem, mut total) => {
            if args.unique {
                total = args
                    .running
                    .search(&problem)?
                    .classes(total, &mut Watcher::new(args.running.progress))?;
            }
            print(format!("{total}\n"))
        }
    }
}
