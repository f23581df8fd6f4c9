//! Products of polynomials in limbs of 32 bits.

use crate::binary::karatsuba::{self, Base};
use crate::portable::Portable;

/// The most limbs that the comb takes at once.
const COMB_LIMBS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Multiplier {
    cpu: Portable,
    /// Whether to use the comb, whose addresses give its operand away.
    may_leak: bool,
}

pub(super) fn scratch_limbs(limbs: usize) -> usize {
    karatsuba::scratch_limbs::<ByLimbs>(limbs)
}

impl Multiplier {
    pub fn new(cpu: Portable, may_leak: bool) -> Self {
        Self { cpu, may_leak }
    }

    /// `out = a·b`.
    #[inline(always)]
    pub fn product(self, out: &mut [u32], a: &[u32], b: &[u32], scratch: &mut [u32]) {
        if self.cpu.prefers_tables() && self.may_leak {
            karatsuba::product(CombVartime, out, a, b, scratch);
        } else {
            karatsuba::product(ByLimbs(self.cpu), out, a, b, scratch);
        }
    }
}

/// Moves bit i to bit 2i.
#[inline(always)]
pub(super) fn square(limb: u32) -> [u32; 2] {
    // Shuffle the bits of the two halves together, and then take them apart again.
    let swap = |limb: u32, distance: u32, mask: u32| {
        let swapped = (limb ^ limb >> distance) & mask;
        limb ^ swapped ^ swapped << distance
    };
    let limb = swap(swap(limb, 8, 0xff00), 4, 0x00f0_00f0);
    let limb = swap(swap(limb, 2, 0x0c0c_0c0c), 1, 0x2222_2222);
    [limb & 0x5555_5555, limb >> 1 & 0x5555_5555]
}

#[derive(Clone, Copy)]
struct ByLimbs(Portable);

impl Base for ByLimbs {
    type Limb = u32;
    const KARATSUBA_FROM: usize = 4;

    fn zero(self) -> u32 {
        0
    }

    /// Karatsuba's formulas for two and three terms, in three and six products.
    #[inline(never)]
    fn mul_base(self, out: &mut [u32], a: &[u32], b: &[u32]) {
        let product = |a, b| self.0.product32(a, b);
        let (low, high) = (|product: u64| product as u32, |product: u64| (product >> 32) as u32);
        match (out, a, b) {
            ([r0, r1, r2, r3, r4, r5], &[a0, a1, a2], &[b0, b1, b2]) => {
                let (d0, d1, d2) = (product(a0, b0), product(a1, b1), product(a2, b2));
                let c1 = product(a0 ^ a1, b0 ^ b1) ^ d0 ^ d1;
                (*r0, *r1) = (low(d0), high(d0) ^ low(c1));
                let c2 = product(a0 ^ a2, b0 ^ b2) ^ d0 ^ d1 ^ d2;
                *r2 = high(c1) ^ low(c2);
                let c3 = product(a1 ^ a2, b1 ^ b2) ^ d1 ^ d2;
                (*r3, *r4, *r5) = (high(c2) ^ low(c3), high(c3) ^ low(d2), high(d2));
            }
            ([r0, r1, r2, r3], &[a0, a1], &[b0, b1]) => {
                let (d0, d1) = (product(a0, b0), product(a1, b1));
                let c1 = product(a0 ^ a1, b0 ^ b1) ^ d0 ^ d1;
                (*r0, *r1, *r2, *r3) = (low(d0), high(d0) ^ low(c1), high(c1) ^ low(d1), high(d1));
            }
            ([r0, r1], &[a0], &[b0]) => {
                let d0 = product(a0, b0);
                (*r0, *r1) = (low(d0), high(d0));
            }
            _ => unreachable!(),
        }
    }
}

/// López and Dahab's comb on windows of four bits. Leaks the first operand.
#[derive(Clone, Copy)]
struct CombVartime;

impl Base for CombVartime {
    type Limb = u32;
    const KARATSUBA_FROM: usize = COMB_LIMBS + 1;

    fn zero(self) -> u32 {
        0
    }

    #[inline(never)]
    fn mul_base(self, out: &mut [u32], a: &[u32], b: &[u32]) {
        type Row = [u32; COMB_LIMBS + 1];
        #[inline(always)]
        fn add(sum: &mut Row, row: &Row) {
            macro_rules! unrolled { ($($i:literal)*) => { $(sum[$i] ^= row[$i];)* } }
            unrolled!(0 1 2 3 4 5 6);
        }
        #[inline(always)]
        fn shift_left<const BITS: u32>(limbs: &mut [u32]) {
            let mut below = 0;
            for limb in limbs {
                (*limb, below) = (*limb << BITS | below >> (32 - BITS), *limb);
            }
        }

        let mut multiples: [Row; 16] = [[0; _]; _];
        multiples[1][..b.len()].copy_from_slice(b);
        for u in 1..8 {
            let mut row = multiples[u];
            shift_left::<1>(&mut row);
            multiples[2 * u] = row;
            add(&mut row, &multiples[1]);
            multiples[2 * u + 1] = row;
        }
        let (mut sum, mut windows) = ([0; 2 * COMB_LIMBS], [0; COMB_LIMBS]);
        windows[..a.len()].copy_from_slice(a);
        for _ in 0..8 {
            shift_left::<4>(&mut sum);
            for (i, window) in windows.iter_mut().enumerate() {
                *window = window.rotate_left(4);
                if let Some(sum) = sum[i..].first_chunk_mut() {
                    add(sum, &multiples[*window as usize % 16]);
                }
            }
        }
        out.copy_from_slice(&sum[..out.len()]);
    }
}
