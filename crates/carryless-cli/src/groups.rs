//! `carryless groups`.

use std::io::Write;

use anyhow::Result;
use carryless::group::Group;
use serde_json::Value;

use crate::report::write_report;
use crate::{describe, named};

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
            return write_report(&describe::group(&named::group(name)?, true), self.json, out);
        }
        if self.json {
            let groups: Value = Group::all().map(|group| describe::group(&group, true)).collect();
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
                &describe::field_name(&group),
                &field_bits,
                &order_bits,
                &strength,
            ])?;
        }
        Ok(())
    }
}
