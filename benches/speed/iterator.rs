//! A program that lists with the library's iterator, and prints what `-f columns` does.

use std::io::{BufWriter, Write};

use anyhow::Result;
use queens::Problem;

/// The most bytes for one column: two digits and a space.
const WORD_BYTES: usize = 3;

/// Prints every solution. It looks each column's text up in a table, as the command does. `write!` would take
/// far longer than the search that is to be timed.
pub fn list(n: usize) -> Result<()> {
    let words: Vec<_> = (0..n).map(word).collect();
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let mut line = vec![0; WORD_BYTES * n];
    for columns in Problem::new(n)?.solutions()? {
        let mut end = 0;
        for column in columns {
            let (bytes, length) = words[column];
            line[end..end + WORD_BYTES].copy_from_slice(&bytes);
            end += length;
        }
        line[end - 1] = b'\n';
        out.write_all(&line[..end])?;
    }
    Ok(out.flush()?)
}

/// A column's digits and a space, such as `7 ` or `12 `, and how many bytes those are.
fn word(column: usize) -> ([u8; WORD_BYTES], usize) {
    let text = format!("{column} ");
    let mut bytes = [0; WORD_BYTES];
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    (bytes, text.len())
}
