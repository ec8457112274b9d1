//! An output buffer that formats can write into directly, which `BufWriter` does not allow, and
//! fast ways to write short texts and numbers into it.

use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

/// Enough space for [`put_number`], which may overwrite some bytes after the number's last digit.
pub const MAX_NUMBER_BYTES: usize = 24;

pub struct Buffer<W> {
    out: W,
    bytes: Box<[u8; CAPACITY]>,
    /// How many of the `bytes` are waiting to be written to `out`.
    len: usize,
}

impl<W: Write> Buffer<W> {
    pub fn new(out: W) -> Self {
        Self { out, bytes: Box::new([0; _]), len: 0 }
    }

    /// Returns the unused part of the buffer, which is at least `min_len` bytes long. After writing
    /// into it, call `advance`. `min_len` must not be more than the buffer's capacity.
    #[inline]
    pub fn free_space(&mut self, min_len: usize) -> io::Result<&mut [u8]> {
        if CAPACITY - self.len < min_len {
            self.flush()?;
        }
        Ok(&mut self.bytes[self.len..])
    }

    /// Keeps the first `written` bytes of what `free_space` returned.
    #[inline]
    pub fn advance(&mut self, written: usize) {
        self.len += written;
    }

    /// Removes the last `bytes` bytes. They must have been written since the last `free_space`,
    /// because earlier ones may have been flushed.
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
        let space = self.free_space(padding + MAX_NUMBER_BYTES)?;
        space[..padding].fill(b' ');
        let written = put_number(&mut space[padding..], number);
        self.advance(padding + written);
        Ok(())
    }
}

/// A text of up to 15 bytes, padded to 16 so that copying it is one instruction. The last byte holds
/// the text's length.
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
    // The number is split into its last eight digits, and the `high` digits before them.
    const TEN_TO_THE_8: u64 = 100_000_000;
    // `|` with this turns eight digits from 0 to 9 into their ASCII characters.
    const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    // With this bit set, the last digit never counts as a leading zero, so 0 is printed as `0`.
    const LAST_DIGIT: u64 = 1 << 56;

    let high = number / TEN_TO_THE_8;
    let digits = eight_digits(number % TEN_TO_THE_8);
    // The last eight digits begin at `start`. They lose their leading zeros if nothing comes before.
    let (start, leading_zeros) = match high {
        // The first digit is in the lowest byte, so each leading zero is 8 trailing zero bits.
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
/// The `u64` is used as several small fields side by side, so that one multiplication works on all
/// of them. Each step splits every field in two:
///
/// ```text
/// 12345678  ->  1234 | 5678  ->  12 | 34 | 56 | 78  ->  1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
/// ```
#[inline]
fn eight_digits(number: u64) -> u64 {
    // Two fields of 32 bits, with four digits in each.
    let fours = (number / 10_000) | (number % 10_000) << 32;

    // Multiplying by 10,486 / 2^20 divides both fields by 100. The mask keeps only the quotients.
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    // Four fields of 16 bits: each quotient, and after it its remainder.
    let twos = hundreds | (fours - 100 * hundreds) << 16;

    // Multiplying by 103 / 2^10 divides all four fields by 10.
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    // Eight fields of 8 bits.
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
