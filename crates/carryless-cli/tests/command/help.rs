//! The examples in each `--help`, and completion in the shell.

#![cfg(unix)]

use std::collections::BTreeSet;

use crate::scratch::Scratch;
use crate::{output, run, shell};

/// The lines under a heading of a help text.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |line| !line.starts_with(heading)).skip(1);
    lines.map_while(|line| line.strip_prefix("  "))
}

/// The examples of a command and of all those under it, each of which must have one of its own.
fn examples(path: &[&str]) -> BTreeSet<String> {
    let (help, name) =
        (output(&[path, &["--help"]].concat()), [&["carryless"], path].concat().join(" "));
    let mut found: BTreeSet<_> = section(&help, "Example").map(String::from).collect();
    assert!(
        !found.is_empty() && found.iter().all(|line| line.starts_with(&name)),
        "{name}: {found:?}"
    );
    for subcommand in section(&help, "Commands:").filter_map(|line| line.split(' ').next()) {
        if !["", "help"].contains(&subcommand) {
            found.extend(examples(&[path, &[subcommand]].concat()));
        }
    }
    found
}

/// The files that the examples read.
fn inputs() -> Scratch {
    let files = Scratch::new();
    files.write("msg.txt", "hello\n");
    files.write("expressions.txt", "x^1024\n");
    files.write("polynomial.txt", "y^2 + y\n");
    for line in [
        "key generate --curve sect283k1 --out key.pem",
        "key generate --curve sect283k1 --out peer.pem",
        "key public key.pem --out pub.pem",
        "key parameters --curve sect283k1 --out curve.pem",
        "sign --key key.pem --out msg.sig msg.txt",
        "encrypt --key pub.pem --out msg.enc msg.txt",
    ] {
        files.ours(line);
    }
    files.write("point.txt", files.ours("key show pub.pem"));
    files.write("scalar.txt", "01ab\n");
    files
}

/// These take seconds, ask at the terminal or need OpenSSL's files, and other tests run their like.
fn is_only_parsed(example: &str) -> bool {
    ["carryless speed", "carryless papers"].contains(&example)
        || [
            "papers hamburg",
            "papers koc-acar",
            "--bits 2048",
            "--encrypt",
            "--passout",
            "--certificate",
        ]
        .iter()
        .any(|part| example.contains(part))
}

#[test]
fn every_help_has_examples_that_work() {
    let (examples, files) = (examples(&[]), inputs());
    assert!(examples.contains("carryless key show pub.pem"), "the walk missed a subcommand");
    for example in examples {
        let directory = tempfile::tempdir().unwrap();
        let mut command = shell(&example, directory.path());
        if is_only_parsed(&example) {
            // The back end is looked up just after the line has been parsed.
            command.env("CARRYLESS_BACKEND", "abacus");
            let error = run(command, b"").err;
            assert!(error.contains("`abacus` is not a back end"), "{example}: {error}");
            continue;
        }
        let words: Vec<_> = example.split(' ').collect();
        for pair in
            words.windows(2).filter(|pair| pair[0] != "--out" && files.path(pair[1]).is_file())
        {
            std::fs::copy(files.path(pair[1]), directory.path().join(pair[1])).unwrap();
        }
        let outcome = run(command, b"");
        assert_eq!(outcome.status, 0, "{example}: {}", outcome.err);
    }
}

#[test]
fn bash_completes_subcommands_options_and_names() {
    let files = Scratch::new();
    files.write("script", files.ours("completions bash"));
    for (typed, expected) in [
        ("key gen", "generate"),
        ("fac", "factor"),
        ("roots --j", "--json"),
        ("verify --signature-f", "--signature-format"),
        ("key generate --curve sect283", "sect283k1 sect283r1"),
        ("speed --group ffdhe2", "ffdhe2048"),
        ("sign --hash sha38", "sha384"),
        ("key import --curve dstu2", "dstu233 dstu257"),
        ("eval --algorithm koc-acar-w", "koc-acar-word"),
        ("eval --backend portable3", "portable32"),
        ("papers ham", "hamburg"),
    ] {
        let line = format!(
            r#"bash -c '. ./script; COMP_WORDS=(carryless {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _carryless carryless "${{COMP_WORDS[@]: -1}}" "${{COMP_WORDS[@]: -2:1}}"; echo "${{COMPREPLY[*]}}"'"#
        );
        assert_eq!(run(shell(&line, &files.path("")), b"").out.trim(), expected, "{typed}");
    }
}

#[test]
fn the_other_shells_get_scripts() {
    for name in ["zsh", "fish", "elvish", "powershell"] {
        assert!(output(&["completions", name]).contains("signature-format"), "{name}");
    }
}
