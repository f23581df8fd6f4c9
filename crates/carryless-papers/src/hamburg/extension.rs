//! GF(p^m), and the reduction of polynomials: sections 3.2.4, 3.2.5 and 4.3.2.

use alloc::vec;
use alloc::vec::Vec;

use carryless_field::OddField;

use super::{Product, Subfield, binary_inversion};
use crate::error::{Error, Result, require};
use crate::word::Unsigned;
use crate::{Counter, Operation, Word};

/// GF(p^m) modulo f. An element is exactly m coefficients.
#[derive(Clone, Debug)]
pub struct Extension<W: Word> {
    pub(super) subfield: Subfield<W>,
    pub(super) m: usize,
    pub(super) f: Vec<W>,
    /// ω, if f is x^m − ω.
    omega: Option<W>,
    pub(super) product: Product,
}

impl<W: Word> Extension<W> {
    /// The same field as one of the tuned engine, which has tested its modulus.
    ///
    /// # Errors
    ///
    /// If p does not fit in a word.
    pub fn new(field: &OddField, product: Product) -> Result<Self> {
        Self::of_irreducible(field.characteristic(), field.modulus().coefficients(), product)
    }

    /// `f` is monic.
    pub(crate) fn of_irreducible(p: u64, f: &[u64], product: Product) -> Result<Self> {
        let (subfield, m) = (Subfield::<W>::new(p)?, f.len() - 1);
        let omega = (f[0] != 0 && f[1..m].iter().all(|&f_j| f_j == 0)).then(|| (p - f[0]).cast());
        Ok(Self { subfield, m, f: f.iter().map(|f_j| f_j.cast()).collect(), omega, product })
    }

    /// GF(p).
    pub fn subfield(&self) -> &Subfield<W> {
        &self.subfield
    }

    /// A·B mod f: the chosen product, and then Algorithm 10 for a binomial and otherwise Algorithm 9. The
    /// thesis squares in the same way.
    pub fn mul(&self, ops: &impl Counter, a: &[W], b: &[W]) -> Result<Vec<W>> {
        let r = self.unreduced(ops, a, b)?;
        match self.omega {
            Some(_) => oef_reduction(ops, &r, self),
            None => standard_reduction(ops, &r, &self.f, &self.subfield),
        }
    }

    pub(super) fn unreduced(&self, ops: &impl Counter, a: &[W], b: &[W]) -> Result<Vec<W>> {
        self.check(a).and(self.check(b))?;
        ops.count(Operation::Product, 1);
        self.product.run(ops, a, b, &self.subfield)
    }

    pub(super) fn check(&self, a: &[W]) -> Result<()> {
        require(a.len() == self.m, "an element must have exactly m coefficients")
            .and(self.subfield.check(a))
    }

    pub(crate) fn omega(&self) -> Result<W> {
        self.omega.ok_or(Error::Precondition("this algorithm needs a modulus x^m - ω"))
    }

    pub(super) fn constant(&self, value: W) -> Vec<W> {
        let mut element = vec![W::ZERO; self.m];
        element[0] = value;
        element
    }
}

/// Algorithm 21: A + B.
pub fn extension_add<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    field: &Extension<W>,
) -> Result<Vec<W>> {
    field.check(a).and(field.check(b))?;
    Ok(a.iter().zip(b).map(|(&a_i, &b_i)| field.subfield.add(ops, a_i, b_i)).collect())
}

/// Algorithm 9: A mod f by long division, for any A and f. The result has one coefficient fewer than f.
///
/// # Errors
///
/// If the last coefficient of f is zero.
pub fn standard_reduction<W: Word>(
    ops: &impl Counter,
    a: &[W],
    f: &[W],
    field: &Subfield<W>,
) -> Result<Vec<W>> {
    field.check(a).and(field.check(f))?;
    Ok(divide(ops, a, f, field)?.1)
}

/// The quotient and the remainder.
pub(super) fn divide<W: Word>(
    ops: &impl Counter,
    a: &[W],
    f: &[W],
    field: &Subfield<W>,
) -> Result<(Vec<W>, Vec<W>)> {
    let leading = *f
        .last()
        .filter(|&&f_m| f_m != W::ZERO)
        .ok_or(Error::Precondition("the divisor's last coefficient cannot be zero"))?;
    let (m, inverse) = (f.len() - 1, binary_inversion(&(), leading, field)?);
    let (mut q, mut r) = (vec![W::ZERO; a.len().saturating_sub(m)], a.to_vec());
    for i in (m..a.len()).rev() {
        let k = field.mul(ops, r[i], inverse);
        for j in (0..=m).rev() {
            r[i + j - m] = field.sub(ops, r[i + j - m], field.mul(ops, k, f[j]));
        }
        q[i - m] = k;
    }
    r.resize(m, W::ZERO);
    Ok((q, r))
}

/// Algorithm 10: A mod x^m − ω. With ω = 2, which is Type II, the products are shifts.
///
/// # Errors
///
/// Unless the modulus is a binomial, and A has from m to 2m − 1 coefficients.
pub fn oef_reduction<W: Word>(ops: &impl Counter, a: &[W], field: &Extension<W>) -> Result<Vec<W>> {
    let (omega, m, subfield) = (field.omega()?, field.m, &field.subfield);
    require(
        (m..2 * m).contains(&a.len()),
        "the polynomial must have from m to 2m - 1 coefficients",
    )?;
    subfield.check(a)?;
    let mut r = a[..m].to_vec();
    for (r_i, &above) in r.iter_mut().zip(&a[m..]) {
        let folded = if omega.widen() == 2 {
            subfield.double(ops, above)
        } else {
            subfield.mul(ops, omega, above)
        };
        *r_i = subfield.add(ops, folded, *r_i);
    }
    Ok(r)
}
