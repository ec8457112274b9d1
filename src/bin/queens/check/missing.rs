//! The solutions that a file lacks.

use anyhow::{Context, Result};
use queens::{Column, Flow, Search};

use super::Checker;
use crate::reader::Spot;

const EXAMPLES: usize = 5;

pub struct Missing {
    pub count: u128,
    /// How many there are in all.
    pub(super) of: u128,
    /// The first few, in lexicographic order.
    pub(super) examples: Vec<Vec<Spot>>,
}

impl Checker {
    /// Notes what is missing of the `total` solutions or classes that `search` lists.
    pub fn require_all(&mut self, total: u128, search: Search) -> Result<()> {
        let count = total
            .checked_sub(self.found.into())
            .context("the file has more solutions than were counted; please report this bug")?;
        let (wanted, mut examples) = (count.min(EXAMPLES as u128) as usize, Vec::new());
        if wanted > 0 {
            search.list(&mut |columns: &[Column]| {
                let queens: Vec<_> = (0..)
                    .zip(columns)
                    .map(|(row, &column)| Spot {
                        row,
                        column: column as i32,
                    })
                    .collect();
                if !self.seen.has_solution(&queens) {
                    examples.push(queens);
                }
                if examples.len() < wanted {
                    Flow::Continue(())
                } else {
                    Flow::Break(())
                }
            })?;
        }
        self.missing = Some(Missing {
            count,
            of: total,
            examples,
        });
        Ok(())
    }
}
