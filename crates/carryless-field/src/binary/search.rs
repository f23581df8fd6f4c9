//! The search for irreducible polynomials over GF(2).

use alloc::vec::Vec;

use rand_core::Rng;

use super::{BinaryRing, check_degree, sieve};
use crate::{BinaryPolynomial, Error, IrreducibleSearch};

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
            degree => self.first_of(&mut sieve::sparse_candidates(degree).map(|exponents| {
                let mut words = alloc::vec![0; degree as usize / 64 + 1];
                exponents.iter().for_each(|k| words[*k as usize / 64] |= 1 << (k % 64));
                words
            })),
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
        self.first_of(&mut core::iter::repeat_with(|| {
            let mut words: Vec<u64> = (0..=top).map(|_| rng.next_u64()).collect();
            words[top] = words[top] & (leading - 1) | leading;
            words[0] |= 1;
            words
        }))
    }

    /// The candidates are the words of polynomials.
    fn first_of(
        self,
        candidates: &mut dyn Iterator<Item = Vec<u64>>,
    ) -> Result<BinaryPolynomial, Error> {
        let found = self.first_irreducible(candidates, &|words, monitor| {
            BinaryRing::with_words(words)?
                .with_backend(self.backend)
                .has_irreducible_modulus(monitor)
        });
        found.map(|words| BinaryPolynomial::from_modulus(&words))
    }
}
