//! From BER, which RFC 5958 and PKCS#12 allow, to the DER that the readers take.
//!
//! BER differs in that a length may be padded or indefinite, and a string may come in pieces. Contents are not
//! changed, and nor is the order of a SET.

use alloc::vec::Vec;

use asn1_rs::{Any, Class, FromBer, Tag};
use der::{Encode, Length};

use super::{MAX_NESTING, Secret};

/// The bit of a tag's first byte that says that the value is made of other values.
const CONSTRUCTED: u8 = 0x20;

/// The DER of the value that `bytes` start with, and the bytes after it.
pub fn split(bytes: &[u8]) -> Option<(Secret, &[u8])> {
    let (rest, value) = Any::from_ber(bytes).ok()?;
    Some((convert(&value, MAX_NESTING)?, rest))
}

/// The DER of the one value in `bytes`. What is not BER is left as it is, so that its reader can name the fault.
pub fn to_der(bytes: &[u8]) -> Secret {
    match split(bytes) {
        Some((der, [])) => der,
        _ => bytes.to_vec().into(),
    }
}

/// The bytes of an OCTET STRING under another tag, which hides from [`split`] that it may be in pieces.
pub fn implicit_octets(der: &[u8]) -> Option<Secret> {
    string(&Any::from_ber(der).ok()?.1, MAX_NESTING)
}

fn convert(value: &Any<'_>, depth: usize) -> Option<Secret> {
    let mut tag = value.header.raw_tag()?.to_vec();
    let is_string =
        value.class() == Class::Universal && ![Tag::Sequence, Tag::Set].contains(&value.tag());
    let contents = if is_string || value.header.is_primitive() {
        tag[0] &= !CONSTRUCTED;
        string(value, depth)?
    } else {
        joined(&each_part(value, depth, convert)?, 0)
    };
    let length = Length::try_from(contents.len()).ok()?.to_der().ok()?;
    Some([&tag[..], &length, &contents].concat().into())
}

/// The contents of a string, with its pieces joined.
fn string(value: &Any<'_>, depth: usize) -> Option<Secret> {
    if value.header.is_primitive() {
        return Some(value.data.to_vec().into());
    }
    let mut pieces = each_part(value, depth, string)?;
    if (value.class(), value.tag()) != (Class::Universal, Tag::BitString) {
        return Some(joined(&pieces, 0));
    }
    // Each piece starts with its number of unused bits, and only the last may have any.
    pieces.insert(0, alloc::vec![0, *pieces.last()?.first()?].into());
    pieces.iter().all(|piece| !piece.is_empty()).then(|| joined(&pieces, 1))
}

fn each_part(
    value: &Any<'_>,
    depth: usize,
    read: fn(&Any<'_>, usize) -> Option<Secret>,
) -> Option<Vec<Secret>> {
    let (mut rest, mut parts) = (value.data, Vec::new());
    while !rest.is_empty() {
        let (after, part) = Any::from_ber(rest).ok()?;
        parts.push(read(&part, depth.checked_sub(1)?)?);
        rest = after;
    }
    Some(parts)
}

/// The parts, each from `start` on. It is allocated once, as growing would leave a copy of a secret behind.
fn joined(parts: &[Secret], start: usize) -> Secret {
    parts.iter().map(|part| &part[start..]).collect::<Vec<_>>().concat().into()
}
