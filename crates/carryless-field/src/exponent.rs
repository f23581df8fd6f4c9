//! Exponents of any size and sign.

use core::cmp::Ordering;

use carryless_kernels::words::{bit_length_vartime, word_at};

/// What a power takes as its exponent:
///
/// - any primitive integer;
/// - words of 64 bits, least significant first, as `[u64; N]` or `&[u64]`;
/// - an [`Exponent`], which has any size and sign and is wiped when dropped;
/// - a reference to any of these.
///
/// A constant-time power hides the magnitude. The sign is public, and so is the length: that of
/// the type, of the slice, or the one that the `Exponent` was made with.
pub trait AsExponent: LendDigits {}

impl<T: LendDigits + ?Sized> AsExponent for T {}

/// The private side of [`AsExponent`].
pub trait LendDigits {
    fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R;
}

/// A borrowed exponent. Its words are secret, and zero from bit `bits` on.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Digits<'a> {
    pub words: &'a [u64],
    pub bits: usize,
    pub negative: bool,
}

impl Digits<'_> {
    /// The same with no leading zeros. Leaks the length of the value.
    pub fn trimmed_vartime(self) -> Self {
        Self { bits: bit_length_vartime(self.words), ..self }
    }
}

/// The magnitude of an exponent in base q, where a ↦ a^q is the ring's giant step. A ring that has no
/// such step keeps it in one place. The words are secret.
#[derive(Clone, Copy)]
pub struct Expansion<'a> {
    pub words: &'a [u64],
    pub size: ExpansionSize,
    /// The bits from one place to the next.
    pub stride: usize,
}

#[derive(Clone, Copy)]
pub struct ExpansionSize {
    pub places: usize,
    /// The bits in each place.
    pub bits: usize,
    /// Those of them that the top place can use.
    pub top_bits: usize,
}

impl ExpansionSize {
    pub fn of_one_place(bits: usize) -> Self {
        Self { places: 1, bits, top_bits: bits }
    }

    /// The bits that a place can use.
    #[inline(always)]
    pub fn bits_in(&self, place: usize) -> usize {
        match (place + 1).cmp(&self.places) {
            Ordering::Less => self.bits,
            Ordering::Equal => self.top_bits,
            Ordering::Greater => 0,
        }
    }
}

impl<'a> Expansion<'a> {
    pub fn in_one_place(words: &'a [u64], bits: usize) -> Self {
        Self { words, size: ExpansionSize::of_one_place(bits), stride: 0 }
    }

    /// One bit of one place, both of which are within the size.
    #[inline(always)]
    pub fn bit(&self, place: usize, bit: usize) -> u32 {
        let index = place * self.stride + bit;
        (self.words[index / 64] >> (index % 64)) as u32 & 1
    }

    /// The `width` bits of one place from bit `start` on.
    #[inline(always)]
    pub fn window(&self, place: usize, start: usize, width: u32) -> u32 {
        let width = self.size.bits.saturating_sub(start).min(width as usize);
        word_at(self.words, place * self.stride + start) as u32 & ((1 << width) - 1)
    }
}

/// The bits of `count` below its highest, from the top: the way from 1 to `count` by doubling.
pub(crate) fn doubling_chain(count: u32) -> impl ExactSizeIterator<Item = (u32, bool)> {
    (0..count.ilog2()).rev().map(move |bit| (count >> (bit + 1), count >> bit & 1 == 1))
}

impl<T: LendDigits + ?Sized> LendDigits for &T {
    fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
        T::with_digits(self, f)
    }
}

impl LendDigits for Digits<'_> {
    fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
        f(*self)
    }
}

impl LendDigits for [u64] {
    fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
        f(Digits { words: self, bits: 64 * self.len(), negative: false })
    }
}

impl<const N: usize> LendDigits for [u64; N] {
    fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
        self.as_slice().with_digits(f)
    }
}

macro_rules! primitive_exponents {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl LendDigits for $unsigned {
            fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
                let words = [*self as u64, (*self as u128 >> 64) as u64];
                f(Digits { words: &words, bits: Self::BITS as usize, negative: false })
            }
        }

        impl LendDigits for $signed {
            fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
                let negative = carryless_kernels::declassify(*self < 0);
                self.unsigned_abs().with_digits(|digits| f(Digits { negative, ..digits }))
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

    use super::{Digits, LendDigits};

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

    impl LendDigits for Exponent {
        fn with_digits<R>(&self, f: impl FnOnce(Digits) -> R) -> R {
            f(Digits { words: &self.words, bits: self.bits, negative: self.negative })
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
