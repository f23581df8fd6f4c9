//! Elements, and what they can do in every field and ring.

use core::fmt;
use core::hash::{Hash, Hasher};

use carryless_kernels::{are_equal, are_zero};
use zeroize::Zeroize;

use crate::Error;
use crate::arithmetic::{Arithmetic, Multiplication};
use crate::ring::{Ring, Sealed};
use crate::storage::Memory;

pub(crate) type StorageOf<R> = <<R as Sealed>::Core as Multiplication>::Storage;
pub(crate) type WordsOf<R> = <StorageOf<R> as Memory>::Words;

/// An element of the field or ring `R`, which it borrows.
///
/// `+`, `-`, `*` and `/` take elements or references to them. Division can fail, so `a / b` is a
/// `Result`. Arithmetic, comparison and conversion to bytes run in constant time, unless their
/// name ends in `_vartime`; a `Result` reveals whether it failed. Text is not constant time.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(8)?;
/// let (a, b, c) = (field.element(0x57)?, field.element(0x83)?, field.one());
/// assert_eq!((&a * &b).to_string(), "0xc1");
/// assert_eq!((&a / &b)? * &b, a);
/// assert_eq!(a * b + c, field.parse("x^7 + x^6")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// `+`, `-` and `*` panic if the moduli of their operands differ: that is a fault in the program,
/// like an index out of bounds. Where it is not known in advance, compare [`Element::ring`] first.
pub struct Element<'r, R: Ring> {
    ring: &'r R,
    words: WordsOf<R>,
}

/// The order of the bytes of an element, and of the bits within them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ByteOrder {
    /// The integer form, most significant byte first, as in SEC 1.
    BigEndian,
    /// The integer form, least significant byte first, as in POLYVAL and XTS.
    LittleEndian,
    /// Little-endian with each byte reflected, as in GCM: the first byte's top bit is x^0.
    Gcm,
}

impl ByteOrder {
    /// Where, among `length` bytes, the one that is `place` from the low end lies.
    pub(crate) fn index(self, place: usize, length: usize) -> usize {
        if self == Self::BigEndian { length - 1 - place } else { place }
    }

    /// Takes the bits of a byte to this order, or back.
    pub(crate) fn reorder(self, byte: u8) -> u8 {
        if self == Self::Gcm { byte.reverse_bits() } else { byte }
    }

    /// Word `index` of the integer that `bytes` encode.
    #[inline]
    pub(crate) fn read_word(self, bytes: &[u8], index: usize) -> u64 {
        match (self, bytes.as_chunks().0.get(index), bytes.as_rchunks().1.iter().nth_back(index)) {
            (Self::LittleEndian, Some(&whole), _) => return u64::from_le_bytes(whole),
            (Self::BigEndian, _, Some(&whole)) => return u64::from_be_bytes(whole),
            _ => {}
        }
        (8 * index..bytes.len()).take(8).rev().fold(0, |word, place| {
            word << 8 | u64::from(self.reorder(bytes[self.index(place, bytes.len())]))
        })
    }

    /// Fills `bytes` with the low end of an integer.
    pub(crate) fn write(self, integer: &[u64], bytes: &mut [u8]) {
        for place in 0..bytes.len() {
            let byte = (integer[place / 8] >> (8 * (place % 8))) as u8;
            bytes[self.index(place, bytes.len())] = self.reorder(byte);
        }
    }
}

pub(crate) fn out_of_range(ring: &impl Arithmetic) -> Error {
    match *ring.characteristic_words() {
        [characteristic] => Error::OutOfRange { characteristic, degree: ring.degree() },
        _ if ring.degree() > 1 => Error::NotBelowOrder,
        _ => Error::NotBelowPrime,
    }
}

#[inline(always)]
pub(crate) fn check_same_ring<R: Ring>(a: &R, b: &R) -> Result<(), Error> {
    #[inline(never)]
    fn have_one_modulus<R: Ring>(a: &R, b: &R) -> bool {
        a == b
    }
    if core::ptr::eq(a, b) || have_one_modulus(a, b) { Ok(()) } else { Err(Error::DifferentRings) }
}

