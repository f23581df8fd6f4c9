//! Loads and stores.

use core::arch::x86_64::*;

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};

/// The register that starts at `start`.
#[inline(always)]
pub(super) fn load<T: Pod>(items: &[T], start: usize) -> __m512i {
    pod_read_unaligned(cast_slice(
        &items[start..start + const { 64_usize.div_euclid(size_of::<T>()) }],
    ))
}

#[inline(always)]
pub(super) fn store<T: Pod>(items: &mut [T], start: usize, register: __m512i) {
    cast_slice_mut::<_, u8>(&mut items[start..])[..64]
        .copy_from_slice(bytemuck::bytes_of(&register));
}

/// A mask for the first of so many bytes, which is a public number.
#[inline(always)]
fn first_bytes(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// As many of `items` as fill a register, with zeros past their end.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn load_up_to<T: Pod>(items: &[T]) -> __m512i {
    // SAFETY: the mask covers only bytes of the slice, and no other is read.
    unsafe { _mm512_maskz_loadu_epi8(first_bytes(size_of_val(items)), items.as_ptr().cast()) }
}

/// Overwrites as many of `items` as fill a register, or all if they are fewer.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn store_up_to<T: Pod>(items: &mut [T], register: __m512i) {
    let mask = first_bytes(size_of_val(items));
    // SAFETY: the mask covers only bytes of the slice, and any bits are a `T`.
    unsafe { _mm512_mask_storeu_epi8(items.as_mut_ptr().cast(), mask, register) }
}
