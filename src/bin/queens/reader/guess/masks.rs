//! The masks to try.

use crate::reader::commonest::commonest;
use crate::reader::mask::{Mask, terms};

impl Mask {
    /// Those that change `sample`, after the one that does not.
    pub fn candidates(sample: &str, n: Option<usize>) -> Vec<Self> {
        let names = commonest(terms(sample).map(|(name, _)| name), 3);
        let masks = names
            .into_iter()
            .map(|(name, _)| Self::OtherTerms(name.into()))
            .chain([Self::Ordinals]);
        [Self::Nothing]
            .into_iter()
            .chain(masks.filter(|mask| mask.apply(sample, n) != sample))
            .collect()
    }
}
