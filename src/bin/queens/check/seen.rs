//! Remembers placements by a 96-bit fingerprint, whatever their size. The chance
//! that two of a hundred million collide is below one in ten trillion.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use anyhow::{Context, Result, ensure};

use crate::reader::found::LineNumber;
use crate::reader::found::Spot;
use crate::text::NO_MEMORY;

/// The most different placements in one file. Each takes 20 to 60 bytes.
const MAX_PLACEMENTS: usize = 100_000_000;

/// A repeat of a later line names this one.
const MAX_LINE: LineNumber = (1 << 29) - 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprint([u32; 3]);

impl Fingerprint {
    fn low_bits(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }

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
        state.write_u64(self.low_bits());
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

pub struct Sighting {
    pub line: LineNumber,
    pub is_solution: bool,
    /// The same for two placements that are the same.
    pub hash: u64,
    /// The line of an earlier placement that is the same, and how that is turned to give this one.
    pub earlier: Option<(LineNumber, Turn)>,
}

pub struct Seen {
    pub by_class: bool,
    waiting: Vec<(Fingerprint, Turn, Sighting)>,
    /// For each, the line on which it first stood, and in the low three bits the [`Turn`] from that to its class.
    firsts: HashMap<Fingerprint, u32, BuildHasherDefault<AsIs>>,
}

impl Seen {
    pub fn new(by_class: bool) -> Self {
        Self { by_class, waiting: Vec::new(), firsts: HashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.firsts.len()
    }

    /// A class goes by the least fingerprint of its eight images. Also says which image that is.
    fn fingerprint(&self, queens: &[Spot], is_solution: bool) -> (Fingerprint, Turn) {
        let image = |turn: Turn| {
            (Fingerprint::of(queens.iter().map(|&queen| turn.apply(queens.len(), queen))), turn)
        };
        match self.by_class && is_solution {
            true => (1..8).map(Turn).map(image).fold(image(Turn(0)), Ord::min),
            false => (Fingerprint::of(queens.iter().copied()), Turn(0)),
        }
    }

    /// Takes note of a placement. It is compared with the others by [`Self::catch_up`].
    #[inline]
    pub fn add(&mut self, queens: &[Spot], is_solution: bool, line: LineNumber) {
        let (fingerprint, turn) = self.fingerprint(queens, is_solution);
        let hash = fingerprint.low_bits();
        self.waiting.push((fingerprint, turn, Sighting { line, is_solution, hash, earlier: None }));
    }

    /// Whether enough are waiting. Each lookup waits for memory, and in a batch many wait at once.
    pub fn is_due(&self) -> bool {
        self.waiting.len() >= 256
    }

    pub fn catch_up(&mut self) -> Result<impl Iterator<Item = Sighting>> {
        ensure!(
            self.len() < MAX_PLACEMENTS,
            "it has more than {MAX_PLACEMENTS} different placements; check it in parts"
        );
        self.firsts.try_reserve(self.waiting.len()).ok().context(NO_MEMORY)?;
        for (fingerprint, turn, sighting) in &mut self.waiting {
            match self.firsts.entry(*fingerprint) {
                Entry::Vacant(entry) => drop(
                    entry.insert((sighting.line.min(MAX_LINE) as u32) << 3 | u32::from(turn.0)),
                ),
                Entry::Occupied(first) => {
                    sighting.earlier = Some((
                        (*first.get() >> 3).into(),
                        Turn(*first.get() as u8 & 7).undone_by(*turn),
                    ))
                }
            }
        }
        Ok(self.waiting.drain(..).map(|(.., sighting)| sighting))
    }

    pub fn has(&self, queens: &[Spot], is_solution: bool) -> bool {
        self.firsts.contains_key(&self.fingerprint(queens, is_solution).0)
    }
}

/// One of the board's eight symmetries: from 4 on a mirror from left to right, and then so many quarter turns clockwise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(u8);

impl Turn {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn apply(self, n: usize, spot: Spot) -> Spot {
        let last = n as i32 - 1;
        let start = if self.0 < 4 { spot } else { Spot { column: last - spot.column, ..spot } };
        (0..self.0 % 4)
            .fold(start, |Spot { row, column }, _| Spot { row: column, column: last - row })
    }

    /// This turn, followed by the reverse of `other`.
    fn undone_by(self, other: Self) -> Self {
        // No two symmetries take this square to the same place.
        let probe = Spot { row: 0, column: 1 };
        Self::all()
            .find(|turn| other.apply(4, turn.apply(4, probe)) == self.apply(4, probe))
            .unwrap_or(self)
    }

    pub fn name(self) -> Option<&'static str> {
        [
            None,
            Some("turned a quarter clockwise"),
            Some("turned by half"),
            Some("turned a quarter anticlockwise"),
            Some("mirrored left to right"),
            Some("mirrored in the rising diagonal"),
            Some("mirrored top to bottom"),
            Some("mirrored in the falling diagonal"),
        ][usize::from(self.0)]
    }
}
