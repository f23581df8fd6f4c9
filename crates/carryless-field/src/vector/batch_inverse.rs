//! Many inverses for the price of one and three products each (Montgomery's trick).

use crate::ring::{Arithmetic, Context};
use crate::storage::Memory;

/// Elements that share one inversion. It then costs a few percent of their products.
pub(super) const BATCH: usize = 512;

/// The same, for a field with fixed storage.
const STACK_BATCH: usize = 16;

/// Inverts each of `values`, all of which must be invertible.
pub(super) fn invert_each<A: Arithmetic>(ring: &A, values: &mut [u64]) {
    let wanted = values.len().min(BATCH.saturating_mul(ring.words()));
    A::Storage::with_buffer::<STACK_BATCH, _>(wanted, |buffer| {
        let batch = (buffer.len() / ring.words()).max(1) * ring.words();
        ring.with_context(|context| {
            for values in values.chunks_mut(batch) {
                invert_by_halves(context, values, buffer);
            }
        });
    });
}

/// 1/a = b/(ab) and 1/b = a/(ab). Pairing the two halves of the slice, and not neighbours, keeps
/// every product independent of the last and so fills the lanes. `buffer` is as long as `values`.
fn invert_by_halves<A: Arithmetic>(
    context: &mut Context<A>,
    values: &mut [u64],
    buffer: &mut [u64],
) {
    let size = context.ring.words();
    if values.len() == size {
        let invertible = context.ring.invert(values);
        debug_assert!(invertible);
        return;
    }
    // With an odd count, the last element of `a` has no partner and goes down a level alone.
    let (a, b) = values.split_at_mut((values.len() / size).div_ceil(2) * size);
    let (saved, buffer) = buffer.split_at_mut(b.len());
    saved.copy_from_slice(&a[..b.len()]);
    context.mul(&mut a[..b.len()], b);
    invert_by_halves(context, a, buffer);
    context.mul(saved, &a[..b.len()]);
    context.mul(&mut a[..b.len()], b);
    b.copy_from_slice(saved);
}
