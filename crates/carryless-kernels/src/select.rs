//! Table look-ups that read every entry.

use crate::backend::{Backend, dispatch};
use crate::mask::mask_if_equal;
use crate::portable::Portable;

impl Backend {
    /// Copies entry `index` of `table`, whose entries are as long as `out`, in constant time.
    #[doc(hidden)]
    #[inline]
    pub fn select(self, out: &mut [u64], table: &[u64], index: u32) {
        debug_assert!(table.len().is_multiple_of(out.len()));
        dispatch!(self, |cpu| cpu.select(out, table, index));
    }
}

trait Select {
    fn select(self, out: &mut [u64], table: &[u64], index: u32);
}

impl Select for Portable {
    fn select(self, out: &mut [u64], table: &[u64], index: u32) {
        out.fill(0);
        for (entry, position) in table.chunks_exact(out.len()).zip(0..) {
            let mask = mask_if_equal(position, index.into());
            for (out, word) in out.iter_mut().zip(entry) {
                *out |= word & mask;
            }
        }
    }
}

#[cfg(simd)]
mod vector {
    use super::{Portable, Select};
    use crate::simd::{Cpu, Vector};

    impl<C: Cpu> Select for C {
        fn select(self, out: &mut [u64], table: &[u64], index: u32) {
            self.enter(
                #[inline(always)]
                || match out.len() {
                    1 => Portable::NATIVE.select(out, table, index),
                    2 => columns::<C::Narrow, 1>(self.into(), out, table, index, 0),
                    3 => columns::<C::Narrow, 2>(self.into(), out, table, index, 0),
                    _ => all_columns::<C::Wide>(self, out, table, index),
                },
            );
        }
    }

    #[inline(always)]
    fn all_columns<V: Vector>(cpu: V::Token, out: &mut [u64], table: &[u64], index: u32) {
        for start in (0..out.len()).step_by(4 * V::WORDS) {
            match (out.len() - start).div_ceil(V::WORDS) {
                1 => columns::<V, 1>(cpu, out, table, index, start),
                2 => columns::<V, 2>(cpu, out, table, index, start),
                3 => columns::<V, 3>(cpu, out, table, index, start),
                _ => columns::<V, 4>(cpu, out, table, index, start),
            }
        }
    }

    /// Selects `COUNT` vectors from word `start` on. One that would pass the end steps back.
    #[inline(always)]
    fn columns<V: Vector, const COUNT: usize>(
        cpu: V::Token,
        out: &mut [u64],
        table: &[u64],
        index: u32,
        start: usize,
    ) {
        let words = out.len();
        let offset = |column: usize| (start + column * V::WORDS).min(words - V::WORDS);
        let mut chosen = [V::zero(cpu); COUNT];
        let mut countdown = V::splat(cpu, index.into(), index.into());
        let mut rest = table;
        while let Some((entry, later)) = rest.split_at_checked(words) {
            let mask = countdown.zero_mask();
            for (column, chosen) in chosen.iter_mut().enumerate() {
                *chosen ^= V::load(cpu, &entry[offset(column)..]) & mask;
            }
            (countdown, rest) = (countdown.decrement(), later);
        }
        // The overlapping vector goes first, so that each later load finds one whole store.
        for (column, chosen) in chosen.iter().enumerate().rev() {
            chosen.store(&mut out[offset(column)..]);
        }
    }
}
