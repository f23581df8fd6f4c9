//! A root in a field T of the modulus f of a field S, whose degree k divides that of T.
//!
//! The roots lie in the subfield of T that has degree k. For a c in that subfield, t(y) = Σ c^(p^i)·y^(p^i) over i < k
//! takes each root r to the trace of c·r, which is in GF(p). So a test on t(y) that half of GF(p) passes splits f in two
//! (Berlekamp, "Factoring polynomials over large finite fields", 1970). Modulo f, the y^(p^i) are the conjugates of x
//! in S, whose coefficients are in GF(p), so t(y) is one product of matrices over GF(p). Only the smaller half is kept.

use alloc::vec::Vec;

use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::linear::{Rows, orbit, prime_field};
use crate::polynomial::engine::{Dense, Engine, Residues};
use crate::structure::{Scalar, element_of, power};
use crate::{AnyField, ByteOrder, Element, Error, Field, Ring};

/// The modulus of `source`, as a polynomial over the engine's field.
pub fn modulus_over(engine: &Engine, source: &AnyField) -> Result<Dense, Error> {
    let coefficients = source.modulus().coefficients();
    let mut f = engine.zeros(engine.check_length(coefficients.len() as u64)?);
    for (k, coefficient) in coefficients.iter().enumerate() {
        engine.set(&mut f, k, element_of(engine.field(), coefficient).as_words());
    }
    Ok(f)
}

/// The root that [`Embedding::new`](super::Embedding::new) describes.
pub fn chosen_root(source: &AnyField, target: &AnyField) -> Result<Vec<u64>, Error> {
    let engine = Engine::new(target.clone());
    let (f, x) = (modulus_over(&engine, source)?, engine.field().x());
    let norm = power(&x, &((target.order() - 1u8) / (source.order() - 1u8)));
    if engine.evaluate(&f, &norm).is_zero() {
        return Ok(norm.as_words().into());
    }
    let roots = conjugates(any_root(&engine, f, source)?, source.degree());
    let integer_form =
        |root: &&[u64]| Element::from_canonical(target, root).to_bytes(ByteOrder::BigEndian);
    Ok(roots.chunks(target.word_len()).min_by_key(integer_form).expect("k is not 0").into())
}

pub fn conjugates(a: Scalar, count: u32) -> Vec<u64> {
    orbit(a, count as usize, |a| AnyField::frobenius(a, 1))
}

fn any_root<'e>(engine: &'e Engine, mut f: Dense, source: &AnyField) -> Result<Scalar<'e>, Error> {
    let (target, k) = (engine.field(), source.degree());
    let (prime, mut rng) = (prime_field(target)?, SplitMix64::seed_from_u64(0));
    let frobenius_powers =
        Rows::of(source).read(&prime, &conjugates(source.x(), k))?.transpose()?;
    while f.degree() > 1 {
        // The trace of a random element to the subfield, by Horner's rule.
        let a = target.random(&mut rng);
        let c = (1..target.degree() / k)
            .fold(a.clone(), |sum, _| AnyField::frobenius(&sum, k.into()) + &a);
        let weights = Rows::of(target).read(&prime, &conjugates(c, k))?;
        let trace = engine.pack(&Rows::of(target).write(&frobenius_powers.mul(&weights)?)?);
        let mut test = engine.remainder(&trace, &f);
        if target.small_characteristic() != Some(2) {
            // The test is for a square. Without the random constant it would never part r from r times a square of GF(p).
            let constant = element_of(target, &prime.random(&mut rng).to_integer());
            let residues = Residues::new(engine, &f);
            let shifted =
                residues.reduce(&engine.add(&test, &engine.constant(constant.as_words())));
            let half = (target.characteristic() >> 1u8).to_u64_digits();
            test = engine.sub(&residues.pow_vartime(&shifted, &half), &engine.one());
        }
        let part = engine.gcd(&f, &test);
        if part.len > 1 && part.len < f.len {
            f = if 2 * part.degree() <= f.degree() { part } else { engine.quotient(&f, &part) };
        }
    }
    Ok(-engine.get(&f, 0))
}
