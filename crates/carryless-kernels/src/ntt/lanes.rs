//! Arithmetic modulo q on the eight lanes of a register.
//!
//! Reductions are lazy, so each operation says below which multiple of q its values lie.

use super::prime::Factor;

/// The residues in a vector.
pub const LANES: usize = 8;

/// Eight residues in memory.
pub type Vector = [u32; LANES];

/// An instruction set, together with q. Every method must be `#[inline(always)]`.
pub(super) trait Lanes: Copy {
    /// Eight integers of 32 bits.
    type Register: Copy;
    /// Eight integers of 64 bits.
    type Wide: Copy;

    fn load(self, vector: &Vector) -> Self::Register;
    fn store(self, a: Self::Register) -> Vector;
    fn splat(self, value: u32) -> Self::Register;
    fn q(self) -> Self::Register;
    fn twice_q(self) -> Self::Register;

    /// The sum modulo R.
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The difference modulo R.
    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Takes `bound`, which is below 2^31, off each lane that is not below it.
    fn sub_if_above(self, a: Self::Register, bound: Self::Register) -> Self::Register;
    /// The low half of each product.
    fn mul_low(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The high half of each product. All lanes of `b` are equal.
    fn mul_high(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn load_wide(self, words: &[u64; LANES]) -> Self::Wide;
    /// Adds `factor` times the first eight of `window`. The ninth is read but not used.
    fn add_products(self, sums: Self::Wide, window: &[u32; LANES + 1], factor: u32) -> Self::Wide;
    /// Takes 2q·R off each lane that is not below it.
    fn shrink(self, sums: Self::Wide) -> Self::Wide;
    /// Montgomery's step: takes values below 2q·R to their quotients by R modulo q, below 3q.
    fn divide_by_radix(self, sums: Self::Wide) -> Self::Register;

    /// From below 4q to below 2q.
    #[inline(always)]
    fn below_twice_q(self, a: Self::Register) -> Self::Register {
        self.sub_if_above(a, self.twice_q())
    }

    /// From below 2q to below q.
    #[inline(always)]
    fn below_q(self, a: Self::Register) -> Self::Register {
        self.sub_if_above(a, self.q())
    }

    /// a − b + 2q, which is below 4q if both are below 2q.
    #[inline(always)]
    fn difference(self, a: Self::Register, b: Self::Register) -> Self::Register {
        self.sub(self.add(a, self.twice_q()), b)
    }

    #[inline(always)]
    fn splat_factor(self, factor: Factor) -> [Self::Register; 2] {
        [self.splat(factor.value), self.splat(factor.quotient)]
    }

    /// Any `a` times a [`Factor`], below 2q.
    #[inline(always)]
    fn mul(self, a: Self::Register, [value, quotient]: [Self::Register; 2]) -> Self::Register {
        self.sub(self.mul_low(a, value), self.mul_low(self.mul_high(a, quotient), self.q()))
    }
}
