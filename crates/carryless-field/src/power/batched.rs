//! Constant-time powers on a CPU with byte shuffles.
//!
//! A secret index normally costs a scan of the whole table. If the table is *sliced*, so that a
//! vector holds the same byte of 16 entries, then shuffles do a *batch* of 16 look-ups in one scan
//! (see [`sliced`]). Look-ups then cost little, and wider tables pay.

use carryless_kernels::binary::Step;
use carryless_kernels::sliced::{self, BATCH, Indices};
use carryless_kernels::{Backend, Costs};

use super::column::{Accumulator, join_lanes};
use super::comb::Comb;
use super::window::{Power, cheapest_width, fill_by_squares};
use crate::arithmetic::{Context, Exponentiation, Leaps};
use crate::exponent::ExpansionSize;
use crate::storage::Memory;

/// The fewest bits in a table index, as a sliced table has at least [`BATCH`] entries.
const LEAST_WIDTH: u32 = BATCH.ilog2();
/// The shortest exponent of one segment that repays the filling of such a table.
const LEAST_BITS: usize = 33;
/// The fewest segments for which [`by_conjugates`] is used.
const LEAST_SEGMENTS: usize = 8;

/// The stack that a power may use in a field with fixed storage, in elements. It is meant for the
/// smallest table, both plain and sliced.
const STACK_ELEMENTS: usize = 56;

/// Whether the CPU has shuffles, and the size of an exponent suits one of the methods here.
#[inline(always)]
pub(super) fn suits(ring: &impl Exponentiation, size: ExpansionSize) -> bool {
    let is_long =
        size.segments >= LEAST_SEGMENTS || (size.segments == 1 && size.bits >= LEAST_BITS);
    is_long && sliced::entry_words(ring.backend(), ring.words()).is_some()
}

/// Sets `out`, which is one element, to the power and returns true. Returns false if no method here
/// suits, or if no table fits.
#[inline(always)]
pub(super) fn power<A: Exponentiation>(ring: &A, out: &mut [u64], power: Power) -> bool {
    let size = power.exponent.size;
    match sliced::entry_words(ring.backend(), ring.words()).filter(|_| suits(ring, size)) {
        Some(entry) if size.segments > 1 => by_conjugates(ring, entry, out, power),
        Some(entry) if let Some(leaps) = ring.leaps_for(size.bits) => {
            by_leaps(ring, entry, out, power, leaps)
        }
        Some(entry) => by_windows(ring, entry, out, power),
        None => false,
    }
}

/// Fixed windows of w bits, for an exponent e of one segment. Returns false if no table fits.
/// `entry_words` is the size of an entry of the sliced table.
///
/// The windows are normally taken from the top, with w squarings before each product. If the ring
/// has L lanes, the windows are dealt in turn to L accumulators, which are worked on together. Each
/// needs all of the squarings but only one in L of the products. Horner's rule joins them: with two,
/// the power is first^(2^w)·second.
///
/// If square roots cost less than squares, the n windows are taken from the bottom instead, with w
/// roots before each product. That gives base^e with k = (n − 1)·w roots too many. In GF(2^m), m
/// roots are the identity, so m − k more roots finish the power.
fn by_windows<A: Exponentiation>(
    ring: &A,
    entry_words: usize,
    out: &mut [u64],
    power: Power,
) -> bool {
    let (Power { base, exponent }, words) = (power, out.len());
    let (bits, Costs { mul, square, select, lanes, .. }) = (exponent.size.bits, ring.costs());
    let best_width = cheapest_width(|width| {
        let table = u64::from(mul + square) << (width - 1);
        table + u64::from(mul + (select << width) / 8) * bits.div_ceil(width as usize) as u64
    });
    Table::lend(ring, entry_words, best_width, |context, accumulators, mut table| {
        let fill = if lanes > 1 { fill_by_doubling } else { fill_by_squares };
        table.fill(|entries| fill(context, entries, base));
        let (width, roots) = (table.width, ring.roots_for(bits).filter(|_| lanes == 1));
        let (stride, accumulators) = (lanes as u32 * width, &mut accumulators[..lanes * words]);
        let windows = bits.div_ceil(stride as usize) * lanes;
        let step = if roots.is_some() { Step::Roots(width) } else { Step::Squarings(stride) };
        let digit = |i: usize| {
            let window = if roots.is_some() { i } else { windows - 1 - i };
            exponent.window(0, window * width as usize, width)
        };
        table.chain(context, accumulators, step, windows, |done| {
            Indices::take((done..windows).map(digit))
        });
        join_lanes(context, accumulators, words, width);
        out.copy_from_slice(&accumulators[..words]);
        if let Some(roots) = roots {
            // `chain` multiplies after each step, so it is given the factor 1.
            ring.set_one(accumulators);
            // The m − k roots go in pieces, as the work can be interrupted only between calls.
            let rest = roots - (windows as u32 - 1) * width;
            for done in (0..rest).step_by(256) {
                ring.chain(out, Step::Roots((rest - done).min(256)), accumulators, context.scratch);
            }
        }
    })
}

