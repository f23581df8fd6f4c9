//! The portable kernel. Products are added up unreduced, in sums that hold 2^16 of them or more.

#![deny(clippy::integer_division_remainder_used)]

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::Shape;
use super::coefficient::{Coefficient, Residues};
use super::kernel::{Kernel, Tile};
use super::lanes::{Lanes, Update};
use crate::Backend;
use crate::backend::Isa;
use crate::portable::Portable;

/// A coefficient, with the words that hold a sum of its products.
pub(super) trait Summable: Coefficient {
    type Sum: Pod;

    fn add_product(sum: Self::Sum, a: Self, b: Self) -> Self::Sum;
    /// The three digits of a sum in base R, highest first.
    fn digits(sum: Self::Sum) -> [Self; 3];
}

impl Summable for u16 {
    type Sum = u64;

    #[inline(always)]
    fn add_product(sum: u64, a: u16, b: u16) -> u64 {
        sum.wrapping_add((u32::from(a) * u32::from(b)).into())
    }

    #[inline(always)]
    fn digits(sum: u64) -> [u16; 3] {
        [(sum >> 32) as u16, (sum >> 16) as u16, sum as u16]
    }
}

impl Summable for u32 {
    type Sum = [u64; 2];

    #[inline(always)]
    fn add_product([low, high]: [u64; 2], a: u32, b: u32) -> [u64; 2] {
        let (low, carry) = low.overflowing_add(u64::from(a) * u64::from(b));
        [low, high.wrapping_add(carry.into())]
    }

    #[inline(always)]
    fn digits([low, high]: [u64; 2]) -> [u32; 3] {
        [high as u32, (low >> 32) as u32, low as u32]
    }
}

impl Summable for u64 {
    type Sum = [u64; 3];

    #[inline(always)]
    fn add_product([low, high, top]: [u64; 3], a: u64, b: u64) -> [u64; 3] {
        let (sum, carry) = join(high, low).overflowing_add(u128::from(a) * u128::from(b));
        [sum as u64, (sum >> 64) as u64, top.wrapping_add(carry.into())]
    }

    #[inline(always)]
    fn digits([low, high, top]: [u64; 3]) -> [u64; 3] {
        [top, high, low]
    }
}

#[inline(always)]
fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[derive(Clone, Copy)]
pub(super) struct Scalars<'a, C> {
    residues: Residues<'a, C>,
    /// Whether every sum is below R², so that its top digit need not be kept.
    short_sums: bool,
    cpu: Portable,
}

impl<'a, C: Summable> Scalars<'a, C> {
    #[inline(always)]
    pub fn new(shape: &'a Shape, backend: Backend) -> Self {
        let cpu = match backend.0 {
            Isa::Portable(cpu) => cpu,
            #[cfg(simd)]
            _ => Portable::NATIVE,
        };
        Self { residues: Residues::of(shape.prime()), short_sums: shape.short_sums, cpu }
    }

    /// Two rows by two columns at a time, so that each load serves two products.
    #[inline(always)]
    fn accumulate_by(
        sums: &mut [C::Sum],
        vector: &[C],
        diagonals: &[C],
        add_product: impl Fn(C::Sum, C, C) -> C::Sum,
    ) {
        let columns = vector.as_chunks::<2>().0;
        for (pair, rows) in sums.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let (pairs, [mut even, mut odd]) =
                (diagonals[2 * pair + 2..].as_chunks::<2>().0, *rows);
            let mut previous = diagonals[2 * pair + 1];
            for (&[first, second], &[t0, t1]) in columns.iter().rev().zip(pairs) {
                even = add_product(add_product(even, second, previous), first, t0);
                odd = add_product(add_product(odd, second, t0), first, t1);
                previous = t1;
            }
            *rows = [even, odd];
        }
    }
}

impl<C: Summable> Kernel for Scalars<'_, C> {
    type Coefficient = C;
    type Sum = C::Sum;

    /// The narrower the multiplier, the more a product costs beside a sum, and the sooner Karatsuba's
    /// method pays.
    #[inline(always)]
    fn tile(self) -> Tile {
        let largest = match self.cpu {
            Portable::Bits64 => 40,
            Portable::Bits32 => 16,
            Portable::Bits16 => 8,
        };
        Tile { rows: 2, columns: 2, largest }
    }

    fn cycles(self) -> [u32; 2] {
        [20, 220]
    }

    fn update_with<U: Update>(self, values: &mut [C], others: &[C], factors: [C; 2]) {
        self.residues.update_vectors::<U>(values, others, factors);
    }

    fn accumulate(self, sums: &mut [C::Sum], vector: &[C], diagonals: &[C]) {
        if C::PER_WORD == 1 && self.short_sums {
            // With the top word dropped, the compiler drops its carries too.
            return Self::accumulate_by(sums, vector, diagonals, |sum, a, b| {
                let mut new = [C::add_product(sum, a, b)];
                cast_slice_mut::<_, u64>(&mut new)[2] = 0;
                new[0]
            });
        }
        Self::accumulate_by(sums, vector, diagonals, C::add_product);
    }

    fn combine_sums(self, sums: &mut [C::Sum], others: &[C::Sum], subtract: bool) {
        let flip = u64::from(subtract).wrapping_neg();
        for (sum, other) in sums.chunks_exact_mut(1).zip(others.chunks_exact(1)) {
            let mut carry = subtract;
            for (word, other) in cast_slice_mut::<_, u64>(sum).iter_mut().zip(cast_slice(other)) {
                (*word, carry) = word.carrying_add(flip ^ other as &u64, carry);
            }
        }
    }

    fn reduce(self, out: &mut [C], sums: &[C::Sum]) {
        let residues = self.residues;
        for (out, &sum) in out.iter_mut().zip(sums) {
            let [top, high, low] = C::digits(sum);
            *out = if self.short_sums {
                residues.mul(residues.divide_by_radix(high, low), residues.radix_power(2))
            } else {
                residues.reduce_triple(top, high, low)
            };
        }
    }
}
