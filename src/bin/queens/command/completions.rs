//! `queens completions`

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use crate::format;
use crate::outcome::Outcome;
use crate::output::Output;

pub fn run(shell: Shell, out: &mut Output) -> Result<Outcome> {
    // This refuses a name such as `-o x.svg`.
    format::PLAIN_TEXT.choose(None, out)?;
    // clap_complete panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "queens", &mut script);
    out.write_all(&script)?;
    Ok(Outcome::Success)
}
