//! Prime fields, and the constants that are derived from a prime.

use core::fmt;

use carryless_kernels::prime::{self, LimbKernel, LimbShape, Modulus};
use carryless_kernels::words::{bit_length_vartime, inverse_of_odd};

use crate::arithmetic::{Arithmetic, Multiplication};
use crate::element::out_of_range;
use crate::ring::{Ring, Sealed, element_constructors};
use crate::storage::{Fixed, Heap, Storage};
use crate::{Backend, Element, Error, Field, Map, Reduction};

/// The most bits in the prime of a [`PrimeField`].
pub const MAX_PRIME_BITS: u32 = 64 * prime::MAX_WORDS as u32;
/// The most bits in the prime of GF(p^m), when m is above 1.
pub const MAX_EXTENSION_PRIME_BITS: u32 = 1024;

/// GF(p) for an odd prime p of up to [`MAX_PRIME_BITS`] bits.
///
/// ```
/// # use carryless_field::*;
/// let field = PrimeField::new(&parse_natural("2^255 - 19")?)?;
/// assert_eq!(field.to_string(), "GF(2^255 - 19)");
/// assert_eq!(field.element(2)?.pow(256)?.to_string(), "38");
/// assert_eq!((-field.one()).sqrt()?.square(), -field.one());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An element is held in Montgomery's form, so [`Element::as_words`] is not its integer: for that, see
/// [`PrimeField::element_from_integer`] and [`Element::write_integer`]. Below 2^64 an
/// [`OddField`](crate::OddField) of degree 1 has faster vectors.
///
/// For a field that needs no allocator, see [`PrimeField::from_words`].
#[derive(Clone)]
pub struct PrimeField<S: Storage = Heap> {
    /// The bits in p. It takes n words, and R is 2^(64n).
    pub(super) bits: u32,
    negated_inverse: u64,
    prime: S::Words,
    /// R mod p, which is the element 1.
    pub(super) one: S::Words,
    /// R² mod p. A product with it takes an integer into Montgomery's form.
    pub(super) r_squared: S::Words,
    /// The element x, which is the root of the modulus.
    pub(super) x: S::Words,
    /// For square roots, an element whose order is the greatest power of two in p − 1. It is zero
    /// until p has been tested.
    pub(super) root_of_unity: S::Words,
    /// The limbs in which powers are taken, and their constants.
    limbs: Option<(LimbShape, S::Extra)>,
    backend: Backend,
}

#[cfg(feature = "alloc")]
impl PrimeField {
    /// GF(p). Testing p takes milliseconds at 2,048 bits, and seconds at the limit.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, or has more than [`MAX_PRIME_BITS`] bits.
    pub fn new(p: &num_bigint::BigUint) -> Result<Self, Error> {
        super::check_prime(p)?;
        Ok(Self::untested(&p.to_u64_digits())?.with_root_of_unity())
    }

    /// GF(p) as the polynomials modulo one of degree 1. That decides only which element x is: with
    /// [`PrimeField::new`] it is 1.
    ///
    /// # Errors
    ///
    /// If the modulus has another degree.
    pub fn with_modulus(modulus: &crate::PrimePolynomial) -> Result<Self, Error> {
        match modulus.degree() {
            None | Some(0) => Err(Error::ConstantModulus),
            Some(1) => {
                let root = (-modulus.coefficient(0) / modulus.coefficient(1))?;
                Ok(Self { x: root.into_words(), ..modulus.field().clone() })
            }
            Some(found) => Err(Error::WrongDegree { expected: 1, found }),
        }
    }

    /// The same field, in which x is 1.
    pub(crate) fn without_modulus(&self) -> Self {
        Self { x: self.one.clone(), ..self.clone() }
    }
}

impl<const WORDS: usize> Copy for PrimeField<Fixed<WORDS>> {}

