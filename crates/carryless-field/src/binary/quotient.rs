//! The arithmetic of GF(2)\[x\]/(f), which binary fields and rings share.

use core::fmt;

use carryless_kernels::binary::{Modulus, SCRATCH_ELEMENTS, Shape, Step};
use carryless_kernels::words::{self, bit_length_vartime, word_at};
use carryless_kernels::{Backend, Costs, Reduction, are_zero, carry};
use rand_core::Rng;

use super::{check_degree, leap, text};
use crate::arithmetic::{Arithmetic, Exponentiation, Leaps, Multiplication};
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::later::Later;
use crate::storage::{Fixed, Storage};
use crate::{ByteOrder, Error, checkpoint};

/// For elements of up to this many words, even the million squarings that an expression may ask for
/// need no checkpoint, at which the work can be interrupted.
const SHORT_WORDS: usize = 16;
/// The squarings between two checkpoints in a larger ring.
const SQUARINGS_IN_RUN: u32 = 64;

/// A modulus f of degree m, in the form that the kernels take. For elements of n words they work
/// with F = f·x^(64n − m), which is f shifted left to end on a word boundary.
#[derive(Clone)]
pub struct Quotient<S: Storage> {
    shape: Shape,
    /// F without its leading term x^(64n).
    tail: S::Words,
    /// ⌊x^(128n)/F⌋ without its leading term, for Barrett's reduction.
    reciprocal: S::Words,
    /// `None` stands for the fastest back end of the CPU, which a `const` cannot know.
    pub(super) forced_backend: Option<Backend>,
    /// Whether f is known to be irreducible, so that exponents may be reduced modulo 2^m − 1.
    pub(super) is_field: bool,
    /// The matrix of [`Exponentiation::leap`].
    leap: S::Later,
}

/// The degree m of a modulus, and the words in an element, which is ⌈m/64⌉.
const fn measure(modulus: &[u64]) -> Result<(u32, usize), Error> {
    match check_degree(bit_length_vartime(modulus).saturating_sub(1) as u64) {
        Ok(degree) => Ok((degree, degree.div_ceil(64) as usize)),
        Err(error) => Err(error),
    }
}

#[cfg(feature = "alloc")]
impl Quotient<crate::Heap> {
    pub(super) fn on_heap(modulus: &[u64]) -> Result<Self, Error> {
        let (degree, n) = measure(modulus)?;
        let mut tail = <crate::Heap as crate::storage::Memory>::zeroed(n);
        let mut reciprocal = tail.clone();
        tail.as_mut()[..n].copy_from_slice(&modulus[..n]);
        let shape = Shape::derive(degree, &mut tail.as_mut()[..n], &mut reciprocal.as_mut()[..n]);
        let forced_backend = Some(Backend::fastest());
        Ok(Self {
            shape,
            tail,
            reciprocal,
            forced_backend,
            is_field: false,
            leap: Default::default(),
        })
    }
}

impl<const WORDS: usize> Copy for Quotient<Fixed<WORDS>> {}

impl<const WORDS: usize> Quotient<Fixed<WORDS>> {
    pub(super) const fn on_stack(modulus: &[u64]) -> Result<Self, Error> {
        let (degree, n) = match measure(modulus) {
            Ok((_, words)) if words > WORDS => return Err(Error::TooLittleMemory { words }),
            Ok(size) => size,
            Err(error) => return Err(error),
        };
        let (mut tail, mut reciprocal) = ([0; WORDS], [0; WORDS]);
        let low_words = tail.split_at_mut(n).0;
        low_words.copy_from_slice(modulus.split_at(n).0);
        let shape = Shape::derive(degree, low_words, reciprocal.split_at_mut(n).0);
        Ok(Self { shape, tail, reciprocal, forced_backend: None, is_field: false, leap: () })
    }

    pub(super) const fn tail(&self) -> &[u64] {
        self.tail.split_at(self.shape.words()).0
    }
}

impl<S: Storage> Quotient<S> {
    #[inline(always)]
    pub(super) fn modulus(&self) -> Modulus<'_> {
        let n = self.words();
        let (tail, reciprocal) = (&self.tail.as_ref()[..n], &self.reciprocal.as_ref()[..n]);
        Modulus { shape: &self.shape, tail, reciprocal }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn to_heap(&self) -> Quotient<crate::Heap> {
        let [tail, reciprocal] = [&self.tail, &self.reciprocal]
            .map(|words| crate::storage::to_heap(words, self.words()));
        let (forced_backend, is_field) = (Some(self.backend()), self.is_field);
        Quotient {
            shape: self.shape,
            tail,
            reciprocal,
            forced_backend,
            is_field,
            leap: Default::default(),
        }
    }

