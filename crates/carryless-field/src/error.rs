//! Why an operation was refused.

use core::fmt;

use crate::binary::{Factor, MAX_DEFAULT_DEGREE, MAX_DEGREE};

/// Why an operation was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The modulus is 0 or 1, or the degree asked for is 0.
    ConstantModulus,
    /// This degree is above [`MAX_DEGREE`].
    DegreeTooLarge(u64),
    /// There is no default modulus of this degree, which is above [`MAX_DEFAULT_DEGREE`].
    NoDefaultModulus(u32),
    /// The modulus of a field has this factor.
    Reducible(Factor),
    /// A value is too large to be an element.
    OutOfRange {
        /// The most bits that an element has.
        bits: u32,
    },
    /// Zero has no inverse.
    DivisionByZero,
    /// The element shares a factor with the modulus of its ring.
    NotInvertible,
    /// z² + z = c has no solution, because c has trace 1.
    NoSolution,
    /// The half-trace is defined for odd degrees only.
    EvenDegree,
    /// The operands belong to different fields or rings.
    DifferentRings,
    /// A slice or a vector has the wrong length.
    WrongLength {
        /// The length that would be right.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// A vector has no element at an index.
    IndexOutOfRange {
        /// The index that was given.
        index: usize,
        /// The length of the vector.
        length: usize,
    },
    /// The memory given is too small.
    TooLittleMemory {
        /// The fewest words that would do.
        words: usize,
    },
    /// A [`Monitor`](crate::Monitor) asked to stop.
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ConstantModulus => {
                write!(f, "a modulus must have degree 1 or more, and cannot be the constant 0 or 1")
            }
            Self::DegreeTooLarge(degree) => {
                write!(f, "degree {degree} is above the limit of {MAX_DEGREE}")
            }
            Self::NoDefaultModulus(degree) => write!(
                f,
                "degree {degree} has no default modulus, as those stop at {MAX_DEFAULT_DEGREE}"
            ),
            Self::Reducible(factor) => write!(f, "the modulus is reducible: it has {factor}"),
            Self::OutOfRange { bits } => {
                write!(f, "the value is too large: an element must be below 2^{bits}")
            }
            Self::DivisionByZero => write!(f, "division by zero: 0 is not invertible"),
            Self::NotInvertible => {
                write!(f, "not invertible: the value shares a factor with the modulus")
            }
            Self::NoSolution => write!(f, "z^2 + z = c has no solution, because c has trace 1"),
            Self::EvenDegree => write!(f, "the half-trace needs a field of odd degree"),
            Self::DifferentRings => write!(f, "the operands have different moduli"),
            Self::WrongLength { expected, found } => {
                write!(f, "the length is {found}, and must be {expected}")
            }
            Self::IndexOutOfRange { index, length } => {
                write!(f, "the index is {index}, and must be below the length, {length}")
            }
            Self::TooLittleMemory { words } => {
                write!(f, "too little memory: at least {words} words of 64 bits are needed")
            }
            Self::Interrupted => write!(f, "interrupted"),
        }
    }
}

impl core::error::Error for Error {}

impl Error {
    pub(crate) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::WrongLength { expected, found }) }
    }
}
