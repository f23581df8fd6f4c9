//! Sixteen table look-ups for the price of one scan, by byte shuffles.
//!
//! A shuffle instruction picks sixteen bytes from a 128-bit lane by sixteen indices, in a time that
//! does not depend on them. A *sliced* table is stored transposed: one lane holds the same byte of
//! sixteen entries, which are a *group*. One shuffle then finds that byte for a whole *batch* of
//! sixteen look-ups. The results from all the groups are combined, and transposed back into
//! entries.
//!
//! Only the vector back ends have shuffles. On the others [`entry_words`] is `None`, and the other
//! functions must not be called.

#![cfg_attr(not(simd), allow(unused_variables))]

#[cfg(simd_x86)]
mod across_lanes;
#[cfg(simd)]
mod in_lanes;
mod indices;

pub use self::indices::{BATCH, Indices, MAX_WIDTH};
use crate::backend::{Backend, dispatch_widest};

/// An entry of up to four words would leave half of a vector of four lanes empty.
#[inline(always)]
fn suited(backend: Backend, words: usize) -> Backend {
    if words > 4 { backend } else { backend.up_to_two_lanes() }
}

/// The token for the layout of `across_lanes`, if a table of `entries` entries takes that. A smaller table is seldom asked for
/// four batches at once.
#[cfg(simd_x86)]
#[inline(always)]
fn across(
    backend: Backend,
    words: usize,
    entries: impl FnOnce() -> usize,
) -> Option<crate::simd::Avx512> {
    suited(backend, words).avx512().filter(|_| entries() >= 512)
}

/// The words that a sliced table takes for each entry of `words`, if the back end has shuffles.
#[inline(always)]
pub fn entry_words(backend: Backend, words: usize) -> Option<usize> {
    let backend = suited(backend, words);
    dispatch_widest!(backend, |cpu| Some(words.next_multiple_of(in_lanes::words(cpu))), |_| None)
}

/// Roughly the cycles for `count` look-ups in a table of 2^`width` entries of `words` words.
pub fn cycles(backend: Backend, words: usize, width: u32, count: u64) -> u64 {
    let vector_words = dispatch_widest!(suited(backend, words), |cpu| in_lanes::words(cpu), |_| 1);
    let batches = count.div_ceil(BATCH as u64);
    // In a pass each vector of the table takes a shuffle and a sum, and more if it must come from beyond the nearest caches.
    let pass = if (words as u64) << width > 1 << 17 { 5 << width } else { 3 << width } / 4;
    let passes = cfg_select! {
        simd_x86 => { across(backend, words, || 1 << width).map_or(batches, |_| 2 * batches.div_ceil(4)) }
        _ => { batches }
    };
    // Each vector of a batch is transposed.
    40 * batches + words.div_ceil(vector_words) as u64 * (60 * batches + passes * pass)
}

/// Fills `sliced` from a `table` whose entries have `words` words.
pub fn slice(backend: Backend, sliced: &mut [u64], table: &[u64], words: usize) {
    dispatch_widest!(
        suited(backend, words),
        |cpu| in_lanes::slice(cpu, sliced, table, words),
        |_| ()
    );
    #[cfg(simd_x86)]
    if let Some(cpu) = across(backend, words, || sliced.len() / words.next_multiple_of(8)) {
        across_lanes::rearrange(cpu, sliced);
    }
}

/// Looks up [`BATCH`] entries for each of `batches`, in constant time. They go to `out`, `stride` words apart,
/// until it ends.
pub fn select(
    backend: Backend,
    (out, stride): (&mut [u64], usize),
    (sliced, words): (&[u64], usize),
    batches: &[Indices],
) {
    #[cfg(simd_x86)]
    if let Some(cpu) = across(backend, words, || sliced.len() / words.next_multiple_of(8)) {
        return across_lanes::select(cpu, (out, stride), (sliced, words), batches);
    }
    dispatch_widest!(
        suited(backend, words),
        |cpu| in_lanes::select(cpu, (out, stride), (sliced, words), batches),
        |_| ()
    );
}
