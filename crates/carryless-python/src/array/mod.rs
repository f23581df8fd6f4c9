//! Work on arrays. NumPy holds their items and does all indexing; each operation here copies a short
//! run of items at a time into a buffer, works on it there, and copies it out.

pub mod convert;
pub mod elementwise;
pub mod fold;
mod integers;
pub mod matrix;
#[allow(unsafe_code)]
pub mod no_buffer;
pub mod operands;
pub mod operation;
pub mod sequence;
#[allow(unsafe_code)]
mod view;

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::prelude::*;

use crate::ring::Ring;
use crate::work::detached;

pub type Array<'py> = Bound<'py, PyUntypedArray>;

/// Two or three runs of this size stay in the nearest cache.
const RUN_BYTES: usize = 8192;
/// The work that a thread takes at a time, and so that between two checkpoints.
const TASK_CYCLES: u64 = 200_000;

/// What an operation takes, for each item.
#[derive(Clone, Copy)]
struct Cost {
    cycles: u64,
    /// The fewest items in a run that is efficient.
    least_items: usize,
}

impl Cost {
    /// That of work in each item's own time, on top of copying it.
    fn of_cycles(ring: &Ring, cycles: u64) -> Self {
        let cycles = cycles.saturating_add(ring.item_bytes() as u64 / 2).max(1);
        // Two items fill the lanes, and a small field works on a whole block however few it has.
        let least_items = (8 * ring.slices().words(2)) / ring.item_bytes();
        Self { cycles, least_items }
    }

    fn of_products(ring: &Ring, products: usize) -> Self {
        let product = ring.slices().product_cycles();
        Self::of_cycles(ring, product.saturating_mul(products as u64))
    }

    /// Makes runs long enough to share one inversion, unless the rest of the work outweighs it.
    fn with_inversion(self, ring: &Ring) -> Self {
        let inversion = Self::of_products(ring, 256).cycles;
        let sharers = (2 * inversion / self.cycles).clamp(1, 128) as usize;
        Self { least_items: self.least_items * sharers, ..self }
    }

    fn items_in_run(self, item_bytes: usize) -> usize {
        let most = (RUN_BYTES / item_bytes).min((TASK_CYCLES / self.cycles) as usize);
        most.max(1).next_multiple_of(self.least_items)
    }

    fn of_all(self, items: usize) -> u64 {
        self.cycles.saturating_mul(items as u64)
    }
}

/// One thread's memory.
#[derive(Default)]
struct Buffers {
    a: Run,
    b: Run,
    total: Run,
    integers: integers::Integers,
}

#[derive(Default)]
struct Run(Vec<u64>);

impl Run {
    /// The words of `count` items, of which only the padding is set: to zero.
    fn resize(&mut self, ring: &Ring, count: usize) -> &mut [u64] {
        self.0.resize(ring.slices().words(count), 0);
        bytemuck::cast_slice_mut::<_, u8>(&mut self.0)[count * ring.item_bytes()..].fill(0);
        &mut self.0
    }

    /// The same, once `read` has filled in the bytes of the items.
    fn fill(&mut self, ring: &Ring, count: usize, read: impl FnOnce(&mut [u8])) -> &mut [u64] {
        let words = self.resize(ring, count);
        read(&mut bytemuck::cast_slice_mut(words)[..count * ring.item_bytes()]);
        words
    }

    fn load(&mut self, ring: &Ring, view: &view::View, items: &Range<usize>) -> &mut [u64] {
        self.fill(ring, items.len(), |bytes| view.read_row(0, items.start, bytes))
    }
}

/// Shares `count` items among the threads, `in_task` at a time. All of them take about `cycles`.
fn share(
    py: Python<'_>,
    count: usize,
    in_task: usize,
    cycles: u64,
    task: &(dyn Fn(&mut Buffers, Range<usize>) -> PyResult<()> + Sync),
) -> PyResult<()> {
    let tasks = (0..count).step_by(in_task).map(|start| start..count.min(start + in_task));
    detached(py, cycles, || carryless::threads::share(tasks, cycles, task))?
}

/// The words of a run of results, which a step leaves in one of the buffers.
type Results<'a> = PyResult<&'a [u64]>;

/// Fills `output` a run at a time. No item that `step` reads or makes is longer than `item_bytes`.
fn fill_in_runs(
    py: Python<'_>,
    output: view::Output,
    item_bytes: usize,
    cost: Cost,
    step: &(dyn for<'a> Fn(&'a mut Buffers, &Range<usize>) -> Results<'a> + Sync),
) -> PyResult<()> {
    let (count, run) = (output.len(), cost.items_in_run(item_bytes));
    let task = run * (TASK_CYCLES / cost.of_all(run)).max(1) as usize;
    share(py, count, task, cost.of_all(count), &|buffers, items| {
        let mut runs = items.clone().step_by(run).map(|start| start..items.end.min(start + run));
        runs.try_for_each(|items| step(buffers, &items).map(|words| output.write(items, words)))
    })
}
