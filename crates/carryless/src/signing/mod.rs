//! What DSA and ECDSA share: nonces, the DER of a signature, and the methods and traits of their keys.

pub(crate) mod traits;

use core::fmt;

use crypto_bigint::{Encoding, Unsigned};
use der::Sequence;
use der::asn1::UintRef;
use rfc6979::KGenerator;
use sha2::Digest;
use sha2::digest::block_api::BlockSizeUser;

pub(crate) use self::traits::{key_accessors, signature_traits};
use crate::Hash;
use crate::hash::WithDigest;

#[derive(Sequence)]
pub(crate) struct SignatureValue<'a> {
    pub r: UintRef<'a>,
    pub s: UintRef<'a>,
}

impl<'a> SignatureValue<'a> {
    pub fn new(r: &'a [u8], s: &'a [u8]) -> der::Result<Self> {
        Ok(Self { r: UintRef::new(r)?, s: UintRef::new(s)? })
    }
}

pub(crate) fn debug_scalars(f: &mut fmt::Formatter<'_>, scalars: [&[u8]; 2]) -> fmt::Result {
    let [r, s] = scalars.map(|bytes| {
        fmt::from_fn(move |f| bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")))
    });
    write!(f, "Signature(0x{r}, 0x{s})")
}

/// The nonces of RFC 6979 for one digest. The key is as long as the order.
pub(crate) struct Nonces<'a, U> {
    pub order: &'a U,
    pub key: &'a [u8],
    pub digest: &'a [u8],
    pub entropy: &'a [u8],
}

impl<U: Unsigned + Encoding> Nonces<'_, U> {
    /// Hands `sign` one after another until it has a result. `buffer` is as long as the order.
    pub fn find<T>(
        self,
        hash: Hash,
        buffer: &mut [u8],
        mut sign: impl FnMut(&[u8]) -> Option<T>,
    ) -> T {
        hash.with_digest(Search { nonces: self, buffer, sign: &mut sign })
    }
}

struct Search<'a, U, T> {
    nonces: Nonces<'a, U>,
    buffer: &'a mut [u8],
    sign: &'a mut dyn FnMut(&[u8]) -> Option<T>,
}

impl<U: Unsigned + Encoding, T> WithDigest for Search<'_, U, T> {
    type Output = T;

    fn run<D: Digest + BlockSizeUser>(self) -> T {
        let Nonces { order, key, digest, entropy } = self.nonces;
        let mut generator = KGenerator::<D, _>::new(key, digest, entropy, order);
        loop {
            generator.fill_next_k(self.buffer);
            if let Some(result) = (self.sign)(self.buffer) {
                return result;
            }
        }
    }
}
