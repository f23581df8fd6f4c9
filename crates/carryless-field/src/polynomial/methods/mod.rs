//! The products of polynomials, for each kind of field.

mod binary;
mod bits;
mod elements;
mod interface;
mod plan;
mod planes;

use alloc::sync::Arc;

pub use interface::{Method, Sizes, Transform};

use crate::{AnyField, Ring};

/// The method for GF(2), with 64 coefficients to a word.
pub fn for_bits(field: &AnyField) -> Arc<dyn Method> {
    Arc::new(bits::Bits(field.backend()))
}

/// The method for a field whose coefficients are whole elements.
pub fn for_field(field: &Arc<AnyField>) -> Arc<dyn Method> {
    let elements = elements::Elements(field.clone());
    match **field {
        AnyField::Binary(_) => Arc::new(binary::Binary::new(elements)),
        _ => Arc::new(elements),
    }
}
