//! A number alone on its line may be n, an ordinal or a total. Otherwise it may be all that
//! is left of a list. Which it is shows only later, by what follows.

use super::found::{Doubt, Outlet};
use super::text::LineNumber;

const MOST_KEPT: usize = 1000;

#[derive(Default)]
pub struct LoneNumbers {
    /// Those before the first list, and those since the last.
    opening: Vec<(LineNumber, i32)>,
    recent: Vec<(LineNumber, i32)>,
    /// The number that the first list goes by, if lists are numbered like this.
    first_ordinal: Option<i32>,
    last_n: usize,
}

impl LoneNumbers {
    pub fn add(&mut self, line: LineNumber, value: i32) {
        if self.recent.len() < MOST_KEPT {
            self.recent.push((line, value));
        }
    }

    /// A list of size `n` is about to be sent.
    #[inline]
    pub fn before_list(&mut self, n: usize, out: &mut Outlet) {
        // Around a change of size stand that size and the last one's total.
        let is_same_size = std::mem::replace(&mut self.last_n, n) == n;
        let Some(&(_, last)) = self.recent.last() else {
            return;
        };
        let before = out.placements as i32;
        if before == 0 {
            self.opening =
                self.recent.drain(..).filter(|&(_, value)| value as usize != n).collect();
        } else if before == 1
            && self.opening.pop_if(|&mut (_, first)| first <= 1 && first + 1 == last).is_some()
        {
            self.first_ordinal = Some(last - 1);
        }
        for (line, value) in self.recent.drain(..) {
            if is_same_size && self.first_ordinal.is_none_or(|first| value != first + before) {
                out.sink.doubt(line, Doubt::LoneNumber);
            }
        }
    }

    /// A number after the last list is a total, right or wrong. One before the first must be right.
    pub fn finish(self, out: &mut Outlet) {
        for (line, value) in self.opening {
            if value as u64 != out.placements && self.last_n == out.summary.reading.n {
                out.sink.doubt(line, Doubt::LoneNumber);
            }
        }
    }
}
