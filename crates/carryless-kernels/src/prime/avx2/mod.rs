//! Montgomery's product in [limbs](super::limbs), on AVX2.
//!
//! It is three products of integers, none of which waits for itself as a word-by-word reduction does:
//!
//! ```text
//! t = a·b
//! q = t·(−1/p) mod R′      the low half of a product
//! (t + q·p)/R′             the high half of a product
//! ```

mod carries;
mod columns;
#[allow(unsafe_code)]
mod lanes;

use bytemuck::{cast_slice, cast_slice_mut};

use self::carries::Carrier;
use self::columns::{Quad, Strands, Weaver};
use self::lanes::Lanes;
use super::adx::Adx;
use super::limbs::{Constant, LANES, LimbModulus};
use super::rows::Rows;
use crate::inlining::inlined_into;

pub(super) struct VectorKernel<'a> {
    cpu: Adx,
    modulus: LimbModulus<'a>,
    /// The columns of t, in 2K vectors, where K vectors hold an integer.
    product: &'a mut [Lanes],
    /// The operand that is loaded as vectors, in K of them.
    operand: &'a mut [Lanes],
    /// q, in K vectors.
    quotient: &'a mut [Lanes],
}

impl<'a> VectorKernel<'a> {
    #[inline(always)]
    pub fn new(cpu: Adx, modulus: LimbModulus<'a>, scratch: &'a mut [u64]) -> Self {
        let k = modulus.shape.count / LANES;
        let (product, rest) = Lanes::in_words(cpu, scratch).split_at_mut(2 * k);
        let (operand, quotient) = rest[..2 * k].split_at_mut(k);
        Self { cpu, modulus, product, operand, quotient }
    }

    /// Replaces `value` by value·factor/R′ modulo p.
    pub fn mul(&mut self, value: &mut [u64], factor: &[u64]) {
        let cpu = self.cpu;
        inlined_into!(cpu.enter, {
            let (b, mut weaver) = (&mut *self.operand, Weaver::new(cpu));
            for (vector, &limbs) in b.iter_mut().zip(cast_slice::<_, Quad>(value)) {
                *vector = Lanes::from_limbs(cpu, limbs);
            }
            let ((low, high), a) = (self.product.split_at_mut(b.len()), cast_slice(factor));
            columns::low_half(
                cpu,
                a,
                b,
                #[inline(always)]
                |v, sum| low[v] = weaver.next(sum),
            );
            columns::high_half(
                cpu,
                a,
                b,
                #[inline(always)]
                |v, sum| high[v] = weaver.next(sum),
            );
        });
        self.reduce(value);
    }

    /// Replaces `value` by value²/R′ modulo p.
    pub fn square(&mut self, value: &mut [u64]) {
        let cpu = self.cpu;
        inlined_into!(cpu.enter, {
            let (a, mut weaver) = (cast_slice::<_, Quad>(value), Weaver::new(cpu));
            let (doubled, product) = (&mut *self.operand, &mut *self.product);
            for (vector, &limbs) in doubled.iter_mut().zip(a) {
                *vector = Lanes::from_limbs(cpu, limbs) + Lanes::from_limbs(cpu, limbs);
            }
            columns::square(
                cpu,
                a,
                doubled,
                #[inline(always)]
                |v, sum| product[v] = weaver.next(sum),
            );
        });
        self.reduce(value);
    }

    /// Subtracts `subtrahend` from `value`, as integers.
    pub fn sub(&mut self, value: &mut [u64], subtrahend: &[u64]) {
        let cpu = self.cpu;
        inlined_into!(cpu.enter, {
            let mut carrier = Carrier::new(cpu, self.modulus.shape.width);
            for (a, &b) in cast_slice_mut(value).iter_mut().zip(cast_slice(subtrahend)) {
                *a =
                    carrier.next(Lanes::from_limbs(cpu, *a) - Lanes::from_limbs(cpu, b)).to_limbs();
            }
        });
    }

    /// Sets `out` to (t + q·p)/R′.
    fn reduce(&mut self, out: &mut [u64]) {
        let (cpu, width, k) = (self.cpu, self.modulus.shape.width, self.operand.len());
        let inverse = cast_slice(self.modulus.constant(Constant::NegatedInverse));
        let p = cast_slice::<_, Quad>(self.modulus.constant(Constant::Modulus));
        let (low, high) = self.product.split_at(k);
        let (limbs, q) = (&mut self.operand[..k], &mut self.quotient[..k]);
        inlined_into!(cpu.enter, {
            let mut carrier = Carrier::new(cpu, width);
            for (limbs, &columns) in limbs.iter_mut().zip(low) {
                *limbs = carrier.next(columns);
            }
            let mut weaver = Weaver::new(cpu);
            columns::low_half(
                cpu,
                inverse,
                limbs,
                #[inline(always)]
                |v, sum| q[v] = weaver.next(sum),
            );
            let mut carrier = Carrier::new(cpu, width);
            for q in q.iter_mut() {
                *q = carrier.next(*q);
            }

            // The low half of t + q·p is an exact multiple of R′. Its top two columns give that
            // multiple to within 2^(63−3w), so rounding finds it without the others.
            let mut weaver = Weaver::new(cpu);
            weaver.next(Strands::last_only(cpu, &p[..k - 1], q));
            let [_, _, second, top] =
                (low[k - 1] + weaver.next(columns::middle(cpu, p, q))).to_array();
            let carry = top.wrapping_add(second >> width).wrapping_add(1 << (width - 1)) >> width;

            columns::high_half(
                cpu,
                p,
                q,
                #[inline(always)]
                |v, sum| limbs[v] = weaver.next(sum),
            );
            limbs[0] = limbs[0] + Lanes::from_array(cpu, [carry, 0, 0, 0]);
            let mut carrier = Carrier::new(cpu, width);
            for ((out, &a), &b) in cast_slice_mut::<_, Quad>(out).iter_mut().zip(high).zip(&*limbs)
            {
                *out = carrier.next(a + b).to_limbs();
            }
        });
    }
}
