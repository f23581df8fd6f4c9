//! Timing the operations of a field, a curve or a group.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use carryless::keyfile::{Parameters, SignatureFormat};
use carryless::rand_core::SeedableRng;
use carryless::{AnyRing, Exponent, Hash, PowerTable, Ring};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::random;

const BATCH_TIME: Duration = Duration::from_micros(500);
const TOTAL_TIME: Duration = Duration::from_millis(40);

/// The nanoseconds that each named operation takes.
pub struct Row {
    pub name: String,
    pub times: Vec<(&'static str, f64)>,
}

pub fn ring(ring: &AnyRing) -> Row {
    let name = match ring.as_field() {
        Some(field) => crate::report::field_name(field),
        None => format!("ring {}", ring.degree()),
    };
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let bits = (ring.characteristic().pow(ring.degree()) - 1u8).bits() as u32;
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

/// `agreeing` and `signing` have the same group, and `agreement` is the name of its protocol.
pub fn keys(agreement: &'static str, agreeing: &Parameters, signing: &Parameters) -> Result<Row> {
    let (group, rng) = (signing.group(), &mut random::system()?);
    group.precompute();
    let (key, signer) = (agreeing.generate_insecure(rng), signing.generate_insecure(rng));
    let (scalar, peer, verifier) = (key.to_bytes(), key.public_key(), signer.public_key());
    let (hash, format) = (Hash::Sha256, SignatureFormat::Raw);
    let sign = |digest: &[u8]| signer.sign_prehashed(hash, digest, &[], format);
    let signature = sign(&[1; 32])?;
    let verify = || verifier.verify_prehashed(hash, &[1; 32], &signature, format);
    let times = vec![
        ("key pair", time(|| drop(black_box(agreeing.private_key(&scalar))))),
        (agreement, time(|| drop(black_box(key.diffie_hellman(&peer))))),
        ("sign", time_signing(sign)),
        ("verify", time(|| _ = black_box(verify()))),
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
