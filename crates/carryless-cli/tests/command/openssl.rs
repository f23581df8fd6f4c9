//! OpenSSL reads our keys, verifies our signatures and derives our secret, and the reverse.

use carryless::ec::{Curve, PointFormat, PrivateKey};
use carryless::keyfile::{Encoding, Parameters};
use rayon::prelude::*;

use crate::scratch::Scratch;

/// Each side makes a key, from the options that give it the curve.
fn interoperate(dir: &Scratch, our_curve: &str, their_curve: &str, hash: &str) {
    dir.ours(&format!("key generate {our_curve} --insecure --out ours"));
    dir.ours("key public ours --out ours.pub");
    assert_eq!(dir.openssl("pkey -in ours -pubout"), dir.read("ours.pub"), "{our_curve}");
    dir.openssl(&format!("ecparam {their_curve} -genkey -out theirs"));
    dir.openssl("pkey -in theirs -pubout -out theirs.pub");
    assert_eq!(dir.ours("key public theirs"), dir.text("theirs.pub"), "{our_curve}");

    dir.ours(&format!("sign --key ours --hash {hash} --out ours.sig msg"));
    dir.openssl(&format!("dgst -{hash} -verify ours.pub -signature ours.sig msg"));
    dir.openssl(&format!("dgst -{hash} -sign theirs -out theirs.sig msg"));
    dir.ours(&format!("verify --key theirs.pub --hash {hash} --signature theirs.sig msg"));

    for (option, mode) in [("", 0), ("--cofactor", 1)] {
        let secret = dir.openssl(&format!(
            "pkeyutl -derive -inkey ours -peerkey theirs.pub -pkeyopt ecdh_cofactor_mode:{mode}"
        ));
        for pair in ["--key ours --peer theirs.pub", "--key theirs --peer ours.pub"] {
            let ours = dir.ours(&format!("derive {pair} {option}"));
            assert_eq!(ours, hex::encode(&secret) + "\n", "{our_curve} {option}");
        }
    }
}

#[test]
fn every_named_curve_in_both_directions() {
    let Some(_) = Scratch::with_openssl() else { return };
    let hashes = ["sha1", "sha224", "sha256", "sha384", "sha512", "sha512-224", "sha512-256"];
    let names = Curve::all().map(|curve| curve.name().unwrap());
    let cases: Vec<_> = names.zip(hashes.into_iter().cycle()).collect();
    assert_eq!(cases.len(), 40);
    cases.into_par_iter().for_each(|(name, hash)| {
        let dir = Scratch::new();
        interoperate(&dir, &format!("--curve {name}"), &format!("-name {name}"), hash);

        let explicit = dir.openssl("ec -in theirs -param_enc explicit -conv_form compressed");
        let curve = carryless::keyfile::PrivateKey::read(&explicit, None).unwrap().into_ec();
        let curve = curve.unwrap().curve().clone();
        assert!(curve.name().is_some() && Some(curve) == Curve::named(name), "{name}");
    });
}

#[test]
fn a_curve_of_ones_own_in_both_directions() {
    // A trinomial and a pentanomial. Another generator makes another curve.
    for name in ["sect233r1", "sect283k1"] {
        let Some(dir) = Scratch::with_openssl() else { return };
        let named = Curve::named(name).unwrap();
        let explicit = Parameters::from(named.clone()).to_explicit_file(Encoding::Pem).unwrap();
        let theirs = dir.openssl(&format!("ecparam -name {name} -param_enc explicit -no_seed"));
        assert_eq!(explicit, theirs);

        let mut parameters = named.parameters();
        let double = PrivateKey::from_bytes(&named, &[2]).unwrap();
        parameters.generator = double.public_key().to_bytes(PointFormat::Uncompressed).to_vec();
        let own = Parameters::from(Curve::from_parameters(&parameters).unwrap());
        dir.write("curve", own.to_file(Encoding::Pem).unwrap());
        interoperate(&dir, "--parameters curve", "-in curve", "sha256");

        dir.ours(&format!("key generate --curve {name} --out named"));
        dir.fails("derive --key named --peer ours.pub", 2, "on another curve");
    }
}

#[test]
fn we_write_the_same_bytes() {
    let Some(dir) = Scratch::with_openssl() else { return };
    // Its scalars are a byte shorter than its coordinates.
    dir.openssl("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:sect233k1 -out key");
    for (ours, theirs) in [
        ("convert", "pkey"),
        ("convert --encoding der", "pkcs8 -topk8 -nocrypt -outform DER"),
        ("convert --format sec1", "ec"),
        ("convert --format sec1 --encoding der", "ec -outform DER"),
        ("public --encoding der", "ec -pubout -outform DER"),
        ("public --point compressed", "ec -pubout -conv_form compressed"),
        ("public --point hybrid", "ec -pubout -conv_form hybrid"),
    ] {
        dir.ours(&format!("key {ours} key --force --out written"));
        assert_eq!(dir.read("written"), dir.openssl(&format!("{theirs} -in key")), "{ours}");
    }
    dir.write("passwords", "old\nnew\n");
    dir.ours("key convert key --passin file:passwords --passout file:passwords --out locked");
    assert!(dir.text("locked").starts_with("-----BEGIN ENCRYPTED PRIVATE KEY-----\n"));
    assert_eq!(dir.openssl("pkey -in locked -passin pass:new"), dir.read("key"));
}
