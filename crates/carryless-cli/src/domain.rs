//! The options that choose a field or a ring.

use anyhow::{Context, Result, anyhow, bail, ensure};
use carryless::{
    Backend, BinaryField, BinaryPolynomial, BinaryRing, Error, IrreducibleSearch, OddField,
    OddPolynomial,
};

use crate::progress::Activity;

/// The field or ring that a command works in.
pub enum Domain {
    Field(BinaryField),
    Ring(BinaryRing),
    Odd(Box<OddField>),
}

#[derive(Clone, clap::Args)]
pub struct DomainOptions {
    /// The field: 2^m, p^m, GF(p^m), aes, ghash, or a curve's name such as sect283k1
    ///
    /// Without --modulus, GF(2^m) takes the trinomial with the smallest middle term, or else the
    /// least pentanomial. GF(p^m) takes x^m - ω with the least ω, or else a sparse polynomial as
    /// `find irreducible` does. galois and Sage take Conway polynomials, which are mostly different.
    #[arg(long, value_name = "FIELD")]
    field: Option<String>,

    /// The modulus: 'x^8 + x^4 + x^3 + x + 1', 0x11b, or falling exponents as in 8,4,3,1,0
    ///
    /// It is over GF(2), unless --field gives an odd p. Then it is a sum of terms, as in 'x^64 - 2'.
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    modulus: Option<String>,

    /// Allow a reducible modulus over GF(2), and work in the ring that it makes
    #[arg(long, requires = "modulus")]
    ring: bool,
}

/// What `--field` says.
enum FieldSpec {
    Degree(u32),
    Odd(u64, u32),
    Named(Box<BinaryField>),
}

impl DomainOptions {
    pub fn of_field(field: Option<String>, modulus: Option<String>) -> Self {
        Self { field, modulus, ring: false }
    }

    pub fn or_field(&self, field: Option<&str>) -> Self {
        Self { field: self.field.as_deref().or(field).map(String::from), ..self.clone() }
    }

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
            (Some(FieldSpec::Odd(p, degree)), text) => {
                ensure!(!self.ring, "--ring is for characteristic 2 only");
                return Ok(Domain::Odd(odd_field(p, degree, text, backend)?.into()));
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

fn odd_field(p: u64, degree: u32, modulus: Option<&str>, backend: Backend) -> Result<OddField> {
    let modulus = match modulus {
        Some(text) => OddPolynomial::parse(p, text)?,
        None => {
            let activity = Activity::start("searching for a modulus");
            let search = IrreducibleSearch::over(p, degree).with_backend(backend);
            search.with_monitor(&|progress| activity.report(progress)).sparse()?
        }
    };
    let found = modulus.degree().unwrap_or(0);
    ensure!(found == degree, "the modulus {} has degree {found}, not {degree}", abridged(&modulus));
    let activity = Activity::start("testing the modulus");
    match OddField::with_modulus_monitored(&modulus, &|progress| activity.report(progress)) {
        Err(Error::Reducible(factor)) => bail!(
            "the modulus {} is reducible over GF({p}): it has {factor}; leave out --modulus to get \
             an irreducible one",
            abridged(&modulus)
        ),
        field => Ok(field?.with_backend(backend)),
    }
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
fn abridged(polynomial: &impl ToString) -> String {
    let text = polynomial.to_string();
    // Terms and signs alternate.
    match text.split(' ').collect::<Vec<_>>()[..] {
        ref words @ [.., sign, last] if words.len() > 17 => {
            format!("{} + ... {sign} {last}", words[..5].join(" "))
        }
        _ => text,
    }
}

fn read_field(text: &str) -> Result<FieldSpec> {
    if let Some(field) = carryless::named_field(text) {
        return Ok(FieldSpec::Named(field.into()));
    }
    Ok(match read_order(text)? {
        (2, degree) => FieldSpec::Degree(degree),
        (p, degree) => FieldSpec::Odd(p, degree),
    })
}

/// The characteristic and the degree.
pub fn read_order(text: &str) -> Result<(u64, u32)> {
    if let Some(field) = carryless::named_field(text) {
        return Ok((2, field.degree()));
    }
    let start = text.trim_start().to_lowercase();
    ensure!(
        start.starts_with("gf") || start.starts_with(|c: char| !c.is_alphabetic()),
        "`{text}` is not a field; write 2^m, p^m, GF(p^m), aes, ghash, or a curve's name such as sect283k1"
    );
    carryless::raw::parse_field_order(text).with_context(|| format!("`{text}` is not a field"))
}
