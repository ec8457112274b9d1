//! The steps of a textbook search, and a view of them for each format of `queens trace`.
//! `page/` holds the HTML, the CSS and the script that `html` joins into one page.

pub mod dot;
pub mod html;
pub mod json_lines;
pub mod plain_text;
pub mod svg;
mod tree;
mod tree_layout;
pub mod view;
