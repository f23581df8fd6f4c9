//! What every field has beyond a ring: the maps of one element, and its size.

#[cfg(feature = "structure")]
use crate::structure;
use crate::{Element, Error, Ring};

/// GF(p^m) of any kind, for code that is written once for all of them. The maps are constant time.
///
/// ```
/// # use carryless_field::*;
/// fn is_consistent<F: Field>(field: &F) -> Result<bool, Error> {
///     let a = (field.x() + field.one()).square();
///     Ok(F::sqrt(&a)?.square() == a && F::frobenius(&F::trace(&a), 1) == F::trace(&a))
/// }
/// assert!(is_consistent(&BinaryField::new(163)?)? && is_consistent(&AnyField::new(7, 3)?)?);
/// assert_eq!(OddField::new(7, 3)?.order(), 343u32.into());
/// # Ok::<(), Error>(())
/// ```
pub trait Field: Ring {
    /// p^m, the number of elements.
    #[cfg(feature = "alloc")]
    fn order(&self) -> num_bigint::BigUint {
        self.characteristic().pow(self.degree())
    }

    /// The same field as an [`AnyField`](crate::AnyField), on the same back end. Its elements have the same words.
    #[cfg(feature = "alloc")]
    fn to_any(&self) -> crate::AnyField;

    /// The element with the least integer form whose powers are all the elements but 0. It need not be x.
    ///
    /// ```
    /// # use carryless_field::*;
    /// assert_eq!(BinaryField::new(8)?.primitive_element()?.to_string(), "0x3");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unfactored`], unless all the prime factors of q − 1 can be found.
    #[cfg(feature = "structure")]
    fn primitive_element(&self) -> Result<Element<'_, Self>, Error> {
        let field = self.to_any();
        let generator = structure::least_primitive_element(&field, crate::Effort::USUAL)?;
        Ok(Element::from_canonical(self, generator.as_words()))
    }

    /// An element of this order: g^((q−1)/`order`), where g is [`Field::primitive_element`].
    ///
    /// It needs only the prime factors of `order`. If others of q − 1 cannot be found, g is the least element that passes
    /// the test for those that can, which is almost surely the same.
    ///
    /// # Errors
    ///
    /// [`Error::NoRootOfUnity`] unless the order divides q − 1, and [`Error::Unfactored`].
    #[cfg(feature = "structure")]
    fn root_of_unity(&self, order: impl Into<crate::BigUint>) -> Result<Element<'_, Self>, Error> {
        let field = self.to_any();
        Ok(Element::from_canonical(
            self,
            structure::root_of_unity(&field, &order.into())?.as_words(),
        ))
    }

    /// The element with the least integer form whose m conjugates are a basis: see [`Basis::normal`](crate::Basis::normal).
    ///
    /// # Errors
    ///
    /// Only [`Error::OutOfMemory`].
    #[cfg(feature = "structure")]
    fn normal_element(&self) -> Result<Element<'_, Self>, Error> {
        let field = self.to_any();
        Ok(Element::from_canonical(self, structure::least_normal_element(&field)?.as_words()))
    }

    /// The square root with the smaller integer form.
    ///
    /// # Errors
    ///
    /// [`Error::NotASquare`] if there is none, which is all that it reveals.
    fn sqrt<'r>(a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error>;

    /// Whether `a` has a square root. Zero has.
    fn is_square(a: &Element<Self>) -> bool;

    /// The sum of the m conjugates a, a^p, a^(p²), …, which is a constant.
    fn trace<'r>(a: &Element<'r, Self>) -> Element<'r, Self>;

    /// The product of the m conjugates, which is a constant.
    fn norm<'r>(a: &Element<'r, Self>) -> Element<'r, Self>;

    /// `a` to the power p^`count`. A negative count takes p-th roots. The count is public.
    fn frobenius<'r>(a: &Element<'r, Self>, count: i64) -> Element<'r, Self>;

    /// a + a⁴ + a¹⁶ + … + a^(2^(m−1)).
    ///
    /// # Errors
    ///
    /// Unless the characteristic is 2 and m is odd.
    fn half_trace<'r>(_a: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        Err(Error::OddCharacteristic)
    }

    /// The solution of z² + z = c that has no constant term.
    ///
    /// # Errors
    ///
    /// Unless the characteristic is 2 and the trace of c is 0.
    fn solve_quadratic<'r>(_c: &Element<'r, Self>) -> Result<Element<'r, Self>, Error> {
        Err(Error::OddCharacteristic)
    }
}

/// A map of one element as a value, for a program that chooses it at run time: see [`Element::apply`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Map {
    /// [`Element::invert`].
    Inverse,
    /// [`Field::sqrt`].
    Sqrt,
    /// [`Field::is_square`], as the element 1 or 0.
    IsSquare,
    /// [`Field::trace`].
    Trace,
    /// [`Field::norm`].
    Norm,
    /// [`Field::frobenius`] with this count. A binary ring takes a count from 0 to 2^20.
    Frobenius(i64),
    /// [`Field::half_trace`].
    HalfTrace,
    /// [`Field::solve_quadratic`].
    SolveQuadratic,
}

impl Map {
    /// The Frobenius map of `ring` for a count of any size, which is public. In a field the count is
    /// reduced modulo m.
    pub fn frobenius_in(ring: &impl Ring, count: impl crate::AsExponent) -> Self {
        let is_field = crate::arithmetic::Arithmetic::is_field(ring.core());
        Self::Frobenius(count.with_words(|count| match count.trimmed_vartime() {
            _ if is_field => count.residue_vartime(ring.degree().into()).cast_signed(),
            short if short.bits < 32 && !short.negative => {
                short.residue_vartime(1 << 32).cast_signed()
            }
            _ => -1,
        }))
    }

    pub(crate) fn in_field<'r, F: Field>(
        self,
        a: &Element<'r, F>,
    ) -> Result<Element<'r, F>, Error> {
        match self {
            Self::Inverse => a.invert(),
            Self::Sqrt => F::sqrt(a),
            Self::IsSquare => Ok(Element::constant(a.ring(), F::is_square(a).into())),
            Self::Trace => Ok(F::trace(a)),
            Self::Norm => Ok(F::norm(a)),
            Self::Frobenius(count) => Ok(F::frobenius(a, count)),
            Self::HalfTrace => F::half_trace(a),
            Self::SolveQuadratic => F::solve_quadratic(a),
        }
    }
}

impl<R: Ring> Element<'_, R> {
    /// The image of this under `map`.
    ///
    /// # Errors
    ///
    /// Those of the map, or [`Error::NotAField`] if this is in a ring that does not have it.
    pub fn apply(&self, map: Map) -> Result<Self, Error> {
        R::apply(map, self)
    }
}
