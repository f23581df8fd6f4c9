//! Finding a logarithm a digit at a time (Pohlig and Hellman, "An improved algorithm for computing logarithms over
//! GF(p) and its cryptographic significance", 1978), by halves (Shoup, "A Computational Introduction to Number Theory
//! and Algebra", second edition, 2008, section 11.2).
//!
//! Let g have order A·B, and let a = g^n with n = n₀ + A·n₁ and n₀ < A. Then
//!
//! - a^B = (g^B)^n₀, in the subgroup of order A, which gives the low digit n₀;
//! - a·g^−n₀ = (g^A)^n₁, in the subgroup of order B, which gives the high digit n₁.
//!
//! A and B need not be coprime, so powers of a prime are no special case. The largest primes come first, so that one
//! which is out of reach is met before any time is spent on the others.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::rho;
use super::steps::Steps;
use crate::structure::orders::{PrimePower, product_of};
use crate::structure::{Effort, Scalar, power};
use crate::{BigUint, Element, Error, Field, Ring};

/// Small primes are joined in one digit while it has at most this many values for each logarithm that is to be taken:
/// a few more baby steps cost less than the powers that would part them.
const VALUES_FOR_EACH: u64 = 1 << 10;
/// The most words of baby steps for one digit, and roughly for all.
const MOST_WORDS: [u64; 2] = [1 << 22, 1 << 24];
/// Before a digit is left to rho, the values below this are tried by steps.
const SMALL_DIGITS: u64 = 1 << 20;

/// The powers of a generator.
pub struct Subgroup {
    order: BigUint,
    is_all_units: bool,
    /// Roughly the cycles in a logarithm.
    cycles: u64,
    method: Method,
}

enum Method {
    Steps(Steps),
    /// The order is a large prime.
    Rho {
        generator: Vec<u64>,
        small: Steps,
    },
    Halves {
        inverse: Vec<u64>,
        halves: Box<[Subgroup; 2]>,
    },
}

impl Subgroup {
    /// For `count` logarithms to a generator whose order has these factors, from the least.
    pub fn new(generator: &Scalar, order: &[PrimePower], count: usize) -> Self {
        let digits = product_of(order).bits() / 16 + 1;
        let room =
            MOST_WORDS[0].min(MOST_WORDS[1] / digits) / generator.as_words().len() as u64 + 1;
        let most = BigUint::from(VALUES_FOR_EACH.saturating_mul(count as u64).min(room));
        let mut radices: Vec<BigUint> = Vec::new();
        for prime in
            order.iter().rev().flat_map(|(prime, exponent)| (0..*exponent).map(move |_| prime))
        {
            match radices.last_mut() {
                Some(last) if &*last * prime <= most => *last *= prime,
                _ => radices.push(prime.clone()),
            }
        }
        let inverse = generator.invert().expect("it is a unit");
        let mut whole = Self::with_radices(&inverse, &radices, count, room);
        whole.is_all_units = &whole.order + 1u8 == generator.ring().order();
        whole
    }

    /// `inverse` is that of the generator. A table may have `room` baby steps.
    fn with_radices(inverse: &Scalar, radices: &[BigUint], count: usize, room: u64) -> Self {
        crate::checkpoint();
        let (order, field): (BigUint, _) = (radices.iter().product(), inverse.ring());
        let (cycles, method) = if radices.len() > 1 {
            let (low, high) = radices.split_at(radices.len() / 2);
            let halves = [(low, high), (high, low)].map(|(own, other)| {
                Self::with_radices(&power(inverse, &other.iter().product()), own, count, room)
            });
            let powers = 1000 + order.bits() * field.product_cycles();
            let cycles = halves.iter().fold(powers, |sum, half| sum.saturating_add(half.cycles));
            (cycles, Method::Halves { inverse: inverse.as_words().into(), halves: halves.into() })
        } else if let Ok(range) = u64::try_from(&order)
            && !rho::is_faster(field, range)
        {
            let steps = Steps::new(inverse, range, count, room);
            (steps.giant_steps() * field.product_cycles(), Method::Steps(steps))
        } else {
            let generator = inverse.invert().expect("it is a unit").as_words().into();
            // Rho shares its own work among the cores.
            (0, Method::Rho { generator, small: Steps::new(inverse, SMALL_DIGITS, 1, room) })
        };
        Self { order, is_all_units: false, cycles, method }
    }

    pub fn order(&self) -> &BigUint {
        &self.order
    }

    pub fn is_all_units(&self) -> bool {
        self.is_all_units
    }

    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// For an element of this subgroup.
    pub fn logarithm(&self, a: &Scalar, effort: Effort) -> Result<BigUint, Error> {
        let field = a.ring();
        match &self.method {
            _ if *a == field.one() => Ok(BigUint::ZERO),
            Method::Steps(steps) => steps.find(a).map(BigUint::from).ok_or(Error::NoLogarithm),
            Method::Rho { generator, small } => match small.find(a) {
                Some(digit) => Ok(digit.into()),
                None => rho::logarithm(
                    a,
                    &Element::from_canonical(field, generator),
                    &self.order,
                    effort,
                ),
            },
            Method::Halves { inverse, halves } => {
                let [low, high] = &**halves;
                let low_digit = low.logarithm(&power(a, &high.order), effort)?;
                let rest = power(&Element::from_canonical(field, inverse), &low_digit) * a;
                Ok(high.logarithm(&rest, effort)? * &low.order + low_digit)
            }
        }
    }
}
