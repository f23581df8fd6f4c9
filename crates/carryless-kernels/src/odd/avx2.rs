//! The kernels for primes of up to 16 and 32 bits on AVX2. Their sums are reduced tile by tile.
//!
//! The multipliers pair up lanes, so the even and the odd rows of a tile are summed apart.

#![deny(clippy::integer_division_remainder_used)]

use core::arch::x86_64::*;

use bytemuck::{Zeroable, cast_slice};

use super::Shape;
use super::coefficient::{Coefficient, Residues};
use super::kernel::{Kernel, Tile};
use super::lanes::{Add, Lanes, Sub, Update};
use crate::Backend;
use crate::backend::Isa;
use crate::simd::intrinsic;

cpufeatures::new!(detection, "avx2");

/// Below this degree most of a register would be padding.
const LEAST_DEGREE: u32 = 8;
const LARGEST_TILE: usize = 64;

/// Exists only if the CPU has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Vectors<'a, C>(Residues<'a, C>);

impl<'a, C: Coefficient> Vectors<'a, C> {
    #[inline(always)]
    pub fn new(shape: &'a Shape, backend: Backend) -> Option<Self> {
        let usable = match backend.0 {
            Isa::TwoLanes(_) => true,
            Isa::OneLane(_) => detection::get(),
            Isa::Portable(_) => false,
        };
        (usable && shape.degree() >= LEAST_DEGREE).then(|| Self(Residues::of(shape.prime())))
    }
}

/// The constants of a prime in every lane. Only a [`Vectors`] makes one.
#[derive(Clone, Copy)]
pub(super) struct Registers<C> {
    p: __m256i,
    inverse: __m256i,
    width: core::marker::PhantomData<C>,
}

/// What differs between the two widths.
pub(super) trait Width: Coefficient {
    const TILE: Tile;
    const CYCLES: [u32; 2];

    fn registers(kernel: Vectors<Self>) -> Registers<Self>;
    fn accumulate(kernel: Vectors<Self>, sums: &mut [Self], vector: &[Self], diagonals: &[Self]);
}

impl<C: Width> Kernel for Vectors<'_, C>
where
    Registers<C>: Lanes<Coefficient = C>,
{
    type Coefficient = C;
    type Sum = C;

    #[inline(always)]
    fn tile(self) -> Tile {
        C::TILE
    }

    fn cycles(self) -> [u32; 2] {
        C::CYCLES
    }

    #[inline(always)]
    fn update_with<U: Update>(self, values: &mut [C], others: &[C], factors: [C; 2]) {
        #[target_feature(enable = "avx2")]
        fn enabled<C: Width, U: Update>(
            kernel: Vectors<C>,
            values: &mut [C],
            others: &[C],
            factors: [C; 2],
        ) where
            Registers<C>: Lanes<Coefficient = C>,
        {
            let (lanes, count) = (C::registers(kernel), Registers::<C>::COUNT);
            let Some(last) = values.len().checked_sub(count) else {
                kernel.0.update_vectors::<U>(values, others, factors);
                return;
            };
            // The last vector may overlap the one before, so it is read first and written last.
            let (value, other) = (lanes.load(&values[last..]), lanes.load(&others[last..]));
            let new =
                U::apply(lanes, value, other, [lanes.splat(factors[0]), lanes.splat(factors[1])]);
            lanes.update_vectors::<U>(&mut values[..last + count - 1], others, factors);
            lanes.store(&mut values[last..], new);
        }
        intrinsic!(enabled::<C, U>(self, values, others, factors));
    }

    #[inline(always)]
    fn accumulate(self, sums: &mut [C], vector: &[C], diagonals: &[C]) {
        #[target_feature(enable = "avx2")]
        fn enabled<C: Width>(kernel: Vectors<C>, sums: &mut [C], vector: &[C], diagonals: &[C]) {
            C::accumulate(kernel, sums, vector, diagonals);
        }
        intrinsic!(enabled(self, sums, vector, diagonals));
    }

    fn combine_sums(self, sums: &mut [C], others: &[C], subtract: bool) {
        if subtract { self.update::<Sub>(sums, others) } else { self.update::<Add>(sums, others) }
    }

    #[inline(always)]
    fn reduce(self, out: &mut [C], sums: &[C]) {
        out.copy_from_slice(&sums[..out.len()]);
    }
}

