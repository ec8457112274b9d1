//! A bipartite matching, by augmenting paths. It gives rows columns of their own, and columns rows.

use std::collections::VecDeque;

/// Lines, numbered from 0, each of which can *hold* one other line as its partner.
/// No partner is held twice. That a holds b does not mean that b holds a.
pub struct Matching {
    partner_of: Vec<Option<usize>>,
    holder_of: Vec<Option<usize>>,
}

impl Matching {
    pub fn new(lines: usize) -> Self {
        Self { partner_of: vec![None; lines], holder_of: vec![None; lines] }
    }

    /// Gives `new_line` a partner, and moves other lines to other partners if it must.
    /// Returns false if that is impossible. `candidates` gives the partners that a line may have.
    pub fn add<I: Iterator<Item = usize>>(
        &mut self,
        new_line: usize,
        candidates: impl Fn(usize) -> I,
    ) -> bool {
        // A breadth-first search. If a line wants a partner that is held, the holder looks for another.
        let mut wanted_by = vec![None; self.holder_of.len()];
        let mut queue = VecDeque::from([new_line]);
        while let Some(line) = queue.pop_front() {
            for partner in candidates(line) {
                if wanted_by[partner].is_some() {
                    continue;
                }
                wanted_by[partner] = Some(line);
                match self.holder_of[partner] {
                    Some(holder) => queue.push_back(holder),
                    None => {
                        self.hand_over(partner, &wanted_by);
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Gives the `unheld` partner to the line that wants it. That line's old partner goes
    /// to the line that wants it in turn, and so on, back to the new line, which had none.
    fn hand_over(&mut self, unheld: usize, wanted_by: &[Option<usize>]) {
        let mut next = Some(unheld);
        while let Some(partner) = next {
            let line = wanted_by[partner].expect("the search came through this partner");
            self.holder_of[partner] = Some(line);
            next = self.partner_of[line].replace(partner);
        }
    }
}
