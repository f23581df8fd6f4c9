//! Any text as a modulus, the order of a field, an integer and a name.

#![no_main]

use carryless::ec::Curve;
use carryless::{BinaryPolynomial, BinaryRing, MAX_DEGREE, MAX_ODD_DEGREE, OddPolynomial};
use carryless::{parse_field_order, parse_natural};
use carryless_fuzz::accepted;
use libfuzzer_sys::fuzz_target;

fn check_binary(text: &str) {
    let polynomial = accepted(text.parse::<BinaryPolynomial>());
    for degree in [1, 8, 163] {
        let Some(full) = accepted(BinaryPolynomial::parse_with_degree(text, degree)) else {
            continue;
        };
        let given = polynomial.iter().flat_map(BinaryPolynomial::exponents);
        assert!(full.exponents().eq([degree].into_iter().chain(given.filter(|&k| k != degree))));
    }
    let Some(polynomial) = polynomial else { return };
    assert!(polynomial.degree() <= Some(MAX_DEGREE));
    assert_eq!(polynomial.to_string().parse().as_ref(), Ok(&polynomial));
    assert_eq!(format!("{polynomial:#x}").parse().as_ref(), Ok(&polynomial));
    if polynomial.degree() < Some(600)
        && let Some(ring) = accepted(BinaryRing::with_modulus(&polynomial))
    {
        assert!(ring.parse(&polynomial.to_string()).unwrap().is_zero());
    }
}

fn check_odd(p: u64, text: &str) {
    let Some(polynomial) = accepted(OddPolynomial::parse(p, text)) else { return };
    assert!(polynomial.degree() <= Some(MAX_ODD_DEGREE));
    assert!(polynomial.coefficients().iter().all(|&c| c < p));
    // A constant alone is refused as ambiguous.
    if polynomial.degree() > Some(0) {
        assert_eq!(OddPolynomial::parse(p, &polynomial.to_string()), Ok(polynomial));
    }
}

fuzz_target!(|data: &[u8]| {
    let text = &*String::from_utf8_lossy(data);
    check_binary(text);
    for p in [3, 65437, u64::MAX - 58] {
        check_odd(p, text);
    }
    if let Some((p, m)) = accepted(parse_field_order(text)) {
        let is_two = p == 2u8.into();
        assert!(is_two || carryless::check_prime(&p).is_ok());
        let odd_limit =
            if p.bits() > 1024 { 1 } else { MAX_ODD_DEGREE.min(MAX_DEGREE / p.bits() as u32) };
        assert!((1..=if is_two { MAX_DEGREE } else { odd_limit }).contains(&m));
        assert_eq!(parse_field_order(&format!("GF({p}^{m})")), Ok((p, m)));
    }
    if let Some(integer) = accepted(parse_natural(text)) {
        assert!(integer.bits() <= 1 << 20);
        assert_eq!(parse_natural(&format!("{integer:#x}")), Ok(integer));
    }
    if let Some(curve) = Curve::named(text) {
        assert_eq!(Curve::named(curve.name().unwrap()), Some(curve));
    }
});
