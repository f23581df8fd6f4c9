//! The rows in fields: carryless through its public API, on a field that is chosen at run time.

use std::hint::black_box;

use anyhow::Result;
use carryless::rand_core::{Rng, SeedableRng};
use carryless::{
    Backend, BinaryField, BinaryPolynomial, ByteOrder, Element, Exponent, IrreducibleSearch,
    OddField, OddPolynomial, PowerTable, Ring, SmallCharacteristic,
};
use num_bigint::BigUint;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::peers::{self, Bytes, FieldProblem, PeerOperation, Peers};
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
    // In one power these take over 50 times as long as NTL, and up to seconds, so a timed run leaves them out.
    let left_out: &[_] = match (operation, modulus) {
        (FieldOperation::Power, Modulus::Dense(_)) if timed => &[peers::FLINT, peers::OPENSSL],
        (FieldOperation::Power, _) if timed => &[peers::FLINT],
        _ => &[],
    };
    let modulus = word_bytes(field.modulus().as_words().iter().copied());
    race(operation, &modulus, [a, b], &exponent, left_out, timed)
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
    race(operation, &modulus, [field.random(rng), field.random(rng)], &exponent, &[], timed)
}

fn race<'r, R: SmallCharacteristic>(
    operation: FieldOperation,
    modulus: &[u8],
    [a, b]: [Element<'r, R>; 2],
    exponent: &[u8],
    left_out: &[&str],
    timed: bool,
) -> Result<Times> {
    let chain = |chain, b: &Element<'r, R>| Ours {
        chain,
        a: a.clone(),
        b: b.clone(),
        exponent: Exponent::from_le_bytes(exponent),
    };
    let beside_peers = |operation, ours, checked_calls| {
        let mut peers = peers::in_field(&FieldProblem {
            operation,
            characteristic: characteristic(a.ring()),
            modulus: Bytes::of(modulus),
            a: Bytes::of(&encode(&a)),
            b: Bytes::of(&encode(&b)),
            exponent: Bytes::of(exponent),
        });
        peers.retain(|name, _| !left_out.contains(name));
        Race::start(chain(ours, &b), peers, checked_calls)
    };
    // With b = a, the first steps of the two chains give the same value.
    let beside_ourselves = |ours, name, other| {
        Race::start(chain(ours, &a), Peers::from([(name, chain(other, &a))]), 1)
    };
    let race = match operation {
        // One power is already thousands of products, and takes the slowest peer seconds.
        FieldOperation::Power => beside_peers(PeerOperation::Power, Chain::Power, 1),
        FieldOperation::Product => beside_peers(PeerOperation::Product, Chain::Product, 20),
        FieldOperation::Inverse => beside_peers(PeerOperation::Inverse, Chain::Inverse, 20),
        FieldOperation::Square => beside_ourselves(Chain::Square, "our product", Chain::Product),
        FieldOperation::FixedBasePower => {
            let bits = BigUint::from_bytes_le(exponent).bits().try_into()?;
            beside_ourselves(Chain::FixedBase(PowerTable::new(&a, bits)), "our power", Chain::Power)
        }
    };
    race.finish(|ours, theirs| ours == theirs, timed)
}

/// As `Bytes` in `peers/peer.h` says.
pub fn encode<R: SmallCharacteristic>(a: &Element<R>) -> Vec<u8> {
    if characteristic(a.ring()) == 2 { a.to_bytes(ORDER) } else { word_bytes(a.coefficients()) }
}

pub fn characteristic(ring: &impl SmallCharacteristic) -> u64 {
    ring.small_characteristic().expect("it is small")
}

pub fn word_bytes(words: impl Iterator<Item = u64>) -> Vec<u8> {
    words.flat_map(u64::to_le_bytes).collect()
}

/// The first three are the same chains as in `peers/peer.h`.
enum Chain<'f, R: Ring> {
    Power,
    Product,
    Inverse,
    Square,
    FixedBase(PowerTable<'f, R>),
}

struct Ours<'f, R: Ring> {
    chain: Chain<'f, R>,
    a: Element<'f, R>,
    b: Element<'f, R>,
    exponent: Exponent,
}

impl<R: SmallCharacteristic> Contestant for Ours<'_, R> {
    fn run(&mut self, count: u64) {
        let Self { chain, a, b, exponent } = self;
        let positive = "the exponent is positive";
        match chain {
            Chain::Power => (0..count).for_each(|_| *a = a.pow(&*exponent).expect(positive)),
            Chain::Product => (0..count).for_each(|_| *a *= &*b),
            Chain::Inverse => {
                (0..count).for_each(|_| *a = a.invert().expect("a is random, so not zero") + &*b);
            }
            Chain::Square => (0..count).for_each(|_| *a = a.square()),
            Chain::FixedBase(table) => {
                (0..count).for_each(|_| *a = black_box(table.pow(&*exponent)).expect(positive));
            }
        }
    }

    fn result(&self) -> Vec<u8> {
        encode(&self.a)
    }
}
