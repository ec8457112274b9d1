//! Chooses a layout: each is parsed for real on a sample, and one formula scores the result.

use super::affixes::Affixes;
use super::boards::Boards;
use super::found::{Form, Misshape, Overrides, Placement, Spot};
use super::items::commonest;
use super::lines::words;
use super::lists::Lists;
use super::mask::Mask;
use crate::text::Base;

#[derive(Clone)]
pub enum Syntax {
    Lists(Lists),
    Boards(Box<Boards>),
}

#[derive(Clone)]
pub struct Layout {
    pub mask: Mask,
    pub syntax: Syntax,
}

impl Syntax {
    /// Whether a list has a line for each queen.
    pub fn is_downwards(&self) -> bool {
        matches!(self, Self::Lists(lists) if lists.glue.ends_line)
    }

    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        match self {
            Self::Lists(lists) => lists.find(text, n),
            Self::Boards(boards) => boards.find(text, n),
        }
    }
}

/// The numbers of the first row and the first column.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    row: Base,
    pub column: Base,
    /// Whether as much speaks for the other base.
    pub is_tied: bool,
}

impl Origin {
    /// A 0 speaks for base 0, and an n for base 1.
    pub fn of(found: &[Placement], n: usize, given: Option<Base>) -> Self {
        let vote = |forms: &[Form], line: fn(&Spot) -> i32| {
            let voters = found
                .iter()
                .filter(|placement| placement.n == n && forms.contains(&placement.form));
            let lines = || voters.clone().flat_map(|placement| &placement.queens).map(line);
            let [zeros, ns] =
                [0, n as i32].map(|value| lines().filter(|&line| line == value).count());
            let base = voters.clone().next().map_or(0, |_| {
                given.unwrap_or((ns > zeros || zeros == 0 && lines().any(|line| line > 0)).into())
            });
            (base, given.is_none() && zeros > 0 && zeros == ns)
        };
        let (row, _) = vote(&[Form::Pairs], |spot| spot.row);
        let (column, is_tied) =
            vote(&[Form::Columns, Form::Digits, Form::Pairs], |spot| spot.column);
        Self { row, column, is_tied }
    }

    fn shifted(self, spot: Spot) -> Spot {
        Spot { row: spot.row - self.row as i32, column: spot.column - self.column as i32 }
    }

    pub fn shift(self, placement: &mut Placement) {
        if self.row + self.column > 0 {
            placement.queens.iter_mut().for_each(|queen| *queen = self.shifted(*queen));
        }
    }
}

/// How much one placement looks like queens.
pub struct Likeness {
    /// The share of the rows that have a queen, times that of the columns.
    pub share: f64,
    pub is_valid: bool,
    /// How many items of the text it explains.
    items: usize,
}

impl Likeness {
    /// A sample may hold only the start of a `vast` placement, which is judged by what is there.
    pub fn of(placement: &Placement, origin: Origin, is_vast: bool) -> Self {
        let Placement { n, form, misshape, .. } = *placement;
        let is_on_board =
            |line: i32| (0..if is_vast { i32::MAX } else { n as i32 }).contains(&line);
        let queens = placement.queens.iter().map(|&queen| origin.shifted(queen));
        let queens = queens.filter(|queen| is_on_board(queen.row) && is_on_board(queen.column));
        let mut lines = Vec::with_capacity(n.min(placement.queens.len()));
        let mut different = |line: fn(Spot) -> i32| {
            lines.clear();
            lines.extend(queens.clone().map(line));
            lines.sort_unstable();
            lines.dedup();
            lines.len()
        };
        let height = match misshape {
            Some(Misshape::Height(rows)) if is_vast && rows > 1 => rows,
            _ => n,
        };
        let wanted = height.max(placement.queens.len());
        let share = (different(|queen| queen.row) * different(|queen| queen.column)) as f64
            / (wanted * wanted) as f64;
        let is_whole = misshape.is_none() || height < n;
        let is_valid = is_whole
            && share == 1.0
            && wanted == height
            && different(|queen| queen.row + queen.column) == wanted
            && different(|queen| queen.row - queen.column) == wanted;
        let is_most = match misshape {
            Some(Misshape::Height(rows)) => {
                rows > 1 && 2 * rows >= n && !placement.queens.is_empty()
            }
            _ => 4 * placement.queens.len() >= 3 * n,
        };
        let items = match form {
            Form::Board if is_whole || n >= 4 && is_most => height * n,
            Form::Board => 0,
            Form::Columns | Form::Digits => n,
            Form::Pairs | Form::Chess => 2 * n,
        };
        Self { share, is_valid, items }
    }
}

/// Whether its columns count up, as a ruler's do.
pub fn counts_up(placement: &Placement) -> bool {
    placement.form != Form::Board
        && placement.form != Form::Chess
        && placement.queens.windows(2).all(|pair| pair[0].column + 1 == pair[1].column)
}

/// Whether its numbers could all be columns, in either base, or are just off the board.
pub fn is_near(placement: &Placement, n: usize) -> bool {
    placement.queens.iter().all(|queen| (-1..=n as i32).contains(&queen.column))
}

