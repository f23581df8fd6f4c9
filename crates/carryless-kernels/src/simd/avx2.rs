//! Two lanes on x86-64: VPCLMULQDQ on AVX2 registers.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::sse::{NIBBLE_SQUARES, Pclmulqdq, Xmm};
use super::{Cpu, Vector};

#[cfg(not(feature = "valgrind"))]
cpufeatures::new!(detection, "vpclmulqdq", "pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2");
#[cfg(feature = "valgrind")]
cpufeatures::new!(detection, "pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Vpclmulqdq(());

impl Vpclmulqdq {
    pub const NAME: &str = "vpclmulqdq";

    #[inline]
    pub fn detect() -> Option<Self> {
        detection::get().then_some(Self(()))
    }
}

impl From<Vpclmulqdq> for Pclmulqdq {
    #[inline(always)]
    fn from(_: Vpclmulqdq) -> Self {
        Self(())
    }
}

impl Cpu for Vpclmulqdq {
    type Narrow = Xmm;
    type Wide = Ymm;

    #[cfg(not(feature = "valgrind"))]
    entry_points!("vpclmulqdq,pclmulqdq,avx2,bmi1,bmi2");
    #[cfg(feature = "valgrind")]
    entry_points!("pclmulqdq,avx2,bmi1,bmi2");
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Ymm(__m256i);

bitwise_operators!(Ymm, _mm256_xor_si256, _mm256_and_si256);

// SAFETY: an `__m256i` is four words, and any bits are valid.
unsafe impl Vector for Ymm {
    type Token = Vpclmulqdq;
    type Lane = Xmm;
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(cpu: Vpclmulqdq, low: u64, high: u64) -> Self {
        Self(intrinsic!(_mm256_broadcastsi128_si256(Xmm::splat(cpu.into(), low, high).0)))
    }

    #[inline(always)]
    fn from_lanes(_: Vpclmulqdq, first: Xmm, second: Xmm) -> Self {
        Self(intrinsic!(_mm256_set_m128i(second.0, first.0)))
    }

    #[inline(always)]
    fn lanes(self) -> [Xmm; 2] {
        intrinsic!([
            Xmm(_mm256_castsi256_si128(self.0)),
            Xmm(_mm256_extracti128_si256::<1>(self.0))
        ])
    }

    #[inline(always)]
    fn mul<const OPERANDS: i32>(self, other: Self) -> Self {
        if cfg!(feature = "valgrind") {
            let ([a0, a1], [b0, b1]) = (self.lanes(), other.lanes());
            return Self::from_lanes(
                Vpclmulqdq(()),
                a0.mul::<OPERANDS>(b0),
                a1.mul::<OPERANDS>(b1),
            );
        }
        Self(intrinsic!(_mm256_clmulepi64_epi128::<OPERANDS>(self.0, other.0)))
    }

    /// By shuffles within a register, which leave the multiplier free for the reduction.
    #[inline(always)]
    fn spread(cpu: Vpclmulqdq, bytes: &[u8]) -> Self {
        // SAFETY: the slice is exactly 16 bytes long, and `cpu` proves the instruction.
        let bytes = unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) };
        let squares = Self::splat(cpu, NIBBLE_SQUARES[0], NIBBLE_SQUARES[1]).0;
        Self(intrinsic!({
            let bytes = _mm256_cvtepu8_epi16(bytes);
            let nibbles = _mm256_or_si256(bytes, _mm256_slli_epi16::<4>(bytes));
            _mm256_shuffle_epi8(squares, _mm256_and_si256(nibbles, _mm256_set1_epi8(15)))
        }))
    }

    #[inline(always)]
    fn lows(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_unpacklo_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn highs(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_unpackhi_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        Self(intrinsic!(_mm256_alignr_epi8::<8>(next.0, self.0)))
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(self, other: Self) -> Self {
        Self(intrinsic!(match (I, J) {
            (0, 0) => _mm256_permute2x128_si256::<0x20>(self.0, other.0),
            (0, _) => _mm256_blend_epi32::<0xf0>(self.0, other.0),
            (_, 0) => _mm256_permute2x128_si256::<0x21>(self.0, other.0),
            _ => _mm256_permute2x128_si256::<0x31>(self.0, other.0),
        }))
    }

    #[inline(always)]
    fn lane_up(self, previous: Self) -> Self {
        Self(intrinsic!(_mm256_permute2x128_si256::<0x21>(previous.0, self.0)))
    }

    #[inline(always)]
    fn interleave_bytes(self, Self(other): Self) -> [Self; 2] {
        intrinsic!([
            Self(_mm256_unpacklo_epi8(self.0, other)),
            Self(_mm256_unpackhi_epi8(self.0, other))
        ])
    }

    #[inline(always)]
    fn shuffle_bytes(self, indices: Self) -> Self {
        Self(intrinsic!(_mm256_shuffle_epi8(self.0, indices.0)))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(intrinsic!(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()))))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(intrinsic!(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()))))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn replace_by_sign(self, signs: Self, other: Self) -> Self {
        Self(cast(intrinsic!(_mm256_blendv_pd(cast(self.0), cast(other.0), cast(signs.0)))))
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        Self(intrinsic!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn take_where(self, mask: Self, other: Self) -> Self {
        Self(intrinsic!(_mm256_blendv_epi8(self.0, other.0, mask.0)))
    }

    #[inline(always)]
    fn low_word(self) -> u64 {
        self.lanes()[0].low_word()
    }
}
