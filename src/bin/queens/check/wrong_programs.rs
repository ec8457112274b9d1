//! Backtracking with a wrong attack test. A hint names the program that prints the very file.

use super::faults::Inspector;
use super::seen::Seen;
use crate::reader::found::Spot;

/// The earlier rows that a queen is tested against.
#[derive(Clone, Copy, PartialEq)]
enum Rows {
    All,
    None,
    Adjacent,
    AllButAdjacent,
    First,
    AllButFirst,
}

#[derive(Clone, Copy, PartialEq)]
enum Diagonals {
    Both,
    Rising,
    Falling,
    /// A queen is refused unless it shares a diagonal.
    Inverted,
}

#[derive(Clone, Copy)]
struct Program {
    column: Rows,
    diagonal: Rows,
    diagonals: Diagonals,
}

impl Rows {
    fn include(self, earlier: usize, row: usize) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Adjacent => earlier + 1 == row,
            Self::AllButAdjacent => earlier + 1 != row,
            Self::First => earlier == 0,
            Self::AllButFirst => earlier != 0,
        }
    }

    /// The mistake, and its mend.
    fn words(self) -> Option<(&'static str, &'static str)> {
        let every_row = "Compare a queen with every earlier row";
        match self {
            Self::All | Self::None => None,
            Self::Adjacent => Some(("only adjacent rows are tested", every_row)),
            Self::AllButAdjacent => Some((
                "the adjacent row is never tested",
                "The loop over earlier rows must reach j = i - 1",
            )),
            Self::First => Some((
                "only row 0 is tested",
                "Do not call a square safe before the loop over earlier rows has ended",
            )),
            Self::AllButFirst => Some((
                "row 0 is never tested",
                "The loop over earlier rows must start at the first",
            )),
        }
    }
}

impl Program {
    /// Every wrong program, those with the fewest mistakes first.
    fn all() -> Vec<Self> {
        use {Diagonals::*, Rows::*};
        let mut programs = Vec::new();
        for rows in [All, Adjacent, AllButAdjacent, First, AllButFirst] {
            for (column, diagonal) in
                [(rows, rows), (All, rows), (rows, All), (None, rows), (rows, None), (None, None)]
            {
                programs.extend([Both, Rising, Falling, Inverted].map(|diagonals| Self {
                    column,
                    diagonal,
                    diagonals,
                }));
            }
        }
        programs.retain(|program| {
            !program.mistakes().is_empty()
                && (program.diagonal != None || program.diagonals == Both)
        });
        programs.sort_by_key(|program| program.mistakes().len());
        programs
    }

    fn mistakes(self) -> Vec<(String, &'static str)> {
        let mut mistakes = Vec::new();
        let mut add = |mistake: &str, mend| mistakes.push((mistake.to_string(), mend));
        if self.column == Rows::None {
            add("columns are never compared", "Queens also attack when A[i] == A[j]");
        }
        match (self.diagonal, self.diagonals) {
            (Rows::None, _) => add(
                "diagonals are never tested",
                "Queens also attack when |A[i] - A[j]| == |i - j|",
            ),
            (_, Diagonals::Both) => {}
            (_, Diagonals::Inverted) => add(
                "the diagonal test is the wrong way round",
                "|A[i] - A[j]| == |i - j| means an attack",
            ),
            _ => add(
                "one diagonal direction is never tested",
                "Take the absolute value: |A[i] - A[j]| == |i - j|",
            ),
        }
        if let Some((mistake, mend)) = self.diagonal.words().or(self.column.words()) {
            let part = match (self.column, self.diagonal) {
                (Rows::All, _) => " for diagonals",
                (_, Rows::All) => " for columns",
                _ => "",
            };
            add(&format!("{mistake}{part}"), mend);
        }
        mistakes
    }

    fn allows(self, above: &[Spot], column: i32) -> bool {
        let row = above.len();
        above.iter().enumerate().all(|(earlier, queen)| {
            let (down, across) = ((row - earlier) as i32, column - queen.column);
            let is_refused = match self.diagonals {
                Diagonals::Both => across.abs() == down,
                Diagonals::Rising => across == -down,
                Diagonals::Falling => across == down,
                Diagonals::Inverted => across.abs() != down,
            };
            !(across == 0 && self.column.include(earlier, row)
                || is_refused && self.diagonal.include(earlier, row))
        })
    }

    /// Runs the program for as long as `is_expected` likes what it prints, and `steps` last.
    fn run(
        self,
        n: usize,
        above: &mut Vec<Spot>,
        steps: &mut u64,
        is_expected: &mut dyn FnMut(&[Spot]) -> bool,
    ) -> Option<()> {
        if above.len() == n {
            return is_expected(above).then_some(());
        }
        *steps = steps.checked_sub(1)?;
        for column in 0..n as i32 {
            if self.allows(above, column) {
                above.push(Spot { row: above.len() as i32, column });
                self.run(n, above, steps, is_expected)?;
                above.pop();
            }
        }
        Some(())
    }
}

/// No wrong program's whole output for a larger board could be checked.
const MAX_N: usize = 16;

/// The mistakes of a program that prints just the file's `placements`, by rows or by columns.
pub fn reproduce(n: usize, seen: &Seen, placements: u64) -> Option<String> {
    let mut inspector = Inspector::default();
    let mut prints_file = |program: Program, by_columns: bool| {
        let mut printed = 0;
        let mut is_expected = |queens: &[Spot]| {
            let turn = |&spot: &Spot| if by_columns { spot.transposed() } else { spot };
            printed += 1;
            seen.has(&queens.iter().map(turn).collect::<Vec<_>>(), inspector.is_solution(queens))
        };
        let mut steps = 20_000 + 100 * placements;
        program.run(n, &mut Vec::new(), &mut steps, &mut is_expected).is_some()
            && printed == placements
    };
    let programs = if (4..=MAX_N).contains(&n) { Program::all() } else { Vec::new() };
    let program = programs
        .into_iter()
        .find(|&program| prints_file(program, false) || prints_file(program, true))?;
    let (mistakes, mends): (Vec<_>, Vec<_>) = program.mistakes().into_iter().unzip();
    Some(format!("{}. {}", mistakes.join(", and "), mends.join(". ")))
}
