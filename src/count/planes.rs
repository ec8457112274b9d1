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
use fearless_simd::u64x8;

/// A vector of 512 bits, which the kernels use on every CPU. Where that takes two or four
/// registers, it is still faster than a narrower one, because one index serves all of them.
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
    /// The 65th plane is padding. Without it, the same plane of successive blocks
    /// would fall in the same cache set.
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
        // Word w of the 64 planes is a 64 by 64 bit matrix. To transpose it, swap its top right
        // and bottom left quarters. Then do the same inside each quarter, down to single bits.
        let mut low_halves = u64::MAX;
        for size in [32, 16, 8, 4, 2, 1] {
            // `size` ones, `size` zeros, and so on: 0x...0f0f for size 4.
            low_halves ^= low_halves << size;
            for pair in 0..32 {
                // `upper` takes `size` rows and then skips `size`. For size 2: 0, 1, 4, 5, ...
                let upper = pair + (pair & !(size - 1));
                let change = ((planes[upper] >> size as u32) ^ planes[upper + size]) & low_halves;
                planes[upper] ^= change << size as u32;
                planes[upper + size] ^= change;
            }
        }
        Self { planes }
    }

    /// The positions that hold a mask.
    #[inline(always)]
    pub fn occupied(&self) -> Bits<S> {
        !self.planes[VACANT_PLANE]
    }

    /// The positions that hold a mask with neither of these bits.
    #[inline(always)]
    pub fn avoiding_pair(&self, [first, second]: [u8; 2]) -> Bits<S> {
        let plane = |bit: u8| self.planes[usize::from(bit % 64)];
        !(self.planes[VACANT_PLANE] | plane(first) | plane(second))
    }
}
