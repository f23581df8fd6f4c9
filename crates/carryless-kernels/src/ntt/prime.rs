//! The primes of transforms, and their constants. All of this is public, so any of it may leak.

/// An odd prime q below 2^30, so that a lane holds values up to 4q.
#[derive(Clone, Copy)]
pub struct NttPrime {
    pub(super) q: u32,
    /// 1/q modulo R.
    pub(super) inverse: u32,
    /// R² modulo q.
    radix_squared: u32,
    /// A scaled root of unity of order 2^[`NttPrime::two_adicity`].
    root: u32,
}

/// A constant w below q, ready for Shoup's product: a·w − ⌊a·`quotient`/R⌋·q is below 2q for any a below R
/// (Harvey, "Faster arithmetic for number-theoretic transforms", 2014).
#[derive(Clone, Copy, Default)]
pub struct Factor {
    pub(super) value: u32,
    /// ⌊w·R/q⌋.
    pub(super) quotient: u32,
}

/// The first primes of [`NttPrime::sequence`] are 1 modulo 2 to this power.
const FIRST_ADICITY: u32 = 20;
/// The primes that the compiler finds, which are enough for fields of 512 bits.
const KNOWN: [NttPrime; 37] = {
    let mut primes = [NttPrime::after((1 << 30) + 1).unwrap(); 37];
    let mut i = 1;
    while i < primes.len() {
        primes[i] = NttPrime::after(primes[i - 1].q).unwrap();
        i += 1;
    }
    primes
};

impl NttPrime {
    /// Every q is below this.
    pub const LIMIT: u64 = 1 << 30;

    /// The constants of `q`, if it is below the limit. It must be an odd prime.
    pub fn new(q: u64) -> Option<Self> {
        if q < Self::LIMIT { Self::with_root(q as u32) } else { None }
    }

    /// Over 1,500 primes above 2^29, those with the most roots of unity first.
    pub fn sequence() -> impl Iterator<Item = Self> {
        let mut last = KNOWN[KNOWN.len() - 1];
        KNOWN.into_iter().chain(core::iter::from_fn(move || {
            last = Self::after(last.q)?;
            Some(last)
        }))
    }

    /// The next prime of the sequence. The candidates k·2^s + 1 go down from 2^30 to 2^29: first those for
    /// any k and s = 20, and then those for odd k and each s from 19 to 15.
    const fn after(mut q: u32) -> Option<Self> {
        loop {
            let s = (q - 1).trailing_zeros();
            let (s, step) =
                if s >= FIRST_ADICITY { (FIRST_ADICITY, 1 << FIRST_ADICITY) } else { (s, 2 << s) };
            q -= step;
            if q < 1 << 29 {
                if s == 15 {
                    return None;
                }
                q = (1 << 30) - (1 << (s - 1)) + 1;
            }
            if let Some(prime) = Self::with_root(q) {
                return Some(prime);
            }
        }
    }

    /// Looks for a base whose power (q − 1)/2 is −1, which modulo a prime is any non-square. If q is k·2^s + 1
    /// with k < 2^s, such a base also proves that q is prime (Proth, 1878).
    const fn with_root(q: u32) -> Option<Self> {
        let mut prime = Self::without_root(q);
        let (one, mut base) = (prime.scaled(1), 2);
        loop {
            let scaled = prime.scaled(base);
            let power = prime.scaled_power(scaled, q / 2);
            if power == q - one {
                prime.root = prime.scaled_power(scaled, q >> prime.two_adicity());
                return Some(prime);
            } else if power != one {
                return None;
            }
            base += 1;
        }
    }

    const fn without_root(q: u32) -> Self {
        let inverse = crate::words::inverse_of_odd(q as u64) as u32;
        Self { q, inverse, radix_squared: (u64::MAX % q as u64) as u32 + 1, root: 0 }
    }

    /// q.
    pub const fn get(&self) -> u32 {
        self.q
    }

    /// The greatest s for which 2^s divides q − 1. A tree has at most 2^s leaves.
    pub const fn two_adicity(&self) -> u32 {
        (self.q - 1).trailing_zeros()
    }

    /// Montgomery's product a·b/R modulo q. One operand is below q.
    #[inline]
    pub(super) const fn montgomery(&self, a: u32, b: u32) -> u32 {
        let product = a as u64 * b as u64;
        let cancelling = (product as u32).wrapping_mul(self.inverse) as u64 * self.q as u64;
        let (difference, borrow) =
            ((product >> 32) as u32).overflowing_sub((cancelling >> 32) as u32);
        if borrow { difference.wrapping_add(self.q) } else { difference }
    }

    /// a·R modulo q.
    #[inline]
    pub const fn scaled(&self, a: u32) -> u32 {
        self.montgomery(a, self.radix_squared)
    }

    const fn scaled_power(&self, mut base: u32, mut exponent: u32) -> u32 {
        let mut power = self.scaled(1);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.montgomery(power, base);
            }
            (base, exponent) = (self.montgomery(base, base), exponent >> 1);
        }
        power
    }

    /// a·b modulo q.
    pub const fn mul_vartime(&self, a: u32, b: u32) -> u32 {
        self.montgomery(a, self.scaled(b))
    }

    /// 1/a modulo q.
    pub const fn invert_vartime(&self, a: u32) -> u32 {
        self.montgomery(self.scaled_power(self.scaled(a), self.q - 2), 1)
    }

    /// 1/2^`count` modulo q, for a count up to the two-adicity: 2^count times (q − 1)/2^count is −1.
    pub const fn inverse_power_of_two(&self, count: u32) -> u32 {
        self.q - ((self.q - 1) >> count)
    }

    /// A scaled root of unity of order 2^`log_order`. Each is the square of the next.
    pub(super) fn scaled_root(&self, log_order: u32) -> u32 {
        (log_order..self.two_adicity()).fold(self.root, |root, _| self.montgomery(root, root))
    }

    /// The factor w, given w·R mod q. That is w·R − ⌊w·R/q⌋·q, so modulo R it gives the quotient.
    #[inline]
    pub(super) const fn factor_of_scaled(&self, scaled: u32) -> Factor {
        let quotient = scaled.wrapping_mul(self.inverse).wrapping_neg();
        let value = ((quotient as u64 * self.q as u64 + scaled as u64) >> 32) as u32;
        Factor { value, quotient }
    }

    /// The factor w.
    pub const fn factor(&self, w: u32) -> Factor {
        self.factor_of_scaled(self.scaled(w))
    }
}
