//! The hash of GOST 34.311-95, which is GOST R 34.11-94 (RFC 5831), and its block cipher GOST 28147-89
//! (RFC 5830). Table look-ups depend on the message, so it is for public messages only.
//!
//! The `gost94` crate fixes the S-box when it is compiled, but a key of DSTU 4145 brings its own.
//!
//! A block is a little-endian number of 256 bits, which is held as four words with the lowest first.

use alloc::boxed::Box;
use core::{array, fmt};

use sha2::digest::block_api::BlockSizeUser;
use sha2::digest::consts::U32;
use sha2::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};

type Block = [u64; 4];

const BLOCK_LEN: usize = 32;

/// The RFC's C[3], which goes into the third key. The other two constants are zero.
const THIRD_KEY_CONSTANT: Block =
    [0xff00_ff00_ff00_ff00, 0x00ff_00ff_00ff_00ff, 0xff00_00ff_00ff_ff00, 0xff00_ffff_0000_00ff];

/// The substitution of GOST 34.311, which Ukraine's standards call a DKE: eight tables of sixteen values of 4 bits.
/// The first table is for the lowest 4 bits of a word, and of two values in a byte the first is the high half.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SBox(pub [u8; 64]);

impl SBox {
    /// DKE No. 1, which a key uses unless it carries another.
    pub const DEFAULT: Self = {
        const TABLES: [u64; 8] = [
            0xa9d6_eb45_f13c_7082,
            0x80c4_967b_231f_5ead,
            0xf658_eba4_c037_291d,
            0x38d9_6bf0_25ca_4e17,
            0xf8e9_720d_c615_b43a,
            0x2897_5f0b_c1de_a364,
            0x38b5_64ea_2c17_9fd0,
            0x123e_6db8_fac5_7904,
        ];
        let (mut bytes, mut i) = ([0; 64], 0);
        while i < 64 {
            bytes[i] = TABLES[i / 8].to_be_bytes()[i % 8];
            i += 1;
        }
        Self(bytes)
    };

    fn look_up(&self, table: usize, input: usize) -> u32 {
        u32::from(self.0[8 * table + input / 2] >> (4 - 4 * (input % 2)) & 15)
    }
}

impl fmt::Debug for SBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// A digest in the making.
#[derive(Clone)]
pub(crate) struct Gost34311 {
    /// For each byte of a word, its substitute in place, rotated left by 11 bits as a round goes on to do.
    round: Box<[[u32; 256]; 4]>,
    state: Block,
    /// Of all the blocks so far, modulo 2^256.
    sum: Block,
    /// The bytes since the last whole block.
    pending: [u8; BLOCK_LEN],
    /// The number of bytes so far.
    length: u64,
}

impl Gost34311 {
    pub fn with_sbox(sbox: &SBox) -> Self {
        let entry = |place: usize, byte: usize| {
            let substitute =
                sbox.look_up(2 * place + 1, byte / 16) << 4 | sbox.look_up(2 * place, byte % 16);
            substitute.rotate_left(8 * place as u32 + 11)
        };
        let round = Box::new(array::from_fn(|place| array::from_fn(|byte| entry(place, byte))));
        Self { round, state: [0; 4], sum: [0; 4], pending: [0; BLOCK_LEN], length: 0 }
    }

    /// Each word of the state, encrypted under its own key. The four go side by side, so that their
    /// look-ups overlap. The 32 rounds take the eight parts of a key forwards three times, and then backwards.
    fn encrypt_state(&self, keys: &[[u32; 8]; 4]) -> Block {
        let mut halves = self.state.map(|word| (word as u32, (word >> 32) as u32));
        for part in (0..24).map(|round| round % 8).chain((0..8).rev()) {
            for ((low, high), key) in halves.iter_mut().zip(keys) {
                let bytes = low.wrapping_add(key[part]).to_le_bytes();
                let mixed = (0..4).fold(*high, |sum, i| sum ^ self.round[i][usize::from(bytes[i])]);
                (*low, *high) = (mixed, *low);
            }
        }
        // The last round does not swap the halves.
        halves.map(|(high, low)| u64::from(high) << 32 | u64::from(low))
    }

    /// The RFC's step function χ.
    fn step(&mut self, message: Block) {
        let shift = |[a, b, c, d]: Block| [b, c, d, a ^ b];
        let (mut u, mut v) = (self.state, message);
        let keys = array::from_fn(|index| {
            if index == 2 {
                u = xor(u, THIRD_KEY_CONSTANT);
            }
            // The RFC's permutation P: part k of the key is byte k of each word.
            let words = xor(u, v).map(u64::to_le_bytes);
            (u, v) = (shift(u), shift(shift(v)));
            array::from_fn(|k| u32::from_le_bytes(words.map(|bytes| bytes[k])))
        });
        let encrypted = self.encrypt_state(&keys);
        self.state = mix(xor(self.state, mix(xor(message, mix(encrypted, 12)), 1)), 61);
    }

    fn absorb_pending(&mut self) {
        let block: Block = array::from_fn(|i| u64::from_le_bytes(self.pending.as_chunks().0[i]));
        let mut carry = false;
        for (sum, word) in self.sum.iter_mut().zip(block) {
            (*sum, carry) = sum.carrying_add(word, carry);
        }
        self.step(block);
        self.pending = [0; BLOCK_LEN];
    }

    /// Where in the block the next byte goes.
    fn position(&self) -> usize {
        self.length as usize % BLOCK_LEN
    }
}

fn xor(a: Block, b: Block) -> Block {
    array::from_fn(|i| a[i] ^ b[i])
}

/// The RFC's ψ, `count` times. Of the sixteen 16-bit parts of a block, it drops the lowest, and puts the sum of
/// parts 0, 1, 2, 3, 12 and 15 on top.
fn mix(block: Block, count: u32) -> Block {
    (0..count).fold(block, |[a, b, c, d], _| {
        let top = a ^ a >> 16 ^ a >> 32 ^ a >> 48 ^ d ^ d >> 48;
        [a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16 | top << 48]
    })
}

impl Default for Gost34311 {
    fn default() -> Self {
        Self::with_sbox(&SBox::DEFAULT)
    }
}

impl Update for Gost34311 {
    fn update(&mut self, data: &[u8]) {
        for &byte in data {
            self.pending[self.position()] = byte;
            self.length += 1;
            if self.position() == 0 {
                self.absorb_pending();
            }
        }
    }
}

impl FixedOutput for Gost34311 {
    /// A last block is padded with zeros. Then come the length in bits and the sum.
    fn finalize_into(mut self, digest: &mut Output<Self>) {
        if self.position() > 0 {
            self.absorb_pending();
        }
        self.step([self.length << 3, self.length >> 61, 0, 0]);
        self.step(self.sum);
        digest.copy_from_slice(self.state.map(u64::to_le_bytes).as_flattened());
    }
}

impl HashMarker for Gost34311 {}

impl OutputSizeUser for Gost34311 {
    type OutputSize = U32;
}

impl BlockSizeUser for Gost34311 {
    type BlockSize = U32;
}
