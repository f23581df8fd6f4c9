//! GF(2^64) modulo x^64 + x^4 + x^3 + x + 1, and the constants of the butterflies.

use crate::portable::product64;

/// The remainder of `low` + `high`·x^64, where `high` is below 2^63. `left` and `right` shift the words of a value.
///
/// x^64 is (1 + x)(1 + x³). The product of `high` with that overflows by its top bits, which are folded in first.
#[inline(always)]
pub(super) fn reduce<V: Copy + core::ops::BitXor<Output = V>>(
    [low, high]: [V; 2],
    left: impl Fn(V, u32) -> V,
    right: impl Fn(V, u32) -> V,
) -> V {
    let folded = high ^ right(high, 61) ^ right(high, 60);
    let once = folded ^ left(folded, 1);
    low ^ once ^ left(once, 3)
}

const fn square(a: u64) -> u64 {
    let product = product64(a, a);
    let folded = product64((product >> 64) as u64, 0x1b);
    (product ^ folded ^ product64((folded >> 64) as u64, 0x1b)) as u64
}

/// s₆₃ is the trace, so any element of trace 1 can be β₆₃, and the rest follow. x^61 has trace 1.
const CANTOR_BASIS: [u64; 64] = {
    let (mut basis, mut i) = ([1 << 61; 64], 63);
    while i > 0 {
        basis[i - 1] = square(basis[i]) ^ basis[i];
        i -= 1;
    }
    assert!(basis[0] == 1);
    basis
};

/// The constant w of block `index`, when the points are cut into blocks of any one size 2^(i+1). That is sᵢ at the
/// block's first point, which is point 2·`index` whatever i is.
pub(super) const fn twiddle(mut index: usize) -> u64 {
    let mut sum = 0;
    while index > 0 {
        sum ^= CANTOR_BASIS[index.trailing_zeros() as usize + 1];
        index &= index - 1;
    }
    sum
}

/// The first values of [`twiddle`], which is additive in the bits of its index.
pub(super) static TWIDDLES: [u64; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < table.len() {
        table[index] = twiddle(index);
        index += 1;
    }
    table
};