/// `add` and `sub` for lanes of either width.
macro_rules! sums_and_differences {
    ($add:ident, $sub:ident, $max:ident, $equal:ident) => {
        #[inline(always)]
        fn add(self, a: __m256i, b: __m256i) -> __m256i {
            self.sub(a, intrinsic!($sub(self.p, b)))
        }

        #[inline(always)]
        fn sub(self, a: __m256i, b: __m256i) -> __m256i {
            intrinsic!($add($sub(a, b), _mm256_andnot_si256($equal($max(a, b), a), self.p)))
        }
    };
}

impl Lanes for Registers<u16> {
    type Coefficient = u16;
    type Vector = __m256i;
    const COUNT: usize = 16;

    sums_and_differences!(_mm256_add_epi16, _mm256_sub_epi16, _mm256_max_epu16, _mm256_cmpeq_epi16);

    #[inline(always)]
    fn splat(self, coefficient: u16) -> __m256i {
        intrinsic!(_mm256_set1_epi16(coefficient.cast_signed()))
    }

    #[inline(always)]
    fn mul(self, a: __m256i, b: __m256i) -> __m256i {
        intrinsic!(self.divide_by_radix(_mm256_mulhi_epu16(a, b), _mm256_mullo_epi16(a, b)))
    }
}

impl Registers<u16> {
    /// As [`Residues::divide_by_radix`].
    #[inline(always)]
    fn divide_by_radix(self, high: __m256i, low: __m256i) -> __m256i {
        self.sub(
            high,
            intrinsic!(_mm256_mulhi_epu16(_mm256_mullo_epi16(low, self.inverse), self.p)),
        )
    }

    /// The 32-bit sums of the even and the odd rows, in order, times `factor`/R².
    #[inline(always)]
    fn reduce(self, [even, odd]: [__m256i; 2], factor: __m256i) -> __m256i {
        let low = intrinsic!(_mm256_blend_epi16::<0xaa>(even, _mm256_slli_epi32::<16>(odd)));
        let high = intrinsic!(_mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(even), odd));
        self.mul(self.divide_by_radix(high, low), factor)
    }

    /// Adds to `BLOCKS` registers of rows. `pieces[j]` holds two columns, the later one first.
    #[inline(always)]
    fn add_rows<const BLOCKS: usize, const PIECES: usize>(
        self,
        sums: &mut [u16],
        pieces: [&[i32]; PIECES],
        diagonals: &[u16],
        (bias, factors): (__m256i, [__m256i; PIECES]),
    ) {
        let pairs = pieces[0].len();
        let (mut window, mut totals) =
            (&diagonals[1..2 * pairs + 16 * BLOCKS], [[[bias; 2]; PIECES]; BLOCKS]);
        for pair in (0..pairs).rev() {
            let entries = &window[..16 * BLOCKS + 1];
            for (block, totals) in totals.iter_mut().enumerate() {
                for parity in 0..2 {
                    let entries = self.load(&entries[16 * block + parity..]);
                    for (totals, piece) in totals.iter_mut().zip(pieces) {
                        let products =
                            intrinsic!(_mm256_madd_epi16(entries, _mm256_set1_epi32(piece[pair])));
                        totals[parity] = intrinsic!(_mm256_add_epi32(totals[parity], products));
                    }
                }
            }
            window = &window[2..];
        }
        for (block, totals) in totals.into_iter().enumerate() {
            let mut sum = self.load(&sums[16 * block..]);
            for (totals, factor) in totals.into_iter().zip(factors) {
                sum = self.add(sum, self.reduce(totals, factor));
            }
            self.store(&mut sums[16 * block..], sum);
        }
    }

    #[inline(always)]
    fn add_all_rows<const PIECES: usize>(
        self,
        sums: &mut [u16],
        pieces: [&[i32]; PIECES],
        diagonals: &[u16],
        constants: (__m256i, [__m256i; PIECES]),
    ) {
        let mut row = 0;
        while sums.len() - row >= 32 {
            self.add_rows::<2, PIECES>(&mut sums[row..], pieces, &diagonals[row..], constants);
            row += 32;
        }
        if row < sums.len() {
            self.add_rows::<1, PIECES>(&mut sums[row..], pieces, &diagonals[row..], constants);
        }
    }
}

