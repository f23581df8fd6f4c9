//! Discrete logarithms, by generic methods: their time grows as the root of the largest prime in the order of the base.
//!
//! | Module | Holds |
//! |---|---|
//! | `digits` | Pohlig and Hellman's reduction to small subgroups |
//! | `steps` | Shanks's baby and giant steps, in a small subgroup |
//! | `rho` | Pollard's rho on all cores, in a large one |
//! | `batch` | products of many elements at a time, which both of those use |

mod batch;
mod digits;
mod rho;
mod steps;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use self::digits::Subgroup;
use super::orders::{factored_order, for_each_element, with_enough_factors};
use super::{Effort, Scalar, power};
use crate::element::check_same_ring;
use crate::{AnyField, BigUint, Element, Error, Field, Ring, Vector};

/// The logarithms to one base, with the tables that they share. **They leak the elements and the results.**
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(64)?;
/// let logarithms = Logarithms::new_vartime(&field.x(), 1000, Effort::USUAL)?;
/// assert_eq!(logarithms.of_vartime(&field.x().pow(123456789012u64)?, Effort::USUAL)?, 123456789012u64.into());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NotAUnit`] if the base or an element is 0, and [`Error::NoLogarithm`] if an element is no power of the base.
/// [`Error::LogarithmOutOfReach`] if the order of the base has too large a prime factor, unless the logarithm is very
/// small. That comes at once.
pub struct Logarithms<F: Field = AnyField> {
    field: AnyField,
    powers: Subgroup,
    kind: PhantomData<fn(F)>,
}

impl<F: Field> Logarithms<F> {
    /// Prepares for about `count` logarithms. The more there are, the larger the tables, up to some hundreds of MiB.
    ///
    /// # Errors
    ///
    /// Also [`Error::Unfactored`], if the order of the base cannot be factored.
    pub fn new_vartime(base: &Element<F>, count: usize, effort: Effort) -> Result<Self, Error> {
        let field = base.ring().to_any();
        let powers = powers_of(&Element::from_canonical(&field, base.as_words()), count, effort)?;
        Ok(Self { field, powers, kind: PhantomData })
    }

    /// The order of the base. Each logarithm is below it.
    pub fn order(&self) -> &BigUint {
        self.powers.order()
    }

    /// The least n ≥ 0 for which the n-th power of the base is `element`.
    pub fn of_vartime(&self, element: &Element<F>, effort: Effort) -> Result<BigUint, Error> {
        check_same_ring(&self.field, &element.ring().to_any())?;
        logarithm(&self.powers, &Element::from_canonical(&self.field, element.as_words()), effort)
    }

    /// That of each element, on all the cores.
    pub fn of_each_vartime(
        &self,
        elements: &Vector<F, impl AsRef<[u64]>>,
        effort: Effort,
    ) -> Result<Vec<BigUint>, Error> {
        check_same_ring(&self.field, &elements.ring().to_any())?;
        let powers = &self.powers;
        for_each_element(&self.field, elements.as_words(), powers.cycles(), &|a| {
            logarithm(powers, a, effort)
        })
    }
}

fn powers_of(base: &Scalar, count: usize, effort: Effort) -> Result<Subgroup, Error> {
    if base.is_zero() {
        return Err(Error::NotAUnit);
    }
    let order = with_enough_factors(base.ring(), effort, |factors| factored_order(base, factors))?;
    Ok(Subgroup::new(base, &order, count.max(1)))
}

fn logarithm(powers: &Subgroup, a: &Scalar, effort: Effort) -> Result<BigUint, Error> {
    if a.is_zero() {
        return Err(Error::NotAUnit);
    }
    // A cyclic group has one subgroup of each order n, and it holds just the elements whose n-th power is 1.
    if !powers.is_all_units() && power(a, powers.order()) != a.ring().one() {
        return Err(Error::NoLogarithm);
    }
    powers.logarithm(a, effort)
}

impl<F: Field> Element<'_, F> {
    /// The least n ≥ 0 for which the n-th power of `base` is this. For several to one base, use [`Logarithms`].
    ///
    /// ```
    /// # use carryless_field::*;
    /// let aes = BinaryField::new(8)?;
    /// assert_eq!(aes.element(0x10)?.log_vartime(&aes.element(4)?)?, 2u8.into());
    /// assert_eq!(aes.element(3)?.log_vartime(&aes.x()), Err(Error::NoLogarithm));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Logarithms`].
    pub fn log_vartime(&self, base: &Element<F>) -> Result<BigUint, Error> {
        Logarithms::new_vartime(base, 1, Effort::USUAL)?.of_vartime(self, Effort::USUAL)
    }
}

impl<F: Field> fmt::Debug for Logarithms<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Logarithms(to a base of order {} in {})", self.order(), self.field)
    }
}
