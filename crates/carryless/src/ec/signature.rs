//! ECDSA signatures and their encodings.

use core::fmt;

use carryless_kernels::words::bit_length_vartime;
use der::{Decode, Encode};

use super::words::{self, Words};
use super::{Curve, Error};
use crate::Encoded;
use crate::signing::{SignatureValue, debug_scalars};

/// An ECDSA signature (r, s). Their range is checked when it is verified.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub(super) r: Words,
    pub(super) s: Words,
}

impl Signature {
    /// From big-endian r and s, with any number of leading zeros.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`] if one is too large for any curve.
    pub fn from_scalars(r: &[u8], s: &[u8]) -> Result<Self, Error> {
        let read = |bytes| words::from_be_bytes(bytes).ok_or(Error::BadSignature);
        Ok(Self { r: read(r)?, s: read(s)? })
    }

    /// r and s, big-endian, each in as few bytes as it needs but at least one.
    pub fn scalars(&self) -> [Encoded; 2] {
        [&self.r, &self.s]
            .map(|words| words::encode(words, bit_length_vartime(words).div_ceil(8).max(1)))
    }

    /// Reads the DER of X9.62, which OpenSSL writes. No other spelling of it is accepted.
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly that, or an integer is too large for any curve.
    pub fn from_der(bytes: &[u8]) -> Result<Self, Error> {
        let value = SignatureValue::from_der(bytes).map_err(|_| Error::MalformedSignature)?;
        Self::from_scalars(value.r.as_bytes(), value.s.as_bytes())
    }

    /// The DER of X9.62.
    pub fn to_der(&self) -> Encoded {
        let ([r, s], mut bytes) = (self.scalars(), Encoded::new());
        let mut write = || {
            let value = SignatureValue::new(&r, &s)?;
            value.encode_to_slice(bytes.grow(value.encoded_len()?.try_into()?)).map(drop)
        };
        write().expect("two short integers have an encoding");
        bytes
    }

    /// Reads r and then s, as in IEEE 1363. Each has the length of a scalar or, as some write them,
    /// of a coordinate.
    ///
    /// # Errors
    ///
    /// [`Error::RawSignatureLength`].
    pub fn from_raw(curve: &Curve, bytes: &[u8]) -> Result<Self, Error> {
        let expected = 2 * curve.scalar_len();
        if ![expected, 2 * curve.coordinate_len()].contains(&bytes.len()) {
            return Err(Error::RawSignatureLength { expected, found: bytes.len() });
        }
        let (r, s) = bytes.split_at(bytes.len() / 2);
        Self::from_scalars(r, s)
    }

    /// r and then s, each in [`Curve::scalar_len`] bytes.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`] if one does not fit, so that this is no signature on that curve.
    pub fn to_raw(&self, curve: &Curve) -> Result<Encoded, Error> {
        let mut bytes = Encoded::new();
        for scalar in [&self.r, &self.s] {
            // The same steps for every signature that fits, so that traces of signing can be compared.
            let bytes_above =
                scalar.iter().flat_map(|word| word.to_le_bytes()).skip(curve.scalar_len());
            if bytes_above.fold(0, |any, byte| any | byte) != 0 {
                return Err(Error::BadSignature);
            }
            words::write_be_bytes(scalar, bytes.grow(curve.scalar_len()));
        }
        Ok(bytes)
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, s] = self.scalars();
        debug_scalars(f, [&r, &s])
    }
}
