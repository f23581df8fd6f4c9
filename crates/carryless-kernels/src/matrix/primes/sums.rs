//! The innermost loops, for any CPU. Each multiplies [`ROWS`] rows of A, which lie one after another, by a
//! *panel* of B: a few of its columns, row after row.

pub(super) const ROWS: usize = 4;
/// The columns in a panel of pairs, and in one of single terms.
pub(super) const PAIR_COLUMNS: usize = 16;
pub(super) const SINGLE_COLUMNS: usize = 8;
/// What a run starts from, so that its sum is not negative.
pub(super) const BIAS: u64 = 1 << 63;

/// For each column, the sum of some runs, which is too long for a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// The sum modulo 2^64.
    pub wrapped: [u64; SINGLE_COLUMNS],
    /// The sum of the high 32 bits of each run.
    pub highs: [u64; SINGLE_COLUMNS],
}

/// Each `i32` of the operands holds two terms of 16 bits.
#[inline(never)]
pub(super) fn of_pairs(a: &[i32], b: &[[i32; PAIR_COLUMNS]]) -> [[i32; PAIR_COLUMNS]; ROWS] {
    let mut sums = [[0i32; PAIR_COLUMNS]; ROWS];
    let halves = |pair: i32| [(pair as i16).into(), pair >> 16];
    for (sums, a) in sums.iter_mut().zip(a.chunks_exact(b.len())) {
        for ([a0, a1], b) in a.iter().copied().map(halves).zip(b) {
            for (sum, [b0, b1]) in sums.iter_mut().zip(b.iter().copied().map(halves)) {
                *sum = sum.wrapping_add(a0.wrapping_mul(b0)).wrapping_add(a1.wrapping_mul(b1));
            }
        }
    }
    sums
}

#[inline(never)]
pub(super) fn of_singles(a: &[i32], b: &[[i32; SINGLE_COLUMNS]], run: usize) -> [Totals; ROWS] {
    let mut all = [Totals::default(); ROWS];
    for (totals, a) in all.iter_mut().zip(a.chunks_exact(b.len())) {
        for (a, b) in a.chunks(run).zip(b.chunks(run)) {
            let mut sums = [BIAS; SINGLE_COLUMNS];
            for (&a, b) in a.iter().zip(b) {
                for (sum, &b) in sums.iter_mut().zip(b) {
                    *sum = sum.wrapping_add_signed(i64::from(a).wrapping_mul(b.into()));
                }
            }
            for (j, sum) in sums.into_iter().enumerate() {
                totals.wrapped[j] = totals.wrapped[j].wrapping_add(sum);
                totals.highs[j] = totals.highs[j].wrapping_add(sum >> 32);
            }
        }
    }
    all
}
