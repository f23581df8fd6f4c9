//! What a kernel for products modulo p does.

/// Montgomery's products on integers of n words.
pub(super) trait Kernel {
    /// p, whose length is a constant if the kernel is unrolled.
    fn modulus(&self) -> &[u64];
    /// Replaces `value` by value·factor/R mod p. One of them is below p.
    fn mul(&mut self, value: &mut [u64], factor: &[u64]);
    /// Replaces `value`, which is below p, by value²/R mod p.
    fn square(&mut self, value: &mut [u64]);
    /// Adds the integer a·b to the 2n words of `sum`, and returns the carry out.
    fn add_product(&mut self, sum: &mut [u64], a: &[u64], b: &[u64]) -> bool;
}
