//! DSTU 4145. The command's tests have the exchange with Bouncy Castle.

use carryless::Hash;
use carryless::dstu::{
    ByteOrder, Error, Parameters, PrivateKey, PublicKey, SBox, Signature, SigningKey, VerifyingKey,
};
use carryless::ec::{self, Curve};
use carryless::keyfile::{self, Encoding};
use carryless::signature::{Keypair, Signer, Verifier};

use crate::{on_every_backend, rng, shared};

#[test]
fn the_published_certificates() {
    let [Some(root), Some(authority)] = ["CZOROOT.cer", "CA-Justice.cer"]
        .map(|name| shared::read_bytes(&format!("dstu4145/{name}")))
    else {
        return;
    };
    let [root_key, authority_key] =
        [&root, &authority].map(|file| keyfile::PublicKey::read(file, None).unwrap());
    // Their explicit parameters are those of two named curves.
    let curves = [&root_key, &authority_key].map(|key| key.parameters().group().name());
    assert_eq!(curves, [Some("dstu431"), Some("dstu257")]);
    for certificate in [&root, &authority] {
        assert_eq!(root_key.verify_certificate(certificate), Ok(Hash::Gost34311));
        assert_eq!(authority_key.verify_certificate(certificate), Err(Error::BadSignature.into()));
        for place in (0..certificate.len()).step_by(53) {
            let mut changed = certificate.clone();
            changed[place] ^= 1;
            assert!(root_key.verify_certificate(&changed).is_err(), "{place}");
        }
    }
    let compressed = authority_key.into_dstu().unwrap().to_compressed();
    assert!(authority.windows(compressed.len()).any(|bytes| *bytes == *compressed));
}

#[test]
fn each_curve_passes_the_checks_of_a_custom_one() {
    for curve in Curve::all_dstu() {
        assert_eq!(Curve::from_parameters(&curve.parameters()).as_ref(), Ok(&curve));
        assert_eq!((curve.weakness(), Curve::named(curve.oid().unwrap())), (None, Some(curve)));
    }
}

#[test]
fn every_back_end_gives_the_same_signature() {
    for named in [Curve::DSTU163, Curve::DSTU257, Curve::DSTU431] {
        let signatures = on_every_backend(&named).map(|curve| {
            let signer = SigningKey::new(
                PrivateKey::generate(&Parameters::new(&curve).unwrap(), &mut rng(1)).unwrap(),
                Hash::Kupyna256,
            );
            let signature = signer.sign(b"message");
            assert!(signer.verifying_key().verify(b"message", &signature).is_ok());
            signature
        });
        signatures.reduce(|first, other| if first == other { first } else { panic!("{named}") });
    }
}

#[test]
fn points_and_signatures_read_back_and_nothing_else_does() {
    let rng = &mut rng(2);
    for (curve, order) in
        Curve::all_dstu().zip([ByteOrder::LittleEndian, ByteOrder::BigEndian].into_iter().cycle())
    {
        let parameters = Parameters::new(&curve).unwrap().with_byte_order(order);
        for _ in 0..4 {
            let key = PrivateKey::generate(&parameters, rng).unwrap();
            assert_eq!(
                *key.public_key().point(),
                -curve.generator().mul(carryless::Exponent::from_be_bytes(&key.to_bytes()))
            );
            let mut compressed = key.public_key().to_compressed().to_vec();
            assert_eq!(
                PublicKey::from_compressed(&parameters, &compressed).as_ref(),
                Ok(key.public_key())
            );
            compressed[9] ^= 1;
            match PublicKey::from_compressed(&parameters, &compressed) {
                Ok(other) => assert_eq!(*other.to_compressed(), *compressed),
                Err(error) => assert!([Error::NotOnCurve, Error::NotInSubgroup].contains(&error)),
            }

            let signature = key.scalar().sign_prehashed(None, b"digest", &[]).unwrap();
            assert_eq!(
                Signature::from_der(&signature.to_der(&parameters).unwrap(), order).as_ref(),
                Ok(&signature)
            );
            let ([r, s], n) =
                (signature.scalars(), carryless::BigUint::from_bytes_be(&curve.parameters().order));
            let above = |half| (carryless::BigUint::from_bytes_be(half) + &n).to_bytes_be();
            for [r, s] in [[s, r], [r, &[0]], [&[0], s], [r, &above(s)], [&above(r), s]] {
                let outcome = key.public_key().verify_prehashed(
                    None,
                    b"digest",
                    &Signature::from_scalars(r, s).unwrap(),
                );
                assert_eq!(outcome, Err(Error::BadSignature));
            }
        }
    }
    let order_two =
        PublicKey::from_compressed(&Parameters::new(&Curve::DSTU257).unwrap(), &[0; 33]);
    assert_eq!(order_two, Err(Error::NotInSubgroup));
    assert_eq!(
        Signature::from_raw(&[1; 41], ByteOrder::BigEndian),
        Err(Error::MalformedDstuSignature)
    );
}

#[test]
fn the_traits_hash_with_the_sbox_of_the_key() {
    let usual = Parameters::new(&Curve::DSTU163).unwrap();
    let [plain, other] = [usual.clone(), usual.with_sbox(SBox([0x5a; 64]))]
        .map(|parameters| PrivateKey::from_bytes(&parameters, b"a test").unwrap());
    let signature = SigningKey::new(other.clone(), Hash::Gost34311).sign(b"message");
    let holds = |key: &PrivateKey| {
        VerifyingKey::new(key.public_key().clone(), Hash::Gost34311)
            .verify(b"message", &signature)
            .is_ok()
    };
    assert!(holds(&other) && !holds(&plain));
}

/// With one nonce k in both, s = k + d·r and s′ = (e + d·r′)/k would give d away.
#[test]
fn no_nonce_serves_ecdsa_too() {
    let (curve, digest) = (Curve::DSTU257, [1]);
    let dstu = PrivateKey::from_bytes(&Parameters::new(&curve).unwrap(), b"a test").unwrap();
    let ours = dstu.scalar().sign_prehashed(None, &digest, &[]).unwrap();
    let ecdsa = ec::PrivateKey::from_bytes(&curve, b"a test")
        .unwrap()
        .scalar()
        .sign_prehashed(None, &digest, &[])
        .unwrap();
    // For h = 1 both r are the x of k·G, cut or reduced.
    assert_ne!(ours.scalars()[0].last_chunk::<8>(), ecdsa.scalars()[0].last_chunk());
}

#[test]
fn a_bare_little_endian_scalar_in_pkcs8() {
    let parameters = keyfile::Parameters::Dstu(Parameters::new(&Curve::DSTU163).unwrap());
    let key = parameters.private_key(&[1, 2, 3]).unwrap();
    let written = key.to_file(Encoding::Der).unwrap();
    let head = &written[2..7 + usize::from(written[6])];
    let bare = [&[0x30, head.len() as u8 + 5], head, &[4, 3, 3, 2, 1]].concat();
    assert_eq!(keyfile::PrivateKey::read(&bare, None).unwrap().public_key(), key.public_key());
}
