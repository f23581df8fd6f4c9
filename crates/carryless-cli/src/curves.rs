//! `carryless curves`.

use std::io::Write;

use anyhow::{Context, Result};
use carryless::ec::Curve;
use serde_json::{Value, json};

use crate::report::{integer, write_report};

/// List the named curves, or show one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless curves
  carryless curves K-283 --json")]
pub struct Curves {
    /// Show this curve's parameters
    curve: Option<String>,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Curves {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        if let Some(name) = &self.curve {
            return write_report(&describe(&named(name)?, true), self.json, out);
        }
        if self.json {
            let curves: Value = Curve::all().map(|curve| describe(&curve, true)).collect();
            return Ok(writeln!(out, "{curves:#}")?);
        }
        let mut row = |[name, nist, degree, bits, oid, note]: [&str; 6]| {
            let line = format!("{name:<24} {nist:<6} {degree:>6} {bits:>10}  {oid:<21} {note}");
            writeln!(out, "{}", line.trim_end())
        };
        row(["name", "NIST", "degree", "order bits", "OID", ""])?;
        for curve in Curve::all() {
            row([
                curve.name().unwrap_or_default(),
                curve.nist_name().unwrap_or_default(),
                &curve.degree().to_string(),
                &curve.order_bits().to_string(),
                curve.oid().unwrap_or_default(),
                curve.weakness().map_or("", |_| "weak"),
            ])?;
        }
        Ok(())
    }
}

pub fn named(name: &str) -> Result<Curve> {
    Curve::named(name).with_context(|| {
        format!("`{name}` is not a known binary curve; `carryless curves` lists them")
    })
}

/// A curve's names and size, and on request its numbers, in hex.
pub fn describe(curve: &Curve, with_numbers: bool) -> Value {
    let mut report = json!({
        "curve": curve.name(),
        "nist_name": curve.nist_name(),
        "oid": curve.oid(),
        "degree": curve.degree(),
        "order_bits": curve.order_bits(),
        "weakness": curve.weakness().map(|weakness| weakness.to_string()),
    });
    if with_numbers {
        let parameters = curve.parameters();
        report["modulus"] = parameters.modulus.to_string().into();
        report["a"] = integer(&parameters.a).into();
        report["b"] = integer(&parameters.b).into();
        report["generator"] = hex::encode(parameters.generator).into();
        report["order"] = integer(&parameters.order).into();
        report["cofactor"] = parameters.cofactor.as_deref().map(integer).into();
    }
    report
}
