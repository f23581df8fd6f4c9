//! A polynomial over GF(2) as one in y = x^32, whose coefficients are chunks.

use super::{Additive, LEAST_POINTS, from_novel_basis, to_novel_basis};
use crate::Backend;

/// Fills `chunks` with the halves of `words`, and returns how many of them that sets.
pub fn split_into_chunks(chunks: &mut [u64], words: &[u64]) -> usize {
    let count = chunks.len().min(2 * words.len());
    let (pairs, last) = chunks[..count].as_chunks_mut::<2>();
    for (pair, word) in pairs.iter_mut().zip(words) {
        *pair = [word & u64::from(u32::MAX), word >> 32];
    }
    if let [last] = last {
        *last = words[count / 2] & u64::from(u32::MAX);
    }
    count
}

/// Fills `words` with the sum of the `products` of chunks, each 32 bits above the one before. They are an even number.
pub fn join_chunks(words: &mut [u64], products: &[u64]) {
    let pairs = products.as_chunks::<2>().0;
    words.iter_mut().skip(pairs.len()).for_each(|word| *word = 0);
    words.iter_mut().zip(pairs).for_each(|(word, [even, odd])| *word = even ^ odd << 32);
    words.iter_mut().skip(1).zip(pairs).for_each(|(word, [_, odd])| *word ^= odd >> 32);
}

/// The fewest words in each operand for which a product by transforms beats Karatsuba's.
#[inline(always)]
pub const fn least_words(has_vectors: bool) -> usize {
    if has_vectors { 1024 } else { 384 }
}

/// The words of scratch for a [`product`] of operands of `words` words.
pub(in crate::binary) fn product_scratch(words: usize) -> usize {
    let points = (4 * words).next_multiple_of(LEAST_POINTS);
    2 * points + points.next_power_of_two()
}

/// `out = a·b`, for operands of one length and `out` of at least twice that.
pub(in crate::binary) fn product(
    backend: Backend,
    out: &mut [u64],
    [a, b]: [&[u64]; 2],
    scratch: &mut [u64],
) {
    let transform = Additive::new(backend, 4 * a.len(), || ());
    let points = transform.points();
    for (operand, start) in [(a, 0), (b, points)] {
        let room = &mut scratch[start..];
        let used = split_into_chunks(&mut room[..points], operand);
        to_novel_basis(backend, &mut room[..used], 1, || ());
        transform.forward(room, used);
    }
    let (spectra, room) = scratch.split_at_mut(2 * points);
    transform.sum_of_products(room, &[spectra.split_at(points).into()], 0);
    transform.inverse(room);
    from_novel_basis(backend, &mut room[..points], 1, || ());
    join_chunks(out, &room[..points]);
}
