//! Binary rings with every shape of modulus, and binary fields.

use carryless::{BinaryField, BinaryPolynomial, BinaryRing, Error};
use carryless_fuzz::{Result, Unstructured};
use num_bigint::BigUint;

use crate::{agreed, digits, exponent, operations, size};

fn integer(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

/// Of degree below `m`.
fn polynomial(m: u32, input: &mut Unstructured) -> Result<Vec<u64>> {
    let mut words = digits(m.div_ceil(64) as usize, u64::MAX, input)?;
    words[(m as usize - 1) / 64] >>= m.wrapping_neg() % 64;
    Ok(words)
}

fn modulus(m: u32, input: &mut Unstructured) -> Result<BinaryPolynomial> {
    let tail_bits = match input.int_in_range(0..=3)? {
        0 => return Ok(BinaryPolynomial::default_modulus(m.min(10_000)).unwrap()),
        1 => input.int_in_range(1..=m.min(130))?,
        2 => m - input.int_in_range(0..=(m - 1).min(130))?,
        _ => input.int_in_range(1..=m)?,
    };
    let mut bits = BigUint::ZERO;
    if input.arbitrary()? {
        bits = integer(&polynomial(tail_bits, input)?);
    }
    for _ in 0..input.int_in_range(0..=6)? {
        bits.set_bit(input.int_in_range(0..=tail_bits - 1)?.into(), true);
    }
    bits.set_bit(0, input.ratio(7, 8)?);
    bits.set_bit((tail_bits - 1).into(), true);
    bits.set_bit(m.into(), true);
    Ok(BinaryPolynomial::from_words(&bits.to_u64_digits()).unwrap())
}

fn remainder(mut a: BigUint, f: &BigUint) -> BigUint {
    while let Some(shift) = a.bits().checked_sub(f.bits()) {
        a ^= f << shift;
    }
    a
}

fn schoolbook(a: &BigUint, b: &BigUint, f: &BigUint) -> BigUint {
    remainder((0..b.bits()).filter(|&i| b.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ (a << i)), f)
}

fn are_coprime(mut a: BigUint, mut b: BigUint) -> bool {
    while b.bits() > 0 {
        (a, b) = (b.clone(), remainder(a, &b));
    }
    a.bits() == 1
}

pub fn check(input: &mut Unstructured) -> Result<()> {
    let modulus = modulus(size(704, 20_000, input)?, input)?;
    let (m, f) = (modulus.degree().unwrap(), integer(modulus.as_words()));
    let (a, b) = (polynomial(m, input)?, polynomial(m, input)?);
    let e = exponent(m, input)?;

    let ring = BinaryRing::with_modulus(&modulus).unwrap();
    let results = agreed(|backend| operations(&ring.clone().with_backend(backend), &a, &b, &e));
    let [product, _, inverse, _] = &results;
    assert_eq!(integer(product.as_ref().unwrap()), schoolbook(&integer(&a), &integer(&b), &f));
    assert!(inverse.is_ok() || !are_coprime(integer(&a), f));

    if m <= 1100 && input.ratio(1, 4)? {
        let _ = agreed(|backend| {
            let field: BinaryField = ring.clone().with_backend(backend).into_field()?;
            let a = field.element_from_words(&a)?;
            assert_eq!(a.pow(&e).map(|power| power.as_words().to_vec()), results[3]);
            assert_eq!(a.sqrt().square(), a);
            assert_eq!(
                a.solve_quadratic().map(|z| z.square() + z).ok(),
                (a.trace() == 0).then_some(a)
            );
            Ok::<_, Error>(())
        });
    }
    Ok(())
}
