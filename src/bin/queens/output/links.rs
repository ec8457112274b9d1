//! Finds the file that a path leads to, through symbolic links.
//!
//! `fs::canonicalize` is not used. It needs a file that exists, and some Windows volumes refuse it.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

/// Linux also gives up after this many links in a row.
const MAX_LINKS: usize = 40;

/// Returns the absolute `path`, and then the target of each link in turn. The last one is no link,
/// and it need not exist. Links among the folders of a path stay as they are.
pub fn chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut chain = Vec::new();
    let mut path = path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        if chain.len() == MAX_LINKS {
            return Err(io::Error::other("its symbolic links form a loop"));
        }
        chain.push(path.clone());
        // A relative target starts from the link's folder.
        path.pop();
        path.push(target);
    }
    chain.push(path);
    Ok(chain)
}

/// Returns the absolute path of the file that `path` leads to. The file need not exist.
pub fn follow(path: &Path) -> io::Result<PathBuf> {
    Ok(chain(path)?.pop().expect("a chain has at least one path"))
}

/// Whether two paths lead to the same name in the same folder. The file need not exist.
pub fn lead_to_same_name(first: &Path, second: &Path) -> bool {
    let (Ok(first), Ok(second)) = (follow(first), follow(second)) else {
        return false;
    };
    if first == second {
        return true;
    }
    let (Some(first_folder), Some(second_folder)) = (first.parent(), second.parent()) else {
        return false;
    };
    first.file_name() == second.file_name()
        && same_file::is_same_file(first_folder, second_folder).unwrap_or(false)
}
