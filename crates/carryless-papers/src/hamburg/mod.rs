//! D. Hamburg, *Implementing Public Key Algorithms on Embedded Systems* (Diplomarbeit, Bochum, 2002).
//!
//! The thesis has 16-bit words, and these run at any [`Word`](crate::Word) that holds p. A polynomial is
//! its coefficients from the constant term up, and an exponent is in words of 64 bits from the lowest.
//! Every function refuses a coefficient that is not below p, and a polynomial of the wrong length.

mod binary_field;
mod construction;
mod extension;
mod frobenius;
mod montgomery;
mod power;
mod product;
mod subfield;

pub use binary_field::{sliding_window_power, table_square};
pub use construction::construct;
pub use extension::{Extension, extension_add, oef_reduction, standard_reduction};
pub use frobenius::{FirstIterate, Iterate, precompute_frobenius, precomputed_frobenius};
pub use montgomery::{
    Montgomery, extended_euclid, montgomery_power, montgomery_product, oef_montgomery_product,
};
pub use power::{BabyWindows, baby_giant_power, binary_power, diffie_hellman, expand_exponent};
pub use product::{
    Product, iterative_karatsuba, karatsuba_of_two, recursive_karatsuba, schoolbook,
};
pub use subfield::{
    Subfield, barrett_reduction, binary_inversion, fast_reduction, mixed_reduction, palm_reduction,
    subfield_add,
};
