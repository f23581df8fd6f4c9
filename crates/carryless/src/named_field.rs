//! The fields that have names.

use crate::BinaryField;
use crate::ec::Curve;
use crate::names::same_name;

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
