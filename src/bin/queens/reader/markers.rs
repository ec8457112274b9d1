//! Control characters that the reader writes into the text.

/// Stands for a line end inside brackets. It counts as a line end, and reads as a space.
pub const WRAP: u8 = b'\r';

/// Stands for a digit that no lexer is to see.
pub const HIDDEN: u8 = 0x1f;

/// Stands in the text for a placement that another layout took.
pub const TAKEN: u8 = 0;
