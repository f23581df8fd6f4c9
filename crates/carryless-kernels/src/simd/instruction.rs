//! Vector instructions as assembly, for where the compiler turns an intrinsic into slower code.

/// Declares a function of two vectors, from a template whose operands are the result and those two. It is for AVX2, or with
/// `512` in front for AVX-512.
macro_rules! instruction {
    ($(#[$doc:meta])* $name:ident = $template:literal) => {
        instruction!("avx2" __m256i ymm_reg, $(#[$doc])* $name = $template);
    };
    ($(#[$doc:meta])* 512 $name:ident = $template:literal) => {
        instruction!("avx512bw" __m512i zmm_reg, $(#[$doc])* $name = $template);
    };
    ($feature:literal $Vector:ident $class:ident, $(#[$doc:meta])* $name:ident = $template:literal) => {
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn $name(
            a: core::arch::x86_64::$Vector,
            b: core::arch::x86_64::$Vector,
        ) -> core::arch::x86_64::$Vector {
            let result;
            // SAFETY: this is one instruction on registers, of a set that is enabled here.
            unsafe {
                core::arch::asm!(
                    $template,
                    lateout($class) result, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
pub(crate) use instruction;
