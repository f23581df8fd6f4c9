//! The search for irreducible polynomials.

use alloc::vec::Vec;

use rand_core::Rng;

use super::{BinaryPolynomial, BinaryRing, check_degree, irreducible, sieve};
use crate::progress::UNMONITORED;
use crate::{Backend, Error, Monitor, Progress};

/// The candidates that are tested together, on all cores.
const BATCH: usize = 64;

/// A search for an irreducible polynomial over GF(2). Its time grows as the cube of the degree.
///
/// ```
/// # use carryless_field::*;
/// let modulus = IrreducibleSearch::new(409).lowest_weight()?;
/// assert_eq!(modulus.to_string(), "x^409 + x^87 + 1");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct IrreducibleSearch<'a> {
    degree: u32,
    backend: Backend,
    monitor: Monitor<'a>,
}

impl<'a> IrreducibleSearch<'a> {
    /// A search at this degree.
    pub fn new(degree: u32) -> Self {
        Self { degree, backend: Backend::fastest(), monitor: UNMONITORED }
    }

    /// Uses this back end.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Tells `monitor` how many candidates have been tested.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    /// Searches by the rule of [`BinaryPolynomial::default_modulus`], with no use of its table.
    ///
    /// # Errors
    ///
    /// If the degree is 0 or above [`MAX_DEGREE`](crate::MAX_DEGREE), or the monitor breaks.
    pub fn lowest_weight(self) -> Result<BinaryPolynomial, Error> {
        match check_degree(self.degree.into())? {
            1 => BinaryPolynomial::from_exponents(&[1, 0]),
            degree => self.first_irreducible(
                sieve::sparse_candidates(degree).flat_map(|e| BinaryPolynomial::from_exponents(&e)),
            ),
        }
    }

    /// Draws uniformly from the irreducible polynomials other than x. The result depends on `rng`
    /// alone, and not on the number of cores.
    ///
    /// # Errors
    ///
    /// If the degree is 0 or above [`MAX_DEGREE`](crate::MAX_DEGREE), or the monitor breaks.
    pub fn random<G: Rng + ?Sized>(self, rng: &mut G) -> Result<BinaryPolynomial, Error> {
        let degree = check_degree(self.degree.into())?;
        let (top, leading) = ((degree / 64) as usize, 1 << (degree % 64));
        self.first_irreducible(core::iter::repeat_with(|| {
            let mut words: Vec<u64> = (0..=top).map(|_| rng.next_u64()).collect();
            words[top] = words[top] & (leading - 1) | leading;
            words[0] |= 1;
            BinaryPolynomial::from_vec(words)
        }))
    }

    fn first_irreducible(
        self,
        mut candidates: impl Iterator<Item = BinaryPolynomial>,
    ) -> Result<BinaryPolynomial, Error> {
        let test = |(index, candidate): (u64, BinaryPolynomial)| {
            let monitor = |_| (self.monitor)(Progress { done: index, total: None });
            let verdict = BinaryRing::with_modulus(&candidate).and_then(|ring| {
                irreducible::is_irreducible(&ring.with_backend(self.backend), &monitor)
            });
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
