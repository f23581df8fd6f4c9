//! Products over GF(2), a row at a time: each bit of A becomes a mask for one row of B.

use super::block::Product;
use crate::inlining::inlined_into;
use crate::{Backend, mask_of_top_bit};

pub(super) fn add_product(backend: Backend, Product { c, a, b, .. }: Product) {
    inlined_into!(backend.vectorised, {
        for (i, sum) in c.iter_mut().enumerate() {
            let bits = a.row(i);
            let term =
                |k: usize| (mask_of_top_bit(bits[k / 64] << (63 - k % 64)), &b.row(k)[..b.width]);
            let sum = &mut sum[..b.width];
            // Four rows for each pass over the sum.
            for k in (0..b.rows / 4).map(|four| 4 * four) {
                let terms = [term(k), term(k + 1), term(k + 2), term(k + 3)];
                for (j, word) in sum.iter_mut().enumerate() {
                    *word = terms.iter().fold(*word, |sum, (mask, row)| sum ^ row[j] & mask);
                }
            }
            for (mask, row) in (b.rows / 4 * 4..b.rows).map(term) {
                sum.iter_mut().zip(row).for_each(|(sum, word)| *sum ^= word & mask);
            }
        }
    });
}
