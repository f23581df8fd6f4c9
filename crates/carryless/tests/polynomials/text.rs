//! Reading polynomials from text, and their integer forms.

use carryless::{BigUint, Error, Field, Polynomial};

use crate::{FIELDS, KINDS, random, ring, rng};

fn integers(f: &Polynomial) -> Vec<u64> {
    f.elements().map(|coefficient| coefficient.to_integer().try_into().unwrap()).collect()
}

#[test]
fn whatever_is_displayed_reads_back() {
    for name in FIELDS {
        let (ring, rng) = (ring(name), &mut rng(1));
        let drawn = [0, 0, 1, 2, 70].map(|degree| random(&ring, degree, rng));
        for f in drawn.into_iter().chain([ring.zero(), ring.one(), -ring.variable()]) {
            assert_eq!(ring.parse(&f.to_string()).as_ref(), Ok(&f));
            let digits = f.elements().rev().map(|coefficient| coefficient.to_integer());
            let form = digits.fold(BigUint::ZERO, |sum, digit| sum * ring.field().order() + digit);
            assert_eq!(f.to_integer_form(), form);
            assert_eq!(ring.polynomial_from_integer_form(&form), Ok(f));
        }
    }
    for name in KINDS {
        let (ring, rng) = (ring(name), &mut rng(2));
        for [m, n] in [[0, 0], [1, 0], [9, 3]] {
            let f = random(&ring, m, rng) * random(&ring, n, rng).pow(3).unwrap();
            assert_eq!(ring.parse(&f.factor_vartime().unwrap().to_string()), Ok(f));
        }
    }
}

#[test]
fn each_notation_has_its_value() {
    for (field, texts, expected) in [
        (
            "2^1",
            &[
                "x^3+x+1",
                "f(t) = 1 + t + t³",
                "0xb",
                "0b1011",
                "[3, 1, 0]",
                "0x3*0x6 + 1",
                "z^{3} - z + z^0",
            ][..],
            &[1, 1, 0, 1][..],
        ),
        ("2^1", &["0x01 00", "01:00", "x^(2^3)", "(x + x + x)^8"], &[0, 0, 0, 0, 0, 0, 0, 0, 1]),
        (
            "7^1",
            &["3x^2 - 3", "3(x - 1)(x + 1)", "(3t + 3)t - 3t - 3", "(x^2 - 1)/5", "-(3 - 3*y**2)"],
            &[4, 0, 3],
        ),
        ("7^1", &["x - x", "0*x^5", "(x + 1 - x - 1)^3*(x + 1)", "0x^2"], &[]),
        ("7^1", &["2^-1 + 0^0 - (x + 1)^0", "sqrt(2) + 1", "2^(3^100 - 1)"], &[4]),
        (
            "aes",
            &["x*y^2 + 0xc1", "2y^2 + 0x57*0x83", "x(y^2 + 1) + x^7 + x^6 + x + 1"],
            &[0xc1, 0, 2],
        ),
        ("aes", &["x^8*y", "y/inv(0x1b)", "frobenius(x, 3)*y"], &[0, 0x1b]),
        ("3^2", &["(2x + 1)y - x", "7*y + 6"], &[6, 7]),
    ] {
        for text in texts {
            assert_eq!(integers(&ring(field).parse(text).expect(text)), expected, "{text}");
        }
    }
}

#[test]
fn long_sums_and_products_are_read_quickly() {
    let (ring, count) =
        (ring("65537^1"), if crate::backends::is_emulated() { 3000 } else { 90_000 });
    let expected: Vec<_> = (0..count).map(|k| k % 65536 + 1).collect();
    let mut terms: Vec<_> = expected.iter().zip(0..).map(|(c, k)| format!("{c}*x^{k}")).collect();
    for _ in 0..2 {
        assert_eq!(integers(&ring.parse(&terms.join(" + ")).unwrap()), expected);
        terms.reverse();
    }
    let (ring, factors) = (crate::ring("2^10"), (0..1024).map(|c| format!("(y + {c})")));
    assert_eq!(ring.parse(&factors.collect::<String>()).unwrap().to_string(), "y^1024 + y");

    let bits = crate::ring("2^1").parse(&format!("0x1{}", "0".repeat(1 << 20))).unwrap();
    assert_eq!(bits.degree(), Some(1 << 22));
}

#[test]
fn refusals_name_their_cause() {
    let nested = format!("{}1{}", "x^1000000000 + 1 + (".repeat(20), ")".repeat(20));
    for (field, text, cause) in [
        ("2^1", "283", "0x11b"),
        ("2^1", "x^2 + 2x", "a coefficient is 0 or 1"),
        ("2^1", "11b", "put 0x in front"),
        ("2^1", "1, 0, 1, 1", "either end"),
        ("2^1", "0, 1, 3", "must fall"),
        ("2^1", "99999999999, 0", "too large"),
        ("2^1", "x163 + x7 + 1", "lost its superscript"),
        ("2^1", &nested, "too many long polynomials"),
        ("7^1", "3, 2, 1", "either end"),
        ("7^1", "x + 7", "below 7"),
        ("7^1", "x*y", "two variables"),
        ("7^1", "pi", "one letter"),
        ("7^1", "1/x", "only by a constant"),
        ("7^1", "x/0", "division by zero"),
        ("7^1", "1/2(x + 1)", "ambiguous"),
        ("7^1", "x^-1", "negative"),
        ("7^1", "x^x", "integer"),
        ("7^1", "sqrt(x)", "takes an element"),
        ("7^1", "(x + 1) (x + 2)", "expected an operator"),
        ("7^1", "x +", "the text ends"),
        ("7^1", "", "the text ends"),
        ("aes", "x^4 + x + 1", "the variable is y"),
        ("aes", "t^2", "the variable is y"),
        ("aes", "y + 0x100", "too large"),
    ] {
        let message = ring(field).parse(text).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    // Each starts with work that would take minutes, had it been begun.
    for end in ["y^(10^9)", "(y + 1)^(9^99)", "y^40000000*y^40000000"] {
        let error = ring("2^64").parse(&format!("(y + x)^60000000 + {end}")).unwrap_err();
        assert!(
            matches!(error.arithmetic_error(), Some(Error::PolynomialTooLarge { .. })),
            "{error}"
        );
    }
}
