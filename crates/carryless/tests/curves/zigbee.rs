//! Zigbee Smart Energy. The known values are from annexes C.5 and C.6 of its specification 1.4a, and for the hash from annex C of
//! the Zigbee specification.

use carryless::ec::{Curve, Error, PointFormat, PrivateKey, PublicKey, SigningKey};
use carryless::signature::{Keypair, Signer, Verifier};
use carryless::zigbee::{self, Certificate, Details, Device, Identity, Role, Suite};
use carryless::{BigUint, Hash};
use serde_json::Value;

use crate::{on_every_backend, rng, shared};

/// For each suite: the MAC key, the link key, the initiator's tag and the responder's.
const RESULTS: [[&str; 4]; 2] = [
    [
        "90f967b22c8357c10c1c04788de9e848",
        "86d58aaa998e2faefaf9fef49606543a",
        "b82f1f9774740c32f80fcfc3921b6420",
        "79d5f2ad1c31d4d1ee7cb719ac683c3c",
    ],
    [
        "ed380a00296600fb6b893025de5fd137",
        "aa4689c70be0faf0c9be534abd9f4cdc",
        "bf7e1a26d4ef7038b56813e465a131c9",
        "c5b432a9995a092f4449f83613930064",
    ],
];

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

/// One of the examples' keys is above the order.
fn key(curve: &Curve, value: &Value) -> PrivateKey {
    let scalar =
        BigUint::from_bytes_be(&bytes(value)) % BigUint::from_bytes_be(&curve.parameters().order);
    PrivateKey::from_bytes(curve, &scalar.to_bytes_be()).unwrap()
}

#[test]
fn the_published_exchanges() {
    let Some(text) = shared::read("zigbee.json") else { return };
    let examples: [Value; 2] = serde_json::from_str(&text).unwrap();
    for ((example, suite), [mac_key, link_key, tags @ ..]) in
        examples.iter().zip([Suite::One, Suite::Two]).zip(RESULTS)
    {
        assert_eq!(
            zigbee::derive_keys(&bytes(&example["z"])).map(|key| hex::encode(*key)),
            [mac_key, link_key]
        );
        for curve in &on_every_backend(&suite.curve()).collect::<Vec<_>>() {
            let authority = PublicKey::from_bytes(curve, &bytes(&example["ca_public"])).unwrap();
            let sides = ["initiator", "responder"].map(|name| {
                let side = &example[name];
                let certificate = Certificate::from_bytes(&bytes(&side["certificate"])).unwrap();
                let (lasting, ephemeral) =
                    (key(curve, &side["private"]), key(curve, &side["ephemeral_private"]));
                let public = certificate.public_key(&authority).unwrap();
                assert_eq!((certificate.suite(), &public), (suite, lasting.public_key()));
                assert_eq!(*public.to_bytes(PointFormat::Compressed), bytes(&side["public"]));
                (certificate, lasting, ephemeral)
            });
            for (own, role) in [(0, Role::Initiator), (1, Role::Responder)] {
                let ((certificate, lasting, ephemeral), peer) = (&sides[own], &sides[1 - own]);
                let secret =
                    lasting.mqv(ephemeral, peer.1.public_key(), peer.2.public_key()).unwrap();
                assert_eq!(secret.as_bytes(), bytes(&example["z"]));
                let device =
                    Device::new(certificate.clone(), lasting.scalar().clone(), authority.clone());
                let waiting =
                    device.establish(role, ephemeral, &peer.0, peer.2.public_key()).unwrap();
                assert_eq!(hex::encode(waiting.tag()), tags[own]);
                assert_eq!(
                    hex::encode(*waiting.confirm(&hex::decode(tags[1 - own]).unwrap()).unwrap()),
                    link_key
                );
            }
        }
    }
    let identities = examples.map(|example| {
        Certificate::from_bytes(&bytes(&example["responder"]["certificate"])).unwrap().identity()
    });
    let first = Details::One { profile_attributes: [1, 9, 0, 6, 0, 0, 0, 0, 0, 0] };
    let second = Details::Two {
        serial: 0x2622_a505_e893_8f27,
        valid_from: 0x5292_a35b,
        valid_for: None,
        key_usage: 0x88,
    };
    assert_eq!(
        identities[0],
        Identity { subject: 1, issuer: u64::from_be_bytes(*b"TESTSECA"), details: first }
    );
    assert_eq!(
        identities[1],
        Identity { subject: 0x0a0b_0c0d_0e0f_1011, issuer: 0x1112_1314_1516_1718, details: second }
    );
}

#[test]
fn the_hash_with_both_paddings() {
    let counting: Vec<u8> = (0..8202).map(|i| i as u8).collect();
    for (message, digest) in [
        (&counting[0xc0..0xc1], "ae3a102a28d43ee0d4a09e22788b206c"),
        (&counting[0xc0..0xd0], "a7977e88bc0b61e8210827109a228f2d"),
        (&counting[..8191], "24ec2fe75bbffcb34789bc0610e7f165"),
        (&counting[..8192], "dc6b0687f09f8607131c170b3bd31591"),
        (&counting[..8201], "72c9b15e178aa843e4a16c58e33643a3"),
        (&counting[..8202], "bc9828d59b2aa323daf20be5f2e66511"),
    ] {
        assert_eq!(hex::encode(Hash::AesMmo.digest(message)), digest);
        let mut hasher = Hash::AesMmo.hasher();
        message.chunks(7).for_each(|piece| hasher.update(piece));
        assert_eq!(hex::encode(hasher.finish()), digest);
    }
    assert_eq!(
        hex::encode(zigbee::mac(&counting[0x40..0x50], &[&[0xc0]])),
        "4512807bf94cb3400f0e2c25fb76e999"
    );
}

