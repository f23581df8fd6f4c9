//! `carryless field`.

use std::io::Write;

use anyhow::Result;
use carryless::{Backend, BinaryPolynomial, Error};
use serde_json::json;

use crate::domain::{Domain, DomainOptions, test_modulus};

/// Show a field's modulus, reduction method and back end
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless field --field 2^571
  carryless field --ring --modulus 'x^233 + x^36 + 1' --json")]
pub struct Describe {
    #[command(flatten)]
    domain: DomainOptions,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Describe {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let (kind, degree, modulus, reduction, factor) = match self.domain.open(backend)? {
            Domain::Field(field) => {
                ("field", field.degree(), field.modulus(), field.reduction(), None)
            }
            Domain::Ring(ring) => {
                let factor = match test_modulus(ring.clone()) {
                    Err(Error::Reducible(factor)) => Some(factor),
                    field => field.map(|_| None)?,
                };
                ("ring", ring.degree(), ring.modulus(), ring.reduction(), factor)
            }
        };
        if self.json {
            let mut report = modulus_json(&modulus);
            report["kind"] = kind.into();
            report["irreducible"] = factor.is_none().into();
            report["smallest_factor_degree"] = factor.map(|factor| factor.degree()).into();
            report["reduction"] = reduction.to_string().into();
            report["backend"] = backend.name().into();
            report["available_backends"] = Backend::available().map(Backend::name).collect();
            return Ok(writeln!(out, "{report:#}")?);
        }
        let name = if kind == "field" {
            format!("GF(2^{degree})")
        } else {
            format!("GF(2)[x]/(f), degree {degree}")
        };
        writeln!(out, "{kind:<10} {name}")?;
        writeln!(out, "modulus    {modulus}")?;
        writeln!(out, "in hex     {modulus:#x}")?;
        if let Some(factor) = factor {
            writeln!(out, "reducible  it has {factor}")?;
        }
        writeln!(out, "reduction  {reduction}")?;
        Ok(writeln!(out, "back end   {backend}")?)
    }
}

/// A modulus in each of its notations.
pub fn modulus_json(modulus: &BinaryPolynomial) -> serde_json::Value {
    json!({
        "characteristic": 2,
        "degree": modulus.degree(),
        "modulus": modulus.to_string(),
        "modulus_hex": format!("{modulus:#x}"),
        "modulus_exponents": modulus.exponents().collect::<Vec<_>>(),
    })
}
