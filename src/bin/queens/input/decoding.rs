//! Bytes to clean lines: any encoding, any line ends, no colour codes.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::text::NO_MEMORY;

/// The longest line, in bytes. One placement of n = 10,000,000 takes 79 MB.
const MAX_LINE: usize = 128 << 20;

/// How many bytes are read at a time, and how many the encoding is guessed from.
const CHUNK: usize = 1 << 16;

/// Where a text comes from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Source {
    #[default]
    File,
    /// A pipe on stdin.
    Pipe,
    /// A program that ended by itself.
    EndedProgram,
    /// A program that was stopped or crashed. What it had not flushed is lost.
    StoppedProgram,
}

impl Source {
    /// Says why a board from this source may be made of `?`, and what to do.
    pub fn advice_for_question_marks(self) -> &'static str {
        match self {
            Self::Pipe => {
                "Windows PowerShell 5.1 turns symbols such as ■ and □ into ? in a pipe. \
                Run `$OutputEncoding = [Console]::OutputEncoding` first, or pipe in cmd.exe"
            }
            Self::File | Self::EndedProgram | Self::StoppedProgram => {
                "A symbol such as ■ becomes ? when it is written in an encoding that lacks it. \
                Write UTF-8, or use Q and . instead"
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it holds binary data; save it as plain text, or name its encoding with --encoding")]
pub struct BinaryData;

/// An input that is read as lines of UTF-8, each ending in LF.
pub struct Text<'a> {
    pub source: Source,
    input: BufReader<Box<dyn Read + 'a>>,
    knows_encoding: bool,
    /// The name of the legacy encoding that was guessed, which may be wrong.
    pub guess: Option<&'static str>,
    /// Whether the input has ended. A terminal would wait for another Ctrl-D if it were asked again.
    has_ended: bool,
    /// Whether the last lines ended in a CR, which may be the first half of a CR LF.
    after_return: bool,
}

impl<'a> Text<'a> {
    /// The encoding is the one given, or the byte-order mark's, or chardetng's guess.
    pub fn new(input: impl Read + 'a, given: Option<&'static Encoding>) -> Result<Self> {
        let input: Box<dyn Read> = match given {
            Some(_) => Box::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(given)
                    .build_with_buffer(input, vec![0; CHUNK])?,
            ),
            None => Box::new(input),
        };
        Ok(Self {
            source: Source::default(),
            input: BufReader::with_capacity(CHUNK, input),
            knows_encoding: given.is_some(),
            guess: None,
            has_ended: false,
            after_return: false,
        })
    }

    /// Fills the buffer. ASCII reads the same in every encoding that is guessed, so the guess waits
    /// for the first other byte.
    fn fill_buffer(&mut self) -> Result<()> {
        let chunk = self.input.fill_buf()?;
        self.has_ended = chunk.is_empty();
        if self.knows_encoding || chunk.is_ascii() {
            return Ok(());
        }
        let ascii_bytes = chunk.iter().take_while(|byte| byte.is_ascii()).count();
        self.guess_encoding(ascii_bytes + CHUNK)
    }

    /// Guesses the encoding from the next `sample_size` bytes, and decodes the input from here on.
    fn guess_encoding(&mut self, sample_size: usize) -> Result<()> {
        let mut input =
            std::mem::replace(&mut self.input, BufReader::new(Box::new(std::io::empty())));
        let mut sample = Vec::new();
        input.by_ref().take(sample_size as u64).read_to_end(&mut sample)?;

        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The sample is never marked as the last, because a crash may cut a file inside a character.
        detector.feed(&sample, false);
        let guess = detector.guess(None, Utf8Detection::Allow);
        let mut decoder = DecodeReaderBytesBuilder::new();
        if guess != UTF_8 && Encoding::for_bom(&sample).is_none() {
            decoder.encoding(Some(guess));
            self.guess = Some(guess.name());
        }

        // An input that has ended must not be asked again, as it may be a terminal.
        let limit = if sample.len() < sample_size { 0 } else { u64::MAX };
        let bytes = Cursor::new(sample).chain(input.take(limit));
        let decoded = decoder.build_with_buffer(bytes, vec![0; CHUNK])?;
        self.input = BufReader::with_capacity(CHUNK, Box::new(decoded));
        self.knows_encoding = true;
        Ok(())
    }

    pub fn coming_from(self, source: Source) -> Self {
        Self { source, ..self }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Adds at least `size` bytes to `text` if there are so many, in whole lines that end in LF.
    pub fn read_onto(&mut self, text: &mut String, size: usize) -> Result<()> {
        let goal = text.len() + size;
        while !self.has_ended && text.len() < goal {
            let lines = self.whole_lines()?;
            if text.is_empty() {
                *text = lines;
            } else {
                text.try_reserve(lines.len()).context(NO_MEMORY)?;
                *text += &lines;
            }
        }
        Ok(())
    }

    /// Returns the next lines, cleaned.
    fn whole_lines(&mut self) -> Result<String> {
        let mut text = match String::from_utf8(self.bytes_of_whole_lines()?) {
            Ok(text) => text,
            Err(error) => String::from_utf8_lossy(error.as_bytes()).into(),
        };
        if !is_plain_ascii(&text) {
            // Line by line, so that a terminal code that never ends removes no more than one.
            text = text.split_inclusive(['\n', '\r']).map(tidy).collect();
        }
        let starts_inside_line_end = self.after_return && text.starts_with('\n');
        self.after_return = text.ends_with('\r');
        if starts_inside_line_end {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(text)
    }

    /// Reads up to the last line end in the buffer. If it has none, reads on until one comes.
    fn bytes_of_whole_lines(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while !self.has_ended && !matches!(bytes.last(), Some(b'\n' | b'\r')) {
            self.fill_buffer()?;
            if self.has_ended {
                break;
            }
            let chunk = self.input.fill_buf()?;
            let rest_of_line = memchr2(b'\n', b'\r', chunk).unwrap_or(chunk.len());
            ensure!(
                bytes.len() + rest_of_line <= MAX_LINE,
                "a line is longer than the limit of {} MiB",
                MAX_LINE >> 20
            );
            ensure!(!is_binary(chunk), BinaryData);
            let len = memrchr2(b'\n', b'\r', chunk).map_or(chunk.len(), |last| last + 1);
            bytes.try_reserve(len).context(NO_MEMORY)?;
            bytes.extend_from_slice(&chunk[..len]);
            self.input.consume(len);
        }
        Ok(bytes)
    }
}

/// Whether `bytes` have a NUL and also a rare control character. NUL alone is what UTF-16 without a
/// byte-order mark looks like.
fn is_binary(bytes: &[u8]) -> bool {
    // Leaves out tab, the line ends, the DOS end-of-file mark and escape.
    let is_rare_control = |byte: &u8| matches!(byte, 0x01..=0x08 | 0x0e..=0x19);
    bytes.contains(&0) && bytes.iter().any(is_rare_control)
}

/// Whether [`tidy`] has nothing to do. The loop has no early exit, so that the compiler can use vectors.
fn is_plain_ascii(text: &str) -> bool {
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | matches!(byte, b'\n' | b'\t' | b'\r');
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Drops a line's terminal codes and invisible marks, and makes its punctuation ASCII.
pub fn tidy(line: &str) -> String {
    let content = line.trim_end_matches(['\n', '\r']);
    let line_end = &line[content.len()..];
    let plain: String = content.chars().filter_map(plain_character).collect();
    anstream::adapter::strip_str(&plain).chain([line_end]).collect()
}

/// Returns what to write for `c`, or `None` to drop it.
fn plain_character(c: char) -> Option<char> {
    /// Unicode has a visible picture of each control character, from here on.
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        // NUL, the DOS end-of-file mark and the byte-order mark.
        '\0' | '\x1a' | '\u{feff}' => None,
        // Marks with no width, and the selectors of an emoji's style.
        '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' => None,
        // DOS shows these as faces and card suits, and old programs draw with them.
        '\x01'..='\x06' => char::from_u32(CONTROL_PICTURES + u32::from(c)),
        // The full-width copies of ASCII.
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        '、' => Some(','),
        '−' => Some('-'),
        '│' | '┃' | '║' => Some('|'),
        // The rest of a drawn frame. Crosses stay, as some boards are made of them.
        '─'..='╿' if !matches!(c, '┼' | '╋') => Some(' '),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    }
}
