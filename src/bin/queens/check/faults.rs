//! What is wrong with one placement, found in linear time.

use queens::{Problem, Square};

use crate::reader::{Misshape, Placement, Spot};

/// How many faults of one placement are reported.
pub const FIRST_FEW: usize = 5;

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
    Attack([Spot; 2], Direction),
    OnBlocked(Spot),
    LacksGiven(Spot),
}

/// The kinds of fault that a placement has.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    /// It is not one queen in each row, or breaks a constraint.
    pub malformed: bool,
    /// For each [`Direction`], whether queens attack along it.
    pub along: [bool; 3],
    /// Whether queens attack in adjacent rows, and in rows further apart.
    pub near: bool,
    pub far: bool,
}

impl Verdict {
    pub fn is_valid(self) -> bool {
        !(self.malformed || self.near || self.far)
    }
}

pub fn square_of(spot: Spot, n: usize) -> Option<Square> {
    let within = |line: i32| usize::try_from(line).ok().filter(|&line| line < n);
    Some(Square::new(within(spot.row)?, within(spot.column)?))
}

/// Everything wrong with `placement` but attacks.
fn malformations<'a>(
    problem: &'a Problem,
    placement: &'a Placement,
) -> impl Iterator<Item = Fault> + 'a {
    let (n, queens) = (problem.n(), &placement.queens);
    let misplaced = queens
        .iter()
        .filter_map(move |&spot| match square_of(spot, n) {
            None => Some(Fault::OffBoard(spot)),
            Some(square) => problem.is_blocked(square).then_some(Fault::OnBlocked(spot)),
        });
    // A wrong shape already explains the rows that are empty.
    let rows = if placement.misshape.is_some() { 0 } else { n };
    let rows = (0..rows).scan(
        queens.partition_point(|queen| queen.row < 0),
        |next, row| {
            let count = queens[*next..]
                .iter()
                .take_while(|queen| queen.row as usize == row)
                .count();
            *next += count;
            Some((count != 1).then_some(Fault::Row { row, queens: count }))
        },
    );
    let given = problem.queens().iter().map(|given| Spot {
        row: given.row as i32,
        column: given.column as i32,
    });
    let lacking = given
        .filter(|given| queens.binary_search(given).is_err())
        .map(Fault::LacksGiven);
    placement
        .misshape
        .map(Fault::Misshape)
        .into_iter()
        .chain(misplaced)
        .chain(rows.flatten())
        .chain(lacking)
}

/// Judges placements, with a flag for each line that it reuses.
#[derive(Default)]
pub struct Inspector(Vec<bool>);

impl Inspector {
    pub fn inspect(&mut self, problem: &Problem, placement: &Placement) -> Verdict {
        let (n, queens, mut verdict) = (problem.n(), &placement.queens, Verdict::default());
        if malformations(problem, placement).next().is_some() {
            return Verdict {
                malformed: true,
                ..verdict
            };
        }
        self.0.clear();
        self.0.resize(5 * n, false);
        for direction in DIRECTIONS {
            // A line is flagged a row late, which tells near attacks from far ones.
            let (mut above, mut near, mut far) = (None, false, false);
            for line in queens.iter().map(|&queen| direction.line(n, queen)) {
                far |= self.0[line];
                near |= above == Some(line);
                if let Some(above) = above.replace(line) {
                    self.0[above] = true;
                }
            }
            verdict.along[direction as usize] = near || far;
            (verdict.near, verdict.far) = (verdict.near || near, verdict.far || far);
        }
        verdict
    }
}

/// The first `most` attacks among `queens`. Each attacked queen costs a scan
/// for its attackers, so this takes `most` linear passes at worst.
pub fn attacks(n: usize, queens: &[Spot], most: usize) -> Vec<([Spot; 2], Direction)> {
    let on_board = || {
        queens
            .iter()
            .copied()
            .filter(|&queen| square_of(queen, n).is_some())
    };
    let (mut held, mut attacks) = (vec![false; 5 * n], Vec::new());
    for (i, queen) in on_board().enumerate() {
        for direction in DIRECTIONS {
            let line = direction.line(n, queen);
            if std::mem::replace(&mut held[line], true) {
                let attackers = on_board()
                    .take(i)
                    .filter(|&other| direction.line(n, other) == line);
                attacks.extend(
                    attackers
                        .take(most - attacks.len())
                        .map(|other| ([other, queen], direction)),
                );
            }
        }
        if attacks.len() == most {
            break;
        }
    }
    attacks
}

/// The first `most` faults of `placement`, and one more if there are more.
pub fn describe(problem: &Problem, placement: &Placement, most: usize) -> Vec<Fault> {
    let mut faults: Vec<_> = malformations(problem, placement).take(most + 1).collect();
    // A short list must not cost memory for the whole of a huge board.
    if placement.misshape.is_none() {
        let attacks = attacks(problem.n(), &placement.queens, most + 1 - faults.len());
        faults.extend(
            attacks
                .into_iter()
                .map(|(queens, direction)| Fault::Attack(queens, direction)),
        );
    }
    faults
}
