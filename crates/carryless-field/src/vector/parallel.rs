//! Sharing large slices among the cores.

#[cfg(feature = "std")]
use rayon::prelude::*;

/// About 30 µs: enough work to repay handing it to another thread.
const TASK_CYCLES: u64 = 100_000;

/// The words in one task: an even number of elements, so that both lanes are filled.
pub(super) fn task_words(element_words: usize, element_cycles: u64) -> usize {
    let elements = (TASK_CYCLES / element_cycles.max(1)).max(1).next_multiple_of(2);
    usize::try_from(elements).unwrap_or(usize::MAX).saturating_mul(element_words)
}

/// Calls `work` on each piece of `words`, with the offset at which the piece starts.
pub(super) fn for_each_piece(
    words: &mut [u64],
    size: usize,
    work: impl Fn(usize, &mut [u64]) + Sync,
) {
    #[cfg(feature = "std")]
    if words.len() / 2 >= size && crate::threads::are_available() {
        return words.par_chunks_mut(size).enumerate().for_each(|(i, piece)| work(i * size, piece));
    }
    let _ = size;
    work(0, words);
}

/// Combines, in any order, the results of `work` on each piece of `words`.
pub(super) fn combine_pieces<T: Send>(
    words: &[u64],
    size: usize,
    work: impl Fn(usize, &[u64]) -> T + Sync,
    combine: impl Fn(T, T) -> T + Sync + Send,
) -> T {
    #[cfg(feature = "std")]
    if words.len() / 2 >= size && crate::threads::are_available() {
        let results = words.par_chunks(size).enumerate().map(|(i, piece)| work(i * size, piece));
        return results.reduce(|| work(0, &[]), combine);
    }
    let _ = (size, combine);
    work(0, words)
}
