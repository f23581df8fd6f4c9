//! Chooses the [`PairArithmetic`] for a job, and supplies the one that works with any [`Kernel`].

use core::cell::RefCell;

use super::chooser::with_kernel;
use super::kernel::Kernel;
use super::modulus::Modulus;
use super::pairs::{PairArithmetic, PairJob};
use crate::Backend;
#[cfg(simd)]
use crate::backend::dispatch;
use crate::words;

impl Modulus<'_> {
    /// Runs `job`. An element has at most `WORDS` words, and `scratch` is that of a product.
    pub fn with_pairs<const WORDS: usize, J: PairJob>(
        &self,
        backend: Backend,
        scratch: &mut [u64],
        job: J,
    ) -> J::Output {
        #[cfg(simd)]
        if let Some(small) = &self.shape.small {
            dispatch!(backend, |cpu| return super::vector::run_job(cpu, small, job), |_| ());
        }
        job.run(&InArrays::<WORDS> { modulus: self, backend, scratch: RefCell::new(scratch) })
    }

    /// [`Kernel::mul_working_form`]. It is not generic, so no other crate compiles a kernel again.
    fn mul_working_form(&self, backend: Backend, a: &mut [u64], b: &[u64], scratch: &mut [u64]) {
        let backend = backend.up_to_two_lanes();
        with_kernel!(self.shape, backend, |kernel| kernel.mul_working_form(self, a, b, scratch));
    }
}

/// Elements in arrays of words, in the kernel's working form.
struct InArrays<'a, const WORDS: usize> {
    modulus: &'a Modulus<'a>,
    backend: Backend,
    scratch: RefCell<&'a mut [u64]>,
}

impl<const WORDS: usize> InArrays<'_, WORDS> {
    /// `a` times `factor`, or squared if there is none.
    #[inline(never)]
    fn product(&self, a: &[u64; WORDS], factor: Option<&[u64; WORDS]>) -> [u64; WORDS] {
        let (mut out, words) = (*a, self.modulus.shape.words);
        let (factor, mut scratch) =
            (factor.map_or(&[][..], |b| &b[..words]), self.scratch.borrow_mut());
        self.modulus.mul_working_form(self.backend, &mut out[..words], factor, &mut scratch);
        out
    }

    fn load_one(&self, element: &[u64]) -> [u64; WORDS] {
        let (mut value, shape) = ([0; WORDS], self.modulus.shape);
        words::add(&mut value[..shape.words], element);
        with_kernel!(shape, self.backend, |kernel| kernel.enter_working_form(&mut value));
        value
    }

    fn store_one(&self, value: &[u64; WORDS], out: &mut [u64]) {
        let (f, scratch) = (self.modulus, &mut self.scratch.borrow_mut());
        words::add(&mut out[..f.shape.words], value);
        with_kernel!(f.shape, self.backend, |kernel| kernel.leave_working_form(f, out, scratch));
    }

    /// The two elements of one entry.
    fn entry(&self, table: &[u64], index: u32) -> [[u64; WORDS]; 2] {
        let (stride, mut entry) = (self.modulus.shape.words.next_multiple_of(2), [[0; WORDS]; 2]);
        let entry = &mut entry.as_flattened_mut()[..2 * stride];
        self.backend.select(entry, table, index);
        self.load([&entry[..stride], &entry[stride..]])
    }
}

impl<const WORDS: usize> PairArithmetic for InArrays<'_, WORDS> {
    type Pair = [[u64; WORDS]; 2];

    fn load(&self, [first, second]: [&[u64]; 2]) -> Self::Pair {
        [self.load_one(first), self.load_one(second)]
    }

    fn store(&self, pair: &Self::Pair, [first, second]: [&mut [u64]; 2]) {
        self.store_one(&pair[0], first);
        self.store_one(&pair[1], second);
    }

    fn look_up(&self, tables: [&[u64]; 2], indices: [u32; 2]) -> [Self::Pair; 2] {
        let (a, b) = (self.entry(tables[0], indices[0]), self.entry(tables[1], indices[1]));
        [[a[0], b[0]], [a[1], b[1]]]
    }

    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        let mut sum = *a;
        words::add(sum.as_flattened_mut(), b.as_flattened());
        sum
    }

    #[inline(always)]
    fn mul_unless_one(&self, a: &Self::Pair, b: &Self::Pair, is_one: bool) -> Self::Pair {
        let first = self.product(&a[0], Some(&b[0]));
        [first, if is_one { b[1] } else { self.product(&a[1], Some(&b[1])) }]
    }

    fn square(&self, a: &Self::Pair) -> Self::Pair {
        [self.product(&a[0], None), self.product(&a[1], None)]
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [a[I], b[J]]
    }

    fn mask(&self, a: &Self::Pair, masks: [u64; 2]) -> Self::Pair {
        let mut masked = *a;
        for (element, mask) in masked.iter_mut().zip(masks) {
            element.iter_mut().for_each(|word| *word &= mask);
        }
        masked
    }
}
