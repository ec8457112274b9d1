//! Tells the queen from the empty squares, by how often each symbol comes in some rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board_style::{BLOCKED, GLYPHS, Queen};
use super::cells::is_number;
use super::found::Overrides;

pub struct Census<'a> {
    pub rows: Vec<&'a [&'a str]>,
    /// Each symbol with its count, the most frequent first.
    symbols: Vec<(&'a str, usize)>,
}

impl<'a> Census<'a> {
    /// `rows` are equally long, and have cells. Those that are whole boards are cut into theirs.
    pub fn of(mut rows: Vec<&'a [&'a str]>) -> Self {
        let mut counts = BTreeMap::new();
        for &cell in rows.iter().copied().flatten() {
            *counts.entry(cell).or_insert(0_usize) += 1;
        }
        let mut symbols = Vec::from_iter(counts);
        symbols.sort_by_key(|&(_, count)| Reverse(count));
        // A board on one line has a square number of cells, and about the root of that in queens.
        let side = rows[0].len().isqrt();
        let queens = side * rows.len();
        let has_queens =
            symbols.get(1).is_some_and(|second| 3 * second.1.abs_diff(queens) <= queens);
        if side >= 4 && side * side == rows[0].len() && has_queens {
            rows = rows.iter().flat_map(|board| board.chunks(side)).collect();
        }
        Self { rows, symbols }
    }

    pub fn usual(&self) -> &str {
        self.symbols[0].0
    }

    pub fn has_digits(&self) -> bool {
        self.usual().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.symbols.iter().filter(|(symbol, _)| test(symbol)).map(|(_, count)| count).sum()
    }

    pub fn rows_with_one(&self, test: impl Fn(&str) -> bool) -> usize {
        let has_one = |row: &[&str]| row.iter().filter(|cell| test(cell)).count() == 1;
        self.rows.iter().filter(|row| has_one(row)).count()
    }

    /// The symbol that comes about once a row.
    pub fn queen(&self, overrides: &Overrides) -> Queen {
        if let Some(given) = &overrides.queen {
            return Queen::Symbol(given.clone());
        }
        let rows = self.rows.len();
        let others = self.count(|symbol| symbol != self.usual());
        let numbers = self.count(|symbol| symbol != self.usual() && is_number(symbol));
        let are_varied = self.symbols.get(1).is_some_and(|second| numbers > 2 * second.1);
        if are_varied && 10 * numbers >= 8 * others && 4 * numbers <= 5 * rows {
            return Queen::AnyNumber;
        }
        let is_candidate = |&&(symbol, count): &&(&str, usize)| match symbol {
            _ if overrides.empty.is_some() => overrides.empty.as_deref() != Some(symbol),
            // These mostly mean something else.
            BLOCKED | "." | "·" | ""
                if 10 * self.rows_with_one(|cell| cell == symbol) < 7 * rows =>
            {
                false
            }
            _ => {
                count < self.symbols[0].1 || GLYPHS.contains(&symbol) || symbol == "X" && rows == 2
            }
        };
        let remoteness = |&&(symbol, count): &&(&str, usize)| {
            (!GLYPHS.contains(&symbol), 100 * count.max(rows) / count.min(rows))
        };
        let best = self.symbols.iter().take(4).filter(is_candidate).min_by_key(remoteness);
        best.map_or(Queen::Absent, |(symbol, _)| Queen::Symbol(symbol.to_string()))
    }

    /// A chequered board has a second kind of empty square, and a puzzle has blocked ones.
    pub fn empties(&self, queen: &Queen, overrides: &Overrides) -> Vec<String> {
        let is_empty = |&&(symbol, count): &&(&str, usize)| match queen {
            Queen::AnyNumber if symbol == self.usual() => true,
            _ if queen.is(symbol) => false,
            _ => {
                symbol == self.usual()
                    || symbol == BLOCKED
                    || !self.has_digits() && 2 * count > self.rows.len()
            }
        };
        let found = self.symbols.iter().filter(is_empty).take(3);
        let mut empties: Vec<_> = found.map(|(symbol, _)| symbol.to_string()).collect();
        let given = overrides.empty.clone().filter(|given| !empties.contains(given));
        empties.extend(given);
        empties
    }
}
