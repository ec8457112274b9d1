//! What is wrong with one placement, found in linear time.

use queens::{Problem, Square};

use crate::reader::found::{Form, Misshape, Placement, Spot};

/// The lines through a square, other than its row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Column,
    Rising,
    Falling,
}

const DIRECTIONS: [Direction; 3] = [Direction::Column, Direction::Rising, Direction::Falling];

impl Direction {
    /// A number below 5n for the line through `spot`, which is on the board.
    fn line(self, n: usize, spot: Spot) -> usize {
        let (row, column) = (spot.row as usize, spot.column as usize);
        match self {
            Self::Column => column,
            Self::Rising => n + row + column,
            Self::Falling => 4 * n + row - column,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Misshape(Misshape),
    OffBoard(Spot),
    /// A row with this many queens, instead of one.
    Row {
        row: usize,
        queens: usize,
    },
    /// The same for a file of chess squares, which are mostly listed by file.
    File {
        column: i32,
        queens: usize,
    },
    Attack([Spot; 2], Direction),
    OnBlocked(Spot),
    LacksGiven(Spot),
}

pub fn square_of(spot: Spot, n: usize) -> Option<Square> {
    let within = |line: i32| usize::try_from(line).ok().filter(|&line| line < n);
    Some(Square::new(within(spot.row)?, within(spot.column)?))
}

/// Finds faults, with a flag for each line that it reuses.
#[derive(Default)]
pub struct Inspector {
    is_held: Vec<bool>,
    faults: Vec<Fault>,
}

impl Inspector {
    /// The first `most` faults of `placement` as an answer to `problem`. It takes one pass, and
    /// another for each attack that it names.
    #[inline]
    pub fn faults(&mut self, problem: &Problem, placement: &Placement, most: usize) -> &[Fault] {
        let Self { is_held, faults } = self;
        let n = problem.n();
        let queens = &placement.queens;
        let is_chess = placement.form == Form::Chess;
        faults.clear();
        faults.extend(placement.misshape.map(Fault::Misshape).or(match placement.form {
            _ if placement.n == n => None,
            Form::Board => Some(Fault::Misshape(Misshape::Height(placement.n))),
            _ => Some(Fault::Misshape(Misshape::Length(placement.n))),
        }));
        // A wrong shape explains all else, and a short list must not cost the memory of a huge board.
        if !faults.is_empty() {
            return faults;
        }
        for column in (0..26).take_while(|_| is_chess) {
            let queens = queens.iter().filter(|queen| queen.column == column).count();
            faults.extend((queens > 1).then_some(Fault::File { column, queens }));
        }
        is_held.clear();
        is_held.resize(5 * n, false);
        let mut next_row = 0;
        for (at, &queen) in queens.iter().enumerate() {
            if faults.len() >= most {
                break;
            }
            if let Some(row) =
                usize::try_from(queen.row).ok().filter(|row| (next_row..n).contains(row))
            {
                if row > next_row || queens.get(at + 1).is_some_and(|next| next.row == queen.row) {
                    let in_row =
                        queens[at..].iter().take_while(|other| other.row == queen.row).count();
                    faults.extend(
                        (next_row..row).take(most).map(|row| Fault::Row { row, queens: 0 }),
                    );
                    faults.extend((in_row > 1).then_some(Fault::Row { row, queens: in_row }));
                }
                next_row = row + 1;
            }
            let Some(square) = square_of(queen, n) else {
                faults.push(Fault::OffBoard(queen));
                continue;
            };
            if !problem.is_open() && problem.is_blocked(square) {
                faults.push(Fault::OnBlocked(queen));
            }
            for direction in DIRECTIONS {
                let line = direction.line(n, queen);
                if std::mem::replace(&mut is_held[line], true)
                    && !(is_chess && direction == Direction::Column)
                {
                    let attackers = queens[..at].iter().filter(|&&other| {
                        square_of(other, n).is_some() && direction.line(n, other) == line
                    });
                    faults.extend(
                        attackers.take(most).map(|&other| Fault::Attack([other, queen], direction)),
                    );
                }
            }
        }
        if faults.len() < most {
            faults.extend((next_row..n).take(most).map(|row| Fault::Row { row, queens: 0 }));
            let given = problem
                .queens()
                .iter()
                .map(|given| Spot { row: given.row as i32, column: given.column as i32 });
            faults.extend(
                given
                    .filter(|given| queens.binary_search(given).is_err())
                    .take(most)
                    .map(Fault::LacksGiven),
            );
        }
        faults.truncate(most);
        faults
    }

    /// Whether `placement` has no faults. Long listings are of small open boards, which have a quicker test.
    #[inline]
    pub fn is_valid(&mut self, problem: &Problem, placement: &Placement) -> bool {
        if problem.is_open() && problem.n() <= MAX_N_FOR_BITS {
            solves_small_board(problem.n(), placement)
        } else {
            self.faults(problem, placement, 1).is_empty()
        }
    }

    /// Whether `placement` is an answer for its own size, and no damaged one for another. A single
    /// queen is always a solution, and shows nothing.
    pub fn shows_its_size(&mut self, placement: &Placement) -> bool {
        placement.n > 1 && self.is_sound(placement)
    }

    /// Whether `placement` solves the open board of its own size.
    pub fn is_sound(&mut self, placement: &Placement) -> bool {
        Problem::new(placement.n).is_ok_and(|open| self.is_valid(&open, placement))
    }
}

/// Up to this n, the 2n - 1 diagonals of one direction fit in 64 bits.
const MAX_N_FOR_BITS: usize = 32;

/// Whether `placement` has n queens on n different rows, columns and diagonals of each direction.
#[inline]
fn solves_small_board(n: usize, placement: &Placement) -> bool {
    if placement.n != n || placement.queens.len() != n || placement.misshape.is_some() {
        return false;
    }
    let (mut rows, mut columns, mut rising, mut falling) = (0_u64, 0_u64, 0_u64, 0_u64);
    for &queen in &placement.queens {
        let Some(Square { row, column }) = square_of(queen, n) else { return false };
        rows |= 1 << row;
        columns |= 1 << column;
        rising |= 1 << (row + column);
        falling |= 1 << (n - 1 + row - column);
    }
    [rows, columns, rising, falling].iter().all(|lines| lines.count_ones() as usize == n)
}

/// How many pairs of `queens` share a row, a column or a diagonal, whatever stands between them.
pub fn attacking_pairs(queens: &[Spot]) -> u64 {
    let pairs_along = |(down, across): (i64, i64)| {
        let mut lines = Vec::from_iter(
            queens
                .iter()
                .map(|queen| down * i64::from(queen.row) + across * i64::from(queen.column)),
        );
        lines.sort_unstable();
        lines.chunk_by(i64::eq).map(|line| (line.len() * (line.len() - 1) / 2) as u64).sum::<u64>()
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].map(pairs_along).iter().sum()
}
