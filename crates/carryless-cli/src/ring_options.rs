//! The options that choose a field or a ring.

use anyhow::{Context, Result, anyhow, bail, ensure};
use carryless::{AnyField, AnyRing, Backend, BinaryRing, Error, FieldSpec, Modulus};

use crate::progress::Activity;

#[derive(Clone, clap::Args)]
pub struct RingOptions {
    /// The field: 2^m, p^m, GF(p^m), a prime such as 2^255-19, aes, ghash, or a curve's name such as sect283k1
    ///
    /// Without --modulus, GF(2^m) takes the trinomial with the smallest middle term, or else the
    /// least pentanomial. GF(p^m) takes x^m - ω with the least ω, or else a sparse polynomial as
    /// `find irreducible` does. For the modulus that galois and Sage take, add `--modulus conway`.
    #[arg(long, value_name = "FIELD")]
    field: Option<String>,

    /// The modulus: 'x^8 + x^4 + x^3 + x + 1', 0x11b, falling exponents as in 8,4,3,1,0, or conway
    ///
    /// It is over GF(2), unless --field gives an odd p. Then it is a sum of terms, as in 'x^64 - 2'.
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    modulus: Option<String>,

    /// Allow a reducible modulus over GF(2), and work in the ring that it makes
    #[arg(long, requires = "modulus")]
    ring: bool,
}

impl RingOptions {
    pub fn of_field(field: Option<String>, modulus: Option<String>) -> Self {
        Self { field, modulus, ring: false }
    }

    pub fn or_field(&self, field: Option<&str>) -> Self {
        Self { field: self.field.as_deref().or(field).map(String::from), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.field.is_none() && self.modulus.is_none()
    }

    pub fn open(&self, backend: Backend) -> Result<AnyRing> {
        if !self.ring {
            return self.open_field(backend).map(AnyRing::Field);
        }
        let Some(Modulus::Binary(modulus)) = self.modulus()? else {
            bail!("--ring is for characteristic 2 only")
        };
        Ok(AnyRing::Binary(BinaryRing::with_modulus(&modulus)?.with_backend(backend)))
    }

    /// For a command that has no use for a ring.
    pub fn open_field(&self, backend: Backend) -> Result<AnyField> {
        ensure!(!self.ring, "this needs a field; leave out --ring");
        let field = match self.modulus()? {
            Some(modulus) => test_modulus(&modulus).map_err(|error| explain(error, &modulus)),
            None => default_field(&read_field(self.field.as_deref().unwrap_or_default())?),
        };
        Ok(field?.with_backend(backend))
    }

    /// `None` stands for the default modulus of `--field`.
    fn modulus(&self) -> Result<Option<Modulus>> {
        Ok(match (&self.field, self.modulus.as_deref()) {
            (Some(field), text) => read_field(field)?.modulus(text)?,
            (None, Some(text)) => Some(Modulus::parse(&2u8.into(), text, None)?),
            (None, None) => {
                bail!("name a field with --field, as in `--field 2^8`, or give --modulus")
            }
        })
    }
}

pub fn read_field(text: &str) -> Result<FieldSpec> {
    let _activity = Activity::start("testing the prime");
    text.parse().with_context(|| format!("`{text}` is not a field"))
}

pub fn test_modulus(modulus: &Modulus) -> Result<AnyField, Error> {
    let activity = Activity::start("testing the modulus");
    AnyField::with_modulus_monitored(modulus, &|progress| activity.report(progress))
}

fn explain(error: Error, modulus: &Modulus) -> anyhow::Error {
    let Error::Reducible(factor) = error else { return error.into() };
    let (over, advice) = match modulus {
        Modulus::Binary(_) => {
            (String::new(), "a field needs an irreducible one, and `eval --ring` allows any")
        }
        _ => (
            format!(" over GF({})", modulus.characteristic()),
            "leave out --modulus to get an irreducible one",
        ),
    };
    anyhow!("the modulus {} is reducible{over}: it has {factor}; {advice}", abridged(modulus))
}

fn default_field(spec: &FieldSpec) -> Result<AnyField> {
    let activity = Activity::start("searching for a modulus");
    let monitor = |progress| activity.report(progress);
    AnyField::new_monitored(&spec.characteristic, spec.degree, &monitor).map_err(
        |error| match error {
            Error::NoDefaultModulus(degree) => anyhow!(
                "{error}; give one with --modulus, or get one from \
             `carryless find irreducible --degree {degree}`"
            ),
            _ => error.into(),
        },
    )
}

/// The polynomial, with the middle terms of a long one left out.
fn abridged(polynomial: &Modulus) -> String {
    let text = polynomial.to_string();
    // Terms and signs alternate.
    match text.split(' ').collect::<Vec<_>>()[..] {
        ref words @ [.., sign, last] if words.len() > 17 => {
            format!("{} + ... {sign} {last}", words[..5].join(" "))
        }
        _ => text,
    }
}
