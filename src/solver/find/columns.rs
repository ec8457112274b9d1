//! One solution, which may be too large to copy or even to store.

use std::sync::Arc;

use super::construction;
use crate::board::Column;

/// The column of each row's queen. It is cheap to clone.
#[derive(Clone)]
pub enum Columns {
    /// Each column is computed when it is asked for.
    Formula {
        n: usize,
    },
    Stored(Arc<Vec<Column>>),
}

impl Columns {
    pub fn stored(columns: Vec<Column>) -> Self {
        Self::Stored(Arc::new(columns))
    }

    /// The columns from the top row down.
    pub fn by_row(self) -> impl ExactSizeIterator<Item = Column> + Clone {
        let n = match &self {
            Self::Formula { n } => *n,
            Self::Stored(columns) => columns.len(),
        };
        (0..n).map(move |row| match &self {
            Self::Formula { .. } => construction::column(n, row),
            Self::Stored(columns) => columns[row],
        })
    }
}
