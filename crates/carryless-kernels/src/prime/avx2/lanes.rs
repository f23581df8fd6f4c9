//! Four integers of 64 bits in an AVX2 register.

use core::arch::x86_64::*;
use core::ops::{Add, BitAnd, Shr, Sub};

use crate::prime::adx::Adx;
use crate::simd::{instruction, intrinsic};

/// Making one takes the token, which proves that the CPU has AVX2. Sums wrap.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Lanes(__m256i);

impl Lanes {
    /// The aligned vectors in `words`.
    #[inline(always)]
    pub fn in_words(_: Adx, words: &mut [u64]) -> &mut [Self] {
        // SAFETY: any bits are a valid vector, and any bits are valid words.
        unsafe { words.align_to_mut().1 }
    }

    #[inline(always)]
    pub fn splat(_: Adx, value: u64) -> Self {
        Self(intrinsic!(_mm256_set1_epi64x(value.cast_signed())))
    }

    #[inline(always)]
    pub fn from_array(_: Adx, values: [i64; 4]) -> Self {
        Self(bytemuck::cast(values))
    }

    #[inline(always)]
    pub fn to_array(self) -> [i64; 4] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn from_limbs(_: Adx, limbs: [i32; 4]) -> Self {
        Self(intrinsic!(_mm256_cvtepi32_epi64(bytemuck::cast(limbs))))
    }

    /// The low half of each lane.
    #[inline(always)]
    pub fn to_limbs(self) -> [i32; 4] {
        let evens = bytemuck::cast([0, 2, 4, 6, 0, 2, 4, 6]);
        let packed = intrinsic!(_mm256_permutevar8x32_epi32(self.0, evens));
        bytemuck::cast(intrinsic!(_mm256_castsi256_si128(packed)))
    }

    /// `limb` in the low half of each lane.
    #[inline(always)]
    pub fn broadcast(_: Adx, limb: i32) -> Self {
        Self(intrinsic!(_mm256_set1_epi32(limb)))
    }

    /// This plus, in each lane, the signed product of the low halves of `a` and `b`.
    #[inline(always)]
    pub fn add_product(self, a: Self, b: Self) -> Self {
        self + Self(intrinsic!(multiply(a.0, b.0)))
    }

    /// This moved up by two lanes, with the top two of `below` coming in.
    #[inline(always)]
    pub fn up_two(self, below: Self) -> Self {
        Self(intrinsic!(_mm256_permute2x128_si256::<0x21>(below.0, self.0)))
    }

    /// This moved up by one lane, with the top one of `below` coming in.
    #[inline(always)]
    pub fn up_one(self, below: Self) -> Self {
        Self(intrinsic!(align_words(self.0, self.up_two(below).0)))
    }
}

instruction! {
    /// From the intrinsic, the compiler can lose sight of the operands' width, and then makes each
    /// product from three.
    multiply = "vpmuldq {}, {}, {}"
}

instruction! {
    /// In each half, the high word of the second operand and then the low word of the first. From the
    /// intrinsic, the compiler makes a permutation that takes twice as long.
    align_words = "vpalignr {}, {}, {}, 8"
}

macro_rules! operators {
    ($($Operator:ident $name:ident $intrinsic:ident;)*) => {$(
        impl $Operator for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(intrinsic!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

operators! {
    Add add _mm256_add_epi64;
    Sub sub _mm256_sub_epi64;
    BitAnd bitand _mm256_and_si256;
    Shr shr _mm256_srlv_epi64;
}
