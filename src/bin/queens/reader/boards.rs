//! Placements that are drawn. A run of cells is a *rank*, and a run of ranks is a board.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::found::{Form, Misshape, Overrides, Placement, Spot};
use super::items::{Alphabet, Item, Joint, Symbol, between, commonest, joints, runs, span, usual};
use super::lines::lines;
use crate::input::decoding::tidy;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Queen,
    Empty,
    Blocked,
}

/// How a line gives ranks.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// Each run of cells with this joint is a rank.
    Runs(Joint),
    /// All its cells make one, for boards that stand side by side.
    Whole,
    /// Its empty cells are blank, chequered or wide, so a queen's offset gives its column.
    Picture,
}

#[derive(Clone)]
pub struct Boards {
    pub queen: Symbol,
    alphabet: Alphabet<Sign>,
    cut: Cut,
}

/// One row of a board.
#[derive(Clone, Copy)]
struct Rank {
    width: u32,
    queens: u32,
    /// Its stretch of [`Ranks::marks`].
    marks: (u32, u32),
}

#[derive(Default)]
struct Ranks {
    items: Vec<Item<Rank>>,
    /// The column of each cell that is not empty.
    marks: Vec<(u32, Sign)>,
}

impl Ranks {
    fn add(
        &mut self,
        span: Range<usize>,
        width: usize,
        cells: impl Iterator<Item = (usize, Sign)>,
    ) {
        let first = self.marks.len();
        self.marks.extend(
            cells
                .filter(|&(_, sign)| sign != Sign::Empty)
                .map(|(column, sign)| (column as u32, sign)),
        );
        let queens =
            self.marks[first..].iter().filter(|&&(_, sign)| sign == Sign::Queen).count() as u32;
        let marks = (first as u32, self.marks.len() as u32);
        self.items.push(Item::new(span, Rank { width: width as u32, queens, marks }));
    }

    fn marks(&self, rank: &Item<Rank>) -> &[(u32, Sign)] {
        &self.marks[rank.value.marks.0 as usize..rank.value.marks.1 as usize]
    }

    /// The board that `ranks` have in `columns`.
    fn board(&self, ranks: &[Item<Rank>], columns: Range<u32>, n: usize) -> Placement {
        let mut board =
            Placement { span: span(ranks), form: Form::Board, n, ..Placement::default() };
        board.queens.reserve(ranks.len());
        for (row, rank) in (0..).zip(ranks) {
            for &(column, sign) in
                self.marks(rank).iter().filter(|(column, _)| columns.contains(column))
            {
                let spots =
                    if sign == Sign::Queen { &mut board.queens } else { &mut board.blocked };
                spots.push(Spot { row, column: (column - columns.start) as i32 });
            }
        }
        board
    }
}

impl Boards {
    /// Every layout that the commonest symbols of `sample` suggest.
    pub fn candidates(sample: &str, given: &Overrides) -> Vec<Self> {
        let (queens, empties) = symbols(sample);
        let narrowed = |symbols, given: &Option<String>| match given {
            Some(text) => vec![Symbol::Text(tidy(text).trim().into())],
            None => symbols,
        };
        let empties = narrowed(empties, &given.empty);
        let mut layouts = Vec::new();
        let mut cells = Vec::new();
        for queen in narrowed(queens, &given.queen) {
            let mut add = |signs: &[(Symbol, Sign)], cut| {
                layouts.push(Self {
                    queen: queen.clone(),
                    alphabet: Alphabet::new(signs.to_vec()),
                    cut,
                });
            };
            for empty in empties.iter().filter(|&empty| *empty != queen) {
                let signs = [
                    (empty.clone(), Sign::Empty),
                    (queen.clone(), Sign::Queen),
                    (Symbol::Text("#".into()), Sign::Blocked),
                ];
                Alphabet::new(signs[..2].to_vec()).cells(sample, &mut cells);
                if 2 * cells.iter().filter(|cell| cell.value == Sign::Queen).count() > cells.len() {
                    continue;
                }
                let within_lines = cells
                    .windows(2)
                    .map(|pair| between(sample, &pair[0], &pair[1]))
                    .filter(|gap| gap.iter().all(|&byte| byte != b'\n'))
                    .map(Joint::of)
                    .filter(|joint| !joint.has_word);
                for (glue, _) in commonest(within_lines, 2)
                    .into_iter()
                    .filter(|&(_, count)| 5 * count >= cells.len())
                {
                    add(&signs[..2], Cut::Runs(glue));
                    add(&signs[..2], Cut::Whole);
                    if sample.contains('#') {
                        add(&signs, Cut::Runs(glue));
                    }
                }
            }
            // One digit among others makes a picture of any lists.
            if !matches!(&queen, Symbol::Text(text) if text.contains(|c: char| c.is_ascii_digit()))
                && !matches!(queen, Symbol::Number(_))
            {
                add(&[(queen.clone(), Sign::Queen)], Cut::Picture);
            }
        }
        layouts
    }

