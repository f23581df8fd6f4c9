//! Arithmetic modulo one polynomial.

use carryless_kernels::{Backend, Costs};

use super::division::Divisor;
use super::product::Reuse;
use super::{Dense, Engine};
use crate::arithmetic::{Exponentiation, Multiplication};
use crate::exponent::ExponentRef;
use crate::ring::Sealed;
use crate::{BinaryRing, Error, Heap, Reduction, Ring, power};

/// Up to this degree, the kernels of [`BinaryRing`] beat Barrett's division here even for a dense modulus.
const MOST_FOR_DENSE_KERNELS: usize = 16_384;
/// A modulus with more terms is taken to be dense without asking the kernels, whose set-up takes quadratic time.
const MOST_SPARSE_TERMS: u32 = 32;

/// The ring of polynomials modulo a public, monic f of degree n ≥ 1. A *residue* has exactly n coefficients.
///
/// It is a ring on bare words too, so the shared methods for powers run on it.
pub(crate) struct Residues {
    pub engine: Engine,
    pub modulus: Dense,
    reducer: Reducer,
}

#[allow(clippy::large_enum_variant, reason = "it is seldom moved")]
enum Reducer {
    Kernels(BinaryRing),
    Barrett(Divisor),
}

impl Residues {
    /// For a trimmed modulus of degree 1 or more, which is made monic.
    pub fn new(engine: &Engine, modulus: &Dense) -> Self {
        let (modulus, n) = (engine.monic(modulus.clone()), modulus.degree());
        let is_small = n <= MOST_FOR_DENSE_KERNELS;
        let terms = || modulus.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let kernels = (engine.is_packed && (is_small || terms() <= MOST_SPARSE_TERMS.into()))
            .then(|| BinaryRing::with_words(&modulus.words).ok())
            .flatten()
            .map(|ring| ring.with_backend(Ring::backend(engine.field())))
            .filter(|ring| is_small || ring.reduction() != Reduction::Barrett);
        let reducer = match kernels {
            Some(ring) => Reducer::Kernels(ring),
            None => Reducer::Barrett(Divisor::new(engine, &modulus, n - 1, Reuse::OneOperand)),
        };
        Self { engine: engine.clone(), modulus, reducer }
    }

    pub fn degree(&self) -> usize {
        self.modulus.degree()
    }

    /// The residue of any polynomial.
    pub fn reduce(&self, a: &Dense) -> Dense {
        let (engine, n) = (&self.engine, self.degree());
        match &self.reducer {
            _ if a.len <= n => engine.slice(a, 0..n),
            Reducer::Barrett(divisor) if a.len < 2 * n || n >= 32 => divisor.remainder(engine, a),
            // With a = low + high·y^n, and y^n = −(f − y^n).
            Reducer::Kernels(_) if a.len <= 2 * n => {
                let mut sum = engine.slice(a, n..2 * n);
                self.mul(&mut sum, &engine.slice(&self.modulus, 0..n));
                engine.add(&sum, &engine.slice(a, 0..n))
            }
            _ => engine.remainder(a, &self.modulus),
        }
    }

    pub fn one(&self) -> Dense {
        self.reduce(&self.engine.one())
    }

    pub fn variable(&self) -> Dense {
        self.reduce(&self.engine.monomial(1))
    }

    pub fn mul(&self, a: &mut Dense, b: &Dense) {
        match &self.reducer {
            Reducer::Kernels(_) => self.with_context(|context| context.mul(&mut a.words, &b.words)),
            Reducer::Barrett(_) => *a = self.reduce(&self.engine.mul(a, b)),
        }
    }

    /// The product of `a` − b over one or more residues b.
    pub fn product_of_differences(&self, a: &Dense, others: &[Dense]) -> Dense {
        let (mut product, mut difference) = (self.engine.sub(a, &others[0]), a.clone());
        self.with_context(|context| {
            for other in &others[1..] {
                difference.words.copy_from_slice(&a.words);
                self.engine.sub_at(&mut difference, other, 0);
                context.mul(&mut product.words, &difference.words);
            }
        });
        product
    }

    /// Raises `a` to the power 2^`count`.
    pub fn square_times(&self, a: &mut Dense, count: u32) {
        match &self.reducer {
            Reducer::Kernels(_) => {
                self.with_context(|context| context.square_times(&mut a.words, count));
            }
            Reducer::Barrett(_) => (0..count).for_each(|_| {
                crate::checkpoint();
                *a = self.reduce(&self.engine.square(a));
            }),
        }
    }