impl<const WORDS: usize> PrimeField<Fixed<WORDS>> {
    /// GF(p), given the words of p from the lowest. It is made and tested with no allocator.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = PrimeField::<Fixed<2>>::from_words(&[u64::MAX, u64::MAX >> 1])?;
    /// assert_eq!(field.element(2)?.pow(127)?, field.one());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, or is too long for the limit or for `WORDS`.
    pub fn from_words(p: &[u64]) -> Result<Self, Error> {
        super::primality::test::<Fixed<WORDS>>(p)?;
        Ok(Self::untested(p)?.with_root_of_unity())
    }
}

impl<S: Storage> PrimeField<S> {
    element_constructors!();

    /// The element that an integer is, given its words from the lowest. There may be any number.
    ///
    /// # Errors
    ///
    /// [`Error::NotBelowPrime`], which is all that it reveals.
    pub fn element_from_integer(&self, words: &[u64]) -> Result<Element<'_, Self>, Error> {
        let mut element = self.zero();
        let in_range = self.read_integer(element.words_mut(), words.iter().copied());
        if in_range { Ok(element) } else { Err(out_of_range(self)) }
    }

    /// The modulus, which is x − 1 unless another was given.
    #[cfg(feature = "alloc")]
    pub fn modulus(&self) -> crate::PrimePolynomial {
        let ring = crate::PolynomialRing::new(self.to_heap().without_modulus());
        let words = [(-self.x()).as_words(), self.one().as_words()].concat();
        ring.polynomial_from_words(&words).expect("they are elements")
    }

    #[cfg(feature = "alloc")]
    fn to_heap(&self) -> PrimeField {
        let Self { bits, negated_inverse, backend, .. } = *self;
        let [prime, one, r_squared, x, root_of_unity] =
            [&self.prime, &self.one, &self.r_squared, &self.x, &self.root_of_unity]
                .map(|words| crate::storage::to_heap(words, self.words()));
        let limbs =
            self.limbs.as_ref().map(|(shape, constants)| (*shape, constants.as_ref().into()));
        PrimeField {
            bits,
            negated_inverse,
            prime,
            one,
            r_squared,
            x,
            root_of_unity,
            limbs,
            backend,
        }
    }

    /// As `GF(2^255 - 19)` if p has over 96 bits and is within 2^64 of a power of two, and otherwise with
    /// p in decimal.
    pub fn name(&self) -> impl fmt::Display {
        fmt::from_fn(|f| write!(f, "GF({})", crate::integers::abbreviated::<S>(self.prime())))
    }

    /// The method by which products are reduced.
    pub fn reduction(&self) -> Reduction {
        Reduction::Montgomery
    }

    /// The back end in use: the fastest that this CPU has, unless another was chosen.
    #[inline(always)]
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The same arithmetic on another back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// **Not public interface.** The integers modulo an odd p above 1, which the caller is to test. Until
    /// then only sums, products and powers mean anything.
    #[doc(hidden)]
    pub fn untested(p: &[u64]) -> Result<Self, Error> {
        let (p, bits) = trimmed(p)?;
        let n = p.len();
        let [mut prime, mut one, root_of_unity] = [(); 3].map(|()| S::zeroed(n));
        prime.as_mut().get_mut(..n).ok_or(Error::TooLittleMemory { words: n })?.copy_from_slice(p);
        one.as_mut()[n - 1] = 1 << ((bits - 1) % 64);
        (bits - 1..64 * n as u32).for_each(|_| prime::double_modulo(&mut one.as_mut()[..n], p));
        let mut field = Self {
            bits,
            negated_inverse: inverse_of_odd(p[0]).wrapping_neg(),
            prime,
            r_squared: one.clone(),
            x: one.clone(),
            one,
            root_of_unity,
            limbs: None,
            backend: Backend::fastest(),
        };
        // R² mod p is the element R, which is the element 2^n squared six times.
        let mut power = field.one.clone();
        (0..n).for_each(|_| prime::double_modulo(&mut power.as_mut()[..n], p));
        field.square_mul_one(power.as_mut(), 6, &[]);
        field.r_squared = power;
        field.limbs = LimbKernel::shape_for(p).and_then(|shape| {
            let (mut constants, integers) =
                (S::extra(shape.constant_words())?, [p, &field.one.as_ref()[..n]]);
            field.with_scratch(|spare| {
                shape.derive(constants.as_mut(), integers, field.negated_inverse, spare);
            });
            Some((shape, constants))
        });
        Ok(field)
    }

    fn with_root_of_unity(self) -> Self {
        Self { root_of_unity: self.find_root_of_unity().into_words(), ..self }
    }

    /// The words of p.
    #[inline(always)]
    pub(super) fn prime(&self) -> &[u64] {
        &self.prime.as_ref()[..self.bits.div_ceil(64) as usize]
    }

    #[inline(always)]
    pub(super) fn kernel_modulus(&self) -> Modulus<'_> {
        Modulus { words: self.prime(), negated_inverse: self.negated_inverse }
    }

    #[inline]
    pub(super) fn limb_kernel(&self) -> Option<LimbKernel<'_>> {
        let (shape, constants) = self.limbs.as_ref()?;
        LimbKernel::new(self.backend, self.prime(), *shape, constants.as_ref())
    }
}

