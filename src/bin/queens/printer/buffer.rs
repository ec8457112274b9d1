//! An output buffer that formats can write into directly.

use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

/// The most bytes that [`put_number`] touches.
pub const NUMBER_ROOM: usize = 24;

pub struct Buffer<W> {
    out: W,
    bytes: Box<[u8; CAPACITY]>,
    len: usize,
}

impl<W: Write> Buffer<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            bytes: Box::new([0; _]),
            len: 0,
        }
    }

    /// The unused part, at least `room` bytes of it. Follow with `advance`.
    #[inline]
    pub fn spare(&mut self, room: usize) -> io::Result<&mut [u8]> {
        if CAPACITY - self.len < room {
            self.flush()?;
        }
        Ok(&mut self.bytes[self.len..])
    }

    #[inline]
    pub fn advance(&mut self, written: usize) {
        self.len += written;
    }

    /// Replaces the last byte that was written since the last `spare`.
    #[inline]
    pub fn replace_last(&mut self, byte: u8) {
        self.bytes[self.len - 1] = byte;
    }

    /// Appends a short text.
    #[inline]
    pub fn push(&mut self, text: &[u8]) -> io::Result<()> {
        self.spare(text.len())?[..text.len()].copy_from_slice(text);
        self.advance(text.len());
        Ok(())
    }

    #[inline]
    pub fn number(&mut self, number: u64, after: u8) -> io::Result<()> {
        let written = put_number(self.spare(NUMBER_ROOM)?, number, after);
        self.advance(written);
        Ok(())
    }
}

impl<W: Write> Write for Buffer<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let text = &text[..text.len().min(CAPACITY)];
        self.push(text).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let len = std::mem::take(&mut self.len);
        self.out.write_all(&self.bytes[..len])?;
        self.out.flush()
    }
}

/// Writes `number` and then the byte `after`, and returns how long they are.
#[inline(always)]
pub fn put_number(out: &mut [u8], number: u64, after: u8) -> usize {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    let (high, digits) = (number / 100_000_000, eight_digits(number % 100_000_000));
    let (start, leading_zeros) = match high {
        0 => (0, (digits | 1 << 56).trailing_zeros() as usize / 8),
        1..=9 => {
            out[0] = b'0' + high as u8;
            (1, 0)
        }
        _ => (put_long(out, high), 0),
    };
    let out = &mut out[start..start + 9];
    out[..8].copy_from_slice(&((digits | ZEROS) >> (8 * leading_zeros)).to_le_bytes());
    out[8 - leading_zeros] = after;
    start + 9 - leading_zeros
}

#[cold]
fn put_long(out: &mut [u8], number: u64) -> usize {
    let text = number.to_string();
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// A byte for each decimal digit, the first digit lowest. It halves all fields
/// of the word at once: 8 digits, 2 × 4, 4 × 2, 8 × 1.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_formatting() {
        let powers = (0..20)
            .map(|exponent| 10_u64.pow(exponent))
            .flat_map(|p| [p - 1, p, p + 1]);
        for number in (0..200_000)
            .chain((0..9999).map(|i| i * 10_007_919))
            .chain(powers)
            .chain([u64::MAX])
        {
            let mut out = [0; NUMBER_ROOM];
            let len = put_number(&mut out, number, b',');
            assert_eq!(out[..len], *format!("{number},").as_bytes());
        }
    }
}
