//! The test of irreducibility, for a public polynomial f of degree m over GF(q). It needs no allocator.
//!
//! y^(q^k) − y is the product of the monic irreducible polynomials whose degrees divide k, so its gcd with f shows
//! whether f has such a factor. Two tests use that:
//!
//! - Ben-Or's ("Probabilistic algorithms in finite fields", 1981) tries k = 1, 2, …, m/2. It soon finds the small factor
//!   that most polynomials have. Consecutive k are tried in *runs*, whose values are multiplied to share one gcd.
//! - Rabin's (same title, 1980) needs only a few k: f is irreducible just when y^(q^m) = y modulo f, and the gcd is 1 for
//!   k = m/ℓ, for each prime ℓ that divides m.
//!
//! Ben-Or's test runs while it is cheap beside Rabin's, which does the rest.

use crate::integers::prime_factors;
use crate::progress::report;
use crate::{Error, Factor, Monitor};

/// The ring of polynomials modulo f, and what its operations cost.
pub(crate) trait Candidate {
    type Residue: Clone;

    /// m.
    fn degree(&self) -> u32;
    /// y.
    fn variable(&self) -> Self::Residue;
    /// `power` − y.
    fn difference(&self, power: &Self::Residue) -> Self::Residue;
    fn mul(&self, a: Self::Residue, b: &Self::Residue) -> Self::Residue;
    /// The gcd of `a` and f.
    fn common_factor(&self, a: Self::Residue) -> CommonFactor;
    fn is_zero(&self, a: &Self::Residue) -> bool;
    /// y^(q^`to`), given that `power` is y^(q^`from`).
    fn advance(&self, power: &Self::Residue, from: u32, to: u32) -> Result<Self::Residue, Error>;

    /// The most steps that [`Candidate::advance`] may take between two reports of progress. There is no limit if it
    /// *leaps*: if its time grows only as the logarithm of `to`.
    fn most_steps(&self) -> Option<u32>;
    /// How many k are worth trying before Rabin's test.
    fn cheap_degrees(&self) -> u32;
    /// How many k should share a gcd, after the first `k`.
    fn run_length(&self, k: u32) -> u32;
}

pub(crate) struct CommonFactor {
    pub degree: u32,
    /// The integer form, if it is known.
    pub form: Option<u128>,
}

/// Spends no time on naming a factor.
#[cfg(feature = "alloc")]
pub(crate) fn is_irreducible(ring: &impl Candidate, monitor: Monitor) -> Result<bool, Error> {
    let mut walk = Walk::new(ring, monitor);
    Ok(walk.find_run(ring.cheap_degrees())?.is_none() && walk.passes_rabin()?)
}

/// An irreducible factor of the lowest degree, or `None` if f is irreducible. `p` is the characteristic.
pub(crate) fn smallest_factor(
    ring: &impl Candidate,
    p: u64,
    monitor: Monitor,
) -> Result<Option<Factor>, Error> {
    let mut walk = Walk::new(ring, monitor);
    let mut run = walk.find_run(ring.cheap_degrees())?;
    if run.is_none() && !walk.passes_rabin()? {
        run = walk.find_run(u32::MAX)?;
    }
    let Some(mut length) = run else { return Ok(None) };
    while length > 1 {
        length = if walk.try_run(length / 2)? { length.div_ceil(2) } else { length / 2 };
    }
    // If several factors have the lowest degree, the gcd is their product, and only the degree is given.
    walk.advance_to(walk.k + 1)?;
    let common = walk.common_factor();
    Ok(Some(Factor::new(p, walk.k, common.form.filter(|_| common.degree == walk.k))))
}

/// Steps through the powers y^(q^k). Between runs, f is known to have no factor of degree k or less.
struct Walk<'a, C: Candidate> {
    ring: &'a C,
    k: u32,
    power: C::Residue,
    monitor: Monitor<'a>,
}

impl<'a, C: Candidate> Walk<'a, C> {
    fn new(ring: &'a C, monitor: Monitor<'a>) -> Self {
        Self { ring, k: 0, power: ring.variable(), monitor }
    }

    fn copy(&self) -> Self {
        Self { power: self.power.clone(), ..*self }
    }

    fn advance_to(&mut self, k: u32) -> Result<(), Error> {
        while self.k < k {
            report(self.monitor, self.k.into(), self.ring.degree().into())?;
            let next = self.ring.most_steps().map_or(k, |most| k.min(self.k.saturating_add(most)));
            (self.power, self.k) = (self.ring.advance(&self.power, self.k, next)?, next);
        }
        Ok(())
    }

    fn common_factor(&self) -> CommonFactor {
        self.ring.common_factor(self.ring.difference(&self.power))
    }

    /// Tries the next `length` values of k as one run. If they show no factor, moves past them and returns true.
    /// Otherwise stays in place and returns false.
    fn try_run(&mut self, length: u32) -> Result<bool, Error> {
        let mut ahead = self.copy();
        ahead.advance_to(self.k + 1)?;
        let mut product = self.ring.difference(&ahead.power);
        for _ in 1..length {
            ahead.advance_to(ahead.k + 1)?;
            product = self.ring.mul(product, &self.ring.difference(&ahead.power));
        }
        let is_clear = self.ring.common_factor(product).degree == 0;
        if is_clear {
            *self = ahead;
        }
        Ok(is_clear)
    }

    /// Tries runs until k is `limit` or m/2. If one shows a factor, stops before it and returns its length.
    fn find_run(&mut self, limit: u32) -> Result<Option<u32>, Error> {
        let limit = limit.min(self.ring.degree() / 2);
        while self.k < limit {
            let length = self.ring.run_length(self.k).min(limit - self.k);
            if !self.try_run(length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Rabin's test, leaving out the k that the walk has passed.
    fn passes_rabin(&self) -> Result<bool, Error> {
        let m = self.ring.degree();
        if self.k == m / 2 {
            return Ok(true);
        }
        let comes_round = |mut walk: Self| {
            walk.advance_to(m)?;
            Ok(self.ring.is_zero(&self.ring.difference(&walk.power)))
        };
        // Nearly every reducible f fails at k = m, so a ring that leaps goes there first.
        let leaps = self.ring.most_steps().is_none();
        if leaps && !comes_round(self.copy())? {
            return Ok(false);
        }
        let mut walk = self.copy();
        while let Some(k) = prime_factors(m).map(|prime| m / prime).filter(|&k| k > walk.k).min() {
            walk.advance_to(k)?;
            if walk.common_factor().degree > 0 {
                return Ok(false);
            }
        }
        if leaps { Ok(true) } else { comes_round(walk) }
    }
}
