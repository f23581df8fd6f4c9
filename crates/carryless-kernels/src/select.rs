//! Table look-ups that read every entry.

use crate::backend::{Backend, dispatch};
use crate::mask::mask_if_equal;
use crate::portable::Portable;

impl Backend {
    /// Copies entry `index` of `table`, whose entries are as long as `out`, in constant time.
    #[doc(hidden)]
    pub fn select(self, out: &mut [u64], table: &[u64], index: u32) {
        debug_assert!(table.len().is_multiple_of(out.len()));
        dispatch!(self, |cpu| cpu.select(out, table, index));
    }

    /// The same for two entries, each half as long as `out`, from an even number of them.
    #[doc(hidden)]
    pub fn select_two(self, out: &mut [u64], table: &[u64], indices: [u32; 2]) {
        #[cfg(simd_x86)]
        if let crate::backend::Isa::TwoLanes(cpu) = self.0
            && let Some(scan) = vector::scan_for_two(out.len() / 2)
        {
            return scan.call(cpu, &(), out, table, indices[0] | indices[1] << 16);
        }
        let (first, second) = out.split_at_mut(out.len() / 2);
        self.select(first, table, indices[0]);
        self.select(second, table, indices[1]);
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
            // A compiler that is asked for small code unrolls nothing by itself.
            let ((fours, rest), (entry_fours, entry_rest)) =
                (out.as_chunks_mut(), entry.as_chunks());
            for ([a, b, c, d], [e, f, g, h]) in fours.iter_mut().zip(entry_fours) {
                (*a, *b) = (*a | e & mask, *b | f & mask);
                (*c, *d) = (*c | g & mask, *d | h & mask);
            }
            rest.iter_mut().zip(entry_rest).for_each(|(out, word)| *out |= word & mask);
        }
    }
}

#[cfg(simd)]
mod vector {
    use super::{Portable, Select};
    use crate::simd::{Compiled, Cpu, Routine, Vector};

    impl<C: Cpu> Select for C {
        #[inline(always)]
        fn select(self, out: &mut [u64], table: &[u64], index: u32) {
            match out.len() {
                1 => Portable::NATIVE.select(out, table, index),
                _ => Compiled::new::<Scan>().call(self, &(), out, table, index),
            }
        }
    }

    #[cfg(simd_x86)]
    #[inline(always)]
    pub fn scan_for_two<C: Cpu>(words: usize) -> Option<Compiled<C, ()>> {
        macro_rules! sized {
            ($($words:literal)*) => {
                match words {
                    $($words => Some(Compiled::new::<ScanForTwo<$words>>()),)*
                    _ => None,
                }
            };
        }
        sized!(1 2 3 4 5 6 7 8 9)
    }

    /// One pass for two indices of 16 bits, one in each lane, over entries of `N` words.
    #[cfg(simd_x86)]
    enum ScanForTwo<const N: usize> {}

    #[cfg(simd_x86)]
    impl<const N: usize> Routine for ScanForTwo<N> {
        type Constants = ();

        #[inline(always)]
        fn run<C: Cpu>(cpu: C, (): &(), out: &mut [u64], table: &[u64], indices: u32) {
            let (first, second) = (u64::from(indices & 0xffff), u64::from(indices >> 16));
            let first = C::Narrow::splat(cpu.into(), first, first);
            let mut countdown =
                C::Wide::from_lanes(cpu, first, C::Narrow::splat(cpu.into(), second, second));
            let chosen = &mut [C::Wide::zero(cpu); N][..N.div_ceil(2)];
            for entries in table.as_chunks::<N>().0.as_chunks::<2>().0 {
                for entry in entries {
                    let mask = countdown.zero_mask();
                    for (i, chosen) in chosen.iter_mut().enumerate() {
                        *chosen ^=
                            C::Wide::splat(cpu, entry[2 * i], entry[(2 * i + 1).min(N - 1)]) & mask;
                    }
                    countdown = countdown.decrement();
                }
            }
            for (lane, out) in out[..2 * N].as_chunks_mut::<N>().0.iter_mut().enumerate() {
                for (i, chosen) in chosen.iter().enumerate() {
                    chosen.lanes()[lane].store_up_to(&mut out[2 * i..]);
                }
            }
        }
    }

    /// Passes over the table that each select up to six vectors.
    enum Scan {}

    impl Routine for Scan {
        type Constants = ();

        #[inline(always)]
        fn run<C: Cpu>(cpu: C, (): &(), out: &mut [u64], table: &[u64], index: u32) {
            if out.len() < C::Wide::WORDS {
                return columns::<C::Narrow>(cpu.into(), out, table, index, 0, 2);
            }
            let mut start = 0;
            while start < out.len() {
                match (out.len() - start).div_ceil(C::Wide::WORDS) {
                    1 => columns::<C::Wide>(cpu, out, table, index, start, 1),
                    2 => columns::<C::Wide>(cpu, out, table, index, start, 2),
                    3 => columns::<C::Wide>(cpu, out, table, index, start, 3),
                    4 => columns::<C::Wide>(cpu, out, table, index, start, 4),
                    5 => columns::<C::Wide>(cpu, out, table, index, start, 5),
                    _ => columns::<C::Wide>(cpu, out, table, index, start, 6),
                }
                start += 6 * C::Wide::WORDS;
            }
        }
    }

    /// Selects `count` vectors from word `start` on. One that would pass the end steps back.
    #[inline(always)]
    fn columns<V: Vector>(
        cpu: V::Token,
        out: &mut [u64],
        table: &[u64],
        index: u32,
        start: usize,
        count: usize,
    ) {
        let words = out.len();
        let offset = |column: usize| (start + column * V::WORDS).min(words - V::WORDS);
        let chosen = &mut [V::zero(cpu); 6][..count];
        let mut countdown = V::splat(cpu, index.into(), index.into());
        let mut rest = table;
        while let Some((entry, later)) = rest.split_at_checked(words) {
            let mask = countdown.zero_mask();
            for (column, chosen) in chosen.iter_mut().enumerate() {
                *chosen = chosen.take_where(mask, V::load(cpu, &entry[offset(column)..]));
            }
            (countdown, rest) = (countdown.decrement(), later);
        }
        // The overlapping vector goes first, so that each later load finds one whole store.
        for (column, chosen) in chosen.iter().enumerate().rev() {
            chosen.store(&mut out[offset(column)..]);
        }
    }
}
