//! Carryless, through its public API, on a field that is chosen at run time.

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{BinaryField, BinaryPolynomial, ByteOrder, Element, Exponent, IrreducibleSearch};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::rows::{Modulus, Operation};
use crate::timing::{Contestant, Inputs};

const ORDER: ByteOrder = ByteOrder::LittleEndian;

pub fn field(modulus: Modulus) -> Result<BinaryField> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    Ok(BinaryField::with_modulus(&match modulus {
        Modulus::Default(m) => BinaryPolynomial::default_modulus(m),
        Modulus::Dense(m) => IrreducibleSearch::new(m).random(rng),
        Modulus::Trinomial(m, k) => BinaryPolynomial::from_exponents(&[m, k, 0]),
    }?)?)
}

/// Random elements, and a random exponent of exactly m bits.
pub fn inputs(field: &BinaryField) -> Inputs {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let [a, b, mut exponent] = [(); 3].map(|()| field.random(rng).to_bytes(ORDER));
    let top = field.degree() as usize - 1;
    exponent[top / 8] |= 1 << (top % 8);
    let modulus = field.modulus().as_words().iter().flat_map(|word| word.to_le_bytes()).collect();
    Inputs { modulus, a, b, exponent }
}

pub struct Ours<'f> {
    operation: Operation,
    a: Element<'f, BinaryField>,
    b: Element<'f, BinaryField>,
    exponent: Exponent,
}

impl<'f> Ours<'f> {
    pub fn open(field: &'f BinaryField, operation: Operation, inputs: &Inputs) -> Result<Self> {
        let a = field.element_from_bytes(&inputs.a, ORDER)?;
        let b = field.element_from_bytes(&inputs.b, ORDER)?;
        Ok(Self { operation, a, b, exponent: Exponent::from_le_bytes(&inputs.exponent) })
    }
}

/// The same chains as in `peers/peer.h`.
impl Contestant for Ours<'_> {
    fn run(&mut self, count: u64) {
        let Self { a, b, exponent, .. } = self;
        match self.operation {
            Operation::Product => (0..count).for_each(|_| *a *= &*b),
            Operation::Inverse => {
                (0..count).for_each(|_| *a = a.invert().expect("a is random, so not zero") + &*b);
            }
            Operation::Power => {
                (0..count).for_each(|_| *a = a.pow(&*exponent).expect("the exponent is positive"));
            }
        }
    }

    fn result(&self) -> Vec<u8> {
        self.a.to_bytes(ORDER)
    }
}
