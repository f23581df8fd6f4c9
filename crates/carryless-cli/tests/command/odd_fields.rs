//! Fields of odd characteristic, in each subcommand.

use serde_json::json;

use crate::options::{check_refusal, json_of, words};
use crate::{command, output, run};

fn eval(line: &str) -> String {
    output(&words(&format!("eval --field {line}"))).trim_end().into()
}

#[test]
fn every_way_to_name_an_odd_field() {
    for field in [
        "65437^64",
        "65437**64",
        "GF(65437^64)",
        "(2^16-99)^64",
        "65437⁶⁴",
        "0xff9d^{64}",
        "65437^2^6",
        "GF(65437^64) --modulus 2-t^64",
    ] {
        assert_eq!(eval(&format!("{field} frobenius(x)")), "41648*x^29", "{field}");
    }
    assert_eq!(eval("GF(243) x^242"), "1");
    for field in ["GF(65437)", "65437^1", "GF(2^16-99)", "2^16-99"] {
        assert_eq!(eval(&format!("{field} 1/12345")), "6928", "{field}");
    }
}

#[test]
fn integers_are_base_p_digits_in_every_format() {
    for (format, expected) in
        [("hex", "0x32"), ("int", "50"), ("poly", "x^2 + 1"), ("coeffs", "[1, 0, 1]")]
    {
        assert_eq!(eval(&format!("7^3 --format {format} 49-6")), expected);
    }
    assert_eq!(eval("7^3 2x^2+2*x-x^3"), "2*x^2 + 2*x + 5");
    assert_eq!(eval("7^3 a^e a=8 e=7"), "4*x + 1");
    assert_eq!(eval("7^3 sqrt(4)+7*norm(x)+49*trace(5)"), "x^2 + 2*x + 2");
    assert_eq!([eval("7^3 issquare(2)"), eval("7^3 issquare(3)")], ["1", "0"]);
    let batch = run(command(&words("eval --field 7^3 -")), b"x^3\n-1\n");
    assert_eq!(batch.out, "2\n6\n");
}

#[test]
fn a_refusal_names_its_cause() {
    for (line, cause) in [
        ("eval --field 65535^2 x", "65535 is not prime: it is 3 * 21845"),
        ("eval --field 2^31-1^33 x", "(2^31-1)^33"),
        ("eval --field GF(3,5) x", "as p^m"),
        ("eval --field 9^2 x", "write 3^4"),
        ("eval --field GF(12) x", "not prime"),
        ("eval --field 1^2 x", "not prime"),
        ("eval --field (2^1279-1)^2 x", "limit of 1024"),
        ("eval --field 5^1025 x", "limit of 1024"),
        ("eval --field 5^0 x", "degree 1 or more"),
        (
            "eval --field 65437^64 --modulus x^64-3 x",
            "reducible over GF(65437): it has a factor of degree",
        ),
        ("eval --field 7^3 --modulus x^3+2x+4 x", "the factor x - 1"),
        ("eval --field 7^3 --modulus x^2+1 x", "degree 2, not 3"),
        ("eval --field 7^2 --modulus x^2+8 x", "below 7"),
        ("eval --field 7^2 --modulus x^2+1 --ring x", "characteristic 2 only"),
        ("eval --modulus x^64-2 x", "in characteristic 2 each is 0 or 1"),
        ("eval --field 7^2 49", "below 7^2"),
        ("eval --field 7^1 sqrt(3)", "not a square"),
        ("eval --field 7^2 solve(3)", "characteristic 2"),
        ("eval --field 7^2 1/0", "division by zero"),
        ("find irreducible --degree 3 --characteristic 9", "not prime"),
        ("find irreducible --degree 1025 --characteristic 3", "limit of 1024"),
        ("find irreducible --field 3^5 --format hex", "GF(2) only"),
        ("find oef --bits 65 --degree 2", "--bits"),
        ("find oef --bits 16 --degree 1025", "limit of 1024"),
    ] {
        check_refusal(line, cause);
    }
}

#[test]
fn find_oef_gives_the_tables_of_the_thesis() {
    // Hamburg's Table 3.2 starts at ω = 3, and leaves out 8. His Table 3.3 is the rows with ω = 2.
    let expected = json!([
        [65497, [5, 7, 10, 14, 15]],
        [65449, [7, 11, 13, 14]],
        [65437, [2, 5, 6, 8, 13, 14, 15]],
        [65413, [2, 5, 6, 7, 8, 11, 15]],
        [65393, [3, 5, 6, 7, 10, 12, 14]],
        [65381, [2, 3, 8, 10, 11, 12, 14, 15]],
        [65357, [2, 3, 5, 7, 8, 11, 12, 13]],
        [65353, [5, 10, 11, 13, 15]],
        [65309, [2, 3, 7, 8, 10, 11, 12, 15]],
        [65293, [2, 5, 6, 8, 11, 13, 14, 15]],
    ]);
    let primes = |options: &str| {
        json_of(&format!("find oef --json {options}"))["primes"].as_array().unwrap().clone()
    };
    let found = primes("--bits 16 --degree 64");
    assert_eq!(
        json!(found.iter().map(|row| [&row["p"], &row["omegas"]]).collect::<Vec<_>>()),
        expected
    );
    let type_two: Vec<_> =
        found.iter().filter(|row| row["types"] == json!(["II"])).map(|row| &row["c"]).collect();
    assert_eq!(type_two, [99, 123, 155, 179, 227, 243]);
    assert_eq!(primes("--bits 16 --degree 64 --max-omega 2").len(), 6);
    assert_eq!(primes("--bits 31 --degree 33")[0]["types"], json!(["I"]));
    assert_eq!(primes("--bits 64 --degree 1021").len(), 100);
    assert_eq!(primes("--bits 8 --degree 1021").len(), 0);
}

#[test]
fn field_find_and_speed_take_odd_fields() {
    let field = json_of("field --field (2^61-1)^18 --modulus x^18-37 --json");
    assert_eq!((&field["modulus"], &field["reduction"]), (&json!("x^18 - 37"), &json!("binomial")));
    assert_eq!((&field["omega"], &field["types"]), (&json!(37), &json!(["I"])));
    assert_eq!(
        json_of("find irreducible --degree 33 --characteristic 2^31-1 --json")["modulus"],
        "x^33 - 7"
    );
    assert_eq!(json_of("field --field 1000003^2 --json")["types"], json!([]));
    let random = output(&words("find irreducible --field 11^20 --random --seed 1"));
    assert_eq!(output(&["eval", "--field", "11^20", "--modulus", &random, "x^11^20"]), "x\n");
    assert_eq!(json_of("speed --field 3^5 --json")["results"].as_array().unwrap().len(), 5);
}
