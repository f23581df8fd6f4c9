//! Cuts pasted text into values in hex, each under its label, so that a dump of several can be given whole.
//!
//! A *label* is what stands before a colon, an equals sign or a wide gap, or else a line's first word if that is plainly no
//! number. The rest, up to the next label, is a *section*, whose words are *groups* of digits. A slip must never change a
//! value in silence, so no part of a label counts as digits, and any other word that is not hex is a *fault*.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::{Error, MAX_FILE_LEN, Secret};

const SEPARATORS: &str = ":-_\"'()[]{}<>|\\";
/// The words that make a label or a remark a size, as in `Private-Key: (281 bit)`.
const SIZES: [&str; 7] = ["bit", "bits", "byte", "bytes", "octets", "length", "size"];

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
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
pub struct Group<'a> {
    pub digits: &'a str,
    pub has_prefix: bool,
}

pub struct Section<'a> {
    pub label: Label,
    pub groups: Vec<Group<'a>>,
    /// The first line and character of the value that are not hex.
    pub fault: Option<(usize, char)>,
    /// The same for an unknown label, which may be a slip too.
    label_fault: Option<(usize, char)>,
}

/// The text, from UTF-8 or from ASCII in UTF-16. Of one array in C it is what stands between the braces.
pub fn decode(file: &[u8]) -> Result<Zeroizing<String>, Error> {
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

pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::from([Section::new(Label::None)]);
    for (number, line) in (1..).zip(text.lines()) {
        // A comma or a semicolon may come before another label, as in JSON.
        for piece in line.split('\r').flat_map(uncommented).flat_map(|code| code.split([',', ';']))
        {
            let (label, value) = split_label(piece.trim());
            if let Some(kind) = Label::of(label) {
                let stray = label.chars().find(|c| !c.is_ascii_hexdigit()).unwrap_or('=');
                let label_fault = (kind == Label::Other).then_some((number, stray));
                sections.push(Section { label_fault, ..Section::new(kind) });
            }
            if let Some(section) = sections.last_mut() {
                section.read(number, without_size(value));
            }
        }
    }
    sections
}

/// The parts of a line that are outside its comments.
fn uncommented(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split("//").next().and_then(|line| line.split('#').next()).unwrap_or_default();
    code.split("/*").enumerate().map(|(index, part)| match part.split_once("*/") {
        Some((_, after)) if index > 0 => after,
        _ => part,
    })
}

/// The label, which may be empty, and the value.
fn split_label(piece: &str) -> (&str, &str) {
    if let Some(parts) = piece.split_once('=') {
        return parts;
    }
    if let Some((label, value)) = piece.split_once(':') {
        let name = label.trim_matches(|c: char| !c.is_alphanumeric());
        let is_letter = name.len() == 1 && name.starts_with(char::is_alphabetic);
        // In `a:1:ff` the letter is a byte.
        let is_byte = value.starts_with(char::is_alphanumeric) && value.contains(':');
        if words(label).any(is_plainly_a_word) || (is_letter && !is_byte) {
            return (label, value);
        }
    }
    if !words(piece).next().is_some_and(is_plainly_a_word) {
        return ("", piece);
    }
    let gap = [piece.find("  "), piece.find('\t')].into_iter().flatten().min();
    // A wide gap may also lie within a value.
    let gap = gap.filter(|&gap| words(&piece[..gap]).all(|word| hex_digits(word).is_none()));
    let mut end = gap.or_else(|| piece.find(char::is_whitespace)).unwrap_or(piece.len());
    if piece.get(end..end + 4).is_some_and(|next| next.eq_ignore_ascii_case(" key")) {
        end += 4;
    }
    piece.split_at(end)
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c))
        .filter(|word| !word.is_empty())
}

