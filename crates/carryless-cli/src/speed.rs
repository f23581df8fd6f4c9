//! `carryless speed`.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{Backend, BinaryField, Element, Exponent, PowerTable, Ring};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use crate::domain::{Domain, DomainOptions};
use crate::progress::Activity;

const DEFAULT_DEGREES: [u32; 10] = [128, 163, 233, 283, 409, 571, 1024, 2048, 4096, 8192];
const OPERATIONS: [&str; 5] = ["product", "square", "inverse", "power", "fixed-base"];

const BATCH_TIME: Duration = Duration::from_micros(500);
const TOTAL_TIME: Duration = Duration::from_millis(40);

/// Time the constant-time operations on one core of this machine
///
/// Each figure is the least of many short batches of dependent operations. Exponents are as long as
/// the degree. With no field given, a range of common ones is timed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless speed
  carryless speed --field sect283k1 --backend portable --json")]
pub struct Speed {
    #[command(flatten)]
    domain: DomainOptions,

    /// Write JSON, with times in nanoseconds
    #[arg(long)]
    json: bool,
}

impl Speed {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let domains = if self.domain.is_empty() {
            let open = |&m| Ok(Domain::Field(BinaryField::new(m)?.with_backend(backend)));
            DEFAULT_DEGREES.iter().map(open).collect::<Result<_>>()?
        } else {
            vec![self.domain.open(backend)?]
        };
        let activity = Activity::start("timing");
        let rows = domains.iter().map(measure_domain).collect::<Result<Vec<_>>>()?;
        drop(activity);

        if self.json {
            let results = rows.iter().flat_map(|(name, times)| {
                OPERATIONS.iter().zip(times).map(move |(operation, time)| {
                    json!({ "domain": name, "operation": operation, "nanoseconds": time })
                })
            });
            let report =
                json!({ "backend": backend.name(), "results": results.collect::<Vec<_>>() });
            return Ok(writeln!(out, "{report:#}")?);
        }
        let mut write_row = |name: &str, cells: [String; 5]| {
            writeln!(out, "{name:<14}{}", cells.map(|cell| format!("{cell:>12}")).concat())
        };
        write_row(backend.name(), OPERATIONS.map(String::from))?;
        for (name, times) in &rows {
            write_row(name, times.map(readable))?;
        }
        Ok(())
    }
}

fn measure_domain(domain: &Domain) -> Result<(String, [f64; 5])> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    Ok(match domain {
        Domain::Field(field) => {
            let (m, a) = (field.degree(), field.random(rng));
            (format!("GF(2^{m})"), measure(&a, m, &Exponent::random(m, rng))?)
        }
        Domain::Ring(ring) => {
            let (m, a) = (ring.degree(), ring.random(rng));
            (format!("ring {m}"), measure(&a, m, &Exponent::random(m, rng))?)
        }
    })
}

/// The nanoseconds for each of [`OPERATIONS`].
fn measure<R: Ring>(a: &Element<R>, degree: u32, exponent: &Exponent) -> Result<[f64; 5]> {
    let table = PowerTable::new(a, degree);
    let mut b = a.clone();
    let times = [
        time(|| b *= a),
        time(|| b = b.square()),
        time(|| b = b.invert().unwrap_or_else(|_| a.clone())),
        time(|| drop(black_box(a.pow(exponent)))),
        time(|| drop(black_box(table.pow(exponent)))),
    ];
    black_box(b);
    Ok(times)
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
