//! The dense kernel: adds the light colour's pairs to the table.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::block::Kernel;
use super::byte_counts::{self, ByteCounts, quarters};
use super::matcher::Matcher;
use super::table::{STRETCH, Table};
use crate::count::piece::{Queens, Slot};

pub struct Dense<S: Simd>(ByteCounts<S>);

impl<S: Simd> Dense<S> {
    pub fn new(simd: S) -> Self {
        Self(ByteCounts::new(simd))
    }
}

impl<S: Simd> Kernel<S> for Dense<S> {
    fn bundle(&self) -> usize {
        byte_counts::BUNDLE
    }

    #[inline(never)]
    fn meet(
        &mut self,
        matcher: &Matcher<S>,
        slots: &[Slot],
        scalars: &[Queens],
        table: &mut Table,
    ) -> u64 {
        let simd = matcher.simd;
        simd.vectorize(
            #[inline(always)]
            move || {
                self.0.count(
                    matcher,
                    scalars,
                    table.width(),
                    #[inline(always)]
                    |first, counts| {
                        for (&counts, slots) in counts.iter().zip(slots.as_chunks::<4>().0) {
                            for (counts, &slot) in quarters(counts).into_iter().zip(slots) {
                                let entries = &mut table.section_row(slot)[first..][..STRETCH];
                                u16x16::from_slice(simd, entries)
                                    .saturating_add(counts)
                                    .store_slice(entries);
                            }
                        }
                    },
                );
            },
        );
        0
    }
}
