//! Slow and plain arithmetic, one element at a time.

use carryless::{AnyField, Element, Polynomial, Ring};

/// It skips the zeros of `b`, so a sparse one is quick.
pub fn product(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let (ours, theirs): (Vec<_>, Vec<_>) = (a.elements().collect(), b.elements().collect());
    let mut sums = vec![a.field().zero(); ours.len() + theirs.len()];
    for (shift, factor) in theirs.iter().enumerate().filter(|term| !term.1.is_zero()) {
        sums[shift..].iter_mut().zip(&ours).for_each(|(sum, term)| *sum += term * factor);
    }
    a.ring().polynomial(sums).unwrap()
}

pub fn remainder(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let (mut rest, divisor): (Vec<_>, Vec<_>) = (a.elements().collect(), b.elements().collect());
    let inverse = b.leading_coefficient().invert().unwrap();
    while let Some(shift) = rest.len().checked_sub(divisor.len()) {
        let factor = rest.pop().unwrap() * &inverse;
        rest[shift..].iter_mut().zip(&divisor).for_each(|(sum, term)| *sum -= term * &factor);
    }
    a.ring().polynomial(rest).unwrap()
}

pub fn value<'f>(f: &'f Polynomial, point: &Element<AnyField>) -> Element<'f, AnyField> {
    f.elements().rev().fold(f.field().zero(), |sum, coefficient| sum * point + coefficient)
}

/// Every monic polynomial of a degree over a small field, by their integer forms.
pub fn all_monic(
    ring: &carryless::PolynomialRing,
    q: u64,
    degree: u32,
) -> impl Iterator<Item = Polynomial> {
    (q.pow(degree)..2 * q.pow(degree)).map(move |form| {
        let digits: Vec<_> = (0..=degree).map(|place| form / q.pow(place) % q).collect();
        ring.polynomial_from_integers(&digits).unwrap()
    })
}