/// An integer with no leading zeros and its bits, if it is odd, above 1 and within the limit.
pub(super) fn trimmed(p: &[u64]) -> Result<(&[u64], u32), Error> {
    let bits = bit_length_vartime(p);
    match &p[..bits.div_ceil(64)] {
        _ if bits > MAX_PRIME_BITS as usize => Err(Error::PrimeTooLarge { bits: bits as u64 }),
        [] => Err(Error::NotAnOddPrime(0)),
        &[small] if small == 1 || small % 2 == 0 => Err(Error::NotAnOddPrime(small)),
        [low, ..] if low % 2 == 0 => Err(Error::Composite { divisor: Some(2) }),
        p => Ok((p, bits as u32)),
    }
}

impl<S: Storage> Element<'_, PrimeField<S>> {
    /// Fills `words` with the integer that this is, from its lowest word.
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`] unless there are just as many words as the field's `word_len`.
    pub fn write_integer(&self, words: &mut [u64]) -> Result<(), Error> {
        Error::check_length(self.ring().word_len(), words.len())?;
        self.ring().write_integer(self.as_words(), words);
        Ok(())
    }
}

impl<S: Storage> Sealed for PrimeField<S> {
    type Core = Self;

    #[inline(always)]
    fn core(&self) -> &Self {
        self
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<crate::AnyField> {
        Some(self.to_any())
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        map.in_field(a)
    }
}

impl<S: Storage> Ring for PrimeField<S> {}

/// An element is its only conjugate, and so its own trace and norm.
impl<S: Storage> Field for PrimeField<S> {
    #[cfg(feature = "alloc")]
    fn to_any(&self) -> crate::AnyField {
        self.to_heap().into()
    }

    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        a.sqrt()
    }

    fn is_square(a: &Element<Self>) -> bool {
        a.is_square()
    }

    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        a.clone()
    }

    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        a.clone()
    }

    fn frobenius<'r>(a: &Element<'r, Self>, _: i64) -> Element<'r, Self> {
        a.clone()
    }
}

/// The name, and then any modulus other than x − 1.
impl<S: Storage> fmt::Display for PrimeField<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name())?;
        let (x, opposite) = (self.x(), -self.x());
        match (x == self.one(), x.is_zero(), x.is_above_half() == 0) {
            (true, ..) => Ok(()),
            (_, true, _) => write!(f, " modulo x"),
            (.., true) => write!(f, " modulo x - {x}"),
            _ => write!(f, " modulo x + {opposite}"),
        }
    }
}

crate::debug_as_display!([S: Storage] PrimeField<S>);

/// Fields are equal if their primes and moduli are, whatever their back ends.
impl<S: Storage> PartialEq for PrimeField<S> {
    fn eq(&self, other: &Self) -> bool {
        self.prime() == other.prime() && self.x.as_ref() == other.x.as_ref()
    }
}

impl<S: Storage> Eq for PrimeField<S> {}
