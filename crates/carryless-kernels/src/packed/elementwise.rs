//! What the packed kernels share.

use crate::Backend;

/// What [`Packing::combine`](super::Packing::combine) does.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Sub,
    Mul,
}

impl Backend {
    /// Runs `body` with the widest integer vectors that suit this back end. Call it through
    /// `inlined_into!`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn vectorised<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg(simd_x86)]
        if self.has_avx2() {
            #[target_feature(enable = "avx2")]
            fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            // SAFETY: the CPU has just been seen to have AVX2.
            return unsafe { with_avx2(body) };
        }
        body()
    }
}
