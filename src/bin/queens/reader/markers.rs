//! Control characters that the reader writes over parts of the text.
//!
//! Each replaces one byte, so that a position means the same before and after.

use std::ops::Range;

/// Replaces a line end inside a list. It counts as a line end, and reads as a space.
pub const WRAP: u8 = b'\r';

/// Replaces a digit that no lexer may see, such as the number of a line.
pub const HIDDEN: u8 = 0x1f;

/// Replaces a placement that another layout has taken.
pub const TAKEN: u8 = 0;

/// Returns `text` with each byte of the `spans` replaced by `marker`. The spans must hold whole
/// characters.
pub fn overwrite(text: &str, spans: impl IntoIterator<Item = Range<usize>>, marker: u8) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        bytes[span].fill(marker);
    }
    String::from_utf8(bytes).expect("whole characters were replaced")
}
