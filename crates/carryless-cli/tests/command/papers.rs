//! `papers`, and `eval` with one of their algorithms.

use serde_json::json;

use crate::options::{check_refusal, json_of, words};
use crate::{command, output, run};

#[test]
fn every_listed_algorithm_gives_the_engines_answer() {
    let listed = json_of("papers --algorithms --json");
    let algorithms = listed["algorithms"].as_array().unwrap();
    assert_eq!(algorithms.len(), 22);
    for algorithm in algorithms {
        let name = algorithm["name"].as_str().unwrap();
        let is_odd = name.starts_with("hamburg") && !name.contains("sliding");
        let line = format!(
            "eval --field {} a^-77*(x+1)/a+a*a a=x^5+1",
            if is_odd { "65437^8" } else { "2^163" }
        );
        let counted = output(&words(&format!("{line} --algorithm {name} --word 16 --count")));
        let (value, counts) = counted.split_at(counted.find('#').unwrap());
        assert_eq!(value, output(&words(&line)), "{name}");
        assert!(counts.starts_with("# product "), "{counts}");
    }
}

#[test]
fn each_line_of_a_batch_is_counted_apart() {
    let line = "eval --field 2^64 --algorithm koc-acar-word --word 64 --count -";
    let outcome = run(command(&words(line)), b"2*3\n7\n3*5\n");
    let counts = "# product 1\n# mulgf2 3\n# xor 4\n";
    assert_eq!(outcome.out, format!("0x6\n{counts}0x7\n0xf\n{counts}"));
}

#[test]
fn tables_as_text_and_as_json() {
    let text = output(&words("papers López --brief"));
    assert!(text.starts_with("== López and Dahab") && text.contains("Table 3: "), "{text}");
    let report = json_of("papers hamburg --brief --json --cycles mul=2,add=1");
    let tables = report["papers"][0]["tables"].as_array().unwrap();
    let row = &tables.iter().find(|table| table["name"] == "Table 5.3").unwrap()["rows"][1];
    assert_eq!(
        [&row["label"], &row["published"], &row["ours"], &row["method"]],
        [&json!("integer product"), &json!(70.0), &json!(2.0), &json!("model")]
    );
}

#[test]
fn refusals() {
    check_refusal("papers knuth", "koc-acar, lopez-dahab");
    check_refusal("papers --cycles mul=0", "positive cost");
    check_refusal("papers koc-acar --cycles mul=2", "Hamburg");
    check_refusal("eval --field aes --count x", "--algorithm");
    check_refusal("eval --field aes --algorithm comb x", "--algorithms");
    check_refusal("eval --field aes --algorithm koc-acar-bit --word 12 x", "8, 16, 32 or 64");
    check_refusal("eval --field aes --algorithm hamburg-recursive x", "odd p");
    check_refusal("eval --field aes --algorithm lopez-dahab-comb x*3", "a word below");
}
