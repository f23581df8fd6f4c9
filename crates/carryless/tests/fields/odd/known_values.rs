//! Values from PARI/GP, and for the fields of Hamburg's thesis.

use carryless::{ByteOrder, Element, OddField, OddPolynomial, OptimalPrime, PowerTable};
use num_bigint::BigUint;

use super::on_every_backend;
use crate::reference::{bit, exponent, integer};
use crate::suite::order;

#[test]
fn values_from_pari() {
    let lines: Vec<_> = include_str!("../../data/pari_odd_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 42);
    for line in lines {
        let [p, modulus, expected] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let modulus = OddPolynomial::parse(p.parse().unwrap(), modulus).unwrap();
        for field in on_every_backend(&OddField::with_modulus(&modulus).unwrap()) {
            let order = order(&field);
            let power = |base: u8| BigUint::from(base).pow(order.bits() as u32);
            let [a, b] = [11, 19].map(|base| {
                let bytes = (power(base) % &order).to_bytes_le();
                field.element_from_bytes(&bytes, ByteOrder::LittleEndian).unwrap()
            });
            let results = [
                &a * &b,
                &a - &b,
                (&a / &b).unwrap(),
                a.pow(exponent(&power(7))).unwrap(),
                b.pow_vartime(-exponent(&BigUint::from(3u8).pow(5000))).unwrap(),
                a.sqrt().unwrap_or(field.zero()),
                b.square().sqrt().unwrap(),
                a.frobenius(100),
                a.pow_product(exponent(&power(3)), &b, -65537).unwrap(),
            ];
            let digests = results.map(|y| (integer(&y) % (bit(60) - 93u8)).to_string()).join(" ");
            let found = format!("{digests} {} {}", a.trace(), a.norm());
            assert_eq!(found, expected, "{field} on {}", field.backend());
        }
    }
}

fn corners(a: &Element<OddField>) -> [u64; 4] {
    [0, 1, 2, 63].map(|k| a.coefficients().nth(k).unwrap())
}

#[test]
fn the_field_of_the_thesis() {
    for field in on_every_backend(&OddField::new(65437, 64).unwrap()) {
        let element = |value| field.element(value).unwrap();
        assert_eq!(element(2).invert(), Ok(element(32719)));
        assert_eq!(element(12345).invert(), Ok(element(6928)));
        assert_eq!(element(65436).square(), field.one());
        assert_eq!(field.x().frobenius(1).to_string(), "41648*x^29");

        let a = field.x() + field.one();
        assert_eq!(corners(&a.pow(65537).unwrap()), [33649, 26599, 6482, 21336]);
        // 2^1024 − 1 is above p^64, where an exponent that is not reduced first goes wrong.
        let (e, table) = ([u64::MAX; 16], PowerTable::new(&a, 1024));
        for power in [a.pow(e), a.pow_vartime(e), table.pow(e), table.pow_vartime(e)] {
            assert_eq!(corners(&power.unwrap()), [20316, 38845, 785, 30828]);
        }
    }
}

#[test]
fn other_binomials_of_the_thesis() {
    let field = |p, text| OddField::with_modulus(&OddPolynomial::parse(p, text).unwrap()).unwrap();
    assert_eq!(field(65089, "x^64 - 7").x().frobenius(1).to_string(), "53832*x");
    let quartic = field(65437, "x^4 - 2");
    let [a, b] =
        [[1, 2, 3, 4], [5, 6, 7, 8]].map(|c| quartic.element_from_coefficients(&c).unwrap());
    assert!((a * b).coefficients().eq([127, 120, 98, 60]));
}

#[test]
fn a_subgroup_of_prime_order() {
    let field = OddField::new(65381, 64).unwrap();
    let q = (BigUint::from(65381u32).pow(32) + 1u8) / (2 * 1_684_652_397_761u64);
    let g = (field.x() + field.one()).pow(exponent(&((order(&field) - 1u8) / &q))).unwrap();
    assert_eq!(corners(&g), [15334, 44632, 41786, 51615]);
    let shared = g.pow((1u128 << 100) + 12345).unwrap().pow((1u128 << 120) + 6789).unwrap();
    assert_eq!(corners(&shared), [51097, 38046, 10344, 38042]);
    assert_eq!(g.pow(exponent(&q)), Ok(field.one()));
}

#[test]
fn the_largest_prime_of_16_bits_needs_an_omega_of_17() {
    let first = OptimalPrime::all(16, 64).unwrap().next().unwrap();
    assert_eq!((first.get(), first.omegas(100).next()), (65521, Some(17)));
}
