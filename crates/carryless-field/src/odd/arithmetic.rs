//! What an odd field supplies to the algorithms that all fields share.

use core::fmt;

use carryless_kernels::odd::SCRATCH_ELEMENTS;
use carryless_kernels::{Backend, Costs, are_zero, carry, declassify, mask_if_below, mask_if_zero};
use rand_core::Rng;

use super::OddField;
use super::automorphism::Automorphism;
use super::radix::{Excess, evaluate};
use crate::arithmetic::{Arithmetic, Exponentiation, Multiplication};
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::storage::Storage;
use crate::{ByteOrder, Element};

/// For elements of up to this many words, no operation takes long enough to need a checkpoint, at
/// which the work can be interrupted.
const SHORT_WORDS: usize = 32;

impl<S: Storage> OddField<S> {
    /// q = p^k, the base in which an exponent is cut into segments, where k is `digits_in_segment`.
    /// It applies only modulo a binomial.
    fn segment_value(&self) -> u64 {
        self.characteristic().pow(self.constants.digits_in_segment)
    }

    /// Joins each k base-p `digits` into one segment of 32 bits, in place, where k is
    /// `digits_in_segment`. This is for k ≥ 2, where a digit takes 16 bits, so a segment never
    /// overwrites a digit that is still to be read.
    fn group_digits(&self, digits: &mut [u64], segments: usize) {
        let (group, m) = (self.constants.digits_in_segment as usize, self.degree() as usize);
        for segment in 0..segments {
            let value =
                evaluate(self.subfield(), digits, segment * group..((segment + 1) * group).min(m));
            self.subfield().set_coefficient(digits, 2 * segment, value & 0xffff);
            self.subfield().set_coefficient(digits, 2 * segment + 1, value >> 16);
        }
    }
}

impl<S: Storage> Multiplication for OddField<S> {
    type Storage = S;

    #[inline(always)]
    fn words(&self) -> usize {
        self.shape().words()
    }

    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend()
    }

    fn costs(&self) -> Costs {
        self.shape().costs(self.backend())
    }

    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        S::with_buffer::<SCRATCH_ELEMENTS, _>(self.shape().product_scratch(self.backend()), f)
    }

    #[inline(always)]
    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]) {
        if self.words() > SHORT_WORDS {
            crate::checkpoint();
        }
        self.kernel_modulus().square_mul(self.backend(), values, squarings, factors, scratch);
    }

    fn set_one(&self, values: &mut [u64]) {
        values.fill(0);
        values.iter_mut().step_by(self.words()).for_each(|low| *low = 1);
    }
}

impl<S: Storage> Exponentiation for OddField<S> {
    /// Reduces a long exponent modulo p^m − 1, by way of its base-p digits. Modulo a binomial the
    /// digits then make the segments. Any other modulus has no cheap giant step, so they are turned
    /// back into one integer.
    fn with_expansion<R>(&self, exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R {
        let size = self.expansion_size(exponent.bits);
        if size.bits == exponent.bits {
            return f(Expansion::in_one_segment(exponent.words, size.bits));
        }
        let (prime, radix) = (self.subfield(), &self.constants.radix);
        S::with_buffer::<2, _>(2 * self.words(), |buffer| {
            let (digits, integer) = buffer.split_at_mut(self.words());
            let words = (exponent.bits as u64, |i| exponent.words[i]);
            radix.read(prime, digits, words, Excess::Wrapped);
            if !self.permutes() {
                radix.write(prime, digits, integer);
                return f(Expansion::in_one_segment(integer, size.bits));
            }
            let mut stride = prime.slot_bits() as usize;
            if self.constants.digits_in_segment > 1 {
                self.group_digits(digits, size.segments);
                stride = 32;
            }
            f(Expansion { words: digits, size, stride })
        })
    }

    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        if !self.permutes() {
            let most = if self.is_field { self.bits() as usize } else { usize::MAX };
            return ExpansionSize::of_one_segment(bits.min(most));
        }
        let base = self.segment_value();
        let segment_bits = base.ilog2() + 1;
        if bits <= segment_bits as usize {
            return ExpansionSize::of_one_segment(bits);
        }
        // The number of segments is bits/log₂(base), rounded up, so a lower bound on the logarithm
        // is safe. For base = 2^j·(1 + t) with 0 ≤ t < 1, log₂(base) ≥ j + t. This is 256·(j + t),
        // rounded down: the top 9 bits of the base are 256·(1 + t).
        let logarithm = 256 * u64::from(segment_bits - 2) + (base << base.leading_zeros() >> 55);
        let length = (bits as u64).saturating_mul(256);
        let most = self.degree().div_ceil(self.constants.digits_in_segment);
        let segments = length.div_ceil(logarithm).min(most.into());
        let top_bits = (length - (segments - 1) * logarithm).div_ceil(256).min(segment_bits.into());
        ExpansionSize {
            segments: segments as usize,
            bits: segment_bits as usize,
            top_bits: top_bits as usize,
        }
    }

