//! The finite fields of carryless. Depend on `carryless`, which re-exports all of this.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod binary;
mod element;
mod error;
mod exponent;
#[cfg(feature = "alloc")]
mod notation;
mod operators;
mod power;
mod progress;
mod ring;
mod storage;
mod terms;
#[cfg(feature = "std")]
mod threads;
mod vector;

pub use binary::{BinaryField, BinaryRing, Factor, MAX_DEFAULT_DEGREE, MAX_DEGREE};
#[cfg(feature = "alloc")]
pub use binary::{BinaryPolynomial, IrreducibleSearch};
pub use carryless_kernels::Backend;
pub use carryless_kernels::binary::Reduction;
pub use element::{ByteOrder, Element};
pub use error::Error;
pub use exponent::AsExponent;
#[cfg(feature = "alloc")]
pub use exponent::Exponent;
#[cfg(feature = "alloc")]
pub use notation::{Calculator, Format, ParseError};
pub use power::PowerTable;
pub use progress::{Monitor, Progress};
pub use ring::Ring;
pub use storage::{Fixed, Heap, Storage};
pub use vector::Vector;
