//! H. Shen, Y. Jin and R. You, *Unbalanced Exponent Modular Reduction over Binary Field and Its
//! Implementation* (2006).
//!
//! The modulus is f = x^m + T, where T has degree k. Every function refuses an operand that is not an
//! element of its [`Modulus`]. The paper does not say how it multiplies polynomials. Its ratios fit a
//! product that takes a bit at a time, so that is what is used here, for squares too.

use crate::error::{Result, require};
use crate::exponent::{binary_method, bits_of};
pub use crate::koc_acar::bit_level_product as montgomery_product;
use crate::poly::{add, add_shifted, bit, cut, length, quotient, shift_left};
use crate::{Counter, Modulus, Operation, Poly, Word};

/// a·b, by adding a shifted b for each bit of a.
fn product<W: Word>(ops: &impl Counter, a: &[W], b: &[W]) -> Poly<W> {
    let mut product = Poly::zero(a.len() + b.len());
    let c = &mut *product;
    for i in (0..length(a)).filter(|&i| bit(a, i)) {
        add_shifted(ops, c, b, i);
    }
    product
}

/// Algorithm 1: C mod f, for C of any length. Each fold is counted as an [`Operation::Pass`].
pub fn unbalanced_reduction<W: Word>(ops: &impl Counter, c: &[W], f: &Modulus<W>) -> Poly<W> {
    let (m, mut c) = (f.k, Poly::resized(c, c.len().max(f.s)));
    while let Some(above) = length(&c).checked_sub(m).filter(|&above| above > 0) {
        ops.count(Operation::Pass, 1);
        let c = &mut c[..(m + above).div_ceil(W::BITS)];
        let c_h = quotient(ops, c, m);
        cut(ops, c, m);
        for &term in &f.tail {
            add_shifted(ops, c, &c_h[..above.div_ceil(W::BITS)], term);
        }
    }
    c.truncated(f.s)
}

/// L of equation 5: the most passes that [`unbalanced_reduction`] takes for a C of degree n.
pub fn passes<W: Word>(n: usize, f: &Modulus<W>) -> usize {
    let excess = n.saturating_add(1).saturating_sub(f.k);
    f.tail.first().map_or(excess.min(1), |k| excess.div_ceil(f.k - k))
}

/// Algorithm 2: A·B mod f.
pub fn unbalanced_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    f: &Modulus<W>,
) -> Result<Poly<W>> {
    f.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    Ok(unbalanced_reduction(ops, &product(ops, a, b), f))
}

/// C·x^(−m) mod f. Each p_i is bit i of C as it then stands, and not of the input as is printed.
///
/// # Errors
///
/// If x divides f, or if the degree of C is 2m or more.
pub fn montgomery_reduction<W: Word>(
    ops: &impl Counter,
    c: &[W],
    f: &Modulus<W>,
) -> Result<Poly<W>> {
    f.check_odd()?;
    require(length(c) <= 2 * f.k, "Montgomery's reduction needs a degree below 2m")?;
    let mut wide = Poly::resized(c, 2 * f.s);
    let c = &mut *wide;
    for i in 0..f.k {
        if bit(c, i) {
            add_shifted(ops, c, &f.words, i);
        }
    }
    Ok(quotient(ops, c, f.k).truncated(f.s))
}

/// A modulus with its μ = ⌊x^(2m) / f⌋.
#[derive(Clone, Debug)]
pub struct Barrett<'f, W: Word> {
    f: &'f Modulus<W>,
    mu: Poly<W>,
}

impl<'f, W: Word> Barrett<'f, W> {
    /// Computes μ by long division, which is not counted.
    pub fn new(f: &'f Modulus<W>) -> Self {
        let (mut mu, mut rest) = (Poly::zero(f.words.len()), Poly::zero(f.words.len()));
        add_shifted(&(), &mut rest, &[W::ONE], f.k);
        for i in (0..=f.k).rev() {
            if bit(&rest, f.k) {
                add(&(), &mut rest, &f.words);
                add_shifted(&(), &mut mu, &[W::ONE], i);
            }
            shift_left(&(), &mut rest, 1);
        }
        Self { f, mu }
    }

    /// μ.
    pub fn mu(&self) -> &[W] {
        &self.mu
    }
}

/// C mod f by Barrett's method, which needs no correction over GF(2).
///
/// # Errors
///
/// If the degree of C is above 2m.
pub fn barrett_reduction<W: Word>(
    ops: &impl Counter,
    c: &[W],
    barrett: &Barrett<W>,
) -> Result<Poly<W>> {
    let (f, m) = (barrett.f, barrett.f.k);
    require(length(c) <= 2 * m + 1, "Barrett's reduction needs a degree of at most 2m")?;
    let q = quotient(ops, &product(ops, &quotient(ops, c, m - 1), &barrett.mu), m + 1);
    // All that is above the low s words cancels.
    let mut r = Poly::resized(c, f.s);
    add(ops, &mut r, &product(ops, &q, &f.words));
    Ok(r)
}