impl Width for u16 {
    const TILE: Tile = Tile { rows: 16, columns: 16, largest: LARGEST_TILE };
    const CYCLES: [u32; 2] = [1, 20];

    #[inline(always)]
    fn registers(Vectors(residues): Vectors<u16>) -> Registers<u16> {
        let (p, inverse) = (residues.p().cast_signed(), residues.inverse().cast_signed());
        let (p, inverse) = intrinsic!((_mm256_set1_epi16(p), _mm256_set1_epi16(inverse)));
        Registers { p, inverse, width: core::marker::PhantomData }
    }

    /// VPMADDWD multiplies signed 16-bit lanes. The diagonals are centred to below 2^15 in size, and
    /// the vector is cut into bytes, so a sum of 64 products is below 2^14·p in size. Starting it at
    /// that multiple of p keeps it positive and below 2^31. A prime below 2^13 needs none of this.
    #[inline(always)]
    fn accumulate(kernel: Vectors<u16>, sums: &mut [u16], vector: &[u16], diagonals: &[u16]) {
        let (residues, lanes, pairs) = (kernel.0, Self::registers(kernel), vector.len() >> 1);
        let (p, square) = (residues.p(), residues.radix_power(2));
        let mut pieces: [[__m256i; LARGEST_TILE >> 4]; 2] = Zeroable::zeroed();
        let [low, high] = &mut pieces;
        for ((low, high), columns) in low.iter_mut().zip(high).zip(vector.as_chunks::<16>().0) {
            let columns = lanes.load(columns);
            (*low, *high) = intrinsic!({
                let swapped = _mm256_or_si256(
                    _mm256_slli_epi32::<16>(columns),
                    _mm256_srli_epi32::<16>(columns),
                );
                if p >> 13 == 0 {
                    (swapped, swapped)
                } else {
                    (_mm256_and_si256(swapped, lanes.splat(0xff)), _mm256_srli_epi16::<8>(swapped))
                }
            });
        }
        let (low, high) = (&cast_slice(&pieces[0])[..pairs], &cast_slice(&pieces[1])[..pairs]);
        if p >> 13 == 0 {
            return lanes.add_all_rows(
                sums,
                [low],
                diagonals,
                (lanes.splat(0), [lanes.splat(square)]),
            );
        }

        let mut centred: [__m256i; LARGEST_TILE >> 3] = Zeroable::zeroed();
        for (centred, entries) in centred.iter_mut().zip(diagonals.as_chunks::<16>().0) {
            let entries = lanes.load(entries);
            *centred = intrinsic!({
                let is_high = _mm256_srai_epi16::<15>(entries);
                _mm256_sub_epi16(entries, _mm256_and_si256(is_high, lanes.p))
            });
        }
        let bias = intrinsic!(_mm256_set1_epi32(i32::from(p) << 14));
        let shifted = residues.mul(256, residues.radix_power(3));
        let factors = [lanes.splat(square), lanes.splat(shifted)];
        lanes.add_all_rows(sums, [low, high], cast_slice(&centred), (bias, factors));
    }
}

impl Lanes for Registers<u32> {
    type Coefficient = u32;
    type Vector = __m256i;
    const COUNT: usize = 8;

    sums_and_differences!(_mm256_add_epi32, _mm256_sub_epi32, _mm256_max_epu32, _mm256_cmpeq_epi32);

    #[inline(always)]
    fn splat(self, coefficient: u32) -> __m256i {
        intrinsic!(_mm256_set1_epi32(coefficient.cast_signed()))
    }

    #[inline(always)]
    fn mul(self, a: __m256i, b: __m256i) -> __m256i {
        let (a_odd, b_odd) = (self.high_halves(a), self.high_halves(b));
        self.divide_by_radix(intrinsic!([_mm256_mul_epu32(a, b), _mm256_mul_epu32(a_odd, b_odd)]))
    }
}

impl Registers<u32> {
    #[inline(always)]
    fn high_halves(self, words: __m256i) -> __m256i {
        intrinsic!(_mm256_srli_epi64::<32>(words))
    }

