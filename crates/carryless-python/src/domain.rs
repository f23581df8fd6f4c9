//! The library's fields and rings under one type, and the value of an element in any of them.

use carryless::{BinaryField, BinaryRing, OddField};

#[derive(PartialEq)]
#[allow(clippy::large_enum_variant, reason = "fields are few, and on the heap already")]
pub enum Domain {
    Binary(BinaryField),
    BinaryRing(BinaryRing),
    Odd(OddField),
}

/// Up to GF(2^571), an element takes no allocation of its own.
pub type Words = smallvec::SmallVec<[u64; 9]>;
