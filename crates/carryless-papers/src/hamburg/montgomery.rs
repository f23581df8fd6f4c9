//! Montgomery's method for polynomials, with r = x^m: section 3.3.2.

use alloc::vec;
use alloc::vec::Vec;

use super::extension::divide;
use super::{Extension, Subfield, binary_inversion};
use crate::error::{Result, require};
use crate::exponent::binary_method;
use crate::{Counter, Word};

fn trimmed<W: Word>(mut a: Vec<W>) -> Vec<W> {
    a.truncate(a.iter().rposition(|&a_i| a_i != W::ZERO).map_or(0, |top| top + 1));
    a
}

/// a − q·b, with no leading zeros.
fn sub_product<W: Word>(
    ops: &impl Counter,
    mut a: Vec<W>,
    q: &[W],
    b: &[W],
    field: &Subfield<W>,
) -> Vec<W> {
    a.resize(a.len().max(q.len() + b.len()), W::ZERO);
    for (i, &q_i) in q.iter().enumerate() {
        for (j, &b_j) in b.iter().enumerate() {
            a[i + j] = field.sub(ops, a[i + j], field.mul(ops, q_i, b_j));
        }
    }
    trimmed(a)
}

/// Algorithm 14: the monic d = gcd(f, g), and the s and t with d = s·f + t·g. They have no leading zeros.
///
/// # Errors
///
/// If both f and g are zero.
pub fn extended_euclid<W: Word>(
    ops: &impl Counter,
    f: &[W],
    g: &[W],
    field: &Subfield<W>,
) -> Result<[Vec<W>; 3]> {
    field.check(f).and(field.check(g))?;
    let (mut f, mut g) = (trimmed(f.to_vec()), trimmed(g.to_vec()));
    require(
        !f.is_empty() || !g.is_empty(),
        "two zero polynomials have no greatest common divisor",
    )?;
    let (mut s_2, mut s_1, mut t_2, mut t_1) = (vec![W::ONE], vec![], vec![], vec![W::ONE]);
    while !g.is_empty() {
        let (q, r) = divide(ops, &f, &g, field)?;
        let (s, t) =
            (sub_product(ops, s_2, &q, &s_1, field), sub_product(ops, t_2, &q, &t_1, field));
        (f, g, s_2, s_1, t_2, t_1) = (g, trimmed(r), s_1, s, t_1, t);
    }
    let scale = binary_inversion(ops, f[f.len() - 1], field)?;
    Ok([f, s_2, t_2].map(|a| a.into_iter().map(|a_i| field.mul(ops, a_i, scale)).collect()))
}

/// A field with its f′ and r⁻¹, for which r·r⁻¹ + f·f′ = 1.
#[derive(Clone, Debug)]
pub struct Montgomery<'f, W: Word> {
    field: &'f Extension<W>,
    f_prime: Vec<W>,
    r_inverse: Vec<W>,
}

impl<'f, W: Word> Montgomery<'f, W> {
    /// Computes both by [`extended_euclid`].
    ///
    /// # Errors
    ///
    /// If the modulus is x.
    pub fn new(ops: &impl Counter, field: &'f Extension<W>) -> Result<Self> {
        let r = [&vec![W::ZERO; field.m][..], &[W::ONE]].concat();
        let [d, mut f_prime, mut r_inverse] = extended_euclid(ops, &field.f, &r, &field.subfield)?;
        require(d.len() == 1, "Montgomery's method needs a modulus that x does not divide")?;
        f_prime.resize(field.m, W::ZERO);
        r_inverse.resize(field.m, W::ZERO);
        Ok(Self { field, f_prime, r_inverse })
    }

    /// A·r mod f. Modulo a binomial r is the constant ω.
    pub fn image(&self, ops: &impl Counter, a: &[W]) -> Result<Vec<W>> {
        let Extension { subfield, f, m, .. } = self.field;
        self.field.check(a)?;
        match self.field.omega() {
            Ok(omega) => Ok(a.iter().map(|&a_i| subfield.mul(ops, a_i, omega)).collect()),
            Err(_) => Ok(divide(ops, &[&vec![W::ZERO; *m], a].concat(), f, subfield)?.1),
        }
    }

    /// Equation 3.9 where it applies, and otherwise Algorithm 15.
    pub(crate) fn mul(&self, ops: &impl Counter, a: &[W], b: &[W]) -> Result<Vec<W>> {
        match self.field.omega() {
            Ok(_) => oef_montgomery_product(ops, a, b, self),
            Err(_) => montgomery_product(ops, a, b, self),
        }
    }
}

/// Algorithm 15: a·b·r⁻¹ mod f, in three products of polynomials.
pub fn montgomery_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    montgomery: &Montgomery<W>,
) -> Result<Vec<W>> {
    let Extension { subfield, f, m, product, .. } = montgomery.field;
    let t = montgomery.field.unreduced(ops, a, b)?;
    let mut c = product.run(ops, &t[..*m], &montgomery.f_prime, subfield)?;
    c.truncate(*m);
    // So far c is u. With f = x^m + g, (t − u·f)/r is the top of t − u·g, less u.
    let u_g = product.run(ops, &c, &f[..*m], subfield)?;
    for (i, c_i) in (*m..).zip(&mut c) {
        let top = if i < t.len() { subfield.sub(ops, t[i], u_g[i]) } else { W::ZERO };
        *c_i = subfield.sub(ops, top, *c_i);
    }
    Ok(c)
}

/// Equation 3.9: the same modulo a binomial, where r⁻¹ is the constant 1/ω.
///
/// # Errors
///
/// Unless the modulus is a binomial.
pub fn oef_montgomery_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    montgomery: &Montgomery<W>,
) -> Result<Vec<W>> {
    let Extension { subfield, m, .. } = montgomery.field;
    montgomery.field.omega()?;
    let s = montgomery.field.unreduced(ops, a, b)?;
    let coefficient = |i: usize| {
        let low = subfield.mul(ops, montgomery.r_inverse[0], s[i]);
        s.get(m + i).map_or(low, |&high| subfield.add(ops, high, low))
    };
    Ok((0..*m).map(coefficient).collect())
}

/// Algorithm 16: A^n by Montgomery products.
pub fn montgomery_power<W: Word>(
    ops: &impl Counter,
    a: &[W],
    n: &[u64],
    montgomery: &Montgomery<W>,
) -> Result<Vec<W>> {
    let one = montgomery.field.constant(W::ONE);
    let (r, a) = (montgomery.image(&(), &one)?, montgomery.image(ops, a)?);
    let c =
        binary_method(ops, r, n, |c| montgomery.mul(ops, c, c), |c| montgomery.mul(ops, c, &a))?;
    montgomery.mul(ops, &c, &one)
}
