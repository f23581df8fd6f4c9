//! `carryless field`.

use std::io::Write;

use anyhow::Result;
use carryless::{Backend, Error, Factor, OddField, Reduction};

use crate::domain::{Domain, DomainOptions, test_modulus};
use crate::report::{modulus_json, odd_modulus_json, oef_types};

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
    domain: DomainOptions,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Field {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let domain = self.domain.or_field(self.name.as_deref()).open(backend)?;
        let (kind, degree, modulus, reduction, factor) = match domain {
            Domain::Field(field) => {
                ("field", field.degree(), field.modulus(), field.reduction(), None)
            }
            Domain::Odd(field) => return self.describe_odd(&field, out),
            Domain::Ring(ring) => {
                let factor = match test_modulus(ring.clone()) {
                    Err(Error::Reducible(factor)) => Some(factor),
                    field => field.map(|_| None)?,
                };
                ("ring", ring.degree(), ring.modulus(), ring.reduction(), factor)
            }
        };
        if self.json {
            let report = with_methods(modulus_json(&modulus), kind, factor, reduction, backend);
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

    fn describe_odd(&self, field: &OddField, out: &mut impl Write) -> Result<()> {
        let (p, reduction, backend) = (field.characteristic(), field.reduction(), field.backend());
        let types = field
            .omega()
            .filter(|_| field.degree() > 1)
            .map_or(Vec::new(), |omega| oef_types(p, omega == 2));
        if self.json {
            let mut report = odd_modulus_json(&field.modulus());
            report["omega"] = field.omega().into();
            report["types"] = types.into();
            let report = with_methods(report, "field", None, reduction, backend);
            return Ok(writeln!(out, "{report:#}")?);
        }
        writeln!(out, "field      GF({p}^{})", field.degree())?;
        writeln!(out, "modulus    {}", field.modulus())?;
        if !types.is_empty() {
            writeln!(out, "type       {}", types.join(", "))?;
        }
        writeln!(out, "reduction  {reduction}")?;
        Ok(writeln!(out, "back end   {backend}")?)
    }
}

fn with_methods(
    mut report: serde_json::Value,
    kind: &str,
    factor: Option<Factor>,
    reduction: Reduction,
    backend: Backend,
) -> serde_json::Value {
    report["kind"] = kind.into();
    report["irreducible"] = factor.is_none().into();
    report["smallest_factor_degree"] = factor.map(|factor| factor.degree()).into();
    report["reduction"] = reduction.to_string().into();
    report["backend"] = backend.name().into();
    report["available_backends"] = Backend::available().map(Backend::name).collect();
    report
}
