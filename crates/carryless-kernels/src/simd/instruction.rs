//! AVX2 instructions as assembly, for where the compiler turns an intrinsic into slower code.

/// Declares a function of two vectors, from a template whose operands are the result and those two.
macro_rules! instruction {
    ($(#[$doc:meta])* $name:ident = $template:literal) => {
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = "avx2")]
        pub(super) fn $name(
            a: core::arch::x86_64::__m256i,
            b: core::arch::x86_64::__m256i,
        ) -> core::arch::x86_64::__m256i {
            let result;
            // SAFETY: this is one AVX2 instruction on registers.
            unsafe {
                core::arch::asm!(
                    $template,
                    lateout(ymm_reg) result, in(ymm_reg) a, in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
pub(crate) use instruction;