fn is_any(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether a word is too far from hex to be a number with a slip in it.
fn is_plainly_a_word(word: &str) -> bool {
    let others = word.chars().filter(|c| c.is_alphabetic() && !c.is_ascii_hexdigit()).count();
    let digits = word.chars().filter(char::is_ascii_digit).count();
    is_any(word, &["qx", "qy"]) || (word.len() > 2 && others >= 2 && others > digits)
}

fn hex_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")).unwrap_or(word);
    digits.chars().all(|c| c.is_ascii_hexdigit()).then_some(digits)
}

/// Drops a remark such as `(163 bits)` from the end.
fn without_size(text: &str) -> &str {
    let Some((before, remark)) = text.rsplit_once('(') else { return text };
    match words(remark).collect::<Vec<_>>()[..] {
        [size, unit] if size.parse::<u16>().is_ok() && is_any(unit, &SIZES) => before,
        _ => text,
    }
}

impl Label {
    fn of(label: &str) -> Option<Self> {
        let label = without_size(label);
        let (last, is_alone) = (words(label).next_back()?, words(label).nth(1).is_none());
        let has = |names| words(label).any(|word| is_any(word, names));
        Some(match () {
            () if is_any(last, &SIZES) => Self::Other,
            () if has(&["private", "priv", "privatekey", "privkey", "scalar"]) => Self::Private,
            () if is_any(last, &["x", "qx"]) => Self::X,
            () if is_any(last, &["y", "qy"]) => Self::Y,
            () if has(&["public", "pub", "publickey", "pubkey"]) => Self::Public,
            () if !is_alone => Self::Other,
            () if is_any(last, &["d"]) => Self::Private,
            () if is_any(last, &["point"]) => Self::Public,
            () if is_any(last, &["q"]) => Self::Q,
            () if is_any(last, &["key"]) => return None,
            () => Self::Other,
        })
    }
}

impl<'a> Section<'a> {
    fn new(label: Label) -> Self {
        Self { label, groups: Vec::new(), fault: None, label_fault: None }
    }

    fn read(&mut self, line: usize, value: &'a str) {
        let mut note = |stray: Option<char>| self.fault = self.fault.or(stray.map(|c| (line, c)));
        note(hidden_meaning(value));
        let has_escapes = value.contains("\\x");
        for word in words(value) {
            let digits = match word.strip_prefix('x') {
                Some(byte) if has_escapes && byte.len() == 2 => hex_digits(byte),
                _ => hex_digits(word).filter(|_| !has_escapes),
            };
            let is_plain = self.groups.last().is_some_and(|group| !group.has_prefix);
            match digits {
                // Among plain digits, the x of 0x is a slip.
                Some(digits) if digits != word && (digits.is_empty() || is_plain) => {
                    note(Some('x'))
                }
                Some(digits) => self.groups.push(Group { digits, has_prefix: digits != word }),
                None => {
                    let mut strays = word.trim_start_matches("0x").chars();
                    note(strays.find(|c| !c.is_ascii_hexdigit()).or(Some('\\')));
                }
            }
        }
    }

    pub fn digit_count(&self) -> usize {
        self.groups.iter().map(|group| group.digits.len()).sum()
    }

    pub fn check(&self) -> Result<(), Error> {
        refuse(self.fault)
    }

    pub fn check_label(&self) -> Result<(), Error> {
        refuse(self.label_fault)
    }
}

fn refuse(fault: Option<(usize, char)>) -> Result<(), Error> {
    let Some((line, stray)) = fault else { return Ok(()) };
    Err(Error::NotHex(format!("line {line} has {stray:?}, which is not a hex digit")))
}

/// A separator that means more: the sign of a byte in Java, or the quote of Python's `b'…'`, in which letters are bytes.
fn hidden_meaning(value: &str) -> Option<char> {
    let before = core::iter::once(' ').chain(value.chars());
    let mut triples = before.zip(value.chars()).zip(value.chars().skip(1));
    triples.find_map(|((before, this), after)| match this {
        '-' if !before.is_alphanumeric() && after.is_alphanumeric() => Some(this),
        '\'' | '"' if before == 'b' && (after == '\\' || after.is_alphanumeric()) => Some(this),
        _ => None,
    })
}
