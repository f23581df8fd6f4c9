//! The public type, and its maps.

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;

use carryless_kernels::mask_if_zero;
use num_bigint::BigUint;

use super::check_size;
use super::quotient::Quotient;
use crate::arithmetic::Arithmetic;
use crate::polynomial::engine::{Dense, Engine};
use crate::progress::UNMONITORED;
use crate::ring::{Ring, Sealed, element_constructors};
use crate::square_root::split_twos;
use crate::storage::{Heap, Storage};
use crate::{
    AnyField, Backend, Element, Error, Field, IrreducibleSearch, Map, Monitor, PolynomialRing,
    PrimeField, PrimePolynomial, Reduction,
};

/// GF(p^m) for m above 1, in the polynomial basis of an irreducible modulus, where p is too large for an
/// [`OddField`](crate::OddField).
///
/// ```
/// # use carryless_field::*;
/// let field = ExtensionField::new(&parse_natural("2^255 - 19")?, 2)?;
/// assert_eq!(field.to_string(), "GF((2^255 - 19)^2) modulo x^2 - 2");
/// let a = field.parse("3x + 1")?;
/// assert_eq!(a.square().to_string(), "6*x + 19");
/// assert_eq!(Field::sqrt(&a.square())?, a);
/// assert_eq!(Field::frobenius(&a, 1), field.parse("1 - 3x")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// p has from 65 to [`MAX_EXTENSION_PRIME_BITS`](crate::MAX_EXTENSION_PRIME_BITS) bits. The degree is at most
/// [`MAX_ODD_DEGREE`](crate::MAX_ODD_DEGREE), and its product with those bits at most [`MAX_DEGREE`](crate::MAX_DEGREE).
///
/// [`Element::as_words`] gives the coefficients from the constant term up, each as an element of
/// [`ExtensionField::subfield`]. The storage is always [`Heap`].
#[derive(Clone)]
pub struct ExtensionField<S: Storage = Heap> {
    pub(super) quotient: Arc<Quotient>,
    storage: PhantomData<S>,
}

impl ExtensionField {
    /// GF(p^m) with its default modulus, which [a search](IrreducibleSearch::default_modulus) finds. That is immediate if
    /// there is an irreducible binomial, and otherwise tests about m candidates.
    ///
    /// # Errors
    ///
    /// If p is not prime, or if p or the degree is out of range.
    pub fn new(p: &BigUint, degree: u32) -> Result<Self, Error> {
        Self::new_monitored(p, degree, UNMONITORED)
    }

    pub(crate) fn new_monitored(p: &BigUint, degree: u32, monitor: Monitor) -> Result<Self, Error> {
        check_extension(p, degree)?;
        let modulus =
            IrreducibleSearch::any(p, degree).with_monitor(monitor).sparse_over_large_prime(p)?;
        Ok(Self::untested(modulus.field().clone(), &dense(&modulus)))
    }

    /// The field with this modulus, which is tested, and divided by its leading coefficient.
    ///
    /// # Errors
    ///
    /// If the modulus is reducible, or if p or the degree is out of range.
    pub fn with_modulus(modulus: &PrimePolynomial) -> Result<Self, Error> {
        Self::with_modulus_monitored(modulus, UNMONITORED)
    }

    /// As [`ExtensionField::with_modulus`], which takes seconds for the largest moduli.
    ///
    /// # Errors
    ///
    /// Also [`Error::Interrupted`], if the monitor breaks.
    pub fn with_modulus_monitored(
        modulus: &PrimePolynomial,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        check_extension(&modulus.characteristic(), modulus.degree().unwrap_or(0))?;
        let (subfield, modulus) = (modulus.field().without_modulus(), dense(modulus));
        match Engine::new(subfield.clone().into()).smallest_factor(&modulus, monitor)? {
            Some(factor) => Err(Error::Reducible(factor)),
            None => Ok(Self::untested(subfield, &modulus)),
        }
    }
}

/// Refuses what is past the limits, and what another kind of field is for.
fn check_extension(p: &BigUint, degree: u32) -> Result<(), Error> {
    if check_size(p.bits(), degree.into())? == 1 || p.bits() <= 64 {
        return Err(Error::NotALargeExtension);
    }
    Ok(())
}

fn dense(polynomial: &PrimePolynomial) -> Dense {
    let words = polynomial.significant_words();
    Dense { words: words.into(), len: words.len() / polynomial.field().word_len() }
}

impl<S: Storage> ExtensionField<S> {
    element_constructors!();

    fn untested(subfield: PrimeField, modulus: &Dense) -> Self {
        Self { quotient: Arc::new(Quotient::new(subfield, modulus)), storage: PhantomData }
    }

    /// GF(p), the field of the coefficients.
    pub fn subfield(&self) -> &PrimeField {
        &self.quotient.subfield
    }

