//! Masks that the optimiser cannot turn back into branches.

/// Returns `word`, having made the compiler forget what it knows of the value.
///
/// A compiler that knows a word to be all zeros or all ones may replace `x & word` by a branch.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn opaque(word: u64) -> u64 {
    cfg_select! {
        all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)) => {
            let mut word = word;
            // SAFETY: the template is a comment, so no instruction runs.
            unsafe {
                core::arch::asm!(
                    "/* {0} */",
                    inout(reg) word,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            word
        }
        _ => { core::hint::black_box(word) }
    }
}

/// All ones if the top bit of `word` is set, and otherwise zero.
#[inline(always)]
pub fn mask_of_top_bit(word: u64) -> u64 {
    opaque((word.cast_signed() >> 63).cast_unsigned())
}

/// All ones if `a == b`, and otherwise zero, in constant time.
#[inline(always)]
pub fn mask_if_equal(a: u64, b: u64) -> u64 {
    let difference = opaque(a ^ b);
    mask_of_top_bit(!difference & difference.wrapping_sub(1))
}

/// All ones if `a < b`, and otherwise zero, in constant time.
#[inline(always)]
pub fn mask_if_below(a: u64, b: u64) -> u64 {
    opaque(u64::from(a.overflowing_sub(b).1).wrapping_neg())
}

/// Marks the place where a value derived from a secret becomes public.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(feature = "valgrind")]
    let value = crate::valgrind::public(value);
    value
}
