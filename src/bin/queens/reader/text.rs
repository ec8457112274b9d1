//! Bytes to clean lines: any encoding, any line ends, no colour codes.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::iter::Peekable;

use anyhow::{Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Counted from 1.
pub type LineNumber = u64;

/// The longest line, in bytes. One placement of n = 10,000,000 takes 79 MB.
const MAX_LINE: usize = 128 << 20;
pub const CHUNK: usize = 1 << 16;

pub struct Text<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The legacy encoding that was guessed, which may be wrong.
    pub guess: Option<&'static str>,
    /// A terminal would wait for another Ctrl-D if it were asked again.
    has_ended: bool,
    /// Whether the last block ended in a CR, which an LF may yet follow.
    after_return: bool,
}

impl<'a> Text<'a> {
    /// The encoding is the one given, or the byte-order mark's, or chardetng's guess.
    pub fn new(mut input: impl Read + 'a, given: Option<&'static Encoding>) -> Result<Self> {
        let mut head = Vec::new();
        let is_all = input.by_ref().take(CHUNK as u64).read_to_end(&mut head)? < CHUNK;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&head, is_all);
        let guess = detector.guess(None, Utf8Detection::Allow);
        let is_told = given.is_some() || Encoding::for_bom(&head).is_some();
        let bytes = Cursor::new(head).chain(input.take(if is_all { 0 } else { u64::MAX }));
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(given.or(Some(guess)))
            .bom_override(given.is_none())
            .build_with_buffer(bytes, vec![0; CHUNK])?;
        Ok(Self {
            input: BufReader::with_capacity(CHUNK, Box::new(decoder)),
            guess: (!is_told && guess != UTF_8).then(|| guess.name()),
            has_ended: false,
            after_return: false,
        })
    }

    /// The next `size` bytes or more, up to the end of a line. It is empty at the end.
    pub fn block(&mut self, size: usize) -> Result<String> {
        let mut block = String::new();
        let mut is_wrapped = false;
        while !self.has_ended && (block.len() < size || is_wrapped && block.len() < MAX_LINE) {
            let more = self.whole_lines()?;
            is_wrapped = brackets(&more).last().map_or(is_wrapped, |(_, opens)| opens);
            if block.is_empty() {
                block = more;
            } else {
                block += &more;
            }
        }
        Ok(block)
    }

    /// Calls `each` with every line, in order.
    pub fn for_each(mut self, mut each: impl FnMut(Line) -> Result<()>) -> Result<()> {
        let mut number = 1;
        while !self.has_ended {
            let block = self.block(CHUNK)?;
            let mut lines = lines(&block, number);
            lines.try_for_each(&mut each)?;
            number = lines.number;
        }
        Ok(())
    }

    fn whole_lines(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        while !self.has_ended && !matches!(bytes.last(), Some(b'\n' | b'\r')) {
            let chunk = self.input.fill_buf()?;
            let len = memchr::memrchr2(b'\n', b'\r', chunk).map_or(chunk.len(), |last| last + 1);
            let first_len = memchr::memchr2(b'\n', b'\r', chunk).unwrap_or(len);
            ensure!(
                bytes.len() + first_len <= MAX_LINE,
                "a line is longer than the limit of {} MiB",
                MAX_LINE >> 20
            );
            // NUL alone is what UTF-16 without a byte-order mark looks like.
            let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25);
            ensure!(
                !(chunk.contains(&0) && chunk.iter().any(is_odd)),
                "it holds binary data; save it as plain text, or name its encoding with --encoding"
            );
            bytes.extend_from_slice(&chunk[..len]);
            self.input.consume(len);
            self.has_ended = len == 0;
        }
        let mut text = String::from_utf8(bytes)?;
        let is_plain = |byte: u8| {
            (b' '..=b'~').contains(&byte) | (byte == b'\n') | (byte == b'\t') | (byte == b'\r')
        };
        if !text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            text = tidy(&text);
        }
        if std::mem::replace(&mut self.after_return, text.ends_with('\r')) && text.starts_with('\n')
        {
            text.remove(0);
        }
        Ok(text)
    }
}

