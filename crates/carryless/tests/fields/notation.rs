//! What people type: moduli, values and expressions.

use carryless::rand_core::Rng;
use carryless::{BinaryField, BinaryPolynomial, BinaryRing, Calculator, Error, Format};

use crate::reference::rng;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, carryless::ParseError>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause) && message.len() < 400, "{message}");
}

#[test]
fn every_form_of_a_modulus() {
    let expected = BinaryPolynomial::from_exponents(&[163, 7, 6, 3, 0]);
    let binary = format!("0b1{}11001001", "0".repeat(155));
    let colons = format!("08:{}c9", "00:".repeat(19));
    for text in [
        "x^163+x^7+x^6+x^3+1",
        " 1 + x^3 + x^163 + x^6 + x^7\r\n",
        "T**163 + T**7 + T**6 + T**3 + T**0",
        "z^{163} + z^{7} + z^6 + z^(3) + 1",
        "α¹⁶³ + α⁷ + α⁶ + α³ + 1",
        "x^163 − x^7 - x^6\u{a0}+ 1x^3 + 0*x^2 − 1",
        "f(x) = x^163 + x^7 + x^6 + x^3 + 1",
        "0x800000000000000000000000000000000000000c9",
        "0X0800000000000000000000000000000000000000C9",
        "08 00000000 00000000 00000000 00000000 000000C9",
        &binary,
        &colons,
        "163,7,6,3,0",
        "[163, 7, 6, 3, 0]",
        "(163 7 6 3 0)",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(expected.as_ref().unwrap()), "{text}");
        assert_eq!(
            BinaryPolynomial::parse_with_degree(text, 163).ok(),
            expected.clone().ok(),
            "{text}"
        );
    }
    assert_eq!(BinaryPolynomial::parse_with_degree("0xc9", 163).ok(), expected.ok());
}

#[test]
fn an_ambiguous_or_malformed_modulus_is_refused_with_the_cause() {
    for (text, cause) in [
        ("283", "`0x11b`"),
        ("1,0,0,0,1,1,0,1,1", "constant term"),
        ("[1 0 1 1]", "constant term"),
        ("x163 + x7 + 1", "write `x^163`"),
        ("11b", "put 0x in front"),
        ("x^3 + 2x^2 + 1", "coefficient `2`"),
        ("x^3 + 2*x^2 + 1", "coefficient `2`"),
        ("x^3 + x + x + 1", "two terms of degree 1"),
        ("x^3 + y + 1", "two variables"),
        ("0,3,6,7,163", "must fall"),
        ("x^131073 + 1", "limit of 131072"),
        ("x^99999999999999999999999 + 1", "limit of 131072"),
        ("99999999999,0", "limit of 131072"),
        ("x^-1 + 1", "expected an exponent"),
        ("x^{3 + 1", "expected `}`"),
        ("x^3 +", "the text ends"),
        ("x^3 x", "expected `+`"),
        ("x⁸⁻¹ + x", "one number"),
        ("0x11g", "not a hex number"),
        ("", "expected a term"),
    ] {
        assert_refused(text.parse::<BinaryPolynomial>(), cause);
    }
    assert_refused(BinaryPolynomial::parse_with_degree("0x211", 8), "degree 9, not 8");
    assert_refused(BinaryPolynomial::parse_with_degree("x^4+x^3+x+1", 8), "degree 4, not 8");
}

#[test]
fn every_form_of_a_value() {
    let field = BinaryField::new(163).unwrap();
    for text in [
        "0x2fe13c053",
        "0X00000000000000000000000000000000000000000000000002FE13C053",
        "0b10_1111_1110_0001_0011_1100_0000_0101_0011",
        "12852641875",
        "02 FE13C053",
        "0x2 fe13c053",
        "02:fe:13:\n    c0:53",
        "x³³ + 0xfe13c053",
    ] {
        assert_eq!(field.parse(text).ok(), field.element(0x2_fe13_c053).ok(), "{text}");
    }
    assert_refused(field.parse("0b1010 0101"), "drop the spaces if it is binary");
    assert_refused("0b1 0001 1011".parse::<BinaryPolynomial>(), "drop the spaces if it is binary");
    assert_eq!(field.parse("0b:10").ok(), field.element(0xb10).ok());
    assert_refused(field.parse("ff"), "put 0x in front");
    assert_refused(field.parse("1 000 000"), "ambiguous");
    assert_refused(field.parse("[1, 0, 1]"), "constant term");
    assert_refused(field.parse("x77 + 1"), "write `x^77`");
    assert_refused(field.parse(&format!("0x8{}", "0".repeat(40))), "164 bits");
}

