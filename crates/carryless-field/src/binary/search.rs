//! The search for irreducible polynomials over GF(2).

use alloc::vec::Vec;

use rand_core::Rng;

use super::{BinaryPolynomial, BinaryRing, check_degree, irreducible, sieve};
use crate::{Error, IrreducibleSearch};

impl IrreducibleSearch<'_> {
    /// A search over GF(2) at this degree.
    pub fn new(degree: u32) -> Self {
        Self::start(2, degree)
    }

    /// Searches by the rule of [`BinaryPolynomial::default_modulus`], with no use of its table.
    ///
    /// # Errors
    ///
    /// If the degree is 0 or above [`MAX_DEGREE`](crate::MAX_DEGREE), or the monitor breaks.
    pub fn lowest_weight(self) -> Result<BinaryPolynomial, Error> {
        match check_degree(self.degree.into())? {
            1 => BinaryPolynomial::from_exponents(&[1, 0]),
            degree => self.first_of(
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
        self.first_of(core::iter::repeat_with(|| {
            let mut words: Vec<u64> = (0..=top).map(|_| rng.next_u64()).collect();
            words[top] = words[top] & (leading - 1) | leading;
            words[0] |= 1;
            BinaryPolynomial::from_vec(words)
        }))
    }

    fn first_of(
        self,
        candidates: impl Iterator<Item = BinaryPolynomial>,
    ) -> Result<BinaryPolynomial, Error> {
        self.first_irreducible(candidates, |candidate, monitor| {
            let ring = BinaryRing::with_modulus(candidate)?.with_backend(self.backend);
            irreducible::is_irreducible(&ring, monitor)
        })
    }
}
