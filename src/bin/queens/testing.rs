//! What the command's property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Returns settings under which a property test tries the same `cases` inputs in every run, and
/// writes no file.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1850);
    ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters: 50,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
