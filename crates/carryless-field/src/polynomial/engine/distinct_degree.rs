//! The distinct-degree factorisation, by baby steps and giant steps (Kaltofen and Shoup, "Subquadratic-time factoring
//! of polynomials over finite fields", 1998).
//!
//! An irreducible polynomial divides y^(q^j) − y^(q^i) just when its degree divides j − i. The *baby steps* are
//! y^(q^i) for i below ℓ ≈ √n, and the *giant steps* are y^(q^j) for the multiples j of ℓ. The product of the
//! differences between one giant step and all the baby steps catches the factors with degrees from j − ℓ + 1 to j.

use alloc::vec::Vec;

use super::composition::Composer;
use super::division::Divisor;
use super::frobenius::Frobenius;
use super::gcd::PRODUCTS_IN_GCD;
use super::product::Reuse;
use super::{Dense, Engine, Residues};
use crate::Error;

/// The most words in all the baby steps.
const MOST_BABY_WORDS: usize = 1 << 25;

/// Is told that so many of the degrees of a polynomial are dealt with.
pub type Advance<'a> = &'a dyn Fn(usize) -> Result<(), Error>;

/// ℓ. A random polynomial is done with at about degree n/3, so this balances the baby steps against the n/(3ℓ) giant steps
/// and their gcds. Over GF(2) a giant step is ℓ squarings, whose total does not depend on ℓ.
fn baby_step_count(residues: &Residues) -> usize {
    let (n, engine) = (residues.degree(), &residues.engine);
    let composition = Composer::products_in_each(residues, n.isqrt());
    let baby = residues.products_in_powers(1).min(composition) + 1;
    let giant = PRODUCTS_IN_GCD + if engine.is_packed { 0 } else { composition };
    (n / 3)
        .saturating_mul(giant)
        .div_ceil(baby)
        .isqrt()
        .min(n / 2)
        .min(MOST_BABY_WORDS / engine.words_for(n))
        .max(1)
}

impl Engine {
    /// For each degree that the irreducible factors of a monic, square-free f have, from the lowest: their product,
    /// and that degree.
    pub fn distinct_degree(
        &self,
        f: &Dense,
        advance: Advance,
    ) -> Result<Vec<(Dense, usize)>, Error> {
        if f.len <= 2 {
            return Ok((f.len == 2).then(|| (f.clone(), 1)).into_iter().collect());
        }
        let mut residues = Residues::new(self, f);
        let count = baby_step_count(&residues);
        let mut baby_steps = alloc::vec![residues.variable()];
        let mut giant_step = residues.frobenius_image();
        // A polynomial that splits into linear factors is common, and needs no steps.
        if self.are_equal(&giant_step, &baby_steps[0]) {
            return Ok([(f.clone(), 1)].into());
        }
        if count > 1 {
            let map = Frobenius::new(&residues, 1, &giant_step, count)?;
            while baby_steps.len() < count {
                advance(0)?;
                let next = map.apply(&giant_step)?;
                baby_steps.push(core::mem::replace(&mut giant_step, next));
            }
        }
        // `rest` has no factor of degree up to `reached`. It is irreducible once two factors would not fit.
        let (mut image, mut parts, mut rest, mut reached) =
            (giant_step.clone(), Vec::new(), f.clone(), 0);
        let is_done = |rest: &Dense, reached: usize| rest.degree() < 2 * (reached + 1);
        loop {
            let mut map = None;
            // Going over to a smaller modulus costs about as much as a few giant steps.
            while !is_done(&rest, reached) && 4 * rest.degree() > 3 * residues.degree() {
                advance(f.degree() - rest.degree() + 2 * reached)?;
                if reached > 0 {
                    let uses = (rest.degree() / 2 - reached).div_ceil(count);
                    let map = match &mut map {
                        Some(map) => map,
                        None => map.insert(Frobenius::new(&residues, count, &image, uses)?),
                    };
                    giant_step = map.apply(&giant_step)?;
                }
                let needed = &baby_steps[count.saturating_sub(rest.degree() / 2 - reached)..];
                let found = self.gcd(&rest, &residues.product_of_differences(&giant_step, needed));
                if found.len > 1 {
                    rest = self.quotient(&rest, &found);
                    let differences = needed.iter().rev().map(|step| self.sub(&giant_step, step));
                    self.sort_by_degree(found, reached, differences, &mut parts);
                }
                reached += count;
            }
            if is_done(&rest, reached) {
                break;
            }
            drop(map);
            residues = Residues::new(self, &rest);
            for step in baby_steps.iter_mut().chain([&mut giant_step, &mut image]) {
                *step = residues.reduce(step);
            }
        }
        if rest.len > 1 {
            parts.push((rest.clone(), rest.degree()));
        }
        Ok(parts)
    }

    /// Takes apart what one giant step found. The factors that difference i catches have degrees that divide
    /// `reached` + 1 + i, and those of lower degree are gone by then.
    fn sort_by_degree(
        &self,
        mut found: Dense,
        reached: usize,
        differences: impl Iterator<Item = Dense>,
        parts: &mut Vec<(Dense, usize)>,
    ) {
        let mut divisor = None;
        for (degree, difference) in (reached + 1..).zip(differences) {
            if found.degree() < 2 * degree {
                break;
            }
            let divisor = divisor.get_or_insert_with(|| {
                Divisor::new(self, &found, difference.len, Reuse::OneOperand)
            });
            let part = self.gcd(&found, &divisor.remainder(self, &difference));
            if part.len > 1 {
                found = self.quotient(&found, &part);
                parts.push((part, degree));
            }
        }
        if found.len > 1 {
            parts.push((found.clone(), found.degree()));
        }
    }
}