    fn giant_step(&self, values: &mut [u64], scratch: &mut [u64]) {
        let stride = self.constants.strides[1];
        self.shape().permute(self.backend(), values, stride, self.table(1), scratch);
    }

    fn with_giant_steps(&self, count: u32, f: impl FnOnce(&dyn Fn(&mut [u64], &mut [u64]))) {
        let map = Automorphism::frobenius(self).repeated(count * self.constants.digits_in_segment);
        f(&|values, scratch| map.permute(values, scratch));
    }
}

impl<S: Storage> Arithmetic for OddField<S> {
    fn characteristic_words(&self) -> &[u64] {
        self.subfield().as_words()
    }

    fn degree(&self) -> u32 {
        self.degree()
    }

    fn bits(&self) -> u32 {
        self.constants.radix.bits
    }

    fn is_field(&self) -> bool {
        self.is_field
    }

    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        let (value, factor) =
            (&mut value[..self.words()], &factor[..factor.len().min(self.words())]);
        self.with_context(|context| context.square_mul(value, squarings, factor));
    }

    fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        let words = self.shape().dot_scratch(self.backend());
        S::with_buffer::<SCRATCH_ELEMENTS, _>(words, |scratch| {
            self.kernel_modulus().dot(self.backend(), sum, a, b, scratch);
        });
    }

    #[inline]
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.shape().add(self.backend(), values, addends);
    }

    #[inline]
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.shape().sub(self.backend(), values, subtrahends);
    }

    fn negate(&self, values: &mut [u64]) {
        for run in values.chunks_mut(8) {
            let mut negated = [0; 8];
            self.sub(&mut negated[..run.len()], run);
            run.copy_from_slice(&negated[..run.len()]);
        }
    }

    fn invert(&self, value: &mut [u64]) -> bool {
        let is_zero = mask_if_zero(&*value);
        if self.permutes() {
            Element::from_canonical(self, value).invert_by_norm(value);
        } else {
            let modulus = self.kernel_modulus();
            S::with_buffer::<SCRATCH_ELEMENTS, _>(modulus.gcd_scratch(), |scratch| {
                modulus.invert(self.backend(), value, scratch);
            });
        }
        declassify(is_zero) == 0
    }

    fn set_monomial(&self, value: &mut [u64], k: u32) {
        if k == self.degree() {
            return value.copy_from_slice(self.kernel_modulus().tail);
        }
        value.fill(0);
        self.set_coefficient(value, k, 1);
    }

    /// Each coefficient is p times a random fraction of 128 bits, which is uniform to within 2^−64.
    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G) {
        let p = self.characteristic();
        value.fill(0);
        for k in 0..self.degree() {
            let carry = carry::mul_add(rng.next_u64(), p, 0).1;
            self.set_coefficient(value, k, carry::mul_add(rng.next_u64(), p, carry).1);
        }
    }

    fn are_canonical(&self, values: &[u64]) -> bool {
        let (prime, m) = (self.subfield(), self.degree() as usize);
        let faults = values.chunks_exact(self.words()).flat_map(|value| {
            (0..value.len() * prime.per_word()).map(move |k| {
                !mask_if_below(prime.coefficient(value, k), if k < m { prime.get() } else { 1 })
            })
        });
        are_zero(faults)
    }

    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool {
        let integer = (8 * bytes.len() as u64, |index| order.read_word(bytes, index));
        let excess = self.constants.radix.read(self.subfield(), value, integer, Excess::Reported);
        are_zero([excess])
    }

    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder) {
        S::with_buffer::<1, _>(self.words(), |integer| {
            self.constants.radix.write(self.subfield(), value, integer);
            order.write(integer, bytes);
        });
    }

    fn coefficient(&self, value: &[u64], k: u32) -> u64 {
        self.subfield().coefficient(value, k as usize)
    }

    fn set_coefficient(&self, value: &mut [u64], k: u32, coefficient: u64) {
        self.subfield().set_coefficient(value, k as usize, coefficient);
    }

    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = (0..self.degree()).rev().map(|k| (self.coefficient(value, k), k));
        crate::terms::write_terms(f, terms)
    }
}
