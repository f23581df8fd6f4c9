//! Key files that no tool would write: odd, damaged and hostile ones.
//!
//! The command's tests compare the usual forms with OpenSSL.

#![cfg(feature = "keyfile")]

mod ber;
mod pasted;

use base64ct::{Base64, Encoding as _};
use carryless::ec::{self, Curve, PointFormat};
use carryless::group;
use carryless::keyfile::{
    self, Encoding, Error, Kind, MAX_FILE_LEN, Parameters, PrivateKey, PublicKey,
};
use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Encode, Tag, TagNumber};

const SCALAR: &[u8] = b"short scalar";
const EC_PUBLIC_KEY: &str = "1.2.840.10045.2.1";
const K233: &str = "1.3.132.0.26";
const B233: &str = "1.3.132.0.27";

fn tagged(tag: Tag, value: &[u8]) -> Vec<u8> {
    AnyRef::new(tag, value).unwrap().to_der().unwrap()
}

fn sequence(fields: &[Vec<u8>]) -> Vec<u8> {
    tagged(Tag::Sequence, &fields.concat())
}

fn explicit(number: u32, value: Vec<u8>) -> Vec<u8> {
    tagged(Tag::ContextSpecific { constructed: true, number: TagNumber(number) }, &value)
}

fn integer(value: u64) -> Vec<u8> {
    value.to_der().unwrap()
}

fn octets(value: &[u8]) -> Vec<u8> {
    tagged(Tag::OctetString, value)
}

fn bits(value: &[u8]) -> Vec<u8> {
    tagged(Tag::BitString, &[&[0], value].concat())
}

fn oid(dotted: &str) -> Vec<u8> {
    ObjectIdentifier::new(dotted).unwrap().to_der().unwrap()
}

fn sec1(scalar: &[u8], rest: &[Vec<u8>]) -> Vec<u8> {
    sequence(&[integer(1), octets(scalar), rest.concat()])
}

fn key_with(scalar: &[u8]) -> ec::PrivateKey {
    ec::PrivateKey::from_bytes(&Curve::named(K233).unwrap(), scalar).unwrap()
}

fn clean(encoding: Encoding) -> Vec<u8> {
    PrivateKey::from(key_with(SCALAR)).to_file(encoding).unwrap().to_vec()
}

#[track_caller]
fn assert_is_the_key(file: &[u8]) {
    let key = PrivateKey::read(file, None).unwrap();
    assert_eq!(*key.to_file(Encoding::Der).unwrap(), clean(Encoding::Der));
}

#[track_caller]
fn refusal(file: &[u8]) -> Error {
    PrivateKey::read(file, Some(b"password")).unwrap_err()
}

