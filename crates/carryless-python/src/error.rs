//! The Python exception for each error of the library.

use carryless::{Error, ParseError, key, keyfile};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError, PyZeroDivisionError};
use pyo3::prelude::*;

pyo3::import_exception!(carryless.exceptions, InvalidSignature);
pyo3::import_exception!(carryless.exceptions, UnsupportedAlgorithm);
pyo3::import_exception!(numpy.linalg, LinAlgError);

pub trait Raisable: ToString {
    fn exception(&self) -> PyErr;
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Raisable> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| error.exception())
    }
}

fn of_arithmetic(cause: Option<Error>, message: String) -> PyErr {
    match cause {
        Some(Error::DivisionByZero | Error::NotInvertible) => PyZeroDivisionError::new_err(message),
        Some(Error::NoDefaultModulus(degree)) => PyValueError::new_err(format!(
            "{message}; give irreducible_poly, which find_irreducible(2, {degree}) can supply"
        )),
        Some(Error::Unfactored { .. }) => PyValueError::new_err(format!(
            "{message}; supply factors with carryless.add_known_factors, or search on with \
             carryless.factor_integer(n, insist=True), where n is the integer, such as F.order - 1"
        )),
        Some(Error::LogarithmOutOfReach { can_insist: true, .. }) => {
            PyValueError::new_err(format!("{message}; to try anyway, use log(base, insist=True)"))
        }
        _ => PyValueError::new_err(message),
    }
}

impl Raisable for Error {
    fn exception(&self) -> PyErr {
        match self {
            Self::NotAField | Self::OddCharacteristic => PyTypeError::new_err(self.to_string()),
            Self::Singular | Self::NotSquare { .. } => LinAlgError::new_err(self.to_string()),
            Self::OutOfMemory { .. } | Self::TooLittleMemory { .. } => {
                PyMemoryError::new_err(self.to_string())
            }
            _ => of_arithmetic(Some(*self), self.to_string()),
        }
    }
}

impl Raisable for ParseError {
    fn exception(&self) -> PyErr {
        of_arithmetic(self.arithmetic_error(), self.to_string())
    }
}

impl Raisable for carryless_papers::Error {
    fn exception(&self) -> PyErr {
        match self {
            Self::Field(error) => error.exception(),
            _ => PyValueError::new_err(self.to_string()),
        }
    }
}

impl Raisable for key::Error {
    fn exception(&self) -> PyErr {
        match self {
            Self::BadSignature
            | Self::BadTag
            | Self::MalformedDstuSignature
            | Self::MalformedSignature
            | Self::RawSignatureLength { .. } => InvalidSignature::new_err(self.to_string()),
            Self::WeakCurve(_) | Self::WeakGroup(_) => {
                PyValueError::new_err(format!("{self}; choose another, or pass insecure=True"))
            }
            Self::UncheckedPeer => PyValueError::new_err(format!(
                "{self}; insecure=True derives anyway, which is safe with a key that is used once"
            )),
            _ => PyValueError::new_err(self.to_string()),
        }
    }
}

impl Raisable for keyfile::Error {
    fn exception(&self) -> PyErr {
        match self {
            Self::Key(error) => error.exception(),
            Self::UnsupportedKey(_)
            | Self::JavaKeyStore(_)
            | Self::UnsupportedMac
            | Self::UnsupportedCurve(_)
            | Self::UnsupportedEncryption(_) => UnsupportedAlgorithm::new_err(self.to_string()),
            Self::WrongSignatureAlgorithm(_) => InvalidSignature::new_err(self.to_string()),
            // As in pyca/cryptography.
            Self::PasswordNeeded => PyTypeError::new_err(self.to_string()),
            _ => PyValueError::new_err(self.to_string()),
        }
    }
}

pub fn wrong_type(value: &Bound<'_, PyAny>, wanted: &str) -> PyErr {
    let found = value.get_type().name().map_or("?".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{wanted}, not {found}"))
}
