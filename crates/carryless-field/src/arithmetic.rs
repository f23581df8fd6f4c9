//! What a ring supplies to the algorithms that all rings share, on elements as bare words.
//!
//! | Trait | Is all that is needed by |
//! |---|---|
//! | [`Multiplication`] | batch inversion |
//! | [`Exponentiation`] | powers. Its methods are optional short cuts |
//! | [`Arithmetic`] | elements, slices and expressions |
//!
//! Each element is packed into [`Multiplication::words`] words, and is *canonical*: fully reduced, with
//! its unused bits zero. An argument named in the plural holds any number of elements. All of it is
//! constant time.

use core::fmt;

use carryless_kernels::binary::Step;
use carryless_kernels::{Backend, Costs};
use rand_core::Rng;

use crate::ByteOrder;
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::limb_form::LimbForm;
use crate::storage::Storage;

/// Products.
pub trait Multiplication: Sync + Sized {
    /// Where elements and scratch memory live.
    type Storage: Storage;

    /// The words in one element.
    fn words(&self) -> usize;
    /// The instructions in use.
    fn backend(&self) -> Backend;
    /// Rough times, from which powers choose their windows.
    fn costs(&self) -> Costs;
    /// Sets each of `values` to 1.
    fn set_one(&self, values: &mut [u64]);
    /// Lends the scratch memory that products need.
    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R;
    /// Replaces each value a by a^(2^`squarings`) times its factor. There may be a factor for each, one
    /// for all, or none.
    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]);

    /// Lends this ring together with its scratch memory.
    #[inline(always)]
    fn with_context<R>(&self, f: impl FnOnce(&mut Context<Self>) -> R) -> R {
        let _timing = carryless_kernels::DataIndependent::start();
        self.with_scratch(|scratch| f(&mut Context { ring: self, scratch }))
    }
}

/// A *leap* does many squarings in the time of a few.
#[derive(Clone, Copy)]
pub struct Leaps {
    /// How many squarings one leap stands for. It is a multiple of the ring's lanes.
    pub squarings: u32,
    /// How many leaps span the longest exponent.
    pub count: u32,
}

/// What a ring can offer to speed up powers. The defaults offer nothing.
pub trait Exponentiation: Multiplication {
    /// For each of `factors` in turn, which are each as long as `values`: takes the `step`, and then
    /// multiplies by the factor. A ring can keep `values` in registers throughout.
    fn chain(&self, values: &mut [u64], step: Step, factors: &[u64], scratch: &mut [u64]) {
        let Step::Squarings(count) = step else { unreachable!("this ring offers no roots") };
        for factors in factors.chunks_exact(values.len()) {
            self.square_mul(values, count, factors, scratch);
        }
    }

    /// If a power by `bits` bits is faster with square roots in place of squarings: the number of roots
    /// that lead back to the start, which is m in GF(2^m).
    fn roots_for(&self, _bits: usize) -> Option<u32> {
        None
    }

    /// If a power by `bits` bits is faster with leaps in the place of most squarings: their size.
    fn leaps_for(&self, _bits: usize) -> Option<Leaps> {
        None
    }

    /// Sets `image` to `value` after one of the leaps that [`Exponentiation::leaps_for`] offered.
    fn leap(&self, _: Leaps, _image: &mut [u64], _value: &[u64]) {}

    /// Lends an exponent that gives the same powers as this one. It may be reduced modulo the number of
    /// units, and cut into segments for [`Exponentiation::giant_step`].
    fn with_expansion<R>(&self, exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R {
        f(Expansion::in_one_segment(exponent.words, exponent.bits))
    }

    /// The size of the expansion of an exponent of this many bits.
    fn expansion_size(&self, bits: usize) -> ExpansionSize {
        ExpansionSize::of_one_segment(bits)
    }

    /// Raises each of `values` to the power q, where q is the base of this ring's expansions. A ring
    /// whose expansions all have one segment is never asked to.
    fn giant_step(&self, _values: &mut [u64], _scratch: &mut [u64]) {}

    /// Lends a function of values and scratch that takes `count` giant steps in the time of one.
    fn with_giant_steps(&self, _count: u32, f: impl FnOnce(&dyn Fn(&mut [u64], &mut [u64]))) {
        f(&|_, _| ());
    }

    /// Another form of the elements, if powers are faster in it.
    #[inline(always)]
    fn limb_form(&self) -> Option<LimbForm<'_>> {
        None
    }
}

