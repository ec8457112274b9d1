//! What a file must have, beyond valid placements. Each field is a flag of `queens check`.

#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Every solution must be there.
    pub all: bool,
    /// Rotations and reflections count as the same solution.
    pub unique: bool,
    /// The right number of solutions must be printed.
    pub total: bool,
    /// Only the last placement is checked.
    pub last: bool,
    /// The file may have several board sizes, and each is checked separately.
    pub mixed: bool,
}
