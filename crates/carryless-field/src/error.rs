//! Why an operation was refused.

use core::fmt;

use crate::{Factor, MAX_DEFAULT_DEGREE, MAX_EXTENSION_PRIME_BITS, MAX_PRIME_BITS};

/// Why an operation was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The modulus is a constant, or the degree asked for is 0.
    ConstantModulus,
    /// A degree is above [`MAX_DEGREE`](crate::MAX_DEGREE), or in odd characteristic above
    /// [`MAX_ODD_DEGREE`](crate::MAX_ODD_DEGREE), or gives an element more bits than the first of those.
    DegreeTooLarge {
        /// The degree that was given.
        degree: u64,
        /// The highest that there can be.
        limit: u32,
    },
    /// The characteristic of an odd field is this number, which is not an odd prime.
    NotAnOddPrime(u64),
    /// A characteristic of more than 64 bits is not prime.
    Composite {
        /// Its least divisor, if that is small.
        divisor: Option<u32>,
    },
    /// A characteristic has more than [`MAX_PRIME_BITS`] bits.
    PrimeTooLarge {
        /// The bits that it has.
        bits: u64,
    },
    /// The characteristic of a field of degree above 1 has more than [`MAX_EXTENSION_PRIME_BITS`] bits.
    ExtensionPrimeTooLarge {
        /// The bits that it has.
        bits: u64,
    },
    /// An `ExtensionField` was asked for with degree 1, or over a prime below 2^64.
    NotALargeExtension,
    /// A value is not below the order of GF(p^m), where p has more than 64 bits and m is above 1.
    NotBelowOrder,
    /// A value or a coefficient is not below a characteristic of more than 64 bits.
    NotBelowPrime,
    /// A coefficient is not below the characteristic.
    CoefficientOutOfRange {
        /// p.
        characteristic: u64,
    },
    /// There is no default modulus of this degree, which is above [`MAX_DEFAULT_DEGREE`].
    NoDefaultModulus(u32),
    /// The modulus of a field has this factor.
    Reducible(Factor),
    /// A value is too large to be an element.
    OutOfRange {
        /// p, where the integer form of an element is below p^m.
        characteristic: u64,
        /// m.
        degree: u32,
    },
    /// Zero has no inverse.
    DivisionByZero,
    /// The element shares a factor with the modulus of its ring.
    NotInvertible,
    /// z² + z = c has no solution, because c has trace 1.
    NoSolution,
    /// The element has no square root.
    NotASquare,
    /// The half-trace is defined for odd degrees only.
    EvenDegree,
    /// The map is defined in characteristic 2 only.
    OddCharacteristic,
    /// The map is defined in fields only.
    NotAField,
    /// In a ring the count of a Frobenius map cannot be reduced, and must be from 0 to 2^20.
    FrobeniusCount,
    /// A modulus does not have the degree of its field.
    WrongDegree {
        /// That of the field.
        expected: u32,
        /// That of the modulus.
        found: u32,
    },
    /// The operands belong to different fields or rings.
    DifferentRings,
    /// A slice or a vector has the wrong length.
    WrongLength {
        /// The length that would be right.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// A vector or a matrix has no element at an index.
    IndexOutOfRange {
        /// The index that was given.
        index: usize,
        /// The length of the vector, or of that side of the matrix.
        length: usize,
    },
    /// The shapes of two matrices do not suit the operation.
    ShapesDiffer {
        /// The rows and the columns of each, or `u32::MAX` for any more than that.
        shapes: [[u32; 2]; 2],
    },
    /// The operation needs a square matrix.
    NotSquare {
        /// The rows of the matrix.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// The matrix has no inverse.
    Singular,
    /// Elimination meets a zero on the diagonal with something else below it, so it cannot go on without exchanging rows.
    NeedsRowExchange {
        /// Where, counting from 0.
        column: usize,
    },
    /// A matrix does not fit in memory.
    OutOfMemory {
        /// The rows that the matrix would have.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// A polynomial would take more than 2^32 bits.
    PolynomialTooLarge {
        /// The degree that it would have, or `u64::MAX` for any more than that.
        degree: u64,
        /// The highest that there can be over its field.
        limit: u32,
    },
    /// The polynomial 0 has no factorisation, and every element is a root of it.
    ZeroPolynomial,
    /// A polynomial has no inverse, and so no negative power.
    NegativeExponent,
    /// Two points of an interpolation are equal.
    RepeatedPoint,
    /// A stage of factoring was given a polynomial that is not square-free.
    RepeatedFactor,
    /// The last stage of factoring was given a polynomial with a factor of the wrong degree.
    FactorOfOtherDegree {
        /// The degree that all were to have.
        expected: u32,
        /// That of one which does not.
        found: u32,
    },
    /// The search for the least irreducible or primitive polynomial gave up.
    NoLeastIrreducible,
    /// A modulus has its coefficients in a field that is not prime.
    NotOverPrimeField,
    /// The field has no element of an order, which does not divide the number of its units.
    NoRootOfUnity,
    /// Zero has no multiplicative order and no logarithm, and is no base of one.
    NotAUnit,
    /// The answer needs the prime factors of an integer, and they could not all be found.
    Unfactored {
        /// The size of the largest factor that is left.
        bits: u64,
    },
    /// The element is not a power of the base.
    NoLogarithm,
    /// The order of a base has a prime factor that is too large for a logarithm to finish.
    LogarithmOutOfReach {
        /// The size of that prime.
        bits: u64,
        /// Whether it would be tried if the caller insisted.
        can_insist: bool,
    },
    /// The table has no Conway polynomial of a degree over this prime.
    NoConwayPolynomial {
        /// That degree.
        degree: u32,
    },
    /// One field has no embedding in another.
    NotASubfield,
    /// The element is not in the image of an embedding.
    NotInSubfield,
    /// The element that is to be the image of x is no root of the modulus.
    NotARoot,
    /// The elements are linearly dependent.
    NotABasis,
    /// The root of a transform does not have the order that its length needs.
    NotARootOfUnity {
        /// That length.
        order: u32,
    },
    /// The memory given is too small.
    TooLittleMemory {
        /// The fewest words that would do.
        words: usize,
    },
    /// The caller asked to stop, through a [`Monitor`](crate::Monitor) or `interruptible`.
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ConstantModulus => {
                write!(
                    f,
                    "a modulus must have degree 1 or more, and cannot be a constant such as 0 or 1"
                )
            }
            Self::DegreeTooLarge { degree, limit } => {
                write!(f, "degree {degree} is above the limit of {limit}")
            }
            Self::NotAnOddPrime(2) => {
                write!(f, "the characteristic 2 is not odd: use a binary field")
            }
            &Self::NotAnOddPrime(p) => {
                write!(f, "the characteristic {p} is not prime")?;
                let divisor = (2..p.min(1 << 16)).find(|&divisor| p.is_multiple_of(divisor));
                divisor.map_or(Ok(()), |divisor| write!(f, ": it is {divisor} * {}", p / divisor))
            }
            Self::Composite { divisor: Some(divisor) } => {
                write!(f, "the characteristic is not prime: it is divisible by {divisor}")
            }
            Self::Composite { divisor: None } => write!(
                f,
                "the characteristic is not prime: it has no small factor, but fails the Baillie-PSW test"
            ),
            Self::PrimeTooLarge { bits } => {
                write!(f, "the characteristic has {bits} bits, above the limit of {MAX_PRIME_BITS}")
            }
            Self::ExtensionPrimeTooLarge { bits } => write!(
                f,
                "the characteristic has {bits} bits, above the limit of {MAX_EXTENSION_PRIME_BITS} for GF(p^m) with m above 1"
            ),
            Self::NotALargeExtension => write!(
                f,
                "an ExtensionField needs a degree above 1 and a prime above 2^64: use AnyField for any other"
            ),
            Self::NotBelowOrder => {
                write!(f, "the value is too large: it must be below p^m, the order of the field")
            }
            Self::NotBelowPrime => {
                write!(f, "the value is too large: it must be below the prime of the field")
            }
            Self::CoefficientOutOfRange { characteristic } => {
                write!(f, "a coefficient is too large: each must be below {characteristic}")
            }
            Self::NoDefaultModulus(degree) => write!(
                f,
                "degree {degree} has no default modulus, as those stop at {MAX_DEFAULT_DEGREE}"
            ),
            Self::Reducible(factor) => write!(f, "the modulus is reducible: it has {factor}"),
            Self::OutOfRange { characteristic, degree } => {
                write!(
                    f,
                    "the value is too large: an element must be below {characteristic}^{degree}"
                )
            }
            Self::DivisionByZero => write!(f, "division by zero: 0 is not invertible"),
            Self::NotInvertible => {
                write!(f, "not invertible: the value shares a factor with the modulus")
            }
            Self::NoSolution => write!(f, "z^2 + z = c has no solution, because c has trace 1"),
            Self::NotASquare => {
                write!(f, "no square root: the value is not a square in this field")
            }
            Self::EvenDegree => write!(f, "the half-trace needs a field of odd degree"),
            Self::OddCharacteristic => write!(f, "this needs a field of characteristic 2"),
            Self::NotAField => write!(f, "this needs a field, not a ring"),
            Self::FrobeniusCount => {
                write!(f, "in a ring, the count of `frobenius` is from 0 to 2^20")
            }
            Self::WrongDegree { expected, found } => {
                write!(f, "the modulus has degree {found}, not {expected}")
            }
            Self::DifferentRings => write!(f, "the operands have different moduli"),
            Self::WrongLength { expected, found } => {
                write!(f, "the length is {found}, and must be {expected}")
            }
            Self::IndexOutOfRange { index, length } => {
                write!(f, "the index is {index}, and must be below the length, {length}")
            }
            Self::ShapesDiffer { shapes: [[a, b], [c, d]] } => {
                write!(f, "the shapes {a} by {b} and {c} by {d} do not suit each other")
            }
            Self::NotSquare { rows, columns } => {
                write!(f, "the matrix is {rows} by {columns}, and must be square")
            }
            Self::Singular => write!(f, "the matrix is singular: it has no inverse"),
            Self::NeedsRowExchange { column } => write!(
                f,
                "elimination in column {column} needs an exchange of rows; use the PLU decomposition"
            ),
            Self::OutOfMemory { rows, columns } => {
                write!(f, "a matrix of {rows} by {columns} does not fit in memory")
            }
            Self::PolynomialTooLarge { degree, limit } => {
                let more = if *degree == u64::MAX { " or more" } else { "" };
                write!(
                    f,
                    "degree {degree}{more} is too large: over this field the limit is {limit}"
                )
            }
            Self::ZeroPolynomial => {
                write!(
                    f,
                    "the polynomial is 0: every element is a root, and it has no factorisation"
                )
            }
            Self::NegativeExponent => write!(f, "the exponent is negative, and must be 0 or more"),
            Self::RepeatedPoint => write!(f, "two of the points are equal, and all must differ"),
            Self::RepeatedFactor => {
                write!(
                    f,
                    "the polynomial has a repeated factor: take its square-free factors first"
                )
            }
            Self::FactorOfOtherDegree { expected, found } => {
                write!(
                    f,
                    "the polynomial has a factor of degree {found}, and all must have degree {expected}"
                )
            }
            Self::NoLeastIrreducible => write!(
                f,
                "the least such polynomial of this degree is out of reach in so large a field: take a random one"
            ),
            Self::NotOverPrimeField => {
                write!(f, "a modulus must have its coefficients in a prime field")
            }
            Self::NoRootOfUnity => write!(
                f,
                "the field has no root of unity of that order: it must divide q - 1, where q is the order of the field"
            ),
            Self::NotAUnit => {
                write!(f, "0 has no multiplicative order and no logarithm, and cannot be a base")
            }
            Self::Unfactored { bits } => write!(
                f,
                "not all the prime factors can be found: a factor of {bits} bits is too hard to split"
            ),
            Self::NoLogarithm => {
                write!(f, "there is no logarithm: the value is not a power of the base")
            }
            Self::LogarithmOutOfReach { bits, .. } => write!(
                f,
                "the logarithm is out of reach: the order of the base has a prime factor of {bits} bits, which takes about 2^{} products",
                bits.div_ceil(2)
            ),
            Self::NoConwayPolynomial { degree } => {
                write!(
                    f,
                    "the table has no Conway polynomial of degree {degree} over this prime: take the default modulus, or search for a primitive one"
                )
            }
            Self::NotASubfield => write!(
                f,
                "there is no such map: the fields must have one characteristic, and the degree of the first must divide that of the second"
            ),
            Self::NotInSubfield => write!(f, "the value does not lie in the subfield"),
            Self::NotARoot => {
                write!(f, "the image of x must be a root of the first field's modulus")
            }
            Self::NotABasis => write!(f, "the elements are dependent, and so are no basis"),
            Self::NotARootOfUnity { order } => {
                write!(f, "the root must have order {order}, which is the length of the transform")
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
    /// `degree`, if it is from 1 to `limit`.
    pub(crate) const fn check_degree(degree: u64, limit: u32) -> Result<u32, Self> {
        match degree {
            0 => Err(Self::ConstantModulus),
            _ if degree > limit as u64 => Err(Self::DegreeTooLarge { degree, limit }),
            _ => Ok(degree as u32),
        }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn shapes_differ(a: [usize; 2], b: [usize; 2]) -> Self {
        Self::ShapesDiffer {
            shapes: [a, b].map(|shape| shape.map(|size| size.try_into().unwrap_or(u32::MAX))),
        }
    }

    pub(crate) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::WrongLength { expected, found }) }
    }
}