impl Exponentiation for LimbForm<'_> {}

/// The rest of the arithmetic.
pub trait Arithmetic: Exponentiation {
    /// The words of p, from the lowest to the last that is not zero.
    fn characteristic_words(&self) -> &[u64];
    fn degree(&self) -> u32;
    /// The number of bits in the integer form of the largest element.
    fn bits(&self) -> u32;
    fn is_field(&self) -> bool;

    /// [`Multiplication::square_mul`] for one element, with no scratch. Both operands are whole storage,
    /// whose spare words are zero, so that a kernel can load and store whole vectors.
    fn square_mul_one(&self, value: &mut [u64], squarings: u32, factor: &[u64]);
    /// Sets `square` to that of `value` and returns true, if that is faster than squaring a copy in place. Both are whole
    /// storage, as above.
    #[inline(always)]
    fn square_apart(&self, _square: &mut [u64], _value: &[u64]) -> bool {
        false
    }
    /// Sets `sum` to the sum of the products of corresponding elements, with few reductions.
    fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]);

    fn add(&self, values: &mut [u64], addends: &[u64]);
    fn sub(&self, values: &mut [u64], subtrahends: &[u64]);
    fn negate(&self, values: &mut [u64]);
    /// Reveals only whether there is an inverse. If there is none, `value` is left arbitrary.
    fn invert(&self, value: &mut [u64]) -> bool;

    /// Sets `value` to x^k, for k below the degree or equal to 1.
    fn set_monomial(&self, value: &mut [u64], k: u32);
    fn set_random<G: Rng + ?Sized>(&self, value: &mut [u64], rng: &mut G);
    /// Reveals only whether all of `values` are canonical.
    fn are_canonical(&self, values: &[u64]) -> bool;
    /// Sets `value` from its integer form, and reveals only whether that is in range.
    fn read_bytes(&self, value: &mut [u64], bytes: &[u8], order: ByteOrder) -> bool;
    /// Fills `bytes`, which are just enough, with the integer form of `value`.
    fn write_bytes(&self, value: &[u64], bytes: &mut [u8], order: ByteOrder);

    /// The lowest word of the coefficient of x^k.
    fn coefficient(&self, value: &[u64], k: u32) -> u64;
    /// Sets the coefficient of x^k, which was zero.
    fn set_coefficient(&self, value: &mut [u64], k: u32, coefficient: u64);
    /// Writes `value` in the notation that suits this ring. Not constant time.
    fn display(&self, value: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// A ring together with scratch memory, so that loops never allocate.
pub struct Context<'a, A> {
    pub ring: &'a A,
    pub scratch: &'a mut [u64],
}

impl<A: Multiplication> Context<'_, A> {
    /// Replaces each a by a^(2^`squarings`) times its factor. One factor may serve all `values`.
    #[inline(always)]
    pub fn square_mul(&mut self, values: &mut [u64], squarings: u32, factors: &[u64]) {
        self.ring.square_mul(values, squarings, factors, self.scratch);
    }

    #[inline(always)]
    pub fn mul(&mut self, values: &mut [u64], factors: &[u64]) {
        self.square_mul(values, 0, factors);
    }

    #[inline(always)]
    pub fn square_times(&mut self, values: &mut [u64], squarings: u32) {
        if squarings > 0 {
            self.ring.square_mul(values, squarings, &[], self.scratch);
        }
    }
}
