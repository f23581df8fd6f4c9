//! Vector registers with a carry-less multiplier, behind one safe interface.
//!
//! A vector has one or two *lanes* of 128 bits, and a lane has a low and a high word. Making a
//! vector takes a token, and only CPU detection makes tokens. So a vector's existence proves that
//! its instructions can run, which is the reason that each intrinsic in this module is sound.
//!
//! Code that uses vectors must be inlined into [`Cpu::enter`]. Otherwise it is still right, but
//! each intrinsic becomes a call.

use core::ops::{BitAnd, BitXor, BitXorAssign};

/// Implements the bitwise operators of a vector type by its intrinsics.
macro_rules! bitwise_operators {
    ($vector:ident, $xor:ident, $and:ident) => {
        impl core::ops::BitXor for $vector {
            type Output = Self;
            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                Self(intrinsic!($xor(self.0, other.0)))
            }
        }

        impl core::ops::BitXorAssign for $vector {
            #[inline(always)]
            fn bitxor_assign(&mut self, other: Self) {
                *self = *self ^ other;
            }
        }

        impl core::ops::BitAnd for $vector {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(intrinsic!($and(self.0, other.0)))
            }
        }
    };
}

/// Implements the methods of [`Cpu`], given the features that the token's detection proves.
macro_rules! entry_points {
    ($features:literal) => {
        #[inline(always)]
        fn enter<R>(self, body: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<V, R>(body: impl FnOnce() -> R) -> R {
                super::align_stack::<V>();
                body()
            }
            // SAFETY: `self` exists only if these features were detected.
            unsafe { enabled::<Self::Wide, R>(body) }
        }

        #[target_feature(enable = $features)]
        unsafe fn run<R: super::Routine>(
            self,
            constants: &R::Constants,
            values: &mut [u64],
            operands: &[u64],
            count: u32,
        ) {
            R::run(self, constants, values, operands, count);
        }

        #[target_feature(enable = $features)]
        unsafe fn apply<O: super::Operation<Self>>(
            self,
            constants: &O::Constants,
            a: &O::Value,
            b: &O::Value,
        ) -> O::Value {
            O::apply(self, constants, a, b)
        }
    };
}

/// Calls intrinsics that touch no memory, from a function that holds a token or a vector.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the caller's token or vector proves that the CPU has the instruction.
        unsafe { $call }
    };
}
pub(crate) use intrinsic;

#[cfg(simd_x86)]
mod avx2;
mod compiled;
#[cfg(simd_arm)]
mod neon;
#[cfg(simd_x86)]
mod sse;

pub(crate) use compiled::{Compiled, CompiledOperation, Operation, Routine};
#[cfg(simd_x86)]
pub(crate) use {avx2::Vpclmulqdq as TwoLanes, sse::Pclmulqdq as OneLane};

#[cfg(simd_arm)]
pub(crate) use neon::Pmull as OneLane;

/// A token: proof that the CPU has a set of instructions.
pub(crate) trait Cpu: Copy + Into<OneLane> + 'static {
    /// The vector of one lane.
    type Narrow: Vector<Token = OneLane, Lane = Self::Narrow>;
    /// The widest vector.
    type Wide: Vector<Token = Self, Lane = Self::Narrow>;

    /// Runs `body`, which must be `#[inline(always)]`, with the instructions enabled.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// [`Routine::run`] with the instructions enabled. Unlike a closure's captures, its arguments
    /// stay in registers, which matters to work that takes ten nanoseconds.
    ///
    /// # Safety
    ///
    /// The token proves all that is needed. This is `unsafe` only as `target_feature` demands.
    unsafe fn run<R: Routine>(self, _: &R::Constants, _: &mut [u64], _: &[u64], count: u32);

    /// [`Operation::apply`] in the same way.
    ///
    /// # Safety
    ///
    /// As for [`Cpu::run`].
    unsafe fn apply<O: Operation<Self>>(
        self,
        _: &O::Constants,
        _: &O::Value,
        _: &O::Value,
    ) -> O::Value;
}

/// Aligns the caller's frame for `V`. The compiler would otherwise spill wide registers across cache
/// lines, or not, as the stack happens to lie.
#[inline(always)]
pub(crate) fn align_stack<V>() {
    if align_of::<V>() > 16 {
        core::hint::black_box(&mut core::mem::MaybeUninit::<V>::uninit());
    }
}

/// Operands of [`Vector::mul`]: which word of `self`, then which word of `other`.
pub(crate) const LOW_LOW: i32 = 0x00;
pub(crate) const HIGH_LOW: i32 = 0x01;
pub(crate) const LOW_HIGH: i32 = 0x10;
pub(crate) const HIGH_HIGH: i32 = 0x11;