#[test]
fn text_survives_editors_shells_and_configuration_files() {
    let pem = String::from_utf8(clean(Encoding::Pem)).unwrap();
    for text in [
        pem.replace('\n', "\r\n"),
        pem.replace('\n', "\r"),
        pem.replace('\n', " "),
        pem.replace('\n', ""),
        pem.replace('\n', "  \n\n\t\u{a0}"),
        pem.replace('\n', "\\r\\n"),
        pem.replace('\n', "\\\\n"),
        pem.replace('\n', "\\n\"\n    \""),
        format!("{{\"key\": \"{}\"}}", pem.replace('\n', "\\n").replace('/', "\\/")),
        format!("\u{feff}{pem}"),
        format!("0: Clé privée\n{pem}and a remark"),
        format!("{pem}{pem}"),
        Base64::encode_string(&clean(Encoding::Der)),
    ] {
        assert_is_the_key(text.as_bytes());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = [0xfeff].into_iter().chain(text.encode_utf16());
            assert_is_the_key(&units.flat_map(order).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_scalar_may_have_any_padding_and_the_curve_may_stand_apart() {
    for zeros in [0, 17, 18, 200] {
        let scalar = [&vec![0; zeros], SCALAR].concat();
        assert_is_the_key(&sec1(&scalar, &[explicit(0, oid(K233))]));
    }
    assert_is_the_key(&[oid(K233), sec1(SCALAR, &[])].concat());
    assert_is_the_key(&[clean(Encoding::Der), vec![0xff; 100]].concat());
    assert_eq!(refusal(&sec1(SCALAR, &[])), Error::MissingParameters);
}

#[test]
fn a_private_key_must_agree_with_itself() {
    let curve = || explicit(0, oid(K233));
    let order = Curve::named(K233).unwrap().parameters().order;
    for scalar in [&[][..], &[0], &order] {
        assert_eq!(refusal(&sec1(scalar, &[curve()])), Error::Key(ec::Error::ScalarOutOfRange));
    }
    for format in [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid] {
        let point = |scalar| explicit(1, bits(&key_with(scalar).public_key().to_bytes(format)));
        assert_is_the_key(&sec1(SCALAR, &[curve(), point(SCALAR)]));
        let mismatched = sec1(SCALAR, &[curve(), point(b"another")]);
        assert_eq!(refusal(&mismatched), Error::Key(ec::Error::KeyMismatch));
    }
    let pkcs8 = |outer| {
        let algorithm = sequence(&[oid(EC_PUBLIC_KEY), oid(outer)]);
        sequence(&[integer(0), algorithm, octets(&sec1(SCALAR, &[curve()]))])
    };
    assert_is_the_key(&pkcs8(K233));
    assert!(refusal(&pkcs8(B233)).to_string().contains("two different curves"));
}

#[test]
fn a_public_key_must_be_in_the_subgroup() {
    let read = |x: u8, y: u8| {
        let point = [&[4][..], &[0; 29], &[x], &[0; 29], &[y]].concat();
        let file = sequence(&[sequence(&[oid(EC_PUBLIC_KEY), oid(K233)]), bits(&point)]);
        PublicKey::read(&file, None).unwrap_err()
    };
    assert_eq!(read(0, 1), Error::Key(ec::Error::NotInSubgroup));
    assert_eq!(read(1, 0), Error::Key(ec::Error::NotInSubgroup));
    assert_eq!(read(2, 3), Error::Key(ec::Error::NotOnCurve));
}

#[test]
fn a_file_must_hold_one_thing_of_the_right_kind() {
    let other = PrivateKey::from(key_with(b"another"));
    let both = [clean(Encoding::Pem), other.to_sec1(Encoding::Pem).unwrap().to_vec()].concat();
    assert_eq!(refusal(&both), Error::Ambiguous(Kind::PrivateKey));
    assert_eq!(
        refusal(&other.public_key().to_file(Encoding::Pem).unwrap()),
        Error::WrongKind { expected: Kind::PrivateKey, found: Kind::PublicKey }
    );
    for file in [&b""[..], b"hello\n", &sequence(&[integer(1), integer(2)])] {
        assert_eq!(refusal(file), Error::NotAKeyFile);
    }
    assert!(refusal(&clean(Encoding::Pem)[..100]).to_string().contains("no END line"));

    let mut padded = clean(Encoding::Pem);
    padded.resize(MAX_FILE_LEN, b'\n');
    assert_is_the_key(&padded);
    padded.push(b'\n');
    assert_eq!(refusal(&padded), Error::TooLarge);
}

fn encrypted(derivation: &str, costs: &[u64]) -> Vec<u8> {
    let costs = costs.iter().flat_map(|&cost| integer(cost)).collect();
    let derivation = sequence(&[oid(derivation), sequence(&[octets(b"salt"), costs])]);
    let triple_des = sequence(&[oid("1.2.840.113549.3.7"), octets(&[7; 8])]);
    let scheme = sequence(&[oid("1.2.840.113549.1.5.13"), sequence(&[derivation, triple_des])]);
    sequence(&[scheme, octets(&[9; 32])])
}

fn pbkdf2(rounds: u64) -> Vec<u8> {
    encrypted("1.2.840.113549.1.5.12", &[rounds])
}

fn scrypt(n: u64, r: u64, p: u64) -> Vec<u8> {
    encrypted("1.3.6.1.4.1.11591.4.11", &[n, r, p])
}

#[test]
fn costly_passwords_are_refused_before_one_is_asked_for() {
    let verdict = |file: Vec<u8>| PrivateKey::read(&file, None).unwrap_err();
    assert_eq!(verdict(pbkdf2(10_000_000)), Error::PasswordNeeded);
    assert_eq!(verdict(scrypt(1 << 18, 8, 16)), Error::PasswordNeeded);
    for rounds in [10_000_001, (1 << 32) + 1] {
        assert_eq!(verdict(pbkdf2(rounds)), Error::TooManyRounds(rounds));
    }
    let most = u32::MAX.into();
    for (n, r, p) in [(1 << 19, 8, 1), (1 << 18, 8, 17), (2, 1, 8193), (1 << 63, most, most)] {
        assert_eq!(verdict(scrypt(n, r, p)), Error::ScryptTooCostly);
    }
    for file in [pbkdf2(0), scrypt(0, 8, 1), scrypt(3, 8, 1), scrypt(4, 0, 1), scrypt(4, 8, 0)] {
        assert!(matches!(refusal(&file), Error::Malformed(_)));
    }
}

#[test]
fn a_wrong_password_is_named_even_when_the_padding_is_good() {
    for password in 0..2000_u16 {
        let result = PrivateKey::read(&pbkdf2(1), Some(&password.to_be_bytes()));
        assert_eq!(result.unwrap_err(), Error::WrongPassword);
    }
}

#[test]
fn explicit_parameters_have_limits() {
    let file = Parameters::from(Curve::named(K233).unwrap()).to_explicit_file(Encoding::Der);
    let file = file.unwrap();
    let with_field = |degree, basis: &str, terms| {
        let field =
            sequence(&[integer(degree), oid(&format!("1.2.840.10045.1.2.3.{basis}")), terms]);
        let fields = Vec::<AnyRef<'_>>::from_der(&file).unwrap();
        let mut fields: Vec<_> = fields.iter().map(|field| field.to_der().unwrap()).collect();
        fields[1] = sequence(&[oid("1.2.840.10045.1.2"), field]);
        Parameters::read(&sequence(&fields)).and_then(Parameters::into_ec)
    };
    assert_eq!(with_field(233, "2", integer(74)).unwrap().name(), Some("sect233k1"));
    assert_eq!(with_field(1025, "2", integer(294)), Err(ec::Error::DegreeTooLarge(1025).into()));
    for (result, cause) in [
        (with_field(4_000_000_000, "2", integer(1)), "degree 4000000000"),
        (with_field(1 << 40, "2", integer(1)), "far too large"),
        (with_field(233, "2", integer(233)), "exponents"),
        (with_field(233, "3", sequence(&[integer(5), integer(5), integer(74)])), "exponents"),
        (with_field(233, "1", tagged(Tag::Null, &[])), "normal basis"),
    ] {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_field_past_the_limit_is_refused_with_its_size_before_its_modulus_is_tested() {
    let text = |text: &str| tagged(Tag::Utf8String, text.as_bytes());
    // 1024·log₂(131071) is just below 1024·17.
    for (p, modulus, bits) in [(2, "x^16385", 16_385), (131_071, "x^1024", 17_408)] {
        let header = [text("carryless"), integer(1), text("dh")].concat();
        let file = sequence(&[header, integer(p), text(modulus), integer(3), integer(2)]);
        assert_eq!(Parameters::read(&file), Err(group::Error::TooLarge(bits).into()));
    }
}

/// Every truncation, and a few changes to every byte.
fn mutations(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..file.len()).flat_map(move |i| {
        let changed = [file[i] ^ 1, file[i] ^ 0x80, 0, 0xff]
            .map(|byte| [&file[..i], &[byte], &file[i + 1..]].concat());
        changed.into_iter().chain([file[..i].to_vec()])
    })
}

#[test]
fn damage_never_panics_or_gives_another_private_key() {
    let key = PrivateKey::from(key_with(SCALAR));
    let mut accepted = 0;
    for file in
        [clean(Encoding::Pem), clean(Encoding::Der), key.to_sec1(Encoding::Der).unwrap().to_vec()]
    {
        for damaged in mutations(&file) {
            if let Ok(key) = PrivateKey::read(&damaged, None) {
                assert_eq!(key.into_ec().unwrap().public_key(), key_with(SCALAR).public_key());
                accepted += 1;
            }
        }
    }
    assert!(accepted > 0);

    let public = key.public_key().to_file(Encoding::Der).unwrap();
    let name = || sequence(&[]);
    let signed = sequence(&[integer(1), name(), name(), name(), name(), public.clone()]);
    let curve = Parameters::from(Curve::named("sect131r1").unwrap());
    let legacy = "-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\
        DEK-Info: DES-EDE3-CBC,0123456789ABCDEF\n\nAAAAAAAAAAA=\n-----END EC PRIVATE KEY-----\n";
    for file in [
        public,
        sequence(&[signed, name(), bits(&[])]),
        curve.to_explicit_file(Encoding::Der).unwrap(),
        pbkdf2(2),
        scrypt(4, 1, 1),
        legacy.into(),
    ] {
        keyfile::identify(&file).unwrap();
        for damaged in mutations(&file) {
            let _ = (PublicKey::read(&damaged, Some(b"password")), Parameters::read(&damaged));
        }
    }
}

#[test]
fn pkcs3_in_der_reads_back_whatever_the_sizes() {
    let mersenne = [vec![1], vec![0xff; 65]].concat();
    for (p, g) in [(&[17][..], &[2][..]), (&[23], &[2]), (&mersenne, &[0x12; 60])] {
        let parameters = Parameters::Dh(group::Group::from_pkcs3(p, g).unwrap());
        assert_eq!(Parameters::read(&parameters.to_file(Encoding::Der).unwrap()), Ok(parameters));
    }
}
