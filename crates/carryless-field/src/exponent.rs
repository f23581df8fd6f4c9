//! Exponents of any size and sign.

use core::cmp::Ordering;

use carryless_kernels::words::{bit_length_vartime, word_at};

/// What a power takes as its exponent:
///
/// - any primitive integer;
/// - words of 64 bits, least significant first, as `[u64; N]` or `&[u64]`;
/// - an [`Exponent`], which has any size and sign and is wiped when dropped;
/// - a `BigUint`, if it is public;
/// - an [`ExponentRef`], or a reference to any of these.
///
/// A constant-time power hides the magnitude. The sign is public, and so is the length: that of
/// the type, of the slice, or the one that the `Exponent` was made with.
pub trait AsExponent {
    /// Lends the integer's words, length and sign.
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R;
}

/// A borrowed integer of any size and sign.
#[derive(Clone, Copy)]
pub struct ExponentRef<'a> {
    /// The magnitude, lowest word first, which may be secret. It has at least `bits` bits, and any
    /// beyond those are zero.
    pub words: &'a [u64],
    /// The public length.
    pub bits: usize,
    /// The public sign.
    pub negative: bool,
}

impl ExponentRef<'_> {
    /// The same with no leading zeros. Leaks the length of the value.
    pub fn trimmed_vartime(self) -> Self {
        Self { bits: bit_length_vartime(self.words), ..self }
    }

    /// The least residue that is not negative, for a modulus above 0. Leaks the integer.
    pub fn residue_vartime(self, modulus: u64) -> u64 {
        let step = |rest: u64, &word: &u64| {
            ((u128::from(rest) << 64 | u128::from(word)) % u128::from(modulus)) as u64
        };
        let rest = self.words.iter().rev().fold(0, step);
        if self.negative && rest > 0 { modulus - rest } else { rest }
    }

    /// Whether the integer is below zero, which −0 is not. Reveals that of a negative one.
    #[inline(always)] // An unsigned exponent then links no inversion, which is large on a small device.
    pub fn is_below_zero(self) -> bool {
        self.negative && !carryless_kernels::are_zero(self.words)
    }
}

/// The magnitude of an exponent e, written as e₀ + e₁·q + e₂·q² + …, where raising to the power q is the
/// ring's cheap *giant step*: in GF(p^m), q is a power of p and the step is a Frobenius map. Each eᵢ is
/// a *segment*. A ring that has no such step keeps the whole exponent in one. The words are secret.
#[derive(Clone, Copy)]
pub struct Expansion<'a> {
    pub words: &'a [u64],
    pub size: ExpansionSize,
    /// The bits from one segment to the next.
    pub stride: usize,
}

#[derive(Clone, Copy)]
pub struct ExpansionSize {
    pub segments: usize,
    /// The bits in each segment.
    pub bits: usize,
    /// Those of them that the top segment can use.
    pub top_bits: usize,
}

impl ExpansionSize {
    pub fn of_one_segment(bits: usize) -> Self {
        Self { segments: 1, bits, top_bits: bits }
    }

    /// The bits that a segment can use.
    #[inline(always)]
    pub fn bits_in(&self, segment: usize) -> usize {
        match (segment + 1).cmp(&self.segments) {
            Ordering::Less => self.bits,
            Ordering::Equal => self.top_bits,
            Ordering::Greater => 0,
        }
    }
}

impl<'a> Expansion<'a> {
    pub fn in_one_segment(words: &'a [u64], bits: usize) -> Self {
        Self { words, size: ExpansionSize::of_one_segment(bits), stride: 0 }
    }

    /// One bit of one segment, both of which are within the size.
    #[inline(always)]
    pub fn bit(&self, segment: usize, bit: usize) -> u32 {
        let index = segment * self.stride + bit;
        (self.words[index / 64] >> (index % 64)) as u32 & 1
    }

    /// The `width` bits of one segment from bit `start` on.
    #[inline(always)]
    pub fn window(&self, segment: usize, start: usize, width: u32) -> u32 {
        let width = self.size.bits.saturating_sub(start).min(width as usize);
        word_at(self.words, segment * self.stride + start) as u32 & ((1 << width) - 1)
    }
}

/// The bits of `count` below its highest, from the top: the way from 1 to `count` by doubling.
pub(crate) fn doubling_chain(count: u32) -> impl ExactSizeIterator<Item = (u32, bool)> {
    (0..count.ilog2()).rev().map(move |bit| (count >> (bit + 1), count >> bit & 1 == 1))
}

impl<T: AsExponent + ?Sized> AsExponent for &T {
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
        T::with_words(self, f)
    }
}

impl AsExponent for ExponentRef<'_> {
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
        f(*self)
    }
}