/// A [`Comb`] with one table, in a ring that has leaps. Returns false if the table does not fit.
///
/// Each row base is one leap from the last, so the table is cheap enough to fill for a single power, and only one row's worth
/// of squarings is left. The columns are dealt in turn to the lanes, as the windows of [`by_windows`] are.
fn by_leaps<A: Exponentiation>(
    ring: &A,
    entry_words: usize,
    out: &mut [u64],
    power: Power,
    leaps: Leaps,
) -> bool {
    let (Power { base, exponent }, words, lanes) = (power, out.len(), ring.costs().lanes);
    let spacing = leaps.squarings as usize;
    let comb = Comb { teeth: leaps.count, tables: 1, spacing };
    Table::lend(ring, entry_words, comb.teeth, |context, accumulators, mut table| {
        table.fill(|entries| {
            entries[words..2 * words].copy_from_slice(base);
            comb.fill(context, entries, |_, next, last| ring.leap(leaps, next, last));
        });
        let step = Step::Squarings(lanes as u32);
        table.chain(context, accumulators, step, spacing, |done| comb.batch(exponent, 0, done));
        join_lanes(context, accumulators, words, 1);
        out.copy_from_slice(&accumulators[..words]);
    })
}

/// A comb across the segments of an exponent e = Σ eᵢ·q^i. Returns false if no table fits.
/// `entry_words` is the size of an entry of the sliced table.
///
/// Let g be the base, w the bits in a table index, and s = `spacing` = ⌈segments/w⌉. The index d(j,
/// b) is made of bit b of each of the segments j, j + s, j + 2s, …, which are the comb's *teeth*.
/// Then
///
/// ```text
/// T[d] = Π over the set bits t of d of g^(q^(s·t))
/// g^e  = Π over bits b of (Π over j < s of T[d(j, b)]^(q^j))^(2^b)
/// ```
///
/// This is the comb of Lim and Lee ("More flexible exponentiation with precomputation", 1994), with
/// *conjugates* of g, its images under Frobenius maps, as the row bases. So the table is cheap
/// enough to fill for a single power: `T[2d]` is `T[d]` after s giant steps, which cost as much as
/// one, and `T[2d + 1]` is `T[2d]`·g.
fn by_conjugates<A: Exponentiation>(
    ring: &A,
    entry_words: usize,
    out: &mut [u64],
    power: Power,
) -> bool {
    let (Power { base, exponent }, words) = (power, out.len());
    let (size, costs) = (exponent.size, ring.costs());
    let (segments, bits, step) = (size.segments, size.bits, costs.mul + costs.giant_step);
    let best_width = cheapest_width(|width| {
        let entries_used = (segments.div_ceil(width as usize) * bits) as u64;
        (u64::from(step) << (width - 1))
            + u64::from(step + (costs.select << width) / 8) * entries_used
    });
    Table::lend(ring, entry_words, best_width, |context, higher, mut table| {
        let spacing = segments.div_ceil(table.width as usize);
        table.fill(|entries| {
            ring.with_giant_steps(spacing as u32, |conjugate| {
                ring.set_one(&mut entries[..words]);
                entries[words..2 * words].copy_from_slice(base);
                for half in 1..entries.len() / (2 * words) {
                    entries.copy_within(half * words..(half + 1) * words, 2 * half * words);
                    let (even, odd) = entries[2 * half * words..][..2 * words].split_at_mut(words);
                    conjugate(even, context.scratch);
                    odd.copy_from_slice(even);
                    context.mul(odd, base);
                }
            });
        });
        // The indices d(j, b), in the order in which the loop below uses them.
        let mut digits = (0..bits).rev().flat_map(|bit| {
            (0..spacing).rev().map(move |first| {
                let teeth = (first..segments).step_by(spacing).zip(0..);
                teeth.fold(0, |digit, (segment, tooth)| digit | exponent.bit(segment, bit) << tooth)
            })
        });
        // `used` counts the entries taken from the latest batch, and starts full to fetch the
        // first.
        let (mut total, mut used) = (Accumulator::new(out), BATCH);
        let higher = &mut higher[..words];
        for _ in 0..bits {
            total.square(1);
            total.mul_column(context, higher, spacing, |context, product, _| {
                if used == BATCH {
                    table.select(Indices::take(&mut digits));
                    used = 0;
                }
                product.mul(context, &table.entries[used * words..][..words]);
                used += 1;
            });
        }
    })
}

