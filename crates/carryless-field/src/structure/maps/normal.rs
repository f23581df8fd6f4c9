//! Normal elements. One is *normal* if its m conjugates, a, a^p, a^(p²), …, are independent over GF(p).
//!
//! The least one can be far from 0. Modulo the polynomial of GCM, every element below x^121 has trace 0, and so is not
//! normal. So the search goes by the coefficients, from the top, and drops a choice as soon as nothing below can save it.
//!
//! Fix any normal θ. The coordinates of an element in the basis θ, θ^p, … are the coefficients of a polynomial in y, and
//! the element is normal just when that is prime to y^m − 1 (Lidl and Niederreiter, "Finite Fields", second edition,
//! 1997, section 2.3). Let uᵢ be the polynomial of x^i, and let Gᵢ be the gcd of y^m − 1 and u₀ to uᵢ₋₁. The
//! coefficients below x^i change nothing modulo Gᵢ, so the sum of the terms from x^i up must be prime to it.

use alloc::vec;
use alloc::vec::Vec;

use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::linear::{Rows, prime_field};
use super::root::conjugates;
use crate::polynomial::engine::{Dense, Engine};
use crate::structure::{Scalar, element_of};
use crate::{AnyField, BigUint, Element, Error, Field, Matrix, Ring};

/// The conjugates of `a` as rows, if they are independent.
fn normal_basis<'p>(prime: &'p AnyField, a: Scalar) -> Result<Option<Matrix<'p, AnyField>>, Error> {
    let (field, m) = (a.ring(), a.ring().degree());
    if AnyField::trace(&a).is_zero() {
        return Ok(None);
    }
    let rows = Rows::of(field).read(prime, &conjugates(a, m))?;
    Ok((rows.rank_vartime()? == m as usize).then_some(rows))
}

impl<F: Field> Element<'_, F> {
    /// Whether this, its p-th power, the p-th power of that and so on are a basis over GF(p).
    ///
    /// # Errors
    ///
    /// Only [`Error::OutOfMemory`].
    pub fn is_normal_vartime(&self) -> Result<bool, Error> {
        let field = self.ring().to_any();
        let a = Element::from_canonical(&field, self.as_words());
        Ok(normal_basis(&prime_field(&field)?, a)?.is_some())
    }
}

pub(crate) fn least_normal_element(field: &AnyField) -> Result<Scalar<'_>, Error> {
    let (prime, mut rng) = (prime_field(field)?, SplitMix64::seed_from_u64(0));
    let inverse = loop {
        if let Some(rows) = normal_basis(&prime, field.random(&mut rng))? {
            break rows.invert()?;
        }
    };
    let (engine, m) = (Engine::new(prime.clone()), field.degree() as usize);
    let mut items = vec![0; m * crate::Slices::new(&prime).item_bytes()];
    let monomials = (0..m).map(|i| {
        inverse.get_items(i, 0, &mut items);
        engine.read_items(&items)
    });
    let digits = least_digits(&engine, &monomials.collect::<Result<Vec<_>, _>>()?);
    let p = field.characteristic();
    Ok(element_of(field, &digits.iter().rev().fold(BigUint::ZERO, |high, digit| high * &p + digit)))
}

/// The coefficients of the least normal element, given the uᵢ. It is a search in depth, with backjumping: when a
/// coefficient has no value left, the search goes back to the nearest one that matters to the factors at fault.
fn least_digits(engine: &Engine, monomials: &[Dense]) -> Vec<u64> {
    let (m, p) = (monomials.len(), engine.field().small_characteristic().unwrap_or(u64::MAX));
    // Only the distinct factors of y^m − 1 matter.
    let coprime_part =
        core::iter::successors(Some(m as u64), |n| n.is_multiple_of(p).then(|| n / p)).last();
    let mut gcds =
        vec![engine.sub(&engine.monomial(coprime_part.unwrap_or(1) as usize), &engine.one())];
    while gcds[gcds.len() - 1].len > 1 {
        crate::checkpoint();
        gcds.push(engine.gcd(&gcds[gcds.len() - 1], &monomials[gcds.len() - 1]));
    }
    gcds.resize(m, engine.one());
    // For each place, the least common multiple of the factors that have ruled out its values so far.
    let (mut digits, mut faults) = (vec![0; m], vec![engine.one(); m]);
    let (mut sum, mut place) = (engine.zeros(m), m - 1);
    loop {
        crate::checkpoint();
        let mut fault = engine.gcd(&gcds[place], &sum);
        if fault.len == 1 {
            let Some(lower) = place.checked_sub(1) else { return digits };
            place = lower;
            continue;
        }
        loop {
            let matters = engine.significant_len(&engine.remainder(&monomials[place], &fault)) > 0;
            if matters {
                let new = engine.quotient(&fault, &engine.gcd(&fault, &faults[place]));
                faults[place] = engine.mul(&faults[place], &new);
                if digits[place] + 1 < p {
                    digits[place] += 1;
                    engine.add_at(&mut sum, &monomials[place], 0);
                    break;
                }
                fault = faults[place].clone();
            }
            (0..digits[place]).for_each(|_| engine.sub_at(&mut sum, &monomials[place], 0));
            (digits[place], faults[place]) = (0, engine.one());
            place += 1;
        }
    }
}
