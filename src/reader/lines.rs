//! Bytes to clean lines: any common encoding, any line ends, no colour codes.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, bail};
use encoding_rs::{Decoder, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// Counted from 1.
pub type LineNumber = u64;

/// The longest line, in bytes. One placement of n = 10,000,000 takes 79 MB.
const MAX_LINE: usize = 128 << 20;

const CHUNK: usize = 1 << 16;

/// Turns UTF-16 into UTF-8, and lets anything else through.
struct Transcoder<R> {
    input: io::Chain<io::Cursor<Vec<u8>>, R>,
    utf16: Option<Decoder>,
}

impl<R: Read> Transcoder<R> {
    fn new(mut input: R) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let (encoding, mark) = Encoding::for_bom(&start).unwrap_or(match start[..] {
            [1..=127, 0, 1..=127, 0] => (UTF_16LE, 0),
            [0, 1..=127, 0, 1..=127] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        let utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        Ok(Self {
            input: io::Cursor::new(start.split_off(mark)).chain(input),
            utf16,
        })
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(decoder) = &mut self.utf16 else {
            return self.input.read(out);
        };
        // Two bytes grow to three at most, so all of `raw` always fits.
        let mut raw = vec![0; out.len() / 2];
        loop {
            let len = self.input.read(&mut raw)?;
            let (_, _, written, _) = decoder.decode_to_utf8(&raw[..len], out, false);
            if written > 0 || len == 0 {
                return Ok(written);
            }
        }
    }
}

/// The lines of a file that are not blank.
pub struct Lines<R> {
    input: BufReader<Transcoder<R>>,
    line: String,
    number: LineNumber,
    given: u64,
    after_return: bool,
    /// Whether `line` was read ahead, and is still to be given.
    held: bool,
    joined: String,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Result<Self> {
        let input = BufReader::with_capacity(CHUNK, Transcoder::new(input)?);
        Ok(Self {
            input,
            line: String::new(),
            number: 0,
            given: 0,
            after_return: false,
            held: false,
            joined: String::new(),
        })
    }

    /// How many lines have been given out.
    pub fn given(&self) -> u64 {
        self.given
    }

    pub fn next(&mut self) -> Result<Option<(LineNumber, &str)>> {
        Ok(self.advance()?.then_some((self.number, &self.line)))
    }

    /// The same, but a bracketed list with one number a line, as JSON tools
    /// print it, comes as one line.
    pub fn next_joined(&mut self) -> Result<Option<(LineNumber, &str)>> {
        let more = self.advance()?;
        if !more || !self.line.trim_end().ends_with('[') {
            return Ok(more.then_some((self.number, &self.line)));
        }
        let first = self.number;
        self.joined.clone_from(&self.line);
        while self.joined.len() < MAX_LINE && self.advance()? {
            self.given -= 1;
            let entry = self.line.trim().trim_end_matches(',');
            if entry != "]" && entry.parse::<i64>().is_err() {
                self.held = true;
                break;
            }
            self.joined.push_str(self.line.trim());
            if entry == "]" {
                break;
            }
            self.joined.push(' ');
        }
        Ok(Some((first, &self.joined)))
    }

    fn advance(&mut self) -> Result<bool> {
        while !std::mem::take(&mut self.held) {
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            if !self.read_line(&mut bytes)? {
                return Ok(false);
            }
            let plain = bytes.iter().fold(true, |plain, &byte| {
                plain & (byte.is_ascii() & (byte != 0x1b))
            });
            self.line = String::from_utf8(bytes)
                .unwrap_or_else(|e| GBK.decode_without_bom_handling(e.as_bytes()).0.into_owned());
            if !plain {
                self.line = tidy(&self.line);
            }
            self.held = !self.line.trim_start().is_empty();
        }
        self.given += 1;
        Ok(true)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        line.clear();
        self.number += 1;
        loop {
            let chunk = self.input.fill_buf()?;
            if chunk.is_empty() {
                return Ok(!line.is_empty());
            }
            if std::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let len = chunk
                .iter()
                .position(|&byte| byte <= b'\r' && matches!(byte, b'\n' | b'\r' | 0));
            let (text, end) = chunk.split_at(len.unwrap_or(chunk.len()));
            if line.len() + text.len() > MAX_LINE {
                bail!(
                    "line {} is longer than the limit of {} MiB",
                    self.number,
                    MAX_LINE >> 20
                );
            }
            line.extend_from_slice(text);
            let (end, used) = (
                end.first().copied(),
                text.len() + usize::from(len.is_some()),
            );
            self.input.consume(used);
            match end {
                None => {}
                Some(0) => bail!(
                    "line {} holds binary data; save the file as plain text",
                    self.number
                ),
                Some(end) => {
                    self.after_return = end == b'\r';
                    return Ok(true);
                }
            }
        }
    }
}

/// Drops colour codes and invisible marks, and makes punctuation ASCII.
pub fn tidy(line: &str) -> String {
    let (mut tidied, mut chars) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(c) = chars.next() {
        tidied.push(match c {
            '\x1b' => {
                if chars.next_if(|&c| c == '[' || c == '(').is_some() {
                    chars.find(|c| ('@'..='~').contains(c));
                }
                continue;
            }
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' => continue,
            '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
            '、' => ',',
            '【' | '〔' | '「' | '〈' | '《' => '[',
            '】' | '〕' | '」' | '〉' | '》' => ']',
            '“' | '”' | '‘' | '’' => '"',
            '−' => '-',
            '│' | '┃' | '║' => '|',
            _ if c.is_whitespace() && c != '\t' => ' ',
            _ => c,
        });
    }
    tidied
}
