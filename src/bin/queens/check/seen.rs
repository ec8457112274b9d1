//! Remembers the placements of a file by their fingerprints, to find the repeats.
//!
//! With `--unique`, a solution's eight *images* (its rotations and reflections) count as one
//! *class*. The class is stored as its *least image*: the one with the least fingerprint.
//!
//! The table is often much larger than the CPU's cache, so each lookup waits for memory.
//! Placements are therefore looked up in batches, in which the CPU waits for many at once.

use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};
use queens::{Square, Symmetry};

use super::fingerprint::{Fingerprint, FingerprintMap};
use crate::reader::found::{LineNumber, Spot};
use crate::text::NO_MEMORY;

/// The most different placements in one file. Each takes 20 to 60 bytes.
const MAX_PLACEMENTS: usize = 100_000_000;

const BATCH_SIZE: usize = 256;

pub struct Seen {
    /// Whether the solutions of one class count as the same.
    pub by_class: bool,
    /// The placements that were added, and are not looked up yet.
    batch: Vec<Pending>,
    table: FingerprintMap<FirstOccurrence>,
}

/// One placement of the file, after it was looked up.
pub struct Occurrence {
    pub line: LineNumber,
    pub is_solution: bool,
    /// Placements that count as the same have the same hash.
    pub hash: u64,
    /// `None` if the placement is new.
    pub repeat: Option<Repeat>,
}

/// Says which earlier placement is repeated.
#[derive(PartialEq)]
pub struct Repeat {
    pub earlier_line: LineNumber,
    /// What turns the earlier placement into the repeat.
    pub symmetry: Symmetry,
}

struct Pending {
    fingerprint: Fingerprint,
    /// What turns the placement into its least image.
    to_least_image: Symmetry,
    occurrence: Occurrence,
}

impl Seen {
    pub fn new(by_class: bool) -> Self {
        Self { by_class, batch: Vec::new(), table: FingerprintMap::default() }
    }

    /// The number of different placements that were looked up, valid or not.
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Adds a placement to the batch. [`Self::look_up_batch`] says whether it is a repeat.
    #[inline]
    pub fn add(&mut self, queens: &[Spot], is_solution: bool, line: LineNumber) {
        let (fingerprint, to_least_image) = self.key(queens, is_solution);
        let hash = fingerprint.first_64_bits();
        let occurrence = Occurrence { line, is_solution, hash, repeat: None };
        self.batch.push(Pending { fingerprint, to_least_image, occurrence });
    }

    pub fn is_batch_full(&self) -> bool {
        self.batch.len() >= BATCH_SIZE
    }

    /// Empties the batch, and returns its placements in order. The new ones go into the table.
    pub fn look_up_batch(&mut self) -> Result<impl Iterator<Item = Occurrence>> {
        ensure!(
            self.len() < MAX_PLACEMENTS,
            "it has more than {MAX_PLACEMENTS} different placements; split it into smaller files"
        );
        self.table.try_reserve(self.batch.len()).ok().context(NO_MEMORY)?;
        for Pending { fingerprint, to_least_image, occurrence } in &mut self.batch {
            match self.table.entry(*fingerprint) {
                Entry::Vacant(entry) => {
                    entry.insert(FirstOccurrence::new(occurrence.line, *to_least_image));
                }
                Entry::Occupied(entry) => {
                    let first = entry.get();
                    // Go from the earlier placement to the least image, and from there to this one.
                    let symmetry = first.to_least_image().then(to_least_image.inverse());
                    occurrence.repeat = Some(Repeat { earlier_line: first.line(), symmetry });
                }
            }
        }
        Ok(self.batch.drain(..).map(|pending| pending.occurrence))
    }

    /// Whether the file has this solution, or with `--unique` one of its images.
    pub fn has_solution(&self, queens: &[Spot]) -> bool {
        let (fingerprint, _) = self.key(queens, true);
        self.table.contains_key(&fingerprint)
    }

    /// Whether the file has these queens, which need not be a solution. Not for use with `--unique`.
    pub fn has_placement(&self, queens: &[Spot]) -> bool {
        self.table.contains_key(&Fingerprint::of(queens.iter().copied()))
    }

    /// Returns the fingerprint under which a placement is stored, and which image has that
    /// fingerprint. An invalid placement is never turned, because a queen may be off the board.
    fn key(&self, queens: &[Spot], is_solution: bool) -> (Fingerprint, Symmetry) {
        if !self.by_class || !is_solution {
            return (Fingerprint::of(queens.iter().copied()), Symmetry::Identity);
        }
        let images =
            Symmetry::ALL.map(|symmetry| (Fingerprint::of(image(queens, symmetry)), symmetry));
        images.into_iter().min().expect("there are eight images")
    }
}

/// Returns the queens of a solution, rotated or reflected by `symmetry`.
#[inline]
pub fn image(queens: &[Spot], symmetry: Symmetry) -> impl Iterator<Item = Spot> {
    queens.iter().map(move |queen| {
        let square = Square::new(queen.row as usize, queen.column as usize);
        let Square { row, column } = symmetry.apply(queens.len(), square);
        Spot { row: row as i32, column: column as i32 }
    })
}

/// Where a placement came first, and what turns it into its least image. The table may have a
/// hundred million of these, so both are packed into 32 bits:
///
/// ```text
///   | line number: 29 bits | index in Symmetry::ALL: 3 bits |
/// ```
#[derive(Clone, Copy)]
struct FirstOccurrence(u32);

impl FirstOccurrence {
    const SYMMETRY_BITS: u32 = 3;
    const SYMMETRY_MASK: u32 = (1 << Self::SYMMETRY_BITS) - 1;

    /// A larger line number does not fit, and is stored as this one.
    const MAX_LINE: LineNumber = (1 << (u32::BITS - Self::SYMMETRY_BITS)) - 1;

    fn new(line: LineNumber, to_least_image: Symmetry) -> Self {
        let line = line.min(Self::MAX_LINE) as u32;
        Self((line << Self::SYMMETRY_BITS) | to_least_image as u32)
    }

    fn line(self) -> LineNumber {
        (self.0 >> Self::SYMMETRY_BITS).into()
    }

    fn to_least_image(self) -> Symmetry {
        Symmetry::ALL[(self.0 & Self::SYMMETRY_MASK) as usize]
    }
}
