//! A statistical timing test of the real instructions, after Reparaz, Balasch and Verbauwhede's
//! "dudect". Run it by hand on a quiet machine:
//!
//! ```sh
//! cargo run --release --manifest-path timing/Cargo.toml --bin statistics -- [SAMPLES]
//! ```
//!
//! Each operation is timed on a fixed secret and on random ones, in random order, and Welch's t
//! compares the two sets of times. A large t shows a leak. A small one does not prove there is none.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use carryless::ec::{Curve, PrivateKey, SigningKey};
use carryless::rand_core::{Rng, SeedableRng};
use carryless::{Backend, BinaryField, Exponent, Hash, IrreducibleSearch, OddField};
use chacha20::ChaCha8Rng;

/// dudect's threshold for a probable leak.
const LEAK: f64 = 10.0;
const BATCH: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let samples = std::env::args().nth(1).map_or(Ok(200_000), |text| text.parse())?;
    println!("{samples} samples each, on {}; |t| above {LEAK} is a leak", Backend::fastest());
    let mut results = Vec::new();
    let mut record = |name: String, t: f64| {
        println!("{name:<32} |t| = {t:.1}");
        results.push(t);
    };

    let dense = IrreducibleSearch::new(640).random(&mut ChaCha8Rng::seed_from_u64(3))?;
    let fields =
        [BinaryField::new(233)?, BinaryField::new(1024)?, BinaryField::with_modulus(&dense)?];
    for field in fields {
        let m = field.degree();
        let (base, length) = (field.parse("1/(x+1)")?, m as usize / 8);
        let element =
            |bytes: &[u8]| field.element_from_bytes(bytes, carryless::ByteOrder::BigEndian).ok();
        record(
            format!("power in GF(2^{m})"),
            t_value(samples, length, Exponent::from_be_bytes, |e| base.pow(e)),
        );
        record(
            format!("inverse in GF(2^{m})"),
            t_value(samples, length, element, |a| a.as_ref().map(|a| a.invert())),
        );
    }
    for (p, m) in [(65437, 64), ((1 << 61) - 1, 18)] {
        let field = OddField::new(p, m)?;
        let base = field.parse("1/(x+3)")?;
        let element =
            |bytes: &[u8]| field.element_from_bytes(bytes, carryless::ByteOrder::BigEndian).ok();
        record(
            format!("power in GF(p^{m})"),
            t_value(samples, 128, Exponent::from_be_bytes, |e| base.pow(e)),
        );
        record(
            format!("inverse in GF(p^{m})"),
            t_value(samples, 127, element, |a| a.as_ref().map(|a| a.invert())),
        );
    }
    for curve in [Curve::SECT233K1, Curve::SECT283R1] {
        curve.precompute();
        let length = curve.scalar_len() - 1;
        let key = |bytes: &[u8]| {
            PrivateKey::from_bytes(&curve, bytes).expect("the scalar is short and not zero")
        };
        let peer = key(b"peer").public_key().clone();
        record(
            format!("public key on {curve}"),
            t_value(samples, length, <[u8]>::to_vec, |bytes| key(bytes)),
        );
        record(
            format!("ECDH on {curve}"),
            t_value(samples, length, key, |key| key.diffie_hellman(&peer)),
        );
    }
    // The order of this curve is so near a power of two that no nonce is rejected. The digest is
    // random in both sets, or the time to make a public r would be fixed in one of them.
    let digests = &mut ChaCha8Rng::seed_from_u64(2);
    let signer = |bytes: &[u8]| {
        let key = PrivateKey::from_bytes(&Curve::SECT283R1, bytes)
            .expect("the scalar is short and not zero");
        (SigningKey::new(key, Hash::Sha256), Hash::Sha256.digest(&digests.next_u64().to_le_bytes()))
    };
    record(
        "signing on sect283r1".into(),
        t_value(samples, 35, signer, |(key, digest)| key.sign_prehashed(digest)),
    );

    let field = BinaryField::new(233)?;
    let control = t_value(samples, 29, Exponent::from_be_bytes, |e| field.x().pow_vartime(e));
    println!("{:<32} |t| = {control:.1}", "control, which must leak");
    match (control > LEAK, results.iter().all(|&t| t < LEAK)) {
        (true, true) => Ok(()),
        (true, false) => Err("an operation leaks".into()),
        (false, _) => Err("the control was not caught, so this run shows nothing".into()),
    }
}

/// The largest |t| between the secret 1 and random secrets of `length` bytes, over several cut-offs
/// that leave out the slowest times, which are mostly interruptions.
fn t_value<S, R>(
    samples: usize,
    length: usize,
    mut prepare: impl FnMut(&[u8]) -> S,
    operation: impl Fn(&S) -> R,
) -> f64 {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut times = Vec::new();
    for _ in 0..samples.div_ceil(BATCH) {
        let mut draw = || {
            let (is_random, mut bytes) = (rng.next_u32() % 2 == 1, vec![0; length]);
            if is_random {
                rng.fill_bytes(&mut bytes);
            }
            bytes[length - 1] |= 1;
            (is_random, prepare(&bytes))
        };
        let batch: Vec<_> = (0..BATCH).map(|_| draw()).collect();
        for (is_random, secret) in &batch {
            let start = Instant::now();
            black_box(operation(black_box(secret)));
            times.push((start.elapsed(), *is_random));
        }
    }
    // Sorting on the time alone keeps ties in their random order.
    times.sort_by_key(|&(time, _)| time);
    let t_of_fastest = |percent: usize| {
        let kept = &times[..times.len() * percent / 100];
        let [(fixed, fixed_error), (random, random_error)] = [false, true].map(|class| {
            let times = kept
                .iter()
                .filter(|sample| sample.1 == class)
                .map(|sample| sample.0.as_nanos() as f64);
            let count = times.clone().count() as f64;
            let mean = times.clone().sum::<f64>() / count;
            (mean, times.map(|time| (time - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)))
        });
        (fixed - random).abs() / (fixed_error + random_error).sqrt()
    };
    [10, 50, 90, 99].map(t_of_fastest).into_iter().fold(0.0, f64::max)
}
