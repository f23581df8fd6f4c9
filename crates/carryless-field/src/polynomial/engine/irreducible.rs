//! The test of irreducibility, on a polynomial over any field.

use core::cell::OnceCell;

use super::composition::Composer;
use super::frobenius::Frobenius;
use super::gcd::PRODUCTS_IN_GCD;
use super::{Dense, Engine, Residues};
use crate::irreducible::{self, Candidate, CommonFactor};
use crate::{Error, Factor, Monitor, Ring};

struct Modulo<'r> {
    residues: &'r Residues,
    /// y^q, and the map that it stands for. Most candidates are dropped before the map is needed.
    image: Dense,
    map: OnceCell<Result<Frobenius<'r>, Error>>,
}

impl Modulo<'_> {
    /// Roughly the products in one step, and in a leap to y^(q^n) by doubling.
    fn costs(&self) -> (usize, usize) {
        let n = self.residues.degree();
        let step =
            Composer::products_in_each(self.residues, 8).min(self.residues.products_in_powers(1));
        (step, 3 * n.ilog2() as usize * Composer::products_in_each(self.residues, 1) / 2)
    }
}

impl Candidate for Modulo<'_> {
    type Residue = Dense;

    fn degree(&self) -> u32 {
        self.residues.degree() as u32
    }

    fn variable(&self) -> Dense {
        self.residues.variable()
    }

    fn difference(&self, power: &Dense) -> Dense {
        self.residues.engine.sub(power, &self.residues.variable())
    }

    fn mul(&self, mut a: Dense, b: &Dense) -> Dense {
        self.residues.mul(&mut a, b);
        a
    }

    fn is_zero(&self, a: &Dense) -> bool {
        carryless_kernels::are_zero(&*a.words)
    }

    fn common_factor(&self, a: Dense) -> CommonFactor {
        let (engine, field) = (&self.residues.engine, self.residues.engine.field());
        let gcd = engine.gcd(&self.residues.modulus, &a);
        let p = field.small_characteristic().filter(|_| field.degree() == 1 && gcd.len <= 128);
        let form = p.and_then(|p| {
            crate::factor::integer_form(p, engine.unpack(&gcd, 0..gcd.len).iter().copied())
        });
        CommonFactor { degree: gcd.degree() as u32, form }
    }

    fn advance(&self, power: &Dense, from: u32, to: u32) -> Result<Dense, Error> {
        if to == 1 {
            return Ok(self.image.clone());
        } else if to - from > 1 && self.most_steps().is_none() {
            return Ok(self.residues.conjugates(&self.image, to as usize, None)?.0);
        }
        let map = self.map.get_or_init(|| Frobenius::new(self.residues, 1, &self.image, 8));
        let map = map.as_ref().map_err(|error| *error)?;
        (from..to).try_fold(power.clone(), |power, _| map.apply(&power))
    }

    fn most_steps(&self) -> Option<u32> {
        let (step, leap) = self.costs();
        (leap >= step.saturating_mul(self.residues.degree())).then_some(16)
    }

    /// As many as take a quarter of the time of Rabin's test.
    fn cheap_degrees(&self) -> u32 {
        let (step, leap) = self.costs();
        (leap.min(step.saturating_mul(self.residues.degree())) / (step + 1) / 4).max(4) as u32
    }

    fn run_length(&self, k: u32) -> u32 {
        1 + ((PRODUCTS_IN_GCD / (self.costs().0 + 1)) as u32).saturating_mul(k + 1).isqrt()
    }
}

impl Engine {
    fn with_candidate<R>(&self, f: &Dense, test: impl FnOnce(&Modulo) -> R) -> R {
        let residues = &Residues::new(self, f);
        test(&Modulo { residues, image: residues.frobenius_image(), map: OnceCell::new() })
    }

    /// For a trimmed f. No constant is irreducible.
    pub fn is_irreducible(&self, f: &Dense, monitor: Monitor) -> Result<bool, Error> {
        if f.len <= 2 || self.get(f, 0).is_zero() {
            return Ok(f.len == 2);
        }
        self.with_candidate(f, |candidate| irreducible::is_irreducible(candidate, monitor))
    }

    /// For a trimmed f: an irreducible factor of the lowest degree, unless that is f itself.
    pub fn smallest_factor(&self, f: &Dense, monitor: Monitor) -> Result<Option<Factor>, Error> {
        if f.len <= 1 {
            return Err(Error::ConstantModulus);
        }
        if let Some(factor) =
            self.is_packed.then(|| Factor::linear(f.words.iter().copied())).flatten()
        {
            return Ok(Some(factor));
        }
        let p = self.field.small_characteristic().unwrap_or(0);
        self.with_candidate(f, |candidate| irreducible::smallest_factor(candidate, p, monitor))
    }
}
