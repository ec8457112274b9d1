//! Bit planes: a list of 64-bit masks turned on its side, so that one vector
//! operation tests hundreds of them.
//!
//! ```text
//!               bit 0 1 2 3                 mask a b c d e ...
//!        mask a     1 0 0 1         plane 0      1 0 0 1 0
//!        mask b     0 1 0 1   -->   plane 1      0 1 0 0 1
//!        mask c     0 0 1 0         plane 2      0 0 1 0 1
//!        ...                        plane 3      1 1 0 0 0
//! ```
//!
//! The masks that avoid bits 1 and 3 are `!(plane 1 | plane 3)`.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x8, u16x32, u64x8};

use crate::board::members;

/// The kernels work on 512 bits everywhere. Where that is two or four registers,
/// it is still faster than a narrower block, for each index serves them all.
pub type Bits<S> = u64x8<S>;

/// How many words a vector has.
pub const WORDS: usize = 8;

/// How many masks a block holds: one for each bit of a vector.
pub const BLOCK_LEN: usize = WORDS * 64;

/// The plane that marks positions where there is no mask.
const VACANT_PLANE: usize = 63;

/// Stands in for a mask at an unused position. Real masks leave this bit clear.
pub const VACANT: u64 = 1 << VACANT_PLANE;

/// The planes of one vector's worth of masks.
#[derive(Clone, Copy)]
pub struct Planes<S: Simd> {
    /// The spare 65th keeps one plane of successive blocks out of the same cache set.
    planes: [Bits<S>; 65],
}

impl<S: Simd> Planes<S> {
    /// Transposes `mask(0)`, `mask(1)` and so on, up to the block's length.
    #[inline(always)]
    pub fn new(simd: S, mask: impl Fn(usize) -> u64) -> Self {
        let mut planes = [Bits::splat(simd, 0); 65];
        for word in 0..WORDS {
            for (bit, plane) in planes[..64].iter_mut().enumerate() {
                plane[word] = mask(word * 64 + bit);
            }
        }
        // Each lane is a 64 by 64 bit matrix. Swap its off-diagonal quarters,
        // then the quarters' quarters, down to single bits.
        let mut low_halves = u64::MAX;
        for size in [32, 16, 8, 4, 2, 1] {
            low_halves ^= low_halves << size;
            for pair in 0..32 {
                let upper = pair + (pair & !(size - 1));
                let change = ((planes[upper] >> size as u32) ^ planes[upper + size]) & low_halves;
                planes[upper] ^= change << size as u32;
                planes[upper + size] ^= change;
            }
        }
        Self { planes }
    }

    /// Blocks for all of `items`, in order.
    #[inline(always)]
    pub fn all<T>(simd: S, items: &[T], mask: impl Fn(&T) -> u64) -> Vec<Self> {
        let mut blocks = Vec::with_capacity(items.len().div_ceil(BLOCK_LEN));
        for chunk in items.chunks(BLOCK_LEN) {
            blocks.push(Self::new(simd, |i| chunk.get(i).map_or(VACANT, &mask)));
        }
        blocks
    }

    /// The positions that hold a mask with none of these bits.
    #[inline(always)]
    pub fn avoiding(&self, bits: u64) -> Bits<S> {
        let mut taken = self.planes[VACANT_PLANE];
        for bit in members(bits) {
            taken |= self.planes[bit];
        }
        !taken
    }

    /// The same as `avoiding`, for exactly two bits and without a loop.
    #[inline(always)]
    pub fn avoiding_pair(&self, [first, second]: [u8; 2]) -> Bits<S> {
        let plane = |bit: u8| self.planes[usize::from(bit % 64)];
        !(self.planes[VACANT_PLANE] | plane(first) | plane(second))
    }
}

/// The longest bitmap that [`Positions`] takes at once, in words.
pub const MAX_WORDS: usize = 256;

/// A reusable list of the positions of a bitmap's set bits.
pub struct Positions([u16; (MAX_WORDS + 1) * 64]);

impl Positions {
    pub fn new() -> Box<Self> {
        Box::new(Self([0; _]))
    }

    /// The positions of the set bits of `bytes`, in order. It suits few bits to a byte.
    #[inline(always)]
    pub fn of_bytes<S: Simd>(&mut self, simd: S, bytes: &[u8]) -> &mut [u16] {
        let mut len = 0;
        let mut base = u16x8::splat(simd, 0);
        for &byte in bytes {
            let positions = u16x8::from_slice(simd, &BITS_OF[usize::from(byte)]) + base;
            positions.store_slice(&mut self.0[len % (MAX_WORDS * 64)..][..8]);
            len += byte.count_ones() as usize;
            base += 8;
        }
        &mut self.0[..len]
    }

    /// The positions of the set bits of `words`, in order.
    ///
    /// A loop over each word's bits would end unpredictably. So each word writes
    /// a fixed number of entries, and the next word overwrites the excess.
    #[inline(always)]
    pub fn of<S: Simd>(&mut self, simd: S, words: &[u64]) -> &mut [u16] {
        let mut len = 0;
        for (index, &word) in words.iter().enumerate() {
            let (base, count) = (index as u16 * 64, word.count_ones() as usize);
            let out = &mut self.0[len % (MAX_WORDS * 64)..][..64];
            if S::u8s::LEN == 64 {
                // AVX-512 packs the chosen bytes of 0, 1, 2 ... 63 in one instruction.
                let chosen = mask8x64::from_bitmask(simd, word);
                let packed = u8x64::from_fn(simd, |i| i as u8).compress(chosen);
                let (low, high): (u16x32<S>, _) = packed.widen();
                (low + base).store_slice(&mut out[..32]);
                if count > 32 {
                    (high + base).store_slice(&mut out[32..]);
                }
            } else {
                let mut rest = word;
                for eight in out.chunks_exact_mut(8) {
                    for position in eight {
                        *position = base + rest.trailing_zeros() as u16;
                        rest &= rest.wrapping_sub(1);
                    }
                    if rest == 0 {
                        break;
                    }
                }
            }
            len += count;
        }
        &mut self.0[..len]
    }
}

/// For each byte, the positions of its set bits.
static BITS_OF: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (byte, bit) = (i / 8, i % 8);
        table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        i += 1;
    }
    table
};