    pub(super) const fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(super) fn reduction(&self) -> Reduction {
        self.modulus().reduction(self.backend())
    }

    /// Word `index` of f, x^m included.
    pub(super) fn modulus_word(&self, index: usize) -> u64 {
        let m = self.degree();
        let leading = u64::from(index == (m / 64) as usize) << (m % 64);
        word_at(self.modulus().tail, 64 * index + self.shape.shift() as usize) | leading
    }

    pub(super) fn modulus_words(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        (0..(self.degree() / 64) as usize + 1).map(|index| self.modulus_word(index))
    }

    /// The degree of gcd(`value`, f), and the gcd itself if its degree is below 128.
    pub(super) fn gcd_vartime(&self, value: &[u64]) -> (u32, Option<u128>) {
        S::with_buffer::<SCRATCH_ELEMENTS, _>(self.modulus().gcd_scratch(), |scratch| {
            self.modulus().gcd_vartime(self.backend(), value, scratch)
        })
    }

    #[inline(never)]
    fn square_mul_in_memory(&self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        let (value, factor) =
            (&mut value[..self.words()], &factor[..factor.len().min(self.words())]);
        // With less scratch than four lanes need, the kernels use two.
        let backend = self.shape.backend_for_one(self.backend(), squarings, !factor.is_empty());
        S::with_buffer::<SCRATCH_ELEMENTS, _>(self.shape.product_scratch(backend), |scratch| {
            self.square_mul(value, squarings, factor, scratch);
        });
    }

    /// [`Multiplication::square_mul`] for work that may take long enough to need checkpoints.
    #[inline(never)]
    fn square_mul_long(
        &self,
        values: &mut [u64],
        count: u32,
        factors: &[u64],
        scratch: &mut [u64],
    ) {
        let mut run = |squarings, factors| {
            checkpoint();
            self.modulus().square_mul(self.backend(), values, squarings, factors, scratch);
        };
        let whole_runs = count.saturating_sub(1) / SQUARINGS_IN_RUN;
        (0..whole_runs).for_each(|_| run(SQUARINGS_IN_RUN, &[]));
        run(count - whole_runs * SQUARINGS_IN_RUN, factors);
    }

    /// The bits of the top word that an element uses.
    #[inline(always)]
    fn top_mask(&self) -> u64 {
        u64::MAX >> self.shape.shift()
    }

    /// Sets `sum` to the exponent modulo 2^m − 1. As 2^m ≡ 1, that is the sum of the exponent's
    /// m-bit pieces, where a carry out of bit m − 1 comes back in at bit 0.
    ///
    /// A nonzero multiple of 2^m − 1 becomes 2^m − 1 and not 0, so that 0 to that power is still 0.
    fn fold_exponent(&self, sum: &mut [u64], exponent: ExponentRef) {
        let (m, top) = (self.degree() as usize, sum.len() - 1);
        let mut carry = 0;
        // The two pieces past the end are zero, and take up the last carry.
        for start in (0..exponent.bits + 2 * m).step_by(m) {
            for (i, sum) in sum.iter_mut().enumerate() {
                let (mask, bits) =
                    if i < top { (u64::MAX, 64) } else { (self.top_mask(), m - 64 * i) };
                let piece = word_at(exponent.words, start + 64 * i) & mask;
                let (low, high) = carry::add(*sum, piece, carry);
                (*sum, carry) = (low & mask, if bits == 64 { high } else { low >> bits });
            }
        }
    }
}

impl<S: Storage> PartialEq for Quotient<S> {
    fn eq(&self, other: &Self) -> bool {
        self.degree() == other.degree() && self.modulus().tail == other.modulus().tail
    }
}

impl<S: Storage> Multiplication for Quotient<S> {
    type Storage = S;

    #[inline(always)]
    fn words(&self) -> usize {
        self.shape.words()
    }

    #[inline(always)]
    fn backend(&self) -> Backend {
        self.forced_backend.unwrap_or_else(Backend::fastest)
    }

    fn costs(&self) -> Costs {
        self.modulus().costs(self.backend())
    }

    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        S::with_buffer::<SCRATCH_ELEMENTS, _>(self.shape.product_scratch(self.backend()), f)
    }

    #[inline(always)]
    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]) {
        let (backend, many) = (self.backend(), values.len() != self.words());
        if cfg!(feature = "std") && self.words() > SHORT_WORDS {
            self.square_mul_long(values, squarings, factors, scratch);
        } else if !self.shape.square_mul_in_registers(backend, values, squarings, factors, many) {
            self.modulus().square_mul(backend, values, squarings, factors, scratch);
        }
    }

    fn set_one(&self, values: &mut [u64]) {
        values.fill(0);
        values.iter_mut().step_by(self.words()).for_each(|low| *low = 1);
    }
}

