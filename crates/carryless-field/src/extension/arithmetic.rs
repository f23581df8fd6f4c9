//! What an extension field supplies to the algorithms that all fields share.

use core::fmt;

use carryless_kernels::prime::append_to_exponent;
use carryless_kernels::words::bit_length_vartime;
use carryless_kernels::{Backend, Costs};
use rand_core::Rng;

use super::ExtensionField;
use crate::ByteOrder;
use crate::arithmetic::{Arithmetic, Exponentiation, Multiplication};
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::storage::Storage;

impl<S: Storage> Multiplication for ExtensionField<S> {
    type Storage = S;

    fn words(&self) -> usize {
        self.quotient.degree() * self.quotient.width()
    }

    fn backend(&self) -> Backend {
        self.backend()
    }

    /// A product takes m² products of coefficients, until transforms take over.
    fn costs(&self) -> Costs {
        let (m, coefficient) = (self.degree(), self.subfield().costs());
        let mul = m * (m / 2 + 4).min(24) * coefficient.mul;
        Costs { mul, square: mul, select: m * coefficient.select, giant_step: 0, lanes: 1 }
    }

    fn set_one(&self, values: &mut [u64]) {
        values.chunks_exact_mut(self.words()).for_each(|value| self.set_monomial(value, 0));
    }

    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        f(&mut [])
    }

    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], _: &mut [u64]) {
        self.quotient.square_mul(values, squarings, factors);
    }
}

impl<S: Storage> Exponentiation for ExtensionField<S> {
    fn with_expansion<R>(&self, exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R {
        let (bits, order) = (self.expansion_size(exponent.bits).bits, &self.quotient.order);
        let is_reduced = bits < exponent.bits;
        S::with_buffer::<1, _>(if is_reduced { order.len() } else { 0 }, |reduced| {
            if is_reduced {
                reduced.fill(0);
                for &word in exponent.words[..exponent.bits.div_ceil(64)].iter().rev() {
                    crate::checkpoint();
                    append_to_exponent(reduced, word, order);
                }
            }
            f(Expansion::in_one_segment(if is_reduced { reduced } else { exponent.words }, bits))
        })
    }

    /// A longer exponent is reduced modulo p^m − 1.
    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        ExpansionSize::of_one_segment(bits.min(self.bits() as usize))
    }
}

impl<S: Storage> Arithmetic for ExtensionField<S> {
    fn characteristic_words(&self) -> &[u64] {
        self.subfield().characteristic_words()
    }

    fn degree(&self) -> u32 {
        self.quotient.degree() as u32
    }

    fn bits(&self) -> u32 {
        bit_length_vartime(&self.quotient.order) as u32
    }

    fn is_field(&self) -> bool {
        true
    }

    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        let words = self.words();
        self.quotient.square_mul(
            &mut value[..words],
            squarings,
            &factor[..factor.len().min(words)],
        );
    }

    fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        self.quotient.dot(sum, a, b);
    }

    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.subfield().add(values, addends);
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.subfield().sub(values, subtrahends);
    }

    fn negate(&self, values: &mut [u64]) {
        self.subfield().negate(values);
    }

    fn invert(&self, value: &mut [u64]) -> bool {
        self.quotient.invert(value)
    }

    fn set_monomial(&self, value: &mut [u64], k: u32) {
        let n = self.quotient.width();
        value.fill(0);
        self.subfield().set_one(&mut value[k as usize * n..][..n]);
    }

    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G) {
        value
            .chunks_exact_mut(self.quotient.width())
            .for_each(|c| self.subfield().set_random(c, rng));
    }

    fn are_canonical(&self, values: &[u64]) -> bool {
        self.subfield().are_canonical(values)
    }

    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool {
        self.quotient.read_bytes(value, bytes, order)
    }

    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder) {
        self.quotient.write_bytes(value, bytes, order);
    }

    fn coefficient(&self, value: &[u64], k: u32) -> u64 {
        self.subfield().coefficient(self.quotient.coefficient(value, k as usize).as_words(), 0)
    }

    fn set_coefficient(&self, value: &mut [u64], k: u32, coefficient: u64) {
        let n = self.quotient.width();
        self.subfield().set_coefficient(&mut value[k as usize * n..][..n], 0, coefficient);
    }

    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |k: u32| (self.quotient.coefficient(value, k as usize).to_integer(), k);
        crate::terms::write_terms(f, (0..self.degree()).rev().map(term))
    }
}
