//! The search for irreducible polynomials over GF(p).

use alloc::vec::Vec;

use carryless_kernels::odd::Prime;
use rand_core::Rng;

use super::primes::{binomial_period, is_irreducible_binomial};
use super::sieve::{Sieve, exponent_gcd};
use super::{OddField, check_degree, check_prime};
use crate::{Error, IrreducibleSearch, Monitor, OddPolynomial};

impl IrreducibleSearch<'_, OddPolynomial> {
    /// A search over GF(`characteristic`), which is an odd prime, at this degree.
    pub fn over(characteristic: u64, degree: u32) -> Self {
        Self::start(characteristic, degree)
    }

    /// The default modulus, which is the first of these that is irreducible:
    ///
    /// 1. x^m − ω, for ω = 1, 2, 3, …
    /// 2. x^m + a·x^k + b, for a and b from 1 to p − 1 and k up to m/2: by the larger of a and b,
    ///    then by k, then a, then b.
    /// 3. x^m + t, by the integer form of t. Only the smallest primes come to this.
    ///
    /// # Errors
    ///
    /// If p is not an odd prime, if the degree is 0 or above
    /// [`MAX_ODD_DEGREE`](crate::MAX_ODD_DEGREE), or if the monitor breaks.
    pub fn sparse(self) -> Result<OddPolynomial, Error> {
        let (p, prime) = (self.characteristic, check_prime(self.characteristic)?);
        let m = check_degree(self.degree.into())?;
        let omegas = if (p - 1).is_multiple_of(binomial_period(m)) { 1..p } else { 0..0 };
        if let Some(omega) =
            omegas.into_iter().find(|&omega| is_irreducible_binomial(&prime, m, omega))
        {
            return OddPolynomial::from_coefficients(p, &self.monic([(p - omega, 0)]));
        }
        let trinomials = trinomials(p, m).map(|terms| self.monic(terms));
        let by_integer_form = (1..u64::MAX).map(|t| {
            let quotients = core::iter::successors(Some(t), |rest| Some(rest / p));
            self.monic(quotients.map(|rest| rest % p).zip(0..m))
        });
        let sieve = Sieve::new(prime, m);
        let found = self.first_irreducible(
            &mut trinomials.chain(by_integer_form),
            &|candidate, monitor| {
                let terms = candidate.iter().copied().zip(0..);
                let terms: Vec<_> = terms.filter(|&(coefficient, _)| coefficient != 0).collect();
                if sieve.rejects(&terms) {
                    return Ok(false);
                }
                // If the candidate is g(x^d), test g first: it is far quicker to test, and the
                // candidate is reducible if g is.
                let d = exponent_gcd(&terms) as usize;
                let inner: Vec<_> = candidate.iter().copied().step_by(d).collect();
                Ok((d == 1 || self.is_irreducible(&inner, monitor)?)
                    && self.is_irreducible(candidate, monitor)?)
            },
        );
        OddPolynomial::from_coefficients(p, &found?)
    }

    /// Draws uniformly from the monic irreducible polynomials. The result depends on `rng` alone,
    /// and not on the number of cores.
    ///
    /// # Errors
    ///
    /// As for [`IrreducibleSearch::sparse`].
    pub fn random<G: Rng + ?Sized>(self, rng: &mut G) -> Result<OddPolynomial, Error> {
        let prime = check_prime(self.characteristic)?;
        check_degree(self.degree.into())?;
        let ring: OddField = OddField::untested(prime, &self.monic([]))?;
        let draw = || self.monic(ring.random(rng).coefficients().zip(0..));
        let found = self
            .first_irreducible(&mut core::iter::repeat_with(draw), &|candidate, monitor| {
                self.is_irreducible(candidate, monitor)
            });
        OddPolynomial::from_coefficients(self.characteristic, &found?)
    }

    /// The coefficients of x^m + Σ c·x^k over the `terms` (c, k), where m is the degree of the search.
    fn monic(self, terms: impl IntoIterator<Item = (u64, u32)>) -> Vec<u64> {
        let mut coefficients: Vec<u64> =
            (0..=self.degree).map(|k| (k == self.degree).into()).collect();
        for (coefficient, exponent) in terms {
            coefficients[exponent as usize] = coefficient;
        }
        coefficients
    }

    fn is_irreducible(self, candidate: &[u64], monitor: Monitor) -> Result<bool, Error> {
        let ring: OddField = OddField::untested(Prime::new(self.characteristic), candidate)?;
        ring.with_backend(self.backend).has_irreducible_modulus(monitor)
    }
}

/// The terms (a, k) and (b, 0) of each x^m + a·x^k + b whose coefficients are below `bound`, in the order of
/// [`IrreducibleSearch::sparse`].
pub(crate) fn trinomials(bound: u64, m: u32) -> impl Iterator<Item = [(u64, u32); 2]> {
    (1..bound).flat_map(move |larger| {
        let pairs =
            (1..larger).map(move |a| (a, larger)).chain((1..=larger).map(move |b| (larger, b)));
        (1..=m / 2).flat_map(move |k| pairs.clone().map(move |(a, b)| [(a, k), (b, 0)]))
    })
}
