//! Fields of odd characteristic, with primes on both sides of each kernel's bounds.

use std::cell::RefCell;
use std::collections::HashMap;

use carryless::{IrreducibleSearch, OddField, OddPolynomial};
use carryless_fuzz::{Result, Unstructured, rng};

use crate::{agreed, digits, exponent, operations, size};

fn prime(input: &mut Unstructured) -> Result<u64> {
    let edge = *input.choose(&[2, 4, 8, 12, 13, 15, 16, 21, 31, 32, 43, 61, 63, 64])?;
    let bits = if input.ratio(3, 4)? { edge } else { input.int_in_range(2..=64)? };
    let start = (u64::MAX >> (64 - bits)).saturating_add_signed(input.arbitrary::<i8>()?.into());
    let is_prime = |&p: &u64| OddPolynomial::from_coefficients(p, &[]).is_ok();
    Ok((3..=start).rev().find(is_prime).unwrap_or(3))
}

/// A binomial, of the highest degree up to `most` that has one.
fn binomial(p: u64, most: u32, input: &mut Unstructured) -> Result<Option<OddField>> {
    let has_binomial = |&m: &u64| {
        let radical_divides = u128::from(p - 1) % u128::from(m);
        (0..4).fold(radical_divides, |r, _| r * r % u128::from(m)) == 0
            && (!m.is_multiple_of(4) || p % 4 == 1)
    };
    let m = (1..=most.into()).rev().find(has_binomial).unwrap_or(1);
    let mut coefficients = vec![0; m as usize + 1];
    (coefficients[0], coefficients[m as usize]) = (digits(1, p - 1, input)?[0], 1);
    Ok((0..8).find_map(|_| {
        coefficients[0] = (coefficients[0] + 1) % p;
        OddField::with_modulus(&OddPolynomial::from_coefficients(p, &coefficients).ok()?).ok()
    }))
}

/// Other moduli take a search, so their fields are kept.
fn searched(p: u64, m: u32, is_dense: bool) -> OddField {
    thread_local!(static FIELDS: RefCell<HashMap<(u64, u32, bool), OddField>> = RefCell::default());
    let find = || {
        let search = IrreducibleSearch::over(p, m);
        let modulus = if is_dense { search.random(&mut rng(p)) } else { search.sparse() };
        OddField::with_modulus(&modulus.unwrap()).unwrap()
    };
    FIELDS.with_borrow_mut(|fields| fields.entry((p, m, is_dense)).or_insert_with(find).clone())
}

fn schoolbook(a: &[u64], b: &[u64], modulus: &OddPolynomial) -> Vec<u64> {
    let (p, m) = (modulus.characteristic(), a.len());
    let mul_add = |a: u64, b: u64, c: u64| {
        ((u128::from(a) * u128::from(b) + u128::from(c)) % u128::from(p)) as u64
    };
    let mut product = vec![0; m];
    for &digit in b.iter().rev() {
        product.insert(0, 0);
        let top = product.pop().unwrap();
        for ((sum, &a), &f) in product.iter_mut().zip(a).zip(modulus.coefficients()) {
            *sum = mul_add(a, digit, mul_add(p - top, f, *sum));
        }
    }
    product
}

pub fn field(input: &mut Unstructured) -> Result<Option<OddField>> {
    let p = prime(input)?;
    Ok(match input.int_in_range(0..=2)? {
        0 => binomial(p, size(72, 1024, input)?, input)?,
        shape => {
            Some(searched(p, size(20, if p < 1 << 16 { 140 } else { 72 }, input)?, shape == 1))
        }
    })
}

pub fn check(input: &mut Unstructured) -> Result<()> {
    let Some(field) = field(input)? else { return Ok(()) };
    let (p, m) = (field.characteristic(), field.degree() as usize);
    let coefficients = [digits(m, p - 1, input)?, digits(m, p - 1, input)?];
    let [a, b] = coefficients.each_ref().map(|c| field.element_from_coefficients(c).unwrap());
    let e = exponent(field.degree() * (p.ilog2() + 1), input)?;

    let ([product, _, inverse, _], _) = agreed(|backend| {
        let field = field.clone().with_backend(backend);
        let own = field.element_from_words(a.as_words()).unwrap();
        let conjugate = own.frobenius(1).as_words().to_vec();
        (operations(&field, a.as_words(), b.as_words(), &e), (conjugate, own.norm()))
    });
    let product = field.element_from_words(&product.unwrap()).unwrap();
    assert!(product.coefficients().eq(schoolbook(
        &coefficients[0],
        &coefficients[1],
        &field.modulus()
    )));
    assert_eq!(inverse.is_err(), a.is_zero());
    Ok(())
}
