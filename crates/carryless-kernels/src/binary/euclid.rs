//! Euclid's algorithm on public polynomials over GF(2), by Lehmer's method (1938): the steps that lower the degree by
//! 31 depend only on the top 64 bits, so they are found in registers, as a matrix, which is then applied to the whole.
//!
//! Two polynomials are held as *pairs*: entry i has word i of each.

use core::hint::select_unpredictable;

use super::divsteps::{DivisionSteps, Matrix};
use crate::Backend;
use crate::backend::dispatch;
use crate::inlining::inlined_into;
use crate::words::funnel_right;

/// How far one round lowers the degree. The entries of its matrix then have 32 bits.
const ROUND: usize = 31;

/// The pairs that hold polynomials of this many bits. It is an even number, as vectors take two.
pub const fn pairs_for(bits: usize) -> usize {
    2 * bits.div_ceil(128)
}

/// Takes Euclid's steps on the `remainders` (a, b), where b has the lower degree, until b has degree below `target` or
/// the next quotient is too long for a round. The same steps are applied to each column of `cofactors`.
pub fn reduce_vartime(
    backend: Backend,
    remainders: &mut [[u64; 2]],
    cofactors: [&mut [[u64; 2]]; 2],
    target: usize,
) {
    dispatch!(backend, |cpu| take_rounds(cpu, remainders, cofactors, target));
}

fn take_rounds<K: DivisionSteps>(
    kernel: K,
    remainders: &mut [[u64; 2]],
    mut cofactors: [&mut [[u64; 2]]; 2],
    target: usize,
) {
    inlined_into!(kernel.with_instructions, {
        let (mut remainders, mut first_degree) = (remainders, None);
        while let Some(top) = remainders.iter().rposition(|pair| pair[0] != 0) {
            let degree = 64 * top + remainders[top][0].ilog2() as usize;
            remainders = &mut remainders[..pairs_for(degree + 1)];
            let (start, floor) =
                (degree.saturating_sub(63), degree.saturating_sub(ROUND).max(target));
            let (low, high, shift) = (remainders[start / 64], remainders[top], start as u32 % 64);
            let [a, b] =
                [funnel_right(low[0], high[0], shift), funnel_right(low[1], high[1], shift)];
            if floor > degree || b >> (floor - start) == 0 {
                break;
            }
            let matrix = round(a, b, (floor - start) as u32);
            kernel.transform(remainders, &matrix);
            let live = pairs_for(*first_degree.get_or_insert(degree) - floor + 1);
            for column in &mut cofactors {
                let live = live.min(column.len());
                kernel.transform(&mut column[..live], &matrix);
            }
        }
    });
}

/// The matrix of the steps that take b below degree `floor`. Each row of it is one word: the factor of the first a in
/// its low half, and that of the first b in its high half.
#[inline(always)]
fn round(mut a: u64, mut b: u64, floor: u32) -> Matrix {
    let (mut a_row, mut b_row) = (1u64, 1u64 << 32);
    // The lowest bit is set so that 0 has a degree too.
    let degree = |word: u64| (word | 1).ilog2();
    let (mut b_degree, mut gap) = (degree(b), degree(a) - degree(b));
    while b >> floor != 0 {
        let (sum, sum_row) = (a ^ b << gap, a_row ^ b_row << gap);
        let sum_degree = degree(sum);
        let is_remainder = sum_degree < b_degree || sum == 0;
        (a, b) = select_unpredictable(is_remainder, (b, sum), (sum, b));
        (a_row, b_row) = select_unpredictable(is_remainder, (b_row, sum_row), (sum_row, b_row));
        (gap, b_degree) = (sum_degree.abs_diff(b_degree), sum_degree.min(b_degree));
    }
    let low = |row: u64| u64::from(row as u32);
    [[low(a_row), low(b_row)], [a_row >> 32, b_row >> 32]]
}
