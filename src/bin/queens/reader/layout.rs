//! A *layout* is one way to read a text: what to hide, and how the rest makes placements.

use super::boards::Boards;
use super::found::Placement;
use super::lists::Lists;
use super::mask::Mask;

#[derive(Clone)]
pub struct Layout {
    pub mask: Mask,
    pub syntax: Syntax,
}

#[derive(Clone)]
pub enum Syntax {
    Lists(Lists),
    Boards(Box<Boards>),
}

impl Syntax {
    /// Whether a list has a line for each queen.
    pub fn is_downwards(&self) -> bool {
        matches!(self, Self::Lists(lists) if lists.separator.ends_line)
    }

    /// Returns every candidate in `text`, in order, numbered as the file numbers them. A candidate is
    /// held in a [`Placement`], though it may turn out to be none, such as a lone number.
    /// `n` is the size that the user gave.
    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        match self {
            Self::Lists(lists) => lists.find(text, n),
            Self::Boards(boards) => boards.find(text, n),
        }
    }
}
