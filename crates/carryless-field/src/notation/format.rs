//! Writing elements.

use core::fmt;

use crate::Element;
use crate::ring::Ring;
use crate::terms::write_terms;

/// A way to write an element. All but `Coefficients` can be parsed back, so long as the text is
/// within 1 MiB: above degree 100,000 a polynomial may not be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The integer form in hex: `0xb`.
    Hex,
    /// The integer form in decimal: `11`.
    Integer,
    /// `x^3 + x + 1`.
    Polynomial,
    /// All m coefficients, from the constant term up: `[1, 1, 0, 1]`.
    Coefficients,
}

impl<R: Ring> Element<'_, R> {
    /// Displays this in the given format.
    ///
    /// ```
    /// # use carryless_field::*;
    /// let field = BinaryField::new(4)?;
    /// assert_eq!(field.element(11)?.display(Format::Polynomial).to_string(), "x^3 + x + 1");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn display(&self, format: Format) -> impl fmt::Display {
        fmt::from_fn(move |f| match format {
            Format::Hex => write!(f, "{self:#x}"),
            Format::Integer => write!(f, "{}", self.to_integer()),
            Format::Polynomial => {
                let exponents = 0..self.ring().degree();
                write_terms(f, self.integer_coefficients().into_iter().zip(exponents).rev())
            }
            Format::Coefficients => {
                for (k, coefficient) in self.integer_coefficients().iter().enumerate() {
                    write!(f, "{}{coefficient}", if k == 0 { "[" } else { ", " })?;
                }
                f.write_str("]")
            }
        })
    }
}

/// Writes the integer form, with the flags of a primitive integer.
macro_rules! integer_formats {
    ($($Trait:ident),*) => {$(
        impl<R: Ring> fmt::$Trait for Element<'_, R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$Trait::fmt(&self.to_integer(), f)
            }
        }
    )*};
}

integer_formats!(LowerHex, UpperHex, Binary);
