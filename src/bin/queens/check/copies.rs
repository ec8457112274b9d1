//! Notices a list that is printed again as a whole, in any order.

/// Two lists are taken to be the same if the hashes of their placements have the same sum.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tally {
    placements: u64,
    sum: u64,
}

impl Tally {
    fn add(&mut self, hash: u64) {
        self.placements += 1;
        self.sum = self.sum.wrapping_add(hash);
    }
}

#[derive(Default)]
pub struct Copies {
    original: Tally,
    /// The copy that has begun and not yet ended.
    unfinished: Tally,
    finished: u64,
    /// Whether the placements have turned out not to be copies of one list.
    is_ruled_out: bool,
}

impl Copies {
    pub fn add_new(&mut self, hash: u64) {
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
        self.unfinished = Tally::default();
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
    let copies = |list: &str| {
        let mut copies = Copies::default();
        for (at, letter) in list.char_indices() {
            let hash = 1 << (4 * letter.to_digit(16).unwrap());
            if list[..at].contains(letter) { copies.add_repeat(hash) } else { copies.add_new(hash) }
        }
        (copies.exist(), copies.exact_number())
    };
    assert_eq!(copies("abccba"), (true, Some(2)));
    assert_eq!(copies("abcabca"), (true, None));
    for list in ["abc", "abcab", "abcaab", "aabbcc", "ababc"] {
        assert_eq!(copies(list), (false, None), "{list}");
    }
}
