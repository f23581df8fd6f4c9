//! The search for irreducible polynomials.

use alloc::vec::Vec;
use core::fmt;

use crate::progress::UNMONITORED;
use crate::{Backend, BinaryPolynomial, Error, Monitor, Progress};

/// The candidates that are tested together, on all cores.
const BATCH: usize = 64;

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
    pub(crate) characteristic: u64,
    pub(crate) degree: u32,
    pub(crate) backend: Backend,
    monitor: Monitor<'a>,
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
            .field("characteristic", &self.characteristic)
            .field("degree", &self.degree)
            .finish_non_exhaustive()
    }
}

impl<'a, P: Send + Sync> IrreducibleSearch<'a, P> {
    pub(crate) fn start(characteristic: u64, degree: u32) -> Self {
        let (backend, polynomial) = (Backend::fastest(), core::marker::PhantomData);
        Self { characteristic, degree, backend, monitor: UNMONITORED, polynomial }
    }

    /// Uses this back end.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Tells `monitor` how many candidates have been tested.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    pub(crate) fn first_irreducible(
        self,
        mut candidates: impl Iterator<Item = P>,
        is_irreducible: impl Fn(&P, Monitor) -> Result<bool, Error> + Sync,
    ) -> Result<P, Error> {
        let test = |(index, candidate): (u64, P)| {
            let monitor = |_| (self.monitor)(Progress { done: index, total: None });
            let verdict = is_irreducible(&candidate, &monitor);
            verdict.map(|irreducible| irreducible.then_some(candidate)).transpose()
        };
        let mut tested = 0;
        loop {
            let batch: Vec<_> = (tested..).zip(candidates.by_ref().take(BATCH)).collect();
            if batch.is_empty() {
                // No degree is known that has neither a trinomial nor a pentanomial.
                return Err(Error::NoDefaultModulus(self.degree));
            }
            tested += batch.len() as u64;
            if let Some(result) = find_first(batch, test) {
                return result;
            }
        }
    }
}

fn find_first<T: Send, U: Send>(
    items: Vec<T>,
    f: impl Fn(T) -> Option<U> + Send + Sync,
) -> Option<U> {
    #[cfg(feature = "std")]
    if crate::threads::are_available() {
        use rayon::prelude::*;
        return items.into_par_iter().find_map_first(f);
    }
    items.into_iter().find_map(f)
}
