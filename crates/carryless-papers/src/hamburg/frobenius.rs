//! The Frobenius map modulo x^m − ω: sections 3.2.6 and 4.3.2. Its constants are not counted.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::Extension;
use crate::error::{Result, require};
use crate::{Counter, Operation, Word};

/// No prime of the thesis's own tables passes this for m = 64, so its powers need [`FirstIterate`].
fn check_diagonal<W: Word>(field: &Extension<W>) -> Result<()> {
    require(
        (field.subfield.p.widen() - 1).is_multiple_of(field.m as u128),
        "this Frobenius map needs m to divide p - 1",
    )
}

/// Algorithm 11: A^(p^i), where m divides p − 1.
#[derive(Clone, Debug)]
pub struct Iterate<'f, W: Word> {
    field: &'f Extension<W>,
    /// ω^(q_ij) for j from 1.
    scales: Vec<W>,
}

impl<'f, W: Word> Iterate<'f, W> {
    /// Computes the constants of iterate i.
    ///
    /// # Errors
    ///
    /// Unless the modulus is a binomial, and m divides p − 1.
    pub fn new(field: &'f Extension<W>, i: u32) -> Result<Self> {
        let omega = field.omega()?;
        check_diagonal(field)?;
        let q = (BigUint::from(field.subfield.p.widen()).pow(i % field.m as u32) - 1u8) / field.m;
        let q = q % (field.subfield.p.widen() - 1);
        Ok(Self {
            field,
            scales: (1..field.m).map(|j| field.subfield.pow(omega, &(&q * j))).collect(),
        })
    }

    /// The map.
    pub fn apply(&self, ops: &impl Counter, a: &[W]) -> Result<Vec<W>> {
        precomputed_frobenius(ops, a, &self.scales, self.field)
    }
}

/// Algorithm 12: A^p, for any binomial.
#[derive(Clone, Debug)]
pub struct FirstIterate<'f, W: Word> {
    field: &'f Extension<W>,
    /// s_j and ω^(l_j) for j from 1, where j·p = l_j·m + s_j.
    terms: Vec<(usize, W)>,
}

impl<'f, W: Word> FirstIterate<'f, W> {
    /// Computes the constants.
    ///
    /// # Errors
    ///
    /// Unless the modulus is a binomial.
    pub fn new(field: &'f Extension<W>) -> Result<Self> {
        let (omega, p, m) = (field.omega()?, field.subfield.p.widen(), field.m as u128);
        let term = |j| ((j * p % m) as usize, field.subfield.pow(omega, &BigUint::from(j * p / m)));
        Ok(Self { field, terms: (1..m).map(term).collect() })
    }

    /// The map. The s_j are all different, so nothing is added.
    pub fn apply(&self, ops: &impl Counter, a: &[W]) -> Result<Vec<W>> {
        self.field.check(a)?;
        ops.count(Operation::Frobenius, 1);
        let mut r = self.field.constant(a[0]);
        for (&a_j, &(s_j, scale)) in a[1..].iter().zip(&self.terms) {
            r[s_j] = self.field.subfield.mul(ops, a_j, scale);
        }
        Ok(r)
    }
}

/// Algorithm 23: r_j for j from 1 to m − 1, where x^(jp) = r_j·x^j.
///
/// # Errors
///
/// Unless the modulus is a binomial, and m divides p − 1.
pub fn precompute_frobenius<W: Word>(ops: &impl Counter, field: &Extension<W>) -> Result<Vec<W>> {
    let omega = field.omega()?;
    check_diagonal(field)?;
    let q = (field.subfield.p.widen() - 1) / field.m as u128;
    let r_1 = field.subfield.pow(omega, &q.into());
    let mut r = Vec::new();
    for _ in 1..field.m {
        r.push(r.last().map_or(r_1, |&previous| field.subfield.mul(ops, previous, r_1)));
    }
    Ok(r)
}

/// Algorithm 24: A^p, from the result of [`precompute_frobenius`].
pub fn precomputed_frobenius<W: Word>(
    ops: &impl Counter,
    a: &[W],
    q: &[W],
    field: &Extension<W>,
) -> Result<Vec<W>> {
    field.check(a).and(field.subfield.check(q))?;
    require(q.len() + 1 == field.m, "the Frobenius map needs m - 1 constants")?;
    ops.count(Operation::Frobenius, 1);
    let scaled = a[1..].iter().zip(q).map(|(&a_j, &q_j)| field.subfield.mul(ops, a_j, q_j));
    Ok([a[0]].into_iter().chain(scaled).collect())
}
