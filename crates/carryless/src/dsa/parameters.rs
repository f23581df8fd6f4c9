//! The search for DSA parameters. They are public, so nothing here is constant time.

use core::fmt;

use num_bigint::BigUint;
use rand_core::CryptoRng;

use crate::group::{Error, Group, MAX_BITS, Weakness};
use crate::{Monitor, Progress, check_prime};

/// A search for a random prime q, a random prime p ≡ 1 modulo q, and a generator of order q.
///
/// FIPS 186 has the sizes (1024, 160), (2048, 224), (2048, 256) and (3072, 256). The primes come
/// straight from the generator, and not from a seed that others could check.
#[derive(Clone, Copy)]
#[must_use]
pub struct ParameterSearch<'a> {
    prime_bits: u32,
    order_bits: u32,
    monitor: Monitor<'a>,
}

impl fmt::Debug for ParameterSearch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParameterSearch")
            .field("prime_bits", &self.prime_bits)
            .field("order_bits", &self.order_bits)
            .finish_non_exhaustive()
    }
}

impl<'a> ParameterSearch<'a> {
    /// A search for p and q with these numbers of bits.
    pub fn new(prime_bits: u32, order_bits: u32) -> Self {
        Self { prime_bits, order_bits, monitor: &|_| core::ops::ControlFlow::Continue(()) }
    }

    /// Tells `monitor` how many candidates have been tested.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    /// Searches. That takes a fraction of a second at 2,048 bits, and grows as the fourth power of the size.
    ///
    /// # Errors
    ///
    /// [`Error::WeakGroup`] if the sizes are too small, and as for [`ParameterSearch::run_insecure`].
    pub fn run<G: CryptoRng + ?Sized>(self, rng: &mut G) -> Result<Group, Error> {
        self.check_sizes()?;
        match Weakness::of_sizes(self.prime_bits, self.order_bits) {
            Some(weakness) => Err(Error::WeakGroup(weakness)),
            None => self.run_insecure(rng),
        }
    }

    /// The same, even for sizes that are too small.
    ///
    /// # Errors
    ///
    /// [`Error::ParameterSizes`] unless p has from 512 to [`MAX_BITS`] bits, and q has 160, 224 or 256.
    /// [`Error::Interrupted`] if the monitor breaks.
    pub fn run_insecure<G: CryptoRng + ?Sized>(self, rng: &mut G) -> Result<Group, Error> {
        self.check_sizes()?;
        let q = self.random_prime(self.order_bits, &2u8.into(), rng)?;
        let p = self.random_prime(self.prime_bits, &(&q << 1u8), rng)?;
        let (cofactor, mut base) = ((&p - 1u8) / &q, BigUint::from(2u8));
        loop {
            let g = base.modpow(&cofactor, &p);
            if g.bits() > 1 {
                return Group::modulo_prime(&p.to_bytes_be(), &q.to_bytes_be(), &g.to_bytes_be());
            }
            base += 1u8;
        }
    }

    fn check_sizes(self) -> Result<(), Error> {
        let allowed = (512..=MAX_BITS).contains(&self.prime_bits)
            && [160, 224, 256].contains(&self.order_bits);
        if allowed { Ok(()) } else { Err(Error::ParameterSizes) }
    }

    /// A prime of exactly `bits` bits that is 1 modulo `step`.
    fn random_prime<G: CryptoRng + ?Sized>(
        self,
        bits: u32,
        step: &BigUint,
        rng: &mut G,
    ) -> Result<BigUint, Error> {
        let (mut bytes, mut tested) = (alloc::vec![0; bits.div_ceil(8) as usize], 0);
        loop {
            rng.fill_bytes(&mut bytes);
            bytes[0] = (bytes[0] | 0x80) >> (bits.wrapping_neg() % 8);
            let candidate = BigUint::from_bytes_be(&bytes) / step * step + 1u8;
            if candidate.bits() != u64::from(bits) {
                continue;
            }
            if (self.monitor)(Progress::new(tested, None)).is_break() {
                return Err(Error::Interrupted);
            }
            crate::checkpoint();
            match check_prime(&candidate) {
                Ok(()) => return Ok(candidate),
                // Trial division takes no time to speak of.
                Err(crate::Error::Composite { divisor: Some(_) }) => {}
                Err(_) => tested += 1,
            }
        }
    }
}
