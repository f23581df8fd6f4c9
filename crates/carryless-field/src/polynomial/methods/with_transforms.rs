//! The method for odd fields whose elements are more than one plain word: their own arithmetic, and transforms above it.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Range;

use carryless_kernels::ntt::has_wide_lanes;

use super::basis::Bases;
use super::elements::Elements;
use super::interface::{Method, Sizes, Transform};
use super::kronecker::Kronecker;
use super::number_theoretic::{Extent, NumberTheoretic};
use crate::arithmetic::Arithmetic;
use crate::polynomial::words::Words;
use crate::{PrimeField, Ring};

// The lengths from which a transform beats the field's own products, with AVX2 and without.
/// Over GF(p) for a large p. It hardly depends on p.
const TRANSFORM_FROM_PRIME: [usize; 2] = [24, 32];
/// Over GF(p^m) for a p of one word.
const TRANSFORM_FROM_EXTENSION: [usize; 2] = [24, 56];
/// The same for p below 2^16 and elements of up to two words, where a product is mostly overhead.
const TRANSFORM_FROM_SHORT_EXTENSION: [usize; 2] = [8, 12];
/// Over GF(p^m) for a large p.
const TRANSFORM_FROM_LARGE_EXTENSION: [usize; 2] = [12, 16];

enum Transforms {
    /// Over GF(p) for a large p.
    ManyPrimes(Bases),
    /// Over GF(p^m), through this method for GF(p).
    Kronecker(Arc<dyn Method>),
}

pub struct WithTransforms {
    elements: Elements,
    transforms: Transforms,
    transform_from: usize,
}

impl WithTransforms {
    /// `field` is that of the elements.
    pub fn for_prime_field(elements: Elements, field: &PrimeField) -> Self {
        // The words 1, 0, 0, … are Montgomery's form of 1/R.
        let inverse_radix = crate::Element::build(field, |words| words[0] = 1);
        let correction = inverse_radix.to_integer().to_u64_digits();
        let bases = Bases::new(field.backend(), field.characteristic_words(), &correction);
        Self::new(elements, Transforms::ManyPrimes(bases), TRANSFORM_FROM_PRIME)
    }

    /// `subfield` is the method for GF(p).
    pub fn for_extension(elements: Elements, subfield: Arc<dyn Method>) -> Self {
        let cut_offs = match (elements.0.small_characteristic(), elements.0.word_len()) {
            (Some(..0x1_0000), ..=2) => TRANSFORM_FROM_SHORT_EXTENSION,
            (Some(_), _) => TRANSFORM_FROM_EXTENSION,
            (None, _) => TRANSFORM_FROM_LARGE_EXTENSION,
        };
        Self::new(elements, Transforms::Kronecker(subfield), cut_offs)
    }

    fn new(elements: Elements, transforms: Transforms, [wide, narrow]: [usize; 2]) -> Self {
        let transform_from = if has_wide_lanes(elements.0.backend()) { wide } else { narrow };
        Self { elements, transforms, transform_from }
    }
}

impl Method for WithTransforms {
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.elements.add(values, addends);
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.elements.sub(values, subtrahends);
    }

    fn mul_each(&self, values: &mut [u64], factors: &[u64]) {
        self.elements.mul_each(values, factors);
    }

    fn scale(&self, values: &mut [u64], factor: &[u64]) {
        self.elements.scale(values, factor);
    }

    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]) {
        self.elements.add_scaled(values, addends, factor);
    }

    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        self.elements.direct_product(a, b, wanted)
    }

    fn transform_from(&self) -> usize {
        self.transform_from
    }

    fn transform(&self, sizes: &Sizes) -> Box<dyn Transform> {
        match &self.transforms {
            Transforms::ManyPrimes(bases) => {
                let extent = Extent::of(sizes);
                let basis = bases.holding(extent.terms);
                Box::new(NumberTheoretic::new(basis, &extent, sizes.wanted.clone()))
            }
            Transforms::Kronecker(subfield) => {
                Box::new(Kronecker::new(self.elements.clone(), &**subfield, sizes))
            }
        }
    }
}
