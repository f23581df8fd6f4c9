//! A polynomial over GF(2) as one in y = x^32, whose coefficients are chunks.

use super::butterflies::LEAST_WORDS;
use super::points::TransformField;
use super::transform::Additive;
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
    let (pairs, mut carry) = (products.as_chunks::<2>().0, 0);
    let (joined, rest) = words.split_at_mut(words.len().min(pairs.len()));
    for (word, [even, odd]) in joined.iter_mut().zip(pairs) {
        (*word, carry) = (even ^ odd << 32 ^ carry, odd >> 32);
    }
    rest.iter_mut().for_each(|word| *word = core::mem::take(&mut carry));
}

/// The fewest words in each operand for which a product by transforms beats Karatsuba's.
#[inline(always)]
pub const fn least_words(has_vectors: bool) -> usize {
    if has_vectors { 1024 } else { 768 }
}

/// The words of scratch for a [`product`] of operands of `words` words.
pub(in crate::binary) fn product_scratch(words: usize) -> usize {
    let length = (4 * words).next_multiple_of(LEAST_WORDS);
    length + length.next_power_of_two()
}

/// `out = a·b`, for operands of one length and `out` of twice that.
pub(in crate::binary) fn product(
    backend: Backend,
    out: &mut [u64],
    operands: [&[u64]; 2],
    scratch: &mut [u64],
) {
    let transform = Additive::new(backend, TransformField::OneWord, 2 * out.len(), || ());
    join_chunks(out, transform.product(scratch, operands, split_into_chunks));
}
