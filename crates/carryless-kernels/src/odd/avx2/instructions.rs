//! Two AVX2 instructions whose intrinsics the compiler turns into slower code.

use crate::simd::instruction;

instruction! {
    /// The high halves of the products of unsigned 16-bit lanes. From the intrinsic, the compiler
    /// widens the lanes and triples the work.
    mul_high = "vpmulhuw {}, {}, {}"
}

instruction! {
    /// In each word, the product of the low halves. From the intrinsic, the compiler can lose sight of
    /// the operands' width, and then makes each product from three.
    mul_low_halves = "vpmuludq {}, {}, {}"
}
