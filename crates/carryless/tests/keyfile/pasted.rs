//! Points and scalars in hex, as people paste them.

use carryless::ec::Curve;
use carryless::keyfile::{Error, Kind, Parameters};

/// RFC 6979, appendix A.2.8.
const D: &str = "09a4d6792295a7f730fc3f2b49cbc0f62e862272f";
const X: &str = "79aee090db05ec252d5cb4452f356be198a4ff96f";
const Y: &str = "782e29634ddc9a31ef40386e896baa18b53afa5a3";
const CURVE: Parameters = Parameters::Ec(Curve::SECT163K1);

/// In groups of `size` digits from the right.
fn grouped(digits: &str, size: usize, prefix: &str, separator: &str) -> String {
    let groups = digits
        .as_bytes()
        .rchunks(size)
        .rev()
        .map(|group| format!("{prefix}{}", str::from_utf8(group).unwrap()));
    groups.collect::<Vec<_>>().join(separator)
}

/// The ways to write one value of a whole number of bytes, with or without its label.
fn spellings(digits: &str, label: &str) -> Vec<Vec<u8>> {
    let array = grouped(digits, 2, "0x", ", ");
    let mut texts = vec![
        format!("\u{feff}0X{}\r\n\r\n", digits.to_uppercase()),
        format!("  \"{digits}\",\n"),
        format!("# the meter's key\n{digits} // from line 3\n"),
        format!("const uint8_t key[{}] = {{ {array} }}; /* 1 */", digits.len() / 2),
        format!("[{}]", array.replace("0x0", "0x")),
        format!("{label} Key ({} bytes): {digits}\nSerial: 01ab\n", digits.len() / 2),
        format!("Curve: sect163k1\r{label}_key = {digits} (163 bits)"),
        format!("{label} EC key (21 Bytes): {digits}"),
        format!("CA {label} key 1 (hex) = {digits}"),
        format!("{label} key {}", grouped(digits, 8, "", "  ")),
        format!("{{\"curve\": \"K-163\", \"{label}\": \"{digits}\"}}"),
        format!("key = {{ /* top */ {array} }};"),
        grouped(digits, 8, "0x", ",\n"),
        grouped(digits, 2, "\\x", ""),
    ];
    for (size, separator) in
        [(2, ":"), (2, " "), (2, "-"), (8, " "), (8, "\u{a0}"), (15, "\r\n"), (32, "\n\t")]
    {
        texts.push(grouped(digits, size, "", separator));
    }
    let utf16 = format!("\u{feff}{digits}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[test]
fn every_spelling_gives_the_same_key() {
    let key = CURVE.import_private(D.as_bytes()).unwrap().public_key();
    assert_eq!(hex::encode(key.to_bytes()), format!("040{X}0{Y}"));
    let more = [
        format!("d = {D}"),
        format!("d: {D}"),
        format!("d:{D}"),
        format!("{{\"d\": \"{D}\", \"x\": \"{X}\", \"y\": \"{Y}\"}}"),
        format!("Qx = {X}\nd = {}\nQy = {Y}", &D[1..]),
        format!("00000000{D}"),
    ];
    for text in
        spellings(&format!("0{D}"), "Private").into_iter().chain(more.map(String::into_bytes))
    {
        assert_eq!(
            CURVE.import_private(&text).map(|key| key.public_key()).as_ref(),
            Ok(&key),
            "{}",
            text.escape_ascii()
        );
    }
    let apart = [
        format!("{X} {Y}"),
        format!("(0x{X}, 0x{Y})"),
        format!("Qx = {X}\r\nQy = {Y}\r\nd = {D}"),
        format!("y: {Y}\nx: {X}"),
        format!("{}\n{}", grouped(X, 8, "", " "), grouped(Y, 8, "", " ")),
        format!("{X:0>48}{Y:0>48}"),
        format!("{X}{Y}"),
    ];
    let whole = [format!("040{X}0{Y}"), format!("0{X}0{Y}"), format!("020{X}")]
        .map(|digits| spellings(&digits, "Public"));
    for text in whole.concat().into_iter().chain(apart.map(String::into_bytes)) {
        assert_eq!(CURVE.import_public(&text).as_ref(), Ok(&key), "{}", text.escape_ascii());
    }
}

#[test]
fn a_slip_never_gives_another_private_key() {
    for clean in [
        D.into(),
        grouped(D, 8, "", " "),
        grouped(&format!("0{D}"), 2, "", ":"),
        grouped(D, 14, "", "\n"),
    ] {
        for (label, slip) in ["", "private: "].into_iter().flat_map(|label| {
            ["O", "OO", "x", "xxxx", "l", "о", "g", "?", "…", "."].map(|slip| (label, slip))
        }) {
            for (place, _) in clean.match_indices(|c: char| c.is_ascii_hexdigit()) {
                let text = format!("{label}{}{slip}{}", &clean[..place], &clean[place + 1..]);
                // That makes the prefix 0x of a number.
                if slip == "x" && place == 1 {
                    continue;
                }
                assert!(
                    matches!(CURVE.import_private(text.as_bytes()), Err(Error::NotHex(_))),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let private = |text: &str| CURVE.import_private(text.as_bytes()).unwrap_err();
    assert_eq!(private("private 01\nprivate 02"), Error::Ambiguous(Kind::PrivateKey));
    for (error, cause) in [
        (private(""), "no private key"),
        (private(&format!("public {X}")), "no private key"),
        (private(&format!("my device a\n{D}")), "line 1 has 'm'"),
        (private("0x1234, 0x56, 0x789a"), "differ in length"),
        (private("-----BEGIN PRIVATE KEY-----"), "PEM"),
        (private(&"0".repeat(100_000)), "digits"),
        (private("byte[] k = {0x01, -0x5e};"), "'-'"),
        (private("b'\\x01a'"), "not a hex digit"),
        (private(&format!("private {}\npublic 020{X}", &D[..40])), "not this private key's"),
        (private(&"f".repeat(42)), "from 1 to n - 1"),
        (CURVE.import_public(&[4, 0x80, 0xff]).unwrap_err(), "binary"),
        (CURVE.import_public(X.as_bytes()).unwrap_err(), "it has 21 bytes"),
        (CURVE.import_public(format!("{Y} {X}").as_bytes()).unwrap_err(), "not on the curve"),
        (CURVE.import_public(b"0 1").unwrap_err(), "outside the subgroup"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}
