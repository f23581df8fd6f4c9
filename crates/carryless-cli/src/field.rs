//! `carryless field`.

use std::io::Write;

use anyhow::Result;
use carryless::{AnyField, AnyRing, Backend, Error, Modulus, Ring};

use crate::report::{field_name, modulus_json, oef_types};
use crate::ring_options::{RingOptions, test_modulus};

/// Show a field's modulus, reduction method and back end
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless field --field 2^571
  carryless field '(2^31-1)^33'
  carryless field --ring --modulus 'x^233 + x^36 + 1' --json")]
pub struct Field {
    /// The same as --field
    #[arg(value_name = "FIELD", conflicts_with = "field")]
    name: Option<String>,

    #[command(flatten)]
    ring: RingOptions,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Field {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let ring = self.ring.or_field(self.name.as_deref()).open(backend)?;
        let (degree, modulus) = (ring.degree(), ring.modulus());
        let (kind, name, factor) = match (ring.as_field(), format!("GF(2)[x]/(f), degree {degree}"))
        {
            (Some(field), _) => ("field", field_name(field), None),
            (None, name) => match test_modulus(&modulus) {
                Err(Error::Reducible(factor)) => ("ring", name, Some(factor)),
                field => field.map(|_| ("ring", name, None))?,
            },
        };
        let (mut report, mut types) = (modulus_json(&modulus), Vec::new());
        if let AnyRing::Field(AnyField::Odd(field)) = &ring {
            let omega = field.omega().filter(|_| degree > 1);
            types = omega.map_or(types, |omega| oef_types(field.characteristic(), omega == 2));
            report["omega"] = field.omega().into();
            report["types"] = types.clone().into();
        }
        let (reduction, backend) = (ring.reduction(), ring.backend());
        if self.json {
            report["kind"] = kind.into();
            report["irreducible"] = factor.is_none().into();
            report["smallest_factor_degree"] = factor.map(|factor| factor.degree()).into();
            report["reduction"] = reduction.to_string().into();
            report["backend"] = backend.name().into();
            report["available_backends"] = Backend::available().map(Backend::name).collect();
            return Ok(writeln!(out, "{report:#}")?);
        }
        writeln!(out, "{kind:<10} {name}")?;
        writeln!(out, "modulus    {modulus}")?;
        if let Modulus::Binary(modulus) = modulus {
            writeln!(out, "in hex     {modulus:#x}")?;
        }
        if !types.is_empty() {
            writeln!(out, "type       {}", types.join(", "))?;
        }
        if let Some(factor) = factor {
            writeln!(out, "reducible  it has {factor}")?;
        }
        writeln!(out, "reduction  {reduction}")?;
        Ok(writeln!(out, "back end   {backend}")?)
    }
}
