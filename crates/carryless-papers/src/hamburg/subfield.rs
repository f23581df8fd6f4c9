//! GF(p): sections 3.1 and 4.3.1.

use num_bigint::{BigInt, BigUint, Sign};

use crate::error::{Result, require};
use crate::word::Unsigned;
use crate::{Counter, Operation, Word};

/// GF(p), for an odd prime p = 2^n − c that fits a word. Its products are reduced by the most special of
/// Algorithms 19, 5 and 4 that applies.
#[derive(Clone, Copy, Debug)]
pub struct Subfield<W: Word> {
    pub(super) p: W,
    n: usize,
    c: W::Double,
    /// Step 1 of Algorithm 4.
    mu_0: W::Double,
    /// Whether log₂ c ≤ n/2.
    is_pseudo_mersenne: bool,
}

impl<W: Word> Subfield<W> {
    /// GF(p).
    ///
    /// # Errors
    ///
    /// Unless p is an odd prime below 2^w.
    pub fn new(p: u64) -> Result<Self> {
        carryless_field::OddPolynomial::from_coefficients(p, &[])?;
        let n = p.bit_length();
        require(n <= W::BITS, "the prime must fit in a word; take a larger one")?;
        let c = (1u128 << n) - u128::from(p);
        let mu_0 = ((c << W::BITS) / u128::from(p)).cast();
        Ok(Self { p: p.cast(), n, c: c.cast(), mu_0, is_pseudo_mersenne: c * c <= 1 << n })
    }

    pub(super) fn check(&self, coefficients: &[W]) -> Result<()> {
        require(coefficients.iter().all(|&a| a < self.p), "a coefficient must be below p")
    }

    #[inline(always)]
    pub(super) fn add(&self, ops: &impl Counter, x: W, y: W) -> W {
        ops.count(Operation::SubfieldAdd, 1);
        self.subtract_p_once(ops, ops.add(x.cast(), y.cast()))
    }

    #[inline(always)]
    pub(super) fn sub(&self, ops: &impl Counter, x: W, y: W) -> W {
        ops.count(Operation::SubfieldAdd, 1);
        let x: W::Double = if x < y { ops.add(x.cast(), self.p.cast()) } else { x.cast() };
        ops.sub(x, y.cast()).cast()
    }

    #[inline(always)]
    pub(super) fn double(&self, ops: &impl Counter, x: W) -> W {
        self.subtract_p_once(ops, ops.shl(x.cast(), 1))
    }

    #[inline(always)]
    pub(super) fn mul(&self, ops: &impl Counter, x: W, y: W) -> W {
        ops.count(Operation::SubfieldMul, 1);
        let product = ops.mul(x.cast(), y.cast());
        match self.is_pseudo_mersenne {
            true if self.n == W::BITS => self.palm(ops, product),
            true => self.fast(ops, product),
            false => self.mixed(ops, product),
        }
    }

    /// For constants, which are not counted.
    pub(super) fn pow(&self, x: W, exponent: &BigUint) -> W {
        (0..exponent.bits()).rev().fold(W::ONE, |power, i| {
            let square = self.mul(&(), power, power);
            if exponent.bit(i) { self.mul(&(), square, x) } else { square }
        })
    }

    #[inline(always)]
    fn subtract_p_once(&self, ops: &impl Counter, r: W::Double) -> W {
        if r >= self.p.cast() { ops.sub(r, self.p.cast()) } else { r }.cast()
    }

    #[inline(always)]
    fn subtract_p(&self, ops: &impl Counter, mut r: W::Double) -> W {
        while r >= self.p.cast() {
            r = ops.sub(r, self.p.cast());
        }
        r.cast()
    }

    #[inline(always)]
    fn mixed(&self, ops: &impl Counter, x: W::Double) -> W {
        let x_1 = ops.shr(x, self.n);
        let q = ops.add(x_1, ops.shr(ops.mul(x_1, self.mu_0), W::BITS));
        self.subtract_p(ops, ops.sub(x, ops.mul(q, self.p.cast())))
    }

    #[inline(always)]
    fn fast(&self, ops: &impl Counter, x: W::Double) -> W {
        let mut q = ops.shr(x, self.n);
        let mut r = ops.sub(x, ops.shl(q, self.n));
        while q > W::Double::ZERO {
            ops.count(Operation::Pass, 1);
            let q_c = ops.mul(q, self.c);
            q = ops.shr(q_c, self.n);
            r = ops.add(r, ops.sub(q_c, ops.shl(q, self.n)));
        }
        self.subtract_p(ops, r)
    }

    #[inline(always)]
    fn palm(&self, ops: &impl Counter, x: W::Double) -> W {
        let mask = (!W::ZERO).cast();
        let (mut q_1, mut r) = (ops.shr(x, W::BITS), ops.and(x, mask));
        while q_1 > W::Double::ZERO {
            ops.count(Operation::Pass, 1);
            let q_2 = ops.mul(q_1, self.c);
            r = ops.add(r, ops.and(q_2, mask));
            q_1 = ops.shr(q_2, W::BITS);
        }
        self.subtract_p(ops, r)
    }

