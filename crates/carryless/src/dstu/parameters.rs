//! What a key of DSTU 4145 says beyond its point.

use alloc::vec::Vec;
use core::fmt;

use super::{Error, SBox};
use crate::Hash;
use crate::ec::Curve;

/// The order of the bytes in compressed points and in signatures. Each has its own object identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    /// That of Ukraine's authorities. A signature is r and then s, each with its lowest byte first.
    LittleEndian,
    /// Bouncy Castle's default. A signature is s and then r, each with its highest byte first.
    BigEndian,
}

impl ByteOrder {
    /// From big-endian to this order, or back.
    pub(crate) fn reorder(self, bytes: &mut [u8]) {
        if self == Self::LittleEndian {
            bytes.reverse();
        }
    }

    /// The same, on a copy.
    pub(crate) fn reordered(self, bytes: &[u8]) -> Vec<u8> {
        let mut copy = bytes.to_vec();
        self.reorder(&mut copy);
        copy
    }
}

impl fmt::Display for ByteOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::LittleEndian { "little-endian" } else { "big-endian" })
    }
}

/// A curve, a byte order, the hash that a key is meant for, and the S-box of GOST 34.311.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    curve: Curve,
    byte_order: ByteOrder,
    hash: Hash,
    sbox: SBox,
}

impl Parameters {
    /// Little-endian, for GOST 34.311 with the default S-box. The curve is one of [`Curve::all_dstu`], or any other of
    /// that form.
    ///
    /// # Errors
    ///
    /// [`Error::NotADstuCurve`].
    pub fn new(curve: &Curve) -> Result<Self, Error> {
        curve.check_dstu_form()?;
        let named = curve.name().is_none().then(|| Curve::all_dstu().find(|named| named == curve));
        let curve = named.flatten().unwrap_or_else(|| curve.clone());
        Ok(Self {
            curve,
            byte_order: ByteOrder::LittleEndian,
            hash: Hash::Gost34311,
            sbox: SBox::DEFAULT,
        })
    }

    /// The same, in another byte order.
    #[must_use]
    pub fn with_byte_order(self, byte_order: ByteOrder) -> Self {
        Self { byte_order, ..self }
    }

    /// The same, with another S-box.
    #[must_use]
    pub fn with_sbox(self, sbox: SBox) -> Self {
        Self { sbox, ..self }
    }

    /// The same, meant for another hash. A key's file names that hash, but the key can sign with any.
    ///
    /// # Errors
    ///
    /// [`Error::NotADstuHash`] unless it is GOST 34.311 or a Kupyna.
    pub fn with_hash(self, hash: Hash) -> Result<Self, Error> {
        match hash {
            Hash::Gost34311 | Hash::Kupyna256 | Hash::Kupyna384 | Hash::Kupyna512 => {
                Ok(Self { hash, ..self })
            }
            _ => Err(Error::NotADstuHash),
        }
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The order in which points and signatures are written.
    pub fn byte_order(&self) -> ByteOrder {
        self.byte_order
    }

    /// The hash that the key is meant for.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// The S-box of GOST 34.311.
    pub fn sbox(&self) -> &SBox {
        &self.sbox
    }

    pub(super) fn on(&self, curve: Curve) -> Self {
        Self { curve, ..*self }
    }
}
