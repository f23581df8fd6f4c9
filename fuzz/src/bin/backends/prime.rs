//! Arithmetic modulo a large integer, against big integers.

use carryless::{PrimeField, Vector, parse_natural};
use carryless_fuzz::{Result, Unstructured};
use num_bigint::BigUint;

use crate::{agreed, digits, size};

const PRIMES: [&str; 10] = [
    "7",
    "251",
    "2^64 + 13",
    "2^128 - 159",
    "2^224 - 2^96 + 1",
    "2^255 - 19",
    "2^384 - 317",
    "2^512 - 569",
    "3 * 2^534 + 1",
    "2^1024 - 105",
];

fn integer(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

/// Words below p: often all ones but for the top, or just below p.
fn operand(p: &BigUint, count: usize, input: &mut Unstructured) -> Result<Vec<u64>> {
    let drawn = integer(&digits(count, u64::MAX, input)?);
    let cut = drawn & ((BigUint::from(1u8) << (p.bits() - 1)) - 1u8);
    let mut words = if input.arbitrary()? { p - 1u8 - cut } else { cut }.to_u64_digits();
    words.resize(count, 0);
    Ok(words)
}

/// Sums, products and short powers need only an odd modulus, so the input chooses its words.
pub fn check(input: &mut Unstructured) -> Result<()> {
    let is_prime = input.ratio(1, 4)?;
    let p = match is_prime {
        true => parse_natural(input.choose(&PRIMES)?).unwrap(),
        false => {
            integer(&digits(size(20, 256, input)? as usize, u64::MAX, input)?) | BigUint::from(3u8)
        }
    };
    let ring =
        if is_prime { PrimeField::new(&p) } else { PrimeField::untested(&p.to_u64_digits()) }
            .unwrap();
    let forms = [operand(&p, ring.word_len(), input)?, operand(&p, ring.word_len(), input)?];
    let e = BigUint::from(input.arbitrary::<u64>()? >> 64u64.saturating_sub(2 * p.bits()));

    let [x, y, sum, difference, product, square, dot, power, inverse] = agreed(|backend| {
        let ring = ring.clone().with_backend(backend);
        let [a, b] = forms.each_ref().map(|words| ring.element_from_words(words).unwrap());
        let vector = Vector::from_elements(&ring, [&a, &b, &a]).unwrap();
        let (dot, power) = (vector.dot(&vector).unwrap(), a.pow(&e).unwrap());
        assert_eq!(a.pow_vartime(&e).unwrap(), power);
        let inverse = a.invert().unwrap_or(ring.zero());
        [a.clone(), b.clone(), &a + &b, &a - &b, &a * &b, a.square(), dot, power, inverse]
            .map(|c| c.to_integer())
    });
    assert_eq!((&x << (64 * ring.word_len())) % &p, integer(&forms[0]));
    let expected = [&x + &y, &x + &p - &y, &x * &y, &x * &x, &x * &x * 2u8 + &y * &y];
    assert_eq!([sum, difference, product, square, dot], expected.map(|c| c % &p));
    assert_eq!(power, x.modpow(&e, &p));
    if p.bits() <= 2048
        && let Some(expected) = x.modinv(&p)
    {
        assert_eq!(inverse, expected);
    }
    if is_prime {
        let a = ring.element_from_words(&forms[0]).unwrap();
        // Long enough to be reduced modulo p − 1, with words that are often all ones or all zeros.
        let long = p.pow(input.int_in_range(0..=3)?)
            * integer(&digits(2 * ring.word_len() + 1, u64::MAX, input)?);
        assert_eq!(a.pow(&long).unwrap().to_integer(), x.modpow(&long, &p));
        assert_eq!(a.is_square(), x.modpow(&(&p >> 1), &p) != &p - 1u8);
        assert_eq!(a.sqrt().ok().map(|root| root.square()), a.is_square().then_some(a));
    }
    Ok(())
}