/// A vector register.
///
/// # Safety
///
/// The type must consist of exactly `WORDS` words, lowest first, and every bit pattern must be
/// valid once a `Token` exists.
pub(crate) unsafe trait Vector:
    Copy + BitXor<Output = Self> + BitXorAssign + BitAnd<Output = Self>
{
    type Token: Copy + Into<OneLane>;
    type Lane: Vector<Token = OneLane, Lane = Self::Lane>;
    const LANES: usize;
    const WORDS: usize = 2 * Self::LANES;

    /// Every lane set to `(low, high)`.
    fn splat(cpu: Self::Token, low: u64, high: u64) -> Self;
    /// The given lanes. A vector of one lane ignores the second.
    fn from_lanes(cpu: Self::Token, first: Self::Lane, second: Self::Lane) -> Self;
    /// The first and the last lane.
    fn lanes(self) -> [Self::Lane; 2];
    /// The low word of the first lane.
    fn low_word(self) -> u64;

    /// In each lane, the carry-less product of one word of `self` and one of `other`.
    fn mul<const OPERANDS: i32>(self, other: Self) -> Self;
    /// The square of the polynomial in the first `4 * WORDS` bytes.
    fn spread(cpu: Self::Token, bytes: &[u8]) -> Self;

    /// In each lane, `(self.low, other.low)`.
    fn lows(self, other: Self) -> Self;
    /// In each lane, `(self.high, other.high)`.
    fn highs(self, other: Self) -> Self;
    /// In each lane, `(self.high, next.low)`.
    fn straddle(self, next: Self) -> Self;
    /// Lane `I` of `self`, and then any lane `J` of `other`.
    #[inline(always)]
    fn mix<const I: usize, const J: usize>(self, _other: Self) -> Self {
        self
    }
    /// The lanes moved up by one, with the last lane of `previous` coming in.
    fn lane_up(self, previous: Self) -> Self;

    /// In each lane, the bytes of `self` and `other` in turn: those of the low words, then the rest.
    fn interleave_bytes(self, other: Self) -> [Self; 2];
    /// In each lane, the bytes at `indices` below 16, and zero for those with their top bit set.
    fn shuffle_bytes(self, indices: Self) -> Self;

    /// Each word shifted left by 0 to 64 bits.
    fn shift_left(self, bits: u32) -> Self;
    /// Each word shifted right by 0 to 64 bits.
    fn shift_right(self, bits: u32) -> Self;
    /// The sums of the words as integers, which wrap.
    fn wrapping_add(self, other: Self) -> Self;
    /// The words of `other` where `signs` has its top bit set, and those of `self` elsewhere.
    fn replace_by_sign(self, signs: Self, other: Self) -> Self;
    /// All ones in each word that is zero, and zero in the others.
    fn zero_mask(self) -> Self;

    #[inline(always)]
    fn zero(cpu: Self::Token) -> Self {
        Self::splat(cpu, 0, 0)
    }

    #[inline(always)]
    fn ones(cpu: Self::Token) -> Self {
        Self::splat_byte(cpu, u8::MAX)
    }

    #[inline(always)]
    fn splat_byte(cpu: Self::Token, byte: u8) -> Self {
        Self::splat(cpu, u64::from_le_bytes([byte; 8]), u64::from_le_bytes([byte; 8]))
    }

    /// Takes the words of `other` in which `mask` is all ones. `self` is zero in those words.
    #[inline(always)]
    fn take_where(self, mask: Self, other: Self) -> Self {
        self ^ other & mask
    }

    /// The lanes moved down by one, with the first lane of `next` coming in.
    #[inline(always)]
    fn lane_down(self, next: Self) -> Self {
        if Self::LANES == 1 { next } else { next.lane_up(self) }
    }

    /// The words moved up by one, with the last word of `previous` coming in.
    #[inline(always)]
    fn word_up(self, previous: Self) -> Self {
        self.lane_up(previous).straddle(self)
    }

    /// The first `WORDS` words.
    #[inline(always)]
    fn load(_: Self::Token, words: &[u64]) -> Self {
        // SAFETY: the slice is exactly one vector long, and any bits are a vector.
        unsafe { words[..Self::WORDS].as_ptr().cast::<Self>().read_unaligned() }
    }

    /// Overwrites the first `WORDS` words.
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice is exactly one vector long, and a vector is only words.
        unsafe { words[..Self::WORDS].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    /// Overwrites the first `WORDS` words, or all of them if they are fewer. There is at least one.
    #[inline(always)]
    fn store_up_to(self, words: &mut [u64]) {
        let [first, second] = self.lanes();
        match words {
            _ if words.len() >= Self::WORDS => self.store(words),
            [only] => *only = first.low_word(),
            [_, _, third] => {
                *third = second.low_word();
                first.store(words);
            }
            _ => first.store(words),
        }
    }

    /// The aligned vectors that lie within `words`.
    #[inline(always)]
    fn within(_: Self::Token, words: &mut [u64]) -> &mut [Self] {
        // SAFETY: any bits are a vector, and a vector is only words.
        unsafe { words.align_to_mut().1 }
    }

    #[inline(always)]
    fn as_words(vectors: &[Self]) -> &[u64] {
        // SAFETY: a vector is `WORDS` words, and at least as aligned as one.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::WORDS) }
    }

    #[inline(always)]
    fn as_words_mut(vectors: &mut [Self]) -> &mut [u64] {
        let words = vectors.len() * Self::WORDS;
        // SAFETY: as for `as_words`, and any bits written are a vector.
        unsafe { core::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), words) }
    }

    /// The bytes, lowest first: vector kernels are built for little-endian targets only.
    #[inline(always)]
    fn as_bytes(vectors: &[Self]) -> &[u8] {
        // SAFETY: a vector has no padding, so all of its bytes are initialised.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), size_of_val(vectors)) }
    }
}
