//! Zigbee's hash: the construction of Matyas, Meyer and Oseas on AES-128 (Zigbee specification, annex B.6).
//!
//! The state H starts as zero, and each block M of the padded message makes it AES_H(M) ⊕ M. It is constant
//! time, as the `aes` crate is, so it may be given secrets.

use aes::Aes128Enc;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use sha2::digest::block_api::BlockSizeUser;
use sha2::digest::consts::U16;
use sha2::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use zeroize::Zeroizing;

const BLOCK_LEN: usize = 16;

/// A digest in the making. It is wiped on drop.
#[derive(Clone, Default)]
pub(crate) struct AesMmo {
    state: Zeroizing<[u8; BLOCK_LEN]>,
    /// The bytes since the last whole block.
    block: Zeroizing<[u8; BLOCK_LEN]>,
    /// The number of bytes so far.
    length: u64,
}

impl AesMmo {
    /// Where in the block the next byte goes.
    fn position(&self) -> usize {
        self.length as usize % BLOCK_LEN
    }

    fn compress(&mut self) {
        let cipher = Aes128Enc::new((&*self.state).into());
        cipher.encrypt_block_b2b((&*self.block).into(), (&mut *self.state).into());
        self.state.iter_mut().zip(*self.block).for_each(|(state, byte)| *state ^= byte);
    }
}

impl Update for AesMmo {
    fn update(&mut self, mut data: &[u8]) {
        while !data.is_empty() {
            let start = self.position();
            let (piece, rest) = data.split_at(data.len().min(BLOCK_LEN - start));
            self.block[start..start + piece.len()].copy_from_slice(piece);
            (self.length, data) = (self.length + piece.len() as u64, rest);
            if self.position() == 0 {
                self.compress();
            }
        }
    }
}

impl FixedOutput for AesMmo {
    /// The padding is a 1 bit, zeros, and the length in bits: in two bytes if it fits, and otherwise in four
    /// with two zero bytes after them. The standard ends at 2^32 bits. Past that, the next 16 bits of the
    /// length take the place of those zeros.
    fn finalize_into(mut self, digest: &mut Output<Self>) {
        let [_, _, top, high, a, b, c, d] = (self.length << 3).to_be_bytes();
        let ending: &[u8] = if self.length < 1 << 13 { &[c, d] } else { &[a, b, c, d, top, high] };
        self.update(&[0x80]);
        let zeros = (2 * BLOCK_LEN - self.position() - ending.len()) % BLOCK_LEN;
        self.update(&[0; BLOCK_LEN][..zeros]);
        self.update(ending);
        digest.copy_from_slice(&*self.state);
    }
}

impl HashMarker for AesMmo {}

impl OutputSizeUser for AesMmo {
    type OutputSize = U16;
}

impl BlockSizeUser for AesMmo {
    type BlockSize = U16;
}
