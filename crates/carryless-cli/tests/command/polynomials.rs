//! `factor` and `roots`. The expected factors are PARI's.

use serde_json::{Value, json};

use crate::{Outcome, command, output, run};

fn piped(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run(command(&[arguments, &["-"]].concat()), input.as_ref())
}

#[test]
fn factors_are_in_order_and_read_back() {
    for (field, polynomial, expected) in [
        (
            "2",
            "0x10004820009",
            "(x + 1)*(x^11 + x^9 + x^7 + x^6 + x^5 + x + 1)*(x^11 + x^10 + x^6 + x^5 + x^4 + x^2 + 1)*(x^17 + x^3 + 1)",
        ),
        ("2", "16,15,2,0", "(x + 1)*(x^15 + x + 1)"),
        ("2", "f(t) = t⁸ + t⁴ + t³ + t + 1", "x^8 + x^4 + x^3 + x + 1"),
        ("2", "1", "1"),
        ("3", "x^9 - x^3", "x^3*(x + 1)^3*(x - 1)^3"),
        ("7", "-3x^2 + 3", "-3*(x + 1)*(x - 1)"),
        ("7", "5", "-2"),
        ("aes", "3*y^4 + 3*x^4", "0x3*(y + 0x2)^4"),
        ("3^2", "(x + 1)(y^2 + 1)", "(x + 1)*(y + x)*(y + 2*x)"),
        ("3^2", "4", "(x + 1)*y^0"),
        ("2^127-1", "x^3 - x", "x*(x + 1)*(x - 1)"),
    ] {
        let expected = format!("{expected}\n");
        assert_eq!(output(&["factor", "--field", field, polynomial]), expected);
        assert_eq!(piped(&["factor", "--field", field], &expected).out, expected);
    }
}

#[test]
fn roots_have_a_line_each_and_read_back() {
    let all: String = (0..256).map(|n| format!("{n:#x}\n")).collect();
    assert_eq!(output(&["roots", "--field", "aes", "y^256 + y"]), all);
    assert_eq!(output(&["roots", "x^2 + x + 1"]) + &output(&["roots", "1"]), "");

    let roots = output(&["roots", "--modulus", "0x13", "--format", "poly", "y(y + x + 1)^4"]);
    assert_eq!(roots, "0\nx + 1  # multiplicity 4\n");
    assert_eq!(piped(&["eval", "--modulus", "0x13"], roots).out, "0x0\n0x3\n");
}

#[test]
fn json_has_each_part_with_its_multiplicity() {
    let report = |arguments: &[&str]| serde_json::from_str::<Value>(&output(arguments)).unwrap();
    let factors = report(&["factor", "--json", "x^4 + x^2 + 1"]);
    let factor = json!({"factor": "x^2 + x + 1", "degree": 2, "multiplicity": 2, "hex": "0x7"});
    assert_eq!((&factors["factors"], &factors["irreducible"]), (&json!([factor]), &json!(false)));
    assert_eq!(report(&["factor", "--json", "--field", "7", "5x"])["leading_coefficient"], "5");
    let roots = report(&["roots", "--json", "--field", "7", "(x - 2)^7"]);
    assert_eq!(
        (&roots["roots"], &roots["degree"]),
        (&json!([{"root": "2", "multiplicity": 7}]), &json!(7))
    );
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let text = "\u{feff}# CRC-16\r\nx^16 + x^15 +\r\n\r\n  x^2\r\n  + 1  # the last term\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [text.as_bytes(), &utf16, b"0x18\n005", b"16\r15\r2\r0\r"] {
        assert_eq!(piped(&["factor"], file).out, "(x + 1)*(x^15 + x + 1)\n");
    }
}

#[test]
fn a_polynomial_may_be_longer_than_an_expression() {
    // 1 + x + … + x^n has the root 1 over GF(2) only if n is odd, and just once if n + 1 is twice an odd number.
    let terms: Vec<_> = (0..150_002).map(|k| format!("x^{k}")).collect();
    assert!(terms.join(" + ").len() > 1 << 20);
    assert_eq!(piped(&["roots"], terms.join(" + ")).out, "0x1\n");
}

#[test]
fn refusals_name_their_cause() {
    for (arguments, input, cause) in [
        (&["factor"][..], "x + x", "the polynomial is 0"),
        (&["roots", "--field", "7"], "0", "every element is a root"),
        (&["factor"], "283", "0x11b"),
        (&["factor"], " # nothing\n", "holds no polynomial"),
        (&["factor"], "x^2 + 1\nx^3 + x + 1\n", "line 2 does not continue"),
        (&["factor"], "x\0", "UTF-16 with no byte-order mark"),
        (&["roots", "--field", "aes"], "x^2 + x", "the variable is y"),
        (&["roots", "--field", "aes"], "y^(10^9) + 1", "degree 1000000000 is too large"),
        (&["roots", "--field", "8"], "y", "write 2^8 for that degree"),
        (&["roots", "--modulus", "0x101"], "y", "reducible"),
    ] {
        let Outcome { status, out, err } = piped(arguments, input);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{input}: {err}");
    }
}