/// A·B mod f by Barrett's method.
pub fn barrett_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    barrett: &Barrett<W>,
) -> Result<Poly<W>> {
    barrett.f.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    barrett_reduction(ops, &product(ops, a, b), barrett)
}

/// The modular product that [`point_multiplication`] runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplication {
    /// [`unbalanced_product`].
    Unbalanced,
    /// [`barrett_product`].
    Barrett,
    /// [`montgomery_product`].
    Montgomery,
}

/// k·(x, y) on y² + xy = x³ + ax² + b, by the Montgomery ladder in López and Dahab's projective
/// coordinates (section 3). `None` is the point at infinity. k is in words of 64 bits, from the lowest.
///
/// # Errors
///
/// Unless the point is on the curve, with x and b not zero, and the one inversion by Fermat's theorem
/// succeeds, as it does if f is irreducible.
pub fn point_multiplication<W: Word>(
    ops: &impl Counter,
    multiplication: Multiplication,
    k: &[u64],
    [x, y]: [&[W]; 2],
    [a, b]: [&[W]; 2],
    f: &Modulus<W>,
) -> Result<Option<[Poly<W>; 2]>> {
    f.check(&[x, y, a, b])?;
    let barrett = (multiplication == Multiplication::Barrett).then(|| Barrett::new(f));
    let is_montgomery = multiplication == Multiplication::Montgomery;
    let mul = |a: &[W], b: &[W]| match &barrett {
        Some(barrett) => barrett_product(ops, a, b, barrett),
        None if is_montgomery => montgomery_product(ops, a, b, f),
        None => unbalanced_product(ops, a, b, f),
    };
    let square = |a: &Poly<W>| mul(a, a);
    let sum = |a: &[W], b: &[W]| {
        let mut sum = Poly::resized(a, f.s);
        add(ops, &mut sum, b);
        sum
    };
    let r_2 = is_montgomery.then(|| f.power_of_x(f.k));
    let enter = |a: &[W]| r_2.as_ref().map_or_else(|| Ok(Poly::resized(a, f.s)), |r_2| mul(a, r_2));
    let leave = |a: Poly<W>| if is_montgomery { mul(&a, &f.one()) } else { Ok(a) };
    let (x, y, a, b, one) = (enter(x)?, enter(y)?, enter(a)?, enter(b)?, enter(&f.one())?);
    let x_squared = square(&x)?;
    let is_on_curve = mul(&sum(&x, &y), &y)? == sum(&mul(&sum(&x, &a), &x_squared)?, &b);
    require(
        is_on_curve && length(&x) > 0 && length(&b) > 0,
        "the ladder needs a point of the curve, with x and b not zero",
    )?;

    // (X₁ : Z₁) is j·P and (X₂ : Z₂) is (j + 1)·P, for the j that the bits so far make.
    let mut ladder = [(one.clone(), Poly::zero(f.s)), (x.clone(), one.clone())];
    for k_i in bits_of(k).rev().map(usize::from) {
        ops.poll()?;
        let [(x_1, z_1), (x_2, z_2)] = &ladder;
        let (t, u) = (mul(x_1, z_2)?, mul(x_2, z_1)?);
        let z = square(&sum(&t, &u))?;
        let added = (sum(&mul(&x, &z)?, &mul(&t, &u)?), z);
        let (xx, zz) = (square(&ladder[k_i].0)?, square(&ladder[k_i].1)?);
        ladder[k_i] = (sum(&square(&xx)?, &mul(&b, &square(&zz)?)?), mul(&xx, &zz)?);
        ladder[1 - k_i] = added;
    }

    let [(x_1, z_1), (x_2, z_2)] = &ladder;
    if length(z_1) == 0 {
        return Ok(None);
    } else if length(z_2) == 0 {
        return Ok(Some([leave(x.clone())?, leave(sum(&x, &y))?]));
    }
    let (z_1_z_2, x_z_2) = (mul(z_1, z_2)?, mul(&x, z_2)?);
    let denominator = mul(&x, &z_1_z_2)?;
    let fermat = ((num_bigint::BigUint::from(1u8) << f.k) - 2u8).to_u64_digits();
    let inverse = binary_method(ops, one.clone(), &fermat, square, |c| mul(c, &denominator))?;
    require(mul(&inverse, &denominator)? == one, "the ladder needs an irreducible modulus")?;
    let x_k = mul(&mul(x_1, &x_z_2)?, &inverse)?;
    let cross = mul(&sum(x_1, &mul(&x, z_1)?), &sum(x_2, &x_z_2))?;
    let bracket = sum(&cross, &mul(&sum(&x_squared, &y), &z_1_z_2)?);
    let y_k = sum(&mul(&mul(&sum(&x, &x_k), &bracket)?, &inverse)?, &y);
    Ok(Some([leave(x_k)?, leave(y_k)?]))
}
