//! The options that choose a field or a ring.

use anyhow::{Context, Result, anyhow, bail, ensure};
use carryless::{Backend, BinaryField, BinaryPolynomial, BinaryRing, Error, MAX_DEGREE};

use crate::progress::Activity;

/// The field or ring that a command works in.
pub enum Domain {
    Field(BinaryField),
    Ring(BinaryRing),
}

#[derive(clap::Args)]
pub struct DomainOptions {
    /// The field: 2^m, GF(2^m), aes, ghash, or a curve's name such as sect283k1
    ///
    /// Without --modulus, GF(2^m) takes the trinomial with the smallest middle term, or else the
    /// least pentanomial. galois and Sage take Conway polynomials, which are mostly different.
    #[arg(long, value_name = "FIELD")]
    field: Option<String>,

    /// The modulus: 'x^8 + x^4 + x^3 + x + 1', 0x11b, or falling exponents as in 8,4,3,1,0
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    modulus: Option<String>,

    /// Allow a reducible modulus, and work in the ring that it makes
    #[arg(long, requires = "modulus")]
    ring: bool,
}

/// What `--field` says.
enum FieldSpec {
    Degree(u32),
    Named(Box<BinaryField>),
}

impl DomainOptions {
    pub fn is_empty(&self) -> bool {
        self.field.is_none() && self.modulus.is_none()
    }

    pub fn open(&self, backend: Backend) -> Result<Domain> {
        let spec = self.field.as_deref().map(read_field).transpose()?;
        let modulus = match (spec, self.modulus.as_deref()) {
            (None, None) => {
                bail!("name a field with --field, as in `--field 2^8`, or give --modulus")
            }
            (Some(FieldSpec::Named(field)), None) => {
                return Ok(Domain::Field(field.with_backend(backend)));
            }
            (Some(FieldSpec::Degree(degree)), None) => {
                return Ok(Domain::Field(default_field(degree)?.with_backend(backend)));
            }
            (None, Some(text)) => text.parse()?,
            (Some(FieldSpec::Degree(degree)), Some(text)) => {
                BinaryPolynomial::parse_with_degree(text, degree)?
            }
            (Some(FieldSpec::Named(field)), Some(text)) => {
                let (own, degree) = (field.modulus(), field.degree());
                ensure!(
                    BinaryPolynomial::parse_with_degree(text, degree)? == own,
                    "that field's modulus is {own}; for another one, write --field 2^{degree}"
                );
                own
            }
        };
        let ring = BinaryRing::with_modulus(&modulus)?.with_backend(backend);
        if self.ring {
            return Ok(Domain::Ring(ring));
        }
        match test_modulus(ring) {
            Err(Error::Reducible(factor)) => bail!(
                "the modulus {} is reducible: it has {factor}; a field needs an irreducible one, \
                 and --ring allows any",
                abridged(&modulus)
            ),
            field => Ok(Domain::Field(field?)),
        }
    }
}

pub fn test_modulus(ring: BinaryRing) -> Result<BinaryField, Error> {
    let activity = Activity::start("testing the modulus");
    ring.into_field_monitored(&|progress| activity.report(progress))
}

fn default_field(degree: u32) -> Result<BinaryField> {
    BinaryField::new(degree).map_err(|error| match error {
        Error::NoDefaultModulus(_) => anyhow!(
            "{error}; give one with --modulus, or get one from \
             `carryless find irreducible --degree {degree}`"
        ),
        _ => error.into(),
    })
}

/// The polynomial, with the middle terms of a long one left out.
fn abridged(polynomial: &BinaryPolynomial) -> String {
    let text = polynomial.to_string();
    match text.split(" + ").collect::<Vec<_>>()[..] {
        [a, b, c, ref middle @ .., last] if middle.len() > 5 => {
            format!("{a} + {b} + {c} + ... + {last}")
        }
        _ => text,
    }
}

fn read_field(text: &str) -> Result<FieldSpec> {
    if let Some(field) = carryless::named_field(text) {
        return Ok(FieldSpec::Named(field.into()));
    }
    let compact = text.replace(char::is_whitespace, "").to_lowercase();
    let bracketed = compact.strip_prefix("gf(").and_then(|rest| rest.strip_suffix(')'));
    let order = bracketed.unwrap_or(&compact);
    let (base, power) =
        order.split_at(order.find(|c: char| !c.is_ascii_digit()).unwrap_or(order.len()));
    let unknown = || {
        format!(
            "`{text}` is not a field; write 2^m, GF(2^m), aes, ghash, or a curve's name such as sect283k1"
        )
    };
    let base: u128 = base.parse().ok().with_context(unknown)?;
    if power.is_empty() {
        ensure!(
            bracketed.is_some(),
            "the field `{text}` is ambiguous: write 2^{base} for that degree, or GF({base}) for that order"
        );
        if base > 1 && base.is_power_of_two() {
            return Ok(FieldSpec::Degree(base.ilog2()));
        }
    }
    ensure!(
        base == 2,
        "the field `{text}` is not written as 2^m, and only binary fields are supported"
    );

    // The power may be spelt in all the ways that a power of x may.
    let monomial = format!("x{power}").parse::<BinaryPolynomial>().ok();
    match monomial.map(|monomial| monomial.exponents().collect::<Vec<_>>()).as_deref() {
        Some(&[degree]) => Ok(FieldSpec::Degree(degree)),
        _ => bail!("`{text}` is not a field: the m of 2^m must be a number from 1 to {MAX_DEGREE}"),
    }
}
