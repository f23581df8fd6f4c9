//! The system's random numbers.

use anyhow::{Context, Result};
use carryless::rand_core::{CryptoRng, UnwrapErr};

/// A system that has no source says so at the first try, which is made here to spare a panic.
pub fn system() -> Result<impl CryptoRng> {
    getrandom::u32().context("the system gave no random numbers")?;
    Ok(UnwrapErr(getrandom::SysRng))
}
