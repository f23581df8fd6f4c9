//! The algorithms on polynomials. They are written once, for every field, and compiled once: what differs between
//! fields is behind [`Method`].
//!
//! The variable is called y here, as x is the field's. The reference for nearly all of it is von zur Gathen and
//! Gerhard, "Modern Computer Algebra", third edition, 2013.
//!
//! | Module | Holds | Constant time |
//! |---|---|---|
//! | `dense`, `convert` | the coefficients, sums, shifts and encodings | yes |
//! | `product` | the choice of a product, and operands that serve many | yes |
//! | `division` | Newton's reciprocal, and Barrett's division | but for the degree of the divisor |
//! | `residues`, `composition` | arithmetic modulo one polynomial | in the residues |
//! | `evaluation`, `tree`, `fourier` | values at points, and interpolation | yes |
//! | `gcd`, `euclid` | the half-gcd, and its base cases | no |
//! | `frobenius`, `square_free`, `distinct_degree`, `equal_degree`, `factors` | factoring and roots | no |
//! | `irreducible`, `least` | the test and the search for irreducible polynomials | no |
//! | `recurrence` | the minimal polynomials of sequences and of vectors | no |

mod composition;
mod convert;
mod dense;
mod distinct_degree;
mod division;
mod equal_degree;
mod euclid;
mod evaluation;
mod factors;
mod fourier;
mod frobenius;
mod gcd;
mod irreducible;
mod least;
mod product;
mod recurrence;
mod residues;
mod square_free;
mod tree;

use alloc::sync::Arc;

pub(crate) use dense::Dense;
pub(crate) use residues::Residues;

use super::methods::{self, Method};
use crate::{AnyField, Element, Error, Ring};

/// The most bits that the coefficients of one polynomial may take in memory.
const MAX_BITS: u64 = 1 << 32;

/// Work that takes fewer words than this is started without asking for them first.
const ROOM_TAKEN_FOR_GRANTED: usize = 1 << 22;

/// An element of the engine's field.
type Scalar<'e> = Element<'e, AnyField>;

/// A field, with its way to multiply polynomials.
#[derive(Clone)]
pub(crate) struct Engine {
    field: Arc<AnyField>,
    method: Arc<dyn Method>,
    /// The words in an element.
    width: usize,
    /// Whether coefficients are single bits, 64 to a word.
    is_packed: bool,
}

impl Engine {
    /// Over GF(2), the coefficients are packed.
    pub fn new(field: AnyField) -> Self {
        let is_packed = field.small_characteristic() == Some(2) && field.degree() == 1;
        Self::with_layout(Arc::new(field), is_packed)
    }

    fn with_layout(field: Arc<AnyField>, is_packed: bool) -> Self {
        let method = if is_packed { methods::for_bits(&field) } else { methods::for_field(&field) };
        Self { width: field.word_len(), field, method, is_packed }
    }

    /// The same field with a word for each coefficient, for algorithms that work on many single elements.
    fn unpacked(&self) -> Self {
        Self::with_layout(self.field.clone(), false)
    }

    pub fn field(&self) -> &AnyField {
        &self.field
    }

    pub fn is_packed(&self) -> bool {
        self.is_packed
    }

    fn has_characteristic_two(&self) -> bool {
        self.field.small_characteristic() == Some(2)
    }

    /// The highest degree that a polynomial may have. A CPU of 32 bits gets less, so that no size overflows.
    pub fn max_degree(&self) -> u32 {
        let bits = if self.is_packed { 1 } else { 64 * self.width as u64 };
        (MAX_BITS.min(usize::MAX as u64 / 4) / bits).saturating_sub(1) as u32
    }

    /// `length`, if a polynomial may have so many coefficients.
    pub fn check_length(&self, length: u64) -> Result<usize, Error> {
        match if length == u64::MAX { length } else { length.saturating_sub(1) } {
            degree if degree <= self.max_degree().into() => Ok(length as usize),
            degree => Err(Error::PolynomialTooLarge { degree, limit: self.max_degree() }),
        }
    }

    /// Fails unless the system would lend the memory for a transform of `length` coefficients. An allocation that
    /// failed within the work would end the process. The sizes are a little below those that were measured.
    pub fn check_room(&self, length: usize) -> Result<(), Error> {
        let prime_words = crate::arithmetic::Arithmetic::characteristic_words(self.field()).len();
        let digits = prime_words * self.field.degree() as usize;
        let words = match self.field.degree() {
            _ if self.is_packed => self.words_for(length).saturating_mul(6),
            2.. if !self.has_characteristic_two() => length.saturating_mul(8 * digits),
            _ => length.saturating_mul(if self.width == 1 { 2 } else { 4 * self.width }),
        };
        if words < ROOM_TAKEN_FOR_GRANTED {
            return Ok(());
        }
        let mut room = alloc::vec::Vec::<u64>::new();
        let outcome = room.try_reserve_exact(words).map_err(|_| Error::TooLittleMemory { words });
        core::hint::black_box(&room);
        outcome
    }
}
