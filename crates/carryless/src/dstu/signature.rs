//! A signature as bytes: one number with r in its low half and s in its high half (section 5.10).

use alloc::vec::Vec;

use der::asn1::OctetStringRef;
use der::{Decode, Encode};

use super::{ByteOrder, Error, Parameters, Signature};

impl Signature {
    /// r and s, big-endian, each in as few bytes as it needs but at least one.
    pub fn scalars(&self) -> [&[u8]; 2] {
        self.halves()
    }

    /// Reads the bare form. The signer chooses the length of its halves, and the bytes do not show their order.
    ///
    /// # Errors
    ///
    /// [`Error::MalformedDstuSignature`], or [`Error::BadSignature`] if a half is too large for any curve.
    pub fn from_raw(bytes: &[u8], order: ByteOrder) -> Result<Self, Error> {
        if bytes.is_empty() || bytes.len() % 2 == 1 {
            return Err(Error::MalformedDstuSignature);
        }
        let bytes = order.reordered(bytes);
        let (s, r) = bytes.split_at(bytes.len() / 2);
        Self::from_scalars(r, s)
    }

    /// The bare form, in the byte order of the parameters. Each half is as long as the order of the curve.
    ///
    /// # Errors
    ///
    /// [`Error::BadSignature`] if a half does not fit, so that this is no signature on that curve.
    pub fn to_raw(&self, parameters: &Parameters) -> Result<Vec<u8>, Error> {
        let mut bytes = self.side_by_side(parameters)?.to_vec();
        bytes.rotate_left(parameters.curve().scalar_len());
        parameters.byte_order().reorder(&mut bytes);
        Ok(bytes)
    }

    /// Reads the bare form from an OCTET STRING in strict DER, as certificates and Bouncy Castle have it.
    ///
    /// # Errors
    ///
    /// As for [`Signature::from_raw`].
    pub fn from_der(bytes: &[u8], order: ByteOrder) -> Result<Self, Error> {
        let raw = <&OctetStringRef>::from_der(bytes).map_err(|_| Error::MalformedDstuSignature)?;
        Self::from_raw(raw.as_bytes(), order)
    }

    /// The bare form in an OCTET STRING.
    ///
    /// # Errors
    ///
    /// As for [`Signature::to_raw`].
    pub fn to_der(&self, parameters: &Parameters) -> Result<Vec<u8>, Error> {
        let raw = self.to_raw(parameters)?;
        OctetStringRef::new(&raw)
            .and_then(|octets| octets.to_der())
            .map_err(|_| Error::BadSignature)
    }
}
