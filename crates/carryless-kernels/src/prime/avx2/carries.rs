//! From columns back to balanced limbs.
//!
//! Each of two passes keeps the low w bits of every lane, and adds the rest to the lane above. AVX2
//! cannot shift signed words right, so a bias makes the columns positive first: 2^63, and 2^(w−1) more
//! so that the bits that stay are a balanced limb plus 2^(w−1). The first pass turns the 2^63 into
//! 2^(63−w), which again keeps the sum positive and leaves its low w bits alone. The second turns that
//! into 2^(63−2w), which is subtracted with the 2^(w−1) at the end.

use super::lanes::Lanes;
use crate::prime::adx::Adx;

/// Carries through one vector of columns after another. What leaves the last is dropped.
pub(super) struct Carrier {
    width: Lanes,
    low_bits: Lanes,
    first_bias: Lanes,
    last_bias: Lanes,
    /// The carries out of the vector below, in each pass.
    below: [Lanes; 2],
}

impl Carrier {
    #[inline(always)]
    pub fn new(cpu: Adx, width: u32) -> Self {
        let half = 1 << (width - 1);
        let no_carries = [1 << (63 - width), 1 << (63 - 2 * width)];
        Self {
            width: Lanes::splat(cpu, width.into()),
            low_bits: Lanes::splat(cpu, 2 * half - 1),
            first_bias: Lanes::splat(cpu, half + (1 << 63)),
            last_bias: Lanes::splat(cpu, half + no_carries[1]),
            below: [Lanes::splat(cpu, no_carries[0]), Lanes::splat(cpu, no_carries[1])],
        }
    }

    /// The next four limbs.
    #[inline(always)]
    pub fn next(&mut self, columns: Lanes) -> Lanes {
        let mut value = columns + self.first_bias;
        for below in &mut self.below {
            let carries = value >> self.width;
            value = (value & self.low_bits) + carries.up_one(*below);
            *below = carries;
        }
        value - self.last_bias
    }
}
