//! The inner loops. Each compares one block of lane pieces with the scalar pieces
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
use self::matcher::{DiagonalMap, Matcher};
use self::sample::Sample;
use self::sparse::Sparse;
use self::table::Table;
use self::tree::Tree;
use super::piece::{Piece, Queens};

/// What is done with the pairs that fit. A list is laid out for one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    /// The light colour's pairs are counted in the table.
    Dense,
    /// The heavy colour's pairs are counted, and the counts are multiplied by the table.
    Packed,
    /// The heavy colour's pairs are so few that each is looked up in the table.
    Sparse,
}

/// A list of lane pieces, laid out for a kernel.
pub struct Lanes<S: Simd> {
    kernel: Kernel,
    tree: Tree<S>,
}

/// Every kernel, with the buffers that they share.
pub struct Kernels<S: Simd> {
    counts: ByteCounts<S>,
    sparse: Sparse,
    matcher: Matcher<S>,
    /// Buffers for filtered lists, kept to be used again.
    free_buffers: Vec<Vec<Queens>>,
    pub table: Table,
}

impl<S: Simd> Kernels<S> {
    pub fn new(simd: S) -> Self {
        Self {
            counts: ByteCounts::new(simd),
            sparse: Sparse::new(),
            matcher: Matcher::new(simd),
            free_buffers: Vec::new(),
            table: Table::default(),
        }
    }

    /// Sorts `pieces` into a tree of blocks for `kernel`. The tree is built to skip many
    /// pairs with scalar pieces like those of the sample `scalars`.
    pub fn lay_out(&self, kernel: Kernel, pieces: &mut [Piece], scalars: &Sample) -> Lanes<S> {
        // The sparse kernel needs no bundles: the pieces of a block may have any slots.
        let bundle_len = if kernel == Kernel::Sparse { 1 } else { bundled::BUNDLE_LEN };
        let tree = Tree::new(self.matcher.simd, pieces, bundle_len, scalars);
        Lanes { kernel, tree }
    }

    /// Finds the pairs of `lanes` and `scalars` that fit. The scalars are all of one band.
    ///
    /// The dense kernel adds the pairs to the table, and the result is 0. With the other
    /// kernels, the result is the sum of the table's entries for the pairs.
    pub fn compare(
        &mut self,
        lanes: &Lanes<S>,
        diagonal_map: &DiagonalMap,
        scalars: &[Queens],
    ) -> u128 {
        self.compare_tree(lanes.kernel, &lanes.tree, diagonal_map, scalars)
    }

    /// Compares `scalars` with the blocks of `tree`. Then does the same for each branch,
    /// without the scalars that are on the branch's diagonal.
    fn compare_tree(
        &mut self,
        kernel: Kernel,
        tree: &Tree<S>,
        diagonal_map: &DiagonalMap,
        scalars: &[Queens],
    ) -> u128 {
        if scalars.is_empty() {
            return 0;
        }
        let mut total = 0;
        for block in &tree.blocks {
            self.matcher.load(diagonal_map, &block.planes);
            let Self { counts, sparse, matcher, table, .. } = self;
            match kernel {
                Kernel::Dense => counts.add_to(matcher, &block.slots, scalars, table),
                Kernel::Packed => {
                    total += u128::from(counts.multiply(matcher, &block.slots, scalars, table))
                }
                Kernel::Sparse => {
                    total += u128::from(sparse.sum_entries(matcher, &block.slots, scalars, table))
                }
            }
        }
        let mut buffer = self.free_buffers.pop().unwrap_or_default();
        for (diagonal, branch) in &tree.branches {
            let attacked = diagonal_map.queens_on(*diagonal);
            let scalars = tree::filter(self.matcher.simd, scalars, attacked, &mut buffer);
            total += self.compare_tree(kernel, branch, diagonal_map, scalars);
        }
        self.free_buffers.push(buffer);
        total
    }
}

#[cfg(test)]
mod tests;
