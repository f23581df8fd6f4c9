//! DSTU 4145, both ways with Bouncy Castle.

use carryless::dstu::{self, ByteOrder, SBox};
use carryless::ec::{Curve, PointFormat};
use carryless::keyfile::{self, Encoding};
use carryless::{Hash, rand_core::Rng, rand_core::SeedableRng};
use rayon::prelude::*;

use crate::java::{Java, java};
use crate::scratch::Scratch;

/// Each byte order, with Bouncy Castle's name for the signature and its OID.
const ORDERS: [(&str, &str, &str); 2] = [
    ("little", "GOST3411WITHDSTU4145LE", "1.2.804.2.1.1.1.1.3.1.1"),
    ("big", "GOST3411WITHDSTU4145", "1.2.804.2.1.1.1.1.3.1.1.1.1"),
];

/// Our key in the file `ours` signs for Bouncy Castle, which also signs with it.
fn exchange_our_key(java: &Java, dir: &Scratch, algorithm: &str) {
    dir.ours("key public ours --encoding der --force --out ours.pub");
    dir.ours("sign --key ours --force --out ours.sig msg");
    let [private, public, signature, message] =
        ["ours", "ours.pub", "ours.sig", "msg"].map(|name| dir.read(name));
    assert!(java.agrees(&format!("verify {algorithm}"), &[&public, &message, &signature]));
    assert!(!java.agrees(&format!("verify {algorithm}"), &[&public, b"another", &signature]));
    let [theirs] = java.ask(&format!("sign {algorithm}"), &[&private, &message]);
    dir.write("theirs.sig", theirs);
    dir.ours("verify --key ours.pub --signature theirs.sig msg");
    dir.fails(
        "verify --key ours.pub --signature theirs.sig ours.pub",
        1,
        "with this key and gost34311",
    );
}

#[test]
fn all_ten_curves_in_both_orders_and_both_directions() {
    let Some(java) = java() else { return };
    let curves: Vec<_> = Curve::all_dstu().collect();
    assert_eq!(curves.len(), 10);
    curves.into_par_iter().for_each(|curve| {
        let dir = Scratch::new();
        let [private, public] = java.ask(&format!("generate DSTU4145 {}", curve.oid().unwrap()), &[]);
        dir.write("theirs", &private);
        dir.write("theirs.pub", &public);
        dir.ours("key public theirs --encoding der --out found.pub");
        assert_eq!(dir.read("found.pub"), public, "{curve}");

        for (order, algorithm, oid) in ORDERS {
            dir.ours(&format!("key generate --curve {curve} --byte-order {order} --encoding der --force --out ours"));
            exchange_our_key(java, &dir, algorithm);
            // Its keys are always big-endian, whichever order it signs in.
            let [signature] = java.ask(&format!("sign {algorithm}"), &[&private, &dir.read("msg")]);
            dir.write("sig", signature);
            dir.ours("verify --key theirs.pub --signature sig msg");

            let [certificate] = java.ask(&format!("certificate {algorithm} {oid}"), &[&private, &dir.read("ours.pub")]);
            dir.write("certificate", certificate);
            dir.ours("verify --key theirs.pub --certificate certificate");
            dir.fails("verify --key ours.pub --certificate certificate", 1, "did not sign");
            dir.ours("verify --key certificate --signature ours.sig msg");
        }
    });
}

#[test]
fn explicit_parameters() {
    let Some(java) = java() else { return };
    // Another generator makes another curve. The moduli have three terms and five.
    for named in [Curve::DSTU257, Curve::DSTU173, Curve::SECT163K1] {
        let (dir, mut numbers) = (Scratch::new(), named.parameters());
        numbers.generator = named.generator().double().to_bytes(PointFormat::Compressed).to_vec();
        let curve = keyfile::Parameters::from(Curve::from_parameters(&numbers).unwrap());
        dir.write("curve", curve.to_file(Encoding::Pem).unwrap());
        for (order, algorithm, _) in ORDERS {
            dir.ours(&format!("key generate --parameters curve --type dstu4145 --byte-order {order} --encoding der --force --out ours"));
            exchange_our_key(java, &dir, algorithm);
        }
    }
    let dir = Scratch::new();
    dir.fails("key generate --curve sect163r1 --type dstu4145", 2, "whose a is 0 or 1");
    dir.fails("key generate --group ffdhe2048 --type dstu4145", 2, "needs a curve");
    dir.fails("key generate --curve sect163k1 --byte-order big", 2, "only for keys of DSTU");
}

