//! The command's care with files and pipes: nothing is lost, and no failure is silent.

use std::fs::File;
use std::process::Stdio;

use crate::keys::with_key;

#[test]
fn no_output_destroys_an_input_or_a_key() {
    let dir = with_key();
    dir.ours("key generate --curve B-233 --out other");
    dir.write("password", "secret");
    let contents = || ["key", "pub", "sig", "msg", "other", "password"].map(|name| dir.read(name));
    let before = contents();
    for (line, cause) in [
        ("key generate --curve K-283 --out key", "--force"),
        ("key generate --curve K-283 --passout file:password --out password --force", "an input"),
        ("derive --key key --peer pub --out sig", "--force"),
        ("key public key --out ./key --force", "an input"),
        ("key public key --out other", "other than a public key"),
        ("sign --key key --out msg --force msg", "an input"),
        ("sign --key key --out pub msg", "other than a signature"),
        ("sign --key key --out sig absent", "cannot open"),
        ("key generate --curve K-283 --out absent/key", "cannot write"),
    ] {
        dir.fails(line, 2, cause);
    }
    dir.ours("key public key --out pub");
    dir.ours("sign --key key --out sig msg");
    assert_eq!(contents(), before);
    dir.ours("key generate --curve K-283 --out key --force");
    assert_ne!(dir.read("key"), before[0]);
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), before.len());
}

