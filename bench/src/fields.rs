//! The rows in fields: carryless through its public API, on a field that is chosen at run time.

use anyhow::Result;
use carryless::rand_core::{Rng, SeedableRng};
use carryless::{
    Backend, BinaryField, BinaryPolynomial, ByteOrder, Element, Exponent, IrreducibleSearch,
    OddField, OddPolynomial, Ring,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::peers::{self, Bytes, FieldProblem};
use crate::rows::{Binomial, FieldOperation, Modulus};
use crate::timing::{Contestant, Race, Times};

const ORDER: ByteOrder = ByteOrder::LittleEndian;

fn field(modulus: Modulus) -> Result<BinaryField> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    Ok(BinaryField::with_modulus(&match modulus {
        Modulus::Default(m) => BinaryPolynomial::default_modulus(m),
        Modulus::Dense(m) => IrreducibleSearch::new(m).random(rng),
        Modulus::Trinomial(m, k) => BinaryPolynomial::from_exponents(&[m, k, 0]),
    }?)?)
}

/// Works on random elements, and a random exponent of exactly m bits.
pub fn run(
    operation: FieldOperation,
    modulus: Modulus,
    backend: Backend,
    timed: bool,
) -> Result<Times> {
    let field = field(modulus)?.with_backend(backend);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let [a, b] = [field.random(rng), field.random(rng)];
    let (mut exponent, top) = (field.random(rng).to_bytes(ORDER), field.degree() as usize - 1);
    exponent[top / 8] |= 1 << (top % 8);
    let modulus = word_bytes(field.modulus().as_words().iter().copied());
    race(operation, &modulus, [a, b], &exponent, timed)
}

/// Works on random elements, and a random exponent of exactly 1,024 bits.
pub fn run_odd(
    operation: FieldOperation,
    Binomial { p, m, omega, .. }: Binomial,
    backend: Backend,
    timed: bool,
) -> Result<Times> {
    let modulus = OddPolynomial::parse(p, &format!("x^{m} - {omega}"))?;
    let field = OddField::with_modulus(&modulus)?.with_backend(backend);
    let (rng, mut exponent) = (&mut Xoshiro256PlusPlus::seed_from_u64(2), [0; 128]);
    rng.fill_bytes(&mut exponent);
    exponent[127] |= 0x80;
    let modulus = word_bytes(field.modulus().coefficients().iter().copied());
    race(operation, &modulus, [field.random(rng), field.random(rng)], &exponent, timed)
}

fn race<R: Ring>(
    operation: FieldOperation,
    modulus: &[u8],
    [a, b]: [Element<R>; 2],
    exponent: &[u8],
    timed: bool,
) -> Result<Times> {
    let peers = peers::in_field(&FieldProblem {
        operation,
        characteristic: a.ring().characteristic(),
        modulus: Bytes::of(modulus),
        a: Bytes::of(&encode(&a)),
        b: Bytes::of(&encode(&b)),
        exponent: Bytes::of(exponent),
    });
    // One power is already thousands of products, and takes the slowest peer seconds.
    let checked_calls = if operation == FieldOperation::Power { 1 } else { 20 };
    let ours = Ours { operation, a, b, exponent: Exponent::from_le_bytes(exponent) };
    Race::start(ours, peers, checked_calls).finish(|ours, theirs| ours == theirs, timed)
}

/// As `Bytes` in `peers/peer.h` says.
pub fn encode<R: Ring>(a: &Element<R>) -> Vec<u8> {
    if a.ring().characteristic() == 2 { a.to_bytes(ORDER) } else { word_bytes(a.coefficients()) }
}

pub fn word_bytes(words: impl Iterator<Item = u64>) -> Vec<u8> {
    words.flat_map(u64::to_le_bytes).collect()
}

struct Ours<'f, R: Ring> {
    operation: FieldOperation,
    a: Element<'f, R>,
    b: Element<'f, R>,
    exponent: Exponent,
}

/// The same chains as in `peers/peer.h`.
impl<R: Ring> Contestant for Ours<'_, R> {
    fn run(&mut self, count: u64) {
        let Self { a, b, exponent, .. } = self;
        match self.operation {
            FieldOperation::Product => (0..count).for_each(|_| *a *= &*b),
            FieldOperation::Inverse => {
                (0..count).for_each(|_| *a = a.invert().expect("a is random, so not zero") + &*b);
            }
            FieldOperation::Power => {
                (0..count).for_each(|_| *a = a.pow(&*exponent).expect("the exponent is positive"));
            }
        }
    }

    fn result(&self) -> Vec<u8> {
        encode(&self.a)
    }
}
