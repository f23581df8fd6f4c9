//! Diffie-Hellman, DSA and encryption in groups, and the same with OpenSSL in both directions.

use rayon::prelude::*;

use crate::scratch::Scratch;

/// Each side makes a key from the parameters in the file `group`.
fn exchange_keys(dir: &Scratch) {
    dir.ours("key generate --parameters group --insecure --out ours");
    dir.ours("key public ours --out ours.pub");
    assert_eq!(dir.openssl("pkey -in ours -pubout"), dir.read("ours.pub"));
    assert_eq!(dir.openssl("pkey -in ours"), dir.read("ours"));
    dir.openssl("genpkey -paramfile group -out theirs");
    dir.openssl("pkey -in theirs -pubout -out theirs.pub");
    assert_eq!(dir.ours("key public theirs"), dir.ours("key public theirs.pub"));
}

fn agree(dir: &Scratch) {
    exchange_keys(dir);
    for (option, pad) in [("", 1), ("--strip-zeros", 0)] {
        let secret = dir.openssl(&format!(
            "pkeyutl -derive -inkey theirs -peerkey ours.pub -pkeyopt pad:{pad}"
        ));
        for pair in ["--key ours --peer theirs.pub", "--key theirs --peer ours.pub"] {
            assert_eq!(dir.ours(&format!("derive {pair} {option}")), hex::encode(&secret) + "\n");
        }
    }
}

fn sign(dir: &Scratch, hash: &str) {
    exchange_keys(dir);
    dir.ours(&format!("sign --key ours --hash {hash} --out ours.sig msg"));
    dir.openssl(&format!("dgst -{hash} -verify ours.pub -signature ours.sig msg"));
    dir.openssl(&format!("dgst -{hash} -sign theirs -out theirs.sig msg"));
    dir.ours(&format!("verify --key theirs.pub --hash {hash} --signature theirs.sig msg"));
    dir.fails(
        &format!("verify --key ours.pub --hash {hash} --signature theirs.sig msg"),
        1,
        "does not verify",
    );
}

#[test]
fn every_ietf_group_is_openssls() {
    let ffdhe = [2048, 3072, 4096, 6144, 8192].map(|bits| format!("ffdhe{bits}"));
    let modp = [1536, 2048, 3072, 4096, 6144, 8192].map(|bits| format!("modp_{bits}"));
    [&ffdhe[..], &modp].concat().into_par_iter().for_each(|name| {
        let Some(dir) = Scratch::with_openssl() else { return };
        dir.openssl(&format!("genpkey -genparam -algorithm DH -pkeyopt group:{name} -out group"));
        assert_eq!(
            dir.ours(&format!("key parameters --group {name} --insecure")),
            dir.text("group")
        );
        agree(&dir);
    });
}

#[test]
fn other_diffie_hellman_groups_in_both_directions() {
    let openssl = [
        ("dhparam -out group 512", "BEGIN DH PARAMETERS"),
        (
            "genpkey -genparam -algorithm DHX -pkeyopt dh_rfc5114:2 -out group",
            "BEGIN X9.42 DH PARAMETERS",
        ),
        (
            "genpkey -genparam -algorithm DHX -pkeyopt pbits:1024 -pkeyopt qbits:160 -out group",
            "BEGIN X9.42 DH PARAMETERS",
        ),
    ];
    for (line, label) in openssl {
        let Some(dir) = Scratch::with_openssl() else { return };
        dir.openssl(line);
        assert!(dir.ours("key parameters --parameters group --insecure").contains(label));
        agree(&dir);
        dir.openssl("dhparam -in group -outform DER -out group.der");
        assert_eq!(dir.ours("key show group.der"), dir.ours("key show group"));
    }
    for ours in ["--group oakley2", "--bits 1024 --type dh"] {
        let Some(dir) = Scratch::with_openssl() else { return };
        dir.ours(&format!("key parameters {ours} --insecure --out group"));
        agree(&dir);
    }
}

