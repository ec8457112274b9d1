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
        Self { out, bytes: Box::new([0; _]), len: 0 }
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

    /// Takes back bytes that were written since the last `spare`.
    #[inline]
    pub fn retract(&mut self, bytes: usize) {
        self.len -= bytes;
    }

    #[inline]
    pub fn push(&mut self, text: &Short) -> io::Result<()> {
        let written = text.put(self.spare(Short::ROOM)?);
        self.advance(written);
        Ok(())
    }

    /// Appends `number`, right-aligned in `width`.
    #[inline]
    pub fn number(&mut self, number: u128, width: usize) -> io::Result<()> {
        let digits = || number.max(1).ilog10() as usize + 1;
        let padding = if width > 0 { width.saturating_sub(digits()) } else { 0 };
        let Ok(number) = number.try_into() else {
            return write!(self, "{number:width$}");
        };
        let room = self.spare(padding + NUMBER_ROOM)?;
        room[..padding].fill(b' ');
        let written = put_number(&mut room[padding..], number);
        self.advance(padding + written);
        Ok(())
    }
}

/// A few bytes, padded so that copying them is one instruction. The last byte is their length.
#[derive(Clone, Copy, PartialEq)]
pub struct Short([u8; Self::ROOM]);

impl Short {
    pub const ROOM: usize = 16;
    pub const LONGEST: usize = Self::ROOM - 1;

    pub fn new(text: &[u8]) -> Self {
        let mut bytes = [text.len() as u8; Self::ROOM];
        bytes[..Self::LONGEST][..text.len()].copy_from_slice(text);
        Self(bytes)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0[Self::LONGEST].into()
    }

    #[inline]
    pub fn put(&self, out: &mut [u8]) -> usize {
        out[..Self::ROOM].copy_from_slice(&self.0);
        self.len()
    }
}

impl<W: Write> Write for Buffer<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let text = &text[..text.len().min(CAPACITY)];
        self.spare(text.len())?[..text.len()].copy_from_slice(text);
        self.advance(text.len());
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let len = std::mem::take(&mut self.len);
        self.out.write_all(&self.bytes[..len])?;
        self.out.flush()
    }
}

/// Writes `number`, and returns how long it is. A huge board's list is little else, and
/// `itoa` takes at least a tenth longer over one.
#[inline(always)]
pub fn put_number(out: &mut [u8], number: u64) -> usize {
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
    out[start..start + 8].copy_from_slice(&((digits | ZEROS) >> (8 * leading_zeros)).to_le_bytes());
    start + 8 - leading_zeros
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
        let powers = (0..20).map(|exponent| 10_u64.pow(exponent)).flat_map(|p| [p - 1, p, p + 1]);
        for number in
            (0..200_000).chain((0..9999).map(|i| i * 10_007_919)).chain(powers).chain([u64::MAX])
        {
            let mut out = [0; NUMBER_ROOM];
            let len = put_number(&mut out, number);
            assert_eq!(out[..len], *number.to_string().as_bytes());
        }
    }
}
