//! [`LaneArithmetic`] on elements that fit in registers.
//!
//! A job is compiled for each number of blocks, and calls the product and the square of its modulus
//! through pointers. That spares compiling it for every variant. But up to five words a call costs
//! half as much as the product itself. So a job that says it is hot is also compiled with the
//! products inlined, for the variants of the standard moduli of degree 163, 233 and 283.

use super::in_registers::InRegisters;
use super::registers::{MULTIPLY, Product, SHIFT};
use super::variants::{BySize, HasLanes};
use crate::binary::lanes::{LaneArithmetic, LaneJob};
use crate::binary::modulus::SmallModulus;
use crate::inlining::inlined_into;
use crate::simd::{Cpu, MAX_LANES, Operation, Vector};

/// Runs `job` on the kernels of `modulus`.
pub(in crate::binary) fn run_job<C: HasLanes, J: LaneJob>(
    cpu: C,
    modulus: &SmallModulus,
    job: J,
) -> J::Output {
    // Runs the job with its products inlined, or else called through `$pointers`.
    #[rustfmt::skip]
    macro_rules! run {
        ($n:literal, $method:ident, $j:literal in $k:literal) => {
            run_with(cpu, modulus, job, #[inline(always)] |is_square, a, b| match is_square {
                false => Product::<$n, $method, $j, $k, false>::apply(cpu, modulus, a, b),
                true => Product::<$n, $method, $j, $k, true>::apply(cpu, modulus, a, b),
            })
        };
        ($pointers:ident) => {
            run_with(cpu, modulus, job, #[inline(always)] |is_square, a, b| {
                $pointers[usize::from(is_square)].call(cpu, modulus, a, b)
            })
        };
    }
    if const { J::IS_HOT && C::Wide::LANES > 1 } {
        match modulus.variant() {
            (3, MULTIPLY, 0) => return run!(3, MULTIPLY, 0 in 2),
            (4, SHIFT, 1) => return run!(4, SHIFT, 1 in 2),
            (5, MULTIPLY, 0) => return run!(5, MULTIPLY, 0 in 3),
            _ => {}
        }
    }
    match C::operations(modulus) {
        BySize::One(pointers) => run!(pointers),
        BySize::Two(pointers) => run!(pointers),
        BySize::Three(pointers) => run!(pointers),
        BySize::Four(pointers) => run!(pointers),
        BySize::Five(pointers) => run!(pointers),
    }
}

/// An element of `K` blocks in each lane.
type Value<C, const K: usize> = [<C as Cpu>::Wide; K];

/// Runs `job`, given a function that multiplies two values, or squares the first if it is told to.
fn run_with<C: HasLanes, J: LaneJob, const K: usize>(
    cpu: C,
    modulus: &SmallModulus,
    job: J,
    product: impl Fn(bool, &Value<C, K>, &Value<C, K>) -> Value<C, K>,
) -> J::Output {
    inlined_into!(cpu.enter, {
        if const { C::Wide::LANES > 1 } {
            job.run(&InLanes::<_, _, K, 1> { cpu, modulus, product })
        } else {
            job.run(&InLanes::<_, _, K, 2> { cpu, modulus, product })
        }
    })
}

/// It works on `R` values at once: one with two or four lanes, or two with one lane each.
struct InLanes<'a, C, P, const K: usize, const R: usize> {
    cpu: C,
    modulus: &'a SmallModulus,
    product: P,
}

/// The array of `$length` entries, at most five, whose entry `$i` is `$entry`. A loop would be
/// unrolled too late for the compiler to keep the entries out of memory.
macro_rules! unrolled {
    ($length:tt, |$i:ident| $entry:expr) => {
        unrolled!($length, |$i| $entry, 1 2 3 4)
    };
    ($length:tt, |$i:ident| $entry:expr, $($index:literal)*) => {{
        let $i = 0;
        let mut array = [$entry; $length];
        $(if const { $index < $length } {
            let $i = $index % $length;
            array[$i] = $entry;
        })*
        array
    }};
}

