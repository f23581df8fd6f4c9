//! The search for irreducible polynomials.

use alloc::vec::Vec;
use core::fmt;

use crate::progress::UNMONITORED;
use crate::{Backend, BinaryPolynomial, Error, Monitor, Progress};

/// The candidates that are tested together, on all cores.
const BATCH: u64 = 64;

/// A search for an irreducible polynomial `P`. Its time grows as the cube of the degree.
///
/// ```
/// # use carryless_field::*;
/// let modulus = IrreducibleSearch::new(409).lowest_weight()?;
/// assert_eq!(modulus.to_string(), "x^409 + x^87 + 1");
/// let modulus = IrreducibleSearch::over(65437, 64).sparse()?;
/// assert_eq!(modulus.to_string(), "x^64 - 2");
/// # Ok::<(), Error>(())
/// ```
#[must_use]
pub struct IrreducibleSearch<'a, P = BinaryPolynomial> {
    /// p, or 0 if it is `large_prime`.
    pub(crate) characteristic: u64,
    pub(crate) large_prime: Option<&'a num_bigint::BigUint>,
    pub(crate) degree: u32,
    pub(crate) backend: Backend,
    pub(crate) monitor: Monitor<'a>,
    polynomial: core::marker::PhantomData<P>,
}

impl<P> Clone for IrreducibleSearch<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for IrreducibleSearch<'_, P> {}

impl<P> fmt::Debug for IrreducibleSearch<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IrreducibleSearch")
            .field("characteristic", &self.prime())
            .field("degree", &self.degree)
            .finish_non_exhaustive()
    }
}

impl<'a, P> IrreducibleSearch<'a, P> {
    pub(crate) fn start(characteristic: u64, degree: u32) -> Self {
        let (backend, polynomial) = (Backend::fastest(), core::marker::PhantomData);
        Self {
            characteristic,
            large_prime: None,
            degree,
            backend,
            monitor: UNMONITORED,
            polynomial,
        }
    }

    pub(crate) fn prime(&self) -> num_bigint::BigUint {
        self.large_prime.cloned().unwrap_or_else(|| self.characteristic.into())
    }

    /// The same search, for another type of result.
    pub(crate) fn cast<Q>(self) -> IrreducibleSearch<'a, Q> {
        let search = IrreducibleSearch::start(self.characteristic, self.degree);
        search.with_backend(self.backend).with_monitor(self.monitor)
    }

    /// Uses this back end.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Tells `monitor` how many candidates have been tested.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    /// The first of the `candidates` that passes a test. Each is the words or the coefficients of a polynomial.
    pub(crate) fn first_irreducible(
        self,
        candidates: &mut dyn Iterator<Item = Vec<u64>>,
        is_irreducible: Test<Vec<u64>>,
    ) -> Result<Vec<u64>, Error> {
        // Most candidates are dropped after a few products.
        let cycles = 200 * u64::from(self.degree * self.characteristic.ilog2());
        // No degree is known that has neither a trinomial nor a pentanomial.
        let found = first_irreducible(candidates, cycles, self.monitor, is_irreducible)?;
        found.ok_or(Error::NoDefaultModulus(self.degree))
    }
}

type Test<'a, P> = &'a (dyn Fn(&P, Monitor) -> Result<bool, Error> + Sync);

/// The first of the `candidates` that passes a test of about so many `cycles`. `monitor` is told how many have been tested.
pub(crate) fn first_irreducible<P: Send>(
    candidates: &mut dyn Iterator<Item = P>,
    cycles: u64,
    monitor: Monitor,
    is_irreducible: Test<P>,
) -> Result<Option<P>, Error> {
    // A task ends the search by failing, and so the earliest candidate that ends it wins.
    let test = |(): &mut (), (index, candidate): (u64, P)| match is_irreducible(&candidate, &|_| {
        monitor(Progress { done: index, total: None })
    }) {
        Ok(false) => Ok(()),
        verdict => Err(verdict.map(|_| Some(candidate))),
    };
    // Long candidates go fewer at a time, so that they do not fill the memory.
    let (mut tested, count) = (0, ((1 << 32) / cycles.max(1)).clamp(1, BATCH));
    loop {
        let batch: Vec<_> = (tested..tested + count).zip(&mut *candidates).collect();
        if batch.is_empty() {
            return Ok(None);
        }
        tested += count;
        if let Err(result) = crate::threads::share(batch.into_iter(), count * cycles, test) {
            return result;
        }
    }
}
