//! Fields that have a name.

use crate::{BinaryField, BinaryPolynomial};

/// The field of `aes`, of `ghash`, or of a standard binary curve. Case does not matter.
///
/// A curve goes by its SEC 2, X9.62 or WTLS name, by its NIST name (`K-283`, `k283`, `nistk283`), or
/// by its object identifier.
///
/// ```
/// let field = carryless::named_field("sect239k1").unwrap();
/// assert_eq!(field.modulus().to_string(), "x^239 + x^158 + 1");
/// ```
pub fn named_field(name: &str) -> Option<BinaryField> {
    let modulus: &[u32] = if same_name(name, "aes") {
        &[8, 4, 3, 1, 0]
    } else if same_name(name, "ghash") || same_name(name, "gcm") {
        &[128, 7, 2, 1, 0]
    } else {
        CURVES.iter().find(|curve| curve.is_called(name))?.modulus
    };
    BinaryField::with_modulus(&BinaryPolynomial::from_exponents(modulus).ok()?).ok()
}

/// The letters of a name, without its case, dashes and spaces.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

struct Curve {
    name: &'static str,
    nist_name: Option<&'static str>,
    oid: &'static str,
    modulus: &'static [u32],
}

impl Curve {
    fn is_called(&self, name: &str) -> bool {
        let is_nist_name =
            |nist| same_name(name, nist) || letters(name).eq(letters("nist").chain(letters(nist)));
        same_name(name, self.name) || name == self.oid || self.nist_name.is_some_and(is_nist_name)
    }
}

const fn curve(
    name: &'static str,
    nist_name: Option<&'static str>,
    oid: &'static str,
    modulus: &'static [u32],
) -> Curve {
    Curve { name, nist_name, oid, modulus }
}

const CURVES: [Curve; 40] = [
    curve("sect113r1", None, "1.3.132.0.4", &[113, 9, 0]),
    curve("sect113r2", None, "1.3.132.0.5", &[113, 9, 0]),
    curve("sect131r1", None, "1.3.132.0.22", &[131, 8, 3, 2, 0]),
    curve("sect131r2", None, "1.3.132.0.23", &[131, 8, 3, 2, 0]),
    curve("sect163k1", Some("K-163"), "1.3.132.0.1", &[163, 7, 6, 3, 0]),
    curve("sect163r1", None, "1.3.132.0.2", &[163, 7, 6, 3, 0]),
    curve("sect163r2", Some("B-163"), "1.3.132.0.15", &[163, 7, 6, 3, 0]),
    curve("sect193r1", None, "1.3.132.0.24", &[193, 15, 0]),
    curve("sect193r2", None, "1.3.132.0.25", &[193, 15, 0]),
    curve("sect233k1", Some("K-233"), "1.3.132.0.26", &[233, 74, 0]),
    curve("sect233r1", Some("B-233"), "1.3.132.0.27", &[233, 74, 0]),
    curve("sect239k1", None, "1.3.132.0.3", &[239, 158, 0]),
    curve("sect283k1", Some("K-283"), "1.3.132.0.16", &[283, 12, 7, 5, 0]),
    curve("sect283r1", Some("B-283"), "1.3.132.0.17", &[283, 12, 7, 5, 0]),
    curve("sect409k1", Some("K-409"), "1.3.132.0.36", &[409, 87, 0]),
    curve("sect409r1", Some("B-409"), "1.3.132.0.37", &[409, 87, 0]),
    curve("sect571k1", Some("K-571"), "1.3.132.0.38", &[571, 10, 5, 2, 0]),
    curve("sect571r1", Some("B-571"), "1.3.132.0.39", &[571, 10, 5, 2, 0]),
    curve("c2pnb163v1", None, "1.2.840.10045.3.0.1", &[163, 8, 2, 1, 0]),
    curve("c2pnb163v2", None, "1.2.840.10045.3.0.2", &[163, 8, 2, 1, 0]),
    curve("c2pnb163v3", None, "1.2.840.10045.3.0.3", &[163, 8, 2, 1, 0]),
    curve("c2pnb176v1", None, "1.2.840.10045.3.0.4", &[176, 43, 2, 1, 0]),
    curve("c2tnb191v1", None, "1.2.840.10045.3.0.5", &[191, 9, 0]),
    curve("c2tnb191v2", None, "1.2.840.10045.3.0.6", &[191, 9, 0]),
    curve("c2tnb191v3", None, "1.2.840.10045.3.0.7", &[191, 9, 0]),
    curve("c2pnb208w1", None, "1.2.840.10045.3.0.10", &[208, 83, 2, 1, 0]),
    curve("c2tnb239v1", None, "1.2.840.10045.3.0.11", &[239, 36, 0]),
    curve("c2tnb239v2", None, "1.2.840.10045.3.0.12", &[239, 36, 0]),
    curve("c2tnb239v3", None, "1.2.840.10045.3.0.13", &[239, 36, 0]),
    curve("c2pnb272w1", None, "1.2.840.10045.3.0.16", &[272, 56, 3, 1, 0]),
    curve("c2pnb304w1", None, "1.2.840.10045.3.0.17", &[304, 11, 2, 1, 0]),
    curve("c2tnb359v1", None, "1.2.840.10045.3.0.18", &[359, 68, 0]),
    curve("c2pnb368w1", None, "1.2.840.10045.3.0.19", &[368, 85, 2, 1, 0]),
    curve("c2tnb431r1", None, "1.2.840.10045.3.0.20", &[431, 120, 0]),
    curve("wap-wsg-idm-ecid-wtls1", None, "2.23.43.1.4.1", &[113, 9, 0]),
    curve("wap-wsg-idm-ecid-wtls3", None, "2.23.43.1.4.3", &[163, 7, 6, 3, 0]),
    curve("wap-wsg-idm-ecid-wtls4", None, "2.23.43.1.4.4", &[113, 9, 0]),
    curve("wap-wsg-idm-ecid-wtls5", None, "2.23.43.1.4.5", &[163, 8, 2, 1, 0]),
    curve("wap-wsg-idm-ecid-wtls10", None, "2.23.43.1.4.10", &[233, 74, 0]),
    curve("wap-wsg-idm-ecid-wtls11", None, "2.23.43.1.4.11", &[233, 74, 0]),
];