impl<'r, R: Ring> Element<'r, R> {
    pub(crate) fn zero(ring: &'r R) -> Self {
        Self { ring, words: StorageOf::<R>::zeroed(ring.core().words()) }
    }

    /// The element that `fill` makes from zero.
    pub(crate) fn build(ring: &'r R, fill: impl FnOnce(&mut [u64])) -> Self {
        let mut element = Self::zero(ring);
        fill(element.words_mut());
        element
    }

    pub(crate) fn monomial(ring: &'r R, k: u32) -> Self {
        Self::build(ring, |words| ring.core().set_monomial(words, k))
    }

    /// For a coefficient below the characteristic.
    pub(crate) fn constant(ring: &'r R, coefficient: u64) -> Self {
        Self::build(ring, |words| ring.core().set_coefficient(words, 0, coefficient))
    }

    /// The element that has this storage.
    #[inline(always)]
    pub(crate) fn from_storage(ring: &'r R, words: WordsOf<R>) -> Self {
        Self { ring, words }
    }

    /// The same element, in another type that stands for the same ring.
    #[inline(always)]
    pub(crate) fn cast<'s, S>(&self, ring: &'s S) -> Element<'s, S>
    where
        S: Ring<Core: Multiplication<Storage = StorageOf<R>>>,
    {
        Element::from_storage(ring, self.words.clone())
    }

    pub(crate) fn from_canonical(ring: &'r R, canonical: &[u64]) -> Self {
        Self::build(ring, |words| words.copy_from_slice(canonical))
    }

    #[inline(always)]
    pub(crate) fn core(&self) -> &'r R::Core {
        self.ring.core()
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words.as_mut()[..self.ring.core().words()]
    }

    /// All the storage. Any words past the element's own are zero.
    #[inline(always)]
    pub(crate) fn storage(&self) -> &[u64] {
        self.words.as_ref()
    }

    #[inline(always)]
    pub(crate) fn storage_mut(&mut self) -> &mut [u64] {
        self.words.as_mut()
    }

    #[inline(always)]
    pub(crate) fn into_words(self) -> WordsOf<R> {
        self.words
    }

    /// The field or ring that this belongs to.
    #[inline(always)]
    pub fn ring(&self) -> &'r R {
        self.ring
    }

    /// The packed form. For a binary modulus, bit i of word j is the coefficient of x^(64j + i).
    /// In odd characteristic the words are filled from their low ends with coefficients of 16, 32 or
    /// 64 bits: the fewest that hold p. In a [`PrimeField`](crate::PrimeField) of n words they are
    /// Montgomery's form: the integer times 2^(64n), modulo p. In an extension of such a field, each coefficient
    /// has n words of that form.
    #[inline(always)]
    pub fn as_words(&self) -> &[u64] {
        &self.words.as_ref()[..self.core().words()]
    }

    /// All m coefficients, from the constant term up.
    pub fn coefficients(&self) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator
    where
        R: crate::SmallCharacteristic,
    {
        (0..self.core().degree()).map(|k| self.core().coefficient(self.as_words(), k))
    }

    /// The same in any ring, as integers of any size. That is not constant time.
    #[cfg(feature = "alloc")]
    pub fn integer_coefficients(&self) -> alloc::vec::Vec<num_bigint::BigUint> {
        let places = 0..self.core().degree();
        if self.ring.small_characteristic().is_some() {
            return places.map(|k| self.core().coefficient(self.as_words(), k).into()).collect();
        }
        let (p, mut rest) = (self.ring.characteristic(), self.to_integer());
        let digits = places.map(|_| {
            let digit = &rest % &p;
            rest /= &p;
            digit
        });
        digits.collect()
    }

    /// The integer form, whose base-p digits are the coefficients. That is not constant time.
    #[cfg(feature = "alloc")]
    pub fn to_integer(&self) -> num_bigint::BigUint {
        num_bigint::BigUint::from_bytes_le(&self.to_bytes(ByteOrder::LittleEndian))
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        are_zero(self.as_words())
    }

    /// This, squared. In a large binary field that is much faster than a product.
    #[must_use]
    #[inline(always)]
    pub fn square(&self) -> Self {
        let square = |square: &mut [u64]| self.core().square_apart(square, self.words.as_ref());
        let words = StorageOf::<R>::short(square).unwrap_or_else(|| self.square_times(1).words);
        Self { ring: self.ring, words }
    }

    /// This to the power 2^`count`. The count is public.
    #[must_use]
    #[inline]
    pub fn square_times(&self, count: u32) -> Self {
        let mut result = self.clone();
        self.core().square_mul_one(result.storage_mut(), count, &[]);
        result
    }

    /// The multiplicative inverse.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`] for 0, and [`Error::NotInvertible`] for a zero divisor of a ring.
    pub fn invert(&self) -> Result<Self, Error> {
        let _timing = carryless_kernels::DataIndependent::start();
        let mut inverse = self.clone();
        if self.core().invert(inverse.words_mut()) {
            Ok(inverse)
        } else if self.is_zero() {
            Err(Error::DivisionByZero)
        } else {
            Err(Error::NotInvertible)
        }
    }

    /// Encodes this into `bytes`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless there are just as many bytes as the field's `byte_len`.
    pub fn write_bytes(&self, bytes: &mut [u8], order: ByteOrder) -> Result<(), Error> {
        Error::check_length(self.ring.byte_len(), bytes.len())?;
        self.core().write_bytes(self.as_words(), bytes, order);
        Ok(())
    }

    /// Encodes this, in as many bytes as the field's `byte_len`.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let ghash = BinaryField::new(128)?;
    /// let block = ghash.x().pow(128)?.to_bytes(ByteOrder::Gcm);
    /// assert_eq!(block[..2], [0xe1, 0x00]);
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn to_bytes(&self, order: ByteOrder) -> alloc::vec::Vec<u8> {
        let mut bytes = alloc::vec![0; self.ring.byte_len()];
        self.core().write_bytes(self.as_words(), &mut bytes, order);
        bytes
    }
}

