//! Lists the masks to try on a sample.

use crate::reader::commonest::commonest;
use crate::reader::mask::{Mask, terms};

/// How many of the commonest names, such as `queen` in `queen(1,3)`, are tried as the queens' name.
const NAMES_TRIED: usize = 3;

/// Returns the mask that hides nothing, and then each mask that changes `sample`.
pub fn masks_to_try(sample: &str, n: Option<usize>) -> Vec<Mask> {
    let mut masks = Vec::new();
    for (name, _) in commonest(terms(sample).map(|term| term.name), NAMES_TRIED) {
        masks.push(Mask::OtherTerms(name.into()));
    }
    masks.push(Mask::Ordinals);
    masks.retain(|mask| mask.apply(sample, n) != sample);
    masks.insert(0, Mask::Nothing);
    masks
}
