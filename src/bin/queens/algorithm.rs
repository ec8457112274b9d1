//! The algorithms that `--algorithm` names, and what the commands need to know about each.

use std::fmt;

use clap::ValueEnum;
use queens::Algorithm;
use serde::Serialize;

/// A value of `--algorithm`. It repeats the library's [`Algorithm`], because the library does not
/// depend on clap, and so cannot derive `ValueEnum`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum AlgorithmName {
    #[default]
    Auto,
    Iterative,
    Recursive,
    Permutations,
    ForwardChecking,
    MinConflicts,
}

/// What an algorithm can do, and which counts of its work it reports.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It finds every solution by the fastest method, and counts no work.
    Fastest,
    /// It finds every solution, and counts the squares tried and the queens placed.
    Backtracking,
    /// It finds one solution from a random start, and counts only the queens placed.
    LocalSearch,
}

impl AlgorithmName {
    pub fn algorithm(self) -> Algorithm {
        match self {
            Self::Auto => Algorithm::Auto,
            Self::Iterative => Algorithm::Iterative,
            Self::Recursive => Algorithm::Recursive,
            Self::Permutations => Algorithm::Permutations,
            Self::ForwardChecking => Algorithm::ForwardChecking,
            Self::MinConflicts => Algorithm::MinConflicts,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Auto => Kind::Fastest,
            Self::Iterative | Self::Recursive | Self::Permutations | Self::ForwardChecking => {
                Kind::Backtracking
            }
            Self::MinConflicts => Kind::LocalSearch,
        }
    }
}

/// The name on the command line: `forward-checking`.
impl fmt::Display for AlgorithmName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}
