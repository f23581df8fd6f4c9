//! `carryless speed`.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use carryless::ec::{Curve, PrivateKey, SigningKey};
use carryless::rand_core::SeedableRng;
use carryless::signature::Keypair;
use carryless::{Backend, BinaryField, Exponent, Hash, OddField, PowerTable, Ring};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use crate::domain::{Domain, DomainOptions};
use crate::progress::Activity;

const DEFAULT_DEGREES: [u32; 10] = [128, 163, 233, 283, 409, 571, 1024, 2048, 4096, 8192];
const DEFAULT_ODD_FIELDS: [(u64, u32); 3] = [(65437, 64), ((1 << 31) - 1, 33), ((1 << 61) - 1, 18)];

/// The nanoseconds that each named operation takes in one field or on one curve.
struct Row {
    name: String,
    times: Vec<(&'static str, f64)>,
}

const BATCH_TIME: Duration = Duration::from_micros(500);
const TOTAL_TIME: Duration = Duration::from_millis(40);

/// Time the constant-time operations on one core of this machine
///
/// Each figure is the least of many short batches of dependent operations. Exponents are as long as
/// the order of the field. With no field or curve given, a range of common ones is timed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless speed
  carryless speed --curve sect283k1
  carryless speed --field 65437^64
  carryless speed --field 2^571 --backend portable --json")]
pub struct Speed {
    #[command(flatten)]
    domain: DomainOptions,

    /// Time key generation, ECDH, signing and verifying on this curve
    #[arg(long, value_name = "NAME")]
    curve: Option<String>,

    /// Write JSON, with times in nanoseconds
    #[arg(long)]
    json: bool,
}

impl Speed {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let (mut domains, mut curves) = (Vec::new(), Vec::new());
        if let Some(name) = &self.curve {
            curves.push(
                Curve::named(name)
                    .with_context(|| format!("`{name}` is not a curve; see `carryless curves`"))?,
            );
        }
        if !self.domain.is_empty() {
            domains.push(self.domain.open(backend)?);
        } else if curves.is_empty() {
            for degree in DEFAULT_DEGREES {
                domains.push(Domain::Field(BinaryField::new(degree)?.with_backend(backend)));
            }
            for (p, degree) in DEFAULT_ODD_FIELDS {
                domains.push(Domain::Odd(OddField::new(p, degree)?.with_backend(backend).into()));
            }
            curves.extend(Curve::all().filter(|curve| curve.nist_name().is_some()));
        }
        let activity = Activity::start("timing");
        let in_domains: Vec<_> = domains.iter().map(measure_domain).collect();
        let on_curves = curves.iter().map(|curve| measure_curve(&curve.with_backend(backend)));
        let tables = [in_domains, on_curves.collect::<Result<_>>()?];
        drop(activity);

        if self.json {
            let results = tables.iter().flatten().flat_map(|Row { name, times }| {
                times.iter().map(move |(operation, time)| json!({ "domain": name, "operation": operation, "nanoseconds": time }))
            });
            let report =
                json!({ "backend": backend.name(), "results": results.collect::<Vec<_>>() });
            return Ok(writeln!(out, "{report:#}")?);
        }
        writeln!(out, "back end {backend}")?;
        for rows in tables.iter().filter(|rows| !rows.is_empty()) {
            let heading: String =
                rows[0].times.iter().map(|(name, _)| format!("{name:>12}")).collect();
            let width = rows.iter().fold(12, |width, row| row.name.len().max(width));
            writeln!(out, "\n{:width$}{heading}", "")?;
            for Row { name, times } in rows {
                let cells: String =
                    times.iter().map(|&(_, time)| format!("{:>12}", readable(time))).collect();
                writeln!(out, "{name:<width$}{cells}")?;
            }
        }
        Ok(())
    }
}

fn measure_domain(domain: &Domain) -> Row {
    match domain {
        Domain::Field(field) => measure_ring(format!("GF(2^{})", field.degree()), field),
        Domain::Ring(ring) => measure_ring(format!("ring {}", ring.degree()), ring),
        Domain::Odd(field) => {
            measure_ring(format!("GF({}^{})", field.characteristic(), field.degree()), &**field)
        }
    }
}

fn measure_ring(name: String, ring: &impl Ring) -> Row {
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

fn measure_curve(curve: &Curve) -> Result<Row> {
    curve.precompute();
    let scalar = vec![0x5a; curve.scalar_len() - 1];
    let key = PrivateKey::from_bytes(curve, &scalar)?;
    let signer = SigningKey::new(key.clone(), Hash::Sha256);
    let (verifier, signature) = (signer.verifying_key(), signer.sign_prehashed(&[1; 32])?);
    let mut digest = [0; 32];
    let times = vec![
        ("key pair", time(|| drop(black_box(PrivateKey::from_bytes(curve, &scalar))))),
        ("ECDH", time(|| drop(black_box(key.diffie_hellman(key.public_key()))))),
        (
            "sign",
            time(|| {
                // A new digest each time, so that rejected nonces weigh as they do in use.
                digest[0] = u8::wrapping_add(digest[0], 1);
                black_box(signer.sign_prehashed(&digest).is_ok());
            }),
        ),
        ("verify", time(|| _ = black_box(verifier.verify_prehashed(&[1; 32], &signature)))),
    ];
    Ok(Row { name: curve.to_string(), times })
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

/// A time to three significant digits.
fn readable(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    let value = nanoseconds / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
