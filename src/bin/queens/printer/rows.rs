//! Results with named fields, as CSV, TSV, JSON or values with spaces between them.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum RowFormat {
    /// The values with spaces between them, and no header.
    Spaces,
    Tsv,
    Csv,
    /// An object on each line.
    JsonLines,
    /// One array of all the objects.
    JsonArray,
}

impl RowFormat {
    /// Whether the first line has the names of the fields.
    pub fn has_header(self) -> bool {
        match self {
            Self::Tsv | Self::Csv => true,
            Self::Spaces | Self::JsonLines | Self::JsonArray => false,
        }
    }
}

/// Writes each row as it comes. CSV and TSV get their header with the first row.
pub struct Rows {
    format: RowFormat,
    has_rows: bool,
}

impl Rows {
    pub fn new(format: RowFormat) -> Self {
        Self { format, has_rows: false }
    }

    pub fn write(&mut self, out: &mut impl Write, row: &impl Serialize) -> Result<()> {
        let is_first = !self.has_rows;
        self.has_rows = true;
        let text = match self.format {
            RowFormat::JsonArray if is_first => format!("[\n{}", json(row)?),
            RowFormat::JsonArray => format!(",\n{}", json(row)?),
            RowFormat::JsonLines => json_line(row)?,
            RowFormat::Csv => delimited(row, b',', is_first)?,
            RowFormat::Tsv => delimited(row, b'\t', is_first)?,
            RowFormat::Spaces => delimited(row, b' ', false)?,
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    /// Closes a JSON array. At least one row must have been written.
    pub fn finish(self, out: &mut impl Write) -> Result<()> {
        if self.format == RowFormat::JsonArray {
            out.write_all(b"\n]\n")?;
        }
        Ok(())
    }
}

fn delimited(row: &impl Serialize, delimiter: u8, with_header: bool) -> Result<String> {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(delimiter).has_headers(with_header);
    let mut writer = builder.from_writer(Vec::new());
    writer.serialize(row)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json_line(row: &impl Serialize) -> Result<String> {
    Ok(json(row)? + "\n")
}

/// Returns `row` as JSON, with every control character escaped. JSON itself allows some, such as
/// U+009B, that a terminal would take for a command.
fn json(row: &impl Serialize) -> Result<String> {
    let mut text = String::new();
    for c in serde_json::to_string(row)?.chars() {
        if c.is_control() {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    Ok(text)
}
