//! What a prime field supplies to the algorithms that all fields share.

use core::fmt;

use carryless_kernels::prime::{self, MAX_WORDS, mask_if_less};
use carryless_kernels::{Backend, Costs, are_zero, declassify, mask_if_zero};
use rand_core::Rng;

use super::PrimeField;
use crate::ByteOrder;
use crate::arithmetic::{Arithmetic, Exponentiation, Multiplication};
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::limb_form::LimbForm;
use crate::storage::{self, Storage};

/// For elements of up to this many words, no product takes long enough to need a checkpoint, at which
/// the work can be interrupted.
const SHORT_WORDS: usize = 32;
/// The squarings of a longer element between two checkpoints.
const SQUARINGS_AT_ONCE: u32 = 256;

impl<S: Storage> PrimeField<S> {
    /// Sets `value` from the words of an integer, and reveals only whether that is below p.
    pub(super) fn read_integer(&self, value: &mut [u64], words: impl Iterator<Item = u64>) -> bool {
        value.fill(0);
        let mut excess = 0;
        for (index, word) in words.enumerate() {
            *value.get_mut(index).unwrap_or(&mut excess) |= word;
        }
        let in_range = are_zero([excess, !mask_if_less(value, self.prime())]);
        self.square_mul_one(value, 0, self.r_squared.as_ref());
        in_range
    }

    /// Sets `value` to the residue of an integer that is a whole number of elements long, by Horner's rule in base R. A
    /// product with R² both multiplies an element by R, and takes any n words into Montgomery's form.
    #[cfg(feature = "alloc")]
    pub(crate) fn reduce_integer(&self, value: &mut [u64], integer: &[u64]) {
        value.fill(0);
        S::with_buffer::<1, _>(self.words(), |digit| {
            for words in integer.rchunks_exact(self.words()) {
                digit.copy_from_slice(words);
                self.square_mul_one(digit, 0, self.r_squared.as_ref());
                self.square_mul_one(value, 0, self.r_squared.as_ref());
                self.add(value, digit);
            }
        });
    }

    /// A product with the integer 1 divides by R, and so leaves Montgomery's form.
    pub(crate) fn write_integer(&self, value: &[u64], integer: &mut [u64]) {
        integer.fill(0);
        integer[0] = 1;
        self.square_mul_one(integer, 0, value);
    }

    pub(super) fn with_integer<R>(&self, value: &[u64], f: impl FnOnce(&mut [u64]) -> R) -> R {
        S::with_buffer::<1, _>(self.words(), |integer| {
            self.write_integer(value, integer);
            f(integer)
        })
    }
}

impl<S: Storage> Multiplication for PrimeField<S> {
    type Storage = S;

    #[inline(always)]
    fn words(&self) -> usize {
        self.bits.div_ceil(64) as usize
    }

    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend()
    }

    fn costs(&self) -> Costs {
        self.kernel_modulus().costs()
    }

    fn set_one(&self, values: &mut [u64]) {
        let one = &self.one.as_ref()[..self.words()];
        values.chunks_exact_mut(one.len()).for_each(|value| value.copy_from_slice(one));
    }

    /// It is always on the stack, so that no product allocates.
    #[inline(always)]
    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        match self.kernel_modulus().product_scratch() {
            0 => f(&mut []),
            words @ ..=storage::MOST_ON_STACK => S::with_buffer::<2, _>(words, f),
            words => storage::on_stack::<{ 2 * MAX_WORDS }, _>(words, f),
        }
    }

    #[inline(always)]
    fn square_mul(
        &self,
        values: &mut [u64],
        mut squarings: u32,
        factors: &[u64],
        scratch: &mut [u64],
    ) {
        let modulus = self.kernel_modulus();
        if self.words() > SHORT_WORDS {
            crate::checkpoint();
            while squarings > SQUARINGS_AT_ONCE {
                modulus.square_mul(self.backend(), values, SQUARINGS_AT_ONCE, &[], scratch);
                squarings -= SQUARINGS_AT_ONCE;
                crate::checkpoint();
            }
        }
        modulus.square_mul(self.backend(), values, squarings, factors, scratch);
    }
}

