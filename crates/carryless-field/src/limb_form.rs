//! The elements of a large prime field in the short limbs that a vector unit multiplies.
//!
//! Going in or out costs more than a product, so only a long run of products takes this form.

use carryless_kernels::prime::LimbKernel;
use carryless_kernels::{Backend, Costs};

use crate::arithmetic::Multiplication;
use crate::storage::{Heap, Memory};

/// For elements of up to this many words, no product takes long enough to need a checkpoint.
const SHORT_WORDS: usize = 36;

/// A ring that has only products, and whose equal elements may have different words.
pub struct LimbForm<'a> {
    pub(crate) kernel: LimbKernel<'a>,
    pub(crate) backend: Backend,
}

impl LimbForm<'_> {
    /// Lends K elements of the field in this form.
    pub(crate) fn with_elements<const K: usize, R>(
        &self,
        elements: [&[u64]; K],
        f: impl FnOnce([&mut [u64]; K]) -> R,
    ) -> R {
        Heap::with_buffer::<K, _>(K * self.words(), |buffer| {
            let mut slots = buffer.chunks_exact_mut(self.words());
            let mut converted = [(); K].map(|()| slots.next().expect("there is a slot for each"));
            self.with_scratch(|scratch| {
                for (slot, element) in converted.iter_mut().zip(elements) {
                    self.kernel.read(slot, element, scratch);
                }
            });
            f(converted)
        })
    }

    /// Sets `out`, an element of the field, to the one that `compute` makes in this form.
    pub(crate) fn convert_result(&self, out: &mut [u64], compute: impl FnOnce(&mut [u64])) {
        Heap::with_buffer::<1, _>(self.words(), |result| {
            compute(result);
            self.with_scratch(|scratch| self.kernel.write(result, out, scratch));
        });
    }

    fn checkpoint(&self) {
        if self.words() > SHORT_WORDS {
            crate::checkpoint();
        }
    }
}

impl Multiplication for LimbForm<'_> {
    type Storage = Heap;

    fn words(&self) -> usize {
        self.kernel.words()
    }

    fn backend(&self) -> Backend {
        self.backend
    }

    fn costs(&self) -> Costs {
        self.kernel.costs()
    }

    fn set_one(&self, values: &mut [u64]) {
        let one = self.kernel.one();
        values.chunks_exact_mut(one.len()).for_each(|value| value.copy_from_slice(one));
    }

    fn with_scratch<R>(&self, f: impl FnOnce(&mut [u64]) -> R) -> R {
        Heap::with_buffer::<1, _>(self.kernel.scratch(), f)
    }

    fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]) {
        let mut factors = factors.chunks_exact(self.words()).cycle();
        for value in values.chunks_exact_mut(self.words()) {
            for _ in 0..squarings {
                self.checkpoint();
                self.kernel.square(value, scratch);
            }
            if let Some(factor) = factors.next() {
                self.checkpoint();
                self.kernel.mul(value, factor, scratch);
            }
        }
    }
}
