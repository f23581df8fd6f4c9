//! Division with remainder, in the time of a few products.

use super::product::{Products, Reuse};
use super::{Dense, Engine};
use crate::polynomial::bits;
use crate::polynomial::methods::Sizes;

/// A long dividend is taken in blocks of at least this many words, however short the divisor is.
const LEAST_BLOCK_WORDS: usize = 32;

/// A trimmed polynomial f of degree n, prepared for Barrett's division (1986).
///
/// Take a *block* size k, and the *reciprocal* μ = ⌊y^(n+k−1) / f⌋. If a has degree below n + k, then its quotient
/// by f is exactly ⌊⌊a / y^n⌋·μ / y^(k−1)⌋, as polynomials have no carries. A longer dividend goes a block at a time.
pub struct Divisor {
    degree: usize,
    block: usize,
    /// Each way to multiply comes with its prepared operand.
    reciprocal: (Products, Dense),
    divisor: (Products, Dense),
}

impl Divisor {
    /// For quotients of about `quotient_len` coefficients.
    pub fn new(engine: &Engine, f: &Dense, quotient_len: usize, reuse: Reuse) -> Self {
        let least = if engine.is_packed { 64 * LEAST_BLOCK_WORDS } else { LEAST_BLOCK_WORDS };
        let (n, k) = (f.degree(), quotient_len.clamp(1, f.degree().max(least)));
        let reciprocal = engine.reciprocal(f, k);
        let high = Products::of_lengths(engine, [k, k], k - 1..2 * k - 1, 1, reuse);
        let terms = k.min(f.len);
        let sizes = Sizes { length: n + k, terms, wanted: 0..n, may_wrap: true };
        let low = Products::new(engine, terms, reuse, sizes);
        let (reciprocal, f) = (high.prepare(&reciprocal).into_owned(), low.prepare(f).into_owned());
        Self { degree: n, block: k, reciprocal: (high, reciprocal), divisor: (low, f) }
    }

    /// The k coefficients of the quotient and the n of the remainder, for a dividend of up to n + k.
    fn divide_block(&self, engine: &Engine, a: &Dense) -> (Dense, Dense) {
        let ((high, reciprocal), (low, f)) = (&self.reciprocal, &self.divisor);
        let top = engine.slice(a, self.degree..self.degree + self.block);
        let quotient = high.mul(engine, &top, reciprocal);
        let mut remainder = low.wrap(engine, a);
        engine.sub_at(&mut remainder, &low.mul(engine, &quotient, f), 0);
        (quotient, remainder)
    }

    /// The remainder, in n coefficients. `take` is given each block of the quotient, and its place.
    fn divide(&self, engine: &Engine, a: &Dense, take: &mut dyn FnMut(&Dense, usize)) -> Dense {
        let (n, k) = (self.degree, self.block);
        let blocks = a.len.saturating_sub(n).div_ceil(k);
        if blocks == 1 {
            let (quotient, remainder) = self.divide_block(engine, a);
            take(&quotient, 0);
            return remainder;
        }
        (0..blocks).rev().fold(engine.slice(a, blocks * k..blocks * k + n), |remainder, index| {
            crate::checkpoint_at_step(index);
            let mut dividend = engine.shifted(&remainder, k);
            engine.add_at(&mut dividend, &engine.slice(a, index * k..index * k + k), 0);
            let (quotient, remainder) = self.divide_block(engine, &dividend);
            take(&quotient, index * k);
            remainder
        })
    }

    pub fn remainder(&self, engine: &Engine, a: &Dense) -> Dense {
        self.divide(engine, a, &mut |_, _| ())
    }
}

impl Engine {
    /// ⌊y^(n+k−1) / f⌋, for a trimmed f of degree n. It has k coefficients.
    ///
    /// Reversed, that is the power series g = 1/h modulo y^k, where h is f reversed. Newton's step g − g·(h·g − 1)
    /// doubles the number of terms that are right (Sieveking, 1972; Kung, 1974).
    pub fn reciprocal(&self, f: &Dense, k: usize) -> Dense {
        let used = k.min(f.len);
        let h = self.reversed(&self.slice(f, f.len - used..f.len), used);
        let inverse = match self.is_packed {
            true => self.slice_of_run(&[bits::inverse_series(h.words[0])], 0..k.min(64)),
            false => self.constant(self.inverse_of_leading(f).as_words()),
        };
        let steps = k.div_ceil(inverse.len).next_power_of_two().ilog2();
        let lengths = (0..steps).rev().map(|step| k.div_ceil(1 << step));
        let series = lengths.fold(inverse, |g, len| {
            let g = self.truncated(g, len.div_ceil(2));
            let error = self.mul_range(&h, &g, g.len..len);
            let mut better = self.slice(&g, 0..len);
            self.sub_at(&mut better, &self.mul_range(&g, &error, 0..error.len), g.len);
            better
        });
        self.reversed(&series, k)
    }

    /// The quotient and the remainder by a trimmed `b` that is not zero. Neither is trimmed.
    pub fn div_rem(&self, a: &Dense, b: &Dense) -> (Dense, Dense) {
        let Some(len) = a.len.checked_sub(b.degree()).filter(|&len| len > 0) else {
            return (Dense::default(), a.clone());
        };
        let divisor = Divisor::new(self, b, len, Reuse::None);
        let mut quotient = self.zeros(len.next_multiple_of(divisor.block));
        let remainder =
            divisor.divide(self, a, &mut |block, place| self.add_at(&mut quotient, block, place));
        (self.truncated(quotient, len), remainder)
    }

    /// The quotient alone, which depends only on as many of the top coefficients of each as it has itself.
    pub fn quotient(&self, a: &Dense, b: &Dense) -> Dense {
        match a.len.saturating_sub(b.degree()) {
            0 => Dense::default(),
            k if k <= b.len => {
                let top = self.slice(a, b.degree()..a.len);
                self.mul_range(&top, &self.reciprocal(b, k), k - 1..2 * k - 1)
            }
            _ => self.div_rem(a, b).0,
        }
    }

    pub fn remainder(&self, a: &Dense, b: &Dense) -> Dense {
        match a.len.saturating_sub(b.degree()) {
            0 => a.clone(),
            len => Divisor::new(self, b, len, Reuse::None).remainder(self, a),
        }
    }
}
