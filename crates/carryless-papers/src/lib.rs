//! The five papers that carryless grew from: one module for each, and one function for each algorithm,
//! in the paper's own symbols and with its misprints corrected.
//!
//! **Nothing here is constant time.** It is for study and measurement, and must never see a secret. It
//! shares no arithmetic with the tuned engine.
//!
//! Each algorithm takes a [`Counter`], through which it does its work: [`Counts`] to count the operations,
//! or `()`, which costs nothing. Word-level ones are generic over the [`Word`].
//!
//! ```
//! use carryless_papers::{Counts, Modulus, Operation, Poly, lopez_dahab};
//!
//! let f = Modulus::<u32>::new(&"x^163 + x^7 + x^6 + x^3 + 1".parse()?)?;
//! let (a, b) = (f.element(&[0x1234])?, f.element(&[0, 0, 1 << 34])?);
//! let counts = Counts::new();
//! let product = lopez_dahab::windowed_comb(&counts, &a, &b, &f)?;
//! assert_eq!(product, lopez_dahab::shift_and_add(&(), &a, &b, &f)?);
//! assert_eq!(counts.get(Operation::ElementShift), 17);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Runner`] runs any of them by name on the elements of a field of the tuned engine, and `tables`
//! reproduces the papers' tables.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

extern crate alloc;
#[cfg(feature = "tables")]
extern crate std;

mod counting;
mod error;
mod exponent;
pub mod hamburg;
pub mod koc_acar;
pub mod krikun_levina;
pub mod lopez_dahab;
mod modulus;
pub mod mulgf2;
mod poly;
mod runner;
pub mod shen_jin_you;
#[cfg(feature = "tables")]
pub mod tables;
mod word;

pub use counting::{Counter, Counts, Operation};
pub use error::Error;
pub use modulus::Modulus;
pub use poly::Poly;
pub use runner::{Algorithm, Runner, Settings, WordProduct};
pub use word::Word;