/// Any text has a few small numbers or signs, so a placement below this size needs more evidence.
const MIN_SIZE: usize = 4;

/// `1 3 2` alone on its line, or `[1, 3, 2]` after any label.
fn stands_apart(text: &str, list: &Placement) -> bool {
    let affixes = Affixes::of(text, list);
    affixes == Affixes::default() || affixes.are_square_brackets()
}

/// Whether a run of size 2 or 3 is a placement. Such a size must be given, and the run must have
/// a place of its own.
fn is_small_placement(text: &str, run: &Placement, given: &Overrides) -> bool {
    if run.n < 2 || !matches!(given.n, Some(2 | 3)) {
        return false;
    }
    if run.form != Form::Board {
        return stands_apart(text, run);
    }
    let has_given_symbols = given.queen.is_some() || given.empty.is_some();
    let is_other_text = !has_given_symbols && has_word_or_hole(&text[run.span.clone()]);
    !is_other_text && Affixes::of(text, run).are_only_a_frame()
}

/// Two lines such as `No`, or such as `0 2 ? ?`, are no board of two rows. `QX` or `oX` may be a row.
fn has_word_or_hole(text: &str) -> bool {
    let is_row_of_letters = |word: &str| word.chars().all(|letter| "QXOqxo".contains(letter));
    text.contains('?') || !words(text).all(is_row_of_letters)
}

/// The size that best explains what a layout found.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub n: usize,
    pub score: f64,
    pub has_solution: bool,
    queens: usize,
}

impl Fit {
    /// Validity doubles a placement's score and no more, so a file of wrong boards is still read as boards.
    pub fn of(text: &str, found: &[Placement], given: &Overrides) -> Self {
        let is_sized = |placement: &&Placement| {
            placement.n >= MIN_SIZE || is_small_placement(text, placement, given)
        };
        let mut best = Self::default();
        for (n, count) in commonest(found.iter().filter(is_sized).map(|placement| placement.n), 3) {
            let origin = Origin::of(found, n, given.base);
            let mut fit = Self { n, ..Self::default() };
            for placement in found.iter().filter(|placement| placement.n == n) {
                let is_vast = placement.queens.len() >= 100
                    || placement.span.len() > 4096 && placement.queens.len() >= 3;
                let Likeness { share, is_valid, items } = Likeness::of(placement, origin, is_vast);
                let least = if is_near(placement, n) { 1e-4 } else { 0.0 };
                let factor = match placement.form {
                    _ if is_valid => 2.0,
                    // One figure such as 14200 is more likely a total than wrong digits.
                    Form::Digits
                        if count == 1
                            && given.n.map_or(!stands_apart(text, placement), |size| size != n) =>
                    {
                        0.0
                    }
                    _ if counts_up(placement) => 0.01,
                    _ => 1.0,
                };
                fit.score += items as f64 * share.powi(3).max(least) * factor;
                fit.has_solution |= is_valid;
                fit.queens += placement.queens.len();
            }
            fit.score *= if given.n == Some(n) { 2.0 } else { 1.0 };
            best = if fit.score > best.score { fit } else { best };
        }
        best
    }
}

/// The layout whose own output looks most like queens, of those that `is_allowed` lets by.
pub fn choose(
    sample: &str,
    given: &Overrides,
    is_allowed: impl Fn(&Syntax, &str, &[Placement]) -> bool,
) -> Option<(Layout, Fit)> {
    let mut scored = Vec::new();
    for mask in Mask::candidates(sample, given.n) {
        let text = mask.apply(sample, given.n);
        let lists = Lists::candidates(&text).into_iter().map(Syntax::Lists);
        let boards = Boards::candidates(&text, given)
            .into_iter()
            .map(|boards| Syntax::Boards(boards.into()));
        for syntax in lists.chain(boards) {
            let found = syntax.find(&text, given.n);
            let fit = Fit::of(&text, &found, given);
            let is_called_for =
                !matches!(&syntax, Syntax::Boards(boards) if !boards.is_called_for(&found));
            if fit.score > 0.0 && is_called_for && is_allowed(&syntax, &text, &found) {
                scored.push((Layout { mask: mask.clone(), syntax }, fit));
            }
        }
    }
    // A lenient layout would pass a damaged board, so it yields to a strict one that sees those queens.
    let is_lenient = |layout: &Layout| match &layout.syntax {
        Syntax::Boards(boards) => Some(boards.is_lenient()),
        Syntax::Lists(_) => None,
    };
    let yields = |(layout, fit): &(Layout, Fit)| {
        let sees_them = |(other, own): &(Layout, Fit)| {
            let has_them = own.has_solution || own.queens.abs_diff(fit.queens) <= 1;
            is_lenient(other) == Some(false) && (fit.n..fit.n + 2).contains(&own.n) && has_them
        };
        is_lenient(layout) == Some(true) && scored.iter().any(sees_them)
    };
    // Of equals, the first and plainest wins.
    scored
        .iter()
        .filter(|choice| !yields(choice))
        .rev()
        .max_by(|a, b| a.1.score.total_cmp(&b.1.score))
        .cloned()
}
