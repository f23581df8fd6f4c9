//! Reading an entry of a row at a secret place, by a scan.

use super::block::Block;
use crate::Backend;
use crate::inlining::inlined_into;

/// For each row of `masks`, sets `size` words of `out` to the OR of all the runs of `size` words in
/// `row` AND that mask.
pub fn gather(backend: Backend, out: &mut [u64], size: usize, row: &[u64], masks: Block) {
    #[inline(always)]
    fn by_vectors<const SIZE: usize>(out: &mut [u64], row: &[u64], masks: Block) {
        // Eight words at a time are whole vectors, and a whole number of runs.
        let (eights, rest) = row.as_chunks::<8>();
        for (j, out) in out.as_chunks_mut::<SIZE>().0.iter_mut().enumerate().take(masks.rows) {
            let ((mask_eights, mask_rest), mut all) = (masks.row(j).as_chunks::<8>(), [0; 8]);
            for (words, masks) in eights.iter().zip(mask_eights) {
                (0..8).for_each(|i| all[i] |= words[i] & masks[i]);
            }
            *out = [0; SIZE];
            (0..8).for_each(|i| out[i % SIZE] |= all[i]);
            rest.iter()
                .zip(mask_rest)
                .enumerate()
                .for_each(|(i, (word, mask))| out[i % SIZE] |= word & mask);
        }
    }
    inlined_into!(
        backend.vectorised,
        match size {
            1 => by_vectors::<1>(out, row, masks),
            2 => by_vectors::<2>(out, row, masks),
            4 => by_vectors::<4>(out, row, masks),
            _ => {
                for (j, out) in out.chunks_exact_mut(size).enumerate().take(masks.rows) {
                    out.fill(0);
                    for (words, masks) in
                        row.chunks_exact(size).zip(masks.row(j).chunks_exact(size))
                    {
                        out.iter_mut().zip(words).for_each(|(out, word)| *out |= word & masks[0]);
                    }
                }
            }
        }
    );
}
