//! Chooses the [`LaneArithmetic`] for a job, and supplies the one that works with any [`Kernel`].

use core::cell::RefCell;

use super::chooser::with_kernel;
use super::kernel::Kernel;
use super::lanes::{LaneArithmetic, LaneJob};
use super::modulus::Modulus;
use crate::Backend;
#[cfg(simd)]
use crate::backend::dispatch;
use crate::words;

impl Modulus<'_> {
    /// Runs `job`. An element has at most `WORDS` words, and `scratch` is that of a product.
    pub fn with_lanes<const WORDS: usize, J: LaneJob>(
        &self,
        backend: Backend,
        scratch: &mut [u64],
        job: J,
    ) -> J::Output {
        #[cfg(simd)]
        if let Some(small) = &self.shape.small {
            #[cfg(simd_x86)]
            if const { J::IS_WIDE }
                && let Some(cpu) = backend.avx512()
            {
                return super::vector::run_job(cpu, small, job);
            }
            dispatch!(backend, |cpu| return super::vector::run_job(cpu, small, job), |_| ());
        }
        job.run(&InArrays::<WORDS> { modulus: self, backend, scratch: RefCell::new(scratch) })
    }

    /// The lanes that a job gets if it takes as many as there are.
    #[cfg_attr(not(simd_x86), allow(unused_variables))]
    pub fn most_lanes(&self, backend: Backend) -> usize {
        #[cfg(simd_x86)]
        if backend.avx512().is_some() && self.shape.small.is_some() {
            return 4;
        }
        2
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
        let out = &mut out[..f.shape.words];
        words::add(out, value);
        with_kernel!(f.shape, self.backend, |kernel| kernel.leave_working_form(f, out, scratch));
    }
}

impl<const WORDS: usize> LaneArithmetic for InArrays<'_, WORDS> {
    type Value = [[u64; WORDS]; 2];
    const LANES: usize = 2;

    fn load<const N: usize>(&self, elements: [&[u64]; N]) -> Self::Value {
        [self.load_one(elements[0]), self.load_one(elements[1 % N])]
    }

    fn store(&self, pair: &Self::Value, [first, second]: [&mut [u64]; 2]) {
        self.store_one(&pair[0], first);
        self.store_one(&pair[1], second);
    }

    fn store_unreduced(&self, pair: &Self::Value, lane: usize, element: &mut [u64]) {
        self.store_one(&pair[lane], element);
    }

    fn look_up<const N: usize>(
        &self,
        table: &[u64],
        is_shared: bool,
        indices: [u32; N],
    ) -> [Self::Value; 2] {
        let (blocks, copies) = (self.modulus.shape.words.div_ceil(2), 2 - usize::from(is_shared));
        let [a, b] = [0, 1].map(|lane| {
            let mut entry = [[0; WORDS]; 4];
            let entry = &mut entry.as_flattened_mut()[..4 * blocks * copies];
            self.backend.select(entry, table, indices[lane % N]);
            for block in 0..2 * blocks {
                let start = 2 * (block * copies + lane % copies);
                [entry[2 * block], entry[2 * block + 1]] = [entry[start], entry[start + 1]];
            }
            self.load([&entry[..], &entry[2 * blocks..]])
        });
        [[a[0], b[0]], [a[1], b[1]]]
    }

    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        let mut sum = *a;
        words::add(sum.as_flattened_mut(), b.as_flattened());
        sum
    }

    #[inline(always)]
    fn mul_unless_one(&self, a: &Self::Value, b: &Self::Value, is_one: bool) -> Self::Value {
        let first = self.product(&a[0], Some(&b[0]));
        [first, if is_one { b[1] } else { self.product(&a[1], Some(&b[1])) }]
    }

    fn square(&self, a: &Self::Value) -> Self::Value {
        [self.product(&a[0], None), self.product(&a[1], None)]
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        [a[I], b[J]]
    }

    fn mask<const N: usize>(&self, a: &Self::Value, masks: [u64; N]) -> Self::Value {
        let mut masked = *a;
        for (element, mask) in masked.iter_mut().zip([masks[0], masks[1 % N]]) {
            element.iter_mut().for_each(|word| *word &= mask);
        }
        masked
    }
}
