//! The fields of the standard curves, each with its square root of x.
//!
//! Testing the moduli at compile time would add ten seconds to every build, so a test does it.

use super::{Field, words};

pub(super) struct Modulus {
    exponents: &'static [u32],
    sqrt_of_x: &'static str,
}

impl Modulus {
    pub const fn field(&self) -> Field {
        Field::from_tested_exponents(self.exponents, words::from_hex(self.sqrt_of_x))
    }
}

const fn field(exponents: &'static [u32], sqrt_of_x: &'static str) -> Modulus {
    Modulus { exponents, sqrt_of_x }
}

pub(super) const F113_9: Modulus = field(&[113, 9, 0], "200000000000020");
pub(super) const F131_8: Modulus = field(&[131, 8, 3, 2, 0], "626bc4d789af135e226bc4d789af13523");
pub(super) const F163_7: Modulus =
    field(&[163, 7, 6, 3, 0], "492492492492492492492db6db6db6db6db6db6b0");
pub(super) const F163_8: Modulus =
    field(&[163, 8, 2, 1, 0], "26bc4d789af135e26bc4d35e26bc4d789af135e6a");
pub(super) const F176_43: Modulus =
    field(&[176, 43, 2, 1, 0], "4d789a6bc4d35e269af134d789aebc4d7789af7c4d7a");
pub(super) const F191_9: Modulus = field(&[191, 9, 0], "1000000000000000000000020");
pub(super) const F193_15: Modulus = field(&[193, 15, 0], "2000000000000000000000100");
pub(super) const F208_83: Modulus =
    field(&[208, 83, 2, 1, 0], "d3a749d3a769d3a4e9d3b4e9d274e9dce9d3f4e9d674e9fa74e9");
pub(super) const F233_74: Modulus =
    field(&[233, 74, 0], "1000000000800000000400000000200000000000200000000100000000");
pub(super) const F239_36: Modulus =
    field(&[239, 36, 0], "1000040001000040001000040001000000000000000000000002000080");
pub(super) const F239_158: Modulus =
    field(&[239, 158, 0], "80000000000000000001400000000000000000008000000000");
pub(super) const F272_56: Modulus = field(
    &[272, 56, 3, 1, 0],
    "ffffffffffffffffffffffffffffffffff00000000000000000000fffffff0000006",
);
pub(super) const F283_12: Modulus = field(
    &[283, 12, 7, 5, 0],
    "20820820820820820820820820820820820830c30c30c30c30c30c30c30c30c30c30808",
);
pub(super) const F304_11: Modulus = field(
    &[304, 11, 2, 1, 0],
    "b5ad6b5ad6b5ad6b5ad6b5ad6b5ad6b5ad6b5adef7bdef7bdef7bdef7bdef7bdef7bdef7b841",
);
pub(super) const F359_68: Modulus = field(
    &[359, 68, 0],
    "4000000010000000040000000100000000400000001000000000000000000000000000000800000002000000",
);
pub(super) const F368_85: Modulus = field(
    &[368, 85, 2, 1, 0],
    "39834a85df8e60d2a177e39834a85df8e60d2a177e39834a85df8e6092a177e39824a85ac88f5991e6b223d66479",
);
pub(super) const F409_87: Modulus =
    field(&[409, 87, 0], "2000000000000000000000000000000000000000100000000000");
pub(super) const F431_120: Modulus = field(
    &[431, 120, 0],
    "1000000000000001000000000000001000000000000001000000000000000000000000000000002000000000000002000000",
);
pub(super) const F571_10: Modulus = field(
    &[571, 10, 5, 2, 0],
    "784657c232be1195f08caf84657c232be1195f08caf84657c232be1195f08caf84657c2308caf84657c232be1195f08caf84657c232be1195f08caf84657c232be1195f08cafb99",
);
pub(super) const F167_6: Modulus =
    field(&[167, 6, 0], "249249249249249249249000000000000000000012");
pub(super) const F173_10: Modulus =
    field(&[173, 10, 2, 1, 0], "af84657c232be1195f08cabe1195f08caf84657c36c");
pub(super) const F179_4: Modulus =
    field(&[179, 4, 2, 1, 0], "5b6db6db6db6db6db6db6dadb6db6db6db6db6db6db65");
pub(super) const F233_9: Modulus =
    field(&[233, 9, 4, 1, 0], "aaaaaaaaaaaaaaaaaaaaaaaaaaaaa000000000000000000000000000a5");
pub(super) const F257_12: Modulus =
    field(&[257, 12, 0], "8208208208208208208208208208208200000000000000000000000000000410");
pub(super) const F307_8: Modulus = field(
    &[307, 8, 4, 2, 0],
    "162c58b162c58b162c58b162c58b162c58b162c0000000000000000000000000000000000002e",
);
pub(super) const F367_21: Modulus =
    field(&[367, 21, 0], "10000000000000000000000000000000000000000000800");
pub(super) const F431_5: Modulus =
    field(&[431, 5, 3, 1, 0], "100000000000000000000000000000000000000000000000000000e");

#[cfg(all(test, feature = "dstu"))]
#[test]
fn each_is_a_field_with_that_root() {
    for curve in super::Curve::all().chain(super::Curve::all_dstu()) {
        let field = &curve.domain().field;
        assert_eq!(field.modulus().smallest_factor(), Ok(None), "{curve}");
        assert_eq!(field.x().sqrt().square(), field.x(), "{curve}");
    }
}
