//! Products: the choice between the direct way and a transform, and operands that serve many products.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use carryless_kernels::words::spread;

use super::{Dense, Engine};
use crate::exponent::ExponentRef;
use crate::polynomial::methods::{Sizes, Transform};
use crate::{Error, Ring};

/// An operand that is this many times as long as the other is cut into pieces.
const UNBALANCED: usize = 6;

/// Past a power of two a transform needs twice the room. So up to this many coefficients, or words of them over GF(2),
/// that would take a product past one are multiplied directly.
const MOST_PEELED: usize = 2;

/// How many products each transform serves. The more it does, the sooner transforms pay.
#[derive(Clone, Copy)]
pub enum Reuse {
    /// Three transforms for a product.
    None,
    /// Two, as one operand is kept.
    OneOperand,
    /// Fewer, as in a product of matrices.
    BothOperands,
}

/// A way to make products of given sizes, and sums of them, from *prepared* operands. If it has a transform, a
/// prepared operand holds its spectrum in place of its coefficients.
pub struct Products {
    transform: Option<Box<dyn Transform>>,
    wanted: Range<usize>,
}

impl Products {
    /// `shorter` is the length of the shorter operand of a typical product.
    pub fn new(engine: &Engine, shorter: usize, reuse: Reuse, sizes: Sizes) -> Self {
        let eighths = match reuse {
            Reuse::None => 8,
            Reuse::OneOperand => 5,
            Reuse::BothOperands => 3,
        };
        let pays = shorter > engine.method.transform_from() / 8 * eighths;
        let transform = (pays && !sizes.wanted.is_empty()).then(|| engine.method.transform(&sizes));
        Self { transform, wanted: sizes.wanted }
    }

    /// For the `wanted` part of sums of `count` products, whose operands have at most these lengths.
    pub fn of_lengths(
        engine: &Engine,
        [a, b]: [usize; 2],
        wanted: Range<usize>,
        count: usize,
        reuse: Reuse,
    ) -> Self {
        let (length, terms) = ((a + b).saturating_sub(1).max(wanted.end), count * a.min(b));
        Self::new(engine, a.min(b), reuse, Sizes { length, terms, wanted, may_wrap: false })
    }

    pub fn prepare<'a>(&self, a: &'a Dense) -> Cow<'a, Dense> {
        let _timing = carryless_kernels::DataIndependent::start();
        match &self.transform {
            Some(transform) => Cow::Owned(Dense { words: transform.forward(&a.words), len: a.len }),
            None => Cow::Borrowed(a),
        }
    }

    /// The wanted part of the sum of one or more products of prepared operands.
    pub fn sum(&self, engine: &Engine, products: &[[&Dense; 2]]) -> Dense {
        let _timing = carryless_kernels::DataIndependent::start();
        if let Some(transform) = &self.transform {
            let spectra: Vec<_> = products.iter().map(|pair| pair.map(|a| &*a.words)).collect();
            return Dense { words: transform.sum_of_products(&spectra), len: self.wanted.len() };
        }
        let mut terms = products.iter().map(|[a, b]| engine.mul_directly(a, b, &self.wanted));
        let mut sum = terms.next().expect("a sum has a product");
        terms.for_each(|term| engine.add_at(&mut sum, &term, 0));
        sum
    }

    /// The wanted part of a·b, where only `b` is prepared.
    pub fn mul(&self, engine: &Engine, a: &Dense, b: &Dense) -> Dense {
        self.sum(engine, &[[&self.prepare(a), b]])
    }

    /// The wanted part of `a`, wrapped round as the products are.
    pub fn wrap(&self, engine: &Engine, a: &Dense) -> Dense {
        match &self.transform {
            Some(transform) => Dense { words: transform.wrap(&a.words), len: self.wanted.len() },
            None => engine.slice(a, self.wanted.clone()),
        }
    }
}

/// The coefficients in a product.
pub fn product_len(a: usize, b: usize) -> usize {
    if a.min(b) == 0 { 0 } else { a + b - 1 }
}

impl Engine {
    pub fn mul(&self, a: &Dense, b: &Dense) -> Dense {
        self.mul_range(a, b, 0..product_len(a.len, b.len))
    }

