//! Lanes in AVX2 registers.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{LANES, Lanes, Vector};
use super::prime::NttPrime;
use crate::Backend;
use crate::simd::{instruction, intrinsic};

instruction! {
    /// In each word, the product of the low halves. From the intrinsic, the compiler can lose sight of
    /// the operands' width, and then makes each product from three.
    mul_low_halves = "vpmuludq {}, {}, {}"
}

/// One exists only if the CPU has AVX2, which is why each intrinsic here is sound.
#[derive(Clone, Copy)]
pub(super) struct Avx2Lanes {
    q: __m256i,
    twice_q: __m256i,
    inverse: __m256i,
}

impl Avx2Lanes {
    /// Runs `body`, which must be `#[inline(always)]`, with AVX2 enabled, if the back end may use it.
    #[inline(always)]
    pub fn enter(backend: Backend, prime: &NttPrime, body: impl FnOnce(Self)) -> bool {
        #[target_feature(enable = "avx2")]
        fn enabled(prime: &NttPrime, body: impl FnOnce(Avx2Lanes)) {
            crate::simd::align_stack::<__m256i>();
            body(Avx2Lanes {
                q: _mm256_set1_epi32(prime.q.cast_signed()),
                twice_q: _mm256_set1_epi32((prime.q << 1).cast_signed()),
                inverse: _mm256_set1_epi32(prime.inverse.cast_signed()),
            });
        }
        let has_avx2 = backend.has_avx2();
        if has_avx2 {
            // SAFETY: the CPU has just been seen to have AVX2.
            unsafe { enabled(prime, body) };
        }
        has_avx2
    }

    /// The high half of each word, in both its halves.
    #[inline(always)]
    fn high_halves(self, words: __m256i) -> __m256i {
        intrinsic!(_mm256_shuffle_epi32::<0xf5>(words))
    }

    /// The high halves of the words of two registers, in turn.
    #[inline(always)]
    fn interleaved_highs(self, even: __m256i, odd: __m256i) -> __m256i {
        intrinsic!(_mm256_blend_epi32::<0xaa>(self.high_halves(even), odd))
    }
}

impl Lanes for Avx2Lanes {
    type Register = __m256i;
    /// The even lanes, and the odd ones.
    type Wide = [__m256i; 2];

    #[inline(always)]
    fn load(self, vector: &Vector) -> __m256i {
        cast(*vector)
    }

    #[inline(always)]
    fn store(self, a: __m256i) -> Vector {
        cast(a)
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        intrinsic!(_mm256_set1_epi32(value.cast_signed()))
    }

    #[inline(always)]
    fn q(self) -> __m256i {
        self.q
    }

    #[inline(always)]
    fn twice_q(self) -> __m256i {
        self.twice_q
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        intrinsic!(_mm256_add_epi32(a, b))
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        intrinsic!(_mm256_sub_epi32(a, b))
    }

    /// A difference that wraps is greater than the lane was.
    #[inline(always)]
    fn sub_if_above(self, a: __m256i, bound: __m256i) -> __m256i {
        intrinsic!(_mm256_min_epu32(a, self.sub(a, bound)))
    }

    #[inline(always)]
    fn mul_low(self, a: __m256i, b: __m256i) -> __m256i {
        intrinsic!(_mm256_mullo_epi32(a, b))
    }

    #[inline(always)]
    fn mul_high(self, a: __m256i, b: __m256i) -> __m256i {
        let odd = intrinsic!(mul_low_halves(self.high_halves(a), b));
        self.interleaved_highs(intrinsic!(mul_low_halves(a, b)), odd)
    }

    #[inline(always)]
    fn load_wide(self, words: &[u64; LANES]) -> Self::Wide {
        let [a, b, c, d]: [__m128i; 4] = cast(*words);
        let (first, second) = (cast([a, c]), cast([b, d]));
        [
            intrinsic!(_mm256_unpacklo_epi64(first, second)),
            intrinsic!(_mm256_unpackhi_epi64(first, second)),
        ]
    }

    /// A load from one lane further on has the odd lanes in the low halves of its words.
    #[inline(always)]
    fn add_products(self, sums: Self::Wide, window: &[u32; LANES + 1], factor: u32) -> Self::Wide {
        let ([even @ .., _], [_, odd @ ..], factor) = (window, window, self.splat(factor));
        [
            intrinsic!(_mm256_add_epi64(sums[0], mul_low_halves(self.load(even), factor))),
            intrinsic!(_mm256_add_epi64(sums[1], mul_low_halves(self.load(odd), factor))),
        ]
    }

    #[inline(always)]
    fn shrink(self, [even, odd]: Self::Wide) -> Self::Wide {
        let bound = intrinsic!(_mm256_slli_epi64::<32>(self.twice_q));
        [self.sub_if_above(even, bound), self.sub_if_above(odd, bound)]
    }

    #[inline(always)]
    fn divide_by_radix(self, [even, odd]: Self::Wide) -> __m256i {
        let even_cancelling =
            intrinsic!(mul_low_halves(mul_low_halves(even, self.inverse), self.q));
        let odd_cancelling = intrinsic!(mul_low_halves(mul_low_halves(odd, self.inverse), self.q));
        let (even, odd) = (self.sub(even, even_cancelling), self.sub(odd, odd_cancelling));
        self.add(self.interleaved_highs(even, odd), self.q)
    }
}
