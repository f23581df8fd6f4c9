//! A bare point or scalar in hex, as consoles, data sheets and source code give them.
//!
//! The text is cut into words. A word of hex digits is a *group*, and any other starts a new *section*, of which it is the
//! label. So a dump of several values can be given whole. A mistyped digit must never shorten a private key in silence, so a
//! word that is nearly hex is a fault, and not a label.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::{Error, Kind, MAX_FILE_LEN, Parameters, PrivateKey, PublicKey, Secret};
use crate::ec::{Curve, Point, PointFormat};
use crate::group::{GroupKind, MAX_BITS};
use crate::{dh, key};

/// Twice the digits of the longest value, which leaves room for padding.
const MAX_DIGITS: usize = MAX_BITS as usize / 2;
const SEPARATORS: &str = ":,;=-_\"'()[]{}<>|\\";

#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// What comes before any label.
    None,
    Private,
    Public,
    /// The public key on a curve, but the order in a dump of DSA.
    Q,
    X,
    Y,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
struct Group<'a> {
    digits: &'a str,
    has_prefix: bool,
}

struct Section<'a> {
    label: Label,
    groups: Vec<Group<'a>>,
    /// The first line and character that are not hex.
    fault: Option<(usize, char)>,
}

pub fn private_key(parameters: &Parameters, file: &[u8]) -> Result<PrivateKey, Error> {
    let text = decode(file)?;
    let sections = sections(&text);
    let groups = labelled(&sections, Label::Private)?
        .map_or_else(|| unlabelled(&sections, Kind::PrivateKey), Ok)?;
    let scalar = bytes(groups)?;
    match parameters {
        Parameters::Dh(group) => Ok(dh::PrivateKey::from_unreduced_bytes(group, &scalar)?.into()),
        _ => parameters.private_key(&scalar),
    }
}

pub fn public_key(parameters: &Parameters, file: &[u8]) -> Result<PublicKey, Error> {
    let text = decode(file)?;
    let (sections, group) = (sections(&text), parameters.group());
    let whole = labelled(&sections, Label::Public)?
        .map_or_else(|| labelled(&sections, Label::Q), |found| Ok(Some(found)))?;
    if let (GroupKind::Curve(curve), None) = (group.kind(), whole)
        && let (Some(x), Some(y)) = (labelled(&sections, Label::X)?, labelled(&sections, Label::Y)?)
    {
        let point = Point::from_coordinates(curve, &bytes(x)?, &bytes(y)?)?;
        return parameters.public_key(&point.to_bytes(PointFormat::Uncompressed));
    }
    let groups = whole.map_or_else(|| unlabelled(&sections, Kind::PublicKey), Ok)?;
    let GroupKind::Curve(curve) = group.kind() else {
        return parameters.public_key(&bytes(groups)?);
    };
    match x_then_y(curve, groups) {
        Some(point) => parameters.public_key(&point.to_bytes(PointFormat::Uncompressed)),
        None if bytes(groups)?.len().div_ceil(2) == curve.coordinate_len() => {
            Err(key::Error::NotOnCurve.into())
        }
        None => parameters.public_key(&bytes(groups)?),
    }
}

/// Either number may have lost its leading zeros, so y can start at any group, or half way. Only the right place gives a
/// point of the curve.
fn x_then_y(curve: &Curve, groups: &[Group<'_>]) -> Option<Point> {
    let point = |x: &[Group<'_>], y: &[Group<'_>]| {
        Point::from_coordinates(curve, &bytes(x).ok()?, &bytes(y).ok()?).ok()
    };
    let digits: String = groups.iter().map(|group| group.digits).collect();
    let [x, y] = <[_; 2]>::from(digits.split_at(digits.len() / 2))
        .map(|digits| [Group { digits, has_prefix: false }]);
    let mut places = 1..groups.len().min(2 * curve.coordinate_len() + 2);
    point(&x, &y).or_else(|| places.find_map(|place| point(&groups[..place], &groups[place..])))
}

/// The text, from UTF-8 or from ASCII in UTF-16. Of one array in C it is what stands between the braces.
fn decode(file: &[u8]) -> Result<Zeroizing<String>, Error> {
    if file.len() > MAX_FILE_LEN {
        return Err(Error::TooLarge);
    }
    let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let mut bytes =
        Secret::new(marks.iter().find_map(|mark| file.strip_prefix(*mark)).unwrap_or(file).into());
    bytes.retain(|&byte| byte != 0);
    let text = str::from_utf8(&bytes)
        .map_err(|_| Error::NotHex("this is binary data, where text in hex is needed".into()))?;
    if text.trim_start().starts_with('-') {
        return Err(Error::NotHex(
            "this starts with `-`, where hex is needed; a key in PEM can be used as it is".into(),
        ));
    }
    let array = match text.split(['{', '}']).collect::<Vec<_>>()[..] {
        [declaration, elements, _] if declaration.trim_end().ends_with('=') => elements,
        _ => text,
    };
    Ok(String::from(array).into())
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let (mut sections, mut current) = (Vec::new(), Section::new(Label::None));
    for (number, line) in (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |part| (number, part)))
    {
        let line =
            line.split("//").next().and_then(|line| line.split('#').next()).unwrap_or_default();
        // The backslash of an escape such as \x0a separates words.
        let prefixes: &[_] = if line.contains("\\x") { &["x"] } else { &["0x", "0X"] };
        let words = line
            .split(|c: char| c.is_whitespace() || SEPARATORS.contains(c))
            .filter(|word| !word.is_empty());
        for (index, word) in words.enumerate() {
            let digits =
                prefixes.iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
            let stray = digits.chars().find(|c| !c.is_ascii_hexdigit());
            match (Label::of(word, index == 0 && starts_with_named_letter(line)), stray) {
                // As in `Private-Key: (281 bit)`.
                _ if word.eq_ignore_ascii_case("key") && current.groups.is_empty() => {}
                _ if ["bit", "bits", "bytes"].contains(&word) => {
                    current.groups.pop_if(|size| {
                        index > 0 && size.digits.len() <= 5 && size.digits.parse::<u32>().is_ok()
                    });
                }
                (Some(label), _) => {
                    sections.push(core::mem::replace(&mut current, Section::new(label)));
                    current.fault =
                        stray.filter(|_| label == Label::Other).map(|stray| (number, stray));
                }
                (None, Some(stray)) => current.fault = current.fault.or(Some((number, stray))),
                (None, None) if digits.is_empty() => {}
                (None, None) => {
                    current.groups.push(Group { digits, has_prefix: digits.len() < word.len() })
                }
            }
        }
    }
    sections.push(current);
    sections
}

