//! Remembers placements by a 96-bit fingerprint, whatever their size. The chance
//! that two of a hundred million collide is below one in ten trillion.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use queens::{Square, Symmetry};

use crate::reader::found::{LineNumber, Spot};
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
    /// The line of an earlier placement that is the same, and the symmetry that takes it to this one.
    pub earlier: Option<(LineNumber, Symmetry)>,
}

/// The line on which a placement first stood, and in the low three bits the symmetry that takes
/// it to its class's image. A hundred million of these are kept.
#[derive(Clone, Copy)]
struct First(u32);

impl First {
    fn new(line: LineNumber, to_class: Symmetry) -> Self {
        Self((line.min(MAX_LINE) as u32) << 3 | to_class as u32)
    }

    fn line(self) -> LineNumber {
        (self.0 >> 3).into()
    }

    fn to_class(self) -> Symmetry {
        Symmetry::ALL[self.0 as usize & 7]
    }
}

pub struct Seen {
    pub by_class: bool,
    waiting: Vec<(Fingerprint, Symmetry, Sighting)>,
    firsts: HashMap<Fingerprint, First, BuildHasherDefault<AsIs>>,
}

impl Seen {
    pub fn new(by_class: bool) -> Self {
        Self { by_class, waiting: Vec::new(), firsts: HashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.firsts.len()
    }

    /// A class goes by the least fingerprint of its eight images. Also says which image that is.
    fn fingerprint(&self, queens: &[Spot], is_solution: bool) -> (Fingerprint, Symmetry) {
        if !self.by_class || !is_solution {
            return (Fingerprint::of(queens.iter().copied()), Symmetry::Identity);
        }
        let images =
            Symmetry::ALL.map(|symmetry| (Fingerprint::of(image(queens, symmetry)), symmetry));
        images.into_iter().min().expect("there are eight")
    }

    /// Takes note of a placement. It is compared with the others by [`Self::catch_up`].
    #[inline]
    pub fn add(&mut self, queens: &[Spot], is_solution: bool, line: LineNumber) {
        let (fingerprint, to_class) = self.fingerprint(queens, is_solution);
        let hash = fingerprint.low_bits();
        self.waiting.push((
            fingerprint,
            to_class,
            Sighting { line, is_solution, hash, earlier: None },
        ));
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
        for (fingerprint, to_class, sighting) in &mut self.waiting {
            match self.firsts.entry(*fingerprint) {
                Entry::Vacant(entry) => {
                    entry.insert(First::new(sighting.line, *to_class));
                }
                Entry::Occupied(entry) => {
                    let first = entry.get();
                    sighting.earlier =
                        Some((first.line(), first.to_class().then(to_class.inverse())));
                }
            }
        }
        Ok(self.waiting.drain(..).map(|(.., sighting)| sighting))
    }

    pub fn has(&self, queens: &[Spot], is_solution: bool) -> bool {
        self.firsts.contains_key(&self.fingerprint(queens, is_solution).0)
    }
}

/// Returns where `symmetry` takes the queens of a solution.
#[inline]
pub fn image(queens: &[Spot], symmetry: Symmetry) -> impl Iterator<Item = Spot> {
    queens.iter().map(move |queen| {
        let square = Square::new(queen.row as usize, queen.column as usize);
        let Square { row, column } = symmetry.apply(queens.len(), square);
        Spot { row: row as i32, column: column as i32 }
    })
}
