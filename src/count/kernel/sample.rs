//! A few pieces that stand for long lists, when a kernel or a branch is chosen.

use crate::board::members;
use crate::count::piece::Piece;
use crate::count::tuning;

pub struct Sample {
    diagonals: Vec<u64>,
    holders: [u32; 64],
}

fn spread_over(pieces: &[Piece], wanted: usize) -> impl ExactSizeIterator<Item = u64> {
    let step = (pieces.len() / wanted) | 1;
    pieces.iter().step_by(step).map(|piece| piece.diagonals)
}

impl Sample {
    pub fn new() -> Self {
        Self { diagonals: Vec::new(), holders: [0; _] }
    }

    /// Takes a share from one of so many `lists`.
    pub fn add(&mut self, pieces: &[Piece], lists: usize) {
        for diagonals in spread_over(pieces, tuning::SCALARS_SAMPLED.div_ceil(lists)) {
            members(diagonals).for_each(|diagonal| self.holders[diagonal] += 1);
            self.diagonals.push(diagonals);
        }
    }

    /// The share of the pieces that hold `diagonal`.
    pub fn share_on(&self, diagonal: usize) -> f32 {
        self.holders[diagonal] as f32 / self.diagonals.len().max(1) as f32
    }

    /// The share of the pairs with one of `others` that fit.
    pub fn share_fitting(&self, others: &[Piece]) -> f64 {
        let others =
            spread_over(others, (others.len() / tuning::LANES_FOR_ONE_TRIED).clamp(8, 4096));
        let pairs = others.len() * self.diagonals.len();
        let fits = |other: u64| self.diagonals.iter().filter(|&own| own & other == 0).count();
        others.map(fits).sum::<usize>() as f64 / pairs.max(1) as f64
    }
}
