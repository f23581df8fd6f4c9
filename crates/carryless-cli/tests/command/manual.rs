//! Runs the `console` blocks of the README and the manual.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints, in which
//! `...` stands for any text within one line. Each page starts in an empty directory of its own.

#![cfg(unix)]

use std::path::Path;

/// With fewer of its digits shown, a hex number that is cut short would hardly be checked.
const LEAST_DIGITS_SHOWN: usize = 8;

fn matches(expected: &str, found: &str) -> bool {
    let Some((start, rest)) = expected.split_once("...") else { return expected == found };
    found.strip_prefix(start).is_some_and(|found| {
        let line = found.split_inclusive('\n').next().unwrap_or_default();
        line.char_indices().any(|(i, _)| matches(rest, &found[i..]))
    })
}

fn hides_a_number(expected: &str) -> bool {
    let mut numbers = expected
        .split_whitespace()
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains("..."));
    numbers.any(|word| word.trim_start_matches("0x").replace('.', "").len() < LEAST_DIGITS_SHOWN)
}

/// A command that shows an error ends with status 2, unless it goes on to print its status itself. Any
/// other succeeds, in every part of its pipeline.
fn run_example(line: &str, expected: &str, directory: &Path) -> Result<(), String> {
    if hides_a_number(expected) {
        return Err(format!("show at least {LEAST_DIGITS_SHOWN} digits of a number"));
    }
    let shell = crate::shell(&format!("exec 2>&1; set -o pipefail; {line}"), directory);
    let crate::Outcome { status, out, .. } = crate::run(shell, b"");
    let fails = expected.lines().any(|line| line.starts_with("error:")) && !line.contains("$?");
    let is_right = matches(expected, &out) && status == if fails { 2 } else { 0 };
    if is_right { Ok(()) } else { Err(format!("status {status}, after\n{out}")) }
}

#[test]
fn every_example_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders =
        ["docs", "docs/algorithms"].map(|name| std::fs::read_dir(root.join(name)).unwrap());
    let docs = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|page| page.extension().is_some_and(|e| e == "md"))
        .chain([root.join("README.md")]);

    let mut examples = 0;
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        let directory = tempfile::tempdir().unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let expected: String = expected.lines().flat_map(|line| [line, "\n"]).collect();
            let line = line.replace("cargo run --release --", "carryless");
            if let Err(fault) = run_example(&line, &expected, directory.path()) {
                panic!("{}: {line}\n{fault}", page.display());
            }
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn a_wrong_example_is_caught() {
    let passes = |line, expected| run_example(line, expected, ".".as_ref()).is_ok();
    assert!(passes("echo 0x123456789", "0x1234...6789\n"));
    assert!(passes("echo error: no; exit 2", "error: ...\n"));
    assert!(!passes("echo 0x123456789", "0x...\n"));
    assert!(!passes("echo 0x123456789", "0x12345677...\n"));
    assert!(!passes("echo one; echo two", "o...\n"));
    assert!(!passes("false", "") && !passes("false | cat", ""));
    assert!(!passes("echo error: no", "error: no\n"));
}
