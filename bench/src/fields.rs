//! The rows in GF(2^m): carryless through its public API, on a field that is chosen at run time.

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{
    Backend, BinaryField, BinaryPolynomial, ByteOrder, Element, Exponent, IrreducibleSearch,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::peers::{self, Bytes, FieldProblem};
use crate::rows::{FieldOperation, Modulus};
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
    let modulus: Vec<_> =
        field.modulus().as_words().iter().flat_map(|word| word.to_le_bytes()).collect();

    let peers = peers::in_field(&FieldProblem {
        operation,
        modulus: Bytes::of(&modulus),
        a: Bytes::of(&a.to_bytes(ORDER)),
        b: Bytes::of(&b.to_bytes(ORDER)),
        exponent: Bytes::of(&exponent),
    });
    // One power is already thousands of products, and takes the slowest peer seconds.
    let checked_calls = if operation == FieldOperation::Power { 1 } else { 20 };
    let ours = Ours { operation, a, b, exponent: Exponent::from_le_bytes(&exponent) };
    Race::start(ours, peers, checked_calls).finish(|ours, theirs| ours == theirs, timed)
}

struct Ours<'f> {
    operation: FieldOperation,
    a: Element<'f, BinaryField>,
    b: Element<'f, BinaryField>,
    exponent: Exponent,
}

/// The same chains as in `peers/peer.h`.
impl Contestant for Ours<'_> {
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
        self.a.to_bytes(ORDER)
    }
}
