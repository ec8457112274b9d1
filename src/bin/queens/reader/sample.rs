//! Everything that the start of a file could hold, scanned once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::cells::{self, Spacing, Symbol};
use super::lists::{Form, HUGE, List, Look, Scanner};
use super::{LineNumber, SAMPLE, at_line};

/// How many of the most common lengths and widths are tried.
pub const SIZES_TRIED: usize = 3;

pub struct SampleList {
    pub line: LineNumber,
    pub form: Form,
    pub numbers: Vec<i32>,
    pub look: Look,
}

pub struct SampleRow {
    pub line: LineNumber,
    pub cells: Vec<Symbol>,
    pub spacing: Spacing,
}

#[derive(Default)]
pub struct Sample {
    pub lists: Vec<SampleList>,
    pub rows: Vec<SampleRow>,
}

impl Sample {
    pub fn of(lines: &[(LineNumber, String)]) -> Result<Self> {
        let (mut sample, mut scanner) = (Self::default(), Scanner::new(None));
        // The last line can be far longer than the sample is meant to be.
        let (mut numbers_kept, mut cells_seen) = (BTreeMap::new(), 0);
        for &(line, ref text) in lines {
            let keep_list = &mut |List {
                                      form,
                                      numbers,
                                      look,
                                  }: List| {
                let kept = numbers_kept.entry(form).or_insert(0);
                if *kept < SAMPLE {
                    *kept += numbers.len();
                    // A huge number is refused only once it is known to be in a placement.
                    let numbers = numbers.iter().map(|&number| number.min(HUGE - 1)).collect();
                    sample.lists.push(SampleList {
                        line,
                        form,
                        numbers,
                        look,
                    });
                }
                Ok(())
            };
            at_line(scanner.scan(text, keep_list), line)?;
            let _stopped_when_full = cells::scan(text, &mut |cells, spacing| {
                // A queen, two shades, blocked squares and two labels at most.
                if ranked(cells.iter().take(64)).len() <= 6 {
                    sample.rows.push(SampleRow {
                        line,
                        cells: cells.to_vec(),
                        spacing,
                    });
                }
                cells_seen += cells.len();
                ensure!(cells_seen < 2 * SAMPLE, "the sample is full");
                Ok(())
            });
        }
        Ok(sample)
    }
}

/// The distinct `items`, each with its count, the most frequent first.
pub fn ranked<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The `sizes` that cover the most, and those that are always to be tried.
pub fn likely_sizes(
    sizes: impl Iterator<Item = usize>,
    always: impl Iterator<Item = usize>,
) -> BTreeSet<usize> {
    let mut counts = ranked(sizes);
    counts.sort_by_key(|&(size, count)| Reverse((size >= 4, size * count)));
    counts
        .into_iter()
        .take(SIZES_TRIED)
        .map(|(size, _)| size)
        .chain(always)
        .collect()
}
