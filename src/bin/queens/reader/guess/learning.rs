//! Learns what a file's placements are like from the first runs of its main layout.

use super::score::Fit;
use crate::reader::affixes::{Affixes, UsualAffixes};
use crate::reader::commonest::usual;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::Syntax;
use crate::reader::likeness::is_near_board;
use crate::reader::main_form::MainForm;
use crate::reader::origin::Origin;

/// The usual prefix and suffix are taken from this many placements. They are the last ones, because
/// the first may stand after a prompt.
const MAX_MODELS: usize = 100;

/// Returns the form of the `runs` that `syntax` found in `text`. Its size is 0 if none looks like a placement.
pub fn guess_main_form(
    text: &str,
    runs: &[Placement],
    syntax: &Syntax,
    given: &Overrides,
) -> MainForm {
    let n = Fit::of(text, runs, given).n;
    let models = model_placements(runs, n);
    let affixes: Vec<Affixes> = models.iter().map(|run| Affixes::of(text, run)).collect();
    MainForm {
        n,
        form: models.first().map(|run| run.form).unwrap_or_default(),
        origin: Origin::of(runs, n, given.base),
        usual: UsualAffixes {
            affixes: usual(affixes.iter()).cloned().unwrap_or_default(),
            are_from_one_placement: models.len() == 1,
        },
        is_downwards: syntax.is_downwards(),
    }
}

/// Returns the last runs of size `n`, last first. Runs such as `Times: 70 80 90 99` are left out,
/// unless there are no others.
fn model_placements(runs: &[Placement], n: usize) -> Vec<&Placement> {
    let mut models: Vec<&Placement> =
        runs.iter().rev().filter(|run| run.n == n).take(MAX_MODELS).collect();
    if models.iter().any(|run| is_near_board(run, n)) {
        models.retain(|run| is_near_board(run, n));
    }
    models
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_are_models_only_if_there_are_no_others() {
        let runs = [[1, 3, 0, 2], [70, 80, 90, 99]].map(Placement::of_columns);
        assert_eq!(model_placements(&runs, 4)[0].queens, runs[0].queens);
        assert_eq!(model_placements(&runs[1..], 4).len(), 1);
    }
}
