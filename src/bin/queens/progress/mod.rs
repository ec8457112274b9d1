//! Watches a search, and shows how far it is.
//!
//! ```text
//!   search --> watch --> meter --> terminal
//! ```

pub mod meter;
pub mod terminal;
pub mod watch;