    /// The modulus, which is monic.
    pub fn modulus(&self) -> PrimePolynomial {
        let ring = PolynomialRing::new(self.subfield().clone());
        ring.polynomial_from_words(&self.quotient.residues.modulus.words)
            .expect("they are elements")
    }

    /// As `GF((2^255 - 19)^2)`, with p written as in [`PrimeField::name`].
    pub fn name(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let p = crate::integers::abbreviated::<Heap>(self.characteristic_words());
            match (alloc::format!("{p}"), self.quotient.degree()) {
                (p, m) if p.contains('^') => write!(f, "GF(({p})^{m})"),
                (p, m) => write!(f, "GF({p}^{m})"),
            }
        })
    }

    /// The method by which products are reduced modulo the modulus.
    pub fn reduction(&self) -> Reduction {
        self.quotient.reduction
    }

    /// The back end in use: the fastest that this CPU has, unless another was chosen.
    pub fn backend(&self) -> Backend {
        self.subfield().backend()
    }

    /// The same arithmetic on another back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        if backend == self.backend() {
            return self;
        }
        Self::untested(
            self.subfield().clone().with_backend(backend),
            &self.quotient.residues.modulus,
        )
    }

    /// An element of GF(p), as one of this field.
    fn constant(&self, coefficient: &Element<PrimeField>) -> Element<'_, Self> {
        let coefficient = coefficient.as_words();
        Element::build(self, |words| words[..coefficient.len()].copy_from_slice(coefficient))
    }

    /// An element of order 2^s, where p^m − 1 = 2^s·(2h + 1) and `half` is h. Any element that is not a square gives
    /// one. The norm of x + c is ±f(−c), which is a square for about half of all c (Weil, 1948).
    fn root_of_unity(&self, half: &[u64]) -> Element<'_, Self> {
        let words = self.quotient.root_of_unity.get_or_make(|| {
            let mut candidate = self.x();
            while Self::is_square(&candidate) {
                candidate += self.one();
            }
            candidate.odd_power(half).as_words().into()
        });
        Element::from_canonical(self, &words)
    }
}

impl<S: Storage> Sealed for ExtensionField<S> {
    type Core = Self;

    #[inline(always)]
    fn core(&self) -> &Self {
        self
    }

    #[cfg(feature = "structure")]
    fn any_field(&self) -> Option<AnyField> {
        Some(self.to_any())
    }

    fn apply<'r>(map: Map, a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        map.in_field(a)
    }
}

impl<S: Storage> Ring for ExtensionField<S> {}

impl<S: Storage> Field for ExtensionField<S> {
    fn to_any(&self) -> AnyField {
        ExtensionField { quotient: self.quotient.clone(), storage: PhantomData }.into()
    }

    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        if !Self::is_square(a) {
            return Err(Error::NotASquare);
        }
        let (field, quotient) = (a.ring(), &a.ring().quotient);
        let mut half = quotient.order.clone();
        half[0] -= 1;
        let twos = split_twos(&mut half);
        let unity = if twos == 1 { -field.one() } else { field.root_of_unity(&half) };
        let mut root = a.either_root(&half, twos, &unity);
        // Of ±root, the larger is the one whose highest nonzero coefficient is above p/2.
        let is_larger = (0..quotient.degree()).fold(0, |lower, k| {
            let coefficient = quotient.coefficient(root.as_words(), k);
            coefficient.is_above_half() | lower & mask_if_zero(coefficient.as_words())
        });
        root.replace_if(is_larger, &-&root);
        Ok(root)
    }

    /// An element is a square just when its norm is one in GF(p).
    fn is_square(a: &Element<Self>) -> bool {
        a.ring().quotient.norm(a.as_words()).is_square()
    }

    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        a.ring().constant(&a.ring().quotient.trace(a.as_words()))
    }

    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self> {
        a.ring().constant(&a.ring().quotient.norm(a.as_words()))
    }

    fn frobenius<'r>(a: &Element<'r, Self>, count: i64) -> Element<'r, Self> {
        let quotient = &a.ring().quotient;
        let count = count.rem_euclid(quotient.degree() as i64) as usize;
        Element::from_canonical(
            a.ring(),
            &quotient.frobenius(quotient.residue(a.as_words()), count).words,
        )
    }
}

/// As `GF((2^255 - 19)^2) modulo x^2 - 2`.
impl<S: Storage> fmt::Display for ExtensionField<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} modulo {}", self.name(), self.modulus())
    }
}

crate::debug_as_display!([S: Storage] ExtensionField<S>);

/// Fields are equal if their characteristics and moduli are, whatever their back ends.
impl<S: Storage> PartialEq for ExtensionField<S> {
    fn eq(&self, other: &Self) -> bool {
        self.quotient.order == other.quotient.order && self.quotient.tail == other.quotient.tail
    }
}

impl<S: Storage> Eq for ExtensionField<S> {}
