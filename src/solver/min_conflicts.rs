//! Min-conflicts (Minton, Johnston, Philips and Laird): start with a queen anywhere in
//! each row, and keep moving an attacked queen to the least attacked square of its row.
//! It can get stuck, so now and then it starts again. It never proves anything.

#![allow(non_snake_case, reason = "the lab calls the array A")]

use crate::board::{Column, Problem, Square};
use crate::error::{Error, stopped};
use crate::observer::{Observer, Progress, Step};
use crate::rng::Rng;

pub const MAX_N: usize = 20_000;

pub fn solve(
    problem: &Problem,
    rng: &mut Rng,
    observer: &mut impl Observer,
) -> Result<Vec<Column>, Error> {
    let n = problem.n();
    let moves = 10_000 + 20 * n;
    let mut A = vec![0; n];
    let mut queens = Occupancy::new(n);
    for moved in 0..moves {
        if moved % (100 + 2 * n) == 0 {
            queens = Occupancy::new(n);
            for (i, column) in A.iter_mut().enumerate() {
                *column = rng.below(n);
                queens.add(Square::new(i, *column));
                stopped(observer.step(Step::Place(Square::new(i, *column))))?;
            }
        }
        let is_misplaced = |&i: &usize| {
            let square = Square::new(i, A[i]);
            queens.is_attacked(square) || !problem.allows(square)
        };
        let Some(i) = rng.pick((0..n).filter(is_misplaced)) else {
            return Ok(A);
        };
        queens.remove(Square::new(i, A[i]));
        let squares =
            (0..n).map(|column| Square::new(i, column)).filter(|&square| problem.allows(square));
        let fewest = squares.clone().map(|square| queens.attacking(square)).min();
        let best = rng.pick(squares.filter(|&square| Some(queens.attacking(square)) == fewest));
        A[i] = best.map_or(A[i], |square| square.column);
        queens.add(Square::new(i, A[i]));
        stopped(observer.step(Step::Place(Square::new(i, A[i]))))?;
        stopped(observer.progress(Progress::default()))?;
    }
    Err(Error::OutOfMoves { moves })
}

/// How many queens each column and each diagonal holds. With these, a square's
/// attackers are counted without a look at every queen.
struct Occupancy {
    n: usize,
    on_line: [Vec<u32>; 3],
}

impl Occupancy {
    fn new(n: usize) -> Self {
        let on_line = [n, 2 * n, 2 * n].map(|lines| vec![0; lines]);
        Self { n, on_line }
    }

    fn lines(&self, square: Square) -> impl Iterator<Item = (usize, usize)> + use<> {
        [square.column, square.rising(), square.falling(self.n)].into_iter().enumerate()
    }

    fn add(&mut self, square: Square) {
        self.lines(square).for_each(|(kind, line)| self.on_line[kind][line] += 1);
    }

    fn remove(&mut self, square: Square) {
        self.lines(square).for_each(|(kind, line)| self.on_line[kind][line] -= 1);
    }

    /// How many queens attack an empty square.
    fn attacking(&self, square: Square) -> u32 {
        self.lines(square).map(|(kind, line)| self.on_line[kind][line]).sum()
    }

    /// Whether a queen, which is itself on three lines, is attacked.
    fn is_attacked(&self, queen: Square) -> bool {
        self.attacking(queen) > 3
    }
}
