//! An output buffer that formats can write into directly.

use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

/// The most bytes that [`put_number`] touches.
pub const MAX_NUMBER_BYTES: usize = 24;

pub struct Buffer<W> {
    out: W,
    bytes: Box<[u8; CAPACITY]>,
    len: usize,
}

impl<W: Write> Buffer<W> {
    pub fn new(out: W) -> Self {
        Self { out, bytes: Box::new([0; _]), len: 0 }
    }

    /// Returns the unused part of the buffer, which is at least `room` bytes long. After writing
    /// into it, call `advance`.
    #[inline]
    pub fn free_space(&mut self, room: usize) -> io::Result<&mut [u8]> {
        if CAPACITY - self.len < room {
            self.flush()?;
        }
        Ok(&mut self.bytes[self.len..])
    }

    /// Keeps the first `written` bytes of what `free_space` returned.
    #[inline]
    pub fn advance(&mut self, written: usize) {
        self.len += written;
    }

    /// Takes back bytes that were written since the last `free_space`.
    #[inline]
    pub fn remove_last(&mut self, bytes: usize) {
        self.len -= bytes;
    }

    #[inline]
    pub fn push(&mut self, text: &ShortText) -> io::Result<()> {
        let written = text.put(self.free_space(ShortText::PADDED_LEN)?);
        self.advance(written);
        Ok(())
    }

    /// Appends `number`, right-aligned in `width`.
    #[inline]
    pub fn number(&mut self, number: u128, width: usize) -> io::Result<()> {
        let Ok(number) = u64::try_from(number) else {
            return write!(self, "{number:width$}");
        };
        // Most numbers have no width, and then their digits need not be counted.
        let mut padding = 0;
        if width > 0 {
            let digits = number.max(1).ilog10() as usize + 1;
            padding = width.saturating_sub(digits);
        }
        let room = self.free_space(padding + MAX_NUMBER_BYTES)?;
        room[..padding].fill(b' ');
        let written = put_number(&mut room[padding..], number);
        self.advance(padding + written);
        Ok(())
    }
}

/// A text of a few bytes, padded so that copying it is one instruction. The last byte holds its length.
#[derive(Clone, Copy, PartialEq)]
pub struct ShortText([u8; Self::PADDED_LEN]);

impl ShortText {
    pub const PADDED_LEN: usize = 16;
    pub const MAX_LEN: usize = Self::PADDED_LEN - 1;

    pub fn new(text: &[u8]) -> Self {
        assert!(text.len() <= Self::MAX_LEN);
        let mut bytes = [0; Self::PADDED_LEN];
        bytes[..text.len()].copy_from_slice(text);
        bytes[Self::MAX_LEN] = text.len() as u8;
        Self(bytes)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0[Self::MAX_LEN].into()
    }

    /// Copies the text and its padding to the start of `out`, and returns the length of the text.
    #[inline]
    pub fn put(&self, out: &mut [u8]) -> usize {
        out[..Self::PADDED_LEN].copy_from_slice(&self.0);
        self.len()
    }
}

impl<W: Write> Write for Buffer<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let text = &text[..text.len().min(CAPACITY)];
        self.free_space(text.len())?[..text.len()].copy_from_slice(text);
        self.advance(text.len());
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let len = std::mem::take(&mut self.len);
        self.out.write_all(&self.bytes[..len])?;
        self.out.flush()
    }
}

/// Writes `number` at the start of `out`, and returns how many digits it has. Printing a huge board
/// as a list is mostly this function, and the `itoa` crate takes at least a tenth longer.
#[inline(always)]
pub fn put_number(out: &mut [u8], number: u64) -> usize {
    const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    // With this bit set, the last digit never counts as a leading zero, so 0 is printed as `0`.
    const LAST_DIGIT: u64 = 1 << 56;

    let high = number / 100_000_000;
    let digits = eight_digits(number % 100_000_000);
    // The last eight digits begin at `start`. They lose their leading zeros if nothing comes before.
    let (start, leading_zeros) = match high {
        0 => (0, (digits | LAST_DIGIT).trailing_zeros() as usize / 8),
        1..=9 => {
            out[0] = b'0' + high as u8;
            (1, 0)
        }
        _ => (put_number_slowly(out, high), 0),
    };
    let text = (digits | ASCII_ZEROS) >> (8 * leading_zeros);
    out[start..start + 8].copy_from_slice(&text.to_le_bytes());
    start + 8 - leading_zeros
}

#[cold]
fn put_number_slowly(out: &mut [u8], number: u64) -> usize {
    let text = number.to_string();
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Returns the eight decimal digits of `number`, one in each byte, with the first in the lowest.
///
/// Each step splits every field of the word in two:
///
/// ```text
/// 12345678  ->  1234 | 5678  ->  12 | 34 | 56 | 78  ->  1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
/// ```
#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    // Multiplying by 10,486 / 2^20 divides both fields by 100.
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    // Multiplying by 103 / 2^10 divides all four fields by 10.
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_formatting() {
        let small = 0..200_000;
        let scattered = (0..9999).map(|i| i * 10_007_919);
        let powers_of_ten = (0..20).map(|exponent| 10_u64.pow(exponent));
        let near_powers = powers_of_ten.flat_map(|power| [power - 1, power, power + 1]);
        for number in small.chain(scattered).chain(near_powers).chain([u64::MAX]) {
            let mut out = [0; MAX_NUMBER_BYTES];
            let len = put_number(&mut out, number);
            assert_eq!(out[..len], *number.to_string().as_bytes());
        }
    }
}
