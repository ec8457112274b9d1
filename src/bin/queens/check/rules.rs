//! What a file must have, beyond valid placements.

#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Every solution must be there.
    pub all: bool,
    /// Rotations and reflections count as the same solution.
    pub unique: bool,
    /// A right total must be stated.
    pub total: bool,
    /// Only the last placement is judged.
    pub last: bool,
    /// Each board size is judged on its own.
    pub mixed: bool,
}
