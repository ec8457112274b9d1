//! Remembers placements by a 96-bit fingerprint, whatever their size. The chance
//! that two of a hundred million collide is below one in ten trillion.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::reader::found::LineNumber;
use crate::reader::found::Spot;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprint([u32; 3]);

impl Fingerprint {
    /// A sum of scrambled squares, so that their order does not matter.
    fn of(queens: impl Iterator<Item = Spot>) -> Self {
        let (mut low, mut high) = (0_u64, 0_u64);
        for Spot { row, column } in queens {
            let first = scramble(u64::from(row as u32) << 32 | u64::from(column as u32));
            (low, high) = (low.wrapping_add(first), high.wrapping_add(scramble(first)));
        }
        Self([low as u32, (low >> 32) as u32, (high >> 32) as u32])
    }
}

/// The output step of SplitMix64. A hash of bytes, such as xxHash, would need each image sorted first.
fn scramble(mut x: u64) -> u64 {
    x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

impl Hash for Fingerprint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[0]) << 32 | u64::from(self.0[1]));
    }
}

/// Fingerprints are scrambled already.
#[derive(Default)]
struct AsIs(u64);

impl Hasher for AsIs {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }
}

pub struct Seen {
    pub by_class: bool,
    /// The line on which each first stood.
    lines: HashMap<Fingerprint, u32, BuildHasherDefault<AsIs>>,
}

impl Seen {
    pub fn new(by_class: bool) -> Self {
        Self { by_class, lines: HashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// A class goes by the least fingerprint of its eight images.
    fn fingerprint(&self, queens: &[Spot], is_solution: bool) -> Fingerprint {
        let own = Fingerprint::of(queens.iter().copied());
        if !(self.by_class && is_solution) {
            return own;
        }
        let last = queens.len() as i32 - 1;
        let image = |number: u32| {
            let turned = queens.iter().map(|&queen| {
                let start =
                    if number < 4 { queen } else { Spot { column: last - queen.column, ..queen } };
                (0..number % 4)
                    .fold(start, |Spot { row, column }, _| Spot { row: column, column: last - row })
            });
            Fingerprint::of(turned)
        };
        (1..8).map(image).fold(own, Ord::min)
    }

    /// Adds a placement, and returns the line of an earlier one that is the same.
    pub fn insert(
        &mut self,
        queens: &[Spot],
        is_solution: bool,
        line: LineNumber,
    ) -> Option<LineNumber> {
        match self.lines.entry(self.fingerprint(queens, is_solution)) {
            Entry::Occupied(earlier) => return Some((*earlier.get()).into()),
            Entry::Vacant(entry) => entry.insert(u32::try_from(line).unwrap_or(u32::MAX)),
        };
        None
    }

    pub fn has(&self, queens: &[Spot], is_solution: bool) -> bool {
        self.lines.contains_key(&self.fingerprint(queens, is_solution))
    }
}