    /// The `wanted` coefficients of a·b, with zeros for any past its end.
    pub fn mul_range(&self, a: &Dense, b: &Dense, wanted: Range<usize>) -> Dense {
        let _timing = carryless_kernels::DataIndependent::start();
        let (long, short) = if a.len < b.len { (b, a) } else { (a, b) };
        if long.len > wanted.end {
            return self.mul_range(&self.slice(long, 0..wanted.end), short, wanted);
        }
        if short.len < self.method.transform_from() {
            return self.mul_directly(long, short, &wanted);
        }
        if long.len / UNBALANCED >= short.len {
            return self.slice(&self.mul_by_pieces(long, short), wanted);
        }
        let excess = product_len(a.len, b.len) - (1 << product_len(a.len, b.len).ilog2());
        let most = if self.is_packed { 64 * MOST_PEELED } else { MOST_PEELED };
        if (1..=most).contains(&excess) && wanted.start == 0 {
            let split = short.len - excess;
            let mut product = self.mul_range(long, &self.slice(short, 0..split), wanted.clone());
            let top = self.mul_directly(
                long,
                &self.slice(short, split..short.len),
                &(0..wanted.end - split),
            );
            self.add_at(&mut product, &top, split);
            return product;
        }
        let (len, length) = (wanted.len(), product_len(a.len, b.len).max(wanted.end));
        if len == 0 {
            return Dense::default();
        }
        let sizes = Sizes { length, terms: short.len, wanted, may_wrap: false };
        Dense { words: self.method.transform(&sizes).product(&a.words, &b.words), len }
    }

    fn mul_directly(&self, a: &Dense, b: &Dense, wanted: &Range<usize>) -> Dense {
        let within = wanted.start..wanted.end.min(product_len(a.len, b.len));
        if within.is_empty() {
            return self.zeros(wanted.len());
        } else if let Some((a, constant)) =
            [(a, b), (b, a)].into_iter().find(|pair| pair.1.len == 1)
        {
            return self.scaled(self.slice(a, wanted.clone()), &constant.words);
        }
        let len = within.len();
        let part = Dense { words: self.method.direct_product(&a.words, &b.words, within), len };
        if len < wanted.len() { self.slice(&part, 0..wanted.len()) } else { part }
    }

    /// Short transforms are quicker for their size, and one spectrum of `short` serves all the pieces of `long`.
    fn mul_by_pieces(&self, long: &Dense, short: &Dense) -> Dense {
        let length = (3 * short.len).next_power_of_two();
        let piece = length + 1 - short.len;
        let products =
            Products::of_lengths(self, [piece, short.len], 0..length, 1, Reuse::OneOperand);
        let (factor, mut product) = (products.prepare(short), self.zeros(long.len + length));
        for start in (0..long.len).step_by(piece) {
            let part = products.mul(self, &self.slice(long, start..start + piece), &factor);
            self.add_at(&mut product, &part, start);
        }
        product
    }

    pub fn square(&self, a: &Dense) -> Dense {
        let _timing = carryless_kernels::DataIndependent::start();
        let len = product_len(a.len, a.len);
        if !self.has_characteristic_two() {
            let products = Products::of_lengths(self, [a.len; 2], 0..len, 1, Reuse::OneOperand);
            return match products.transform {
                Some(transform) => Dense { words: transform.product(&a.words, &a.words), len },
                None => self.mul_directly(a, a, &(0..len)),
            };
        }
        // The cross terms come in pairs, which cancel.
        let mut square = self.zeros(len);
        if self.is_packed {
            let halves = a.words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
            square.words.iter_mut().zip(halves).for_each(|(word, half)| *word = spread(half));
        } else {
            let mut squares = a.words.clone();
            self.method.mul_each(&mut squares, &a.words);
            for (out, c) in square.words.chunks_mut(2 * self.width).zip(squares.chunks(self.width))
            {
                out.iter_mut().zip(c).for_each(|(out, word)| *out = *word);
            }
        }
        square
    }

    /// a^`exponent`. The exponent is public, as the degree of the result would show it.
    pub fn pow(&self, a: &Dense, exponent: ExponentRef) -> Result<Dense, Error> {
        let exponent = exponent.trimmed_vartime();
        if a.len <= 1 {
            return Ok(self.constant(self.get(a, 0).pow(exponent)?.as_words()));
        } else if exponent.is_below_zero() {
            return Err(Error::NegativeExponent);
        }
        let count = match exponent.bits {
            0 => return Ok(self.one()),
            1..=64 => exponent.words[0],
            _ => u64::MAX,
        };
        self.check_room(
            self.check_length(count.saturating_mul(a.len as u64 - 1).saturating_add(1))?,
        )?;
        Ok(self.pow_by_count(a, count as usize))
    }

    /// a^`count`, for a count of 1 or more.
    pub fn pow_by_count(&self, a: &Dense, count: usize) -> Dense {
        (0..count.ilog2()).rev().fold(a.clone(), |power, bit| {
            let square = self.square(&power);
            if count >> bit & 1 == 1 { self.mul(&square, a) } else { square }
        })
    }

    /// Roughly the cycles in a product of two polynomials of this length.
    pub fn product_cycles(&self, len: usize) -> u64 {
        let coefficient = if self.is_packed { 1 } else { self.field.product_cycles() };
        len as u64 * u64::from(len.max(2).ilog2()) * coefficient / 2 + 200
    }
}