#[test]
fn dsa_in_both_directions() {
    [(1024, 160, "sha1"), (1024, 160, "sha512"), (2048, 224, "sha256"), (2048, 256, "sha224")].into_par_iter().for_each(|(bits, order_bits, hash)| {
        let (Some(ours), theirs) = (Scratch::with_openssl(), Scratch::new()) else { return };
        ours.ours(&format!("key parameters --bits {bits} --order-bits {order_bits} --insecure --out group"));
        assert_eq!(ours.openssl("dsaparam -in group"), ours.read("group"));
        sign(&ours, hash);
        theirs.openssl(&format!("genpkey -genparam -algorithm DSA -pkeyopt pbits:{bits} -pkeyopt qbits:{order_bits} -out group"));
        sign(&theirs, hash);
    });
}

#[test]
fn every_form_of_a_dsa_key() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key generate --type dsa --bits 1024 --insecure --out key");
    for line in [
        "pkey -traditional",
        "pkey -traditional -aes128 -passout pass:secret",
        "dsa -outform DER",
        "pkcs8 -topk8 -passout pass:secret",
    ] {
        dir.write("form", dir.openssl(&format!("{line} -in key")));
        assert_eq!(
            dir.ours("key convert form --unencrypted --passin env:PASSWORD"),
            dir.text("key"),
            "{line}"
        );
    }
    dir.openssl("req -x509 -key key -subj /CN=example -out certificate");
    assert_eq!(dir.ours("key public certificate"), dir.ours("key public key"));
    dir.ours("key parameters --parameters key --insecure --encoding der --out group.der");
    assert!(dir.ours("key show group.der").contains("type        dsa"));
}

#[test]
fn broken_groups_need_a_flag_and_then_work_with_a_warning() {
    let own = [
        "--field 2^89 --order 2^89-1 --generator x",
        "--field 3^7 --order 1093 --generator x^2",
        "--prime 2^16-269 --generator 4",
    ];
    for group in ["--group gf2-1279", "--group oef-65381-64", "--group modp1536"].iter().chain(&own)
    {
        let dir = Scratch::new();
        dir.fails(&format!("key generate {group}"), 2, "such as ffdhe2048, or give --insecure");
        for (name, protocol) in [("a", "dh"), ("b", "dh"), ("signer", "dsa")] {
            dir.ours(&format!("key generate {group} --type {protocol} --insecure --out {name}"));
            dir.ours(&format!("key public {name} --out {name}.pub"));
        }
        let derived = dir.run("derive --key a --peer b.pub", b"");
        assert!(derived.err.starts_with("warning: ") && derived.err.contains("is weak"), "{group}");
        assert_eq!(derived.out, dir.ours("derive --key b --peer a.pub"));
        dir.ours("sign --key signer --signature-format raw --out sig msg");
        dir.ours("verify --insecure --key signer.pub --signature sig msg");
        dir.ours("encrypt --insecure --key a.pub --out sealed msg");
        assert_eq!(dir.ours("decrypt --key a sealed"), dir.text("msg"));
    }
}

#[test]
fn a_key_in_our_own_format_takes_a_password() {
    let dir = Scratch::new();
    dir.ours("key generate --group gf2-127 --insecure --out key");
    dir.ours("key convert key --passout env:PASSWORD --out locked");
    assert_eq!(dir.ours("key convert locked --unencrypted --passin env:PASSWORD"), dir.text("key"));
}

