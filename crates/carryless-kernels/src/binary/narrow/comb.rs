//! López and Dahab's comb on windows of four bits. Its addresses give the first operand away.
//!
//! It is here to be timed. At 163 bits it loses to the constant-time products on every CPU tried.

use crate::binary::karatsuba::Base;

cfg_select! {
    target_pointer_width = "16" => { type Digit = u16; }
    _ => { type Digit = u32; }
}

/// The most limbs that the comb takes at once.
const LIMBS: usize = 6;
const PER_LIMB: usize = size_of::<u32>() / size_of::<Digit>();
const DIGITS: usize = LIMBS * PER_LIMB;

/// A multiple of the second operand.
type Row = [Digit; DIGITS + 1];

#[derive(Clone, Copy)]
pub(super) struct CombVartime;

impl Base for CombVartime {
    type Limb = u32;
    const KARATSUBA_FROM: usize = LIMBS + 1;

    fn zero(self) -> u32 {
        0
    }

    #[inline(never)]
    fn mul_base(self, out: &mut [u32], a: &[u32], b: &[u32]) {
        let mut multiples: [Row; 16] = [[0; _]; _];
        cut(&mut multiples[1], b);
        for u in 1..8 {
            let (lower, [even, odd, ..]) = multiples.split_at_mut(2 * u) else { unreachable!() };
            let mut below = 0;
            for (((even, odd), &half), &one) in
                even.iter_mut().zip(odd).zip(&lower[u]).zip(&lower[1])
            {
                (*even, below) = (half << 1 | below, half >> (Digit::BITS - 1));
                *odd = *even ^ one;
            }
        }

        let (mut sum, mut windows) = ([0; 2 * DIGITS], [0; DIGITS]);
        cut(&mut windows, a);
        for round in 0..Digit::BITS / 4 {
            let mut below = 0;
            for digit in sum.iter_mut().take(if round == 0 { 0 } else { 2 * DIGITS }) {
                let turned: Digit = Digit::rotate_left(*digit, 4);
                (*digit, below) = (turned & !15 | below, turned & 15);
            }
            for (i, window) in windows.iter_mut().enumerate() {
                *window = window.rotate_left(4);
                if let (Some(sum), u @ 1..) = (sum[i..].first_chunk_mut(), *window as usize % 16) {
                    add(sum, &multiples[u]);
                }
            }
        }
        for (limb, digits) in out.iter_mut().zip(sum.as_chunks::<PER_LIMB>().0) {
            *limb = (digits[PER_LIMB - 1] as u32) << (32 - Digit::BITS) | digits[0] as u32;
        }
    }
}

#[inline(always)]
fn cut(digits: &mut [Digit], limbs: &[u32]) {
    for (digits, &limb) in digits.as_chunks_mut::<PER_LIMB>().0.iter_mut().zip(limbs) {
        (digits[0], digits[PER_LIMB - 1]) = (limb as Digit, (limb >> (32 - Digit::BITS)) as Digit);
    }
}

#[inline(never)]
fn add(sum: &mut Row, row: &Row) {
    macro_rules! unrolled { ($($i:literal)*) => {
        $(if let (Some(sum), Some(digit)) = (sum.get_mut($i), row.get($i)) { *sum ^= digit; })*
    } }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12);
}