impl<S: Storage> Exponentiation for Quotient<S> {
    fn chain(&self, values: &mut [u64], step: Step, factors: &[u64], scratch: &mut [u64]) {
        if self.words() > SHORT_WORDS {
            checkpoint();
        }
        self.modulus().chain(self.backend(), values, step, factors, scratch);
    }

    /// A power by square roots takes m of them however short the exponent is, so it is offered only
    /// for an exponent of at least m/3 bits.
    fn roots_for(&self, bits: usize) -> Option<u32> {
        let is_long = 3 * bits >= self.degree() as usize;
        (self.is_field && is_long && self.modulus().has_roots(self.backend()))
            .then_some(self.degree())
    }

    fn leaps_for(&self, bits: usize) -> Option<Leaps> {
        if S::Later::HAS_ROOM { leap::suiting(self, bits) } else { None }
    }

    fn leap(&self, leaps: Leaps, image: &mut [u64], value: &[u64]) {
        leap::leap(self, &self.leap, [leaps.squarings, self.degree()], image, value);
    }

    fn with_expansion<R>(&self, exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R {
        let bits = self.expansion_size(exponent.bits).bits;
        if bits == exponent.bits {
            return f(Expansion::in_one_segment(exponent.words, bits));
        }
        S::with_buffer::<1, _>(self.words(), |words| {
            self.fold_exponent(words, exponent);
            f(Expansion::in_one_segment(words, bits))
        })
    }

    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        let bits = if self.is_field { bits.min(self.degree() as usize) } else { bits };
        ExpansionSize::of_one_segment(bits)
    }
}

impl<S: Storage> Arithmetic for Quotient<S> {
    #[inline(always)]
    fn degree(&self) -> u32 {
        self.shape.degree()
    }

    fn characteristic_words(&self) -> &[u64] {
        &[2]
    }

    fn bits(&self) -> u32 {
        self.degree()
    }

    fn is_field(&self) -> bool {
        self.is_field
    }

    #[inline(always)]
    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        if !self.shape.square_mul_in_registers(self.backend(), value, squarings, factor, false) {
            self.square_mul_in_memory(value, squarings, factor);
        }
    }

    #[inline(always)]
    fn square_apart(&self, square: &mut [u64], value: &[u64]) -> bool {
        self.shape.square_in_registers(self.backend(), square, value)
    }

    fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        S::with_buffer::<SCRATCH_ELEMENTS, _>(self.shape.dot_scratch(self.backend()), |scratch| {
            self.modulus().dot(self.backend(), sum, a, b, scratch);
        });
    }

    #[inline(always)]
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        words::add(values, addends);
    }

    #[inline(always)]
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        words::add(values, subtrahends);
    }

    fn negate(&self, _: &mut [u64]) {}

    fn invert(&self, value: &mut [u64]) -> bool {
        let gcd_degree =
            S::with_buffer::<SCRATCH_ELEMENTS, _>(self.modulus().gcd_scratch(), |scratch| {
                self.modulus().invert(self.backend(), value, scratch)
            });
        are_zero([u64::from(gcd_degree)])
    }

    fn set_monomial(&self, value: &mut [u64], k: u32) {
        value.fill(0);
        if k < self.degree() {
            value[(k / 64) as usize] = 1 << (k % 64);
        } else {
            // Only at degree 1, where f = x + f₀ and so x = f₀.
            value[0] = self.modulus_word(0) & 1;
        }
    }

    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G) {
        value.fill_with(|| rng.next_u64());
        value[self.words() - 1] &= self.top_mask();
    }

    fn are_canonical(&self, values: &[u64]) -> bool {
        let tops = values.chunks(self.words()).map(|value| value[value.len() - 1]);
        are_zero(tops.map(|top| top & !self.top_mask()))
    }

    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool {
        value.fill(0);
        let mut excess = 0;
        for index in 0..bytes.len().div_ceil(8) {
            *value.get_mut(index).unwrap_or(&mut excess) |= order.read_word(bytes, index);
        }
        are_zero([excess, value[self.words() - 1] & !self.top_mask()])
    }

    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder) {
        order.write(value, bytes);
    }

    fn coefficient(&self, value: &[u64], k: u32) -> u64 {
        value[(k / 64) as usize] >> (k % 64) & 1
    }

    fn set_coefficient(&self, value: &mut [u64], k: u32, coefficient: u64) {
        value[(k / 64) as usize] |= coefficient << (k % 64);
    }

    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_hex(f, value)
    }
}
