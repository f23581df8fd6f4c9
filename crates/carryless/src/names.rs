//! Looking things up by name.

/// The field of `aes`, of `ghash`, or of any curve that [`Curve::named`](crate::ec::Curve::named)
/// knows. Case does not matter.
///
/// ```
/// let field = carryless::named_field("sect239k1").unwrap();
/// assert_eq!(field.modulus().to_string(), "x^239 + x^158 + 1");
/// ```
#[cfg(feature = "alloc")]
pub fn named_field(name: &str) -> Option<crate::BinaryField> {
    if same_name(name, "aes") {
        crate::BinaryField::new(8).ok()
    } else if same_name(name, "ghash") || same_name(name, "gcm") {
        crate::BinaryField::new(128).ok()
    } else {
        crate::BinaryField::with_modulus(&crate::ec::Curve::named(name)?.parameters().modulus).ok()
    }
}

/// The letters of a name, without its case and separators.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_/ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}
