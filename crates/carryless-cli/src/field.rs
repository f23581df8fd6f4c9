//! `carryless field`.

use std::io::Write;

use anyhow::Result;
use carryless::{AnyField, AnyRing, Backend, Error, Field as _, Modulus, Ring};

use crate::effort::EffortOptions;
use crate::progress::Activity;
use crate::report::{field_name, modulus_json, oef_types};
use crate::ring_options::{RingOptions, test_modulus};

/// Show a field's modulus, reduction method and back end
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless field --field 2^571
  carryless field aes --structure
  carryless field '(2^31-1)^33'
  carryless field --ring --modulus 'x^233 + x^36 + 1' --json")]
pub struct Field {
    /// The same as --field
    #[arg(value_name = "FIELD", conflicts_with = "field")]
    name: Option<String>,

    #[command(flatten)]
    ring: RingOptions,

    /// Also show the factors of p^m - 1, the order of x, and the least primitive element
    #[arg(long, conflicts_with = "ring")]
    structure: bool,

    #[command(flatten)]
    effort: EffortOptions,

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
        let structure =
            ring.as_field().filter(|_| self.structure).map(|field| self.structure(field));
        let structure = structure.transpose()?;
        if self.json {
            for (key, _, value) in structure.into_iter().flatten() {
                report[key] = value.into();
            }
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
        writeln!(out, "back end   {backend}")?;
        for (_, label, value) in structure.into_iter().flatten() {
            let unknown = "unknown, as a factor is composite; see --factors and --insist";
            writeln!(out, "{label:<10} {}", value.as_deref().unwrap_or(unknown))?;
        }
        Ok(())
    }

    /// Each row's key in JSON, its label, and its value if that can be found.
    fn structure(&self, field: &AnyField) -> Result<[(&str, &str, Option<String>); 3]> {
        let factors = self.effort.factor(&field.characteristic(), field.degree())?;
        let power =
            |base: String, exponent| if exponent > 1 { format!("{base}^{exponent}") } else { base };
        let primes = factors.known_primes().iter().map(|(p, count)| power(p.to_string(), *count));
        let composites = factors.composites().iter();
        let composites = composites
            .map(|(n, count)| power(format!("(a composite of {} bits)", n.bits()), *count));
        let product = primes.chain(composites).reduce(|product, factor| product + " * " + &factor);
        let _activity = Activity::start("searching for a generator");
        let order_of_x = match field.x().multiplicative_order_vartime() {
            Err(Error::NotAUnit) => Some("none, as x is 0".into()),
            order => order.ok().map(|order| order.to_string()),
        };
        Ok([
            ("units", "units", product.or_else(|| Some("1".into()))),
            ("order_of_x", "order of x", order_of_x),
            (
                "primitive_element",
                "generator",
                field.primitive_element().ok().map(|g| g.to_string()),
            ),
        ])
    }
}
