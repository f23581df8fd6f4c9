//! The two fields that transforms run in, and the constants of the butterflies there.

use crate::portable::product64;

/// A field that has Cantor's basis, as its degree is a power of two. An element is its coefficients, in words.
#[derive(Clone, Copy, PartialEq)]
pub enum TransformField {
    /// GF(2^64) modulo x^64 + x^4 + x^3 + x + 1.
    OneWord,
    /// GCM's field, GF(2^128) modulo x^128 + x^7 + x^2 + x + 1. It is for vector back ends only.
    TwoWords,
}

impl TransformField {
    /// The words in an element.
    pub const fn width(self) -> usize {
        self as usize + 1
    }

    /// The modulus without its leading term.
    pub const fn tail(self) -> u64 {
        match self {
            Self::OneWord => 0x1b,
            Self::TwoWords => 0x87,
        }
    }

    const fn times_x64(self, a: u128) -> u128 {
        match self {
            Self::OneWord => {
                let once = product64(a as u64, self.tail());
                (once ^ product64((once >> 64) as u64, self.tail())) as u64 as u128
            }
            Self::TwoWords => a << 64 ^ product64((a >> 64) as u64, self.tail()),
        }
    }

    const fn square(self, a: u128) -> u128 {
        let (low, high) =
            (product64(a as u64, a as u64), product64((a >> 64) as u64, (a >> 64) as u64));
        let upper = self.times_x64(high) ^ low >> 64;
        self.times_x64(upper) ^ low as u64 as u128
    }

    /// β₁ to β₃₂. In GF(2^m), s_(m−1) is the trace, so any element of trace 1 can be β_(m−1), and the rest follow.
    const fn cantor_basis(self) -> [u128; 32] {
        let (mut beta, mut i) = match self {
            Self::OneWord => (1 << 61, 63),
            Self::TwoWords => (1 << 121, 127),
        };
        let mut basis = [0; 32];
        while i > 0 {
            if i <= basis.len() {
                basis[i - 1] = beta;
            }
            (beta, i) = (self.square(beta) ^ beta, i - 1);
        }
        assert!(beta == 1);
        basis
    }
}

/// The constant w of each block, when the points are cut into blocks of any one size 2^(i+1). For block j that is sᵢ at
/// its first point, which is point 2j whatever i is. So it is the sum of βₖ₊₁ over the bits k of j.
///
/// An entry has `N` words: w, and then in the larger field w·x^64.
pub(super) struct Twiddles<const N: usize, const COUNT: usize> {
    of_bits: [[u64; N]; 32],
    pub first: [[u64; N]; COUNT],
}

pub(super) static ONE_WORD: Twiddles<1, 512> = Twiddles::new(TransformField::OneWord);
#[cfg(simd)]
pub(super) static TWO_WORDS: Twiddles<4, 256> = Twiddles::new(TransformField::TwoWords);

impl<const N: usize, const COUNT: usize> Twiddles<N, COUNT> {
    const fn new(field: TransformField) -> Self {
        let (mut table, basis) =
            (Self { of_bits: [[0; N]; 32], first: [[0; N]; COUNT] }, field.cantor_basis());
        let mut index = 0;
        while index < basis.len() {
            let (w, shifted) = (basis[index], field.times_x64(basis[index]));
            let words = [w as u64, (w >> 64) as u64, shifted as u64, (shifted >> 64) as u64];
            table.of_bits[index].copy_from_slice(words.split_at(N).0);
            index += 1;
        }
        index = 0;
        while index < COUNT {
            table.first[index] = table.get(index);
            index += 1;
        }
        table
    }

    /// The entry of any block.
    pub const fn get(&self, mut index: usize) -> [u64; N] {
        let mut sum = [0; N];
        while index > 0 {
            let mut word = 0;
            while word < N {
                sum[word] ^= self.of_bits[index.trailing_zeros() as usize][word];
                word += 1;
            }
            index &= index - 1;
        }
        sum
    }
}
