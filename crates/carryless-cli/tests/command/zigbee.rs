//! Zigbee's certificates in the command, and ECMQV against Bouncy Castle.

use carryless::Hash;
use carryless::ec::{Curve, PointFormat, PrivateKey};
use carryless::keyfile::{self, Encoding};
use carryless::zigbee::{self, Details, Identity, Suite};

use crate::java::java;
use crate::scratch::Scratch;

#[test]
fn ecmqv_on_every_curve() {
    let Some(java) = java() else { return };
    for named in Curve::all().chain(Curve::all_dstu()) {
        // With another generator the files give the numbers, so Bouncy Castle need not know the name.
        let mut numbers = named.parameters();
        numbers.generator = named.generator().double().to_bytes(PointFormat::Compressed).to_vec();
        let curve = Curve::from_parameters(&numbers).unwrap();
        let keys = [b"a", b"b", b"c", b"d"].map(|seed| {
            let bytes = Hash::Sha512.digest(seed).repeat(2);
            PrivateKey::from_bytes(&curve, &bytes[..curve.scalar_len() - 1]).unwrap()
        });
        let ours = keys[0].mqv(&keys[1], keys[2].public_key(), keys[3].public_key()).unwrap();
        let peers = keys[2].mqv(&keys[3], keys[0].public_key(), keys[1].public_key()).unwrap();
        let [a, b, c, d] = keys.map(keyfile::PrivateKey::from);
        let [a, b] = [a, b].map(|key| key.to_file(Encoding::Der).unwrap());
        let [c, d] = [c, d].map(|key| key.public_key().to_file(Encoding::Der).unwrap());
        let [theirs] = java.ask("mqv", &[&a, &b, &c, &d]);
        assert_eq!([ours.as_bytes(), peers.as_bytes()], [&theirs; 2], "{named}");
    }
}

#[test]
fn a_certificate_is_shown_and_gives_its_key() {
    let [authority, request] =
        [b"a", b"b"].map(|d| PrivateKey::from_bytes(&Suite::Two.curve(), d).unwrap());
    let details = Details::Two {
        serial: 5,
        valid_from: 1_000_000_000,
        valid_for: Some(86_400),
        key_usage: 0x88,
    };
    let identity = Identity { subject: 0x0102_0304_0506_0708, issuer: 9, details };
    let (certificate, contribution) =
        zigbee::issue(authority.scalar(), request.public_key(), &identity, &[]).unwrap();
    let key =
        certificate.private_key(request.scalar(), &contribution, authority.public_key()).unwrap();
    let (dir, text) = (Scratch::new(), hex::encode_upper(certificate.as_bytes()));
    dir.write(
        "ca",
        keyfile::PrivateKey::from(authority).public_key().to_file(Encoding::Pem).unwrap(),
    );
    dir.write("key", keyfile::PrivateKey::from(key).to_file(Encoding::Pem).unwrap());
    dir.ours("sign --key key --hash aes-mmo --signature-format raw --out sig msg");

    let spaced: String =
        certificate.as_bytes().iter().map(|byte| format!("0x{byte:02x},\r\n")).collect();
    let others = [
        format!("Device Implicit Cert: {text}\n").into_bytes(),
        format!("uint8_t certificate[] = {{{spaced}}};").into_bytes(),
        [certificate.as_bytes(), b"\n"].concat(),
    ];
    let plain = [certificate.as_bytes(), text.as_bytes(), spaced.as_bytes()];
    for file in plain.into_iter().chain(others.iter().map(Vec::as_slice)) {
        dir.write("certificate", file);
        let shown = dir.ours("key show certificate");
        for row in [
            "suite       2",
            "subject     0102030405060708",
            "from  2001-09-09T01:46:40Z",
            "until 2001-09-10T01:46:40Z",
        ] {
            assert!(shown.contains(row), "{shown}");
        }
        assert!(
            !shown.contains("public")
                && dir.ours("key show certificate --authority ca").contains("public")
        );
        dir.ours("key public certificate --authority ca --out pub");
        dir.ours("verify --key pub --hash aes-mmo --signature sig msg");
    }
    dir.fails("key public certificate", 2, "give --authority");
    dir.fails("verify --key certificate --signature sig msg", 2, "key public --authority");
    dir.fails("verify --key ca --certificate certificate", 2, "has no signature");
    dir.fails("key show key --authority ca", 2, "is for a Zigbee certificate");
    dir.ours("key generate --curve sect163k1 --out other");
    dir.fails("key public certificate --authority other", 2, "one Zigbee suite");
    dir.write("certificate", text.replacen("0D08", "0D07", 1));
    dir.fails("key show certificate", 2, "the hash 08");
}
