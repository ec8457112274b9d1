//! Groups the findings that are equal, so that a report describes each only once.

use crate::reader::found::LineNumber;

/// A report shows at most this many different findings of one type.
const MAX_GROUPS: usize = 10;

/// After this many findings, the rest are only counted. Describing them all would be slow.
const MAX_DESCRIBED: u64 = 10_000;

#[derive(Clone)]
pub struct Grouped<T> {
    /// The number of findings, including those that are in no group.
    pub count: u64,
    pub groups: Vec<Group<T>>,
}

/// One finding, and the lines that have it.
#[derive(Clone)]
pub struct Group<T> {
    pub finding: T,
    pub lines: Vec<LineNumber>,
}

impl<T> Default for Grouped<T> {
    fn default() -> Self {
        Self { count: 0, groups: Vec::new() }
    }
}

impl<T: PartialEq> Grouped<T> {
    /// Counts a finding on `line`. `describe` makes the finding, and is called only if it is needed.
    pub fn add(&mut self, line: LineNumber, describe: impl FnOnce() -> T) {
        self.count += 1;
        if self.count <= MAX_DESCRIBED {
            self.add_to_group(describe(), &[line]);
        }
    }

    /// Adds the findings of some later lines.
    pub fn append(&mut self, later: Self) {
        if self.count < MAX_DESCRIBED {
            for group in later.groups {
                self.add_to_group(group.finding, &group.lines);
            }
        }
        self.count += later.count;
    }

    fn add_to_group(&mut self, finding: T, lines: &[LineNumber]) {
        if let Some(group) = self.groups.iter_mut().find(|group| group.finding == finding) {
            group.lines.extend(lines);
        } else if self.groups.len() < MAX_GROUPS {
            self.groups.push(Group { finding, lines: lines.to_vec() });
        }
    }
}
