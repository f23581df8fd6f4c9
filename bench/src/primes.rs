//! The rows modulo a large prime.

use anyhow::Result;
use carryless::group::{Group, GroupKind};
use carryless::rand_core::SeedableRng;
use carryless::{Backend, BigUint, ByteOrder, Element, Exponent, PrimeField, parse_natural};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::peers::{self, Bytes, PrimeProblem};
use crate::timing::{Contestant, Race, Times};

const ORDER: ByteOrder = ByteOrder::LittleEndian;

/// A power of a random element, by a random exponent as long as the prime. `prime` is an expression, or
/// the name of a group.
pub fn power(prime: &str, backend: Backend, timed: bool) -> Result<Times> {
    let p = match Group::named(prime).as_ref().map(Group::kind) {
        Some(GroupKind::Prime(p)) => BigUint::from_bytes_be(p),
        _ => parse_natural(prime)?,
    };
    let field = PrimeField::new(&p)?.with_backend(backend);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let (a, mut exponent) = (field.random(rng), field.random(rng).to_integer());
    exponent.set_bit(p.bits() - 1, true);
    let exponent = exponent.to_bytes_le();
    let peers = peers::modulo_prime(&PrimeProblem {
        prime: Bytes::of(&p.to_bytes_le()),
        a: Bytes::of(&a.to_bytes(ORDER)),
        exponent: Bytes::of(&exponent),
    });
    // Our powers stay in Montgomery's form, which saves two products in thousands.
    let ours = Ours { a, exponent: Exponent::from_le_bytes(&exponent) };
    Race::start(ours, peers, 1).finish(|ours, theirs| ours == theirs, timed)
}

struct Ours<'f> {
    a: Element<'f, PrimeField>,
    exponent: Exponent,
}

impl Contestant for Ours<'_> {
    fn run(&mut self, count: u64) {
        (0..count)
            .for_each(|_| self.a = self.a.pow(&self.exponent).expect("the exponent is positive"));
    }

    fn result(&self) -> Vec<u8> {
        self.a.to_bytes(ORDER)
    }
}
