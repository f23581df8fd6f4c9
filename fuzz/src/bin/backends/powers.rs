//! Exponents about as long as the order of the field, for which there are methods of their own.

use carryless::{Backend, BinaryField, BinaryPolynomial, Element, Exponent, Ring};
use carryless_fuzz::{Result, Unstructured, rng};
use num_bigint::BigUint;

use crate::{digits, odd, size};

/// f(x + 1), and f reversed, are irreducible if f is. So a dense modulus needs no search.
fn binary_field(input: &mut Unstructured) -> Result<BinaryField> {
    let m = size(1100, 8400, input)?.max(2);
    let sparse = BinaryPolynomial::default_modulus(m).unwrap();
    let mut f: BigUint = sparse.exponents().map(|k| BigUint::from(1u8) << k).sum();
    for step in 0..input.int_in_range(0..=5)? {
        f = (0..=u64::from(m)).fold(BigUint::ZERO, |g, i| match step % 2 {
            0 => (g << 1u8) + u8::from(f.bit(i)),
            _ => (&g << 1u8) ^ g ^ BigUint::from(f.bit(u64::from(m) - i)),
        });
    }
    Ok(BinaryField::with_modulus(&BinaryPolynomial::from_words(&f.to_u64_digits()).unwrap())
        .unwrap())
}

fn square_and_multiply<'r, R: Ring>(a: &Element<'r, R>, e: &BigUint) -> Element<'r, R> {
    let step =
        |power: Element<'r, R>, i| if e.bit(i) { power.square() * a } else { power.square() };
    (0..e.bits()).rev().fold(a.ring().one(), step)
}

fn check_in<R: Ring>(on: impl Fn(Backend) -> R, input: &mut Unstructured) -> Result<()> {
    let field = on(Backend::fastest());
    let bits = field.characteristic().pow(field.degree()).bits();
    let length = match input.arbitrary()? {
        true => (bits + 2).saturating_sub(input.int_in_range(0..=4)?).max(1),
        false => input.int_in_range(1..=bits + bits / 4)?,
    };
    let length = length.min(10_000);
    let bytes = digits(length.div_ceil(8) as usize, 0xff, input)?;
    let bytes: Vec<_> = bytes.into_iter().map(|byte| byte as u8).collect();
    let e = BigUint::from_bytes_le(&bytes) >> (length.wrapping_neg() % 8);
    let a = field.random(&mut rng(input.arbitrary::<u8>()?.into()));
    let (expected, e) = (square_and_multiply(&a, &e), Exponent::from_le_bytes(&e.to_bytes_le()));

    // The portable back ends would take seconds in a large field.
    for backend in Backend::available().filter(|b| bits <= 320 || !b.name().starts_with("portable"))
    {
        let field = on(backend);
        let a = field.element_from_words(a.as_words()).unwrap();
        for power in [a.pow(&e), a.pow_vartime(&e)] {
            assert_eq!(power.unwrap().as_words(), expected.as_words(), "{field} on {backend}");
        }
    }
    Ok(())
}

pub fn check(input: &mut Unstructured) -> Result<()> {
    if input.ratio(2, 3)? {
        let field = binary_field(input)?;
        check_in(|backend| field.clone().with_backend(backend), input)
    } else if let Some(field) = odd::field(input)?.filter(|field| field.degree() <= 256) {
        check_in(|backend| field.clone().with_backend(backend), input)
    } else {
        Ok(())
    }
}
