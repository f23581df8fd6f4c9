//! The search for a safe prime p = 2q + 1. The parameters are public, so nothing here is constant time.
//!
//! A sieve first strikes out each candidate for which a small prime divides p or q (Wiener, "Safe prime generation with
//! a combined sieve", 2003). At 2,048 bits that leaves one in 56 for the costly test.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use num_bigint::BigUint;
use rand_core::CryptoRng;

use crate::group::{Error, Group, MAX_BITS, Weakness};
use crate::{Monitor, Progress, check_prime};

/// The candidates are −1 modulo this. Then neither p nor q is a multiple of 2, 3 or 5, and both 2 and 5 are squares
/// modulo p, and so have order q.
const STEP: u32 = 120;
/// The number of candidates that are sieved at once.
const WINDOW: usize = 1 << 18;

/// A search for a random safe prime, for Diffie-Hellman.
///
/// The named groups such as `ffdhe2048` are as strong, and cost no search.
#[derive(Clone, Copy)]
#[must_use]
pub struct SafePrimeSearch<'a> {
    bits: u32,
    generator: u8,
    monitor: Monitor<'a>,
}

impl fmt::Debug for SafePrimeSearch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SafePrimeSearch({} bits, generator {})", self.bits, self.generator)
    }
}

impl<'a> SafePrimeSearch<'a> {
    /// A search for a prime of this many bits, modulo which `generator` has order q.
    pub fn new(bits: u32, generator: u8) -> Self {
        Self { bits, generator, monitor: &|_| core::ops::ControlFlow::Continue(()) }
    }

    /// Tells `monitor` how many candidates have been tested.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    /// Searches. That takes seconds at 2,048 bits, varies widely, and grows as the fifth power of the size.
    ///
    /// # Errors
    ///
    /// [`Error::WeakGroup`] under 2,048 bits, and as for [`SafePrimeSearch::run_insecure`].
    pub fn run<G: CryptoRng + ?Sized>(self, rng: &mut G) -> Result<Group, Error> {
        self.check()?;
        match Weakness::of_sizes(self.bits, self.bits - 1) {
            Some(weakness) => Err(Error::WeakGroup(weakness)),
            None => self.run_insecure(rng),
        }
    }

    /// The same, even for a size that is too small.
    ///
    /// # Errors
    ///
    /// [`Error::SafePrimeSizes`] unless p has from 512 to [`MAX_BITS`] bits, and the generator is 2 or 5.
    /// [`Error::Interrupted`] if the monitor breaks.
    pub fn run_insecure<G: CryptoRng + ?Sized>(self, rng: &mut G) -> Result<Group, Error> {
        self.check()?;
        // A deeper sieve pays as the tests get dearer. This bound is 2^22 at 2,048 bits.
        let primes = primes_from_7_below(self.bits.min(4096).pow(2));
        let (mut bytes, mut tested) = (vec![0; self.bits.div_ceil(8) as usize], 0);
        loop {
            rng.fill_bytes(&mut bytes);
            bytes[0] = (bytes[0] | 0x80) >> (self.bits.wrapping_neg() % 8);
            let first = BigUint::from_bytes_be(&bytes) / STEP * STEP + (STEP - 1);
            for p in survivors(&first, &primes).map(|index| &first + u64::from(STEP) * index as u64)
            {
                if (self.monitor)(Progress::new(tested, None)).is_break() {
                    return Err(Error::Interrupted);
                }
                crate::checkpoint();
                if p.bits() == self.bits.into()
                    && check_prime(&(&p >> 1u8)).is_ok()
                    && check_prime(&p).is_ok()
                {
                    return Group::modulo_safe_prime(&p.to_bytes_be(), &[self.generator]);
                }
                tested += 1;
            }
        }
    }

    fn check(self) -> Result<(), Error> {
        let allowed = (512..=MAX_BITS).contains(&self.bits) && [2, 5].contains(&self.generator);
        if allowed { Ok(()) } else { Err(Error::SafePrimeSizes) }
    }
}

/// By the sieve of Eratosthenes.
fn primes_from_7_below(bound: u32) -> Vec<u32> {
    let (mut is_composite, mut primes) = (vec![false; bound as usize], Vec::new());
    for n in (3..bound as usize).step_by(2) {
        if !is_composite[n] {
            is_composite
                .iter_mut()
                .skip(n.saturating_mul(n))
                .step_by(2 * n)
                .for_each(|mark| *mark = true);
            primes.extend((n >= 7).then_some(n as u32));
        }
    }
    primes
}

/// Each i below [`WINDOW`] for which p = `first` + [`STEP`]·i is neither 0 nor 1 modulo any of `primes`. A prime divides q
/// just when p is 1 modulo it.
fn survivors(first: &BigUint, primes: &[u32]) -> impl Iterator<Item = usize> + use<> {
    let mut is_left = vec![true; WINDOW];
    for &prime in primes {
        crate::checkpoint();
        let residue = u64::try_from(first % prime).expect("it is below the prime");
        let (prime, step) = (u64::from(prime), u64::from(STEP));
        // One of the numbers j·prime + 1 for j below the step is a multiple of the step, and its quotient is 1/step.
        let inverse =
            (1..).step_by(prime as usize).find(|n| n % step == 0).unwrap_or_default() / step;
        for target in [0, 1] {
            let start = (prime + target - residue) * inverse % prime;
            is_left
                .iter_mut()
                .skip(start as usize)
                .step_by(prime as usize)
                .for_each(|left| *left = false);
        }
    }
    is_left.into_iter().enumerate().filter_map(|(index, is_left)| is_left.then_some(index))
}
