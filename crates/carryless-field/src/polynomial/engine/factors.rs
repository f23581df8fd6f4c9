//! The irreducible factors and the roots of a monic polynomial, in a fixed order.

use alloc::vec::Vec;

use super::{Dense, Engine, Residues, Scalar};
use crate::progress::{UNMONITORED, report};
use crate::{ByteOrder, Error, Monitor};

impl Engine {
    /// The monic factors with their exponents, by [`Engine::sort_key`].
    pub fn factor(&self, f: &Dense, monitor: Monitor) -> Result<Vec<(Dense, usize)>, Error> {
        // Each degree of each square-free part counts twice in the progress: once for each later stage.
        let parts = self.square_free(f);
        let total = 2 * parts.iter().map(|part| part.0.degree() as u64).sum::<u64>();
        let (mut factors, mut done) = (Vec::new(), 0);
        for (part, exponent) in parts {
            let advance = move |more: usize| report(monitor, done + more as u64, total);
            let products = self.distinct_degree(&part, &advance)?;
            done += part.degree() as u64;
            for (product, degree) in products {
                let advance = move |more: usize| report(monitor, done + more as u64, total);
                let found = self.equal_degree(&product, degree, &advance)?;
                factors.extend(found.into_iter().map(|factor| (factor, exponent)));
                done += product.degree() as u64;
            }
        }
        factors.sort_by_cached_key(|factor| self.sort_key(&factor.0));
        Ok(factors)
    }

    /// [`Engine::distinct_degree`] for any monic f.
    pub fn checked_distinct_degree(&self, f: &Dense) -> Result<Vec<(Dense, usize)>, Error> {
        if self.gcd(f, &self.derivative(f)).len > 1 {
            return Err(Error::RepeatedFactor);
        }
        self.distinct_degree(f, &|_| report(UNMONITORED, 0, 0))
    }

    /// [`Engine::equal_degree`] for any monic f, by [`Engine::sort_key`].
    pub fn checked_equal_degree(&self, f: &Dense, expected: u32) -> Result<Vec<Dense>, Error> {
        let mut degrees = self.checked_distinct_degree(f)?.into_iter().map(|part| part.1 as u32);
        if let Some(found) = degrees.find(|&degree| degree != expected) {
            return Err(Error::FactorOfOtherDegree { expected, found });
        } else if f.len == 1 {
            return Ok(Vec::new());
        }
        let mut factors =
            self.equal_degree(f, expected as usize, &|_| report(UNMONITORED, 0, 0))?;
        factors.sort_by_cached_key(|factor| self.sort_key(factor));
        Ok(factors)
    }

    /// The roots with their multiplicities, by their integer forms. y^q − y is the product of y − c over all the
    /// elements c, so its gcd with f has each root once.
    pub fn roots(&self, f: &Dense, monitor: Monitor) -> Result<Vec<(Scalar<'_>, usize)>, Error> {
        if f.len == 1 {
            return Ok(Vec::new());
        }
        report(monitor, 0, f.degree() as u64)?;
        let residues = Residues::new(self, f);
        let distinct = self.gcd(f, &self.sub(&residues.frobenius_image(), &residues.variable()));
        let total = distinct.degree() as u64;
        let parts = match distinct.len > 1 && self.gcd(&self.derivative(f), &distinct).len > 1 {
            false => alloc::vec![(distinct, 1)],
            true => (self.square_free(f).into_iter())
                .map(|(part, multiplicity)| (self.gcd(&part, &distinct), multiplicity))
                .collect(),
        };
        let mut roots = Vec::new();
        for (part, multiplicity) in parts.iter().filter(|part| part.0.len > 1) {
            let done = roots.len();
            let advance = |more: usize| report(monitor, (done + more) as u64, total);
            let factors = self.equal_degree(part, 1, &advance)?;
            roots.extend(factors.iter().map(|factor| (-self.get(factor, 0), *multiplicity)));
        }
        roots.sort_by_cached_key(|root| root.0.to_bytes(ByteOrder::BigEndian));
        Ok(roots)
    }
}
