//! The inner loops. Each meets one block of lane pieces with the scalar pieces
//! that the [`tree`] lets through, and differs in what it does with the pairs that fit:
//!
//! | Kernel | Colour | A pair that fits |
//! |---|---|---|
//! | [`dense`] | light | is counted in the table |
//! | [`packed`] | heavy | is counted, and the counts are multiplied by the table |
//! | [`sparse`] | heavy | is looked up in the table |

mod block;
mod byte_counts;
mod dense;
pub mod matcher;
mod packed;
pub mod sample;
mod sparse;
pub mod table;
mod tree;

use fearless_simd::prelude::*;

use self::block::Kernel;
use self::matcher::{Matcher, Shape};
use self::sample::Sample;
use self::table::Table;
use self::tree::Tree;
use super::piece::{Piece, Queens};

/// Which kernel a list is laid out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dense,
    Packed,
    Sparse,
}

/// The pieces of a lattice on odd columns, laid out for a kernel.
pub struct Lanes<S: Simd> {
    kind: Kind,
    tree: Tree<S>,
}

/// Every kernel, with the buffers that they share.
pub struct Kernels<S: Simd> {
    /// In the order of [`Kind`].
    kernels: [Box<dyn Kernel<S>>; 3],
    matcher: Matcher<S>,
    /// Buffers for filtered lists.
    spare: Vec<Vec<Queens>>,
    pub table: Table,
}

impl<S: Simd> Kernels<S> {
    pub fn new(simd: S) -> Self {
        Self {
            kernels: [
                Box::new(dense::Dense::new(simd)),
                Box::new(packed::Packed::new(simd)),
                Box::new(sparse::Sparse::new()),
            ],
            matcher: Matcher::new(simd),
            spare: Vec::new(),
            table: Table::default(),
        }
    }

    pub fn lay_out(&self, kind: Kind, pieces: &mut [Piece], scalars: &Sample) -> Lanes<S> {
        let bundle = self.kernels[kind as usize].bundle();
        let tree = Tree::new(self.matcher.simd, pieces, bundle, scalars);
        Lanes { kind, tree }
    }

    /// Meets every one of `lanes` with `scalars`, which are all of one band.
    /// Returns what their pairs add to the count.
    pub fn meet(&mut self, lanes: &Lanes<S>, shape: &Shape, scalars: &[Queens]) -> u128 {
        self.descend(lanes.kind, &lanes.tree, shape, scalars)
    }

    fn descend(&mut self, kind: Kind, tree: &Tree<S>, shape: &Shape, scalars: &[Queens]) -> u128 {
        let mut total = 0;
        if scalars.is_empty() {
            return total;
        }
        for block in &tree.blocks {
            self.matcher.load(shape, &block.planes);
            let kernel = &mut self.kernels[kind as usize];
            total += u128::from(kernel.meet(&self.matcher, &block.slots, scalars, &mut self.table));
        }
        let mut buffer = self.spare.pop().unwrap_or_default();
        for (diagonal, branch) in &tree.branches {
            let attacked = shape.queens_on(*diagonal);
            let scalars = tree::filter(self.matcher.simd, scalars, attacked, &mut buffer);
            total += self.descend(kind, branch, shape, scalars);
        }
        self.spare.push(buffer);
        total
    }
}

#[cfg(test)]
mod tests;
