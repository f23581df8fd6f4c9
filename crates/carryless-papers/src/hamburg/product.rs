//! Products of polynomials over GF(p): sections 3.2.1 to 3.2.3. Each takes two of m coefficients, and
//! gives 2m − 1.

use alloc::vec;
use alloc::vec::Vec;

use super::Subfield;
use crate::error::{Result, require};
use crate::{Counter, Word};

/// The algorithm by which an [`Extension`](super::Extension) multiplies polynomials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// [`schoolbook`].
    Schoolbook,
    /// [`iterative_karatsuba`].
    IterativeKaratsuba,
    /// [`recursive_karatsuba`], with zeros up to a power of two.
    RecursiveKaratsuba,
}

impl Product {
    pub(super) fn run<W: Word>(
        self,
        ops: &impl Counter,
        a: &[W],
        b: &[W],
        field: &Subfield<W>,
    ) -> Result<Vec<W>> {
        match self {
            Self::Schoolbook => schoolbook(ops, a, b, field),
            Self::IterativeKaratsuba => iterative_karatsuba(ops, a, b, field),
            Self::RecursiveKaratsuba if a.len().is_power_of_two() => {
                recursive_karatsuba(ops, a, b, field)
            }
            Self::RecursiveKaratsuba => {
                let zeros = vec![W::ZERO; a.len().next_power_of_two() - a.len()];
                let mut r =
                    recursive_karatsuba(ops, &[a, &zeros].concat(), &[b, &zeros].concat(), field)?;
                r.truncate(2 * a.len() - 1);
                Ok(r)
            }
        }
    }
}

/// m.
fn check<W: Word>(a: &[W], b: &[W], field: &Subfield<W>) -> Result<usize> {
    require(
        !a.is_empty() && a.len() == b.len(),
        "the polynomials must have the same positive number of coefficients",
    )?;
    field.check(a).and(field.check(b)).and(Ok(a.len()))
}

/// Algorithm 6: m² products and (m − 1)² sums.
pub fn schoolbook<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    field: &Subfield<W>,
) -> Result<Vec<W>> {
    let m = check(a, b, field)?;
    let mut r = vec![W::ZERO; 2 * m - 1];
    for i in 0..m {
        for j in 0..m {
            let term = field.mul(ops, a[i], b[j]);
            let is_first = i == 0 || j == m - 1;
            r[i + j] = if is_first { term } else { field.add(ops, r[i + j], term) };
        }
    }
    Ok(r)
}

/// Algorithm 7: m(m + 1)/2 products.
pub fn iterative_karatsuba<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    field: &Subfield<W>,
) -> Result<Vec<W>> {
    let m = check(a, b, field)?;
    let d: Vec<_> = (0..m).map(|i| field.mul(ops, a[i], b[i])).collect();
    let coefficient = |i: usize| {
        // s + t = i, with s < t ≤ m − 1.
        let pairs = ((i + 1).saturating_sub(m)..i.div_ceil(2)).map(|s| (s, i - s));
        let crosses = pairs.map(|(s, t)| {
            let d_s_t = field.mul(ops, field.add(ops, a[s], a[t]), field.add(ops, b[s], b[t]));
            field.sub(ops, d_s_t, field.add(ops, d[s], d[t]))
        });
        let terms = crosses.chain(i.is_multiple_of(2).then(|| d[i / 2]));
        terms.reduce(|sum, term| field.add(ops, sum, term)).unwrap_or(W::ZERO)
    };
    Ok((0..2 * m - 1).map(coefficient).collect())
}

/// Algorithm 22: Karatsuba's product for two coefficients.
pub fn karatsuba_of_two<W: Word>(
    ops: &impl Counter,
    a: [W; 2],
    b: [W; 2],
    field: &Subfield<W>,
) -> Result<[W; 3]> {
    check(&a, &b, field)?;
    Ok(of_two(ops, a, b, field))
}

#[inline(always)]
fn of_two<W: Word>(
    ops: &impl Counter,
    [a_0, a_1]: [W; 2],
    [b_0, b_1]: [W; 2],
    field: &Subfield<W>,
) -> [W; 3] {
    let (d_0, d_1) = (field.mul(ops, a_0, b_0), field.mul(ops, a_1, b_1));
    let d_0_1 = field.mul(ops, field.add(ops, a_0, a_1), field.add(ops, b_0, b_1));
    [d_0, field.sub(ops, d_0_1, field.add(ops, d_1, d_0)), d_1]
}

/// Algorithm 8: 3^e products, for m = 2^e.
///
/// # Errors
///
/// Unless m is a power of two.
pub fn recursive_karatsuba<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    field: &Subfield<W>,
) -> Result<Vec<W>> {
    let m = check(a, b, field)?;
    require(
        m.is_power_of_two(),
        "the recursive Karatsuba product needs a power of two of coefficients",
    )?;
    let mut r = vec![W::ZERO; 2 * m - 1];
    recurse(ops, &mut r, [a, b], &mut vec![W::ZERO; 4 * m], field);
    Ok(r)
}

fn recurse<W: Word>(
    ops: &impl Counter,
    r: &mut [W],
    [a, b]: [&[W]; 2],
    scratch: &mut [W],
    field: &Subfield<W>,
) {
    match (a, b) {
        (&[a], &[b]) => return r[0] = field.mul(ops, a, b),
        (&[a_0, a_1], &[b_0, b_1]) => {
            return r.copy_from_slice(&of_two(ops, [a_0, a_1], [b_0, b_1], field));
        }
        _ => {}
    }
    let (m, half) = (a.len(), a.len() / 2);
    let ((a_l, a_h), (b_l, b_h)) = (a.split_at(half), b.split_at(half));
    let (sums, scratch) = scratch.split_at_mut(m);
    let (d_0_1, scratch) = scratch.split_at_mut(m - 1);
    // D₀ and D₁ go straight to their places in R.
    recurse(ops, &mut r[..m - 1], [a_l, b_l], scratch, field);
    recurse(ops, &mut r[m..], [a_h, b_h], scratch, field);
    for i in 0..half {
        (sums[i], sums[half + i]) =
            (field.add(ops, a_l[i], a_h[i]), field.add(ops, b_l[i], b_h[i]));
    }
    recurse(ops, d_0_1, [&sums[..half], &sums[half..]], scratch, field);
    for i in 0..m - 1 {
        d_0_1[i] = field.sub(ops, field.sub(ops, d_0_1[i], r[i]), r[m + i]);
    }
    for (i, &middle) in (half..).zip(&*d_0_1) {
        // x^(m−1) lies between D₀ and D₁.
        r[i] = if i == m - 1 { middle } else { field.add(ops, r[i], middle) };
    }
}
