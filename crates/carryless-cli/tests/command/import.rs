//! `key import`. The library's tests have the many ways to write hex.

use crate::scratch::Scratch;

#[test]
fn what_key_show_prints_reads_back() {
    let dir = Scratch::new();
    for source in [
        "--curve sect233k1",
        "--curve sect113r1",
        "--curve dstu257",
        "--group ffdhe2048",
        "--group gf2-127 --type dsa",
    ] {
        dir.ours(&format!("key generate {source} --insecure --force --out key"));
        let table = dir.ours("key show key --private");
        let value =
            |label| table.lines().find_map(|line| line.strip_prefix(label)).unwrap().to_string();
        let whole = [table.clone(), dir.ours("key show key --private --json")];
        for (side, command) in [("private", "convert"), ("public", "public")] {
            for text in whole.iter().chain([&value(side)]) {
                let outcome = dir.run(&format!("key import {source} --{side} -"), text.as_bytes());
                assert_eq!(
                    outcome.out,
                    dir.ours(&format!("key {command} key")),
                    "{source}: {}",
                    outcome.err
                );
            }
        }
    }
}

#[test]
fn what_openssl_prints_reads_back() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key parameters --bits 1024 --insecure --out dsa");
    for source in ["--curve sect571r1", "--group ffdhe2048", "--parameters dsa"] {
        dir.ours(&format!("key generate {source} --insecure --force --out key"));
        dir.write("dump", dir.openssl("pkey -in key -text -noout"));
        assert_eq!(dir.ours("key import --parameters key --private dump"), dir.text("key"));
        assert_eq!(
            dir.ours("key import --parameters key --public dump"),
            dir.ours("key public key")
        );
    }
}

#[test]
fn a_secret_is_never_an_argument_and_never_repeated() {
    let (dir, secret) = (Scratch::new(), "0123456789abcdef0123456789abcdef");
    dir.write("slip", secret.replace('a', "o"));
    for (argument, cause) in [(secret, "can see an argument"), ("slip", "line 1 has 'o'")] {
        let outcome = dir.run(&format!("key import --curve sect163k1 --private {argument}"), b"");
        assert!(
            outcome.status == 2 && outcome.err.contains(cause) && !outcome.err.contains("0123"),
            "{}",
            outcome.err
        );
    }
    dir.write("hex", secret);
    dir.fails("key show hex", 2, "`key import`");
    dir.ours("key import --curve sect163k1 --private hex --passout pass:secret --out key");
    dir.fails("key import --curve sect163k1 --private hex --out key", 2, "--force");
    assert!(dir.ours("key show key --private --passin pass:secret").contains(secret));
}
