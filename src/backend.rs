//! The vector instruction sets, chosen at run time.
//!
//! Each kernel is written once, generic over [`fearless_simd::Simd`], and
//! `dispatch!` picks the copy compiled for a back end.

use fearless_simd::Level;

/// An instruction set that this CPU can run. All give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Level,
}

impl Backend {
    /// Every back end that this CPU can run, the fastest first.
    pub fn available() -> Vec<Self> {
        #[allow(unused_variables, reason = "some targets have no vector back end")]
        let cpu = Level::new();
        let candidates = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", cpu.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", cpu.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", cpu.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", cpu.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", cpu.as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ];
        let mut available = Vec::new();
        for (name, level) in candidates {
            if let Some(level) = level {
                available.push(Self { name, level });
            }
        }
        available
    }

    /// Whether it can rearrange a vector's lanes by a computed pattern in one instruction.
    pub(crate) fn can_shuffle(self) -> bool {
        !matches!(self.name, "sse2" | "portable")
    }

    /// The back end's name, such as `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for Backend {
    /// The fastest back end that this CPU can run.
    fn default() -> Self {
        Self::available()[0]
    }
}