fn identity(suite: Suite, key_usage: u8) -> Identity {
    let details = match suite {
        Suite::One => Details::One { profile_attributes: *b"attributes" },
        _ => Details::Two { serial: u64::MAX, valid_from: -1, valid_for: Some(0), key_usage },
    };
    Identity { subject: 5, issuer: 6, details }
}

fn enrol(authority: &PrivateKey, identity: &Identity, seed: u64) -> (Device, PrivateKey) {
    let request = PrivateKey::generate(authority.curve(), &mut rng(seed)).unwrap();
    let (certificate, contribution) =
        zigbee::issue(authority.scalar(), request.public_key(), identity, &[]).unwrap();
    assert_eq!(Certificate::from_bytes(certificate.as_bytes()).unwrap().identity(), *identity);
    let finish = |request: &PrivateKey, issuer: &PrivateKey| {
        certificate.private_key(request.scalar(), &contribution, issuer.public_key())
    };
    assert_eq!(
        [finish(authority, authority).err(), finish(&request, &request).err()],
        [Some(Error::KeyMismatch); 2]
    );
    let key = finish(&request, authority).unwrap();
    (Device::new(certificate, key.scalar().clone(), authority.public_key().clone()), key)
}

#[test]
fn issued_certificates_serve_and_others_do_not() {
    for (suite, other_suite) in [(Suite::One, Suite::Two), (Suite::Two, Suite::One)] {
        let new_key =
            |suite: Suite, seed| PrivateKey::generate(&suite.curve(), &mut rng(seed)).unwrap();
        let [authority, stranger, u, v] = [1, 2, 3, 4].map(|seed| new_key(suite, seed));
        let ((meter, key), (hub, _)) =
            (enrol(&authority, &identity(suite, 8), 5), enrol(&authority, &identity(suite, 8), 6));
        let at_hub =
            |peer: &Device| hub.establish(Role::Responder, &v, peer.certificate(), u.public_key());
        let tag = |own: &Device, role| {
            own.establish(role, &u, hub.certificate(), v.public_key()).unwrap().tag()
        };
        let good = tag(&meter, Role::Initiator);
        assert!(at_hub(&meter).unwrap().confirm(&good).is_ok());
        let own_tag = at_hub(&meter).unwrap().tag();
        for bad in [
            &tag(&meter, Role::Responder)[..],
            &own_tag,
            &good[..15],
            &[&good[..], &[0]].concat(),
            &[],
        ] {
            assert_eq!(at_hub(&meter).unwrap().confirm(bad), Err(Error::BadTag));
        }
        let (forged, forged_key) = enrol(&stranger, &identity(suite, 8), 5);
        let forged = Device::new(
            forged.certificate().clone(),
            forged_key.scalar().clone(),
            authority.public_key().clone(),
        );
        assert_eq!(
            at_hub(&forged).unwrap().confirm(&tag(&forged, Role::Initiator)),
            Err(Error::BadTag)
        );
        assert_eq!(
            at_hub(&enrol(&new_key(other_suite, 1), &identity(other_suite, 8), 5).0).err(),
            Some(Error::WrongSuite)
        );
        let only_signs = at_hub(&enrol(&authority, &identity(suite, 0x80), 5).0).err();
        assert_eq!(only_signs, (suite == Suite::Two).then_some(Error::CertificateUsage));

        let signer = SigningKey::new(key, Hash::AesMmo);
        assert!(signer.verifying_key().verify(b"a price", &signer.sign(b"a price")).is_ok());
    }
}

/// Two certificates with one nonce would give the authority's key away.
#[test]
fn the_nonce_depends_on_all_that_is_issued() {
    let [authority, request, other] =
        [1, 2, 3].map(|seed| PrivateKey::generate(&Curve::SECT283K1, &mut rng(seed)).unwrap());
    let usual = identity(Suite::Two, 8);
    let nonce_point = |request: &PrivateKey, identity, entropy| {
        let (certificate, _) =
            zigbee::issue(authority.scalar(), request.public_key(), &identity, entropy).unwrap();
        let point =
            PublicKey::from_bytes(&Curve::SECT283K1, certificate.reconstruction_point()).unwrap();
        point.point().add(&-request.public_key().point()).unwrap()
    };
    let first = nonce_point(&request, usual, &[]);
    for changed in [
        nonce_point(&other, usual, &[]),
        nonce_point(&request, identity(Suite::Two, 0x88), &[]),
        nonce_point(&request, usual, &[0]),
    ] {
        assert_ne!(changed, first);
    }
    for (valid_from, valid_for) in [(1 << 39, None), (0, Some(u32::MAX))] {
        let identity = Identity {
            details: Details::Two { serial: 0, valid_from, valid_for, key_usage: 8 },
            ..usual
        };
        assert_eq!(
            zigbee::issue(authority.scalar(), request.public_key(), &identity, &[]).err(),
            Some(Error::CertificateValidity)
        );
    }
}

/// On a toy curve keys often cancel, which must be an error on both sides.
#[test]
fn ecmqv_agrees_or_fails_on_both_sides() {
    let curve = Curve::from_parameters(&crate::custom::from_pari("tiny")[0].0).unwrap();
    let (rng, mut failures) = (&mut rng(1), 0);
    for _ in 0..400 {
        let [a, b, c, d] = [(); 4].map(|()| PrivateKey::generate_insecure(&curve, rng));
        let secrets =
            [a.mqv(&b, c.public_key(), d.public_key()), c.mqv(&d, a.public_key(), b.public_key())];
        let [ours, theirs] = secrets.map(|secret| secret.map(|secret| secret.as_bytes().to_vec()));
        assert_eq!(ours, theirs);
        failures += usize::from(ours == Err(Error::Infinity));
    }
    assert!((1..100).contains(&failures), "{failures}");
}
