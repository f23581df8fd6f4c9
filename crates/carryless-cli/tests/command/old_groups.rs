//! Diffie-Hellman and DSA, in the files that older programs made.

use carryless::BigUint;
use carryless::group::Group;
use carryless::keyfile::{Encoding, Parameters};

use crate::java::java;
use crate::scratch::Scratch;

/// The least safe prime above 2^1023 that is 11 modulo 24, by PARI/GP, is 2^1023 plus this.
const OFFSET: u32 = 1990755;

/// The secret that OpenSSL derives, and that we do from both sides.
#[track_caller]
fn assert_agreed(dir: &Scratch, options: &str) {
    dir.ours("key public ours --force --out ours.pub");
    dir.openssl("pkey -in theirs -pubout -out theirs.pub");
    assert_eq!(dir.ours("key public theirs"), dir.text("theirs.pub"));
    let secret =
        hex::encode(dir.openssl("pkeyutl -derive -inkey theirs -peerkey ours.pub -pkeyopt pad:1"))
            + "\n";
    assert_eq!(dir.ours(&format!("derive --key ours --peer theirs.pub {options}")), secret);
    assert_eq!(dir.ours(&format!("derive --key theirs --peer ours.pub {options}")), secret);
}

#[test]
fn a_generator_of_order_2q() {
    let Some(dir) = Scratch::with_openssl() else { return };
    let p = (BigUint::from(1u8) << 1023u32) + OFFSET;
    let parameters = Parameters::Dh(Group::modulo_safe_prime(&p.to_bytes_be(), &[2]).unwrap());
    dir.write("parameters", parameters.to_file(Encoding::Pem).unwrap());
    // The sign of the secret depends on the lowest bit of both keys.
    for _ in 0..8 {
        dir.openssl("genpkey -paramfile parameters -out theirs");
        dir.ours("key generate --parameters parameters --insecure --force --out ours");
        assert_agreed(&dir, "");
    }
    assert_eq!(dir.ours("key convert theirs"), dir.text("theirs"));
    dir.ours("encrypt --key theirs.pub --out locked msg");
    assert_eq!(dir.ours("decrypt --key theirs locked"), dir.text("msg"));
    dir.fails(
        "key generate --parameters parameters --type dsa --insecure",
        2,
        "only for key agreement",
    );
    for value in [BigUint::from(1u8), &p - 1u8] {
        dir.write("value", format!("{value:x}"));
        dir.fails("key import --parameters parameters --public value", 2, "cannot be a public key");
    }
}

#[test]
fn a_prime_that_is_not_safe() {
    let (Some(java), dir) = (java(), Scratch::new()) else { return };
    // The JDK has a safe prime for some sizes, but never for this one.
    let [private, public] = java.ask("generate DH 896", &[]);
    dir.write("theirs", &private);
    dir.write("theirs.pub", public);
    assert!(!dir.ours("key show theirs").contains("order"));
    dir.fails("key generate --parameters theirs.pub", 2, "--insecure");
    dir.ours("key generate --parameters theirs.pub --insecure --out ours");
    dir.ours("key public ours --encoding der --out ours.pub");
    let secret = hex::encode(&java.ask::<1>("dh", &[&private, &dir.read("ours.pub")])[0]) + "\n";
    for pair in ["--key ours --peer theirs.pub", "--key theirs --peer ours.pub"] {
        dir.fails(&format!("derive {pair}"), 2, "--insecure derives anyway");
        assert_eq!(dir.ours(&format!("derive {pair} --insecure")), secret);
    }
    dir.fails("encrypt --key theirs.pub --insecure --out locked msg", 2, "only for key agreement");
    dir.fails("decrypt --key theirs msg", 2, "only for key agreement");
    dir.ours("key parameters --parameters theirs --insecure --encoding der --out parameters");
    assert!(dir.ours("key show parameters").contains("generator"));
}

#[test]
fn x942_on_a_safe_prime_stays_x942() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.openssl("genpkey -algorithm DHX -pkeyopt group:ffdhe2048 -out theirs");
    dir.ours("key generate --parameters theirs --out ours");
    assert_agreed(&dir, "");
    assert!(dir.ours("key parameters --parameters ours").starts_with("-----BEGIN X9.42"));
    assert!(dir.ours("key parameters --group ffdhe2048").starts_with("-----BEGIN DH"));
}

#[test]
fn a_new_safe_prime() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.fails("key parameters --bits 1024 --safe-prime", 2, "--insecure");
    dir.ours("key parameters --bits 515 --safe-prime --insecure --out parameters");
    assert!(
        String::from_utf8(dir.openssl("dhparam -in parameters -check -text"))
            .unwrap()
            .contains("(515 bit)")
    );
    assert!(dir.ours("key show parameters").contains("order bits  514"));
}

#[test]
fn dsa_with_inherited_parameters_and_in_the_traditional_file() {
    let Some(dir) = Scratch::with_openssl() else { return };
    dir.ours("key generate --bits 1024 --insecure --out key");
    assert_eq!(
        dir.ours("key convert key --format traditional").as_bytes(),
        dir.openssl("pkey -in key -traditional")
    );

    let shown = dir.ours("key show key");
    let y = shown.lines().last().unwrap().trim_start_matches("public").trim();
    let bare = "asn1=SEQUENCE:key\n[key]\na=SEQUENCE:algorithm\ny=BITWRAP,INTEGER:0x{y}\n[algorithm]\noid=OID:1.2.840.10040.4.1\n";
    dir.write("recipe", bare.replace("{y}", y));
    dir.openssl("asn1parse -genconf recipe -out bare.der");
    let bare = format!(
        "-----BEGIN PUBLIC KEY-----\n{}-----END PUBLIC KEY-----\n",
        String::from_utf8(dir.openssl("base64 -in bare.der")).unwrap()
    );
    dir.write("bare", &bare);
    dir.fails("key show bare", 2, "parameters are missing");
    dir.write("both", dir.ours("key parameters --parameters key --insecure") + &bare);
    assert_eq!(dir.ours("key public both"), dir.ours("key public key"));
    dir.write("wrong", dir.ours("key parameters --group ffdhe2048") + &bare);
    dir.fails("key show wrong", 2, "parameters are missing");
}
