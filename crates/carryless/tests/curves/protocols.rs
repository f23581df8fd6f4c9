//! Round trips on every curve, and the cases that other libraries have got wrong.

use carryless::ec::{
    Curve, Error, Point, PointFormat, PrivateKey, PublicKey, Signature, SigningKey,
};
use carryless::signature::{
    DigestSigner, DigestVerifier, Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier,
};
use carryless::{Exponent, Hash};
use num_bigint::BigUint;

use crate::records::bytes;
use crate::rng;

pub fn check_round_trips(curve: &Curve, rounds: usize) {
    let rng = &mut rng(1);
    let peer = PrivateKey::generate_insecure(curve, rng);
    for &hash in Hash::ALL.iter().cycle().take(rounds) {
        let key = PrivateKey::generate_insecure(curve, rng);
        let expected = curve.generator().mul(Exponent::from_be_bytes(&key.to_bytes()));
        assert_eq!(key.public_key().point(), &expected, "{curve}");
        let public =
            PublicKey::from_bytes(curve, &expected.to_bytes(PointFormat::Compressed)).unwrap();
        let secrets = [key.diffie_hellman(peer.public_key()), peer.diffie_hellman(&public)]
            .map(Result::unwrap);
        assert_eq!(secrets[0].as_bytes(), secrets[1].as_bytes(), "{curve}");

        let signer = SigningKey::new(key, hash);
        let signature = signer.sign(b"message");
        assert!(signer.verifying_key().verify(b"message", &signature).is_ok(), "{curve}");
        assert_eq!(Signature::from_der(&signature.to_der()).as_ref(), Ok(&signature));
        assert_eq!(Signature::from_raw(curve, &signature.to_raw(curve).unwrap()), Ok(signature));
    }
}

/// Twelve rounds use the generator often enough for its table to take over.
#[test]
fn every_curve_round_trips() {
    Curve::all().for_each(|curve| check_round_trips(&curve, 12));
    crate::on_every_backend(&Curve::SECT163R2).for_each(|curve| check_round_trips(&curve, 12));
}

/// Each back end lays out the tables of points in its own way.
#[test]
fn koblitz_curves_round_trip_on_every_backend() {
    for named in [Curve::SECT163K1, Curve::SECT233K1, Curve::SECT239K1] {
        for curve in crate::on_every_backend(&named) {
            check_round_trips(&curve, 1);
            curve.precompute();
            check_round_trips(&curve, 1);
        }
    }
}

#[test]
fn scalars_at_the_edges() {
    for curve in Curve::all() {
        let n = BigUint::from_bytes_be(&curve.parameters().order);
        let (g, minus_g) = (curve.generator(), -curve.generator());
        let times = |k: BigUint| g.mul(Exponent::from_be_bytes(&k.to_bytes_be()));
        let multiples =
            [BigUint::ZERO, 1u8.into(), &n - 1u8, n.clone(), &n + 1u8, &n * &n + 2u8].map(times);
        assert_eq!(
            multiples,
            [curve.infinity(), g.clone(), minus_g.clone(), curve.infinity(), g.clone(), g.double()]
        );

        let key = |d: BigUint| {
            PrivateKey::from_bytes(&curve, &d.to_bytes_be())
                .map(|key| key.public_key().point().clone())
        };
        // Often enough to meet both the ladder and the table.
        for _ in 0..18 {
            assert_eq!([key(1u8.into()), key(&n - 1u8)], [Ok(g.clone()), Ok(minus_g.clone())]);
        }
        for d in [BigUint::ZERO, n.clone(), &n + 1u8, &n << 2000] {
            assert_eq!(key(d), Err(Error::ScalarOutOfRange));
        }
    }
}

#[test]
fn points_outside_the_subgroup_are_no_keys() {
    let curve = Curve::SECT233K1;
    let point = |x, y| Point::from_coordinates(&curve, &[x], &[y]).unwrap();
    let good = curve.generator().mul(12345);
    for point in
        [point(0, 1), point(1, 0), good.add(&point(0, 1)).unwrap(), good.add(&point(1, 0)).unwrap()]
    {
        let refused = PublicKey::from_bytes(&curve, &point.to_bytes(PointFormat::Uncompressed));
        assert_eq!(refused, Err(Error::NotInSubgroup));
    }
}

#[test]
fn the_point_of_order_two_round_trips() {
    let curve = Curve::SECT163K1;
    let point = Point::from_coordinates(&curve, &[], &[1]).unwrap();
    for (format, tag) in [(PointFormat::Compressed, 2), (PointFormat::Hybrid, 6)] {
        let mut encoded = point.to_bytes(format).to_vec();
        assert_eq!((encoded[0], Point::from_bytes(&curve, &encoded).as_ref()), (tag, Ok(&point)));
        encoded[0] ^= 1;
        assert_eq!(Point::from_bytes(&curve, &encoded), Err(Error::WrongSignBit));
    }
    for malformed in [&[][..], &[0, 0], &[4; 42], &[5; 43], &[2; 43]] {
        assert!(matches!(Point::from_bytes(&curve, malformed), Err(Error::MalformedPoint { .. })));
    }
}

