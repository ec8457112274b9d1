//! What is wrong with one placement, found in linear time.

use queens::{Problem, Square};

use crate::reader::found::{Form, Misshape, Placement, Spot};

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

fn misshape(n: usize, placement: &Placement) -> Option<Misshape> {
    placement.misshape.or(match placement.form {
        _ if placement.n == n => None,
        Form::Board => Some(Misshape::Height(placement.n)),
        _ => Some(Misshape::Length(placement.n)),
    })
}

/// Everything wrong with `placement` but attacks.
fn malformations<'a>(
    problem: &'a Problem,
    placement: &'a Placement,
) -> impl Iterator<Item = Fault> + 'a {
    let (n, queens) = (problem.n(), &placement.queens);
    let misplaced = queens.iter().filter_map(move |&spot| match square_of(spot, n) {
        None => Some(Fault::OffBoard(spot)),
        Some(square) => problem.is_blocked(square).then_some(Fault::OnBlocked(spot)),
    });
    // A wrong shape already explains the rows that are empty.
    let misshape = misshape(n, placement);
    let rows = if misshape.is_some() { 0 } else { n };
    let rows = (0..rows).scan(queens.partition_point(|queen| queen.row < 0), |next, row| {
        let count = queens[*next..].iter().take_while(|queen| queen.row as usize == row).count();
        *next += count;
        Some((count != 1).then_some(Fault::Row { row, queens: count }))
    });
    let given = problem
        .queens()
        .iter()
        .map(|given| Spot { row: given.row as i32, column: given.column as i32 });
    let lacking = given.filter(|given| queens.binary_search(given).is_err()).map(Fault::LacksGiven);
    misshape.map(Fault::Misshape).into_iter().chain(misplaced).chain(rows.flatten()).chain(lacking)
}

/// Judges placements, with a flag for each line that it reuses.
#[derive(Default)]
pub struct Inspector(Vec<bool>);

impl Inspector {
    /// Whether `queens` are a solution of the open board that has as many rows.
    pub fn is_solution(&mut self, queens: &[Spot]) -> bool {
        let n = queens.len();
        self.0.clear();
        self.0.resize(5 * n, false);
        let mut is_new = |queen, direction: Direction| {
            !std::mem::replace(&mut self.0[direction.line(n, queen)], true)
        };
        (0..).zip(queens).all(|(row, &queen)| {
            queen.row == row
                && square_of(queen, n).is_some()
                && DIRECTIONS.iter().all(|&direction| is_new(queen, direction))
        })
    }

    /// Whether `placement` is a solution at its own size.
    pub fn is_sound(&mut self, placement: &Placement) -> bool {
        placement.misshape.is_none()
            && placement.queens.len() == placement.n
            && self.is_solution(&placement.queens)
    }

    pub fn solves(&mut self, problem: &Problem, placement: &Placement) -> bool {
        let keeps_constraints =
            || problem.is_open() || malformations(problem, placement).next().is_none();
        placement.n == problem.n() && self.is_sound(placement) && keeps_constraints()
    }
}

/// The first `most` attacks among `queens`. Each attacked queen costs a scan
/// for its attackers, so this takes `most` linear passes at worst.
pub fn attacks(n: usize, queens: &[Spot], most: usize) -> Vec<([Spot; 2], Direction)> {
    let on_board = || queens.iter().copied().filter(|&queen| square_of(queen, n).is_some());
    let (mut held, mut attacks) = (vec![false; 5 * n], Vec::new());
    for (i, queen) in on_board().enumerate() {
        for direction in DIRECTIONS {
            let line = direction.line(n, queen);
            if std::mem::replace(&mut held[line], true) {
                let attackers =
                    on_board().take(i).filter(|&other| direction.line(n, other) == line);
                attacks.extend(
                    attackers.take(most - attacks.len()).map(|other| ([other, queen], direction)),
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
    let is_chess = placement.form == Form::Chess;
    let files = (0..26).filter(|_| is_chess).filter_map(|column| {
        let queens = placement.queens.iter().filter(|queen| queen.column == column).count();
        (queens > 1).then_some(Fault::File { column, queens })
    });
    let mut faults: Vec<_> =
        files.chain(malformations(problem, placement)).take(most + 1).collect();
    // A short list must not cost memory for the whole of a huge board.
    if misshape(problem.n(), placement).is_none() {
        let attacks = attacks(problem.n(), &placement.queens, most + 1 - faults.len());
        faults.extend(
            attacks
                .into_iter()
                .filter(|&(_, direction)| !is_chess || direction != Direction::Column)
                .map(|(queens, direction)| Fault::Attack(queens, direction)),
        );
    }
    faults
}
