//! Runs the `console` blocks of the README and the manual.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints, in which
//! `...` stands for any text. Each page starts in an empty directory of its own.

#![cfg(unix)]

use std::path::Path;

fn matches(expected: &str, found: &str) -> bool {
    let Some((start, rest)) = expected.split_once("...") else { return expected == found };
    found
        .strip_prefix(start)
        .is_some_and(|found| found.char_indices().any(|(i, _)| matches(rest, &found[i..])))
}

#[test]
fn every_example_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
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
            let shell = crate::shell(&format!("exec 2>&1; {line}"), directory.path());
            let found = crate::run(shell, b"").out;
            assert!(matches(&expected, &found), "{}: {line}\n{found}", page.display());
            examples += 1;
        }
    }
    assert!(examples > 10);
}