    /// The multiple of p that has the same low half, in each word.
    #[inline(always)]
    fn cancelling(self, words: __m256i) -> __m256i {
        intrinsic!(_mm256_mul_epu32(_mm256_mul_epu32(words, self.inverse), self.p))
    }

    /// As [`Residues::divide_by_radix`], on the words of the even and the odd rows.
    #[inline(always)]
    fn divide_by_radix(self, [even, odd]: [__m256i; 2]) -> __m256i {
        let (even_multiple, odd_multiple) = (self.cancelling(even), self.cancelling(odd));
        intrinsic!(self.sub(
            _mm256_blend_epi32::<0xaa>(self.high_halves(even), odd),
            _mm256_blend_epi32::<0xaa>(self.high_halves(even_multiple), odd_multiple),
        ))
    }

    /// A word that is congruent to sum/R, given the sum modulo R² and the sum of its terms' high halves.
    #[inline(always)]
    fn shorten(self, wrapped: __m256i, highs: __m256i) -> __m256i {
        intrinsic!({
            let lows = _mm256_sub_epi64(wrapped, _mm256_slli_epi64::<32>(highs));
            let positive = _mm256_add_epi64(highs, self.high_halves(self.p));
            let cancelled =
                _mm256_sub_epi64(self.high_halves(lows), self.high_halves(self.cancelling(lows)));
            _mm256_add_epi64(positive, cancelled)
        })
    }

    /// Adds to one register of rows. A word holds the sum of `GROUP` products.
    #[inline(always)]
    fn add_rows<const GROUP: usize>(
        self,
        sums: &mut [u32],
        vector: &[u32],
        diagonals: &[u32],
        cube: __m256i,
    ) {
        let zero = self.splat(0);
        let (mut wrapped, mut highs) = ([zero; 2], [zero; 2]);
        // What the even rows take for one column, the odd rows take for the next.
        let mut window = &diagonals[1..vector.len() + 8];
        let mut previous = self.high_halves(self.load(&window[window.len() - 8..]));
        for columns in vector.as_chunks::<4>().0 {
            let (entries, mut group) = (&window[window.len() - 11..], [zero; 2]);
            for (j, &column) in columns.iter().enumerate() {
                let (current, column) = (self.load(&entries[3 - j..]), self.splat(column));
                for (parity, entries) in [current, previous].into_iter().enumerate() {
                    group[parity] = intrinsic!(_mm256_add_epi64(
                        group[parity],
                        _mm256_mul_epu32(entries, column)
                    ));
                    if (j + 1).is_multiple_of(GROUP) {
                        wrapped[parity] =
                            intrinsic!(_mm256_add_epi64(wrapped[parity], group[parity]));
                        highs[parity] = intrinsic!(_mm256_add_epi64(
                            highs[parity],
                            self.high_halves(group[parity])
                        ));
                        group[parity] = zero;
                    }
                }
                previous = current;
            }
            window = &window[..window.len() - 4];
        }
        let short = [self.shorten(wrapped[0], highs[0]), self.shorten(wrapped[1], highs[1])];
        let sum = self.add(self.load(sums), self.mul(self.divide_by_radix(short), cube));
        self.store(sums, sum);
    }
}

impl Width for u32 {
    const TILE: Tile = Tile { rows: 8, columns: 4, largest: LARGEST_TILE };
    const CYCLES: [u32; 2] = [3, 50];

    #[inline(always)]
    fn registers(Vectors(residues): Vectors<u32>) -> Registers<u32> {
        let (p, inverse) = (residues.p().cast_signed(), residues.inverse().cast_signed());
        let (p, inverse) = intrinsic!((_mm256_set1_epi32(p), _mm256_set1_epi32(inverse)));
        Registers { p, inverse, width: core::marker::PhantomData }
    }

    #[inline(always)]
    fn accumulate(kernel: Vectors<u32>, sums: &mut [u32], vector: &[u32], diagonals: &[u32]) {
        let lanes = Self::registers(kernel);
        let cube = lanes.splat(kernel.0.radix_power(3));
        for (block, sums) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            if kernel.0.p() >> 31 == 0 {
                lanes.add_rows::<4>(sums, vector, &diagonals[8 * block..], cube);
            } else {
                lanes.add_rows::<1>(sums, vector, &diagonals[8 * block..], cube);
            }
        }
    }
}
