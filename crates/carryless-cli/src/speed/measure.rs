//! Timing the operations of a field, a curve or a group.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use carryless::ec::{Curve, PrivateKey, SigningKey};
use carryless::group::Group;
use carryless::rand_core::SeedableRng;
use carryless::signature::Keypair;
use carryless::{Exponent, Hash, PowerTable, Ring, dh, dsa};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::domain::Domain;
use crate::random;

const BATCH_TIME: Duration = Duration::from_micros(500);
const TOTAL_TIME: Duration = Duration::from_millis(40);

/// The nanoseconds that each named operation takes.
pub struct Row {
    pub name: String,
    pub times: Vec<(&'static str, f64)>,
}

pub fn domain(domain: &Domain) -> Row {
    match domain {
        Domain::Field(field) => in_ring(format!("GF(2^{})", field.degree()), field),
        Domain::Ring(ring) => in_ring(format!("ring {}", ring.degree()), ring),
        Domain::Odd(field) => {
            in_ring(format!("GF({}^{})", field.characteristic(), field.degree()), &**field)
        }
    }
}

fn in_ring(name: String, ring: &impl Ring) -> Row {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let bits = ((ring.characteristic() as f64).log2() * f64::from(ring.degree())).ceil() as u32;
    let (a, exponent) = (ring.random(rng), Exponent::random(bits, rng));
    let (table, mut b) = (PowerTable::new(&a, bits), a.clone());
    let times = vec![
        ("product", time(|| b *= &a)),
        ("square", time(|| b = b.square())),
        ("inverse", time(|| b = b.invert().unwrap_or_else(|_| a.clone()))),
        ("power", time(|| drop(black_box(a.pow(&exponent))))),
        ("fixed-base", time(|| drop(black_box(table.pow(&exponent))))),
    ];
    black_box(b);
    Row { name, times }
}

pub fn curve(curve: &Curve) -> Result<Row> {
    curve.precompute();
    let scalar = vec![0x5a; curve.scalar_len() - 1];
    let key = PrivateKey::from_bytes(curve, &scalar)?;
    let signer = SigningKey::new(key.clone(), Hash::Sha256);
    let (verifier, signature) = (signer.verifying_key(), signer.sign_prehashed(&[1; 32])?);
    let times = vec![
        ("key pair", time(|| drop(black_box(PrivateKey::from_bytes(curve, &scalar))))),
        ("ECDH", time(|| drop(black_box(key.diffie_hellman(key.public_key()))))),
        ("sign", time_signing(|digest| signer.sign_prehashed(digest))),
        ("verify", time(|| _ = black_box(verifier.verify_prehashed(&[1; 32], &signature)))),
    ];
    Ok(Row { name: curve.to_string(), times })
}

pub fn group(group: &Group) -> Result<Row> {
    group.precompute();
    let rng = &mut random::system()?;
    let key = dh::PrivateKey::generate_insecure(group, rng);
    let scalar = key.to_bytes();
    let signer = dsa::SigningKey::new(dsa::PrivateKey::generate_insecure(group, rng), Hash::Sha256);
    let (verifier, signature) = (signer.verifying_key(), signer.sign_prehashed(&[1; 32])?);
    let times = vec![
        ("key pair", time(|| drop(black_box(dh::PrivateKey::from_bytes(group, &scalar))))),
        ("DH", time(|| drop(black_box(key.diffie_hellman(key.public_key()))))),
        ("sign", time_signing(|digest| signer.sign_prehashed(digest))),
        ("verify", time(|| _ = black_box(verifier.verify_prehashed(&[1; 32], &signature)))),
    ];
    Ok(Row { name: group.to_string(), times })
}

/// Each call gets a new digest, so that rejected nonces weigh as they do in use.
fn time_signing<T>(sign: impl Fn(&[u8]) -> T) -> f64 {
    let mut digest = [0u8; 32];
    time(|| {
        digest[0] = digest[0].wrapping_add(1);
        black_box(sign(&digest));
    })
}

/// The least time of one call, in nanoseconds.
fn time(mut operation: impl FnMut()) -> f64 {
    let (start, mut calls, mut least) = (Instant::now(), 1u32, f64::INFINITY);
    while least.is_infinite() || start.elapsed() < TOTAL_TIME {
        let batch = Instant::now();
        (0..calls).for_each(|_| operation());
        match batch.elapsed() {
            short if short < BATCH_TIME => calls *= 2,
            elapsed => least = least.min(elapsed.as_nanos() as f64 / f64::from(calls)),
        }
    }
    least
}
