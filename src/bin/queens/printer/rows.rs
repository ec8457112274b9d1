//! Results with named fields, as CSV, TSV or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::format::Format;

/// Writes each row as it comes. A table's first row brings its header.
pub struct Rows {
    format: Format,
    is_empty: bool,
}

impl Rows {
    pub fn new(format: Format) -> Self {
        Self { format, is_empty: true }
    }

    pub fn write(&mut self, out: &mut impl Write, row: &impl Serialize) -> Result<()> {
        let is_first = std::mem::take(&mut self.is_empty);
        let text = match self.format {
            Format::Json => [if is_first { "[\n" } else { ",\n" }, &json(row)?].concat().into(),
            Format::Jsonl => (json(row)? + "\n").into(),
            format => {
                let (delimiter, has_header) = match format {
                    Format::Csv => (b',', is_first),
                    Format::Tsv => (b'\t', is_first),
                    _ => (b' ', false),
                };
                let mut writer = csv::WriterBuilder::new()
                    .delimiter(delimiter)
                    .has_headers(has_header)
                    .from_writer(Vec::new());
                writer.serialize(row)?;
                writer.into_inner()?
            }
        };
        Ok(out.write_all(&text)?)
    }

    /// There must have been a row.
    pub fn finish(self, out: &mut impl Write) -> Result<()> {
        Ok(out.write_all(if self.format == Format::Json { b"\n]\n" } else { b"" })?)
    }
}

/// JSON lets some control characters through, which a file's name may have.
fn json(row: &impl Serialize) -> Result<String> {
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(serde_json::to_string(row)?.chars().map(escape).collect())
}
