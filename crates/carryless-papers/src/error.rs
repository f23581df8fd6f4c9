//! Why an algorithm was not run.

use core::fmt;

/// Why an algorithm was not run, or was not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input is outside the algorithm's precondition, which this states.
    Precondition(&'static str),
    /// A [`Counter`](crate::Counter) asked to stop.
    Interrupted,
    /// The tuned engine refused its part of the work.
    Field(carryless_field::Error),
    /// An algorithm of a table gave another answer than the tuned engine, which is a fault of ours.
    Disagreement,
}

pub(crate) type Result<T> = core::result::Result<T, Error>;

#[inline(always)]
pub(crate) fn require(holds: bool, precondition: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Precondition(precondition)) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Precondition(precondition) => f.write_str(precondition),
            Self::Interrupted => f.write_str("interrupted"),
            Self::Field(error) => error.fmt(f),
            Self::Disagreement => {
                f.write_str("an algorithm and the tuned engine gave different answers")
            }
        }
    }
}

impl core::error::Error for Error {}

impl From<carryless_field::Error> for Error {
    fn from(error: carryless_field::Error) -> Self {
        Self::Field(error)
    }
}
