//! Products of many independent elements, which keep the multiplier busy where one chain of products would wait on it.
//!
//! An element is held as its *form*: its integer form in one word if the field is [packed](Slices), and otherwise its
//! own words. Equal elements have equal forms.

use alloc::vec::Vec;

use crate::structure::Scalar;
use crate::{AnyField, Ring, Slices};

pub struct Batch<'f> {
    slices: Slices<'f, AnyField>,
    /// The words in a form.
    width: usize,
    packed: [Vec<u64>; 2],
}

impl<'f> Batch<'f> {
    pub fn new(slices: Slices<'f, AnyField>) -> Self {
        let width = if slices.is_packed() { 1 } else { slices.ring().word_len() };
        Self { slices, width, packed: Default::default() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn form(&self, a: &Scalar) -> Vec<u64> {
        if self.slices.is_packed() {
            [self.slices.integer_of(a)].into()
        } else {
            a.as_words().into()
        }
    }

    /// Multiplies each of `values` by the one in `factors`.
    pub fn mul(&mut self, values: &mut [u64], factors: &[u64]) {
        let slices = &self.slices;
        if !slices.is_packed()
            || slices.item_bytes() == 8 && slices.words(values.len()) == values.len()
        {
            return slices.mul(values, factors);
        }
        for (run, forms) in self.packed.iter_mut().zip([&*values, factors]) {
            run.resize(slices.words(forms.len()), 0);
            slices.set_integers(run, forms);
        }
        let [products, factors] = &mut self.packed;
        slices.mul(products, factors);
        slices.write_integers(products, values);
    }

    /// The forms of 1, a, a², …, of which there are `count`. Each stretch is an earlier one times a power of `a`.
    pub fn powers(&mut self, a: &Scalar, count: usize) -> Vec<u64> {
        const LONGEST_STRETCH: usize = 256;
        let (mut powers, total) = (self.form(&a.ring().one()), count * self.width);
        powers.reserve_exact(total);
        let (mut step, mut factors) = (a.clone(), self.form(a));
        while powers.len() < total {
            crate::checkpoint();
            let (done, length) = (powers.len(), factors.len().min(total - powers.len()));
            powers.extend_from_within(done - factors.len()..done - factors.len() + length);
            self.mul(&mut powers[done..], &factors[..length]);
            if factors.len() < LONGEST_STRETCH * self.width {
                step = step.square();
                factors = self.form(&step).repeat(2 * factors.len() / self.width);
            }
        }
        powers
    }
}

/// A word whose high bits depend on every bit of the form. The multiplier is 2^64 over the golden ratio.
#[inline(always)]
pub fn hash(form: &[u64]) -> u64 {
    form.iter().fold(0, |hash: u64, word| {
        (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
