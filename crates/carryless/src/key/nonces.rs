//! The nonces of RFC 6979 (Pornin, 2013), section 3.2: the output of an HMAC_DRBG that is seeded with
//! the private key and the digest.

use hmac::{KeyInit, Mac, SimpleHmac};
use sha2::Digest;
use sha2::digest::block_api::BlockSizeUser;
use zeroize::Zeroizing;

use super::error::Error;
use super::group::{Buffer, PrimeOrderGroup};
use crate::Hash;
use crate::hash::WithDigest;

/// Room for a digest of any hash.
type Block = Zeroizing<[u8; 64]>;

/// Half of the candidates or more are in range, and such a nonce fails about twice in q tries. So only
/// a toy group can use these up.
const MOST_CANDIDATES: usize = 4000;

/// The candidates for the nonce of one signature. The state is wiped on drop.
pub(crate) struct Nonces {
    hash: Hash,
    /// The RFC's K.
    key: Block,
    /// The RFC's V.
    value: Block,
    is_first: bool,
}

impl Nonces {
    /// In the RFC the parts of `seed` are the private key, the digest modulo the order, and the additional data of
    /// section 3.6. Any other scheme starts it with a label, so that no nonce serves two schemes.
    pub fn new(hash: Hash, seed: &[&[u8]]) -> Self {
        let hash = hash.for_nonces();
        let mut nonces = Self { hash, key: [0; 64].into(), value: [1; 64].into(), is_first: true };
        nonces.reseed(0, seed);
        nonces.reseed(1, seed);
        nonces
    }

    /// What `attempt` makes of the first nonce from 1 to q − 1 that it does not reject.
    #[inline(always)]
    pub fn first_that_serves<G: PrimeOrderGroup, T>(
        &mut self,
        group: &G,
        mut attempt: impl FnMut(&G::Scalar) -> Option<T>,
    ) -> Result<T, Error> {
        for _ in 0..MOST_CANDIDATES {
            let candidate = G::SecretBytes::filled(group.scalar_len(), |bytes| {
                self.fill(bytes, group.order_bits())
            });
            let Some(nonce) = group.read_scalar(candidate.bytes()) else { continue };
            if let Some(result) = attempt(&nonce) {
                return Ok(result);
            }
        }
        Err(Error::NoSignature)
    }

    /// Writes the next candidate: a big-endian integer below 2^`order_bits`, in as many bytes as that
    /// takes.
    fn fill(&mut self, candidate: &mut [u8], order_bits: u32) {
        if !core::mem::take(&mut self.is_first) {
            self.reseed(0, &[]);
        }
        for piece in candidate.chunks_mut(self.hash.digest_len()) {
            self.value = self.mac(&[], &[]);
            piece.copy_from_slice(&self.value[..piece.len()]);
        }
        drop_spare_bits(candidate, order_bits);
    }

    /// K = HMAC_K(V ‖ `separator` ‖ `seed`), and then V = HMAC_K(V).
    fn reseed(&mut self, separator: u8, seed: &[&[u8]]) {
        self.key = self.mac(&[separator], seed);
        self.value = self.mac(&[], &[]);
    }

    /// HMAC_K(V ‖ `separator` ‖ `seed`).
    fn mac(&self, separator: &[u8], seed: &[&[u8]]) -> Block {
        self.hash.with_digest(MacOf { state: self, separator, seed })
    }
}

/// The RFC's `bits2int`, for bytes that are as many as the order's: only the leftmost `order_bits` bits
/// count, so the spare ones are shifted out on the right.
pub(super) fn drop_spare_bits(bytes: &mut [u8], order_bits: u32) {
    let (spare_bits, mut previous) = (order_bits.wrapping_neg() % 8, 0);
    for byte in bytes {
        let pair = u16::from_be_bytes([core::mem::replace(&mut previous, *byte), *byte]);
        *byte = (pair >> spare_bits) as u8;
    }
}

struct MacOf<'a> {
    state: &'a Nonces,
    separator: &'a [u8],
    seed: &'a [&'a [u8]],
}

impl WithDigest for MacOf<'_> {
    type Output = Block;

    fn run<D: Digest + BlockSizeUser>(self) -> Block {
        let (length, mut output) = (<D as Digest>::output_size(), Block::new([0; 64]));
        let mut mac = SimpleHmac::<D>::new_from_slice(&self.state.key[..length])
            .expect("HMAC takes a key of any length");
        mac.update(&self.state.value[..length]);
        mac.update(self.separator);
        self.seed.iter().for_each(|part| mac.update(part));
        output[..length].copy_from_slice(&mac.finalize().into_bytes());
        output
    }
}
