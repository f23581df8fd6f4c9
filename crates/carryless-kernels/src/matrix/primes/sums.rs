//! The innermost loops, for any CPU. Each multiplies up to [`ROWS`] rows of A, which lie one after another, by a
//! *panel* of B: a few of its columns, row after row. It writes the reduced sums to one panel of each row of `out`.

use super::modulus::MatrixPrime;

pub(super) const ROWS: usize = 4;
/// The columns in a panel of pairs, and in one of single terms.
pub(super) const PAIR_COLUMNS: usize = 16;
pub(super) const SINGLE_COLUMNS: usize = 8;
/// What is added to each run, so that its sum is not negative.
pub(super) const BIAS: u64 = 1 << 63;

/// `a` has [`ROWS`] rows of `depth` operands, of which the first `rows` count. `b` is all the panels, and `out` has
/// as many in each row.
pub(super) struct Pass<'a, Sum, const COLUMNS: usize> {
    pub a: &'a [i32],
    pub b: &'a [[i32; COLUMNS]],
    pub out: &'a mut [[Sum; COLUMNS]],
    pub rows: usize,
    pub depth: usize,
    pub panels: usize,
}

/// Each `i32` of the operands holds two terms of 16 bits.
#[inline(never)]
pub(super) fn of_pairs(prime: MatrixPrime, pass: Pass<u16, PAIR_COLUMNS>) {
    let halves = |pair: i32| [(pair as i16).into(), pair >> 16];
    for (panel, b) in pass.b.chunks_exact(pass.depth).enumerate() {
        for (i, a) in pass.a.chunks_exact(pass.depth).take(pass.rows).enumerate() {
            let mut sums = [prime.constant; PAIR_COLUMNS];
            for ([a0, a1], b) in a.iter().copied().map(halves).zip(b) {
                for (sum, [b0, b1]) in sums.iter_mut().zip(b.iter().copied().map(halves)) {
                    *sum = sum
                        .wrapping_add_signed(a0.wrapping_mul(b0).wrapping_add(a1.wrapping_mul(b1)));
                }
            }
            // Barrett's method. The estimate of the quotient is right, or one too small.
            pass.out[i * pass.panels + panel] = sums.map(|sum| {
                let quotient = sum.carrying_mul(prime.reciprocal, 0).1;
                prime.sub(sum.wrapping_sub(quotient.wrapping_mul(prime.p)), prime.p) as u16
            });
        }
    }
}

/// The sum of the runs is too long for a word. So after each run its high 32 bits are moved to a second sum. `bias` is the
/// sum of the runs' biases, modulo p.
#[inline(never)]
pub(super) fn of_singles(prime: MatrixPrime, bias: u32, pass: Pass<u32, SINGLE_COLUMNS>) {
    for (panel, b) in pass.b.chunks_exact(pass.depth).enumerate() {
        for (i, a) in pass.a.chunks_exact(pass.depth).take(pass.rows).enumerate() {
            let (mut sums, mut highs) = ([BIAS; SINGLE_COLUMNS], [0u64; SINGLE_COLUMNS]);
            for (a, b) in a.chunks(prime.run).zip(b.chunks(prime.run)) {
                for (&a, b) in a.iter().zip(b) {
                    for (sum, &b) in sums.iter_mut().zip(b) {
                        *sum = sum.wrapping_add_signed(i64::from(a).wrapping_mul(b.into()));
                    }
                }
                for (sum, highs) in sums.iter_mut().zip(&mut highs) {
                    (*sum, *highs) =
                        (BIAS | u64::from(*sum as u32), highs.wrapping_add(*sum >> 32));
                }
            }
            pass.out[i * pass.panels + panel] =
                core::array::from_fn(|j| prime.sub(residue(prime, sums[j] as u32, highs[j]), bias));
        }
    }
}

/// That of `highs`·2^32 + `low`. Two of Montgomery's steps divide it by 2^64, and a third multiplies by 2^96 and divides by 2^32.
#[inline(always)]
fn residue(prime: MatrixPrime, low: u32, highs: u64) -> u32 {
    // The high half of the multiple of p whose low half is `low`.
    let cancelling =
        |low: u64| (low as u32).wrapping_mul(prime.reciprocal).carrying_mul(prime.p, 0).1;
    let step = |value: u64| prime.sub((value >> 32) as u32, cancelling(value));
    let once = highs.wrapping_add(prime.p.wrapping_sub(cancelling(low.into())).into());
    step(u64::from(step(once)).wrapping_mul(prime.constant.into()))
}
