//! What a file must have, beyond valid placements.

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Rules {
    /// Also require every solution, in any order; for open boards up to n = 20
    #[arg(long)]
    pub all: bool,
    /// Treat rotations and reflections as the same: --all then requires one of each class
    #[arg(short, long)]
    pub unique: bool,
    /// Also require a right total after the placements; with -n, that alone will do
    #[arg(long)]
    pub total: bool,
    /// Judge only the last placement, as for the log of a hill climber
    #[arg(long, conflicts_with_all = ["all", "mixed"])]
    pub last: bool,
    /// Judge each board size on its own
    #[arg(long, conflicts_with_all = ["n", "board"])]
    pub mixed: bool,
}
