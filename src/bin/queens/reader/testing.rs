//! What the tests of reading share: their settings, and the candidates that single rules need.

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

use super::boards::{Boards, Cell, RowRule};
use super::cells::Symbol;
use super::found::Placement;
use super::layout::Syntax;
use super::lists::Lists;
use super::numbers::Lexer;
use super::shape::Separator;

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

/// Lists of columns with this separator. With the empty one, each digit is a column.
pub fn columns(separator: &str) -> Syntax {
    let lexer = if separator.is_empty() { Lexer::Digits } else { Lexer::Numbers };
    let separator = Separator::of(separator.as_bytes());
    Syntax::Lists(Lists { lexer, within_square: None, separator, may_hold_many: false })
}

/// Lists such as `(0,1) (1,3)`.
pub fn pairs() -> Syntax {
    let within_square = Some(Separator::of(b","));
    let separator = Separator::of(b") (");
    Syntax::Lists(Lists { lexer: Lexer::Numbers, within_square, separator, may_hold_many: false })
}

/// Boards with rows such as `.Q..`.
pub fn boards() -> Syntax {
    let queen = Symbol::Text("Q".into());
    let symbols = [(queen.clone(), Cell::Queen), (Symbol::Text(".".into()), Cell::Empty)];
    Syntax::Boards(Box::new(Boards::new(
        &queen,
        &symbols,
        RowRule::Sequences(Separator::default()),
    )))
}

pub fn last_candidate(syntax: &Syntax, text: &str) -> Placement {
    syntax.find(text, None).pop().unwrap()
}
