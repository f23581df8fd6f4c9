//! Number-theoretic transforms: products of polynomials modulo a prime q below 2^30, in lanes of 32 bits.
//!
//! x^(2h) − w² is (x^h − w)·(x^h + w). So a polynomial a + b·x^h modulo the first is as good as the pair
//! a + w·b and a − w·b, and making that pair is a *butterfly*. From x^N − 1 down, such splits form a binary tree.
//! Node j of any level has the children 2j and 2j + 1, and the same w on every level: see [`fill_roots`].
//!
//! The tree stops at *leaves* of degree 8, or more if q has too few roots of unity. Residues modulo a leaf are
//! multiplied by the schoolbook method, which costs less than three more levels would. It also means that no
//! butterfly mixes the lanes of a register. The residues modulo the leaves, in order, are the *spectrum*.
//!
//! A *vector* is [`LANES`] residues. R is 2^32, and a value is *scaled* if it is multiplied by R modulo q.
//!
//! | File | Holds |
//! |---|---|
//! | `prime`, `tree` | the data: primes, roots of unity, and the shape of a transform |
//! | `lanes`, `portable`, `avx2` | arithmetic on vectors, and `chooser` picks one form of it |
//! | `butterflies`, `products`, `passes` | the loops, each written once |
//! | `truncated` | the order of the loops in a transform and its inverse |
//! | `remainders` | the Chinese remainder theorem, which leads from several q to any other prime |

// Division takes a time that depends on its operands, and Valgrind does not see it.
#![deny(clippy::integer_division_remainder_used)]

#[cfg(simd_x86)]
#[allow(unsafe_code)]
mod avx2;
mod butterflies;
mod chooser;
mod lanes;
mod passes;
mod portable;
#[allow(clippy::integer_division_remainder_used, reason = "all of it is public")]
mod prime;
mod products;
mod remainders;
mod tree;
mod truncated;

pub use chooser::has_wide_lanes;
pub use lanes::{LANES, Vector};
pub use prime::{Factor, NttPrime};
pub use products::SHORT_PRODUCT_PADDING;
pub use remainders::{SHARES_AT_ONCE, combine_shares};
pub use tree::{Kernel, Shape, Tree, fill_roots};
