//! Arithmetic on several elements at once, one in each *lane*.
//!
//! The formulas for curves are written so that their products come in independent pairs, or in fours. A vector
//! register of that many lanes then does them all in the time of one. Other back ends do a pair in turn.

/// The most lanes that a job can have.
pub const MOST_LANES: usize = 4;

/// The words that an element of this many must be given in [`LaneArithmetic`].
pub const fn padded_words(words: usize) -> usize {
    if cfg!(simd) { words.next_multiple_of(2) } else { words }
}

/// Arithmetic on two or four elements at once. Each method is constant time.
///
/// Where a method takes an array with an entry for each lane, a shorter array is repeated and a longer one is cut.
pub trait LaneArithmetic {
    /// An element in each lane, which may be only partly reduced.
    type Value: Copy;
    /// The number of lanes.
    const LANES: usize;

    /// Each slice holds an element, padded with zeros to [`padded_words`] or more.
    fn load<const N: usize>(&self, elements: [&[u64]; N]) -> Self::Value;
    /// Writes the canonical elements of the first two lanes into slices that are zero.
    fn store(&self, value: &Self::Value, elements: [&mut [u64]; 2]);
    /// Writes the element of one lane into a slice that is zero. It may be any polynomial of as many words as a
    /// canonical one.
    fn store_unreduced(&self, value: &Self::Value, lane: usize, element: &mut [u64]);
    /// Takes one entry of `table` for each lane, reading every entry.
    ///
    /// An entry is two elements, such as the coordinates of a point, each padded to whole *blocks* of two words. If the table
    /// `is_shared`, the lanes choose among the same entries. Otherwise each has its own, and the table has each block once
    /// for every lane before the next block.
    fn look_up<const N: usize>(
        &self,
        table: &[u64],
        is_shared: bool,
        indices: [u32; N],
    ) -> [Self::Value; 2];
    /// The sums.
    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    /// The products.
    #[inline(always)]
    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        self.mul_unless_one(a, b, false)
    }
    /// The products. `is_one` is public, and promises that the second element of `a` is 1, so
    /// that a back end that works in turn can skip that product.
    fn mul_unless_one(&self, a: &Self::Value, b: &Self::Value, is_one: bool) -> Self::Value;
    /// The squares.
    fn square(&self, a: &Self::Value) -> Self::Value;
    /// For two lanes only: element `I` of `a`, and element `J` of `b`.
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    /// Each element ANDed with its mask, which is zero or all ones.
    fn mask<const N: usize>(&self, a: &Self::Value, masks: [u64; N]) -> Self::Value;
}

/// A computation that is compiled for each kind of [`LaneArithmetic`].
pub trait LaneJob {
    /// The result.
    type Output;
    /// Whether the job is a short loop that runs for long, so that it pays to compile it again with
    /// its products inlined.
    const IS_HOT: bool;
    /// Whether the job takes as many lanes as `Modulus::most_lanes` gives. If not, it gets two.
    const IS_WIDE: bool = false;

    /// Must be `#[inline(always)]`, as must all that it calls with `field`.
    fn run<F: LaneArithmetic>(self, field: &F) -> Self::Output;
}
