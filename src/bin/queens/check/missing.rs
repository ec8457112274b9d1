//! Finds the solutions that are not in a file.

use queens::{Column, Flow, Search};

use super::findings::Section;
use crate::reader::found::Placement;

/// Calls `visit` for each solution in lexicographic order, until it breaks. The second argument
/// of `visit` says whether the file has that solution.
pub fn for_each_solution(
    section: &Section,
    search: Search,
    mut visit: impl FnMut(Placement, bool) -> Flow,
) {
    let listed = search.list(&mut |columns: &[Column]| {
        let solution = Placement::of_columns(columns.iter().map(|&column| column as i32));
        let is_printed = section.seen.has_solution(&solution.queens);
        visit(solution, is_printed)
    });
    listed.expect("a problem that was counted can be listed");
}

/// Returns the first `wanted` missing solutions, in lexicographic order.
pub fn first(section: &Section, search: Search, wanted: usize) -> Vec<Placement> {
    let mut examples = Vec::new();
    if wanted == 0 {
        return examples;
    }
    for_each_solution(section, search, |solution, is_printed| {
        if !is_printed {
            examples.push(solution);
        }
        if examples.len() == wanted { Flow::Break(()) } else { Flow::Continue(()) }
    });
    examples
}
