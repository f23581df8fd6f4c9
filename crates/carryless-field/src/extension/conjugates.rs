//! What is built from the conjugates a, σ(a), σ²(a), … of an element, where σ(a) = a^p.
//!
//! σ fixes the coefficients, so σ^k takes a(x) to a(x^(p^k)), which is a composition.

use alloc::vec::Vec;

use carryless_kernels::{declassify, mask_if_zero};

use super::quotient::Quotient;
use crate::arithmetic::Arithmetic;
use crate::polynomial::engine::Dense;
use crate::{Element, PrimeField, Reduction};

/// Up to this degree, Horner's rule composes sooner than Brent and Kung's method.
const MOST_FOR_HORNER: usize = 8;

impl Quotient {
    /// x^(p^k) for k = 1, 2, 4, … below m.
    pub fn frobenius_images(&self) -> Vec<Dense> {
        let mut images = Vec::from([self.residues.frobenius_image()]);
        while 1 << images.len() < self.degree() {
            let last = &images[images.len() - 1];
            images.push(self.compose(last, last));
        }
        images
    }

    /// a(`image`), where the image is a conjugate of x.
    fn compose(&self, a: &Dense, image: &Dense) -> Dense {
        let (engine, m) = (&self.residues.engine, self.degree());
        if self.reduction == Reduction::Binomial {
            return self.compose_with_term(a, image);
        } else if m > MOST_FOR_HORNER
            && let Ok(composed) = self.residues.compose(a, image)
        {
            return composed;
        }
        (0..m - 1).rev().fold(engine.slice(a, m - 1..2 * m - 1), |mut sum, k| {
            self.mul(&mut sum.words, Some(&image.words));
            engine.add_at(&mut sum, &engine.slice(a, k..k + 1), 0);
            sum
        })
    }

    /// Modulo x^m − ω the image is one term c·x^r, and so are its powers. They only permute and scale the coefficients.
    fn compose_with_term(&self, a: &Dense, image: &Dense) -> Dense {
        let (engine, m) = (&self.residues.engine, self.degree());
        let r = engine.significant_len(image) - 1;
        let step = self.coefficient(&image.words, r);
        let wrapping_step = &step * self.coefficient(&self.tail[0].1, 0);
        let (mut composed, mut scale, mut exponent) = (engine.zeros(m), self.subfield.one(), 0);
        for k in 0..m {
            engine.set(
                &mut composed,
                exponent,
                (self.coefficient(&a.words, k) * &scale).as_words(),
            );
            scale *= if exponent + r < m { &step } else { &wrapping_step };
            exponent = (exponent + r) % m;
        }
        composed
    }

    /// σ^`count`(a), for a count below m.
    pub fn frobenius(&self, a: Dense, count: usize) -> Dense {
        let images = self.images.iter().enumerate().filter(|(bit, _)| count >> bit & 1 == 1);
        images.fold(a, |a, (_, image)| self.compose(&a, image))
    }

    /// σ(a)·σ²(a)·…·σ^(m−1)(a), whose product with a is the norm.
    ///
    /// Let P(k) be the product of k conjugates from σ(a) on. Then P(j + k) = P(j)·σ^j(P(k)), which both doubles a
    /// power of two j and adds it to the lower bits of m − 1.
    fn other_conjugates(&self, a: &[u64]) -> Dense {
        let count = self.degree() - 1;
        let joined = |first: &Dense, later: &Dense, bit: usize| {
            let mut product = self.compose(later, &self.images[bit]);
            self.mul(&mut product.words, Some(&first.words));
            product
        };
        let (mut block, mut lower) = (self.frobenius(self.residue(a), 1), None);
        let top = count.ilog2() as usize;
        for bit in 0..top {
            if count >> bit & 1 == 1 {
                lower =
                    Some(lower.map_or_else(|| block.clone(), |lower| joined(&block, &lower, bit)));
            }
            block = joined(&block, &block, bit);
        }
        match lower {
            Some(lower) => joined(&block, &lower, top),
            None => block,
        }
    }

    /// The coefficient of x^`k` in a·b.
    fn coefficient_of_product(&self, a: &[u64], mut b: Dense, k: usize) -> Element<'_, PrimeField> {
        self.mul(&mut b.words, Some(a));
        self.coefficient(&b.words, k)
    }

    pub fn norm(&self, a: &[u64]) -> Element<'_, PrimeField> {
        self.coefficient_of_product(a, self.other_conjugates(a), 0)
    }

    /// By a lemma of Euler's, the trace of a is the coefficient of x^(m−1) in a·f′ modulo f (Serre, "Local Fields",
    /// 1979, chapter III, section 6).
    pub fn trace(&self, a: &[u64]) -> Element<'_, PrimeField> {
        let derivative = self.residues.engine.derivative(&self.residues.modulus);
        self.coefficient_of_product(a, derivative, self.degree() - 1)
    }

    /// The inverse is the product of the other conjugates, over the norm (Itoh and Tsujii, 1988). Reveals only whether
    /// there is one.
    pub fn invert(&self, value: &mut [u64]) -> bool {
        let (is_zero, others) = (mask_if_zero(&*value), self.other_conjugates(value));
        let mut norm = self.coefficient_of_product(value, others.clone(), 0);
        self.subfield.invert(norm.words_mut());
        value.copy_from_slice(&others.words);
        self.scale(value, norm.as_words());
        declassify(is_zero) == 0
    }
}
