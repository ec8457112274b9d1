//! A program that lists with the library's iterator, and prints as the plain peer does.

use std::io::{BufWriter, Write};

use anyhow::Result;
use queens::Problem;

use crate::plain::format_line;

pub fn list(n: usize) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut line = Vec::new();
    for columns in Problem::new(n)?.solutions()? {
        format_line(&mut line, columns.iter().map(|&column| column as u8));
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
