//! The formats that give a placement one line.

use std::io::{self, Write};

use queens::Column;

use super::buffer::{Buffer, NUMBER_ROOM, put_number};
use super::{Diagram, Format};
use crate::text::Base;

/// Numbers written between two checks for room.
const STRETCH: usize = 64;

pub struct Punctuation {
    format: Format,
    separator: u8,
    /// For each small number: its digits and separator, and last their length.
    small: [[u8; 4]; 100],
}

impl Punctuation {
    pub fn of(format: Format) -> Option<Self> {
        let separator = match format {
            Format::Columns => b' ',
            Format::Tsv => b'\t',
            Format::Csv | Format::Jsonl | Format::Json => b',',
            _ => return None,
        };
        let small = std::array::from_fn(|number| {
            let mut text = [0; NUMBER_ROOM];
            let len = put_number(&mut text, number as u64, separator);
            [text[0], text[1], text[2], len as u8]
        });
        Some(Self {
            format,
            separator,
            small,
        })
    }

    /// Writes a list of at least one column, however long, in constant memory.
    #[inline]
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        mut columns: impl ExactSizeIterator<Item = Column>,
        base: Base,
        first: bool,
    ) -> io::Result<()> {
        match self.format {
            Format::Jsonl => out.push(b"[")?,
            Format::Json => out.push(if first { b"[\n[" } else { b",\n[" })?,
            _ => {}
        }
        while columns.len() > 0 {
            let (room, mut len) = (out.spare(STRETCH * NUMBER_ROOM)?, 0);
            for column in columns.by_ref().take(STRETCH) {
                let (number, room) = (column + base, &mut room[len..]);
                len += match self.small.get(number) {
                    Some(text) => {
                        room[..4].copy_from_slice(text);
                        text[3].into()
                    }
                    None => put_number(room, number as u64, self.separator),
                };
            }
            out.advance(len);
        }
        let bracketed = matches!(self.format, Format::Json | Format::Jsonl);
        out.replace_last(if bracketed { b']' } else { b'\n' });
        if self.format == Format::Jsonl {
            out.push(b"\n")
        } else {
            Ok(())
        }
    }
}

/// Squares as in chess, sorted by file: a1 is at the bottom left.
pub fn chess(out: &mut Buffer<impl Write>, diagram: &Diagram) -> io::Result<()> {
    let mut queens = diagram.queens.clone();
    queens.sort_unstable_by_key(|queen| (queen.column, queen.row));
    for (i, queen) in queens.iter().enumerate() {
        out.push(&[b'a' + queen.column as u8])?;
        out.number(
            (diagram.n - queen.row) as u64,
            if i + 1 < queens.len() { b' ' } else { b'\n' },
        )?;
    }
    if queens.is_empty() {
        out.push(b"\n")
    } else {
        Ok(())
    }
}
