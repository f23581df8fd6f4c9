//! The indices of a batch of look-ups, as the shuffles take them.

/// The look-ups in a batch, and the fewest entries in a table.
pub const BATCH: usize = 16;

/// The most bits in an index. The number of its group is a byte.
pub const MAX_WIDTH: u32 = 12;

/// The indices of a batch. In each half, byte j belongs to look-up j.
#[derive(Clone, Copy, Default)]
pub struct Indices {
    /// The low four bits of each index, which are its place in its group.
    pub(super) places: u128,
    /// The other bits, which number the group.
    pub(super) groups: u128,
}

impl Indices {
    /// Takes up to [`BATCH`] indices. Any that are missing are 0.
    #[inline(always)]
    pub fn take(indices: impl Iterator<Item = u32>) -> Self {
        let (mut places, mut groups) = ([0; BATCH], [0; BATCH]);
        for ((place, group), index) in places.iter_mut().zip(&mut groups).zip(indices) {
            (*place, *group) = (index as u8 & 15, (index >> 4) as u8);
        }
        Self { places: u128::from_le_bytes(places), groups: u128::from_le_bytes(groups) }
    }

    /// Sets one bit, at `position`, in every index: look-up j gets bit 15 − j of `bits`.
    #[inline(always)]
    pub fn set_bits(&mut self, position: u32, bits: u16) {
        // The product has copies of the byte, 9 bits apart, so bit 7 − j of copy j is the top bit of byte j.
        let spread = |byte: u8| {
            u128::from(
                u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101,
            )
        };
        let [high, low] = bits.to_be_bytes();
        let bytes = spread(high) | spread(low) << 64;
        match position.checked_sub(4) {
            None => self.places |= bytes << position,
            Some(position) => self.groups |= bytes << position,
        }
    }
}
