//! The method for odd fields whose elements are more than one plain word: their own arithmetic, and transforms above it.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Range;

use super::basis::Bases;
use super::elements::Elements;
use super::interface::{Method, Sizes, Transform};
use super::kronecker::Kronecker;
use super::number_theoretic::{Extent, NumberTheoretic};
use crate::PrimeField;
use crate::arithmetic::Arithmetic;
use crate::polynomial::words::Words;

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
        let transform_from = 24;
        Self { elements, transforms: Transforms::ManyPrimes(bases), transform_from }
    }

    /// `subfield` is the method for GF(p).
    pub fn for_extension(elements: Elements, subfield: Arc<dyn Method>) -> Self {
        let transform_from = 16;
        Self { elements, transforms: Transforms::Kronecker(subfield), transform_from }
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
