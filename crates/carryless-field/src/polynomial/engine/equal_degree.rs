//! Splitting a product of distinct irreducible polynomials of one degree d (Cantor and Zassenhaus, "A new algorithm
//! for factoring polynomials over finite fields", 1981).
//!
//! Modulo each factor, a random residue is an element of GF(q^d), and its trace is a random element of GF(q). A test
//! that half of GF(q) passes then divides the factors in two: being a square for odd q, and having trace 0 for even q.

use alloc::vec::Vec;

use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::distinct_degree::Advance;
use super::{Dense, Engine, Residues};
use crate::{Error, Field, Ring};

impl Engine {
    /// The monic factors of a monic f, in no order. The random choices decide only the time.
    pub fn equal_degree(&self, f: &Dense, d: usize, advance: Advance) -> Result<Vec<Dense>, Error> {
        let mut rng = SplitMix64::seed_from_u64(0);
        // Each part that is still to be split comes with y^q modulo a multiple of it, once that is known.
        let (mut factors, mut parts) = (Vec::new(), alloc::vec![(f.clone(), None)]);
        while let Some((part, image)) = parts.pop() {
            if part.degree() == d {
                factors.push(part);
                continue;
            }
            let residues = Residues::new(self, &part);
            let image = (d > 1).then(|| match &image {
                Some(image) => residues.reduce(image),
                None => residues.frobenius_image(),
            });
            let half = loop {
                advance(factors.len() * d)?;
                let half = self.gcd(&part, &self.splitter(&residues, image.as_ref(), d, &mut rng)?);
                if half.len > 1 && half.len < part.len {
                    break half;
                }
            };
            parts.push((self.quotient(&part, &half), image.clone()));
            parts.push((half, image));
        }
        Ok(factors)
    }

    /// A residue that each factor divides about half of the time.
    fn splitter(
        &self,
        residues: &Residues,
        image: Option<&Dense>,
        d: usize,
        rng: &mut SplitMix64,
    ) -> Result<Dense, Error> {
        let half_order = || (self.field.order() >> 1u8).to_u64_digits();
        let mut trace = self.random(residues.degree(), rng);
        if let Some(image) = image {
            trace = residues.conjugates(image, d, Some(&trace))?.1.expect("a sum was asked for");
        } else if !self.has_characteristic_two() {
            // For roots, y + c is random enough, and its powers are cheaper.
            let power = residues.power_of_linear_vartime(&self.get(&trace, 0), &half_order());
            return Ok(self.sub(&power, &self.one()));
        }
        if !self.has_characteristic_two() {
            return Ok(self.sub(&residues.pow_vartime(&trace, &half_order()), &self.one()));
        }
        let mut conjugate = trace.clone();
        for _ in 1..self.field.degree() {
            residues.square_times(&mut conjugate, 1);
            self.add_at(&mut trace, &conjugate, 0);
        }
        Ok(trace)
    }
}
