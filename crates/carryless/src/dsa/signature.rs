//! DSA signatures and their encodings.

use alloc::vec::Vec;
use core::fmt;

use der::{Decode, Encode};

use crate::group::{Error, Group, MAX_BITS};
use crate::signing::{SignatureValue, debug_scalars};

/// A DSA signature (r, s). Their range is checked when it is verified.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature([Vec<u8>; 2]);

impl Signature {
    /// From big-endian r and s, with any number of leading zeros.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`] if one is too large for any group.
    pub fn from_scalars(r: &[u8], s: &[u8]) -> Result<Self, Error> {
        let scalars = [r, s].map(|bytes| match bytes.iter().position(|&byte| byte != 0) {
            Some(start) => bytes[start..].to_vec(),
            None => alloc::vec![0],
        });
        let fits = scalars.iter().all(|bytes| bytes.len() <= MAX_BITS as usize / 8);
        if fits { Ok(Self(scalars)) } else { Err(Error::BadSignature) }
    }

    /// r and s, big-endian, each in as few bytes as it needs but at least one.
    pub fn scalars(&self) -> [&[u8]; 2] {
        [&self.0[0], &self.0[1]]
    }

    /// Reads the DER that OpenSSL writes. No other spelling of it is accepted.
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly that, or an integer is too large for any group.
    pub fn from_der(bytes: &[u8]) -> Result<Self, Error> {
        let value = SignatureValue::from_der(bytes).map_err(|_| Error::MalformedSignature)?;
        Self::from_scalars(value.r.as_bytes(), value.s.as_bytes())
    }

    /// The DER of RFC 3279.
    pub fn to_der(&self) -> Vec<u8> {
        let [r, s] = self.scalars();
        SignatureValue::new(r, s)
            .and_then(|value| value.to_der())
            .expect("two short integers have an encoding")
    }

    /// Reads r and then s, as in IEEE 1363. Each is as long as the order.
    ///
    /// # Errors
    ///
    /// [`Error::MalformedSignature`] for any other length.
    pub fn from_raw(group: &Group, bytes: &[u8]) -> Result<Self, Error> {
        let halves = bytes.split_at_checked(group.scalars().byte_len());
        let (r, s) = halves.filter(|(r, s)| r.len() == s.len()).ok_or(Error::MalformedSignature)?;
        Self::from_scalars(r, s)
    }

    /// r and then s, each as long as the order.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`] if one does not fit, so that this is no signature in that group.
    pub fn to_raw(&self, group: &Group) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        for scalar in self.scalars() {
            let zeros =
                group.scalars().byte_len().checked_sub(scalar.len()).ok_or(Error::BadSignature)?;
            bytes.extend(core::iter::repeat_n(&0, zeros).chain(scalar));
        }
        Ok(bytes)
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_scalars(f, self.scalars())
    }
}
