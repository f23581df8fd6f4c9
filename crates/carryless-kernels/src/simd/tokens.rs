//! Tokens: values that take no space, and exist only if the CPU has an instruction set.

/// Whether the CPU has all of these features. On Arm, `cpufeatures` finds none on Windows or FreeBSD.
#[cfg(all(simd_arm, feature = "std"))]
macro_rules! is_detected {
    ($($feature:tt),*) => { $(std::arch::is_aarch64_feature_detected!($feature))&&* };
}

#[cfg(not(all(simd_arm, feature = "std")))]
macro_rules! is_detected {
    ($($feature:tt),*) => {{
        cpufeatures::new!(detection, $($feature),*);
        detection::get()
    }};
}

pub(crate) use is_detected;

/// Declares a token, given the name of its back end and the CPU features that it proves.
macro_rules! token {
    ($Token:ident, $name:literal, $($feature:tt),*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $Token(pub(super) ());

        impl $Token {
            #[inline]
            pub fn detect() -> Option<Self> {
                is_detected!($($feature),*).then_some(Self(()))
            }

            pub fn name(self) -> &'static str {
                $name
            }
        }
    };
}

cfg_select! {
    simd_x86 => {
        token!(Pclmulqdq, "pclmulqdq", "pclmulqdq", "sse4.1", "ssse3");
        #[cfg(not(feature = "valgrind"))]
        token!(Vpclmulqdq, "vpclmulqdq", "vpclmulqdq", "pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2");
        #[cfg(feature = "valgrind")]
        token!(Vpclmulqdq, "vpclmulqdq", "pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2");

        // Every CPU that has both AVX-512 and VPCLMULQDQ has the others too.
        token!(
            Avx512, "avx512", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512ifma", "gfni",
            "vpclmulqdq", "pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2"
        );

        /// AVX2 with a carry-less product of only 128 bits. It is no back end: `pclmulqdq` and `vpclmulqdq`
        /// both take it, where the CPU has it, for the byte shuffles of matrices.
        #[derive(Clone, Copy)]
        pub(crate) struct Avx2(pub(super) ());

        impl Avx2 {
            #[inline]
            pub fn detect() -> Option<Self> {
                is_detected!("pclmulqdq", "avx2", "sse4.1", "ssse3", "bmi1", "bmi2").then_some(Self(()))
            }
        }

        /// The token for carry-less products in registers of 128 bits. Every other token implies it.
        pub(crate) type Clmul128 = Pclmulqdq;

        impl From<Vpclmulqdq> for Pclmulqdq {
            #[inline(always)]
            fn from(_: Vpclmulqdq) -> Self {
                Self(())
            }
        }

        impl From<Avx512> for Pclmulqdq {
            #[inline(always)]
            fn from(_: Avx512) -> Self {
                Self(())
            }
        }

        impl From<Avx512> for Vpclmulqdq {
            #[inline(always)]
            fn from(_: Avx512) -> Self {
                Self(())
            }
        }

        impl From<Avx2> for Pclmulqdq {
            #[inline(always)]
            fn from(_: Avx2) -> Self {
                Self(())
            }
        }
    }
    simd_arm => {
        // Rust's `aes` feature stands for the AES and PMULL instructions together.
        token!(Pmull, "pmull", "aes");

        /// The token for carry-less products in registers of 128 bits.
        pub(crate) type Clmul128 = Pmull;
    }
}
