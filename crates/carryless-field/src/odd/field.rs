//! Fields of odd characteristic, and the constants that are derived from a modulus.

use core::fmt;

use carryless_kernels::odd::{Modulus, Prime, Shape};

use super::automorphism::fill_permutation;
use super::radix::Radix;
use super::{check_coefficients, check_degree, check_prime};
use crate::progress::UNMONITORED;
use crate::ring::{Ring, Sealed, element_constructors};
use crate::storage::{Fixed, Heap, Storage};
use crate::{Backend, Element, Error, Field, Map, Monitor, Reduction};

/// GF(p^m) for an odd prime p below 2^64, in the polynomial basis of an irreducible modulus.
///
/// It is fastest modulo a binomial x^m − ω, where the Frobenius map only scales and permutes the
/// coefficients. With p near a power of two, that is an *optimal extension field*.
///
/// ```
/// # use carryless_field::*;
/// let field = OddField::new(65437, 64)?;
/// assert_eq!(field.to_string(), "GF(65437^64) modulo x^64 - 2");
/// assert_eq!(field.x().frobenius(1).to_string(), "41648*x^29");
///
/// let field = OddField::with_modulus(&OddPolynomial::parse(3, "x^5 + 2x + 1")?)?;
/// let a = field.parse("x^2 + 2")?;
/// assert_eq!(a.pow(242)?, field.one());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// For a field that needs no allocator, see [`OddField::binomial`].
#[derive(Clone)]
pub struct OddField<S: Storage = Heap> {
    pub(super) constants: Constants,
    /// x^m modulo the modulus.
    pub(super) tail: S::Words,
    /// Two precomputed elements. For a binomial modulus they are the factors by which the Frobenius
    /// map a ↦ a^p, and the giant step of a power, scale the coefficients. For Barrett's reduction
    /// the first is ⌊x^(2m)/f⌋ − x^m, where f is the modulus.
    pub(super) tables: [S::Words; 2],
    /// `None` stands for the fastest back end of the CPU, which a `const` cannot know.
    pub(super) forced_backend: Option<Backend>,
    /// False only while the modulus is being tested.
    pub(super) is_field: bool,
}

/// All that follows from the modulus and has a fixed size.
#[derive(Clone, Copy)]
pub(super) struct Constants {
    pub shape: Shape,
    pub radix: Radix,
    /// k, where the giant step of a power raises an element to the power p^k. An exponent is cut
    /// into segments of k base-p digits.
    pub digits_in_segment: u32,
    /// Modulo a binomial, the Frobenius map and the giant step each take coefficient j from
    /// coefficient j·stride mod m. These are their strides.
    pub strides: [u32; 2],
}

impl Constants {
    /// The constants of the modulus x^m − `tail`. Also fills `first` and `second`, which must be
    /// zero and become the field's `tables`.
    pub const fn new(prime: Prime, m: u32, tail: &[u64], [first, second]: [&mut [u64]; 2]) -> Self {
        let p = prime.get();
        let radix = Radix::new(p, m, first);
        let shape = Shape::derive(prime, m, tail, first);
        // A segment should be long enough for a few windows of a power, so a prime below 2^12 puts
        // in it as many digits as fit in 32 bits.
        let group = if p < 1 << 12 { (u32::MAX as u64).ilog(p) } else { 1 };
        let digits_in_segment = if group < m { group } else { m };
        let mut strides = [0; 2];
        if matches!(shape.reduction(), Reduction::Binomial) {
            let omega = prime.coefficient(tail, 0);
            strides[0] = fill_permutation(&prime, m, omega, p, first);
            strides[1] = fill_permutation(&prime, m, omega, p.pow(digits_in_segment), second);
        }
        Self { shape, radix, digits_in_segment, strides }
    }
}

#[cfg(feature = "alloc")]
impl OddField {
    /// GF(p^m) with its default modulus, which [a search](crate::IrreducibleSearch::sparse) finds.
    /// That is not the Conway polynomial that galois and Sage take.
    ///
    /// If there is an irreducible binomial this is immediate. Otherwise its time grows as the cube
    /// of the degree: for progress, or a way to stop, run the search yourself.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, or the degree is 0 or above
    /// [`MAX_ODD_DEGREE`](crate::MAX_ODD_DEGREE).
    pub fn new(characteristic: u64, degree: u32) -> Result<Self, Error> {
        Self::new_monitored(characteristic, degree, UNMONITORED)
    }

