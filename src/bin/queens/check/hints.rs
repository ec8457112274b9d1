//! Recognises the classic mistakes by what they leave in a program's output.

use super::faults::Verdict;
use crate::reader::Placement;

/// What a file's placements have shown so far.
#[derive(Default)]
pub struct Evidence {
    /// Every kind of fault that has occurred.
    faults: Verdict,
    different: u64,
    different_invalid: u64,
    repeats: u64,
    /// Among the different placements, and among the repeats, those whose first
    /// queen is in the middle column.
    middle: u64,
    middle_repeats: u64,
}

impl Evidence {
    pub fn add(&mut self, n: usize, placement: &Placement, verdict: Verdict, is_repeat: bool) {
        let starts_in_middle = u64::from(
            placement
                .queens
                .first()
                .is_some_and(|q| 2 * i64::from(q.column) + 1 == n as i64),
        );
        if is_repeat {
            self.repeats += 1;
            self.middle_repeats += starts_in_middle;
            return;
        }
        self.different += 1;
        self.middle += starts_in_middle;
        self.different_invalid += u64::from(!verdict.is_valid());
        let all = &mut self.faults;
        all.along = [0, 1, 2].map(|direction| all.along[direction] || verdict.along[direction]);
        all.malformed |= verdict.malformed;
        all.near |= verdict.near;
        all.far |= verdict.far;
    }

    pub fn hint(&self, n: usize) -> Option<&'static str> {
        // Only n = 4 has as few as two solutions to store.
        if self.different == 1 && (self.repeats > 1 || self.repeats == 1 && n == 4) {
            return Some(
                "the same board is stored again and again. Store a copy of the array for each solution, not the array itself",
            );
        }
        let middle_doubled =
            self.repeats > 0 && self.repeats == self.middle_repeats && self.repeats == self.middle;
        if middle_doubled && self.different_invalid == 0 && self.different > self.middle {
            return Some(
                "the mirror's middle column is doubled. Solutions that start in the middle column are each other's mirror images, so do not mirror them",
            );
        }
        // A missing test spoils a large share of the output. A few faults are more likely slips.
        if self.faults.malformed
            || self.different_invalid < 2
            || 5 * self.different_invalid < self.different
        {
            return None;
        }
        let Verdict {
            along: [column, rising, falling],
            near,
            far,
            ..
        } = self.faults;
        match (column, rising, falling) {
            (true, false, false) => {
                Some("columns are never compared. Queens also attack when A[i] == A[j]")
            }
            (false, true, false) | (false, false, true) => Some(
                "one diagonal direction is never tested. Take the absolute value: |A[i] - A[j]| == |i - j|",
            ),
            (_, true, true) if !near => Some(
                "only adjacent rows are tested. Compare a queen with every earlier row, not the previous row only",
            ),
            (_, true, true) if !far => Some(
                "the adjacent row is never tested. The loop over earlier rows must reach j = i - 1",
            ),
            _ => None,
        }
    }
}