/// Sets entry i of `table` to base^i. Entries k + 1 to 2k are entries 1 to k times entry k. These
/// products do not depend on each other, so a ring with several lanes does them side by side.
fn fill_by_doubling<A: Exponentiation>(context: &mut Context<A>, table: &mut [u64], base: &[u64]) {
    let size = base.len();
    let (one, table) = table.split_at_mut(size);
    context.ring.set_one(one);
    table[..size].copy_from_slice(base);
    let mut filled = size;
    while filled < table.len() {
        let (known, rest) = table.split_at_mut(filled);
        let length = filled.min(rest.len());
        rest[..length].copy_from_slice(&known[..length]);
        context.mul(&mut rest[..length], &known[filled - size..]);
        filled += length;
    }
}

/// A table of 2^`width` elements, which is looked up in batches.
struct Table<'a> {
    backend: Backend,
    /// The words in one element.
    words: usize,
    width: u32,
    /// The plain table until it has been sliced, and then the entries of the latest batch.
    entries: &'a mut [u64],
    sliced: &'a mut [u64],
}

impl Table<'_> {
    /// Calls `f` with a spare element for each lane and an unfilled table, and returns true. The table has
    /// `best_width`, raised to [`LEAST_WIDTH`], or else the widest that fits. Returns false if even
    /// the smallest does not fit.
    fn lend<A: Exponentiation>(
        ring: &A,
        entry_words: usize,
        best_width: u32,
        f: impl FnOnce(&mut Context<A>, &mut [u64], Table),
    ) -> bool {
        let (backend, words, best_width) =
            (ring.backend(), ring.words(), best_width.max(LEAST_WIDTH));
        let spare_words = ring.costs().lanes * words;
        let needed = |width: u32| ((entry_words + words) << width) + spare_words;
        A::Storage::with_buffer::<STACK_ELEMENTS, _>(needed(best_width), |buffer| {
            let Some(width) =
                (LEAST_WIDTH..=best_width).rfind(|&width| needed(width) <= buffer.len())
            else {
                return false;
            };
            let (sliced, buffer) = buffer.split_at_mut(entry_words << width);
            let (spare, entries) = buffer.split_at_mut(spare_words);
            ring.with_context(|context| {
                f(context, spare, Table { backend, words, width, entries, sliced })
            });
            true
        })
    }

    /// Has `fill` write the plain table, and then slices it.
    fn fill(&mut self, fill: impl FnOnce(&mut [u64])) {
        fill(&mut self.entries[..self.words << self.width]);
        sliced::slice(self.backend, self.sliced, self.entries, self.words);
    }

    /// Looks up a batch of entries, in constant time.
    fn select(&mut self, indices: Indices) {
        let mut batch = [indices];
        sliced::select(self.backend, (self.entries, self.words), (self.sliced, self.words), &batch);
        batch.fill(Indices::default());
        zeroize::optimization_barrier(&batch);
    }

    /// Deals `count` entries in turn to the `accumulators`, which start as the first of them. Each later one is multiplied in
    /// after a `step`. `batch` gives the indices of the next batch, from the number of entries that are done.
    fn chain<A: Exponentiation>(
        &mut self,
        context: &mut Context<A>,
        accumulators: &mut [u64],
        step: Step,
        count: usize,
        batch: impl Fn(usize) -> Indices,
    ) {
        for done in (0..count).step_by(BATCH) {
            crate::checkpoint_at_step(done / BATCH);
            self.select(batch(done));
            let entries = &self.entries[..BATCH.min(count - done) * self.words];
            let (first, factors) = entries.split_at(if done == 0 { accumulators.len() } else { 0 });
            accumulators[..first.len()].copy_from_slice(first);
            context.ring.chain(accumulators, step, factors, context.scratch);
        }
    }
}