/// As in `d = 01ab` and `d: 01ab`, where the letter is no digit.
fn starts_with_named_letter(line: &str) -> bool {
    let mut rest = line.trim_start().trim_start_matches('"').chars();
    let is_letter = rest.next().is_some_and(|c| c.is_ascii_alphabetic());
    let rest = rest.as_str().trim_start_matches(['"', ' ', '\t']);
    is_letter
        && (rest.starts_with('=')
            || rest
                .strip_prefix(':')
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_hexdigit())))
}

impl Label {
    fn of(word: &str, is_named_letter: bool) -> Option<Self> {
        let is_any = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let other_letters =
            word.chars().filter(|c| c.is_alphabetic() && !c.is_ascii_hexdigit()).count();
        let digits = word.chars().filter(char::is_ascii_digit).count();
        Some(match word {
            _ if is_any(&["private", "priv", "privatekey", "scalar"])
                || (is_named_letter && is_any(&["d"])) =>
            {
                Self::Private
            }
            _ if is_any(&["public", "pub", "publickey", "point"]) => Self::Public,
            _ if is_any(&["q"]) => Self::Q,
            _ if is_any(&["x", "qx"]) => Self::X,
            _ if is_any(&["y", "qy"]) => Self::Y,
            _ if is_named_letter
                || (word.len() > 2 && other_letters >= 2 && other_letters > digits) =>
            {
                Self::Other
            }
            _ => return None,
        })
    }
}

impl<'a> Section<'a> {
    fn new(label: Label) -> Self {
        Self { label, groups: Vec::new(), fault: None }
    }

    fn checked(&self) -> Result<&[Group<'a>], Error> {
        if let Some((line, stray)) = self.fault {
            return Err(Error::NotHex(format!(
                "line {line} has {stray:?}, which is not a hex digit"
            )));
        }
        if self.groups.iter().map(|group| group.digits.len()).sum::<usize>() > MAX_DIGITS {
            return Err(Error::NotHex(format!(
                "the value has over {MAX_DIGITS} digits, which no key has"
            )));
        }
        Ok(&self.groups)
    }
}

/// The groups under a label, unless it comes again with others.
fn labelled<'s, 'a>(
    sections: &'s [Section<'a>],
    label: Label,
) -> Result<Option<&'s [Group<'a>]>, Error> {
    let mut found = sections.iter().filter(|section| {
        section.label == label && (!section.groups.is_empty() || section.fault.is_some())
    });
    let Some(first) = found.next() else { return Ok(None) };
    if found.any(|other| other.groups != first.groups) {
        return Err(Error::Ambiguous(if label == Label::Private {
            Kind::PrivateKey
        } else {
            Kind::PublicKey
        }));
    }
    first.checked().map(Some)
}

/// The groups of a text that has no label at all.
fn unlabelled<'s, 'a>(sections: &'s [Section<'a>], wanted: Kind) -> Result<&'s [Group<'a>], Error> {
    let is_dump =
        sections.iter().any(|section| ![Label::None, Label::Other].contains(&section.label));
    let lacking = || {
        Error::NotHex(format!(
            "there is no {wanted} here: the text must be all hex, or have it under a label such as `public` or `private`"
        ))
    };
    if !is_dump {
        sections.iter().try_for_each(|section| section.checked().map(drop))?;
    }
    match sections {
        [only] if only.label == Label::None && !only.groups.is_empty() => Ok(&only.groups),
        _ => Err(lacking()),
    }
}

/// The big-endian bytes of some groups. In a list of bytes, each may have lost its leading zero.
fn bytes(groups: &[Group<'_>]) -> Result<Secret, Error> {
    let lengths = || groups.iter().map(|group| group.digits.len());
    let width = if lengths().all(|length| length <= 2) { 2 } else { 0 };
    if width == 0
        && groups.iter().all(|group| group.has_prefix)
        && lengths().skip(1).any(|length| Some(length) != lengths().max())
    {
        return Err(Error::NotHex("the numbers that start with 0x differ in length, so it is not clear where zeros were left out".into()));
    }
    let mut digits = groups.iter().rev().flat_map(|group| {
        let values = group.digits.chars().rev().filter_map(|digit| digit.to_digit(16));
        values.chain(core::iter::repeat_n(0, usize::saturating_sub(width, group.digits.len())))
    });
    let mut bytes = Secret::new(
        alloc::vec![0; lengths().map(|length| length.max(width)).sum::<usize>().div_ceil(2)],
    );
    for byte in bytes.iter_mut().rev() {
        *byte = (digits.next().unwrap_or(0) | digits.next().unwrap_or(0) << 4) as u8;
    }
    Ok(bytes)
}
