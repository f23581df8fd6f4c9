//! What the methods with windows share. A *window* is a run of w bits of an exponent, which selects
//! one entry of a table of small powers of the base. Its *width* is w.

use carryless_kernels::Costs;

use crate::arithmetic::{Context, Exponentiation};
use crate::exponent::Expansion;

/// The widest window. Past it the table costs more than the products that it saves.
pub(super) const MAX_WIDTH: u32 = 8;

/// The stack that a power may use in a field with fixed storage, in elements. It is enough for a
/// table of 16, the entry last looked up, the working element of `mul_column`, and one to spare.
pub(super) const STACK_ELEMENTS: usize = 19;

/// One factor base^exponent of a product of powers. The exponent is never negative: for a negative
/// one, the caller inverts the base.
#[derive(Clone, Copy)]
pub(super) struct Power<'a> {
    pub base: &'a [u64],
    pub exponent: Expansion<'a>,
}

/// Roughly the cycles to gather an index of `width` bits, and to scan a table for it.
pub(super) fn scan_cycles(costs: Costs, width: u32) -> u64 {
    40 + (u64::from(costs.select) << width)
}

/// The window width at which `cost` is least.
pub(super) fn cheapest_width(cost: impl Fn(u32) -> u64) -> u32 {
    (1..=MAX_WIDTH).min_by_key(|&width| cost(width)).unwrap_or(1)
}

/// Sets entry i of `table` to base^i. An even entry is the square of entry i/2, as a square costs
/// less than a product, and an odd entry is the previous one times the base.
pub(super) fn fill_by_squares<A: Exponentiation>(
    context: &mut Context<A>,
    table: &mut [u64],
    base: &[u64],
) {
    let size = base.len();
    context.ring.set_one(&mut table[..size]);
    table[size..2 * size].copy_from_slice(base);
    for i in 2..table.len() / size {
        let source = if i % 2 == 0 { i / 2 } else { i - 1 };
        table.copy_within(source * size..(source + 1) * size, i * size);
        let entry = &mut table[i * size..][..size];
        if i % 2 == 0 { context.square_times(entry, 1) } else { context.mul(entry, base) }
    }
}
