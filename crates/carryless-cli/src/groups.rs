//! `carryless groups`.

use std::io::Write;

use anyhow::{Context, Result};
use carryless::group::{Group, Setting};
use serde_json::{Value, json};

use crate::curves;
use crate::report::{integer, write_report};

/// List the named groups for Diffie-Hellman, DSA and ElGamal, or show one
///
/// The strength is the base-2 logarithm of the work to find a private key, by NIST's estimates.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless groups
  carryless groups ffdhe2048 --json")]
pub struct Groups {
    /// Show this group's parameters
    group: Option<String>,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Groups {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        if let Some(name) = &self.group {
            return write_report(&describe(&named(name)?, true), self.json, out);
        }
        if self.json {
            let groups: Value = Group::all().map(|group| describe(&group, true)).collect();
            return Ok(writeln!(out, "{groups:#}")?);
        }
        let mut row = |[name, field, field_bits, order_bits, strength]: [&str; 5]| {
            writeln!(out, "{name:<13} {field:<13} {field_bits:>10} {order_bits:>10}  {strength}")
        };
        row(["name", "field", "field bits", "order bits", "strength"])?;
        for group in Group::all() {
            let strength = match (group.security_bits(), group.weakness()) {
                (Some(bits), None) => bits.to_string(),
                (Some(bits), Some(_)) => format!("{bits}, weak"),
                (None, _) => "broken".into(),
            };
            let [field_bits, order_bits] =
                [group.field_bits(), group.order_bits()].map(|bits| bits.to_string());
            row([
                group.name().unwrap_or_default(),
                &field_name(&group),
                &field_bits,
                &order_bits,
                &strength,
            ])?;
        }
        Ok(())
    }
}

pub fn named(name: &str) -> Result<Group> {
    Group::named(name)
        .with_context(|| format!("`{name}` is not a known group; `carryless groups` lists them"))
}

fn field_name(group: &Group) -> String {
    match group.setting() {
        Setting::Prime(_) => "GF(p)".into(),
        Setting::Odd(field) => format!("GF({}^{})", field.characteristic(), field.degree()),
        _ => format!("GF(2^{})", group.field_bits()),
    }
}

/// A group's name and size, and on request its numbers, in hex.
pub fn describe(group: &Group, with_numbers: bool) -> Value {
    let modulus = match group.setting() {
        Setting::Curve(curve) => return curves::describe(curve, with_numbers),
        Setting::Prime(p) => Some(integer(p)),
        Setting::Binary(field) => Some(field.modulus().to_string()),
        Setting::Odd(field) => Some(field.modulus().to_string()),
        _ => None,
    };
    let mut report = json!({
        "group": group.name(),
        "field": field_name(group),
        "field_bits": group.field_bits(),
        "order_bits": group.order_bits(),
        "strength": group.security_bits(),
        "weakness": group.weakness().map(|weakness| weakness.to_string()),
    });
    if with_numbers {
        report["modulus"] = modulus.into();
        report["order"] = integer(&group.order()).into();
        report["generator"] = integer(&group.generator().to_bytes()).into();
    }
    report
}
