//! From the powers of y to the novel basis and back, in n·log n·log log n / 4 sums (Lin, Al-Naffouri and Han, "FFT
//! algorithm for binary extension finite fields and its application to Reed-Solomon codes", 2016).
//!
//! If k is a power of two, sₖ is just y^(2^k) + y, and sₖ₊ᵢ(y) = sᵢ(sₖ(y)). So write a polynomial in powers of z = sₖ,
//! with coefficients of degree below 2^k. Those are the rows of a table. Converting each row as a polynomial in y, and
//! each column as one in z, converts the whole.
//!
//! The expansion in z divides by z^d = y^(d·2^k) + y^d, for d a falling power of two. All that is ever done is such a
//! *step*. The sums are over GF(2), so a coefficient may be any number of words, its *width*.

use crate::Backend;
use crate::inlining::inlined_into;
use crate::words::add;

/// Blocks are worked on in batches of about this many words, which stay in the nearest cache.
const BATCH_WORDS: usize = 2048;

/// Converts coefficients of `width` words each. `checkpoint` is called every so often in long work.
pub(super) fn to_novel_basis(
    backend: Backend,
    coefficients: &mut [u64],
    width: usize,
    checkpoint: fn(),
) {
    Conversion::<false> { backend, checkpoint }.convert_all(coefficients, width);
}

/// The inverse of [`to_novel_basis`].
pub(super) fn from_novel_basis(
    backend: Backend,
    coefficients: &mut [u64],
    width: usize,
    checkpoint: fn(),
) {
    Conversion::<true> { backend, checkpoint }.convert_all(coefficients, width);
}

/// Leaves in the first `points` coefficients the remainder by the polynomial that is zero at so many points, a power of
/// two 2^i. That is sᵢ, which has the term y^(2^j) if the binomial coefficient (i, j) is odd: by Lucas's theorem, if
/// each bit of j is one of i.
pub fn reduce_by_vanishing(coefficients: &mut [u64], width: usize, points: usize) {
    let (i, size, mut end) = (points.ilog2(), points * width, coefficients.len());
    while end > size {
        let start = size.max(end - size / 2);
        let (lower, piece) = coefficients[..end].split_at_mut(start);
        for j in (0..i).filter(|j| j & !i == 0) {
            add(&mut lower[start - size + (width << j)..], piece);
        }
        end = start;
    }
}

struct Conversion<const INVERSE: bool> {
    backend: Backend,
    checkpoint: fn(),
}

impl<const INVERSE: bool> Conversion<INVERSE> {
    fn convert_all(&self, words: &mut [u64], width: usize) {
        self.convert(words, width, (words.len() / width).next_power_of_two().ilog2());
    }

    /// Converts each block of 2^`levels` coefficients. The last block may be short.
    fn convert(&self, mut words: &mut [u64], width: usize, levels: u32) {
        let block = width << levels;
        let batch = BATCH_WORDS.next_multiple_of(block);
        if levels <= 1 || words.len() <= 2 * width {
            return;
        } else if words.len() > batch {
            return words.chunks_mut(batch).for_each(|words| self.convert(words, width, levels));
        } else if levels == 4 {
            let whole;
            (whole, words) = words.split_at_mut(words.len() - words.len() % block);
            self.convert_sixteens(whole, width);
        }
        let k = 1 << (levels - 1).ilog2();
        if !INVERSE {
            (0..levels - k).rev().for_each(|j| self.step(words, width << (k + j), width << j));
        }
        self.convert(words, width, k);
        self.convert(words, width << k, levels - k);
        if INVERSE {
            (0..levels - k).for_each(|j| self.step(words, width << (k + j), width << j));
        }
    }

    /// Divides each block of 2·`half` words by y^`half` + y^`low`, counted in words, and leaves the quotient above the
    /// remainder. Each word of the high half, from the top, is added to the one that is `half` − `low` below it.
    fn step(&self, words: &mut [u64], half: usize, low: usize) {
        if words.len() > BATCH_WORDS.saturating_mul(32) {
            (self.checkpoint)();
        }
        let backend = self.backend;
        inlined_into!(backend.vectorised, {
            for block in words.chunks_mut(2 * half).filter(|block| block.len() > half) {
                let (lower, upper) = block.split_at_mut(half);
                let (upper, top) = upper.split_at_mut(upper.len().min(half - low));
                if INVERSE {
                    add(&mut lower[low..], upper);
                }
                add(upper, top);
                if !INVERSE {
                    add(&mut lower[low..], upper);
                }
            }
        });
    }

    /// All four steps for blocks of 16 coefficients, in registers.
    fn convert_sixteens(&self, words: &mut [u64], width: usize) {
        let backend = self.backend;
        inlined_into!(
            backend.vectorised,
            match width {
                1 => Self::convert_columns::<1>(words, 1),
                2 => Self::convert_columns::<2>(words, 2),
                _ if width.is_multiple_of(4) => Self::convert_columns::<4>(words, width),
                _ => Self::convert_columns::<1>(words, width),
            }
        );
    }

    /// `N` words of each coefficient at a time.
    #[inline(always)]
    fn convert_columns<const N: usize>(words: &mut [u64], width: usize) {
        let stride = width / N;
        for block in words.as_chunks_mut::<N>().0.chunks_exact_mut(16 * stride) {
            for column in 0..stride {
                let mut values = [[0; N]; 16];
                for (row, value) in values.iter_mut().enumerate() {
                    *value = block[row * stride + column];
                }
                if !INVERSE {
                    Self::small_step::<N, 8, 2>(&mut values);
                    Self::small_step::<N, 4, 1>(&mut values);
                }
                Self::small_step::<N, 2, 1>(&mut values);
                Self::small_step::<N, 8, 4>(&mut values);
                if INVERSE {
                    Self::small_step::<N, 4, 1>(&mut values);
                    Self::small_step::<N, 8, 2>(&mut values);
                }
                for (row, value) in values.iter().enumerate() {
                    block[row * stride + column] = *value;
                }
            }
        }
    }

    /// [`Conversion::step`] with constant sizes, counted in coefficients.
    #[inline(always)]
    fn small_step<const N: usize, const HALF: usize, const LOW: usize>(
        values: &mut [[u64; N]; 16],
    ) {
        for count in 0..8 {
            let count = if INVERSE { count } else { 7 - count };
            let source = count / HALF * 2 * HALF + HALF + count % HALF;
            let addend = values[source];
            add(&mut values[source - HALF + LOW], &addend);
        }
    }
}
