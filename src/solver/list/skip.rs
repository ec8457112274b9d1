//! Gets past the first solutions of a listing by counting whole branches.
//!
//! ```text
//!   to skip 700     row 0:  [ 200 ]  [ 350 ]  [      400      ]  [ ... ]
//!                   row 1:                    [ 90 ] [ 110 ] [ ... ]
//!                                                    ^ the listing starts here, and drops 60
//! ```

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::prefix::Prefix;
use crate::board::LineSet;

/// A branch with no more rows than this is listed in about a millisecond.
const FEWEST_ROWS_COUNTED: usize = 11;

/// What is asked of a branch: its number of solutions, unless finding that out
/// would be slower than listing and dropping so many.
pub type Count<'a> = &'a mut dyn FnMut(&[LineSet], u128) -> ControlFlow<(), Option<u128>>;

/// Takes branches off the `waiting` stack while their solutions are all among the first
/// `skip`. Returns how many solutions went with them.
pub fn branches(waiting: &mut Vec<Prefix>, skip: u128, count: Count) -> ControlFlow<(), u128> {
    let mut mirrored = HashMap::new();
    let mut skipped = 0;
    while let Some(prefix) =
        waiting.pop_if(|top| skipped < skip && top.rows_left() > FEWEST_ROWS_COUNTED)
    {
        let solutions = match mirrored.remove(&prefix.open) {
            None if prefix.rows > 0 => count(&prefix.open, skip - skipped)?,
            known => known,
        };
        match solutions {
            Some(solutions) if skipped + solutions <= skip => {
                skipped += solutions;
                let mirror = |row: &LineSet| row.reverse_bits() >> (64 - prefix.open.len());
                mirrored.insert(Vec::from_iter(prefix.open.iter().map(mirror)), solutions);
            }
            _ => prefix.branch_onto(waiting),
        }
    }
    ControlFlow::Continue(skipped)
}