impl<S: Storage> Exponentiation for PrimeField<S> {
    fn with_expansion<R>(&self, exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R {
        let bits = self.expansion_size(exponent.bits).bits;
        if bits == exponent.bits {
            return f(Expansion::in_one_segment(exponent.words, bits));
        }
        S::with_buffer::<1, _>(self.words(), |reduced| {
            reduced.fill(0);
            for &word in exponent.words[..exponent.bits.div_ceil(64)].iter().rev() {
                crate::checkpoint();
                prime::append_to_exponent(reduced, word, self.prime());
            }
            f(Expansion::in_one_segment(reduced, bits))
        })
    }

    /// An exponent is reduced modulo p − 1 only if that saves more than it costs.
    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        let own = self.bits as usize;
        ExpansionSize::of_one_segment(if bits > 2 * own { own } else { bits })
    }

    #[inline]
    fn limb_form(&self) -> Option<LimbForm<'_>> {
        Some(LimbForm { kernel: self.limb_kernel()?, backend: self.backend() })
    }
}

impl<S: Storage> Arithmetic for PrimeField<S> {
    fn characteristic_words(&self) -> &[u64] {
        self.prime()
    }

    fn degree(&self) -> u32 {
        1
    }

    fn bits(&self) -> u32 {
        self.bits
    }

    fn is_field(&self) -> bool {
        true
    }

    #[inline]
    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]) {
        let (value, factor) =
            (&mut value[..self.words()], &factor[..factor.len().min(self.words())]);
        self.with_scratch(|scratch| self.square_mul(value, squarings, factor, scratch));
    }

    /// The integer products add up to low + high·R + top·R², which is to be divided by R. So its three
    /// parts take Montgomery's products with 1, R and R².
    fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        let (n, modulus) = (self.words(), self.kernel_modulus());
        S::with_buffer::<3, _>(3 * n, |parts| {
            parts.fill(0);
            self.with_scratch(|scratch| modulus.add_products(self.backend(), parts, a, b, scratch));
            let (low, upper) = parts.split_at_mut(n);
            self.write_integer(low, sum);
            for (part, factor) in upper.chunks_mut(n).zip([&self.one, &self.r_squared]) {
                self.square_mul_one(part, 0, factor.as_ref());
                modulus.add(sum, part);
            }
        });
    }

    #[inline]
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.kernel_modulus().add(values, addends);
    }

    #[inline]
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.kernel_modulus().sub(values, subtrahends);
    }

    fn negate(&self, values: &mut [u64]) {
        values
            .chunks_exact_mut(self.words())
            .for_each(|value| prime::negate_modulo(value, self.prime()));
    }

    /// The form of 1/a is R/a, which is R² divided by the form of a.
    fn invert(&self, value: &mut [u64]) -> bool {
        let (is_zero, bits) = (mask_if_zero(&*value), self.bits as usize);
        S::with_buffer::<10, _>(prime::division_scratch(bits), |scratch| {
            prime::divide(value, self.r_squared.as_ref(), self.prime(), bits, scratch);
        });
        declassify(is_zero) == 0
    }

    fn set_monomial(&self, value: &mut [u64], k: u32) {
        value.copy_from_slice(&[&self.one, &self.x][k as usize].as_ref()[..self.words()]);
    }

    /// Draws until the words are below p. A uniform Montgomery form is that of a uniform element.
    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G) {
        while {
            value.fill_with(|| rng.next_u64());
            value[value.len() - 1] >>= self.bits.wrapping_neg() % 64;
            !self.are_canonical(value)
        } {}
    }

    fn are_canonical(&self, values: &[u64]) -> bool {
        are_zero(values.chunks_exact(self.words()).map(|value| !mask_if_less(value, self.prime())))
    }

    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool {
        self.read_integer(
            value,
            (0..bytes.len().div_ceil(8)).map(|index| order.read_word(bytes, index)),
        )
    }

    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder) {
        self.with_integer(value, |integer| order.write(integer, bytes));
    }

    fn coefficient(&self, value: &[u64], _: u32) -> u64 {
        self.with_integer(value, |integer| integer[0])
    }

    fn set_coefficient(&self, value: &mut [u64], _: u32, coefficient: u64) {
        self.read_integer(value, [coefficient].into_iter());
    }

    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_integer(value, |integer| write!(f, "{}", crate::integers::decimal::<S>(integer)))
    }
}
