//! Products of elements that stay in [limbs](super::limbs), as they do throughout a power.

use super::limbs::{Constant, LANES, LimbModulus, LimbShape};
use crate::{Backend, Costs};

cfg_select! {
    simd_x86 => {
        use super::adx::Adx as Token;

        /// Evaluates `$body` with the vector kernel.
        macro_rules! on_vectors {
            ($self:ident, $scratch:ident, |$kernel:ident| $body:expr) => {{
                let $kernel = &mut super::avx2::VectorKernel::new($self.cpu, $self.modulus, $scratch);
                $body
            }};
        }
    }
    _ => {
        /// No other CPU has a kernel, so there a [`LimbKernel`] cannot exist.
        #[derive(Clone, Copy)]
        enum Token {}

        impl Token {
            fn of(_: Backend) -> Option<Self> {
                None
            }
        }

        macro_rules! on_vectors {
            ($self:ident, $($unused:tt)*) => { match $self.cpu {} };
        }
    }
}

/// With fewer words, rows of MULX are as fast.
const LEAST_WORDS: usize = 15;

/// Arithmetic modulo p on a vector unit. An element a is the limbs of some integer between −p and p that
/// is congruent to a·R′, so equal elements may have different words.
#[derive(Clone, Copy)]
pub struct LimbKernel<'a> {
    cpu: Token,
    modulus: LimbModulus<'a>,
    p: &'a [u64],
}

#[cfg_attr(not(simd_x86), allow(unused_variables, unreachable_code))]
impl<'a> LimbKernel<'a> {
    /// The limbs for `p`, if a kernel on them can be faster than one on words.
    pub fn shape_for(p: &[u64]) -> Option<LimbShape> {
        (cfg!(simd_x86) && p.len() >= LEAST_WORDS).then(|| LimbShape::fitted(p))
    }

    /// The kernel, if the back end has one. [`LimbShape::derive`] has filled `constants`.
    ///
    /// Only `vpclmulqdq` has one. That instruction marks the newer vector units: on Intel's Skylake, which
    /// lacks it, rows of MULX are faster.
    #[inline]
    pub fn new(
        backend: Backend,
        p: &'a [u64],
        shape: LimbShape,
        constants: &'a [u64],
    ) -> Option<Self> {
        #[cfg(simd_x86)]
        if !matches!(backend.0, crate::backend::Isa::Vpclmulqdq(..)) {
            return None;
        }
        Some(Self { cpu: Token::of(backend)?, modulus: LimbModulus { shape, constants }, p })
    }

    /// The words in an element.
    pub fn words(&self) -> usize {
        self.modulus.shape.words()
    }

    /// The words of scratch that an operation needs: four integers in lanes of 64 bits, and room to
    /// align them.
    pub fn scratch(&self) -> usize {
        4 * self.modulus.shape.count + LANES
    }

    /// Rough times.
    pub fn costs(&self) -> Costs {
        let k = (self.modulus.shape.count / LANES) as u32;
        let (mul, square) = (k * (5 * k + 45), k * (4 * k + 40));
        Costs { mul, square, select: 1 + k / 2, giant_step: 0, lanes: 1 }
    }

    /// The element 1.
    pub fn one(&self) -> &'a [u64] {
        self.modulus.constant(Constant::One)
    }

    /// Sets `element` from the words of its Montgomery form.
    pub fn read(&self, element: &mut [u64], words: &[u64], scratch: &mut [u64]) {
        self.modulus.shape.split(element, words);
        self.mul(element, self.modulus.constant(Constant::IntoLimbs), scratch);
    }

    /// The reverse of [`LimbKernel::read`], which overwrites `element`.
    pub fn write(&self, element: &mut [u64], words: &mut [u64], scratch: &mut [u64]) {
        self.mul(element, self.modulus.constant(Constant::IntoWords), scratch);
        self.modulus.shape.join(words, element, self.p);
    }

    /// Multiplies `value` by `factor`.
    pub fn mul(&self, value: &mut [u64], factor: &[u64], scratch: &mut [u64]) {
        on_vectors!(self, scratch, |kernel| kernel.mul(value, factor))
    }

    /// Squares `value`.
    pub fn square(&self, value: &mut [u64], scratch: &mut [u64]) {
        on_vectors!(self, scratch, |kernel| kernel.square(value))
    }

    /// Subtracts one product from another. The difference may be twice as large as an element, so it can
    /// be multiplied or written, but not subtracted again.
    pub fn sub(&self, value: &mut [u64], subtrahend: &[u64], scratch: &mut [u64]) {
        on_vectors!(self, scratch, |kernel| kernel.sub(value, subtrahend))
    }
}