    /// Whether it takes for a cell what a stricter layout would call damage.
    pub fn is_lenient(&self) -> bool {
        self.cut == Cut::Picture || self.queen == Symbol::Numbered
    }

    /// Whether `found`, in a sample, shows a need for this layout.
    pub fn is_called_for(&self, found: &[Placement]) -> bool {
        let are_side_by_side = || found.windows(2).any(|pair| pair[0].span == pair[1].span);
        // A `#` is a blocked square, and the numbers of `0 2 ? ?` are columns, unless there is one for each row.
        let is_unlikely_queen =
            self.queen == Symbol::Text("#".into()) || self.queen == Symbol::Numbered;
        let has_one_a_row = || {
            found.iter().any(|board| {
                board.queens.windows(2).all(|pair| pair[0].row + 1 == pair[1].row)
                    && board.queens.len() > 2
            })
        };
        (self.cut != Cut::Whole || are_side_by_side()) && (!is_unlikely_queen || has_one_a_row())
    }

    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        let mut ranks =
            if self.cut == Cut::Picture { self.picture(text) } else { self.ranks(text, n) };
        // A rule or a row of stars is a rank only if it is as wide as the others.
        let widths = || ranks.items.iter().map(|rank| rank.value);
        let width =
            usual(widths().filter(|rank| rank.queens > 0).map(|rank| rank.width).take(1000))
                .or_else(|| usual(widths().map(|rank| rank.width)));
        ranks.items.retain(|Item { value: rank, .. }| {
            Some(rank.width) == width
                || (1..rank.width).contains(&rank.queens) && (rank.width >= 4 || width <= Some(5))
        });
        let glue =
            usual(joints(text, &ranks.items[..ranks.items.len().min(1000)])).unwrap_or_default();
        let mut found = Vec::new();
        runs(text, &ranks.items, glue, |mut stack| {
            while !stack.is_empty() {
                stack = &stack[self.take_board(&ranks, stack, n, &mut found)..];
            }
        });
        found
    }

    /// Adds the first board of `stack` to `found`, and returns how many ranks it has.
    fn take_board(
        &self,
        ranks: &Ranks,
        stack: &[Item<Rank>],
        given: Option<usize>,
        found: &mut Vec<Placement>,
    ) -> usize {
        let mut widths = [0, 1, 2].map(|row| stack[row % stack.len()].value.width as usize);
        widths.sort_unstable();
        let width = widths[1];
        let is_regular =
            |rank: &Item<Rank>| rank.value.width as usize == width && rank.value.queens > 0;
        let is_heading = !is_regular(&stack[0])
            && stack.get(1..=width).is_some_and(|below| below.iter().all(is_regular));
        let stack = &stack[..if is_heading { 1 } else { width.min(stack.len()) }];
        let height = stack.len();
        if height >= 4
            && width > height
            && width.is_multiple_of(height)
            && stack.iter().all(|rank| is_regular(rank) && rank.value.queens > 1)
        {
            let side = height as u32;
            found.extend(
                (0..width as u32)
                    .step_by(height)
                    .map(|left| ranks.board(stack, left..left + side, height)),
            );
            return height;
        }
        let n = given.filter(|&n| n == height && n + 1 == width).unwrap_or(if is_heading {
            stack[0].value.width as usize
        } else {
            width
        });
        let mut board = ranks.board(stack, 0..u32::MAX, n);
        // The last rank of a board that is cut off may be short too.
        let whole_ranks = &stack[..height - usize::from(height < n)];
        board.misshape = match whole_ranks.iter().position(|rank| rank.value.width as usize != n) {
            Some(row) => Some(Misshape::Width { row, cells: stack[row].value.width as usize }),
            None => (height != n).then_some(Misshape::Height(height)),
        };
        found.push(board);
        height
    }

    fn ranks(&self, text: &str, n: Option<usize>) -> Ranks {
        let least_width = n.unwrap_or(3).clamp(2, 3);
        let mut ranks = Ranks::default();
        let mut cells = Vec::new();
        // A long listing has only n different lines. Each is lexed once, and then its rank is copied.
        let mut known: FxHashMap<&[u8], Item<Rank>> = FxHashMap::default();
        let mut next = 0;
        let mut len = 0;
        while next < text.len() {
            let start = next;
            // A line that is known has no line end in it, so one as long as the last needs no search.
            let mut rank = text
                .as_bytes()
                .get(start..=start + len)
                .and_then(|line| known.get(line.strip_suffix(b"\n")?));
            let line_len = if rank.is_some() {
                len
            } else {
                memchr::memchr(b'\n', &text.as_bytes()[start..]).unwrap_or(text.len() - start)
            };
            let line = &text[start..start + line_len];
            next += line_len + 1;
            if line_len < least_width {
                continue;
            }
            rank = rank.or_else(|| known.get(line.as_bytes()));
            if let Some(&Item { start: from, end, value }) = rank {
                ranks.items.push(Item::new(start + from as usize..start + end as usize, value));
                len = line_len;
                continue;
            }
            self.alphabet.cells(line, &mut cells);
            if cells.len() < least_width {
                continue;
            }
            let before = ranks.items.len();
            let mut add = |run: &[Item<Sign>], width: usize| {
                if run.is_empty() || is_part_of_a_word(line, run) {
                    return;
                }
                for rank in run.chunks(width).filter(|rank| rank.len() >= least_width) {
                    let Range { start: from, end } = span(rank);
                    ranks.add(
                        start + from..start + end,
                        rank.len(),
                        rank.iter().map(|cell| cell.value).enumerate(),
                    );
                }
            };
            match self.cut {
                Cut::Runs(glue) => runs(line, &cells, glue, |run| {
                    let side = run.len().isqrt();
                    let queens = || run.iter().filter(|cell| cell.value == Sign::Queen).count();
                    let is_whole_board =
                        side >= 4 && side * side == run.len() && 2 * queens().abs_diff(side) < side;
                    add(run, if is_whole_board { side } else { run.len() });
                }),
                _ => add(&cells, cells.len()),
            }
            if let [rank] = ranks.items[before..] {
                known.insert(
                    line.as_bytes(),
                    Item::new(rank.start as usize - start..rank.end as usize - start, rank.value),
                );
            }
        }
        ranks
    }

    fn picture(&self, text: &str) -> Ranks {
        let mut cells = Vec::new();
        // Each line's span, its queens' offsets, and the offset at which its cells end.
        let mut drawn: Vec<(Range<usize>, Vec<usize>, usize)> = Vec::new();
        let mut all = lines(text).peekable();
        while let Some((mut start, mut line)) = all.next() {
            if drawn.is_empty() && line.contains([':', '?', '=', '>']) {
                // A prompt has run into the first row, which is as long as the next.
                let len = all.peek().map_or(0, |(_, next)| next.chars().count());
                let skipped =
                    line.char_indices().rev().nth(len.saturating_sub(1)).map_or(0, |(at, _)| at);
                (start, line) = (start + skipped, &line[skipped..]);
            }
            self.alphabet.cells(line, &mut cells);
            let (Some(first), ..=2) = (cells.first(), cells.len()) else { continue };
            let has_word = |text: &str| {
                text.contains('\0')
                    || text
                        .split(|c: char| !c.is_alphabetic())
                        .any(|word| word.chars().nth(1).is_some())
            };
            if !has_word(&line[..first.start as usize]) && !has_word(&line[first.end as usize..]) {
                let offsets = cells.iter().map(|cell| line[..cell.start as usize].width());
                let end = line.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit());
                let end = end.strip_suffix('|').unwrap_or(end).width();
                drawn.push((start..start + line.len(), offsets.collect(), end));
            }
        }
        let offsets = || drawn.iter().flat_map(|(_, offsets, _)| offsets).copied();
        let left = offsets().min().unwrap_or(0);
        let pitch = offsets().fold(0, |pitch, offset| gcd(pitch, offset - left));
        let mut ranks = Ranks::default();
        if let Some(last) = offsets().max().and_then(|right| (right - left).checked_div(pitch)) {
            // A board is as wide as its lines are, if they show it, or else as the widest.
            let shown = |end: usize| (end - 1).saturating_sub(left) / pitch + 1;
            let shows_width =
                drawn.windows(2).filter(|pair| pair[0].2 == pair[1].2).count() * 2 > drawn.len();
            for (span, offsets, end) in drawn {
                let columns = offsets.iter().map(|offset| (offset - left) / pitch);
                let width = if shows_width {
                    shown(end.max(offsets[offsets.len() - 1] + 1))
                } else {
                    last + 1
                };
                ranks.add(span, width, columns.map(|column| (column, Sign::Queen)));
            }
        }
        ranks
    }
}

