//! The finite fields of carryless. Depend on `carryless`, which re-exports all of this.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod any;
mod arithmetic;
mod binary;
mod element;
mod error;
mod exponent;
#[cfg(feature = "alloc")]
mod extension;
mod factor;
mod field;
mod integers;
mod interrupt;
mod irreducible;
mod later;
#[cfg(feature = "alloc")]
mod lazy;
mod limb_form;
#[cfg(feature = "alloc")]
mod matrix;
#[cfg(feature = "alloc")]
mod notation;
mod odd;
mod operators;
mod owned;
#[cfg(feature = "alloc")]
mod polynomial;
mod power;
mod prime;
mod progress;
#[cfg(feature = "alloc")]
mod recent;
mod ring;
#[cfg(feature = "alloc")]
mod search;
mod slices;
mod square_root;
mod storage;
#[cfg(feature = "structure")]
mod structure;
mod terms;
pub mod threads;
mod vector;

pub use any::AnyField;
#[cfg(feature = "alloc")]
pub use any::{AnyRing, Modulus};
pub use binary::{BinaryField, BinaryRing, MAX_DEFAULT_DEGREE, MAX_DEGREE};
pub use carryless_kernels::{Backend, Reduction};
pub use element::{ByteOrder, Element};
pub use error::Error;
#[cfg(feature = "alloc")]
pub use exponent::Exponent;
pub use exponent::{AsExponent, ExponentRef};
#[cfg(feature = "alloc")]
pub use extension::ExtensionField;
pub use factor::Factor;
pub use field::{Field, Map};
#[cfg(feature = "std")]
pub use interrupt::interruptible;
pub use interrupt::{checkpoint, checkpoint_at_step};
#[cfg(feature = "alloc")]
pub use matrix::{Matrix, Plu};
#[cfg(feature = "alloc")]
pub use notation::{
    Answer, Calculator, Format, ParseError, Substitute, parse_field_order, parse_natural,
};
/// The integers of [`Field::order`] and of [`Answer`].
#[cfg(feature = "alloc")]
pub use num_bigint::{BigInt, BigUint};
#[cfg(feature = "alloc")]
pub use odd::OptimalPrime;
pub use odd::{MAX_ODD_DEGREE, OddField};
#[cfg(feature = "alloc")]
pub use owned::AnyElement;
pub use owned::OwnedElement;
#[cfg(feature = "alloc")]
pub use polynomial::{
    BinaryPolynomial, Factorisation, Gf2, OddPolynomial, Polynomial, PolynomialRing,
    PrimePolynomial,
};
pub use power::PowerTable;
#[cfg(feature = "alloc")]
pub use prime::check_prime;
pub use prime::{MAX_EXTENSION_PRIME_BITS, MAX_PRIME_BITS, PrimeField};
pub use progress::{Monitor, Progress};
pub use ring::{Ring, SmallCharacteristic};
#[cfg(feature = "alloc")]
pub use search::IrreducibleSearch;
pub use slices::{Operator, Slices};
pub use storage::{Fixed, Heap, Storage};
#[cfg(feature = "structure")]
pub use structure::{Basis, Effort, Embedding, IntegerFactors, Logarithms, add_known_factors};
pub use vector::Vector;

/// Runs `work` with Arm's DIT bit set, where the CPU has one. Only then does Arm promise that an instruction takes the same time
/// on all data.
///
/// The library sets the bit by itself for keys, powers, inverses, vectors and the products of matrices and polynomials. For one
/// sum or product of elements that would cost more than the arithmetic, so put a run of those on secrets in here.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(8)?;
/// let (a, b) = (field.element(0x57)?, field.element(0x83)?);
/// assert_eq!(with_data_independent_timing(|| &a * &b + &a), field.element(0x96)?);
/// # Ok::<(), Error>(())
/// ```
pub fn with_data_independent_timing<T>(work: impl FnOnce() -> T) -> T {
    let _timing = carryless_kernels::DataIndependent::start();
    work()
}

/// **Not public interface**: any release may change it. What the groups of the crate `carryless`
/// need: powers on bare words, and a memory of what has been checked.
#[doc(hidden)]
pub mod internal {
    pub use crate::arithmetic::{Exponentiation, Multiplication};
    #[cfg(feature = "std")]
    pub use crate::later::Once;
    pub use crate::power::{Budget, FixedBase, pow, pow_vartime};
    #[cfg(feature = "alloc")]
    pub use crate::recent::Recent;
}

/// Implements `Debug` by `Display`, for a type with the generic parameters in the brackets.
macro_rules! debug_as_display {
    ([$($generics:tt)*] $Type:ty) => {
        impl<$($generics)*> core::fmt::Debug for $Type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    };
}
use debug_as_display;
