//! Finds the lists of numbers, pairs and chess squares that a line could hold.
//!
//! Words and brackets end a run of numbers. Within a run, the most common
//! separator joins and any other divides, which takes care of ordinals
//! (`2: 1 3 0 2`), several lists (`1,3,0,2 2,0,3,1`) and pairs (`0:1, 1:3`).

use anyhow::{Result, ensure};

use super::number;

/// Stands for any number too large to be a row or column.
pub const HUGE: i32 = i32::MAX;

const MAX_DEPTH: usize = 64;

/// The ways to write a placement with numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `1 3 0 2`
    Columns,
    /// `(0,1) (1,3) (2,0) (3,2)`
    Pairs,
    /// `a2 b4 c1 d3`
    Chess,
    /// `1302`
    Packed,
    /// `[1][3][0][2]`
    Scattered,
    /// `row 0, column 1`, and so on over n lines.
    PairLines,
}

impl Form {
    /// How many numbers make a queen.
    pub fn arity(self) -> usize {
        if matches!(self, Self::Pairs | Self::Chess | Self::PairLines) {
            2
        } else {
            1
        }
    }
}

/// What a list looks like, apart from its numbers. Placements in one file look
/// alike, which tells a short one from a date or a debug line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    /// A hash of the letters on its line; 0 if there are none.
    pub words: u32,
    /// Its opening bracket and its separator.
    pub punctuation: [u8; 2],
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    pub form: Form,
    /// A pair is row, column. A chess square is rank, file.
    pub numbers: &'a [i32],
    pub look: Look,
}

type Emit<'a> = &'a mut dyn FnMut(List) -> Result<()>;

#[derive(Default)]
pub struct Scanner {
    /// The only form to look for, if not all.
    only: Option<Form>,
    look: Look,
    /// The current run, and the separator before each of its numbers.
    run: Vec<i32>,
    separators: Vec<u8>,
    /// What the line has had so far, outside longer lists.
    pairs: Vec<i32>,
    squares: Vec<i32>,
    loners: Vec<i32>,
    has_lists: bool,
}

impl Scanner {
    pub fn new(only: Option<Form>) -> Self {
        Self {
            only,
            ..Self::default()
        }
    }

    fn wants(&self, form: Form) -> bool {
        self.only.is_none_or(|only| only == form)
    }

