//! HMAC (RFC 2104) with a key that is as long as a digest and serves several short messages, as in the making of a nonce.

use hmac::{KeyInit, Mac, SimpleHmac};
use sha2::Digest;
use sha2::digest::block_api::BlockSizeUser;

use super::{Hash, WithDigest};

/// HMAC with one key.
pub(crate) trait KeyedMac {
    fn new(hash: Hash, key: &[u8]) -> Self;
    /// Replaces `value` by the tag of the message that is `value`, `separator` and the parts of `rest`. `key` is the one that
    /// this was made with.
    fn replace(&self, key: &[u8], value: &mut [u8], separator: &[u8], rest: &[&[u8]]);
}

/// Work that needs the HMAC of a [`Hash`](enum@Hash).
pub(crate) trait WithMac: Sized {
    fn run<M: KeyedMac>(self);

    /// With the fastest code for this hash.
    fn run_with(self, hash: Hash) {
        match hash {
            #[cfg(feature = "std")]
            Hash::Sha256 => self.run::<sha256::Sha256Mac>(),
            _ => self.run::<AnyMac>(),
        }
    }
}

/// For any hash. It keeps nothing of the key, which spares a small device's stack.
struct AnyMac(Hash);

impl KeyedMac for AnyMac {
    fn new(hash: Hash, _: &[u8]) -> Self {
        Self(hash)
    }

    fn replace(&self, key: &[u8], value: &mut [u8], separator: &[u8], rest: &[&[u8]]) {
        self.0.with_digest(Tag { key, value, separator, rest });
    }
}

/// The arguments of [`KeyedMac::replace`].
struct Tag<'a> {
    key: &'a [u8],
    value: &'a mut [u8],
    separator: &'a [u8],
    rest: &'a [&'a [u8]],
}

impl WithDigest for Tag<'_> {
    fn run<D: Digest + BlockSizeUser>(self) {
        // With lengths that the compiler knows, the code for a long key is left out.
        let length = <D as Digest>::output_size();
        let (key, value) = (&self.key[..length], &mut self.value[..length]);
        let mut mac = SimpleHmac::<D>::new_from_slice(key).expect("HMAC takes a key of any length");
        for part in [&[value, self.separator], self.rest].into_iter().flatten() {
            mac.update(part);
        }
        value.copy_from_slice(&mac.finalize().into_bytes());
    }
}

#[cfg(feature = "std")]
mod sha256 {
    use sha2::block_api::compress256;

    /// The state before the first block (FIPS 180-4, section 5.3.3).
    const START: [u32; 8] = [
        0x6a09_e667,
        0xbb67_ae85,
        0x3c6e_f372,
        0xa54f_f53a,
        0x510e_527f,
        0x9b05_688c,
        0x1f83_d9ab,
        0x5be0_cd19,
    ];

    /// HMAC-SHA-256 straight on the compression function. On messages this short, the buffers of the general code take as long
    /// as the hashing. Doing without them saves a sixth of a signature on a small curve.
    pub struct Sha256Mac {
        /// The states of the inner and the outer hash after their first blocks, which depend only on the key.
        states: [[u32; 8]; 2],
    }

    impl super::KeyedMac for Sha256Mac {
        #[inline(always)]
        fn new(_: super::Hash, key: &[u8]) -> Self {
            let (mut states, mut padded_key) = ([START; 2], [0; 64]);
            padded_key[..32].copy_from_slice(key);
            for (state, pad) in states.iter_mut().zip([0x36, 0x5c]) {
                let mut block = [[0; 64]];
                for (out, key) in block[0].iter_mut().zip(padded_key) {
                    *out = key ^ pad;
                }
                compress256(state, &block);
            }
            Self { states }
        }

        #[inline(always)]
        fn replace(&self, _: &[u8], value: &mut [u8], separator: &[u8], rest: &[&[u8]]) {
            finish(self.states[0], value, core::iter::once(separator).chain(rest.iter().copied()));
            finish(self.states[1], value, core::iter::empty());
        }
    }

    /// Replaces `value` by the digest of the one block that `state` has taken in, then `value`, and then `rest`.
    #[inline(always)]
    fn finish<'a>(mut state: [u32; 8], value: &mut [u8], rest: impl Iterator<Item = &'a [u8]>) {
        let (mut block, mut length) = ([[0; 64]], 64 + 32);
        block[0][..32].copy_from_slice(value);
        for &byte in rest.flatten() {
            block[0][length % 64] = byte;
            length += 1;
            if length % 64 == 0 {
                compress256(&mut state, &core::mem::replace(&mut block, [[0; 64]]));
            }
        }
        // The padding is a one bit, zeros, and the length in bits.
        block[0][length % 64] = 0x80;
        if length % 64 >= 56 {
            compress256(&mut state, &core::mem::replace(&mut block, [[0; 64]]));
        }
        block[0][56..].copy_from_slice(&(8 * length as u64).to_be_bytes());
        compress256(&mut state, &block);
        value.copy_from_slice(state.map(u32::to_be_bytes).as_flattened());
    }

    #[test]
    fn agrees_with_the_general_code_at_every_length_round_two_blocks() {
        use super::{AnyMac, Hash, KeyedMac};

        let bytes: [u8; 200] = core::array::from_fn(|i| (i * i + 7) as u8);
        let key = &bytes[100..132];
        for length in 0..=bytes.len() {
            let (mut ours, mut theirs) = ([9; 32], [9; 32]);
            let (separator, rest) = (&bytes[..length / 3], [&bytes[length / 3..length]]);
            Sha256Mac::new(Hash::Sha256, key).replace(key, &mut ours, separator, &rest);
            AnyMac::new(Hash::Sha256, key).replace(key, &mut theirs, separator, &rest);
            assert_eq!(ours, theirs, "{length}");
        }
    }
}
