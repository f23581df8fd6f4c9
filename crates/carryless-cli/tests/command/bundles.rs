//! PKCS#12 bundles and Java's key stores, from the programs that write them.

use std::process::Command;

use rayon::prelude::*;

use crate::java::java;
use crate::scratch::Scratch;

/// With the files `key`, `key.der`, `certificate` and `certificate.der`.
fn with_certificate() -> Option<Scratch> {
    let dir = Scratch::with_openssl()?;
    dir.ours("key generate --curve sect283k1 --out key");
    dir.ours("key convert key --encoding der --out key.der");
    dir.openssl("req -new -x509 -key key -subj /CN=a -out certificate");
    dir.openssl("x509 -in certificate -outform DER -out certificate.der");
    Some(dir)
}

#[track_caller]
fn assert_holds_the_key(dir: &Scratch, name: &str, password: &str) {
    let option =
        if password.is_empty() { String::new() } else { format!("--passin pass:{password}") };
    assert_eq!(
        dir.ours(&format!("key convert {name} {option} --unencrypted")),
        dir.text("key"),
        "{name}"
    );
    if !password.is_empty() {
        dir.fails(&format!("key show {name} --passin pass:wrong"), 2, "wrong password");
        dir.fails(&format!("key show {name}"), 2, "a password is needed");
    }
}

#[test]
fn from_openssl() {
    let Some(dir) = with_certificate() else { return };
    let options = [
        "",
        "-legacy",
        "-legacy -keypbe PBE-SHA1-RC2-128 -certpbe PBE-SHA1-RC4-128",
        "-legacy -keypbe PBE-SHA1-2DES -noiter -nomaciter",
        "-keypbe NONE -certpbe NONE -macalg sha512",
        "-keypbe AES-128-CBC -nomac",
        "-nocerts -macalg sha224",
    ];
    options.into_par_iter().enumerate().for_each(|(index, options)| {
        for password in ["secret", "pässwörd🔑", ""] {
            let (name, certificate) = (format!("{index}-{password}.p12"), if index == 6 { "" } else { "-in certificate" });
            dir.openssl(&format!("pkcs12 -export -inkey key {certificate} {options} -passout pass:{password} -out {name}"));
            assert_holds_the_key(&dir, &name, password);
        }
    });
    // Up to version 1.0.2 each byte of a password was a character, which the present one does with Latin-1.
    dir.openssl("pkcs12 -export -legacy -inkey key -in certificate -passout pass:Ã¤ -out old");
    assert_holds_the_key(&dir, "old", "ä");

    for options in ["", "-legacy"] {
        dir.openssl(&format!(
            "pkcs12 -export -nokeys -in certificate {options} -passout pass:secret -out trusted"
        ));
        assert_eq!(dir.ours("key public trusted --passin pass:secret"), dir.ours("key public key"));
        dir.fails("sign --key trusted --passin pass:secret msg", 2, "this is a certificate");
    }
    dir.openssl("pkcs12 -export -inkey key -nocerts -keypbe NONE -passout pass: -out clear");
    let mut damaged = dir.read("clear");
    damaged[120] ^= 1;
    dir.write("damaged", damaged);
    dir.fails("key show damaged --passin pass:", 2, "a damaged file");
}

#[test]
fn older_schemes_in_pkcs8() {
    let Some(dir) = with_certificate() else { return };
    for scheme in ["3DES", "2DES", "DES", "RC2-40", "RC2-128"] {
        let options = "-provider legacy -provider default -passout pass:pässword";
        dir.openssl(&format!("pkcs8 -topk8 -in key -v1 PBE-SHA1-{scheme} {options} -out {scheme}"));
        assert_holds_the_key(&dir, scheme, "pässword");
    }
}

#[test]
fn from_the_jdk_and_bouncy_castle() {
    let (Some(java), Some(dir)) = (java(), with_certificate()) else { return };
    let (certificate, key) = (dir.read("certificate.der"), dir.read("key.der"));
    let stores = [
        "SUN PKCS12",
        "BC PKCS12",
        "BC PKCS12-3DES-40RC2",
        "BC PKCS12-3DES-3DES",
        "BC PKCS12-AES256-AES128",
        "BC PKCS12-PBMAC1",
    ];
    for store in stores {
        // Bouncy Castle refuses an empty password for PBKDF2.
        for password in ["secret", ""]
            .into_iter()
            .take(if store.contains("AES") || store.contains("PBMAC1") { 1 } else { 2 })
        {
            let ([file], name) = (
                java.ask(&format!("store {store}"), &[password.as_bytes(), &certificate, &key]),
                store.replace(' ', "-"),
            );
            dir.write(&name, file);
            assert_holds_the_key(&dir, &name, password);
        }
        dir.write(
            "trusted",
            &java.ask::<1>(&format!("store {store}"), &[b"secret", &certificate])[0],
        );
        assert_eq!(
            dir.ours("key public trusted --passin pass:secret"),
            dir.ours("key public key"),
            "{store}"
        );
    }
    dir.write("two", &java.ask::<1>("store SUN PKCS12", &[b"secret", &certificate, &key, &key])[0]);
    dir.fails("key show two --passin pass:secret", 2, "holds 2 private keys");
}

#[test]
fn the_line_that_is_given_converts_a_java_store() {
    let (Some(java), Some(dir)) = (java(), with_certificate()) else { return };
    std::fs::copy(std::env::var("BOUNCY_CASTLE").unwrap(), dir.path("bcprov.jar")).unwrap();
    for (provider, format) in [("SUN", "JKS"), ("SunJCE", "JCEKS"), ("BC", "BKS"), ("BC", "UBER")] {
        let [file] = java.ask(
            &format!("store {provider} {format}"),
            &[b"secret", &dir.read("certificate.der"), &dir.read("key.der")],
        );
        dir.write("STORE", file);
        let message = dir.run("key show STORE", b"").err;
        assert!(message.contains(&format!("this is a {format} key store")), "{message}");
        let line = format!(
            "{} -srcstorepass secret -deststorepass secret",
            message.split('`').nth(1).unwrap()
        );
        let run = Command::new("keytool")
            .args(line.split(' ').skip(1))
            .current_dir(dir.path(""))
            .output()
            .unwrap();
        assert!(run.status.success(), "{line}: {}", String::from_utf8_lossy(&run.stdout));
        assert_eq!(
            dir.ours("key public store.p12 --passin pass:secret"),
            dir.ours("key public key")
        );
        std::fs::remove_file(dir.path("store.p12")).unwrap();
    }
}
