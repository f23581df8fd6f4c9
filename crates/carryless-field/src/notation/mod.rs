//! Reading and writing moduli, polynomials, values and expressions. Nothing here is constant time.

mod calculator;
mod format;
mod grammar;
mod integer;
mod lexer;
mod lists;
mod measures;
mod modulus;
mod order;
mod polynomial;
mod terms;

use alloc::string::{String, ToString};
use core::fmt;

pub use calculator::{Answer, Calculator, Substitute};
pub use format::Format;
pub use integer::parse_natural;
pub use order::parse_field_order;

use crate::Error;

/// Why a text has no value. It displays the cause and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    cause: Option<Error>,
}

impl ParseError {
    /// An error with this message, for a reader of text that is built on these.
    pub fn new(message: String) -> Self {
        Self { message, cause: None }
    }

    /// The arithmetic error, if the text was well formed but, say, divided by zero.
    pub fn arithmetic_error(&self) -> Option<Error> {
        self.cause
    }
}

impl From<Error> for ParseError {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), cause: Some(error) }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for ParseError {}

/// A [`ParseError`] with a formatted message.
macro_rules! refusal {
    ($($message:tt)*) => {
        $crate::notation::ParseError::new(alloc::format!($($message)*))
    };
}
use refusal;

/// `text` in backquotes, with the middle of a long one left out.
fn quoted(text: &str) -> impl fmt::Display {
    const EDGE: usize = 24;
    fmt::from_fn(move |f| {
        let printable = |part: &str| part.replace(char::is_control, " ");
        if text.len() <= 3 * EDGE {
            return write!(f, "`{}`", printable(text));
        }
        let (head, tail) =
            (text.floor_char_boundary(EDGE), text.ceil_char_boundary(text.len() - EDGE));
        write!(f, "`{}...{}`", printable(&text[..head]), printable(&text[tail..]))
    })
}
