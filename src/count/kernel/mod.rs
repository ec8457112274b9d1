//! The inner loops. Each meets one block of lane pieces with the scalar pieces
//! that the [`tree`] lets through. See [`Kernel`].

mod block;
mod bundled;
pub mod matcher;
pub mod sample;
mod sparse;
pub mod table;
mod tree;

use fearless_simd::prelude::*;

use self::bundled::ByteCounts;
use self::matcher::{Matcher, Shape};
use self::sample::Sample;
use self::sparse::Sparse;
use self::table::Table;
use self::tree::Tree;
use super::piece::{Piece, Queens};

/// What is done with the pairs that fit. A list is laid out for one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    /// The light colour's are counted in the table.
    Dense,
    /// The heavy colour's are counted, and the counts are multiplied by the table.
    Packed,
    /// The heavy colour's are so few that each is looked up in the table.
    Sparse,
}

/// The pieces of a lattice on odd columns, laid out for a kernel.
pub struct Lanes<S: Simd> {
    kernel: Kernel,
    tree: Tree<S>,
}

/// Every kernel, with the buffers that they share.
pub struct Kernels<S: Simd> {
    counts: ByteCounts<S>,
    sparse: Sparse,
    matcher: Matcher<S>,
    /// Buffers for filtered lists.
    spare: Vec<Vec<Queens>>,
    pub table: Table,
}

impl<S: Simd> Kernels<S> {
    pub fn new(simd: S) -> Self {
        Self {
            counts: ByteCounts::new(simd),
            sparse: Sparse::new(),
            matcher: Matcher::new(simd),
            spare: Vec::new(),
            table: Table::default(),
        }
    }

    pub fn lay_out(&self, kernel: Kernel, pieces: &mut [Piece], scalars: &Sample) -> Lanes<S> {
        let bundle = if kernel == Kernel::Sparse { 1 } else { bundled::BUNDLE };
        let tree = Tree::new(self.matcher.simd, pieces, bundle, scalars);
        Lanes { kernel, tree }
    }

    /// Meets every one of `lanes` with `scalars`, which are all of one band.
    /// Returns what their pairs add to the count.
    pub fn meet(&mut self, lanes: &Lanes<S>, shape: &Shape, scalars: &[Queens]) -> u128 {
        self.descend(lanes.kernel, &lanes.tree, shape, scalars)
    }

    fn descend(
        &mut self,
        kernel: Kernel,
        tree: &Tree<S>,
        shape: &Shape,
        scalars: &[Queens],
    ) -> u128 {
        let mut total = 0;
        if scalars.is_empty() {
            return total;
        }
        for block in &tree.blocks {
            self.matcher.load(shape, &block.planes);
            let Self { counts, sparse, matcher, table, .. } = self;
            match kernel {
                Kernel::Dense => counts.add_to(matcher, &block.slots, scalars, table),
                Kernel::Packed => {
                    total += u128::from(counts.multiply(matcher, &block.slots, scalars, table))
                }
                Kernel::Sparse => {
                    total += u128::from(sparse.meet(matcher, &block.slots, scalars, table))
                }
            }
        }
        let mut buffer = self.spare.pop().unwrap_or_default();
        for (diagonal, branch) in &tree.branches {
            let attacked = shape.queens_on(*diagonal);
            let scalars = tree::filter(self.matcher.simd, scalars, attacked, &mut buffer);
            total += self.descend(kernel, branch, shape, scalars);
        }
        self.spare.push(buffer);
        total
    }
}

#[cfg(test)]
mod tests;