#[test]
fn a_key_serves_one_protocol_and_one_group() {
    let dir = Scratch::new();
    for (name, options) in [
        ("dh", "--group ffdhe2048"),
        ("dsa", "--group ffdhe2048 --type dsa"),
        ("modp", "--group group14"),
        ("ec", "--curve k283"),
    ] {
        dir.ours(&format!("key generate {options} --out {name}"));
    }
    for (line, cause) in [
        ("sign --key dh msg", "--type dsa"),
        ("verify --key dh --signature msg msg", "--type dsa"),
        ("derive --key dh --peer dsa", "dsa: this is for DSA"),
        ("encrypt --key dsa --out sealed msg", "this is for DSA"),
        ("derive --key dh --peer modp", "another group: modp2048"),
        ("derive --key ec --peer dh", "another group"),
        ("derive --key dh --peer dh --cofactor", "--cofactor"),
        ("key convert dh --format sec1", "--format sec1"),
        ("key generate --group ffdhe1024", "`carryless groups`"),
        ("key generate --group ffdhe2048 --order 5", "cannot be used with"),
        ("key generate --group ffdhe2048 --order-bits 224", "cannot be used with"),
        ("key generate --group gf2-127 --type dsa", "--bits 2048"),
        ("key generate --prime 9 --generator 4", "not an odd prime"),
        ("key generate --bits 1024", "--insecure"),
        ("key generate --bits 2048 --order-bits 200", "160, 224 or 256"),
        ("key generate --prime 23 --generator 5 --type dsa --insecure", "only for key agreement"),
    ] {
        dir.fails(line, 2, cause);
    }
}

#[test]
fn a_failed_decryption_leaves_no_file() {
    let dir = Scratch::new();
    dir.write("long", vec![7; 200_000]);
    for group in ["--group ffdhe2048", "--curve sect233k1"] {
        for key in ["key", "wrong"] {
            dir.ours(&format!("key generate {group} --force --out {key}"));
        }
        dir.ours("encrypt --key key --force --out sealed long");
        dir.fails("encrypt --key key --out sealed long", 2, "--force");
        let sealed = dir.read("sealed");
        dir.write("cut", &sealed[..150_000]);
        dir.write(
            "changed",
            [&sealed[..150_000], &[!sealed[150_000]], &sealed[150_001..]].concat(),
        );
        let count = || std::fs::read_dir(dir.path("")).unwrap().count();
        let before = count();
        for (options, cause) in [
            ("--key wrong sealed", "sealed: wrong key"),
            ("--key key cut", "cut off"),
            ("--key key changed", "changed"),
            ("--key key msg", "not a file that carryless encrypted"),
        ] {
            dir.fails(&format!("decrypt {options} --out opened"), 2, cause);
            dir.fails(&format!("decrypt {options} --force --out long"), 2, cause);
        }
        assert_eq!((count(), dir.read("long").len()), (before, 200_000));
        dir.ours("decrypt --key key sealed --force --out copy");
        assert_eq!(dir.read("copy"), dir.read("long"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_decryption_that_is_killed_leaves_no_file() {
    use std::io::Write;

    let dir = Scratch::new();
    dir.write("long", vec![7; 1_000_000]);
    dir.ours("key generate --curve k163 --out key");
    dir.ours("encrypt --key key --out sealed long");
    let count = || std::fs::read_dir(dir.path("")).unwrap().count();
    let (before, mut command) =
        (count(), crate::command(&["decrypt", "--key", "key", "--out", "opened"]));
    command.current_dir(dir.path(""));
    let mut child = crate::spawn(command);
    // That is far more than a pipe holds, so some of it has been decrypted when this returns.
    child.stdin.as_mut().unwrap().write_all(&dir.read("sealed")[..900_000]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(count(), before);
}

#[test]
fn a_pkcs3_key_may_be_above_the_order() {
    let Some(dir) = Scratch::with_openssl() else { return };
    // From OpenSSL 1.1.1.
    dir.write("key", include_bytes!("../data/pkcs3_long_key.pem"));
    assert_eq!(dir.ours("key public key").as_bytes(), dir.openssl("pkey -in key -pubout"));
}

#[test]
fn a_private_value_length_is_allowed() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key parameters --group ffdhe2048 --encoding der --out plain.der");
    // The INTEGER 300 goes at the end of the SEQUENCE, whose length is its third and fourth bytes.
    let mut der = [dir.read("plain.der"), vec![2, 2, 1, 44]].concat();
    der[3] += 4;
    dir.write("group.der", der);
    assert!(dir.ours("key show group.der").contains("ffdhe2048"));
    dir.openssl("dhparam -inform DER -in group.der -out group");
    assert!(String::from_utf8(dir.openssl("asn1parse -in group")).unwrap().contains(":012C"));
    agree(&dir);
}
