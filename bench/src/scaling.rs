//! How cost grows with the degree, and falls with a second core. No peer takes part.

use std::hint::black_box;

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{
    BinaryField, BinaryPolynomial, BinaryRing, Exponent, OddField, OddPolynomial, Ring, Vector,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::report::readable;
use crate::timing::least_time;

pub fn run() -> Result<()> {
    println!("| field or ring | product | square | inverse | power |\n|---|--:|--:|--:|--:|");
    for m in [128, 512, 2048, 8192, 32_768, 131_072] {
        // Whether the modulus is irreducible changes no cost, and would take long to settle.
        let ring = BinaryRing::with_modulus(&BinaryPolynomial::from_exponents(&[m, 7, 2, 1, 0])?)?;
        print_growth(&format!("2^{m}"), &ring, m);
    }
    for m in [16, 64, 256, 1024] {
        print_growth(&format!("65437^{m}"), &odd_field(m)?, 16 * m);
    }

    println!("\n| batch | one core | two cores | speed-up |\n|---|--:|--:|--:|");
    let (small, large, odd) = (BinaryField::new(233)?, BinaryField::new(2048)?, odd_field(64)?);
    let exponent = Exponent::random(2048, &mut rng());
    print_cores("2^20 products, 2^233", &small, 1 << 20, |a, b| a.mul_each(b))?;
    print_cores("2^20 inverses, 2^233", &small, 1 << 20, |a, _| a.invert_each())?;
    print_cores("2^14 powers, 2^233", &small, 1 << 14, |a, _| a.pow_each(&exponent))?;
    print_cores("2^8 powers, 2^2048", &large, 1 << 8, |a, _| a.pow_each(&exponent))?;
    print_cores("2^8 powers, 65437^64", &odd, 1 << 8, |a, _| a.pow_each(&exponent))
}

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(4)
}

fn odd_field(m: u32) -> Result<OddField> {
    Ok(OddField::with_modulus(&OddPolynomial::parse(65437, &format!("x^{m} - 2"))?)?)
}

fn print_growth(name: &str, ring: &impl Ring, exponent_bits: u32) {
    let rng = &mut rng();
    let exponent = Exponent::random(exponent_bits, rng);
    let unit = std::iter::repeat_with(|| ring.random(rng)).find(|a| a.invert().is_ok());
    let b = unit.expect("the search has no end");
    let mut a = b.clone();
    let times = [
        least_time(|| a *= &b),
        least_time(|| a = a.square()),
        least_time(|| _ = black_box(b.invert())),
        least_time(|| _ = black_box(b.pow(&exponent))),
    ];
    println!("| {name} | {} |", times.map(readable).join(" | "));
}

fn print_cores<'r, R: Ring>(
    name: &str,
    field: &'r R,
    count: usize,
    work: impl Fn(&mut Vector<'r, R>, &Vector<'r, R>) -> Result<(), carryless::Error> + Sync,
) -> Result<()> {
    let rng = &mut rng();
    let b = Vector::from_elements(field, (0..count).map(|_| field.random(rng)))?;
    let mut a = b.clone();
    let mut on_cores = |cores| {
        let time = || least_time(|| work(&mut a, &b).expect("no element is zero"));
        carryless::threads::with_limit(cores, time)
    };
    let (one, two) = (on_cores(1), on_cores(2));
    println!("| {name} | {} | {} | {:.2}× |", readable(one), readable(two), one / two);
    Ok(())
}
