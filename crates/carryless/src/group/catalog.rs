//! The named groups.

use alloc::boxed::Box;
use alloc::vec::Vec;

use num_bigint::BigUint;
use once_cell::race::OnceBox;

use super::ietf::{self, E, PI};
use super::{Group, GroupKind, OrderKind};
use crate::names::same_name;
use crate::{
    Backend, BinaryField, BinaryPolynomial, ByteOrder, Element, Exponent, Field, OddField,
    OddPolynomial, Ring,
};

enum Recipe {
    /// The squares modulo a safe prime of the IETF, which 2 generates: its constant, bits and offset.
    Ietf(&'static str, u32, u32),
    /// All of GF(2^k)*, whose order is prime, from the exponents of the modulus.
    Mersenne(&'static [u32]),
    /// A subgroup of GF(2^k)*, and its order in decimal.
    Binary(&'static [u32], &'static str),
    /// The subgroup of order (p^32 + 1)/h modulo x^64 − ω: p, ω, and factors of h.
    Optimal(u64, u64, &'static [u64]),
}

use Recipe::{Binary, Ietf, Mersenne, Optimal};

/// The first name is the group's own.
const GROUPS: [(&[&str], Recipe); 27] = [
    (&["ffdhe2048"], Ietf(E, 2048, 560_316)),
    (&["ffdhe3072"], Ietf(E, 3072, 2_625_351)),
    (&["ffdhe4096"], Ietf(E, 4096, 5_736_041)),
    (&["ffdhe6144"], Ietf(E, 6144, 15_705_020)),
    (&["ffdhe8192"], Ietf(E, 8192, 10_965_728)),
    (&["modp1536", "group5"], Ietf(PI, 1536, 741_804)),
    (&["modp2048", "group14"], Ietf(PI, 2048, 124_476)),
    (&["modp3072", "group15"], Ietf(PI, 3072, 1_690_314)),
    (&["modp4096", "group16"], Ietf(PI, 4096, 240_904)),
    (&["modp6144", "group17"], Ietf(PI, 6144, 929_484)),
    (&["modp8192", "group18"], Ietf(PI, 8192, 4_743_158)),
    (&["oakley1", "modp768", "group1"], Ietf(PI, 768, 149_686)),
    (&["oakley2", "modp1024", "group2"], Ietf(PI, 1024, 129_093)),
    (&["gf2-127"], Mersenne(&[127, 1, 0])),
    (&["gf2-521"], Mersenne(&[521, 32, 0])),
    (&["gf2-607"], Mersenne(&[607, 105, 0])),
    (
        &["gf2-1024"],
        Binary(&[1024, 19, 6, 1, 0], "7455602825647884208337395736200454918783366342657"),
    ),
    (&["gf2-1279"], Mersenne(&[1279, 216, 0])),
    (&["gf2-2203"], Mersenne(&[2203, 14, 6, 5, 0])),
    (&["gf2-2281"], Mersenne(&[2281, 715, 0])),
    (&["gf2-3217"], Mersenne(&[3217, 67, 0])),
    (&["gf2-4423"], Mersenne(&[4423, 271, 0])),
    (&["oef-65381-64"], Optimal(65381, 2, &[2, 1_684_652_397_761])),
    (
        &["oef-65413-64"],
        Optimal(
            65413,
            2,
            &[2, 13313, 104_513, 4_671_431_489, 34_921_768_897, 6_663_875_783_722_166_209],
        ),
    ),
    (&["oef-65393-64"], Optimal(65393, 3, &[2, 12161])),
    (&["oef-65449-64"], Optimal(65449, 7, &[2, 2689, 3_617_473])),
    (&["oef-65353-64"], Optimal(65353, 5, &[2, 193, 769, 25153])),
];

/// Each is built when it is first asked for, and then keeps its tables.
static BUILT: [OnceBox<Group>; GROUPS.len()] = [const { OnceBox::new() }; _];

pub(super) fn all() -> impl ExactSizeIterator<Item = Group> {
    (0..GROUPS.len()).map(get)
}

pub(super) fn named(name: &str) -> Option<Group> {
    GROUPS.iter().position(|(names, _)| names.iter().any(|own| same_name(own, name))).map(get)
}

/// The named groups that could be in this kind.
pub(super) fn similar(kind: &GroupKind) -> impl Iterator<Item = Group> {
    let is_similar = move |&index: &usize| match (&GROUPS[index].1, kind) {
        (&Ietf(_, bits, _), GroupKind::Prime(p)) => bits as usize == 8 * p.len(),
        (Mersenne(modulus) | Binary(modulus, _), GroupKind::Field(field)) => {
            (Some(2), modulus[0]) == (field.small_characteristic(), field.degree())
        }
        (&Optimal(p, ..), GroupKind::Field(field)) => Some(p) == field.small_characteristic(),
        _ => false,
    };
    (0..GROUPS.len()).filter(is_similar).map(get)
}

fn get(index: usize) -> Group {
    let (names, recipe) = &GROUPS[index];
    let build = || Box::new(recipe.build(names[0]).expect("the tests build every named group"));
    BUILT[index].get_or_init(build).clone()
}

impl Recipe {
    fn build(&self, name: &'static str) -> Option<Group> {
        let binary = |modulus| {
            BinaryField::with_modulus(&BinaryPolynomial::from_exponents(modulus).ok()?).ok()
        };
        let (kind, order, generator) = match *self {
            Ietf(constant, bits, offset) => {
                let p = ietf::prime(constant, bits, offset);
                (GroupKind::Prime(p.to_bytes_be()), p >> 1, alloc::vec![2])
            }
            Mersenne(modulus) => {
                let order = (BigUint::from(1u8) << modulus[0]) - 1u8;
                (GroupKind::Field(binary(modulus)?.into()), order, alloc::vec![2])
            }
            Binary(modulus, order) => {
                let (field, order) = (binary(modulus)?, order.parse().ok()?);
                let generator = into_subgroup(&field.x(), &order)?;
                (GroupKind::Field(field.into()), order, generator)
            }
            Optimal(p, omega, cofactors) => {
                let modulus = [&[p - omega][..], &[0; 63], &[1]].concat();
                let field =
                    OddField::with_modulus(&OddPolynomial::from_coefficients(p, &modulus).ok()?)
                        .ok()?;
                let order =
                    cofactors.iter().fold(BigUint::from(p).pow(32) + 1u8, |order, h| order / h);
                // The order of x itself divides 64(p − 1).
                let generator = into_subgroup(&(field.x() + field.one()), &order)?;
                (GroupKind::Field(field.into()), order, generator)
            }
        };
        Group::assemble(
            Backend::fastest(),
            Some(name),
            kind,
            (&order, OrderKind::Prime),
            &generator,
        )
        .ok()
    }
}

/// `base` to the power of the cofactor.
fn into_subgroup<F: Field>(base: &Element<F>, order: &BigUint) -> Option<Vec<u8>> {
    let units = base.ring().order() - 1u8;
    let cofactor = Exponent::from_be_bytes(&(units / order).to_bytes_be());
    Some(base.pow_vartime(cofactor).ok()?.to_bytes(ByteOrder::BigEndian))
}