/// Drops colour codes and invisible marks, and makes punctuation ASCII.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut chars = text.chars().filter(|&c| c != '\0').peekable();
    while let Some(c) = chars.next() {
        tidied.push(match c {
            '\x1b' => {
                if chars.next_if(|&c| c == '[' || c == '(').is_some() {
                    while chars.next_if(|c| (' '..'@').contains(c)).is_some() {}
                    chars.next_if(|c| ('@'..='~').contains(c));
                }
                continue;
            }
            '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' => continue,
            '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
            '、' => ',',
            '【' | '〔' | '「' | '〈' | '《' => '[',
            '】' | '〕' | '」' | '〉' | '》' => ']',
            '“' | '”' | '‘' | '’' => '"',
            '−' => '-',
            '│' | '┃' | '║' => '|',
            // The rest of a drawn frame. Crosses stay, as some boards are made of them.
            '─'..='╿' if !matches!(c, '┼' | '╋') => ' ',
            _ if c.is_whitespace() && !matches!(c, '\n' | '\r' | '\t') => ' ',
            _ => c,
        });
    }
    tidied
}

/// Where each bracket is, and whether it opens. A pair such as `(0, 1)` is one item of
/// the list around it, so its brackets do not count.
fn brackets(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let bytes = text.as_bytes();
    let mut from = if memchr::memchr3(b'[', b'(', b'{', bytes)
        .or(memchr::memchr3(b']', b')', b'}', bytes))
        .is_some()
    {
        0
    } else {
        bytes.len()
    };
    std::iter::from_fn(move || {
        loop {
            let at = from
                + bytes[from..]
                    .iter()
                    .position(|byte| matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}'))?;
            from = at + 1;
            let opens = matches!(bytes[at], b'[' | b'(' | b'{');
            let number = |from: usize| {
                from + bytes[from..]
                    .iter()
                    .take_while(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-'))
                    .count()
            };
            let comma = Some(from)
                .filter(|_| opens)
                .map(number)
                .filter(|&comma| bytes.get(comma) == Some(&b','));
            match comma.map(|comma| number(comma + 1)) {
                Some(end) if matches!(bytes.get(end), Some(b']' | b')' | b'}')) => from = end + 1,
                _ => return Some((at, opens)),
            }
        }
    })
}

/// A line that is not empty. One that is wrapped inside brackets has line ends in it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: LineNumber,
    /// The number of the line on which it ends.
    pub last: LineNumber,
}

pub struct Lines<'a, B: Iterator> {
    block: &'a str,
    from: usize,
    /// The number of the next line.
    pub number: LineNumber,
    brackets: Peekable<B>,
}

/// The lines of `block`, whose first has this `number`.
pub fn lines(block: &str, number: LineNumber) -> Lines<'_, impl Iterator<Item = (usize, bool)>> {
    Lines { block, from: 0, number, brackets: brackets(block).peekable() }
}

impl<B: Iterator> Lines<'_, B> {
    /// Steps over the line end at `end`.
    #[inline]
    fn pass(&mut self, end: usize) {
        self.from = end + 1 + usize::from(self.block.as_bytes().get(end..end + 2) == Some(b"\r\n"));
        self.number += 1;
    }

    /// Takes the next line without searching for its end, if it is `len` bytes long and
    /// `recall` knows it. What that knows must have no line end in it.
    #[inline]
    pub fn next_known<T>(
        &mut self,
        len: usize,
        recall: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(LineNumber, T)> {
        let [text @ .., b'\n' | b'\r'] =
            self.block.as_bytes().get(self.from..self.from + len + 1)?
        else {
            return None;
        };
        let known = (self.number, recall(text)?);
        self.pass(self.from + len);
        Some(known)
    }
}

impl<'a, B: Iterator<Item = (usize, bool)>> Iterator for Lines<'a, B> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let bytes = self.block.as_bytes();
        while matches!(bytes.get(self.from)?, b'\n' | b'\r') {
            self.pass(self.from);
        }
        let (start, number) = (self.from, self.number);
        let mut wrapped_to = 0;
        loop {
            let end = memchr::memchr2(b'\n', b'\r', &bytes[self.from..])
                .map_or(bytes.len(), |len| self.from + len);
            self.pass(end);
            let mut is_open = false;
            while let Some((at, opens)) = self.brackets.next_if(|&(at, _)| at < end) {
                is_open = opens && at >= start;
            }
            // Only the innermost bracket joins lines, and only if it is ever closed.
            match self.brackets.peek() {
                Some(&(closer, false)) if is_open => wrapped_to = closer,
                _ if end < wrapped_to => {}
                _ => {
                    return Some(Line {
                        text: &self.block[start..end],
                        number,
                        last: self.number - 1,
                    });
                }
            }
        }
    }
}
