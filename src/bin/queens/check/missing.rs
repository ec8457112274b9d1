//! The solutions that a file lacks.

use queens::{Column, Flow, Search};

use super::findings::Section;
use crate::reader::found::Placement;
use crate::watch::stop_if;

/// Calls `each` with the solutions in order, and whether the file has them, until it says to stop.
pub fn visit(section: &Section, search: Search, mut each: impl FnMut(Placement, bool) -> Flow) {
    let listed = search.list(&mut |columns: &[Column]| {
        let solution = Placement::of_columns(columns.iter().map(|&column| column as i32));
        let is_printed = section.seen.has(&solution.queens, true);
        each(solution, is_printed)
    });
    listed.expect("what was counted can be listed");
}

/// Returns the first `wanted` of them, in lexicographic order.
pub fn first(section: &Section, search: Search, wanted: usize) -> Vec<Placement> {
    let mut examples = Vec::new();
    if wanted == 0 {
        return examples;
    }
    visit(section, search, |solution, is_printed| {
        if !is_printed {
            examples.push(solution);
        }
        stop_if(examples.len() == wanted)
    });
    examples
}
