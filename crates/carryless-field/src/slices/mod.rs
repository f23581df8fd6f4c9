//! Arithmetic on many elements at once: the one layer under vectors, and under the arrays of Python.

mod batch_inverse;
mod blocks;
mod encodings;
mod layout;
mod linear;
mod maps;

pub use carryless_kernels::packed::Operator;
pub use layout::Slices;
