use serde_json::Value;

use crate::{command, output, run};

fn vectors(options: &str) -> String {
    output(&[&["vectors"], &options.split(' ').collect::<Vec<_>>()[..]].concat())
}

/// `./check peers` makes this file with PARI/GP, so it also pins what each seed gives.
#[test]
fn version_1_is_what_pari_gives() {
    let found =
        ["--field 2^163", "--field 7^5 --modulus x^5+x+3", "--curve sect113r1", "--prime 2^89-1"]
            .map(|domain| vectors(&format!("{domain} --count 6 --seed 9")));
    assert_eq!(found.concat(), include_str!("../data/vectors.txt"));
}

#[test]
fn json_holds_the_same_values() {
    for options in
        ["--field 65437^64", "--field 2^1 --count 5", "--curve K-163", "--field aes --count 0"]
    {
        let json: Value = serde_json::from_str(&vectors(&format!("{options} --json"))).unwrap();
        let hex = vectors(options);
        let rows: Vec<_> = hex.lines().filter(|line| !line.starts_with("//")).collect();
        let cases = json["cases"].as_array().unwrap();
        assert_eq!((&json["version"], rows.len()), (&1.into(), cases.len() + 1));
        for (object, row) in [&json["parameters"]].into_iter().chain(cases).zip(rows) {
            for (value, word) in object.as_object().unwrap().values().zip(row.split(' ')) {
                assert_eq!(
                    value.as_str().unwrap()[2..].trim_start_matches('0'),
                    word.trim_start_matches('0')
                );
            }
        }
    }
}

#[test]
fn a_curve_can_come_from_a_file() {
    let parameters = output(&["key", "parameters", "--curve", "sect233k1"]);
    let found = run(command(&["vectors", "--parameters", "-"]), parameters.as_bytes());
    assert_eq!(found.out, vectors("--curve sect233k1"));
}

#[test]
fn refusals() {
    for (options, cause) in [
        (&[][..], "name a field or a curve"),
        (&["--ring", "--modulus", "x^8+1"], "leave out --ring"),
        (&["--prime", "2^255-17"], "not prime"),
        (&["--prime", "1"], "not prime"),
        (&["--curve", "sect1"], "sect1"),
        (&["--curve", "K-163", "--field", "2^8"], "cannot be used with"),
    ] {
        let found = run(command(&[&["vectors"], options].concat()), b"");
        assert!(found.status == 2 && found.err.contains(cause), "{}", found.err);
    }
}
