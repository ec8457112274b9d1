//! Notices that a program prints its whole list of placements again, in any order.

/// Stands for a list of placements. It is the same for every order of them.
#[derive(Clone, Copy, Default, PartialEq)]
struct Checksum {
    placements: u64,
    sum_of_hashes: u64,
}

impl Checksum {
    fn add(&mut self, hash: u64) {
        self.placements += 1;
        self.sum_of_hashes = self.sum_of_hashes.wrapping_add(hash);
    }
}

#[derive(Default)]
pub struct Copies {
    /// The placements that were new when they came.
    original: Checksum,
    /// The copy that has begun and not yet ended.
    unfinished: Checksum,
    /// How many copies have ended. The original is not counted.
    finished: u64,
    /// Whether the placements have turned out not to be copies of one list.
    is_ruled_out: bool,
}

impl Copies {
    pub fn add_new(&mut self, hash: u64) {
        // A new placement after a repeat shows that the repeat did not begin a copy.
        if self.finished > 0 || self.unfinished.placements > 0 {
            self.is_ruled_out = true;
        }
        self.original.add(hash);
    }

    pub fn add_repeat(&mut self, hash: u64) {
        self.unfinished.add(hash);
        if self.unfinished.placements < self.original.placements {
            return;
        }
        if self.unfinished != self.original {
            self.is_ruled_out = true;
        }
        self.finished += 1;
        self.unfinished = Checksum::default();
    }

    /// Whether the whole list came again. The last copy may be cut short.
    pub fn exist(&self) -> bool {
        self.finished > 0 && !self.is_ruled_out
    }

    /// How many times the list came, if that is more than once and each time in full.
    pub fn exact_number(&self) -> Option<u64> {
        if self.exist() && self.unfinished.placements == 0 { Some(1 + self.finished) } else { None }
    }
}

#[test]
fn only_whole_copies_count() {
    // Each letter stands for a placement.
    let copies = |list: &str| {
        let mut copies = Copies::default();
        for (index, letter) in list.char_indices() {
            let hash = match letter {
                'a' => 1,
                'b' => 10,
                _ => 100,
            };
            if list[..index].contains(letter) {
                copies.add_repeat(hash);
            } else {
                copies.add_new(hash);
            }
        }
        (copies.exist(), copies.exact_number())
    };
    assert_eq!(copies("abccba"), (true, Some(2)));
    assert_eq!(copies("abcabca"), (true, None));
    for list in ["abc", "abcab", "abcaab", "aabbcc", "ababc"] {
        assert_eq!(copies(list), (false, None), "{list}");
    }
}
