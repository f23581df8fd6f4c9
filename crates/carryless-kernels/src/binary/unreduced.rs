//! Products in GF(2)\[x\] of operands of any two lengths, with no modulus and no transform.

use super::in_memory::LimbArithmetic;
use crate::Backend;
use crate::backend::dispatch;
use crate::inlining::inlined_into;
#[cfg(simd)]
use crate::simd::{Cpu, HIGH_LOW, LOW_LOW, Vector};
use crate::words::add;

/// On a vector back end, an operand of up to this many words multiplies the other a word at a time.
const MOST_IN_ROWS: usize = 4;
/// The fewest limbs that the base products of a vector back end take.
const LEAST_VECTOR_LIMBS: usize = 3;
/// Shorter operands than this leave a vector of two lanes partly empty.
#[cfg(simd)]
const LEAST_WORDS_IN_WIDE: usize = 11;

/// Shorter operands than this gain nothing from four lanes.
#[cfg(simd_x86)]
const LEAST_WORDS_IN_FOUR_LANES: usize = 24;

/// The words in a piece of the long operand, which is cut like the short one. If the two are nearly equal, padding the
/// short one is cheaper.
fn piece_words(long: usize, short: usize) -> usize {
    if long <= short + short / 4 { long } else { short }
}

/// The words of scratch for [`add_product`], given the words in the operands.
pub fn product_scratch(backend: Backend, a: usize, b: usize) -> usize {
    if backend.has_vectors() && a.min(b) <= MOST_IN_ROWS {
        return 0;
    }
    #[cfg(simd_x86)]
    if backend.avx512().is_some() && a.min(b) >= LEAST_WORDS_IN_FOUR_LANES {
        // As below, in limbs of 8 words, and with eight more operands for the quarters.
        let padded = piece_words(a.max(b), a.min(b)).next_multiple_of(8);
        return 14 * padded + 16 * padded.ilog2() as usize;
    }
    // Two operands, their product and Karatsuba's scratch, in whole limbs of up to 4 words. Each level of the recursion
    // may round up by two limbs, and the alignment by one.
    let padded = piece_words(a.max(b), a.min(b)).max(1).next_multiple_of(4);
    6 * padded + 8 * (padded / 4).ilog2() as usize + 4
}

/// Adds a·b to `sum`, which is as long as both together. `checkpoint` is called every so often in long work.
pub fn add_product(
    backend: Backend,
    sum: &mut [u64],
    [a, b]: [&[u64]; 2],
    scratch: &mut [u64],
    checkpoint: fn(),
) {
    let [long, short] = if a.len() < b.len() { [b, a] } else { [a, b] };
    let piece = piece_words(long.len(), short.len());
    let (whole, rest) = long.split_at(long.len() - long.len().checked_rem(piece).unwrap_or(0));
    dispatch!(
        backend,
        |cpu| match short.len() {
            ..=MOST_IN_ROWS => return add_rows(cpu.narrow(), sum, long, short),
            words if words < LEAST_WORDS_IN_WIDE =>
                add_pieces(cpu.narrow(), sum, [whole, short], piece, scratch, checkpoint),
            #[cfg(simd_x86)]
            LEAST_WORDS_IN_FOUR_LANES.. if let Some(cpu) = backend.avx512() =>
                add_pieces(cpu, sum, [whole, short], piece, scratch, checkpoint),
            _ => add_pieces(cpu, sum, [whole, short], piece, scratch, checkpoint),
        },
        |cpu| add_pieces(cpu, sum, [whole, short], piece, scratch, checkpoint)
    );
    if !rest.is_empty() {
        add_product(backend, &mut sum[whole.len()..], [short, rest], scratch, checkpoint);
    }
}

/// Adds the products of `short` with the pieces of `long`, which have `piece` words each.
fn add_pieces<K: LimbArithmetic>(
    kernel: K,
    sum: &mut [u64],
    [long, short]: [&[u64]; 2],
    piece: usize,
    scratch: &mut [u64],
    checkpoint: fn(),
) {
    let least = if K::LIMB_WORDS > 1 { LEAST_VECTOR_LIMBS } else { 1 };
    let limbs = piece.div_ceil(K::LIMB_WORDS).max(least);
    let (operands, scratch) = kernel.limbs(scratch).split_at_mut(2 * limbs);
    K::words_mut(operands).fill(0);
    let ((a, b), (product, scratch)) =
        (operands.split_at_mut(limbs), scratch.split_at_mut(2 * limbs));
    K::words_mut(b)[..short.len()].copy_from_slice(short);
    for (index, part) in long.chunks(piece.max(1)).enumerate() {
        if index % 256 == 255 {
            checkpoint();
        }
        K::words_mut(a)[..part.len()].copy_from_slice(part);
        inlined_into!(kernel.with_instructions, kernel.karatsuba(product, [a, b], scratch));
        add(&mut sum[index * piece..], &K::words(product)[..part.len() + short.len()]);
    }
}

/// Adds the product of `long` with each word of `short`, two words at a time.
#[cfg(simd)]
fn add_rows<C: Cpu>(cpu: C, sum: &mut [u64], long: &[u64], short: &[u64]) {
    inlined_into!(cpu.enter, {
        let (token, zero) = (cpu.narrow(), C::Lane::zero(cpu.narrow()));
        for (offset, &word) in short.iter().enumerate() {
            let (factor, mut previous) = (C::Lane::splat(token, word, 0), zero);
            let sum = &mut sum[offset..=offset + long.len()];
            let ((sums, last_sums), (pairs, last)) =
                (sum.split_at_mut(long.len() & !1), long.as_chunks::<2>());
            // The product of the high word of a pair starts a word later, and so carries into the next pair.
            for (sum, pair) in sums.chunks_exact_mut(2).zip(pairs) {
                let pair = C::Lane::load(token, pair);
                let (even, odd) = (pair.mul::<LOW_LOW>(factor), pair.mul::<HIGH_LOW>(factor));
                (C::Lane::load(token, sum) ^ even ^ previous.straddle(odd)).store(sum);
                previous = odd;
            }
            let even = C::Lane::load_up_to(token, last).mul::<LOW_LOW>(factor);
            (C::Lane::load_up_to(token, last_sums) ^ even ^ previous.straddle(zero))
                .store_up_to(last_sums);
        }
    });
}