impl AsExponent for [u64] {
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
        f(ExponentRef { words: self, bits: 64 * self.len(), negative: false })
    }
}

impl<const N: usize> AsExponent for [u64; N] {
    fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
        self.as_slice().with_words(f)
    }
}

macro_rules! primitive_exponents {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl AsExponent for $unsigned {
            fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
                let words = [*self as u64, (*self as u128 >> 64) as u64];
                f(ExponentRef { words: &words, bits: Self::BITS as usize, negative: false })
            }
        }

        impl AsExponent for $signed {
            fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
                let negative = carryless_kernels::declassify(*self < 0);
                self.unsigned_abs().with_words(|digits| f(ExponentRef { negative, ..digits }))
            }
        }
    )*};
}

primitive_exponents! { u8, i8; u16, i16; u32, i32; u64, i64; u128, i128; usize, isize; }

#[cfg(feature = "alloc")]
pub use owned::Exponent;

#[cfg(feature = "alloc")]
mod owned {
    use alloc::boxed::Box;
    use alloc::vec;
    use core::fmt;
    use core::ops::Neg;

    use rand_core::Rng;
    use zeroize::{Zeroize, ZeroizeOnDrop};

    use super::{AsExponent, ExponentRef};

    /// An integer of any size and sign, to be used as a possibly secret exponent.
    ///
    /// Its length and sign are public. Its magnitude is wiped on drop and hidden from `Debug`.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = BinaryField::new(163)?;
    /// let e: Exponent = "2^163 - 2".parse()?;
    /// assert_eq!(field.x().pow(&e)?, field.x().invert()?);
    /// assert_eq!(field.x().pow(-e)?, field.x());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone)]
    pub struct Exponent {
        words: Box<[u64]>,
        bits: usize,
        negative: bool,
    }

    impl Exponent {
        /// From bytes, most significant first. Leading zeros count towards the length.
        pub fn from_be_bytes(bytes: &[u8]) -> Self {
            Self::from_bytes_lowest_first(bytes.iter().rev())
        }

        /// From bytes, least significant first. Trailing zeros count towards the length.
        pub fn from_le_bytes(bytes: &[u8]) -> Self {
            Self::from_bytes_lowest_first(bytes.iter())
        }

        /// A uniformly random integer below 2^`bits`.
        pub fn random<G: Rng + ?Sized>(bits: u32, rng: &mut G) -> Self {
            let mut exponent = Self::zero(bits as usize);
            exponent.words.fill_with(|| rng.next_u64());
            if let Some(top) = exponent.words.last_mut() {
                *top >>= bits.wrapping_neg() % 64;
            }
            exponent
        }

        /// The public length in bits, leading zeros included.
        pub fn bit_len(&self) -> usize {
            self.bits
        }

        pub(crate) fn from_integer_vartime(integer: &num_bigint::BigInt) -> Self {
            let (sign, words) = integer.to_u64_digits();
            let negative = sign == num_bigint::Sign::Minus;
            Self { words: words.into(), bits: integer.bits() as usize, negative }
        }

        fn zero(bits: usize) -> Self {
            Self { words: vec![0; bits.div_ceil(64)].into(), bits, negative: false }
        }

        fn from_bytes_lowest_first<'a>(bytes: impl ExactSizeIterator<Item = &'a u8>) -> Self {
            let mut exponent = Self::zero(8 * bytes.len());
            for (i, &byte) in bytes.enumerate() {
                exponent.words[i / 8] |= u64::from(byte) << (8 * (i % 8));
            }
            exponent
        }
    }

    impl AsExponent for Exponent {
        fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
            f(ExponentRef { words: &self.words, bits: self.bits, negative: self.negative })
        }
    }

    /// Its length is that of its value, so make a secret exponent from bytes instead.
    impl AsExponent for num_bigint::BigUint {
        fn with_words<R>(&self, f: impl FnOnce(ExponentRef) -> R) -> R {
            f(ExponentRef {
                words: &self.to_u64_digits(),
                bits: self.bits() as usize,
                negative: false,
            })
        }
    }

    impl Neg for Exponent {
        type Output = Self;
        fn neg(mut self) -> Self {
            self.negative = !self.negative;
            self
        }
    }

    impl Neg for &Exponent {
        type Output = Exponent;
        fn neg(self) -> Exponent {
            -self.clone()
        }
    }

    impl Drop for Exponent {
        fn drop(&mut self) {
            self.words.zeroize();
        }
    }

    impl ZeroizeOnDrop for Exponent {}

    impl fmt::Debug for Exponent {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "Exponent({} bits, hidden)", self.bits)
        }
    }
}
