//! Cutting a vector's work into tasks for the scheduler, and packing each task's elements.

use core::convert::Infallible;

use crate::storage::{Heap, Memory};
use crate::{Ring, Slices, threads};

/// About 30 µs: short enough to balance the cores, and long enough to hide the cost of handing it out.
const TASK_CYCLES: u64 = 100_000;
/// This many balance the cores. More work makes each task longer, as each pays for setting up a power.
const ENOUGH_TASKS: u64 = 256;
/// The most elements in a task, so that packed copies of them stay in the cache.
const MOST_IN_TASK: u64 = 4096;
/// With fewer elements, packing them would cost more than it saves.
const LEAST_PACKED: usize = 64;

/// How one operation on a vector is run. Its work is given the slices, a run of the vector, the matching
/// run of any other operand, and the number of items.
pub(super) struct Plan<'r, R> {
    slices: Slices<'r, R>,
    /// The words of one element in the vector.
    size: usize,
    /// The elements in one task.
    pub task_len: usize,
    /// Roughly the cycles in all the tasks.
    cycles: u64,
}

impl<'r, R: Ring> Plan<'r, R> {
    /// For `len` elements, each of which costs this many products.
    pub fn new(ring: &'r R, len: usize, products: u64) -> Self {
        // Only in these rings is an element's word its integer form, which takes no arithmetic to pack.
        let word_is_integer = (ring.small_characteristic() == Some(2) || ring.degree() == 1)
            && ring.one().as_words() == [1];
        let packs = word_is_integer && products > 0 && len >= LEAST_PACKED;
        let slices = if packs { Slices::new(ring) } else { Slices::unpacked(ring) };
        let size = ring.word_len();
        let each = products.saturating_mul(slices.product_cycles()).saturating_add(size as u64);
        // An even number fills both lanes, and whole blocks fill the packed kernels.
        let unit = 8 * slices.words(2) / slices.item_bytes();
        let wanted = (TASK_CYCLES / each).max(len as u64 / ENOUGH_TASKS);
        let task_len = (wanted.clamp(1, MOST_IN_TASK) as usize).next_multiple_of(unit);
        Self { slices, size, task_len, cycles: each.saturating_mul(len as u64) }
    }

    /// Runs work that changes `words`. `others` is as long, or empty.
    pub fn update(
        &self,
        words: &mut [u64],
        others: &[u64],
        work: impl Fn(&Slices<'r, R>, &mut [u64], &[u64], usize) + Sync,
    ) {
        let tasks = words.chunks_mut(self.task_len * self.size).zip(self.pieces(others));
        let Ok(()) = threads::share(tasks, self.cycles, |(), (a, b)| {
            let count = a.len() / self.size;
            match self.slices.is_packed() {
                false => work(&self.slices, a, b, count),
                true => self.with_packed(a, b, |packed_a, packed_b, a| {
                    work(&self.slices, packed_a, packed_b, count);
                    self.slices.write_integers(packed_a, a);
                }),
            }
            Ok::<_, Infallible>(())
        });
    }

    /// Combines the results of work that only reads `words` and `others`.
    pub fn total<T: Send>(
        &self,
        words: &[u64],
        others: &[u64],
        work: impl Fn(&Slices<'r, R>, &[u64], &[u64], usize) -> T + Sync,
        combine: impl Fn(T, T) -> T,
    ) -> T {
        let part = |(a, b): (&[u64], &[u64])| match self.slices.is_packed() {
            false => work(&self.slices, a, b, a.len() / self.size),
            true => self.with_packed(a, b, |packed_a, packed_b, a| {
                work(&self.slices, packed_a, packed_b, a.len())
            }),
        };
        let tasks = words.chunks(self.task_len * self.size).zip(self.pieces(others));
        #[cfg(feature = "std")]
        let parts = {
            let mut parts: alloc::vec::Vec<_> = tasks.clone().map(|_| None).collect();
            let Ok(()) = threads::share(tasks.zip(&mut parts), self.cycles, |(), (task, slot)| {
                *slot = Some(part(task));
                Ok::<_, Infallible>(())
            });
            parts.into_iter().flatten()
        };
        #[cfg(not(feature = "std"))]
        let parts = tasks.map(part);
        parts.reduce(combine).unwrap_or_else(|| part((&[], &[])))
    }

    /// The piece of `words` for each task, and then empty ones without end.
    fn pieces<'a>(&self, words: &'a [u64]) -> impl Iterator<Item = &'a [u64]> + Clone + use<'a, R> {
        words.chunks(self.task_len * self.size).chain(core::iter::repeat(&[][..]))
    }

    /// Lends packed copies of two pieces, and the first piece itself.
    fn with_packed<A: AsRef<[u64]>, T>(
        &self,
        a: A,
        b: &[u64],
        f: impl FnOnce(&mut [u64], &[u64], A) -> T,
    ) -> T {
        let words = self.slices.words(a.as_ref().len());
        Heap::with_buffer::<1, _>(words + self.slices.words(b.len()), |buffer| {
            let (packed_a, packed_b) = buffer.split_at_mut(words);
            let in_range = self
                .slices
                .read_integers(packed_a, a.as_ref())
                .and(self.slices.read_integers(packed_b, b));
            debug_assert!(in_range.is_ok());
            f(packed_a, packed_b, a)
        })
    }
}