#[test]
fn no_output_destroys_what_it_cannot_wholly_read() {
    let dir = with_key();
    let pem = |label: &str, body: &str| {
        format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----\n")
    };
    let prime_curve = pem("EC PARAMETERS", "BggqhkjOPQMBBw==");
    let with_curve = [prime_curve.clone(), dir.text("pub")].concat();
    let huge = [dir.text("key"), "\n".repeat(1 << 20)].concat();
    for old in [prime_curve, pem("DH PARAMETERS", "MAA="), with_curve, huge] {
        dir.write("old", &old);
        dir.fails("key public key --out old", 2, "--force");
        dir.fails("sign --key key --out old msg", 2, "--force");
        assert_eq!(dir.text("old"), old);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_appended_to() {
    let dir = with_key();
    dir.write("log", "old\n");
    let log = File::options().append(true).open(dir.path("log")).unwrap();
    let mut command = crate::command(&["key", "public", "key", "--out", "/dev/fd/1"]);
    assert!(command.current_dir(dir.path("")).stdout(log).status().unwrap().success());
    assert_eq!(dir.text("log"), format!("old\n{}", dir.text("pub")));
}

#[cfg(unix)]
#[test]
fn secrets_are_private_and_links_are_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let dir = with_key();
    symlink("absent", dir.path("dangling")).unwrap();
    dir.fails("key generate --curve K-283 --out dangling --force", 2, "a link to nothing");
    symlink("msg", dir.path("link")).unwrap();
    dir.fails("sign --key key --out link --force msg", 2, "an input");
    dir.ours("derive --key key --peer pub --out link --force");
    assert!(dir.path("link").is_symlink());
    assert_eq!(dir.text("msg"), dir.ours("derive --key key --peer pub"));
    for secret in ["key", "msg"] {
        assert_eq!(dir.path(secret).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn no_spelling_of_a_path_gets_round_the_checks() {
    let dir = with_key();
    dir.ours("key generate --curve K-283 --out other");
    std::fs::create_dir(dir.path("folder")).unwrap();
    let before = [dir.read("key"), dir.read("other")];
    for file in ["key", "other"] {
        for pattern in ["@/.", "@/", "@/./.", "./@", "folder/../@", "absent/../@", "@/../@"] {
            let out = pattern.replace('@', file);
            dir.fails(&format!("key public key --out {out}"), 2, &out);
            dir.fails(&format!("sign --key key --out {out} msg"), 2, &out);
        }
    }
    for out in ["key/.", "new/.", "new/", "folder"] {
        // To Windows, `key/.` is the key itself.
        let cause = if cfg!(windows) && out == "key/." { "an input" } else { "cannot write" };
        dir.fails(&format!("key public key --force --out {out}"), 2, cause);
    }
    assert!([dir.read("key"), dir.read("other")] == before && !dir.path("new").exists());
}

#[test]
fn only_an_empty_file_or_the_same_kind_of_result_is_replaced() {
    let dir = with_key();
    dir.ours("key generate --curve K-571 --out large");
    dir.ours("encrypt --key key --out encrypted msg");
    dir.ours("key parameters --group ffdhe2048 --encoding der --out parameters");
    // A secret on K-571 is as long as a raw signature on K-283.
    let secret = [&[7][..], &[0x99; 71]].concat();
    let strangers = [
        b"\x30\x80\x02\x01\x03\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01".to_vec(),
        b"\xfe\xed\xfe\xed\0\0\0\x02\0\0\0\x01".to_vec(),
        dir.read("encrypted"),
        dir.read("parameters"),
        dir.ours("derive --key key --peer pub").into(),
        format!("{}\n", hex::encode(&secret)).into(),
        secret,
        // Both halves are below the order.
        [[0, 0x99, 0x80].repeat(12), [0, 0xfe, 0x81].repeat(12)].concat(),
        b"a letter\n".to_vec(),
        vec![b'a'; 72],
        [b"whose key this is\n", &dir.read("pub")[..]].concat(),
        [&dir.read("sig")[..], b"and more"].concat(),
    ];
    let sign = "sign --key key --out old msg";
    let (raw, hex) = (format!("{sign} --signature-format raw"), "--encoding hex");
    for old in strangers {
        dir.write("old", &old);
        for line in ["key public key --out old", sign, &raw, &format!("{raw} {hex}")] {
            dir.fails(line, 2, "--force replaces it");
        }
        assert_eq!(dir.read("old"), old);
    }

    for options in
        ["der", "der --encoding hex", "raw", "raw --encoding hex", "raw --encoding base64"]
    {
        dir.write("again", "");
        for message in ["msg", if options.starts_with("der") { "pub" } else { "msg" }] {
            dir.ours(&format!(
                "sign --key key --signature-format {options} --randomized --out again {message}"
            ));
            dir.ours(&format!("verify --key pub --signature again {message}"));
        }
    }
    dir.ours("sign --key large --out sig msg");
    for options in ["key --encoding der", "large --point compressed", "key"] {
        dir.ours(&format!("key public {options} --out pub"));
    }
    dir.write("empty", "");
    dir.ours("key generate --curve K-283 --out empty");
}

#[cfg(unix)]
fn in_shell(dir: &crate::scratch::Scratch, line: &str) -> crate::Outcome {
    crate::run(crate::shell(line, &dir.path("")), b"")
}

#[cfg(unix)]
#[test]
fn only_a_closed_standard_output_ends_quietly() {
    let dir = with_key();
    dir.write("big", vec![0; 1 << 20]);
    let cut = in_shell(&dir, "carryless encrypt --key key big --out >(head -c 9)");
    assert!(cut.status == 2 && cut.err.contains("cannot write"), "{}", cut.err);
    let quiet = in_shell(&dir, "set -o pipefail; carryless encrypt --key key big | head -c 9");
    assert_eq!((quiet.status, quiet.out.as_str(), quiet.err.as_str()), (0, "carryless", ""));
}

#[test]
fn standard_output_is_never_an_input() {
    let dir = with_key();
    dir.ours("encrypt --key key --out sealed msg");
    dir.write("lines", "x\n");
    let mut cases = vec![
        ("encrypt --key key msg", "msg"),
        ("encrypt --key key", "msg"),
        ("decrypt --key key sealed", "sealed"),
        ("sign --key key msg", "key"),
        ("verify --key pub --signature sig msg", "msg"),
        ("key show key", "key"),
        ("eval --field aes -", "lines"),
    ];
    cases.extend(cfg!(unix).then_some(("encrypt --key key --out /dev/fd/1 msg", "msg")));
    for (line, file) in cases {
        let before = dir.read(file);
        let mut command = dir.command(line);
        command.stdin(File::open(dir.path(file)).unwrap());
        command.stdout(File::options().append(true).open(dir.path(file)).unwrap());
        let outcome = command.output().unwrap();
        let is_refused = String::from_utf8_lossy(&outcome.stderr).contains("also an input");
        assert!(outcome.status.code() == Some(2) && is_refused, "{line}");
        assert_eq!(dir.read(file), before);
    }
    let mut command = dir.command("encrypt --key key");
    assert!(command.stdin(Stdio::null()).stdout(Stdio::null()).status().unwrap().success());
}

#[test]
fn an_input_is_known_under_any_name() {
    let dir = with_key();
    std::fs::hard_link(dir.path("msg"), dir.path("twin")).unwrap();
    dir.fails("sign --key key --out twin --force msg", 2, "an input");
    let mut command = dir.command("sign --key key --out twin --force -");
    let outcome = command.stdin(File::open(dir.path("msg")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("an input"));
    assert_eq!(dir.text("twin"), "a message\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_synced_before_it_is_named_and_its_folder_after() {
    if !crate::scratch::has_tool("strace", &["-o", "/dev/null", "true"]) {
        return;
    }
    let dir = with_key();
    let folder = format!("<{}>", dir.path("").canonicalize().unwrap().display());
    for line in ["encrypt --key key msg", "key public key", "key generate --curve K-283"] {
        let trace = "strace -f -y -o trace -e trace=fsync,/^rename";
        assert_eq!(
            in_shell(&dir, &format!("{trace} carryless {line} --force --out new")).status,
            0
        );
        let step = |call: &str| match (call.contains("fsync("), call.contains(&folder)) {
            (true, false) => Some("sync file"),
            (true, true) => Some("sync folder"),
            (false, _) => call.contains("rename").then_some("rename"),
        };
        let steps: Vec<_> = dir.text("trace").lines().filter_map(step).collect();
        assert_eq!(steps, ["sync file", "rename", "sync folder"], "{line}");
    }
}

#[test]
fn no_argument_is_echoed_raw() {
    let dir = with_key();
    let trick = "\x1b[2K\r\nVerified OK\u{2028}\u{202e}\u{9b}";
    for line in [
        "verify --key @ --signature sig msg",
        "verify --key pub --signature sig --hash @ msg",
        "key public key --out @/new",
        "key show key --passin env:@",
        "key generate --curve @",
        "eval --field @ x",
        "eval --field aes x @",
        "eval --field aes --backend @ x",
        "eval --field aes --algorithm @ x",
        "sign --@",
        "groups @",
        "@",
    ] {
        let words: Vec<_> = line.split(' ').map(|word| word.replace('@', trick)).collect();
        let mut command = crate::command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        command.current_dir(dir.path(""));
        let crate::Outcome { status, err, .. } = crate::run(command, b"");
        assert!(status == 2 && err.contains(r"\u{1b}[2K\r\nVerified OK"), "{line}: {err}");
        assert!(err.chars().all(|c| c == '\n' || matches!(c, ' '..='~')), "{line}: {err}");
        assert!(!err.contains("\nVerified"), "{line}: {err}");
    }
    dir.fails("key show cle\u{301}'s\\é", 2, "cannot open cle\u{301}'s\\é");
}