#[test]
fn expressions_follow_the_rules_of_algebra() {
    let field = BinaryField::new(8).unwrap();
    let mut calculator = Calculator::new(&field);
    for (name, value) in [("a", "0x57"), ("e", "65537"), ("n", "-2^8 + 254"), ("b2", "a * 0x83")] {
        calculator.bind(name, value).unwrap();
    }
    for (text, expected) in [
        ("0x57 * 0x83", 0xc1),
        ("b2", 0xc1),
        ("2*x", 4),
        ("2x^2 + 0x^5 + 1", 9),
        ("x^8", 0x1b),
        ("x**8 − x⁴", 0x0b),
        ("1 + x * x^2", 9),
        ("x^2^3", 0x1b),
        ("(x^2)^3", 0x40),
        ("x^-1", 0x8d),
        ("x⁻¹", 0x8d),
        ("x^(-2^2 + 5)", 2),
        ("x^((-2)^2)", 0x10),
        ("x^-2^2 * x^5", 2),
        ("x^(10 - 3 - 2)", 0x20),
        ("x^(255/51 * -1 + 6)", 2),
        ("x^5 / x / x", 8),
        ("--x - -1", 3),
        ("0^0", 1),
        ("0^255", 0),
        ("x^0^0", 2),
        ("x^(-1)^(10^100)", 2),
        ("3^(2^70)", 0x4c),
        ("x^e", 4),
        ("x^n * x^2", 1),
        ("inv(0x53)", 0xca),
        ("sqrt(x^6)", 8),
        ("trace(x^5) + 2 * trace(1)", 1),
        ("frobenius(x) + frobenius(x, 2^70 + 2) + frobenius(x^2, -1)", 0x16),
        ("solve(x^6 + x^3)", 8),
        ("{[x]}", 2),
    ] {
        assert_eq!(calculator.evaluate(text), Ok(field.element(expected).unwrap()), "{text}");
    }
    for (text, cause) in [
        ("256", "9 bits"),
        ("e", "in the value of `e`"),
        ("1/0", "division by zero"),
        ("0^-1", "division by zero"),
        ("x^(1/0)", "division by zero"),
        ("x^x", "must be an integer"),
        ("x^(1/2)", "not exact"),
        ("x^2^-1", "fraction"),
        ("x^inv(3)", "must be an integer"),
        ("y", "`y` has no value"),
        ("sqrt", "is a function"),
        ("exp(x)", "not a function"),
        ("sqrt(x, 2)", "one argument"),
        ("halftrace(x)", "odd degree"),
        ("solve(x^5)", "trace 1"),
        ("(x", "expected `)`"),
        ("x)", "expected an operator"),
        ("1.5", "found `.`"),
        ("x³^2", "add brackets"),
        ("x³ **2", "add brackets"),
        ("x¹ ⁶³", "close the gap"),
        ("x⁸⁻¹", "one number"),
        ("x\u{1b}", "U+001B"),
        ("0x", "not a hex number"),
        ("1 0 1", "constant term"),
        ("", "the text ends"),
    ] {
        assert_refused(calculator.evaluate(text), cause);
    }
    assert_eq!(
        calculator.evaluate("1/0").unwrap_err().arithmetic_error(),
        Some(Error::DivisionByZero)
    );
    for (name, cause) in [
        ("x", "cannot be bound"),
        ("inv", "cannot be bound"),
        ("a", "twice"),
        ("2a", "not a name"),
        ("a²", "not a name"),
        ("𝑥", "not a name"),
        ("", "not a name"),
    ] {
        assert_refused(calculator.bind(name, "1"), cause);
    }
}

