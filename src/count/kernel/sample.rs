//! A few pieces that stand for long lists, when a kernel or a branch is chosen.

use crate::board::members;
use crate::count::piece::Piece;
use crate::count::tuning;

/// A sample of a tile's scalar pieces of one colour.
pub struct Sample {
    /// The diagonals of each sampled piece.
    diagonals: Vec<u64>,
    /// For each diagonal, how many of the sampled pieces are on it.
    pieces_on: [u32; 64],
}

/// The diagonals of about `wanted` of `pieces`, taken at equal steps.
fn evenly_spaced(pieces: &[Piece], wanted: usize) -> impl ExactSizeIterator<Item = u64> {
    // The step is made odd, so it is never 0.
    let step = (pieces.len() / wanted) | 1;
    pieces.iter().step_by(step).map(|piece| piece.diagonals)
}

impl Sample {
    pub fn new() -> Self {
        Self { diagonals: Vec::new(), pieces_on: [0; _] }
    }

    /// Adds a few of `pieces`, which is one of `list_count` lists that the sample stands for.
    pub fn add(&mut self, pieces: &[Piece], list_count: usize) {
        let wanted = tuning::SCALARS_SAMPLED.div_ceil(list_count);
        for diagonals in evenly_spaced(pieces, wanted) {
            for diagonal in members(diagonals) {
                self.pieces_on[diagonal] += 1;
            }
            self.diagonals.push(diagonals);
        }
    }

    /// The share of the sampled pieces that are on `diagonal`.
    pub fn share_on(&self, diagonal: usize) -> f32 {
        self.pieces_on[diagonal] as f32 / self.diagonals.len().max(1) as f32
    }

    /// Estimates what share of the pairs of a scalar piece and one of `lanes` fit.
    pub fn share_fitting(&self, lanes: &[Piece]) -> f64 {
        let lanes = evenly_spaced(lanes, tuning::lanes_sampled_for_kernel(lanes.len()));
        let pairs = lanes.len() * self.diagonals.len();
        let mut fitting = 0;
        for lane in lanes {
            fitting += self.diagonals.iter().filter(|&scalar| scalar & lane == 0).count();
        }
        fitting as f64 / pairs.max(1) as f64
    }
}