impl<R: Ring> Clone for Element<'_, R> {
    #[inline]
    fn clone(&self) -> Self {
        Self { ring: self.ring, words: self.words.clone() }
    }
}

impl<R: Ring> Copy for Element<'_, R> where WordsOf<R>: Copy {}

/// Elements with different moduli are unequal.
impl<R: Ring> PartialEq for Element<'_, R> {
    fn eq(&self, other: &Self) -> bool {
        check_same_ring(self.ring, other.ring).is_ok()
            && are_equal(self.as_words(), other.as_words())
    }
}

impl<R: Ring> Eq for Element<'_, R> {}

impl<R: Ring> Hash for Element<'_, R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_words().hash(state);
    }
}

/// Elements are not wiped when they are dropped. Wrap a secret one in [`zeroize::Zeroizing`].
impl<R: Ring> Zeroize for Element<'_, R> {
    fn zeroize(&mut self) {
        self.words.as_mut().zeroize();
    }
}

/// For a binary modulus: lower-case hex after `0x`, with no leading zeros. In odd characteristic:
/// a polynomial, as in `3*x^2 + x + 1`, which in GF(p) is an integer in decimal.
impl<R: Ring> fmt::Display for Element<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = fmt::from_fn(|f| self.core().display(self.as_words(), f));
        #[cfg(feature = "alloc")]
        if f.width().is_some() {
            return f.pad(&alloc::format!("{text}"));
        }
        write!(f, "{text}")
    }
}

impl<R: Ring> fmt::Debug for Element<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} in {}", self.ring)
    }
}
