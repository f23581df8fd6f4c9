//! The papers' algorithms against the tuned engine, and on values from PARI/GP.

mod engine;
mod hamburg;
mod over_gf2;
#[cfg(feature = "tables")]
mod tables;

use carryless_papers::Error;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(7)
}

#[track_caller]
fn check_refusal<T>(outcome: Result<T, Error>, cause: &str) {
    match outcome {
        Err(Error::Precondition(stated)) => assert!(stated.contains(cause), "{stated}"),
        other => panic!("not refused: {:?}", other.err()),
    }
}
