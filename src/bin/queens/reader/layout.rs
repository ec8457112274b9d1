//! Chooses a layout: each is parsed for real on a sample, and one formula scores the result.

use super::boards::Boards;
use super::found::Placement;
use super::lists::Lists;
use super::mask::Mask;

#[derive(Clone)]
pub enum Syntax {
    Lists(Lists),
    Boards(Box<Boards>),
}

#[derive(Clone)]
pub struct Layout {
    pub mask: Mask,
    pub syntax: Syntax,
}

impl Syntax {
    /// Whether a list has a line for each queen.
    pub fn is_downwards(&self) -> bool {
        matches!(self, Self::Lists(lists) if lists.separator.ends_line)
    }

    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        match self {
            Self::Lists(lists) => lists.find(text, n),
            Self::Boards(boards) => boards.find(text, n),
        }
    }
}