impl<C: Cpu, P, const K: usize, const R: usize> InLanes<'_, C, P, K, R> {
    /// The vector for value `r` whose lane i has entry i of `words` in both of its words.
    #[inline(always)]
    fn spread_out<const N: usize>(&self, words: [u64; N], r: usize) -> C::Wide {
        let lanes = unrolled!(MAX_LANES, |lane| {
            C::Lane::splat(self.cpu.into(), words[(r + lane) % N], words[(r + lane) % N])
        });
        C::Wide::from_lanes(self.cpu, &lanes)
    }

    /// Value `r` of both elements in [`LaneArithmetic::look_up`], where the table has each block `copies` times.
    /// `countdown` has the indices, less one for each entry that has been passed, so it is zero at the wanted one.
    #[inline(always)]
    fn scan(
        &self,
        table: &[u64],
        copies: usize,
        mut countdown: C::Wide,
        r: usize,
    ) -> [Value<C, K>; 2] {
        let mut chosen = [[C::Wide::zero(self.cpu); K]; 2];
        for entry in table.chunks_exact(4 * K * copies) {
            let mask = countdown.zero_mask();
            chosen = unrolled!(2, |j| unrolled!(K, |i| {
                let words = &entry[2 * (j * K + i) * copies..];
                let block = match copies {
                    1 => C::Wide::splat(self.cpu, words[0], words[1]),
                    _ => C::Wide::load(self.cpu, &words[2 * r..]),
                };
                chosen[j][i] ^ block & mask
            }));
            countdown = countdown.wrapping_add(C::Wide::ones(self.cpu));
        }
        chosen
    }
}

impl<C: HasLanes, P, const K: usize, const R: usize> LaneArithmetic for InLanes<'_, C, P, K, R>
where
    P: Fn(bool, &Value<C, K>, &Value<C, K>) -> Value<C, K>,
{
    type Value = [Value<C, K>; R];
    const LANES: usize = R * C::Wide::LANES;

    #[inline(always)]
    fn load<const N: usize>(&self, elements: [&[u64]; N]) -> Self::Value {
        unrolled!(R, |r| unrolled!(K, |i| {
            let lanes = unrolled!(MAX_LANES, |lane| {
                C::Lane::load(self.cpu.into(), &elements[(r + lane) % N][2 * i..])
            });
            C::Wide::from_lanes(self.cpu, &lanes)
        }))
    }

    #[inline(always)]
    fn store(&self, value: &Self::Value, [first, second]: [&mut [u64]; 2]) {
        self.store_unreduced(value, 0, first);
        self.store_unreduced(value, 1, second);
        // With no squaring and no factor, the kernel just makes a value canonical.
        InRegisters(self.cpu, self.modulus).one(first, 0, &[]);
        InRegisters(self.cpu, self.modulus).one(second, 0, &[]);
    }

    #[inline(always)]
    fn store_unreduced(&self, value: &Self::Value, lane: usize, element: &mut [u64]) {
        for (i, block) in value[lane % R].iter().enumerate() {
            block.lane(lane / R).store(&mut element[2 * i..]);
        }
    }

    #[inline(always)]
    fn look_up<const N: usize>(
        &self,
        table: &[u64],
        is_shared: bool,
        indices: [u32; N],
    ) -> [Self::Value; 2] {
        let indices = unrolled!(N, |lane| u64::from(indices[lane]));
        let entries = unrolled!(R, |r| match is_shared {
            true => self.scan(table, 1, self.spread_out(indices, r), r),
            false => self.scan(table, Self::LANES, self.spread_out(indices, r), r),
        });
        [unrolled!(R, |r| entries[r][0]), unrolled!(R, |r| entries[r][1])]
    }

    #[inline(always)]
    fn add(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        unrolled!(R, |r| unrolled!(K, |i| a[r][i] ^ b[r][i]))
    }

    #[inline(always)]
    fn mul_unless_one(&self, a: &Self::Value, b: &Self::Value, is_one: bool) -> Self::Value {
        unrolled!(R, |r| if r == 1 && is_one { b[r] } else { (self.product)(false, &a[r], &b[r]) })
    }

    #[inline(always)]
    fn square(&self, a: &Self::Value) -> Self::Value {
        unrolled!(R, |r| (self.product)(true, &a[r], &a[r]))
    }

    #[inline(always)]
    fn mix<const I: usize, const J: usize>(&self, a: &Self::Value, b: &Self::Value) -> Self::Value {
        if const { R == 2 } {
            return unrolled!(R, |r| if r == 0 { a[I % R] } else { b[J % R] });
        }
        [unrolled!(K, |i| a[0][i].mix::<I, J>(b[0][i])); R]
    }

    #[inline(always)]
    fn mask<const N: usize>(&self, a: &Self::Value, masks: [u64; N]) -> Self::Value {
        unrolled!(R, |r| unrolled!(K, |i| a[r][i] & self.spread_out(masks, r)))
    }
}
