//! Fields as people name them.

use alloc::format;
use core::ops::ControlFlow;
use core::str::FromStr;

use crate::ec::Curve;
use crate::names::same_name;
use crate::{AnyField, BigUint, BinaryField, Modulus, ParseError, parse_field_order};

/// The field of `aes`, of `ghash`, or of any curve that [`Curve::named`] knows. Case does not
/// matter.
///
/// ```
/// let field = carryless::named_field("sect239k1").unwrap();
/// assert_eq!(field.modulus().to_string(), "x^239 + x^158 + 1");
/// ```
pub fn named_field(name: &str) -> Option<BinaryField> {
    if same_name(name, "aes") {
        BinaryField::new(8).ok()
    } else if same_name(name, "ghash") || same_name(name, "gcm") {
        BinaryField::new(128).ok()
    } else {
        BinaryField::with_modulus(&Curve::named(name)?.parameters().modulus).ok()
    }
}

/// What the command's `--field` takes: an order, as in `2^233`, `(2^31-1)^33`, `2^255-19` or `GF(243)`, or a name
/// that [`named_field`] knows. Reading one builds no field, so its size can be checked first.
///
/// ```
/// let spec: carryless::FieldSpec = "GF(3^5)".parse()?;
/// assert_eq!((&spec.characteristic, spec.degree), (&3u8.into(), 5));
/// assert_eq!(spec.open(Some("x^5 + 2x + 1"))?.to_string(), "GF(3^5) modulo x^5 - x + 1");
/// # Ok::<(), carryless::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldSpec {
    /// p.
    pub characteristic: BigUint,
    /// m.
    pub degree: u32,
    /// The field, if the text was a name.
    pub named: Option<AnyField>,
}

impl FieldSpec {
    /// The modulus that is written in `text`, or else the one that goes with the name. `None` stands for
    /// the default one.
    ///
    /// # Errors
    ///
    /// If the text is malformed, has another degree, or is not the modulus of the named field.
    pub fn modulus(&self, text: Option<&str>) -> Result<Option<Modulus>, ParseError> {
        let (p, m) = (&self.characteristic, self.degree);
        let given = text.map(|text| Modulus::parse(p, text, Some(m))).transpose()?;
        match (self.named.as_ref().map(AnyField::modulus), given) {
            (Some(own), Some(given)) if own != given => Err(ParseError::new(format!(
                "that field's modulus is {own}; for another one, write the field as {p}^{m}"
            ))),
            (own, given) => Ok(own.or(given)),
        }
    }

    /// The field, with this modulus or else its own.
    ///
    /// # Errors
    ///
    /// As for [`FieldSpec::modulus`], or if the modulus is reducible, or there is no default one.
    pub fn open(&self, modulus: Option<&str>) -> Result<AnyField, ParseError> {
        Ok(match self.modulus(modulus)? {
            Some(modulus) => AnyField::with_modulus(&modulus),
            None => AnyField::new_monitored(&self.characteristic, self.degree, &|_| {
                ControlFlow::Continue(())
            }),
        }?)
    }
}

impl FromStr for FieldSpec {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(field) = named_field(text) {
            return Ok(Self {
                characteristic: 2u8.into(),
                degree: field.degree(),
                named: Some(field.into()),
            });
        }
        let start = text.trim_start().to_lowercase();
        if start.starts_with(char::is_alphabetic) && !start.starts_with("gf") {
            let forms =
                "2^m, p^m, GF(p^m), a prime, aes, ghash, or a curve's name such as sect283k1";
            return Err(ParseError::new(format!("no field has that name; write {forms}")));
        }
        let (characteristic, degree) = parse_field_order(text)?;
        Ok(Self { characteristic, degree, named: None })
    }
}
