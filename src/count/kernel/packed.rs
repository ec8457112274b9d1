//! The packed kernel: multiplies the counts of the heavy colour's pairs by the table.
//! It suits lists of which a fair share still fit.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16, u64x4};

use super::block::Kernel;
use super::byte_counts::{self, ByteCounts, quarters};
use super::matcher::Matcher;
use super::table::{STRETCH, Table};
use crate::count::piece::{Queens, Slot};

pub struct Packed<S: Simd>(ByteCounts<S>);

impl<S: Simd> Packed<S> {
    pub fn new(simd: S) -> Self {
        Self(ByteCounts::new(simd))
    }
}

impl<S: Simd> Kernel<S> for Packed<S> {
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
                let mut total = u64x4::splat(simd, 0);
                self.0.count(
                    matcher,
                    scalars,
                    table.width(),
                    #[inline(always)]
                    |first, counts| {
                        let mut sums = i32x8::splat(simd, 0);
                        for (&counts, slots) in counts.iter().zip(slots.as_chunks::<4>().0) {
                            for (counts, &slot) in quarters(counts).into_iter().zip(slots) {
                                let entries =
                                    u16x16::from_slice(simd, &table.row(slot)[first..][..STRETCH]);
                                // x86 multiplies and adds in one instruction, but only signed numbers.
                                sums += counts
                                    .cast_signed()
                                    .pairwise_dot_product(entries.cast_signed());
                            }
                        }
                        total += sums.cast_unsigned().pairwise_widening_add();
                    },
                );
                total.reduce_sum()
            },
        )
    }
}
