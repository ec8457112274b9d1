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
    /// Says why a board from here may be made of `?`, and what to do.
    pub fn question_marks(self) -> &'static str {
        match self {
            Self::Pipe => {
                "Windows PowerShell 5.1 turns symbols such as ■ and □ into ? in a pipe. \
                Run `$OutputEncoding = [Console]::OutputEncoding` first, or pipe in cmd.exe"
            }
            _ => {
                "A symbol such as ■ becomes ? when it is written in an encoding that lacks it. \
                Write UTF-8, or use Q and . instead"
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it holds binary data; save it as plain text, or name its encoding with --encoding")]
pub struct BinaryData;

pub struct Text<'a> {
    pub source: Source,
    input: BufReader<Box<dyn Read + 'a>>,
    knows_encoding: bool,
    /// The legacy encoding that was guessed, which may be wrong.
    pub guess: Option<&'static str>,
    /// A terminal would wait for another Ctrl-D if it were asked again.
    has_ended: bool,
    /// Whether the last block ended in a CR, which an LF may yet follow.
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

    /// ASCII reads the same in every encoding that is guessed, so the guess waits for the first
    /// other byte, and takes its sample from there.
    fn guess_encoding_if_due(&mut self) -> Result<()> {
        let chunk = self.input.fill_buf()?;
        // A terminal gives its end of input only once.
        self.has_ended = chunk.is_empty();
        if self.knows_encoding || chunk.is_ascii() {
            return Ok(());
        }
        let wanted = chunk.iter().take_while(|byte| byte.is_ascii()).count() + CHUNK;
        let mut input =
            std::mem::replace(&mut self.input, BufReader::new(Box::new(std::io::empty())));
        let mut sample = Vec::new();
        let is_all = input.by_ref().take(wanted as u64).read_to_end(&mut sample)? < wanted;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // Even a whole file is only the start of the text, if a crash cut it in mid-character.
        detector.feed(&sample, false);
        let guess = detector.guess(None, Utf8Detection::Allow);
        let mut decoder = DecodeReaderBytesBuilder::new();
        if guess != UTF_8 && Encoding::for_bom(&sample).is_none() {
            decoder.encoding(Some(guess));
            self.guess = Some(guess.name());
        }
        let bytes = Cursor::new(sample).chain(input.take(if is_all { 0 } else { u64::MAX }));
        self.input = BufReader::with_capacity(
            CHUNK,
            Box::new(decoder.build_with_buffer(bytes, vec![0; CHUNK])?),
        );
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

    fn whole_lines(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        while !self.has_ended && !matches!(bytes.last(), Some(b'\n' | b'\r')) {
            self.guess_encoding_if_due()?;
            if self.has_ended {
                break;
            }
            let chunk = self.input.fill_buf()?;
            let len = memrchr2(b'\n', b'\r', chunk).map_or(chunk.len(), |last| last + 1);
            ensure!(
                bytes.len() + memchr2(b'\n', b'\r', chunk).unwrap_or(len) <= MAX_LINE,
                "a line is longer than the limit of {} MiB",
                MAX_LINE >> 20
            );
            // NUL alone is what UTF-16 without a byte-order mark looks like.
            let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25);
            ensure!(!(chunk.contains(&0) && chunk.iter().any(is_odd)), BinaryData);
            bytes.try_reserve(len).context(NO_MEMORY)?;
            bytes.extend_from_slice(&chunk[..len]);
            self.input.consume(len);
            self.has_ended = len == 0;
        }
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        let is_plain =
            |byte: u8| (b' '..=b'~').contains(&byte) | matches!(byte, b'\n' | b'\t' | b'\r');
        if !text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            // Line by line, so that a terminal code that never ends swallows no more than one.
            text = text.split_inclusive(['\n', '\r']).map(tidy).collect();
        }
        if std::mem::replace(&mut self.after_return, text.ends_with('\r')) && text.starts_with('\n')
        {
            text.remove(0);
        }
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    }
}

/// Drops a line's terminal codes and invisible marks, and makes its punctuation ASCII.
pub fn tidy(line: &str) -> String {
    let plain = |c: char| match c {
        '\0' | '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' => None,
        // DOS shows these as faces and suits, and old programs draw with them.
        '\x01'..='\x06' => char::from_u32(0x2400 + u32::from(c)),
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        '、' => Some(','),
        '−' => Some('-'),
        '│' | '┃' | '║' => Some('|'),
        // The rest of a drawn frame. Crosses stay, as some boards are made of them.
        '─'..='╿' if !matches!(c, '┼' | '╋') => Some(' '),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    };
    let content = line.trim_end_matches(['\n', '\r']);
    let plain: String = content.chars().filter_map(plain).collect();
    anstream::adapter::strip_str(&plain).chain([&line[content.len()..]]).collect()
}
