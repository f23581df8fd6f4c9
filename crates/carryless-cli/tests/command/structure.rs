//! Orders, logarithms and maps. The manual's examples show their plain use.

use serde_json::{Value, json};

use crate::{command, output, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// p − 1 is 50·(2^61 − 1)·(2^64 + 13), and its least primitive root is PARI's.
#[test]
fn supplied_factors_lift_a_refusal() {
    let find = "find element --primitive --field 50*(2^61-1)*(2^64+13)+1";
    let refusal = run(command(&words(find)), b"");
    assert!(
        refusal.err.contains("bits is too hard to split; give factors of p^m - 1 with --factors")
    );
    assert_eq!(output(&words(&format!("{find} --factors 2,2^61-1"))), "7\n");
}

#[test]
fn a_report_says_what_is_not_known() {
    let report: Value =
        serde_json::from_str(&output(&words("field 2^1277 --structure --json"))).unwrap();
    assert_eq!(
        (&report["units"], &report["primitive_element"]),
        (&json!("(a composite of 1277 bits)"), &Value::Null)
    );
    assert!(
        output(&words("field GF(3^5) --structure"))
            .ends_with("2 * 11^2\norder of x 242\ngenerator  x\n")
    );
}

#[test]
fn maps_read_back_their_own_output() {
    let values = "0x0\n0x1\n0x9\n0xf\n";
    for line in [
        "map --field 2^4 --to 2^12",
        "basis --field 2^4 --normal least",
        "basis --field 2^4 --subfield 2^2 --elements 3,x^3",
    ] {
        let there = run(command(&words(&format!("{line} -"))), values.as_bytes()).out;
        assert_ne!(there, values);
        assert_eq!(
            run(command(&words(&format!("{line} --inverse -"))), there.as_bytes()).out,
            values
        );
    }
    let lists = run(
        command(&words("basis --field 2^2 --elements 1,x --inverse -")),
        b"[0, 1]\n0;1\n0\t1\n0,1,\n",
    );
    assert_eq!(lists.out, "0x2\n".repeat(4));
    let matrix =
        |line| serde_json::from_str::<Value>(&output(&words(line))).unwrap()["matrix"].take();
    assert_eq!(matrix("map --field 3^2 --to 3^2 --image-of-x 2*x --json"), json!([[1, 0], [0, 2]]));
    assert_eq!(
        matrix("basis --field 3^2 --elements 1,x+2 --inverse --json"),
        json!([[1, 2], [0, 1]])
    );
}

#[test]
fn refusals_name_their_cause() {
    for (line, cause) in [
        ("eval --field aes log(3,2)", "there is no logarithm"),
        (
            "eval --field 2^89 log(x+1)",
            "89 bits, which takes about 2^45 products; to try anyway, add --insist",
        ),
        ("eval --field aes --factors 7 1", "`7` in --factors does not divide"),
        ("eval --field aes --factors 0 1", "`0` in --factors does not divide"),
        ("eval --modulus 0x21 --ring order(x)", "needs a field"),
        ("eval --modulus conway x", "needs the order of the field"),
        ("field --field 2^93 --modulus conway", "no Conway polynomial of degree 93"),
        ("find irreducible --degree 1277 --primitive", "1277 bits"),
        ("find irreducible --degree 4000000000 --primitive", "above the limit"),
        ("find element --field aes --order 7", "must divide q - 1"),
        ("map --field aes --to 2^4 1", "must divide"),
        ("map --field 2^4 --to aes --inverse 1 2", "`2`: the value does not lie in the subfield"),
        ("map --field 2^4 --to aes --inverse", "no inverse matrix"),
        ("basis --field aes --normal 1", "dependent"),
        ("basis --field aes --normal least --inverse 1,0", "8 coordinates"),
        ("factor --field 0x11b y", "write GF(283) for that order"),
    ] {
        let refusal = run(command(&words(line)), b"");
        assert!(
            refusal.status == 2 && refusal.out.is_empty() && refusal.err.contains(cause),
            "{line}: {}",
            refusal.err
        );
    }
}