    pub fn scan(&mut self, line: &str, emit: Emit) -> Result<()> {
        let bytes = line.as_bytes();
        self.look.words = words(line);
        (self.has_lists, self.look.punctuation) = (false, [0; 2]);
        self.loners.clear();
        let (mut at, mut separator, mut depth, mut closed) = (0, b' ', 0_usize, false);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b'0'..=b'9' => {
                    at = number::digits_end(bytes, at);
                    let mut value = number::of_digits(&bytes[start..at]);
                    let digits = start..at;
                    if matches!(bytes.get(at), Some(b'.' | b'e' | b'E'))
                        && separator != b'.'
                        && let Some((whole, len)) = number::whole_float(&bytes[start..])
                    {
                        (value, at) = (whole, start + len);
                    }
                    self.number(value, bytes, digits, separator, emit)?;
                    (separator, closed) = (b' ', false);
                }
                b' ' | b'\t' | b'"' | b'\'' => {}
                b'(' | b'[' | b'{' => {
                    self.end_run(emit)?;
                    (depth, self.look.punctuation[0]) = (depth + 1, byte);
                    ensure!(
                        depth <= MAX_DEPTH,
                        "brackets are nested deeper than the limit of {MAX_DEPTH}"
                    );
                }
                b')' | b']' | b'}' => {
                    let held_several = self.run.len() > 2;
                    self.end_run(emit)?;
                    if closed || held_several || self.squares.len() > 2 {
                        self.end_group(emit)?;
                    }
                    (depth, closed, self.look.punctuation[0]) = (depth.saturating_sub(1), true, 0);
                }
                _ => {
                    let c = line[start..].chars().next().unwrap_or_default();
                    at = start + c.len_utf8();
                    if c.is_alphabetic() {
                        self.end_run(emit)?;
                    } else if separator == b' ' {
                        separator = byte;
                    }
                }
            }
        }
        self.end_run(emit)?;
        self.end_line(emit)
    }

    #[inline(always)]
    fn number(
        &mut self,
        value: i32,
        line: &[u8],
        span: std::ops::Range<usize>,
        separator: u8,
        emit: Emit,
    ) -> Result<()> {
        let (before, digits) = (&line[..span.start], &line[span]);
        // In 1-3-0-2 a dash separates; elsewhere it is a sign.
        let negative = matches!(
            before,
            [b'-'] | [.., b' ' | b'\t' | b',' | b';' | b'(' | b'[' | b'{', b'-']
        );
        self.run.push(if negative && value != HUGE {
            -value
        } else {
            value
        });
        self.separators.push(if negative && separator == b'-' {
            b' '
        } else {
            separator
        });

        if self.wants(Form::Packed) && (3..=11).contains(&digits.len()) && separator != b'.' {
            let numbers: Vec<_> = digits.iter().map(|digit| i32::from(digit - b'0')).collect();
            emit(List {
                form: Form::Packed,
                numbers: &numbers,
                look: self.look,
            })?;
        }
        if self.wants(Form::Chess) {
            let word = before
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_alphabetic())
                .count();
            if let [file] | [b'Q', file] = before[before.len() - word..] {
                self.squares
                    .extend([value, (file.to_ascii_lowercase() - b'a').into()]);
            }
        }
        Ok(())
    }

    fn end_run(&mut self, emit: Emit) -> Result<()> {
        if self.run.is_empty() {
            return Ok(());
        }
        let (run, separators) = (
            std::mem::take(&mut self.run),
            std::mem::take(&mut self.separators),
        );
        let joiner = most_common(&separators[1..]);
        self.look.punctuation[1] = joiner;
        let mut start = 0;
        for end in (1..=run.len()).filter(|&i| separators.get(i) != Some(&joiner)) {
            match &run[std::mem::replace(&mut start, end)..end] {
                [lone] => self.loners.push(*lone),
                numbers => {
                    self.has_lists = true;
                    if let [row, column] = numbers {
                        self.pairs.extend([row, column]);
                    }
                    if self.wants(Form::Columns) {
                        for numbers in numbers.chunks(period(numbers)) {
                            emit(List {
                                form: Form::Columns,
                                numbers,
                                look: self.look,
                            })?;
                        }
                    }
                }
            }
        }
        (self.run, self.separators) = (run, separators);
        self.run.clear();
        self.separators.clear();
        Ok(())
    }

    /// Ends a placement of pairs or squares.
    fn end_group(&mut self, emit: Emit) -> Result<()> {
        let pairs = if self.pairs.len() == 2 {
            Form::PairLines
        } else {
            Form::Pairs
        };
        let look = Look {
            punctuation: [0; 2],
            ..self.look
        };
        // The letters of chess squares are not words.
        for (form, numbers, look) in [
            (pairs, &self.pairs, look),
            (Form::Chess, &self.squares, Look::default()),
        ] {
            if !numbers.is_empty() && self.wants(form) {
                emit(List {
                    form,
                    numbers,
                    look,
                })?;
            }
        }
        self.pairs.clear();
        self.squares.clear();
        Ok(())
    }

    /// Numbers that stand apart count only on a line with no list.
    fn end_line(&mut self, emit: Emit) -> Result<()> {
        if !self.has_lists {
            let look = Look {
                punctuation: [0; 2],
                ..self.look
            };
            let form = if self.loners.len() == 1 && look.words == 0 {
                Form::Columns
            } else {
                Form::Scattered
            };
            if !self.loners.is_empty() && self.wants(form) {
                emit(List {
                    form,
                    numbers: &self.loners,
                    look,
                })?;
            }
            self.pairs.extend(&self.loners[self.loners.len() % 2..]);
        }
        self.end_group(emit)
    }
}

/// A hash of the letters of `line`, and 0 if it has none.
fn words(line: &str) -> u32 {
    if line.bytes().max() < Some(b'A') {
        return 0;
    }
    let letters = line.chars().filter(|c| c.is_alphabetic());
    letters.fold(0, |hash: u32, c| {
        hash.wrapping_mul(31).wrapping_add(c.into()) | 1 << 31
    })
}

fn most_common(separators: &[u8]) -> u8 {
    let first = separators.first().copied().unwrap_or(b' ');
    if separators.iter().all(|&separator| separator == first) {
        return first;
    }
    let mut counts = [0_usize; 256];
    separators
        .iter()
        .for_each(|&separator| counts[usize::from(separator)] += 1);
    // On a tie the later one wins, since an ordinal's comes first.
    separators
        .iter()
        .copied()
        .max_by_key(|&separator| counts[usize::from(separator)])
        .unwrap_or(first)
}

/// Whether `numbers` are consecutive integers in some order.
pub fn is_permutation(numbers: impl ExactSizeIterator<Item = i32> + Clone) -> bool {
    let (least, mut seen) = (
        numbers.clone().min().unwrap_or(0),
        vec![false; numbers.len()],
    );
    numbers.into_iter().all(|number| {
        seen.get_mut(number.abs_diff(least) as usize)
            .is_some_and(|s| !std::mem::replace(s, true))
    })
}

/// The length of each list, where several permutations were printed with
/// nothing between them; otherwise the whole length.
fn period(numbers: &[i32]) -> usize {
    let (least, most) = numbers.iter().fold((HUGE, i32::MIN), |(least, most), &x| {
        (least.min(x), most.max(x))
    });
    let span = most.abs_diff(least) as usize + 1;
    let repeats = span >= 4 && numbers.len() > span && numbers.len().is_multiple_of(span);
    if repeats
        && numbers
            .chunks(span)
            .take(2)
            .all(|list| is_permutation(list.iter().copied()))
    {
        span
    } else {
        numbers.len()
    }
}
