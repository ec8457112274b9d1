//! Bytes to clean lines: any common encoding, any line ends, no colour codes.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use anyhow::{Result, ensure};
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
    /// Whole lines, decoded and tidied, and where the next one starts.
    block: String,
    cursor: usize,
    /// Whether the last line ended in a CR, which an LF may yet follow.
    after_return: bool,
    number: LineNumber,
    given: u64,
    /// A line of `block` that was read ahead, and is still to be given.
    held: Option<Range<usize>>,
    joined: String,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Result<Self> {
        let input = BufReader::with_capacity(CHUNK, Transcoder::new(input)?);
        let (block, joined) = Default::default();
        Ok(Self {
            input,
            block,
            cursor: 0,
            after_return: false,
            number: 0,
            given: 0,
            held: None,
            joined,
        })
    }

    /// How many lines have been given out.
    pub fn given(&self) -> u64 {
        self.given
    }

    pub fn next(&mut self) -> Result<Option<(LineNumber, &str)>> {
        Ok(self.advance()?.map(|line| (self.number, &self.block[line])))
    }

    /// The same, but a bracketed list with one number a line, as JSON tools
    /// print it, comes as one line.
    #[inline]
    pub fn next_joined(&mut self) -> Result<Option<(LineNumber, &str)>> {
        let Some(line) = self.advance()? else {
            return Ok(None);
        };
        let first = self.number;
        if self.block.as_bytes()[line.end - 1] != b'[' {
            return Ok(Some((first, &self.block[line])));
        }
        self.joined = self.block[line].to_string();
        while self.joined.len() < MAX_LINE
            && let Some(line) = self.advance()?
        {
            self.given -= 1;
            let text = self.block[line.clone()].trim();
            let entry = text.trim_end_matches(',');
            if entry != "]" && entry.parse::<i64>().is_err() {
                self.held = Some(line);
                break;
            }
            self.joined.extend([text, " "]);
            if entry == "]" {
                break;
            }
        }
        Ok(Some((first, &self.joined)))
    }

    /// Takes the next line without searching for its end, if it is `len` bytes
    /// long and `parse` accepts the text from its start on.
    #[inline]
    pub fn next_if<T>(
        &mut self,
        len: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(LineNumber, T)> {
        let block = self.block.as_bytes();
        let start =
            self.cursor + usize::from(self.after_return && block.get(self.cursor) == Some(&b'\n'));
        let end = block
            .get(start + len)
            .filter(|&end| is_line_end(end) && self.held.is_none())?;
        let parsed = parse(&block[start..])?;
        (self.cursor, self.after_return) = (start + len + 1, *end == b'\r');
        self.number += 1;
        self.given += 1;
        Some((self.number, parsed))
    }

    /// Where the next line is in `block`.
    #[inline]
    fn advance(&mut self) -> Result<Option<Range<usize>>> {
        let mut line = self.held.take();
        while line.is_none() {
            if self.cursor == self.block.len() && !self.read_block()? {
                return Ok(None);
            }
            let (start, rest) = (self.cursor, &self.block.as_bytes()[self.cursor..]);
            let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            self.cursor += rest.len().min(len + 1);
            let ends_crlf = self.after_return && rest.first() == Some(&b'\n');
            self.after_return = rest.get(len) == Some(&b'\r');
            self.number += u64::from(!ends_crlf);
            line = rest[..len]
                .iter()
                .any(|byte| !byte.is_ascii_whitespace())
                .then_some(start..start + len);
        }
        self.given += 1;
        Ok(line)
    }

    /// Reads at least one whole line, and says whether there was any.
    fn read_block(&mut self) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.block).into_bytes();
        bytes.clear();
        self.cursor = 0;
        while !bytes.last().is_some_and(is_line_end) {
            let chunk = self.input.fill_buf()?;
            let len = memchr::memrchr2(b'\n', b'\r', chunk).map_or(chunk.len(), |last| last + 1);
            if len == 0 {
                break;
            }
            ensure!(
                !chunk[..len].contains(&0),
                "it holds binary data; save it as plain text"
            );
            ensure!(
                bytes.len() <= MAX_LINE,
                "line {} is longer than the limit of {} MiB",
                self.number + 1,
                MAX_LINE >> 20
            );
            bytes.extend_from_slice(&chunk[..len]);
            self.input.consume(len);
        }
        self.block = if bytes.is_ascii() && memchr::memchr(0x1b, &bytes).is_none() {
            String::from_utf8(bytes)?
        } else {
            // GBK is nearly never valid UTF-8, and has no line end inside a character.
            let decode = |line| {
                str::from_utf8(line)
                    .map_or_else(|_| tidy(&GBK.decode_without_bom_handling(line).0), tidy)
            };
            bytes.split_inclusive(is_line_end).map(decode).collect()
        };
        Ok(!self.block.is_empty() || !self.input.fill_buf()?.is_empty())
    }
}

/// Drops colour codes and invisible marks, and makes punctuation ASCII.
pub fn tidy(line: &str) -> String {
    let (mut tidied, mut chars) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(c) = chars.next() {
        tidied.push(match c {
            '\x1b' => {
                if chars.next_if(|&c| c == '[' || c == '(').is_some() {
                    while chars.next_if(|c| (' '..'@').contains(c)).is_some() {}
                    chars.next_if(|c| ('@'..='~').contains(c));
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
            // The rest of a drawn frame. Crosses stay, as some boards are made of them.
            '─'..='╿' if !matches!(c, '┼' | '╋') => ' ',
            _ if c.is_whitespace() && !c.is_ascii() => ' ',
            _ => c,
        });
    }
    tidied
}
