//! Values and primes from PARI/GP.

use carryless::{BigUint, Ring, check_prime, parse_natural};

use super::{field, on_every_backend};
use crate::reference::{bit, exponent};

fn lines(kind: &str) -> Vec<[&'static str; 2]> {
    let parts =
        include_str!("../../data/pari_prime_values.txt").lines().map(|line| line.split("; "));
    parts
        .filter_map(|mut parts| (parts.next()? == kind).then_some([parts.next()?, parts.next()?]))
        .collect()
}

#[test]
fn values_from_pari() {
    assert_eq!(lines("field").len(), 20);
    for [prime, expected] in lines("field") {
        for field in on_every_backend(&field(prime)) {
            let (p, n) = (field.characteristic(), field.characteristic().bits() as u32);
            let power = |base: u8, k| BigUint::from(base).pow(k);
            let [a, b] = [11, 19].map(|base| super::element(&field, &(power(base, n) % &p)));
            let results = [
                &a * &b,
                &a - &b,
                (&a / &b).unwrap(),
                a.pow(power(7, n)).unwrap(),
                b.pow_vartime(-exponent(&power(3, 500))).unwrap(),
                a.sqrt().unwrap_or(field.zero()),
                b.square().sqrt().unwrap(),
                (-field.one()).sqrt().unwrap_or(field.zero()),
                a.pow_product(power(3, n), &b, -65537).unwrap(),
            ];
            let found = results.map(|y| (y.to_integer() % (bit(60) - 93u8)).to_string()).join(" ");
            assert_eq!(found, expected, "{field} on {}", field.backend());
        }
    }
}

#[test]
fn primes_from_pari() {
    assert_eq!(lines("range").len(), 5);
    for [start, expected] in lines("range") {
        let start = parse_natural(start).unwrap();
        let offsets = (0..1500u32).filter(|&offset| check_prime(&(&start + offset)).is_ok());
        assert_eq!(
            offsets.map(|offset| offset.to_string()).collect::<Vec<_>>().join(" "),
            expected
        );
    }
}
