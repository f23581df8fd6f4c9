//! Rows on x86-64, with MULX, ADCX and ADOX.
//!
//! MULX sets no flag, ADCX uses only the carry flag, and ADOX only the overflow flag. So the low
//! and the high words of the products are added in two chains that do not wait for each other
//! (Ozturk, Guilford, Gopal and Feghali, "New instructions supporting large integer arithmetic on
//! Intel architecture processors", 2012). The compiler never emits such chains.

use super::rows::{MOST_WORDS, Rows};
use crate::Backend;

/// A token, which exists only if the CPU has the three instructions, and AVX2.
#[derive(Clone, Copy)]
pub(super) struct Adx(());

impl Adx {
    /// The token, if the CPU has them and the back end is not a portable one.
    #[inline]
    pub fn of(backend: Backend) -> Option<Self> {
        // Valgrind runs ADCX and ADOX, but does not say so.
        #[cfg(feature = "valgrind")]
        cpufeatures::new!(detection, "bmi2", "avx2");
        #[cfg(not(feature = "valgrind"))]
        cpufeatures::new!(detection, "adx", "bmi2", "avx2");
        (backend.portable().is_none() && detection::get()).then_some(Self(()))
    }
}

/// A row on the words of a window, each given with its offset in the factor and the word below it.
///
/// The step for a word adds that word to the one below, which frees its register for the high
/// word of its product, and then adds the low word of the product there too.
macro_rules! row {
    ($factor:ident, $x:ident, $lowest:ident; $($word:ident $offset:literal $below:ident),*; $top:ident) => {
        // SAFETY: the token proves the instructions, and the factor has a word for each offset.
        unsafe {
            core::arch::asm!(
                "xor {low:e}, {low:e}",
                $(
                    concat!("adox {", stringify!($below), "}, {", stringify!($word), "}"),
                    concat!("mulx {", stringify!($word), "}, {low}, [{factor} + ", $offset, "]"),
                    concat!("adcx {", stringify!($below), "}, {low}"),
                )*
                "mov {low:e}, 0",
                concat!("adox {", stringify!($top), "}, {low}"),
                concat!("adcx {", stringify!($top), "}, {low}"),
                $($word = inout(reg) *$word,)*
                $lowest = inout(reg) $lowest,
                low = out(reg) _,
                factor = in(reg) $factor.as_ptr(),
                in("rdx") $x,
                options(pure, readonly, nostack),
            )
        }
    };
}

impl Rows for Adx {
    const WINDOW: usize = MOST_WORDS;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "bmi2,avx2")]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists only if these features were detected.
        unsafe { enabled(body) }
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn row(self, window: &mut [u64], factor: &[u64], x: u64, mut z: u64) -> u64 {
        assert_eq!(window.len(), factor.len());
        match window {
            [a] => row!(factor, x, z; a 0 z; a),
            [a, b] => row!(factor, x, z; a 0 z, b 8 a; b),
            [a, b, c] => row!(factor, x, z; a 0 z, b 8 a, c 16 b; c),
            [a, b, c, d] => row!(factor, x, z; a 0 z, b 8 a, c 16 b, d 24 c; d),
            [a, b, c, d, e] => row!(factor, x, z; a 0 z, b 8 a, c 16 b, d 24 c, e 32 d; e),
            [a, b, c, d, e, f] => row!(factor, x, z; a 0 z, b 8 a, c 16 b, d 24 c, e 32 d, f 40 e; f),
            [a, b, c, d, e, f, g] => row!(factor, x, z; a 0 z, b 8 a, c 16 b, d 24 c, e 32 d, f 40 e, g 48 f; g),
            [a, b, c, d, e, f, g, h] => row!(factor, x, z; a 0 z, b 8 a, c 16 b, d 24 c, e 32 d, f 40 e, g 48 f, h 56 g; h),
            _ => unreachable!("a window has from 1 to 8 words"),
        }
        z
    }
}