#[test]
fn a_digest_is_cut_by_its_length_and_not_its_value() {
    let (curve, digest) = (Curve::SECT163K1, Hash::Sha256.digest(b"286"));
    assert_eq!(digest[0], 0);
    let key = PrivateKey::generate(&curve, &mut rng(2)).unwrap();
    let signature = SigningKey::new(key.clone(), Hash::Sha256).sign(b"286");

    // The verification equation, worked here with the right e.
    let e = BigUint::from_bytes_be(&bytes("194672bdde0a599deb34ade4759966f97daf9d3"));
    let n = BigUint::from_bytes_be(&curve.parameters().order);
    let [r, s] = signature.scalars().map(|bytes| BigUint::from_bytes_be(&bytes));
    let [u, v] =
        [&e, &r].map(|top| Exponent::from_be_bytes(&(top * s.modinv(&n).unwrap()).to_bytes_be()));
    let sum = curve.generator().sum_of_multiples(u, key.public_key().point(), v).unwrap();
    assert_eq!(BigUint::from_bytes_be(&sum.coordinates().unwrap()[0]) % n, r);
}

#[test]
fn a_digest_of_the_wrong_length_is_refused() {
    let signer = SigningKey::new(
        PrivateKey::generate(&Curve::SECT163K1, &mut rng(3)).unwrap(),
        Hash::Sha256,
    );
    for found in [0, 20, 33] {
        let error = Err(Error::DigestLength { hash: Hash::Sha256, found });
        assert_eq!(signer.sign_prehashed(&vec![1; found]).map(drop), error);
        assert_eq!(
            signer.verifying_key().verify_prehashed(&vec![1; found], &signer.sign(b"")),
            error
        );
    }
}

#[test]
fn a_raw_signature_is_as_long_as_two_scalars() {
    let curve = Curve::SECT233K1;
    let signature =
        SigningKey::new(PrivateKey::generate(&curve, &mut rng(4)).unwrap(), Hash::Sha256).sign(b"");
    let raw = signature.to_raw(&curve).unwrap();
    assert_eq!((raw.len(), curve.coordinate_len()), (58, 30));
    let padded = [&[0], &raw[..29], &[0], &raw[29..]].concat();
    assert_eq!(Signature::from_raw(&curve, &padded).as_ref(), Ok(&signature));
    assert_eq!(
        Signature::from_raw(&curve, &padded[1..]),
        Err(Error::RawSignatureLength { expected: 58, found: 59 })
    );
    assert!(signature.to_raw(&Curve::SECT163K1).is_err());
}

#[test]
fn der_is_strict() {
    assert_eq!(
        Signature::from_der(&bytes("300702010102020080")),
        Signature::from_scalars(&[1], &[0x80])
    );
    for loose in [
        "",
        "3006020101020180",
        "300702020001020101",
        "308106020101020101",
        "300602010102010100",
        "3003020101",
        "30800201010201010000",
    ] {
        assert_eq!(Signature::from_der(&bytes(loose)), Err(Error::MalformedSignature), "{loose}");
    }
    let largest = Signature::from_scalars(&[0xff; 128], &[0xff; 128]).unwrap();
    assert_eq!(Signature::from_der(&largest.to_der()), Ok(largest));
}

#[test]
fn the_signature_traits_agree() {
    use sha2::{Digest, Sha384};
    let rng = &mut rng(5);
    let signer =
        SigningKey::new(PrivateKey::generate(&Curve::SECT283R1, rng).unwrap(), Hash::Sha384);
    let (verifier, signature) = (signer.verifying_key(), signer.sign(b"data"));
    assert_eq!(signer.sign_digest(|hasher: &mut Sha384| hasher.update(b"data")), signature);
    let feed = |hasher: &mut Sha384| {
        hasher.update(b"data");
        Ok(())
    };
    assert!(
        verifier.verify_digest(feed, &signature).is_ok()
            && verifier.verify(b"date", &signature).is_err()
    );
    assert_eq!(Signature::try_from(&signature.to_vec()[..]).as_ref(), Ok(&signature));

    let signer256 = SigningKey::new(signer.private_key().clone(), Hash::Sha256);
    assert!(signer256.try_sign_digest(|_: &mut sha2::Sha512_256| Ok(())).is_err());

    let hedged = [signer.sign_with_rng(rng, b"data"), signer.sign_with_rng(rng, b"data")];
    assert!(hedged[0] != hedged[1] && !hedged.contains(&signature));
    assert!(hedged.iter().all(|signature| verifier.verify(b"data", signature).is_ok()));
}

#[test]
fn two_names_of_one_curve_agree_and_two_curves_do_not() {
    let rng = &mut rng(6);
    let [sec, wtls, other] = [Curve::SECT233K1, Curve::WTLS10, Curve::SECT233R1]
        .map(|curve| PrivateKey::generate(&curve, rng).unwrap());
    let secrets = [sec.diffie_hellman(wtls.public_key()), wtls.diffie_hellman(sec.public_key())]
        .map(Result::unwrap);
    assert_eq!(secrets[0].as_bytes(), secrets[1].as_bytes());
    assert_eq!(sec.diffie_hellman(other.public_key()).unwrap_err(), Error::DifferentCurves);
}

#[test]
fn secrets_stay_out_of_debug_output() {
    let key = PrivateKey::from_bytes(&Curve::SECT163K1, &[0x7b; 8]).unwrap();
    let text = format!("{key:?} {:?} {:x?}", key.to_bytes(), key.diffie_hellman(key.public_key()));
    assert!(
        !text.contains("7b7b") && !text.contains("8897841259083430779") && !text.contains('['),
        "{text}"
    );
}

#[test]
fn the_truncated_hashes_are_the_standard_ones() {
    assert_eq!(Hash::named("SHA-512/224").unwrap().digest(b"abc")[..4], [0x46, 0x34, 0x27, 0x0f]);
    assert_eq!(Hash::named("SHA2-512/256").unwrap().digest(b"abc")[..4], [0x53, 0x04, 0x8e, 0x26]);
}
