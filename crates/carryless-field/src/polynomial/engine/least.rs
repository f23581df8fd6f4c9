//! The searches for a monic irreducible polynomial of degree n over GF(q), where q = p^m.
//!
//! Candidates are ordered by their coefficients as integers, from the top. About one in n is irreducible, but the
//! first ones are far from random, and in a large field a family that has none would never end. So a candidate is
//! g + c, with a constant c and an *upper part* g, and theorems say which g and c can be passed over. The sections
//! cited are those of Lidl and Niederreiter, "Finite Fields", second edition, 1997.

use alloc::boxed::Box;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::{Dense, Engine};
use crate::integers::prime_factors;
use crate::search::first_irreducible;
use crate::{ByteOrder, Error, Field, Monitor, Ring};

/// Where no theorem applies, the search gives up after this many candidates, and 64 more for each degree. That
/// allows for two whole coefficients in a field of 256 elements.
const MOST_CANDIDATES: usize = 1 << 17;

type Constants = Box<dyn Iterator<Item = BigUint>>;

impl Engine {
    pub fn random_irreducible(
        &self,
        degree: u32,
        rng: &mut dyn rand_core::Rng,
        monitor: Monitor,
    ) -> Result<Dense, Error> {
        let n = self.check_degree(degree)?;
        let draw = || self.add(&self.monomial(n), &self.random(n, rng));
        self.first_of(n, &mut core::iter::repeat_with(draw), monitor)
    }

    pub fn least_irreducible(&self, degree: u32, monitor: Monitor) -> Result<Dense, Error> {
        let n = self.check_degree(degree)?;
        if n == 1 {
            return Ok(self.monomial(1));
        }
        let q = u64::try_from(self.field.order()).unwrap_or(u64::MAX);
        // The integer forms of the coefficients of y, y², … in g.
        let upper_parts = core::iter::successors(Some(self.first_upper_part(degree)), |digits| {
            let place = digits.iter().position(|&digit| digit + 1 < q).unwrap_or(digits.len());
            let mut next = alloc::vec![0; place];
            next.push(digits.get(place).map_or(1, |digit| digit + 1));
            next.extend(digits.iter().skip(place + 1));
            (next.len() < n).then_some(next)
        });
        let candidates = upper_parts.flat_map(|digits| {
            let mut g = self.monomial(n);
            for (k, &digit) in (1..).zip(&digits) {
                self.set(&mut g, k, &self.words_of_integer(&digit.into()));
            }
            self.constants(degree, &digits).map(move |constant| {
                let mut candidate = g.clone();
                self.set(&mut candidate, 0, &self.words_of_integer(&constant));
                candidate
            })
        });
        let most = if q <= 256 { usize::MAX } else { n.saturating_mul(64) + MOST_CANDIDATES };
        self.first_of(n, &mut candidates.take(most), monitor)
    }

    pub fn check_degree(&self, degree: u32) -> Result<usize, Error> {
        match self.check_length(u64::from(degree) + 1)? {
            1 => Err(Error::ConstantModulus),
            len => Ok(len - 1),
        }
    }

    fn first_of(
        &self,
        degree: usize,
        candidates: &mut dyn Iterator<Item = Dense>,
        monitor: Monitor,
    ) -> Result<Dense, Error> {
        let test = |candidate: &Dense, monitor: Monitor| self.is_irreducible(candidate, monitor);
        let found =
            first_irreducible(candidates, 20 * self.product_cycles(degree), monitor, &test)?;
        found.ok_or(Error::NoLeastIrreducible)
    }

    fn words_of_integer(&self, integer: &BigUint) -> Vec<u64> {
        let element =
            self.field.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian);
        element.expect("the integer is below q").as_words().into()
    }

    /// Whether n is a power of p.
    fn is_power_of_p(&self, n: u32) -> bool {
        prime_factors(n).all(|prime| Some(prime.into()) == self.field.small_characteristic())
    }

    /// The least upper part that is not known to fail.
    ///
    /// If every exponent in g is a power of p, the roots of g + c are an affine space over GF(p), which the Frobenius
    /// map must take round in one cycle. That needs n = p or n = 4 (section 3.5). And y⁴ + b·y + c is reducible if
    /// 3 divides q − 1, as y³ + b then has no root or three.
    fn first_upper_part(&self, n: u32) -> Vec<u64> {
        match self.field.small_characteristic().filter(|_| self.is_power_of_p(n)) {
            Some(p) if p == n.into() => [1].into(),
            Some(2) if n == 4 && self.field.degree() % 2 == 1 => [1].into(),
            Some(2) if n > 4 => [0, 0, 1].into(),
            Some(_) => [0, 1].into(),
            None => Vec::new(),
        }
    }

    /// The constants that can make g + c the least irreducible polynomial, in order.
    fn constants(&self, n: u32, digits: &[u64]) -> Constants {
        let (p, m, q) = (self.field.characteristic(), self.field.degree(), self.field.order());
        let terms = (1..).zip(digits).filter(|term| *term.1 != 0);
        let mut exponents = terms.map(|term| term.0).chain([n]);
        // A polynomial in y^p is a p-th power. A binomial needs each prime factor of n to divide q − 1, and 4 too if
        // it divides n (theorem 3.75).
        let has_binomials = |order: &BigUint| {
            let mut divisors = prime_factors(n).chain(n.is_multiple_of(4).then_some(4));
            divisors.all(|divisor| (order - 1u8) % divisor == BigUint::ZERO)
        };
        let is_power =
            exponents.clone().all(|exponent| BigUint::from(exponent) % &p == BigUint::ZERO);
        if is_power || digits.is_empty() && !has_binomials(&q) {
            return Box::new(core::iter::empty());
        }
        // In the affine case the constants that fail are a subspace, so the least of the others is a power of x.
        if exponents.all(|exponent| self.is_power_of_p(exponent)) {
            return Box::new((0..m).map(move |k| p.pow(k)));
        }
        // What is irreducible over GF(p) stays so over GF(q) only if its degree is prime to m (corollary 3.47).
        let is_over_prime_field = digits.iter().all(|&digit| p > digit.into());
        let splits = is_over_prime_field && prime_factors(n).any(|prime| m % prime == 0);
        let first = if splits || digits.is_empty() && !has_binomials(&p) { p } else { 1u8.into() };
        Box::new(core::iter::successors(Some(first), |c| Some(c + 1u8)).take_while(move |c| *c < q))
    }
}
