//! Factoring public integers, and above all p^m − 1.
//!
//! An integer is cut into *pieces*, by the cheapest means first:
//!
//! 1. `algebraic`: b^k ± 1 is a product of cyclotomic values.
//! 2. `known`: the factors in a table, and those that the user has supplied.
//! 3. `search`: trial division, and then `rho`.
//!
//! No factor is taken on trust: each is divided out, and each piece is tested as a prime.

mod algebraic;
mod known;
mod rho;
mod search;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use known::add_known_factors;

use super::{Effort, divides};
use crate::recent::Recent;
use crate::{BigUint, Error, MAX_DEGREE};

/// A longer integer is refused without a look.
const MOST_BITS: u64 = 2 * MAX_DEGREE as u64;

/// A positive integer as a product of primes, and of any composites that could not be split.
///
/// ```
/// # use carryless_field::*;
/// let factors = IntegerFactors::of(&parse_natural("2^67 - 1")?, Effort::USUAL)?;
/// assert_eq!(factors.primes()?, [(193707721u32.into(), 1), (761838257287u64.into(), 1)]);
/// # Ok::<(), ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntegerFactors {
    /// The primes from the least, and then the composites, each with its exponent. No prime divides a composite.
    parts: Arc<[(BigUint, u32)]>,
    prime_count: usize,
}

impl IntegerFactors {
    /// Factors `n` as far as the effort goes. What it finds by insisting is added to the
    /// [known factors](add_known_factors), so that orders and logarithms can then use it.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`] for 0, [`Error::Unfactored`] above 262,144 bits, and [`Error::Interrupted`].
    pub fn of(n: &BigUint, effort: Effort) -> Result<Self, Error> {
        match n.bits() {
            0 => Err(Error::DivisionByZero),
            bits if bits > MOST_BITS => Err(Error::Unfactored { bits }),
            _ => Self::remembered(n, effort, &|pieces| algebraic::split(n, pieces)),
        }
    }

    /// Those of p^k − 1, for k ≥ 1.
    pub(crate) fn of_units(p: &BigUint, k: u64, effort: Effort) -> Result<Self, Error> {
        let bits = (p.bits() - 1).saturating_mul(k);
        if bits > MOST_BITS {
            return Err(Error::Unfactored { bits });
        }
        let n = p.pow(k as u32) - 1u8;
        Self::remembered(&n, effort, &|pieces| algebraic::split_power(p, k as u32, -1, pieces))
    }

    /// Each prime with its exponent, from the least.
    ///
    /// # Errors
    ///
    /// [`Error::Unfactored`], if a composite is left.
    pub fn primes(&self) -> Result<&[(BigUint, u32)], Error> {
        match self.composites().iter().map(|(composite, _)| composite.bits()).max() {
            Some(bits) => Err(Error::Unfactored { bits }),
            None => Ok(&self.parts),
        }
    }

    /// The primes that were found, whether or not those are all.
    pub fn known_primes(&self) -> &[(BigUint, u32)] {
        &self.parts[..self.prime_count]
    }

    /// The factors that are left, each with its exponent. One of more than 16,384 bits is too long to test, and may
    /// be prime.
    pub fn composites(&self) -> &[(BigUint, u32)] {
        &self.parts[self.prime_count..]
    }

    /// The latest results are kept, as even a failure takes a second. A failure holds only until more factors are known.
    fn remembered(n: &BigUint, effort: Effort, split: &dyn Fn(&mut Pieces)) -> Result<Self, Error> {
        static RECENT: Recent<(Arc<BigUint>, usize, IntegerFactors)> = Recent::new();
        let supplied = known::count_supplied();
        let holds = |(of, then, factors): &(Arc<BigUint>, usize, Self)| {
            **of == *n && (factors.composites().is_empty() || !effort.insists && *then == supplied)
        };
        let make = || {
            let mut pieces = Pieces::default();
            split(&mut pieces);
            pieces.search(effort)?;
            Ok((Arc::new(n.clone()), supplied, pieces.into_factors()))
        };
        RECENT.find_or_make(holds, make).map(|entry| entry.2)
    }
}

/// Factors whose product is the integer so far.
#[derive(Default)]
struct Pieces {
    primes: BTreeMap<BigUint, u32>,
    composites: Vec<Composite>,
}

struct Composite {
    value: BigUint,
    exponent: u32,
    /// Whether others have searched it far harder than anything here could.
    is_picked_over: bool,
}

impl Pieces {
    fn add_prime(&mut self, prime: BigUint, exponent: u32) {
        *self.primes.entry(prime).or_default() += exponent;
    }

    /// A prime that one piece gave may also divide a composite of another.
    fn into_factors(mut self) -> IntegerFactors {
        let shared = |pieces: &Self| {
            pieces.composites.iter().enumerate().find_map(|(index, composite)| {
                let prime = pieces.primes.keys().find(|prime| divides(prime, &composite.value))?;
                Some((index, prime.clone()))
            })
        };
        while let Some((index, prime)) = shared(&self) {
            self.split_composite(index, prime);
        }
        let prime_count = self.primes.len();
        let composites = self.composites.into_iter().map(|piece| (piece.value, piece.exponent));
        IntegerFactors { parts: self.primes.into_iter().chain(composites).collect(), prime_count }
    }
}
