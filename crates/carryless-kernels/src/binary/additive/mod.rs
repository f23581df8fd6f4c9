//! The additive FFT of Lin, Chung and Han ("Novel polynomial basis and its application to Reed-Solomon erasure
//! codes", 2014), in GF(2^64) and GF(2^128), on Cantor's basis ("On arithmetical algorithms over finite fields", 1989).
//!
//! A polynomial over GF(2) of up to 32 bits, a *chunk*, is an element of GF(2^64), and the product of two needs no
//! reduction there. So a polynomial whose coefficients are chunks can be multiplied by way of its values.
//!
//! | Name | Meaning |
//! |---|---|
//! | βᵢ | Cantor's basis: β₀ = 1, and βᵢ² + βᵢ = βᵢ₋₁ |
//! | point j | the sum of the βᵢ over the bits i of j |
//! | sᵢ | y² + y applied i times. It is additive, is zero at the first 2^i points, and takes βⱼ to βⱼ₋ᵢ |
//! | novel basis | the polynomials Xⱼ, each the product of the sᵢ over the bits i of j. Xⱼ has degree j |
//!
//! In the novel basis a polynomial is low + sᵢ·high. On a block of 2^(i+1) points, sᵢ is a constant w on the first
//! half and w + 1 on the second. So a *butterfly*, which is one product and two sums, gives the two polynomials of half
//! the length that have those values. `basis` changes the basis, with sums alone.

mod basis;
mod butterflies;
mod chunks;
mod groups;
mod points;
mod transform;

pub use basis::reduce_by_vanishing;
pub use butterflies::{LEAST_WORDS, scale};
pub use chunks::{join_chunks, least_words, split_into_chunks};
pub(super) use chunks::{product, product_scratch};
pub use points::TransformField;
pub use transform::Additive;
