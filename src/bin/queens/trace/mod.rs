//! The steps of a textbook search, and their views.

pub mod dot;
pub mod html;
pub mod stream;
pub mod view;