    fn check_fast(&self, x: W::Double) -> Result<()> {
        require(
            self.is_pseudo_mersenne,
            "the fast reduction needs p = 2^n - c with log2 c at most n/2",
        )?;
        require(x.widen() < self.p.widen().pow(2), "the fast reduction needs x below p^2")
    }
}

/// Algorithm 2: 1/a mod p, by binary inversion.
///
/// # Errors
///
/// Unless a is from 1 to p − 1.
pub fn binary_inversion<W: Word>(ops: &impl Counter, a: W, field: &Subfield<W>) -> Result<W> {
    require(a > W::ZERO && a < field.p, "only a number from 1 to p - 1 has an inverse")?;
    // A and C are signed, and grow past p.
    let p = field.p.widen().cast_signed();
    let (mut u, mut v, mut big_a, mut big_c) = (a, field.p, 1, 0);
    let halve = |number: &mut W, cofactor: &mut i128| {
        while !number.bit(0) {
            ops.count(Operation::Shift, 1);
            ops.count(Operation::Add, (*cofactor & 1) as u64);
            (*number, *cofactor) = (ops.shr(*number, 1), (*cofactor + (*cofactor & 1) * p) / 2);
        }
    };
    while u != W::ZERO {
        halve(&mut u, &mut big_a);
        halve(&mut v, &mut big_c);
        ops.count(Operation::Add, 1);
        if u >= v {
            (u, big_a) = (ops.sub(u, v), big_a - big_c);
        } else {
            (v, big_c) = (ops.sub(v, u), big_c - big_a);
        }
    }
    Ok(W::truncate(big_c.rem_euclid(p).cast_unsigned()))
}

/// Algorithm 3: x mod m by Barrett's method, in base b. Its operations are on whole numbers.
///
/// # Errors
///
/// Unless b is at least 4, m is positive, and x has at most twice the k digits of m.
pub fn barrett_reduction(ops: &impl Counter, x: u128, m: u64, b: u128) -> Result<u64> {
    require(
        b >= 4 && m > 0,
        "Barrett's reduction needs a base of at least 4, and a positive modulus",
    )?;
    let k = u128::from(m).ilog(b) + 1;
    let [x, m, b] = [x, m.into(), b].map(BigInt::from);
    require(x < b.pow(2 * k), "Barrett's reduction needs x to be at most twice as long as m")?;
    let (mu, b_k_1) = (b.pow(2 * k) / &m, b.pow(k + 1));
    let q_3 = &x / b.pow(k - 1) * mu / &b_k_1;
    let mut r = x % &b_k_1 - q_3 * &m % &b_k_1;
    for (operation, times) in
        [(Operation::Shift, 2), (Operation::Mul, 2), (Operation::And, 2), (Operation::Add, 1)]
    {
        ops.count(operation, times);
    }
    if r.sign() == Sign::Minus {
        ops.count(Operation::Add, 1);
        r += b_k_1;
    }
    while r >= m {
        ops.count(Operation::Add, 1);
        r -= &m;
    }
    Ok(r.iter_u64_digits().next().unwrap_or(0))
}

/// Algorithm 4: x mod p by the mixed reduction, for any prime.
///
/// # Errors
///
/// If x is above p·2^w.
pub fn mixed_reduction<W: Word>(
    ops: &impl Counter,
    x: W::Double,
    field: &Subfield<W>,
) -> Result<W> {
    require(
        x.widen() <= field.p.widen() << W::BITS,
        "the mixed reduction needs x to be at most p * 2^w",
    )?;
    Ok(field.mixed(ops, x))
}

/// Algorithm 5: x mod p, for p = 2^n − c.
///
/// # Errors
///
/// Unless log₂ c ≤ n/2 and x < p².
pub fn fast_reduction<W: Word>(ops: &impl Counter, x: W::Double, field: &Subfield<W>) -> Result<W> {
    field.check_fast(x)?;
    Ok(field.fast(ops, x))
}

/// Algorithm 19: Algorithm 5 as on the Palm, with masks.
///
/// # Errors
///
/// As for [`fast_reduction`], and unless n = w.
pub fn palm_reduction<W: Word>(ops: &impl Counter, x: W::Double, field: &Subfield<W>) -> Result<W> {
    field.check_fast(x)?;
    require(field.n == W::BITS, "the Palm's reduction needs a prime that fills a word")?;
    Ok(field.palm(ops, x))
}

/// Algorithm 20: x + y mod p.
pub fn subfield_add<W: Word>(ops: &impl Counter, x: W, y: W, field: &Subfield<W>) -> Result<W> {
    field.check(&[x, y])?;
    Ok(field.add(ops, x, y))
}