    pub(crate) fn new_monitored(p: u64, degree: u32, monitor: Monitor) -> Result<Self, Error> {
        let modulus = crate::IrreducibleSearch::over(p, degree).with_monitor(monitor).sparse()?;
        Ok(Self { is_field: true, ..Self::with_untested(&modulus)? })
    }

    /// GF(p) with its default modulus, x − 1.
    pub(crate) fn prime(p: u64) -> Result<Self, Error> {
        Ok(Self { is_field: true, ..Self::untested(check_prime(p)?, &[p - 1, 1])? })
    }

    fn with_untested(modulus: &crate::OddPolynomial) -> Result<Self, Error> {
        match modulus.field().degree() {
            1 => Self::untested(*modulus.field().subfield(), modulus.coefficients()),
            _ => Err(Error::NotOverPrimeField),
        }
    }

    /// The field with this modulus, which is tested, and divided by its leading coefficient.
    ///
    /// # Errors
    ///
    /// If the modulus is reducible or constant, if its degree is above [`MAX_ODD_DEGREE`](crate::MAX_ODD_DEGREE), or if it
    /// is not over GF(p).
    pub fn with_modulus(modulus: &crate::OddPolynomial) -> Result<Self, Error> {
        Self::with_modulus_monitored(modulus, UNMONITORED)
    }

    /// As [`OddField::with_modulus`], which takes seconds for the largest moduli.
    ///
    /// # Errors
    ///
    /// Also [`Error::Interrupted`], if the monitor breaks.
    pub fn with_modulus_monitored(
        modulus: &crate::OddPolynomial,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        Self::with_untested(modulus)?.tested(monitor)
    }
}

impl<const WORDS: usize> Copy for OddField<Fixed<WORDS>> {}

impl<const WORDS: usize> OddField<Fixed<WORDS>> {
    /// The field whose modulus has these coefficients, from the constant term up to that of x^m. It
    /// is made and tested at run time, with no allocator.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, if a coefficient is not below it, if the modulus is reducible or
    /// constant, or if its degree is too high for the limit or for `WORDS`.
    pub fn from_coefficients(characteristic: u64, modulus: &[u64]) -> Result<Self, Error> {
        let prime = check_prime(characteristic)?;
        Self::untested(prime, check_coefficients(characteristic, modulus)?)?.tested(UNMONITORED)
    }
}

impl<S: Storage> OddField<S> {
    element_constructors!();

    /// p.
    pub const fn characteristic(&self) -> u64 {
        self.subfield().get()
    }

    /// m, the degree of the modulus.
    pub const fn degree(&self) -> u32 {
        self.shape().degree()
    }

    /// The modulus, which is monic.
    #[cfg(feature = "alloc")]
    pub fn modulus(&self) -> crate::OddPolynomial {
        let coefficients: alloc::vec::Vec<_> = self.modulus_terms().map(|term| term.0).collect();
        crate::OddPolynomial::from_coefficients(self.characteristic(), &coefficients)
            .expect("they are below p")
    }

    /// ω, if the modulus is x^m − ω.
    pub fn omega(&self) -> Option<u64> {
        let omega = self.subfield().coefficient(self.tail.as_ref(), 0);
        (self.reduction() == Reduction::Binomial).then_some(omega)
    }

    /// The method by which products are reduced.
    pub fn reduction(&self) -> Reduction {
        self.shape().reduction()
    }

    /// The back end in use: the fastest that this CPU has, unless another was chosen.
    #[inline(always)]
    pub fn backend(&self) -> Backend {
        self.forced_backend.unwrap_or_else(Backend::fastest)
    }

