//! Everything that the library can refuse, and why.

use crate::board::square::{Line, Square};

/// Why a problem is not valid, or a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message documents each variant")]
pub enum Error {
    #[error("n must be at least 1")]
    EmptyBoard,
    #[error("n = {n} is too large: the limit for this request is {limit}")]
    TooLarge { n: usize, limit: usize },
    #[error("square {square} is off the {n} by {n} board")]
    OffBoard { square: Square, n: usize },
    #[error("square {square} holds a queen and is blocked too")]
    QueenOnBlocked { square: Square },
    #[error("the queens on {} and {} attack each other along a {line}", queens[0], queens[1])]
    QueensAttack { queens: [Square; 2], line: Line },
    #[error(
        "unique solutions need an open board (no placed queens or blocked squares), \
         because on other boards a rotated or mirrored solution may not be a solution"
    )]
    UniqueNeedsOpenBoard,
    #[error("a shard's index must be from 1 to the number of shards, which can be at most 1000000")]
    NoSuchShard,
    #[error("the saved progress is not from this count: it has too many units of work")]
    ForeignTally,
    #[error("{total} cannot be the number of solutions for n = {n}")]
    ImpossibleTotal { n: usize, total: u128 },
    #[error(
        "no solution was found, but there may be one: the complete search is limited to \
         {limit} rows without a queen, and this board has {rows}"
    )]
    Undecided { rows: usize, limit: usize },
    #[error(
        "undecided: min-conflicts found no solution in {moves} moves, \
         but it cannot prove that there is none"
    )]
    OutOfMoves { moves: usize },
    #[error(
        "cannot choose a solution so that each is equally likely: listing all solutions \
         of this board takes too long, and random swaps do not reach all of them"
    )]
    NoFairDraw,
    #[error("min-conflicts finds one solution at a time, and cannot list or count")]
    NotExhaustive,
    #[error("this kind of search does not support a choice of algorithm, or unique solutions")]
    Unsupported,
    #[error("an estimate needs an open board (no placed queens or blocked squares)")]
    EstimateNeedsOpenBoard,
    #[error("there is not enough memory: this search needs about {} MB", bytes.div_ceil(1_000_000))]
    OutOfMemory { bytes: usize },
    #[error("the observer stopped the search")]
    Stopped,
}

pub(crate) fn within_limit(n: usize, limit: usize) -> Result<(), Error> {
    if n > limit { Err(Error::TooLarge { n, limit }) } else { Ok(()) }
}

/// Turns an observer's `Break` into an error, for a search that has no answer unless it finishes.
pub(crate) fn stopped<T>(flow: std::ops::ControlFlow<(), T>) -> Result<T, Error> {
    flow.continue_value().ok_or(Error::Stopped)
}
