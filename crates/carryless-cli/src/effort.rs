//! The options for work that needs the prime factors of q − 1, or may be too long.

use anyhow::{Context, Result, anyhow, ensure};
use carryless::{
    BigUint, Effort, Error, IntegerFactors, ParseError, add_known_factors, parse_natural,
};

use crate::progress::Activity;

#[derive(clap::Args)]
pub struct EffortOptions {
    /// Factors of p^m - 1 that are too hard to find, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    factors: Vec<String>,

    /// Go on with a search for factors or for a logarithm that is not expected to finish
    #[arg(long)]
    insist: bool,
}

impl EffortOptions {
    /// Checks the factors against p^m − 1, and makes them known.
    pub fn supply(&self, p: &BigUint, m: u32) -> Result<Effort<'static>> {
        for text in self.factors.iter().filter(|text| !text.trim().is_empty()) {
            let factor =
                parse_natural(text).with_context(|| format!("`{text}` is not a factor"))?;
            let divides = factor.bits() > 0
                && (p.modpow(&m.into(), &factor) + &factor - 1u8) % &factor == BigUint::ZERO;
            ensure!(divides, "`{}` in --factors does not divide p^m - 1", text.trim());
            add_known_factors([factor]);
        }
        Ok(Effort::USUAL.insisting(self.insist))
    }

    /// Also factors p^m − 1 as far as the effort goes. The library remembers the result.
    pub fn factor(&self, p: &BigUint, m: u32) -> Result<IntegerFactors> {
        let (effort, activity) = (self.supply(p, m)?, Activity::start("factoring"));
        let monitor = |progress| activity.report(progress);
        Ok(IntegerFactors::of(&(p.pow(m) - 1u8), effort.with_monitor(&monitor))?)
    }
}

/// Adds the way out to a refusal that these options can lift.
pub fn advise(error: anyhow::Error) -> anyhow::Error {
    let in_text = error.downcast_ref().and_then(ParseError::arithmetic_error);
    match error.downcast_ref().copied().or(in_text) {
        Some(Error::Unfactored { .. }) => {
            anyhow!("{error:#}; give factors of p^m - 1 with --factors, or search on with --insist")
        }
        Some(Error::LogarithmOutOfReach { can_insist: true, .. }) => {
            anyhow!("{error:#}; to try anyway, add --insist")
        }
        _ => error,
    }
}