/// Whether a word goes on past either end of `run`, in any script: the `не` of `нет` is no pair of
/// cells. The run's own separator may be a letter, as when ☆★ in GBK is misread as `ЎоЎп`.
fn is_part_of_a_word(line: &str, run: &[Item<Sign>]) -> bool {
    let separator = match run {
        [first, second, ..] => &line[first.end as usize..second.start as usize],
        _ => "",
    };
    let Range { start, end } = span(run);
    let before = line[..start].strip_suffix(separator).unwrap_or(&line[..start]);
    let after = line[end..].strip_prefix(separator).unwrap_or(&line[end..]);
    let splits_letters = |at: usize| {
        line[..at].ends_with(char::is_alphabetic) && line[at..].starts_with(char::is_alphabetic)
    };
    splits_letters(before.len()) || splits_letters(line.len() - after.len())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What may be the queen, and what may be an empty square: the commonest signs, and words.
fn symbols(sample: &str) -> (Vec<Symbol>, Vec<Symbol>) {
    let chars = || sample.char_indices().filter(|&(_, c)| !c.is_whitespace() && !c.is_control());
    let is_letter = |at: usize| sample.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
    let stands_out = |&(at, c): &(usize, char)| {
        !c.is_ascii_digit()
            && !(is_letter(at) && (is_letter(at.wrapping_sub(1)) || is_letter(at + 1)))
    };
    let signs = commonest(chars().map(|(_, c)| c), 8);
    let lone = commonest(chars().filter(stands_out).map(|(_, c)| c), 7);
    let words = commonest(
        sample
            .split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| (2..=5).contains(&word.len())),
        3,
    );
    let pick = |most_signs: usize, most_lone: usize, most_words: usize, numbers: &[Symbol]| {
        let mut symbols = Vec::new();
        let signs = signs.iter().take(most_signs).filter(|&&(_, count)| count >= 2);
        for &(c, count) in signs.chain(lone.iter().take(most_lone)) {
            // A sign that always has the same one after it is half of a wide symbol.
            let wide = String::from_iter(sample.chars().skip_while(|&other| other != c).take(2));
            let is_half = sample.matches(&wide).count() * wide.matches(c).count() == count
                && wide.chars().all(|half| sample.matches(half).count() == count);
            symbols.extend(
                (is_half && count >= 2 && !wide.contains(char::is_whitespace))
                    .then_some(Symbol::Text(wide)),
            );
            symbols.push(Symbol::Text(c.into()));
        }
        symbols.extend(
            words
                .iter()
                .take(most_words)
                .filter(|&&(_, count)| count >= 3)
                .map(|&(word, _)| Symbol::Text(word.into())),
        );
        symbols.extend_from_slice(numbers);
        if sample.contains("-1") {
            symbols.push(Symbol::Number(-1));
        }
        let is_first = |&(at, symbol): &(usize, &Symbol)| !symbols[..at].contains(symbol);
        symbols
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, symbol)| symbol.clone())
            .collect::<Vec<_>>()
    };
    let mut queens = pick(8, 7, 3, &[Symbol::Number(1), Symbol::Numbered]);
    // No text has this symbol. It reads boards that have no queen at all.
    queens.insert(0, Symbol::Text(String::new()));
    (queens, pick(4, 3, 2, &[Symbol::Number(0)]))
}
