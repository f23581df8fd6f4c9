//! The maps a ↦ a^(q^k) modulo a polynomial, where q is the order of the field.
//!
//! Such a map fixes the coefficients, so it takes a(y) to a(y^(q^k)): it is either a power or a composition (von zur
//! Gathen and Shoup, "Computing Frobenius maps and factoring polynomials", 1992).

use super::composition::Composer;
use super::{Dense, Residues};
use crate::{Error, Field, Ring};

/// a ↦ a^(q^k), by whichever way is cheaper.
#[allow(clippy::large_enum_variant, reason = "it is seldom moved")]
pub enum Frobenius<'r> {
    Powers(&'r Residues, usize),
    Composition(Composer<'r>),
}

impl<'r> Frobenius<'r> {
    /// For about `uses` residues. `image` is y^(q^k).
    pub fn new(
        residues: &'r Residues,
        k: usize,
        image: &Dense,
        uses: usize,
    ) -> Result<Self, Error> {
        let n = residues.degree();
        if residues.products_in_powers(k) <= Composer::products_in_each(residues, uses) {
            return Ok(Self::Powers(residues, k));
        }
        Composer::new(residues, image, n, uses).map(Self::Composition)
    }

    pub fn apply(&self, a: &Dense) -> Result<Dense, Error> {
        match *self {
            Self::Composition(ref composer) => composer.compose(a),
            Self::Powers(residues, k) if residues.engine.has_characteristic_two() => {
                let mut power = a.clone();
                residues.square_times(&mut power, k as u32 * residues.engine.field.degree());
                Ok(power)
            }
            Self::Powers(residues, k) => {
                let q = residues.engine.field.order().to_u64_digits();
                Ok((0..k).fold(a.clone(), |power, _| residues.pow_vartime(&power, &q)))
            }
        }
    }
}

impl Residues {
    /// y^q.
    pub fn frobenius_image(&self) -> Dense {
        let field = self.engine.field();
        self.power_of_linear_vartime(&field.zero(), &field.order().to_u64_digits())
    }

    /// Roughly the products in k powers by q. In characteristic 2 a square costs two thirds of one.
    pub(super) fn products_in_powers(&self, k: usize) -> usize {
        let bits =
            k.saturating_mul(crate::arithmetic::Arithmetic::bits(self.engine.field()) as usize);
        if self.engine.has_characteristic_two() {
            bits - bits / 3
        } else {
            bits.saturating_add(bits / 8)
        }
    }

    /// y^(q^k) for k ≥ 1, and for any `a` the sum a + a^q + … + a^(q^(k−1)). Both come by doubling k. `image` is y^q.
    pub(super) fn conjugates(
        &self,
        image: &Dense,
        k: usize,
        a: Option<&Dense>,
    ) -> Result<(Dense, Option<Dense>), Error> {
        let (mut power, mut sum, uses) = (image.clone(), a.cloned(), 1 + usize::from(a.is_some()));
        let single = match k.count_ones() as usize - 1 {
            0 => None,
            steps => Some(Frobenius::new(self, 1, image, uses * steps)?),
        };
        for bit in (0..k.ilog2()).rev() {
            let map = Frobenius::new(self, k >> (bit + 1), &power, uses)?;
            power = map.apply(&power)?;
            if let Some(sum) = &mut sum {
                *sum = self.engine.add(sum, &map.apply(sum)?);
            }
            if let Some(single) = single.as_ref().filter(|_| k >> bit & 1 == 1) {
                power = single.apply(&power)?;
                if let Some((sum, a)) = sum.as_mut().zip(a) {
                    *sum = self.engine.add(a, &single.apply(sum)?);
                }
            }
        }
        Ok((power, sum))
    }
}
