//! Products of matrices: C += A·B, where A has M rows and K columns, and B has K rows and N columns.
//!
//! A row is a slice of words. Its entries are bits over GF(2), the items of [`packed`](crate::packed) in
//! another small field, and otherwise whole elements. Whatever follows the last entry is zero, so a kernel
//! can work on whole words of B and C.
//!
//! | Kernel | For | One step |
//! |---|---|---|
//! | `bits` | GF(2), with few rows or no vector unit | adds a row of B under a mask |
//! | `shuffles` | GF(2^m) up to m = 16 | looks up a vector of nibbles in a table of 16 bytes |
//! | `word_planes` | larger GF(2^m) | one carry-less product for two terms |
//! | `primes` | GF(p) below 2^32 | a vector of integer products, with no reduction |
//! | `word_primes` | larger GF(p) below 2^64 | one product of words for one or two terms |
//!
//! Each copies a part of B into the order in which it will be read, small enough to stay in the second
//! cache, and sums in registers (Goto and van de Geijn, "Anatomy of high-performance matrix multiplication",
//! 2008). A call makes one *tile* of C, of at most [`MatrixKernel::tile`]. `chooser` picks the kernel.

mod bits;
mod block;
mod chooser;
mod gather;
mod primes;
#[cfg(simd)]
mod shuffles;
#[cfg(simd)]
mod word_planes;
mod word_primes;

pub use block::{Block, Product};
pub use chooser::{MatrixKernel, Reducer};
pub use gather::gather;