    /// A power by the magnitude of a secret exponent.
    pub fn pow(&self, base: &Dense, exponent: ExponentRef) -> Dense {
        let mut result = self.engine.zeros(self.degree());
        power::pow(self, &mut result.words, &base.words, exponent);
        result
    }

    pub fn pow_vartime(&self, base: &Dense, exponent: &[u64]) -> Dense {
        let exponent = ExponentRef { words: exponent, bits: 0, negative: false };
        let mut result = self.engine.zeros(self.degree());
        power::pow_vartime(self, &mut result.words, &base.words, exponent);
        result
    }

    /// A power by an exponent of either sign.
    pub fn signed_pow_vartime(
        &self,
        mut base: Dense,
        exponent: ExponentRef,
    ) -> Result<Dense, Error> {
        if exponent.is_below_zero() {
            let [gcd, _, inverse] = self.engine.extended_gcd(&self.modulus, &base);
            base = (gcd.len == 1).then(|| self.reduce(&inverse)).ok_or(Error::NotInvertible)?;
        }
        Ok(match self.engine.significant_len(&base) {
            2 if self.engine.get(&base, 1) == self.engine.field.one() => {
                self.power_of_linear_vartime(&self.engine.get(&base, 0), exponent.words)
            }
            _ => self.pow_vartime(&base, exponent.words),
        })
    }

    /// (y + `constant`)^`exponent`. A product with that base takes linear time, so only the squarings count. The
    /// first powers are short, and need no reduction.
    pub fn power_of_linear_vartime(&self, constant: &super::Scalar, exponent: &[u64]) -> Dense {
        let (engine, n) = (&self.engine, self.degree());
        let mut power = engine.one();
        for bit in (0..carryless_kernels::words::bit_length_vartime(exponent)).rev() {
            match 2 * power.len - 1 < n {
                true => power = engine.square(&power),
                false => {
                    power = engine.slice(&power, 0..n);
                    self.square_times(&mut power, 1);
                }
            }
            if exponent[bit / 64] >> (bit % 64) & 1 == 1 {
                let mut product = engine.shifted(&power, 1);
                engine.add_scaled(&mut product, &power, constant);
                if product.len > n {
                    let factor = -engine.get(&product, n);
                    engine.add_scaled(&mut product, &self.modulus, &factor);
                }
                power = engine.truncated(product, n);
            }
        }
        self.reduce(&power)
    }
}

impl Multiplication for Residues {
    type Storage = Heap;

    fn words(&self) -> usize {
        self.engine.words_for(self.degree())
    }

    fn backend(&self) -> Backend {
        Ring::backend(self.engine.field())
    }

    fn costs(&self) -> Costs {
        if let Reducer::Kernels(ring) = &self.reducer {
            return Costs { lanes: 1, ..ring.core().costs() };
        }
        // Only the proportions matter, and these cannot overflow.
        let product = self.engine.product_cycles(self.degree());
        let select = (self.words() as u64 * 10_000 / product).max(1) as u32;
        Costs { mul: 20_000, square: 16_000, select, giant_step: 0, lanes: 1 }
    }

    fn set_one(&self, values: &mut [u64]) {
        let one = self.one().words;
        values.chunks_mut(one.len()).for_each(|value| value.copy_from_slice(&one));
    }

    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        match &self.reducer {
            Reducer::Kernels(ring) => ring.core().with_scratch(f),
            Reducer::Barrett(_) => f(&mut []),
        }
    }

    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]) {
        if let Reducer::Kernels(ring) = &self.reducer {
            return ring.core().square_mul(values, squarings, factors, scratch);
        }
        let residue = |words: &[u64]| Dense { words: words.into(), len: self.degree() };
        let mut factors = factors.chunks(self.words()).cycle();
        for value in values.chunks_mut(self.words()) {
            crate::checkpoint();
            let mut a = residue(value);
            self.square_times(&mut a, squarings);
            factors.next().into_iter().for_each(|factor| self.mul(&mut a, &residue(factor)));
            value.copy_from_slice(&a.words);
        }
    }
}

impl Exponentiation for Residues {}
