//! Compact tables of integers, which `scripts/make_tables.py` writes.
//!
//! A *number* is written in base 128 from the lowest digit, a byte for each, with the top bit set in all but the last.
//! A table is a run of records in the order of their keys. A record is its key less the one before, the length in bytes
//! of the rest, and then any count of numbers.

use alloc::vec::Vec;

use crate::BigUint;

/// The numbers in the record that has this key.
pub fn find(mut table: &[u8], wanted: u64) -> Option<impl Iterator<Item = BigUint>> {
    let mut key = 0;
    while key < wanted {
        key += take_word(&mut table)?;
        let length = take_word(&mut table)?;
        let record = table.split_off(..length as usize)?;
        if key == wanted {
            return Some(record.split_inclusive(is_last_digit).filter_map(|number| {
                BigUint::from_radix_le(&number.iter().map(|b| b & 0x7f).collect::<Vec<_>>(), 128)
            }));
        }
    }
    None
}

fn is_last_digit(byte: &u8) -> bool {
    *byte < 0x80
}

fn take_word(table: &mut &[u8]) -> Option<u64> {
    let number = table.split_off(..=table.iter().position(is_last_digit)?)?;
    Some(number.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}
