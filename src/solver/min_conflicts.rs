//! Min-conflicts (Minton, Johnston, Philips and Laird): start with a queen anywhere in
//! each row, and keep moving an attacked queen to the least attacked square of its row.
//! It can get stuck, so now and then it starts again. It never proves anything.

#![allow(non_snake_case, reason = "the lab calls the array A")]

use crate::board::{Column, Problem, Square};
use crate::error::{Error, stopped};
use crate::observer::{Observer, Progress, Step};
use crate::rng::Rng;

pub const MAX_N: usize = 20_000;

/// The search gives up after this many moves. The API docs state this limit.
fn max_moves(n: usize) -> usize {
    10_000 + 20 * n
}

/// After this many moves without a solution, the search is probably stuck, and starts again.
fn moves_per_start(n: usize) -> usize {
    100 + 2 * n
}

pub fn solve(
    problem: &Problem,
    rng: &mut Rng,
    observer: &mut impl Observer,
) -> Result<Vec<Column>, Error> {
    let n = problem.n();
    let mut A = vec![0; n];
    let mut queens = Occupancy::new(n);
    for moves in 0..max_moves(n) {
        if moves % moves_per_start(n) == 0 {
            queens = place_at_random(&mut A, rng, observer)?;
        }
        let is_misplaced = |&i: &usize| {
            let square = Square::new(i, A[i]);
            queens.is_attacked(square) || !problem.allows(square)
        };
        let Some(i) = rng.pick((0..n).filter(is_misplaced)) else {
            return Ok(A);
        };
        queens.remove(Square::new(i, A[i]));
        if let Some(square) = least_attacked_square(i, problem, &queens, rng) {
            A[i] = square.column;
        }
        queens.add(Square::new(i, A[i]));
        stopped(observer.step(Step::Place(Square::new(i, A[i]))))?;
        stopped(observer.progress(Progress::default()))?;
    }
    Err(Error::OutOfMoves { moves: max_moves(n) })
}

/// Puts the queen of each row in a random column.
fn place_at_random(
    A: &mut [Column],
    rng: &mut Rng,
    observer: &mut impl Observer,
) -> Result<Occupancy, Error> {
    let n = A.len();
    let mut queens = Occupancy::new(n);
    for (i, column) in A.iter_mut().enumerate() {
        *column = rng.below(n);
        queens.add(Square::new(i, *column));
        stopped(observer.step(Step::Place(Square::new(i, *column))))?;
    }
    Ok(queens)
}

/// Returns a random one of the least attacked squares of row i, or `None` if the whole row is blocked.
fn least_attacked_square(
    i: usize,
    problem: &Problem,
    queens: &Occupancy,
    rng: &mut Rng,
) -> Option<Square> {
    let row = (0..problem.n()).map(|column| Square::new(i, column));
    let allowed = row.filter(|&square| problem.allows(square));
    let fewest = allowed.clone().map(|square| queens.attacking(square)).min()?;
    rng.pick(allowed.filter(|&square| queens.attacking(square) == fewest))
}

/// How many queens each column and each diagonal holds. With these, a square's
/// attackers are counted without a look at every queen.
struct Occupancy {
    n: usize,
    in_column: Vec<u32>,
    on_rising: Vec<u32>,
    on_falling: Vec<u32>,
}

impl Occupancy {
    fn new(n: usize) -> Self {
        Self { n, in_column: vec![0; n], on_rising: vec![0; 2 * n], on_falling: vec![0; 2 * n] }
    }

    fn add(&mut self, square: Square) {
        self.in_column[square.column] += 1;
        self.on_rising[square.rising()] += 1;
        self.on_falling[square.falling(self.n)] += 1;
    }

    fn remove(&mut self, square: Square) {
        self.in_column[square.column] -= 1;
        self.on_rising[square.rising()] -= 1;
        self.on_falling[square.falling(self.n)] -= 1;
    }

    /// How many queens attack an empty square.
    fn attacking(&self, square: Square) -> u32 {
        self.in_column[square.column]
            + self.on_rising[square.rising()]
            + self.on_falling[square.falling(self.n)]
    }

    /// Whether another queen attacks `queen`. It counts itself three times, once on each line.
    fn is_attacked(&self, queen: Square) -> bool {
        self.attacking(queen) > 3
    }
}
