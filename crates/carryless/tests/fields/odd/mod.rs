//! Fields of odd characteristic.

mod construction;
mod known_values;
mod laws;
mod schoolbook;

use carryless::OddField;

/// Both ends of each width, and both sides of each size at which a kernel changes its method.
const PRIMES: [u64; 16] = [
    3,
    5,
    257,
    4093,
    8191,
    8209,
    32749,
    65521,
    65537,
    (1 << 31) - 1,
    (1 << 31) + 11,
    (1 << 32) - 5,
    (1 << 32) + 15,
    (1 << 61) - 1,
    (1 << 63) + 29,
    u64::MAX - 58,
];

fn on_every_backend(field: &OddField) -> impl Iterator<Item = OddField> {
    crate::backends::backends().map(|backend| field.clone().with_backend(backend))
}
