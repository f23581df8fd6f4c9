//! BER, and the limits on PKCS#12 bundles.

use carryless::keyfile::{
    Encoding, Error, MAX_ENCRYPTED_PARTS, MAX_NESTING, PrivateKey, PublicKey,
};
use der::asn1::AnyRef;
use der::{Decode, Reader, SliceReader};

use crate::{
    SCALAR, assert_is_the_key, clean, explicit, integer, key_with, octets, oid, refusal, sequence,
};

const DATA: &str = "1.2.840.113549.1.7.1";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Indefinite,
    PaddedLengths,
    /// With indefinite lengths, and each string in pieces of one byte, which are themselves within a piece.
    Pieces,
}

fn wrapped(tag: u8, contents: &[u8], style: Style) -> Vec<u8> {
    if tag & 0x20 == 0 || style == Style::PaddedLengths {
        return [&[tag, 0x84][..], &(contents.len() as u32).to_be_bytes(), contents].concat();
    }
    [&[tag, 0x80], contents, &[0, 0]].concat()
}

/// The same values in BER. That takes in the key within the OCTET STRING of PKCS#8.
fn respelled(der: &[u8], style: Style) -> Vec<u8> {
    let (mut reader, mut ber) = (SliceReader::new(der).unwrap(), Vec::new());
    while let Ok(value) = reader.tlv_bytes() {
        let (tag, contents) = (value[0], AnyRef::from_der(value).unwrap().value());
        let is_nested = tag & 0x20 != 0 || (tag == 4 && contents[0] == 0x30);
        let contents = if is_nested { respelled(contents, style) } else { contents.into() };
        let pieces: Vec<u8> = match (style, tag) {
            (Style::Pieces, 3) => contents[1..].iter().flat_map(|&byte| [3, 2, 0, byte]).collect(),
            (Style::Pieces, 4) => contents.iter().flat_map(|&byte| [4, 1, byte]).collect(),
            _ => {
                ber.extend(wrapped(tag, &contents, style));
                continue;
            }
        };
        ber.extend(wrapped(tag | 0x20, &wrapped(tag | 0x20, &pieces, style), style));
    }
    ber
}

#[test]
fn every_spelling_gives_the_same_key() {
    let key = PrivateKey::from(key_with(SCALAR));
    for style in [Style::Indefinite, Style::PaddedLengths, Style::Pieces] {
        assert_is_the_key(&respelled(&clean(Encoding::Der), style));
        assert_is_the_key(&respelled(&key.to_sec1(Encoding::Der).unwrap(), style));
        let public = respelled(&key.public_key().to_file(Encoding::Der).unwrap(), style);
        assert_eq!(PublicKey::read(&public, None), Ok(key.public_key()));
        assert!((0..public.len()).all(|length| PublicKey::read(&public[..length], None).is_err()));
    }
}

#[test]
fn nesting_and_lengths_have_limits() {
    // The attributes of PKCS#8 are not read, so they can be anything.
    let with_attribute = |depth: usize| {
        let key = respelled(&clean(Encoding::Der), Style::Indefinite);
        let nested = [[0xa0, 0x80].repeat(depth), [0, 0].repeat(depth)].concat();
        [&key[..key.len() - 2], &nested, &[0, 0]].concat()
    };
    assert_is_the_key(&with_attribute(MAX_NESTING));
    for depth in [MAX_NESTING + 1, 200_000] {
        assert_eq!(refusal(&with_attribute(depth)), Error::NotAKeyFile);
    }
    assert_eq!(
        refusal(&[&[0x30, 0x80, 4, 0x88][..], &[0xff; 8], &[0, 0]].concat()),
        Error::NotAKeyFile
    );
}

fn part(kind: &str, contents: Vec<u8>) -> Vec<u8> {
    sequence(&[oid(kind), explicit(0, contents)])
}

fn bundle(parts: &[Vec<u8>], mac_rounds: Option<u64>) -> Vec<u8> {
    let digest = sequence(&[sequence(&[oid("1.3.14.3.2.26")]), octets(&[0; 20])]);
    let mac = mac_rounds.map(|rounds| sequence(&[digest, octets(b"salt"), integer(rounds)]));
    sequence(&[integer(3), part(DATA, octets(&sequence(parts))), mac.unwrap_or_default()])
}

#[test]
fn a_bundle_cannot_ask_for_endless_work() {
    let clear = [part(
        DATA,
        octets(&sequence(&[part("1.2.840.113549.1.12.10.1.1", clean(Encoding::Der))])),
    )];
    assert_is_the_key(&bundle(&clear, None));
    assert_is_the_key(&respelled(&bundle(&clear, None), Style::Pieces));
    assert_eq!(refusal(&bundle(&clear, Some(1))), Error::WrongPassword);
    assert_eq!(PrivateKey::read(&bundle(&clear, Some(1)), None).err(), Some(Error::PasswordNeeded));
    assert_eq!(refusal(&bundle(&clear, Some(10_000_001))), Error::TooManyRounds(10_000_001));

    let scheme = |rounds| {
        sequence(&[oid("1.2.840.113549.1.12.1.3"), sequence(&[octets(b"salt"), integer(rounds)])])
    };
    let locked = |rounds| {
        part(
            "1.2.840.113549.1.7.6",
            sequence(&[integer(0), sequence(&[oid(DATA), scheme(rounds), vec![0x80, 0]])]),
        )
    };
    assert_eq!(refusal(&bundle(&[locked(1 << 40)], None)), Error::TooManyRounds(1 << 40));
    let count = MAX_ENCRYPTED_PARTS + 1;
    assert_eq!(
        refusal(&bundle(&vec![locked(10_000_000); count], None)),
        Error::TooManyEncryptedParts(count)
    );
}
