//! Bit-by-bit polynomial arithmetic on big integers, which shares nothing with the library.

use carryless::rand_core::{Rng, SeedableRng};
use carryless::{BinaryPolynomial, Element, Exponent, Ring};
use num_bigint::BigUint;
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn random_bits(bits: u32, rng: &mut impl Rng) -> BigUint {
    let digits = (0..bits.div_ceil(32)).map(|_| rng.next_u32()).collect();
    BigUint::new(digits) >> (bits.wrapping_neg() % 32)
}

pub fn bit(k: u32) -> BigUint {
    BigUint::from(1u8) << k
}

pub fn integer<R: Ring>(element: &Element<R>) -> BigUint {
    element.to_integer()
}

pub fn polynomial(bits: &BigUint) -> BinaryPolynomial {
    BinaryPolynomial::from_words(&bits.to_u64_digits()).unwrap()
}

pub fn exponent(value: &BigUint) -> Exponent {
    Exponent::from_le_bytes(&value.to_bytes_le())
}

pub fn product(a: &BigUint, b: &BigUint) -> BigUint {
    (0..b.bits()).filter(|&i| b.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ (a << i))
}

pub fn remainder(mut a: BigUint, f: &BigUint) -> BigUint {
    while let Some(shift) = a.bits().checked_sub(f.bits()) {
        a ^= f << shift;
    }
    a
}

pub fn mul(a: &BigUint, b: &BigUint, f: &BigUint) -> BigUint {
    remainder(product(a, b), f)
}

pub fn are_coprime(a: &BigUint, b: &BigUint) -> bool {
    let (mut a, mut b) = (a.clone(), b.clone());
    while b.bits() > 0 {
        (a, b) = (b.clone(), remainder(a, &b));
    }
    a.bits() == 1
}

/// The irreducible factors of the lowest degree, by trial division. Empty if `f` is irreducible.
pub fn smallest_factors(f: u32) -> Vec<u32> {
    let divides = |d: &u32| remainder(f.into(), &BigUint::from(*d)).bits() == 0;
    let of_degree = |degree: u32| (1 << degree..2 << degree).filter(divides).collect::<Vec<_>>();
    (1..=f.ilog2() / 2).map(of_degree).find(|factors| !factors.is_empty()).unwrap_or_default()
}
