//! Making and naming prime fields.

use carryless::{
    AnyField, BigUint, Error, FieldSpec, Fixed, Modulus, PrimeField, Ring, check_prime,
    parse_natural,
};

use super::field;
use crate::reference::bit;

#[test]
fn a_composite_is_refused_with_its_cause() {
    let refusal = |text: &str| PrimeField::new(&parse_natural(text).unwrap()).unwrap_err();
    // Each of these passes the strong test to base 2, so only the Lucas test can refuse it. A composite
    // Mersenne or Fermat number always does, and the last two pass to the first 12 and 13 primes (Sorenson
    // and Webster, "Strong pseudoprimes to twelve prime bases", 2017).
    let pseudoprimes = [
        "2^67-1",
        "2^128+1",
        "2^1024+1",
        "2^1061-1",
        "318665857834031151167461",
        "3317044064679887385961981",
    ];
    for text in pseudoprimes.into_iter().chain(["(2^89-1)^2", "(2^127-1)*(2^521-1)"]) {
        assert_eq!(refusal(text), Error::Composite { divisor: None }, "{text}");
    }
    for (text, divisor) in [("2^64", 2), ("2^255-17", 3), ("251*(2^127-1)", 251)] {
        assert_eq!(refusal(text), Error::Composite { divisor: Some(divisor) });
    }
    for small in [0, 1, 2, 9, 3_215_031_751] {
        assert_eq!(refusal(&small.to_string()), Error::NotAnOddPrime(small));
    }
    assert_eq!(refusal("2^16384+1"), Error::PrimeTooLarge { bits: 16385 });
}

#[test]
fn a_remembered_prime_is_not_tested_again() {
    let (p, stop) = (bit(3217) - 1u8, || true);
    assert_eq!(carryless::interruptible(stop, || check_prime(&p)), Err(Error::Interrupted));
    // Other tests may push it out, or hold the lock.
    let is_remembered = |_| {
        assert_eq!(check_prime(&p), Ok(()));
        carryless::interruptible(stop, || check_prime(&p)) == Ok(Ok(()))
    };
    assert!((0..5).any(is_remembered));
}

#[test]
fn every_way_to_write_a_prime() {
    let expected = AnyField::Prime(field("2^255-19"));
    let p = expected.characteristic();
    let grouped = format!("7fffffff {}ffffffed", "ffffffff ".repeat(6));
    let texts = [format!("{p}"), format!("{p:#x}"), format!("GF({p})"), format!("0x{grouped}")];
    for text in
        texts.iter().map(String::as_str).chain(["2^255-19", "GF(2**255 - 19)", "(2²⁵⁵ − 19)^1"])
    {
        assert_eq!(text.parse::<FieldSpec>().unwrap().open(None).unwrap(), expected, "{text}");
    }
    assert_eq!("1+3*2^189".parse::<FieldSpec>().unwrap().characteristic, bit(189) * 3u8 + 1u8);
    for (text, cause) in [
        ("(2^127-1)^0", "1 or more"),
        ("(2^64)^2", "write 2^128"),
        ("2^255-21", "not prime"),
        ("2^20000+1", "20001 bits"),
        ("19-2^255+0", "negative"),
    ] {
        let message = text.parse::<FieldSpec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_name_reads_back() {
    for (prime, name) in [
        ("2^255-19", "GF(2^255 - 19)"),
        ("2^128+51", "GF(2^128 + 51)"),
        ("2^256-2^32-977", "GF(2^256 - 4294968273)"),
        ("2^64+13", "GF(18446744073709551629)"),
        ("10^38+133", "GF(100000000000000000000000000000000000133)"),
    ] {
        assert_eq!(field(prime).to_string(), name);
        assert_eq!(name.parse::<FieldSpec>().unwrap().open(None).unwrap(), field(prime).into());
    }
}

#[test]
fn a_modulus_decides_only_what_x_is() {
    let p = bit(127) - 1u8;
    let open = |text| AnyField::with_modulus(&Modulus::parse(&p, text, None).unwrap());
    for (text, monic, x) in [("x - 43", "x - 43", "43"), ("2x + 6", "x + 3", "-3"), ("x", "x", "0")]
    {
        let field = open(text).unwrap();
        assert_eq!(field.to_string(), format!("GF(2^127 - 1) modulo {monic}"));
        assert_eq!(
            (field.modulus().to_string(), field.x()),
            (monic.into(), field.parse(x).unwrap())
        );
        assert_ne!(field, open("x - 1").unwrap());
    }
    let quadratic =
        PrimeField::with_modulus(&carryless::PrimePolynomial::parse(&p, "x^2 + 1").unwrap());
    assert_eq!(quadratic, Err(Error::WrongDegree { expected: 1, found: 2 }));
    assert_eq!(Modulus::from_coefficients(&p, &[p.clone(), 1u8.into()]), Err(Error::NotBelowPrime));
}

#[test]
fn fixed_storage_gives_the_same_words() {
    fn check<const WORDS: usize>(prime: &str) {
        let (heap, p) = (field(prime), parse_natural(prime).unwrap());
        let fixed = PrimeField::<Fixed<WORDS>>::from_words(&p.to_u64_digits()).unwrap();
        let text = "sqrt((3^(7^500) / 2)^2) + issquare(2)";
        assert_eq!(fixed.parse(text).unwrap().as_words(), heap.parse(text).unwrap().as_words());
        assert_eq!(fixed.parse("-1").unwrap().to_string(), (p - BigUint::from(1u8)).to_string());
        crate::suite::check_every_operation(&fixed, 20);
    }
    check::<1>("2^64 - 2^32 + 1");
    check::<1>("65537");
    check::<4>("2^251 + 17 * 2^192 + 1");
    check::<9>("2^255 - 19");
    check::<16>("2^1024 - 105");
    let too_long = PrimeField::<Fixed<1>>::from_words(&[13, 1]);
    assert_eq!(too_long, Err(Error::TooLittleMemory { words: 2 }));
}