#[test]
fn a_ring_has_no_roots_or_traces() {
    let ring = BinaryRing::with_modulus(&"0x21".parse().unwrap()).unwrap();
    assert_eq!(ring.parse("frobenius(x, 5)").ok(), ring.element(4).ok());
    assert_refused(ring.parse("sqrt(x)"), "needs a field");
    assert_refused(ring.parse("frobenius(x, -1)"), "from 0 to 2^20");
    assert_refused(ring.parse("1/3"), "not invertible");
}

#[test]
fn limits_hold_just_inside_and_far_outside() {
    let field = BinaryField::new(8).unwrap();
    let nested = |open: &str, depth| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
    for open in ["(", "inv(", "1^(", "-("] {
        assert_eq!(field.parse(&nested(open, 256)), Ok(field.one()));
        assert_refused(field.parse(&nested(open, 257)), "256 deep");
        assert_refused(field.parse(&nested(open, 100_000)), "256 deep");
    }
    assert_refused(field.parse(&format!("x{}", "^1".repeat(100_000))), "256 deep");
    assert_eq!(field.parse(&format!("{}x", "-".repeat((1 << 20) - 1))), Ok(field.x()));
    assert_refused(field.parse(&" ".repeat((1 << 20) + 1)), "1 MiB");

    assert_eq!(field.parse("x^2^(2^20 - 1)").ok(), field.x().pow(128).ok());
    assert_eq!(field.parse(&format!("x^0x{}", "f".repeat(1 << 18))), Ok(field.one()));
    let long_literals =
        [format!("x^0x1{}", "0".repeat(1 << 18)), format!("x^{}", "9".repeat(1_000_000))];
    let long_results =
        ["x^2^2^20", "x^(9^9^9)", "x^(2^600000 * 2^600000)", "x^(2^1048575 + 2^1048575)"];
    for text in long_results.into_iter().chain(long_literals.iter().map(String::as_str)) {
        assert_refused(field.parse(text), "2^20 bits");
    }
}

#[test]
fn a_fault_in_the_text_is_found_before_any_arithmetic() {
    let field = BinaryField::new(8192).unwrap();
    for (rest, cause) in [
        ("x^(9^9^9)", "2^20 bits"),
        (")", "found `)`"),
        ("y", "no value"),
        ("exp(x)", "not a function"),
    ] {
        assert_refused(field.parse(&format!("1/0 + {rest}")), cause);
    }
}

#[test]
fn what_is_printed_can_be_read_back() {
    let rng = &mut rng(14);
    for m in [1, 8, 64, 65, 1000] {
        let field = BinaryField::new(m).unwrap();
        for a in [field.zero(), field.one(), field.x(), field.random(rng)] {
            assert_eq!(format!("{a:>9}"), format!("{:>9}", a.to_string()));
            assert_eq!(a.to_string(), a.display(Format::Hex).to_string());
            for format in [Format::Hex, Format::Integer, Format::Polynomial] {
                assert_eq!(field.parse(&a.display(format).to_string()).as_ref(), Ok(&a));
            }
        }
        assert_eq!(field.modulus().to_string().parse(), Ok(field.modulus()));
        assert_eq!(format!("{:#x}", field.modulus()).parse(), Ok(field.modulus()));
    }
}

#[test]
fn random_text_never_panics() {
    let pieces = [
        "x",
        "2",
        "0",
        "0x",
        "0b",
        "f",
        "_",
        "^",
        "**",
        "*",
        "/",
        "+",
        "-",
        "(",
        ")",
        "{",
        "]",
        ",",
        ":",
        " ",
        "=",
        "²",
        "⁻",
        "α",
        "é",
        "\0",
        "inv",
        "frobenius(",
        "99999",
    ];
    let (field, rng) = (BinaryField::new(13).unwrap(), &mut rng(15));
    let mut accepted = 0;
    for _ in 0..30_000 {
        let length = rng.next_u32() % 8;
        let text: String =
            (0..length).map(|_| pieces[rng.next_u32() as usize % pieces.len()]).collect();
        if let Ok(modulus) = text.parse::<BinaryPolynomial>() {
            assert_eq!(modulus.to_string().parse(), Ok(modulus));
        }
        accepted += u32::from(field.parse(&text).is_ok());
    }
    assert!(accepted > 500);
}
