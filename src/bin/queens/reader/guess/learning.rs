//! Learns what a file's placements are like from the first candidates of its main layout.

use super::score::Fit;
use crate::reader::affixes::{Affixes, UsualAffixes};
use crate::reader::commonest::usual;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::Syntax;
use crate::reader::likeness::is_near_board;
use crate::reader::main_placements::Pattern;
use crate::reader::origin::Origin;

/// The usual prefix and suffix are taken from this many placements. They are the last in the text,
/// because the first may stand after a prompt.
const MAX_MODELS: usize = 100;

/// Returns the pattern of the `candidates` that `syntax` found in `text`. Its size is 0 if none
/// looks like a placement.
pub fn guess_pattern(
    text: &str,
    candidates: &[Placement],
    syntax: &Syntax,
    given: &Overrides,
) -> Pattern {
    let n = Fit::of(text, candidates, given).n;
    let models = model_placements(candidates, n);
    let affixes: Vec<Affixes> =
        models.iter().map(|candidate| Affixes::of(text, candidate)).collect();
    Pattern {
        n,
        form: models.first().map(|candidate| candidate.form).unwrap_or_default(),
        origin: Origin::of(candidates, n, given.base),
        usual: UsualAffixes {
            affixes: usual(affixes.iter()).cloned().unwrap_or_default(),
            are_from_one_placement: models.len() == 1,
        },
        is_downwards: syntax.is_downwards(),
    }
}

/// Returns the last candidates of size `n`, last first. Candidates such as `Times: 70 80 90 99` are
/// left out, unless there are no others.
fn model_placements(candidates: &[Placement], n: usize) -> Vec<&Placement> {
    let mut models: Vec<&Placement> =
        candidates.iter().rev().filter(|candidate| candidate.n == n).take(MAX_MODELS).collect();
    if models.iter().any(|candidate| is_near_board(candidate, n)) {
        models.retain(|candidate| is_near_board(candidate, n));
    }
    models
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_are_models_only_if_there_are_no_others() {
        let candidates = [[1, 3, 0, 2], [70, 80, 90, 99]].map(Placement::of_columns);
        assert_eq!(model_placements(&candidates, 4)[0].queens, candidates[0].queens);
        assert_eq!(model_placements(&candidates[1..], 4).len(), 1);
    }
}
