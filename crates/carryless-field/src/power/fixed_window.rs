//! Constant-time powers: every window costs the same squarings, one table scan and one product.
//!
//! Where an exponent has several places, these are the baby windows of each, and all places share the
//! squarings. Where two elements can be worked on in the time of one, alternate windows go to two
//! accumulators. Each then needs all of the squarings, but only half of the products.

use super::column::{Accumulator, multiply_column};
use super::{PUBLIC, Power, SECRET, STACK_ELEMENTS, cheapest_width};
use crate::ring::{Context, Products};
use crate::storage::Memory;

/// `out` = the product of the powers, which share their squarings (Straus's method).
///
/// `out` and each base may be several elements, which are then all raised to the same exponent.
pub(crate) fn product<A: Products, const K: usize>(ring: &A, out: &mut [u64], powers: [Power; K]) {
    walk::<A, K, SECRET>(ring, out, powers);
}

/// The same with no scans. Leaks the exponents.
pub(super) fn product_vartime<A: Products, const K: usize>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    walk::<A, K, PUBLIC>(ring, out, powers);
}

fn walk<A: Products, const K: usize, const IS_PUBLIC: bool>(
    ring: &A,
    out: &mut [u64],
    powers: [Power; K],
) {
    let sizes = powers.map(|power| power.exponent.size);
    let bits = sizes.iter().map(|size| size.bits).max().unwrap_or(0);
    let places = sizes.iter().map(|size| size.places).max().unwrap_or(1);
    let (costs, size) = (ring.costs(), out.len());
    let lanes = if size == ring.words() && bits > 16 && !IS_PUBLIC { costs.lanes } else { 1 };
    let best_width = cheapest_width(|width| {
        let table = u64::from(costs.mul + costs.square) * ((1 << (width - 1)) - 1);
        let scan = if IS_PUBLIC { 0 } else { costs.select << width };
        let window = u64::from(costs.mul + scan + costs.giant_step);
        table + window * places as u64 * bits.div_ceil(width as usize) as u64
    });
    let higher_size = if places > 1 { size } else { 0 };
    let wanted = size * ((K << best_width) + 2 * lanes) + higher_size;
    A::Storage::with_buffer::<STACK_ELEMENTS, _>(wanted, |buffer| {
        let (accumulators, buffer) = buffer.split_at_mut(lanes * size);
        let (higher, buffer) = buffer.split_at_mut(higher_size);
        let (chosen, tables) = buffer.split_at_mut(lanes * size);
        let width = (tables.len() / (K * size)).ilog2();
        let (backend, stride, table_size) = (ring.backend(), lanes as u32 * width, size << width);
        ring.with_context(|context| {
            for (i, power) in powers.iter().enumerate() {
                let fill = if lanes > 1 { fill_by_doubling } else { fill_by_squares };
                fill(context, &mut tables[i * table_size..][..table_size], power.base);
            }
            ring.set_one(accumulators);
            let mut total = Accumulator::new(accumulators);
            for group in (0..bits.div_ceil(stride as usize)).rev() {
                let start = group * stride as usize;
                total.square(stride);
                multiply_column(context, &mut total, higher, places, |context, product, place| {
                    for (i, Power { exponent, .. }) in powers.iter().enumerate() {
                        let bits_left = exponent.size.bits_in(place).saturating_sub(start);
                        if bits_left == 0 {
                            continue;
                        }
                        let table = &tables[i * table_size..][..table_size];
                        let digits = exponent.window(place, start, stride);
                        if IS_PUBLIC {
                            chosen.copy_from_slice(&table[digits as usize * size..][..size]);
                        } else if lanes == 1 {
                            // The top window may be too narrow to reach the whole table.
                            let table = &table[..size << bits_left.min(width as usize)];
                            backend.select(chosen, table, digits);
                        } else {
                            let indices = [digits & ((1 << width) - 1), digits >> width];
                            backend.select_two(chosen, table, indices);
                        }
                        product.mul(context, chosen);
                    }
                });
            }
            let (even_windows, last) = accumulators.split_at((lanes - 1) * size);
            out.copy_from_slice(last);
            if lanes == 2 {
                context.square_mul(out, width, even_windows);
            }
        });
    });
}

/// Sets entry i to base^i. Even entries are squares, which cost less than products.
fn fill_by_squares<A: Products>(context: &mut Context<A>, table: &mut [u64], base: &[u64]) {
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

/// The same by runs of independent products, which fill the lanes: entries k + 1 to 2k are entries
/// 1 to k, times entry k.
fn fill_by_doubling<A: Products>(context: &mut Context<A>, table: &mut [u64], base: &[u64]) {
    let size = base.len();
    let (one, table) = table.split_at_mut(size);
    context.ring.set_one(one);
    table[..size].copy_from_slice(base);
    let mut filled = size;
    while filled < table.len() {
        let (known, rest) = table.split_at_mut(filled);
        let length = filled.min(rest.len());
        rest[..length].copy_from_slice(&known[..length]);
        context.mul(&mut rest[..length], &known[filled - size..]);
        filled += length;
    }
}