#[test]
fn the_hashes_at_every_length_round_a_block() {
    let Some(java) = java() else { return };
    let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut sbox, mut message) = (SBox([0; 64]), [0xff; 300]);
    rng.fill_bytes(&mut sbox.0);
    // The ones at the start carry through the whole of GOST's sum.
    rng.fill_bytes(&mut message[70..]);
    for length in (0..=66).chain(114..=130).chain([300]) {
        let message = &message[..length];
        for hash in [Hash::Gost34311, Hash::Kupyna256, Hash::Kupyna384, Hash::Kupyna512] {
            assert_eq!(
                java.ask(&format!("digest {hash}"), &[message]),
                [hash.digest(message).to_vec()],
                "{hash} {length}"
            );
        }
        assert_eq!(
            java.ask("digest", &[&sbox.0, message]),
            [sbox.hasher().finish_with(message).to_vec()]
        );
    }
}

#[test]
fn a_key_brings_its_own_sbox_and_its_own_hash() {
    let Some(java) = java() else { return };
    let (dir, mut sbox) = (Scratch::new(), SBox::DEFAULT);
    sbox.0.rotate_left(8);
    let usual = dstu::Parameters::new(&Curve::DSTU257).unwrap();
    let store = |parameters: dstu::Parameters| {
        let key = keyfile::Parameters::Dstu(parameters).private_key(b"a test").unwrap();
        dir.write("key", key.to_file(Encoding::Pem).unwrap());
        dir.ours("sign --key key --force --out sig msg");
        key.public_key().to_file(Encoding::Der).unwrap()
    };
    let [plain, with_sbox] = [usual.clone(), usual.clone().with_sbox(sbox)].map(store);
    let holds = |public| {
        java.agrees("verify GOST3411WITHDSTU4145LE", &[public, &dir.read("msg"), &dir.read("sig")])
    };
    assert!(holds(&with_sbox) && !holds(&plain));
    assert!(dir.ours("key show key").contains(&hex::encode(sbox.0)));

    store(usual.with_hash(Hash::Kupyna512).unwrap());
    let signature = dstu::Signature::from_der(&dir.read("sig"), ByteOrder::LittleEndian).unwrap();
    let ([digest], [r, s]) =
        (java.ask("digest kupyna512", &[&dir.read("msg")]), signature.scalars());
    assert!(java.agrees("verify-digest", &[&plain, &digest, r, s]));
    dir.fails("verify --key key --hash gost34311 --signature sig msg", 1, "gost34311");
}

#[test]
fn digests_that_are_cut_or_are_zero() {
    let Some(java) = java() else { return };
    for curve in Curve::all_dstu() {
        let key = dstu::PrivateKey::from_bytes(&dstu::Parameters::new(&curve).unwrap(), b"a test")
            .unwrap();
        let any = keyfile::PrivateKey::from(key.clone());
        let (private, public) =
            (any.to_file(Encoding::Der).unwrap(), any.public_key().to_file(Encoding::Der).unwrap());
        for digest in [&[0; 32][..], &[0xff; 64], &[7]] {
            let ours = key.scalar().sign_prehashed(None, digest, &[]).unwrap();
            assert!(
                java.agrees(
                    "verify-digest",
                    &[&public, digest, ours.scalars()[0], ours.scalars()[1]]
                )
            );
            let [r, s] = java.ask("sign-digest", &[&private, digest]);
            key.public_key()
                .verify_prehashed(None, digest, &dstu::Signature::from_scalars(&r, &s).unwrap())
                .unwrap();
        }
    }
}

#[test]
fn such_a_key_only_signs() {
    let dir = Scratch::new();
    dir.ours("key generate --curve dstu257 --out key");
    dir.fails("derive --key key --peer key", 2, "this is for DSTU 4145");
    dir.fails("encrypt --key key --out locked msg", 2, "this is for DSTU 4145");
    dir.fails("key parameters --curve dstu257", 2, "no file of parameters");
    // A signature replaces an earlier one, as for any other key.
    dir.ours("sign --key key --out sig msg");
    dir.ours("sign --key key --out sig key");
    dir.ours("key convert key --passout pass:secret --out locked");
    assert_eq!(dir.ours("key public locked --passin pass:secret"), dir.ours("key public key"));
}
