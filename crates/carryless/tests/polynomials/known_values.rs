//! Values from PARI/GP.

use carryless::{BigUint, ByteOrder, Field, FieldSpec, Polynomial, PolynomialRing, Ring};

fn digest(integers: impl IntoIterator<Item = BigUint>) -> BigUint {
    integers.into_iter().fold(BigUint::ZERO, |sum, next| (sum * 31u8 + next) % ((1u64 << 61) - 1))
}

fn integers(f: &Polynomial) -> impl Iterator<Item = BigUint> {
    f.elements().rev().map(|coefficient| coefficient.to_integer())
}

/// What the script that made the values computes.
fn digests(ring: &PolynomialRing, n: u64) -> Vec<BigUint> {
    let (multiplier, modulus) = (BigUint::from(3u8).pow(120), (BigUint::from(1u8) << 300) + 157u8);
    let (mut state, power) = (BigUint::from(1u8), |k| ring.monomial(k).unwrap());
    let mut next = || {
        state = &state * &multiplier % &modulus;
        let integer: BigUint = (&state >> 20) % ring.field().order();
        ring.field().element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian).unwrap()
    };
    let [a, b, c] = [(); 3].map(|()| power(n) + ring.polynomial((0..n).map(|_| next())).unwrap());
    let (quotient, remainder) = (&a * &b).div_rem(&c).unwrap();
    let [_, cofactor, _] = a.extended_gcd_vartime(&b).unwrap();
    let modular = [a.pow_mod((1u128 << 70) + 1, &c).unwrap(), a.compose_mod(&b, &c).unwrap()];
    let results = [&a * &b, quotient, remainder].into_iter().chain(modular).chain([cofactor]);

    let repeated = (b % power(n / 3)).unwrap() + power(n / 3);
    let f = a * repeated.square().unwrap() * (power(2) - power(1));
    let roots = f.roots_vartime().unwrap();
    let roots = roots.iter().flat_map(|(root, count)| [root.to_integer(), (*count).into()]);
    let factors = f.factor_vartime().unwrap().factors;
    let factors = factors.iter().flat_map(|(factor, count)| {
        [factor.degree().unwrap().into()]
            .into_iter()
            .chain(integers(factor))
            .chain([(*count).into()])
    });
    results
        .map(|result| digest(integers(&result)))
        .chain([digest(roots), digest(factors)])
        .collect()
}

#[test]
fn values_from_pari() {
    let lines: Vec<_> =
        include_str!("../data/pari_polynomial_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 15);
    for line in lines {
        let [name, modulus, n, expected] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let field = name.parse::<FieldSpec>().unwrap().open(Some(modulus)).unwrap();
        let found = digests(&PolynomialRing::new(field), n.parse().unwrap());
        assert_eq!(format!("{found:?}"), expected, "{name}");
    }
}
