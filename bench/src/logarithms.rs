//! The rows on discrete logarithms.

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{
    AnyField, Backend, BigUint, ByteOrder, Element, Field, FieldSpec, Modulus, Ring, threads,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::fields::word_bytes;
use crate::peers::{self, Bytes, LogarithmProblem};
use crate::timing::{Contestant, Race, Times};

/// That of a random element, to the least primitive element as the base.
pub fn run(order: &str, backend: Backend, timed: bool) -> Result<Times> {
    let field = order.parse::<FieldSpec>()?.open(None)?.with_backend(backend);
    let (a, base) =
        (field.random(&mut Xoshiro256PlusPlus::seed_from_u64(2)), field.primitive_element()?);
    let words = |integers: Vec<BigUint>| {
        word_bytes(integers.iter().map(|c| c.iter_u64_digits().next().unwrap_or(0)))
    };
    let modulus = match field.modulus() {
        Modulus::Binary(f) => word_bytes(f.as_words().iter().copied()),
        f => words(f.coefficients()),
    };
    let encode = |a: &Element<AnyField>| match field {
        AnyField::Binary(_) => a.to_bytes(ByteOrder::LittleEndian),
        _ => words(a.integer_coefficients()),
    };
    let [a_bytes, base_bytes] = [&a, &base].map(encode);
    let problem = LogarithmProblem {
        characteristic: field.characteristic().try_into()?,
        modulus: Bytes::of(&modulus),
        a: Bytes::of(&a_bytes),
        base: Bytes::of(&base_bytes),
    };
    let peers = peers::for_logarithm(&problem, field.byte_len());
    let ours = Ours { a, base, logarithm: BigUint::ZERO };
    let agree =
        |ours: &[u8], theirs: &[u8]| BigUint::from_bytes_le(ours) == BigUint::from_bytes_le(theirs);
    threads::with_limit(1, || Race::start(ours, peers, 1).finish(agree, timed))
}

struct Ours<'f> {
    a: Element<'f, AnyField>,
    base: Element<'f, AnyField>,
    logarithm: BigUint,
}

impl Contestant for Ours<'_> {
    fn run(&mut self, count: u64) {
        for _ in 0..count {
            self.logarithm = self.a.log_vartime(&self.base).expect("the base is primitive");
        }
    }

    fn result(&self) -> Vec<u8> {
        self.logarithm.to_bytes_le()
    }
}
