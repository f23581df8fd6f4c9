//! Fields of a large prime, in each subcommand.

use crate::options::{check_refusal, json_of, words};
use crate::{command, output, run};

const P: &str = "57896044618658097711785492504343953926634992332820282019728792003956564819949";

fn eval(line: &str) -> String {
    output(&words(&format!("eval --field {line}"))).trim_end().into()
}

/// The constants of RFC 8032, section 5.1, and the root of −1 that it derives.
#[test]
fn the_constants_of_ed25519() {
    let d = "37095705934669439343138083508754565189542113879843219016388785533085940283555";
    for field in ["2^255-19", "GF(2**255-19)", P, &format!("0x7{}ed", "f".repeat(61))] {
        assert_eq!(eval(&format!("{field} -121665/121666")), d, "{field}");
    }
    let root = "0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0";
    assert_eq!(eval("2^255-19 --format hex sqrt(-1)"), root);
    assert_eq!(eval("2^255-19 --format coeffs 2^100"), "[1267650600228229401496703205376]");
    assert_eq!(eval("2^255-19 --modulus x-2 x^256"), "38");
    let batch = run(command(&words("eval --field 2^255-19 -")), b"2^255\nissquare(2)\n");
    assert_eq!(batch.out, "19\n0\n");
}

#[test]
fn reports_hold_the_whole_prime() {
    let report = json_of("field 2^255-19 --json");
    assert_eq!(
        (&report["characteristic"], &report["reduction"]),
        (&P.into(), &"montgomery".into())
    );
    assert_eq!(json_of("speed --field 2^255-19 --json")["results"][0]["domain"], "GF(2^255 - 19)");
    let vectors = |option| output(&words(&format!("vectors {option} 2^255-19")));
    assert_eq!(vectors("--field"), vectors("--prime"));
}

#[test]
fn an_extension_of_a_large_prime() {
    // 2 is not a square modulo 2^255 - 19, as that is 5 modulo 8.
    let run = |line: &str| output(&words(line)).trim().to_string();
    assert_eq!(run("find irreducible --field (2^255-19)^2"), "x^2 - 2");
    assert_eq!(run("eval --field (2^255-19)^2 (3x+1)^2"), "6*x + 19");
    assert_eq!(run("eval --field (2^255-19)^2 sqrt(2)"), "x");
    assert!(run("field (2^255-19)^2").contains("GF((2^255 - 19)^2)"));
    let modulus = run("find irreducible --field (2^255-19)^3 --random --seed 1").replace(' ', "");
    assert_eq!(run(&format!("eval --field (2^255-19)^3 --modulus {modulus} {modulus}")), "0");
    assert!(run("vectors --field (2^255-19)^2").contains(&format!("GF({P}^2)")));
}

#[test]
fn a_refusal_names_its_cause() {
    for (line, cause) in [
        ("eval --field 2^255-17 1", "not prime: it is divisible by 3"),
        ("eval --field 2^101-1 1", "not prime: it has no small factor"),
        ("eval --field 2^16385+1 1", "limit of 16384"),
        ("eval --field 2^255-19 sqrt(2)", "not a square"),
        (&format!("eval --field 2^255-19 {P}"), "below the prime"),
        ("eval --field 2^255-19 --modulus x^2+2 1", "degree 2, not 1"),
        ("eval --field 2^255-19 --algorithm hamburg-schoolbook 2*3", "below 2^64"),
        ("find irreducible --degree 600 --characteristic 2^255-19", "limit of 514"),
        ("eval --field (2^1279-1)^2 1", "limit of 1024"),
        ("eval --field (2^255-19)^2 --modulus x^2+1 1", "reducible"),
        ("eval --field (2^255-19)^2 --algorithm hamburg-schoolbook 2*3", "below 2^64"),
    ] {
        check_refusal(line, cause);
    }
}
