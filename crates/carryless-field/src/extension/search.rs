//! The search for irreducible polynomials over a prime of more than 64 bits.

use alloc::vec::Vec;

use num_bigint::BigUint;
use rand_core::Rng;

use super::check_size;
use crate::integers::next_prime_factor;
use crate::odd::{binomial_period, trinomials};
use crate::polynomial::engine::{Dense, Engine};
use crate::{
    AnyField, Element, Error, IrreducibleSearch, Modulus, PolynomialRing, PrimeField,
    PrimePolynomial, Ring,
};

impl IrreducibleSearch<'_, Modulus> {
    /// The rule of [`IrreducibleSearch::sparse`], whose last resort no such prime needs.
    pub(crate) fn sparse_over_large_prime(self, p: &BigUint) -> Result<PrimePolynomial, Error> {
        let (subfield, m) = (self.subfield(p)?, self.degree);
        let engine = Engine::new(subfield.clone().into());
        let small = |integer| Element::constant(engine.field(), integer);
        let monic = |terms: &[(Element<AnyField>, u32)]| {
            let mut polynomial = engine.monomial(m as usize);
            terms.iter().for_each(|(c, k)| engine.set(&mut polynomial, *k as usize, c.as_words()));
            polynomial
        };
        let modulus = match least_omega(&subfield, m) {
            Some(omega) => monic(&[(-small(omega), 0)]),
            None => self.first_over(
                &engine,
                &mut trinomials(u64::MAX, m).map(|terms| monic(&terms.map(|(c, k)| (small(c), k)))),
            )?,
        };
        PolynomialRing::new(subfield).polynomial_from_words(&modulus.words)
    }

    /// Draws uniformly from the monic irreducible polynomials.
    pub(crate) fn random_over_large_prime(
        self,
        p: &BigUint,
        rng: &mut dyn Rng,
    ) -> Result<PrimePolynomial, Error> {
        let (subfield, m) = (self.subfield(p)?, self.degree as usize);
        let engine = Engine::new(subfield.clone().into());
        let draw = || engine.add(&engine.monomial(m), &engine.random(m, rng));
        let modulus = self.first_over(&engine, &mut core::iter::repeat_with(draw))?;
        PolynomialRing::new(subfield).polynomial_from_words(&modulus.words)
    }

    /// GF(p), if the extension is within the limits.
    fn subfield(self, p: &BigUint) -> Result<PrimeField, Error> {
        check_size(p.bits(), self.degree.into())?;
        Ok(PrimeField::new(p)?.with_backend(self.backend))
    }

    fn first_over(
        self,
        engine: &Engine,
        candidates: &mut dyn Iterator<Item = Dense>,
    ) -> Result<Dense, Error> {
        // Most candidates are dropped soon after x^p is known.
        let cycles =
            8 * engine.field().byte_len() as u64 * engine.product_cycles(self.degree as usize);
        let is_irreducible = |f: &Dense, monitor: crate::Monitor| engine.is_irreducible(f, monitor);
        let found =
            crate::search::first_irreducible(candidates, cycles, self.monitor, &is_irreducible)?;
        found.ok_or(Error::NoDefaultModulus(self.degree))
    }
}

/// The least ω for which x^m − ω is irreducible, if there is one. It is just when [`binomial_period`] divides p − 1, and ω
/// is not an ℓ-th power for any prime ℓ that divides m (Lidl and Niederreiter, *Finite Fields*, 1997, Theorem 3.75).
fn least_omega(field: &PrimeField, m: u32) -> Option<u64> {
    let units = field.characteristic() - 1u8;
    if (&units % binomial_period(m)).bits() > 0 {
        return None;
    }
    let primes =
        core::iter::successors(next_prime_factor(m, 1), |&prime| next_prime_factor(m, prime));
    let exponents: Vec<_> = primes.map(|prime| (&units / prime).to_u64_digits()).collect();
    (1..u64::MAX).find(|&omega| {
        let omega = Element::constant(field, omega);
        exponents.iter().all(|exponent| omega.positive_power_vartime(exponent) != field.one())
    })
}
