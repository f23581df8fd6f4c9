//! Reading NIST's CAVP files.

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

/// The values of one test, with `curve` and `hash` from the heading above it.
pub type Record = BTreeMap<String, String>;

/// A record ends with the key `last`.
pub fn cavp(text: &str, last: &str) -> Vec<Record> {
    let (mut records, mut record) = (Vec::new(), Record::new());
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').filter(|rest| rest.get(1..2) == Some("-")) {
            let values = heading.trim_end_matches(']').split(',');
            record.extend(
                ["curve", "hash"].into_iter().zip(values).map(|(k, v)| (k.into(), v.into())),
            );
        } else if let Some((key, value)) = line.split_once(" = ") {
            record.insert(key.into(), value.into());
            if key == last {
                records.push(record.clone());
            }
        }
    }
    records
}

/// Hex, which may have an odd number of digits.
pub fn bytes(digits: &str) -> Vec<u8> {
    hex::decode(["0".repeat(digits.len() % 2).as_str(), digits].concat()).unwrap()
}