    /// The same arithmetic on another back end.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.forced_backend = Some(backend);
        self
    }

    /// The ring modulo a polynomial that may be reducible. Its coefficients, constant term first,
    /// must have passed [`check_coefficients`].
    pub(super) fn untested(prime: Prime, modulus: &[u64]) -> Result<Self, Error> {
        let m = check_degree(modulus.len().saturating_sub(1) as u64)?;
        let words = Shape::words_for(&prime, m);
        let [mut tail, mut first, mut second] = [(); 3].map(|()| S::zeroed(words));
        let tail_words = tail.as_mut().get_mut(..words).ok_or(Error::TooLittleMemory { words })?;
        let scale = prime.sub(0, prime.invert(modulus[m as usize]));
        for (k, &coefficient) in modulus[..m as usize].iter().enumerate() {
            prime.set_coefficient(tail_words, k, prime.mul(coefficient, scale));
        }
        let constants = Constants::new(prime, m, tail_words, [first.as_mut(), second.as_mut()]);
        let forced_backend = Some(Backend::fastest());
        Ok(Self { constants, tail, tables: [first, second], forced_backend, is_field: false })
    }

    fn tested(self, monitor: Monitor) -> Result<Self, Error> {
        match self.smallest_factor(monitor)? {
            Some(factor) => Err(Error::Reducible(factor)),
            None => Ok(Self { is_field: true, ..self }),
        }
    }

    #[inline(always)]
    pub(super) const fn shape(&self) -> &Shape {
        &self.constants.shape
    }

    /// The arithmetic of coefficients, which are in GF(p).
    #[inline(always)]
    pub(super) const fn subfield(&self) -> &Prime {
        self.shape().prime()
    }

    #[inline(always)]
    pub(super) fn table(&self, index: usize) -> &[u64] {
        &self.tables[index].as_ref()[..self.shape().words()]
    }

    #[inline(always)]
    pub(super) fn kernel_modulus(&self) -> Modulus<'_> {
        let tail = &self.tail.as_ref()[..self.shape().words()];
        Modulus { shape: self.shape(), tail, reciprocal: self.table(0) }
    }

    /// Whether the Frobenius maps only permute and scale coefficients: true of a field whose
    /// modulus is a binomial.
    pub(super) fn permutes(&self) -> bool {
        self.is_field && self.reduction() == Reduction::Binomial
    }

    /// The coefficients of the modulus with their exponents, from the constant term up.
    pub(super) fn modulus_terms(&self) -> impl DoubleEndedIterator<Item = (u64, u32)> {
        let (prime, tail) = (self.subfield(), self.tail.as_ref());
        let lower =
            (0..self.degree()).map(|k| (prime.sub(0, prime.coefficient(tail, k as usize)), k));
        lower.chain([(1, self.degree())])
    }
}

impl<S: Storage> Sealed for OddField<S> {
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

impl<S: Storage> Ring for OddField<S> {}

impl<S: Storage> crate::SmallCharacteristic for OddField<S> {}

impl<S: Storage> Field for OddField<S> {
    #[cfg(feature = "alloc")]
    fn to_any(&self) -> crate::AnyField {
        let copy = |words| crate::storage::to_heap(words, self.word_len());
        let (tail, tables) = (copy(&self.tail), self.tables.each_ref().map(copy));
        let (forced_backend, is_field) = (Some(self.backend()), self.is_field);
        OddField { constants: self.constants, tail, tables, forced_backend, is_field }.into()
    }

    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        a.sqrt()
    }

    fn is_square(a: &Element<Self>) -> bool {
        a.is_square()
    }

    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        Element::constant(a.ring(), a.trace())
    }

    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        Element::constant(a.ring(), a.norm())
    }

    fn frobenius<'r>(a: &Element<'r, Self>, count: i64) -> Element<'r, Self> {
        a.frobenius(count)
    }
}

/// As `GF(65437^64) modulo x^64 - 2`.
impl<S: Storage> fmt::Display for OddField<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GF({}^{}) modulo ", self.characteristic(), self.degree())?;
        crate::terms::write_centred_terms(f, self.characteristic(), self.modulus_terms().rev())
    }
}

crate::debug_as_display!([S: Storage] OddField<S>);

/// Fields are equal if their characteristics and moduli are, whatever their back ends.
impl<S: Storage> PartialEq for OddField<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.characteristic(), self.degree()) == (other.characteristic(), other.degree())
            && self.tail.as_ref() == other.tail.as_ref()
    }
}

impl<S: Storage> Eq for OddField<S> {}
