//! The orders of elements, primitive elements and roots of unity.
//!
//! Let a cyclic group have order n = Π nᵢ, where the nᵢ are coprime. The *components* of an element a are the powers
//! a^(n/nᵢ). The order of a is the product of their orders.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Effort, IntegerFactors, Scalar, divides, element_of, power};
use crate::recent::Recent;
use crate::{AnyField, BigUint, Element, Error, Field, Ring, Vector, threads};

/// A prime and its exponent.
pub type PrimePower = (BigUint, u32);

/// A cyclic group, of elements of a field or of residues of polynomials.
pub struct Cyclic<'a, T> {
    pub one: T,
    pub power: &'a dyn Fn(&T, &BigUint) -> T,
}

pub fn product_of(parts: &[PrimePower]) -> BigUint {
    parts.iter().map(|(prime, exponent)| prime.pow(*exponent)).product()
}

impl<T: PartialEq> Cyclic<'_, T> {
    /// Calls `visit` on each part with its component, from the first, for as long as that returns true.
    ///
    /// Each half of the parts gets the power by the other half. So k parts take log k full powers, where one at a time
    /// they would take k (Celler and Leedham-Green, "Calculating the order of an invertible matrix", 1997).
    fn all_components(
        &self,
        a: &T,
        parts: &[PrimePower],
        visit: &mut dyn FnMut(&PrimePower, &T) -> bool,
    ) -> bool {
        if parts.len() <= 1 || *a == self.one {
            return parts.iter().all(|part| visit(part, a));
        }
        let (low, high) = parts.split_at(parts.len() / 2);
        [(low, high), (high, low)].into_iter().all(|(kept, removed)| {
            crate::checkpoint();
            self.all_components(&(self.power)(a, &product_of(removed)), kept, visit)
        })
    }

    /// Whether, for each known prime ℓ in the order of the group, `a` is no ℓ-th power.
    pub fn generates_known_part(&self, a: &T, factors: &IntegerFactors) -> bool {
        let primes = factors.known_primes();
        let radicals: Vec<_> = primes.iter().map(|(prime, _)| (prime.clone(), 1)).collect();
        let rest = product_of(primes) / product_of(&radicals) * product_of(factors.composites());
        self.all_components(&(self.power)(a, &rest), &radicals, &mut |_, part| *part != self.one)
    }

    /// Whether `a` generates the group, whose order has these factors. A "no" seldom needs them all.
    pub fn generates(&self, a: &T, factors: &IntegerFactors) -> Result<bool, Error> {
        let is_in_known_part = || (self.power)(a, &product_of(factors.known_primes())) == self.one;
        match factors.primes() {
            _ if !self.generates_known_part(a, factors) => Ok(false),
            Err(_) if is_in_known_part() => Ok(false),
            primes => primes.map(|_| true),
        }
    }
}

fn units_of<'f>(field: &'f AnyField) -> Cyclic<'f, Scalar<'f>> {
    Cyclic { one: field.one(), power: &|a, exponent| power(a, exponent) }
}

pub fn factors_of_units(field: &AnyField, effort: Effort) -> Result<IntegerFactors, Error> {
    IntegerFactors::of_units(&field.characteristic(), field.degree().into(), effort)
}

/// The prime factors of the order of `a`. Composites that are left in q − 1 matter only if the order shares a factor
/// with them.
pub fn factored_order(a: &Scalar, factors: &IntegerFactors) -> Result<Vec<PrimePower>, Error> {
    let (group, primes) = (units_of(a.ring()), factors.known_primes());
    if a.is_zero() {
        return Err(Error::NotAUnit);
    } else if let Err(error) = factors.primes()
        && power(a, &product_of(primes)) != group.one
    {
        return Err(error);
    }
    let mut order = Vec::new();
    group.all_components(a, primes, &mut |(prime, most), component| {
        let (mut component, mut exponent) = (component.clone(), 0);
        while exponent < *most && component != group.one {
            exponent += 1;
            if exponent < *most {
                component = power(&component, prime);
            }
        }
        order.extend((exponent > 0).then(|| (prime.clone(), exponent)));
        true
    });
    Ok(order)
}

pub(crate) fn order_of(a: &Scalar, effort: Effort) -> Result<BigUint, Error> {
    if a.is_zero() {
        return Err(Error::NotAUnit);
    }
    Ok(product_of(&with_enough_factors(a.ring(), effort, |factors| factored_order(a, factors))?))
}

/// Tries `work` with the factors that the usual effort finds, and insists on more only if it needs them.
pub fn with_enough_factors<T>(
    field: &AnyField,
    effort: Effort,
    work: impl Fn(&IntegerFactors) -> Result<T, Error>,
) -> Result<T, Error> {
    match work(&factors_of_units(field, effort.insisting(false))?) {
        Err(Error::Unfactored { .. }) if effort.insists => work(&factors_of_units(field, effort)?),
        result => result,
    }
}

