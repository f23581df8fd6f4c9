//! Every element of every small ring.

use carryless::{BinaryField, BinaryRing, Error};

use crate::moduli::on_every_backend;
use crate::reference::{polynomial, smallest_factors};

fn times(mut a: u32, b: u32, f: u32) -> u32 {
    (0..f.ilog2()).fold(0, |sum, i| {
        let term = a * (b >> i & 1);
        a = (a << 1).min(a << 1 ^ f);
        sum ^ term
    })
}

#[test]
fn every_product_and_inverse_modulo_every_small_polynomial() {
    for f in (2..64u32).chain([0x11b, 0x1f9, 0x101]) {
        for backend in crate::backends::backends() {
            let ring =
                BinaryRing::with_modulus(&polynomial(&f.into())).unwrap().with_backend(backend);
            let values = 0..1u32 << f.ilog2();
            let elements: Vec<_> =
                values.clone().map(|a| ring.element(a.into()).unwrap()).collect();
            for (a, element) in values.clone().zip(&elements) {
                for (b, other) in values.clone().zip(&elements) {
                    assert_eq!(
                        element * other,
                        elements[times(a, b, f) as usize],
                        "{ring} on {backend}"
                    );
                }
                let inverse = values.clone().find(|&b| times(a, b, f) == 1);
                let expected = inverse.map(|b| elements[b as usize].clone());
                assert_eq!(element.invert().ok(), expected, "{ring} on {backend}");
            }
        }
    }
}

#[test]
fn every_root_and_power_in_every_small_field() {
    for f in (2..128u32).filter(|&f| smallest_factors(f).is_empty()) {
        let order = 1u32 << f.ilog2();
        for field in on_every_backend(&BinaryField::with_modulus(&polynomial(&f.into())).unwrap()) {
            let element = |a: u32| field.element(a.into()).unwrap();
            for a in 0..order {
                assert_eq!(element(times(a, a, f)).sqrt(), element(a), "{field}");
                let root = (0..order).find(|&z| times(z, z, f) ^ z == a);
                assert_eq!(
                    element(a).solve_quadratic(),
                    root.map(element).ok_or(Error::NoSolution)
                );
                assert_eq!(element(a).trace(), u8::from(root.is_none()), "{field}");
                let mut power = 1;
                for e in 0..2 * order as u8 {
                    assert_eq!(element(a).pow(e), Ok(element(power)), "{a}^{e} in {field}");
                    power = times(power, a, f);
                }
            }
        }
    }
}
