//! The products of polynomials, for each kind of field.

mod basis;
mod binary;
mod bits;
mod elements;
mod interface;
mod kronecker;
mod number_theoretic;
mod plan;
mod planes;
mod with_transforms;
mod word_prime;

use alloc::sync::Arc;

pub use interface::{Method, Sizes, Transform};
use with_transforms::WithTransforms;
use word_prime::WordPrime;

use crate::{AnyField, Ring};

/// The method for GF(2), with 64 coefficients to a word.
pub fn for_bits(field: &AnyField) -> Arc<dyn Method> {
    Arc::new(bits::Bits(field.backend()))
}

/// The method for a field whose coefficients are whole elements.
pub fn for_field(field: &Arc<AnyField>) -> Arc<dyn Method> {
    let elements = elements::Elements(field.clone());
    match &**field {
        AnyField::Binary(_) => Arc::new(binary::Binary::new(elements)),
        AnyField::Odd(odd) => {
            let subfield = Arc::new(WordPrime::new(odd.backend(), odd.characteristic()));
            match odd.degree() {
                1 => subfield,
                _ => Arc::new(WithTransforms::for_extension(elements, subfield)),
            }
        }
        AnyField::Prime(prime) => Arc::new(WithTransforms::for_prime_field(elements, prime)),
        AnyField::Extension(extension) => {
            let subfield = for_field(&Arc::new(extension.subfield().clone().into()));
            Arc::new(WithTransforms::for_extension(elements, subfield))
        }
    }
}
