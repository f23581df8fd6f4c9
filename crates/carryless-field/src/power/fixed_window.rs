//! Constant-time powers: every window costs the same squarings, one table scan and one product.

use super::{Power, STACK_ELEMENTS, cheapest_width};
use crate::ring::{Arithmetic, Context};
use crate::storage::Memory;

/// `out` = the product of the powers, which share their squarings (Straus's method).
///
/// `out` and each base may be several elements, which are then all raised to the same exponent.
pub(crate) fn product<A: Arithmetic, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    let bits = powers.iter().map(|power| power.exponent.bits).max().unwrap_or(0);
    let (costs, size) = (ring.costs(), out.len());
    let best_width = cheapest_width(|width| {
        let table = u64::from(costs.mul + costs.square) * ((1 << (width - 1)) - 1);
        let window = u64::from(costs.mul + (costs.select << width));
        table + window * bits.div_ceil(width as usize) as u64
    });
    let wanted = size * ((K << best_width) + 1);
    A::Storage::with_buffer::<STACK_ELEMENTS, _>(wanted, |buffer| {
        let (chosen, tables) = buffer.split_at_mut(size);
        let width = (tables.len() / (K * size)).ilog2();
        let tables = &mut tables[..(K * size) << width];
        let backend = ring.backend();
        ring.with_context(|context| {
            for (table, power) in tables.chunks_exact_mut(size << width).zip(&powers) {
                fill_table(context, table, power.base);
            }
            ring.set_one(out);
            let mut squarings = None;
            for start in (0..bits).step_by(width as usize).rev() {
                for (i, Power { exponent, .. }) in powers.iter().enumerate() {
                    if start < exponent.bits {
                        let table = &tables[(i * size) << width..][..size << width];
                        backend.select(chosen, table, exponent.window(start, width));
                        match squarings.replace(0) {
                            Some(squarings) => context.square_mul(out, squarings, chosen),
                            None => out.copy_from_slice(chosen),
                        }
                    }
                }
                squarings = Some(width);
            }
        });
    });
}

/// Entry i is base^i. Even entries are squares, which cost less than products.
fn fill_table<A: Arithmetic>(context: &mut Context<A>, table: &mut [u64], base: &[u64]) {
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