pub(crate) fn least_primitive_element<'f>(
    field: &'f AnyField,
    effort: Effort,
) -> Result<Scalar<'f>, Error> {
    let factors = factors_of_units(field, effort)?;
    factors.primes()?;
    Ok(least_generator(field, &factors))
}

pub(crate) fn root_of_unity<'f>(field: &'f AnyField, order: &BigUint) -> Result<Scalar<'f>, Error> {
    let units = field.order() - 1u8;
    if *order == BigUint::ZERO || !divides(order, &units) {
        return Err(Error::NoRootOfUnity);
    }
    let factors = factors_of_units(field, Effort::USUAL)?;
    if !divides(order, &product_of(factors.known_primes())) {
        factors.primes()?;
    }
    Ok(power(&least_generator(field, &factors), &(units / order)))
}

/// The least element that is no ℓ-th power for any of the known primes ℓ.
fn least_generator<'f>(field: &'f AnyField, factors: &IntegerFactors) -> Scalar<'f> {
    type Entry = Arc<(AnyField, IntegerFactors, Vec<u64>)>;
    static RECENT: Recent<Entry> = Recent::new();
    let search = || {
        // The integers below p make up a subfield, which has no such element and may be far too large to go through.
        let first = if field.degree() == 1 { 1u8.into() } else { field.characteristic() };
        let found = (0u64..)
            .map(|offset| element_of(field, &(&first + offset)))
            .find(|candidate| units_of(field).generates_known_part(candidate, factors));
        found.map(|g| Arc::new((field.clone(), factors.clone(), g.as_words().into()))).ok_or(())
    };
    let entry = RECENT.find_or_make(|entry| entry.0 == *field && entry.1 == *factors, search);
    Element::from_canonical(field, &entry.expect("a field has a generator").2)
}

/// These need the factors of q − 1, which [`IntegerFactors`] finds once and remembers. If it cannot, and the answer
/// depends on those that are missing, they give [`Error::Unfactored`].
impl<F: Field> Element<'_, F> {
    /// The least n ≥ 1 for which the n-th power of this is 1.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let aes = BinaryField::new(8)?;
    /// assert_eq!(aes.x().multiplicative_order_vartime()?, 51u8.into());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also [`Error::NotAUnit`], for 0.
    pub fn multiplicative_order_vartime(&self) -> Result<BigUint, Error> {
        order_of(&Element::from_canonical(&self.ring().to_any(), self.as_words()), Effort::USUAL)
    }

    /// Whether the powers of this are all the elements but 0.
    pub fn is_primitive_vartime(&self) -> Result<bool, Error> {
        is_primitive(&Element::from_canonical(&self.ring().to_any(), self.as_words()))
    }
}

pub fn is_primitive(a: &Scalar) -> Result<bool, Error> {
    Ok(!a.is_zero()
        && units_of(a.ring()).generates(a, &factors_of_units(a.ring(), Effort::USUAL)?)?)
}

impl<F: Field, W: AsRef<[u64]>> Vector<'_, F, W> {
    /// [`Element::multiplicative_order_vartime`] of each element, on all the cores.
    pub fn multiplicative_orders_vartime(&self) -> Result<Vec<BigUint>, Error> {
        let field = self.ring().to_any();
        let factors = factors_of_units(&field, Effort::USUAL)?;
        let cycles = 32 * field.byte_len() as u64 * field.product_cycles();
        for_each_element(&field, self.as_words(), cycles, &|a| {
            Ok(product_of(&factored_order(a, &factors)?))
        })
    }
}

/// Shares among the cores work of about so many `cycles` on each element.
pub fn for_each_element(
    field: &AnyField,
    words: &[u64],
    cycles: u64,
    work: &(dyn Fn(&Scalar) -> Result<BigUint, Error> + Sync),
) -> Result<Vec<BigUint>, Error> {
    let width = field.word_len();
    let mut results = alloc::vec![BigUint::ZERO; words.len() / width];
    let cycles = cycles.saturating_add(200);
    let (in_task, total) =
        (((1 << 18) / cycles) as usize + 1, cycles.saturating_mul(results.len() as u64));
    let tasks = results.chunks_mut(in_task).zip(words.chunks(in_task * width));
    threads::share(tasks, total, |(), (results, words)| {
        results.iter_mut().zip(words.chunks(width)).try_for_each(|(result, words)| {
            work(&Element::from_canonical(field, words)).map(|value| *result = value)
        })
    })?;
    Ok(results)
}
