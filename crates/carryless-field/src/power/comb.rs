//! Powers of a fixed base g, by the comb of Lim and Lee ("More flexible exponentiation with
//! precomputation", 1994).
//!
//! Cut the exponent e into *rows* of s bits, and let b(r, c) be bit c of row r. Row r has the *row
//! base* gᵣ = g^(2^(r·s)), so that
//!
//! ```text
//! g^e = Π over columns c < s of (Π over rows r of gᵣ^b(r, c))^(2^c)
//! ```
//!
//! The rows are taken in groups of t, and a group has a table of all 2^t products of its row bases.
//! The t bits that a group has in one column are the *teeth* of the comb, and index its table. So a
//! column costs one product for each table, and only one squaring.
//!
//! If the exponent has several segments, the same tables serve each of them. With s = 1 there are
//! no squarings at all, which is the method of baby and giant windows in Hamburg, *Implementing
//! Public Key Algorithms on Embedded Systems*, 2002, section 3.3.3, Algorithm 17.

use super::column::Accumulator;
use super::window::MAX_WIDTH;
use crate::arithmetic::Exponentiation;
use crate::exponent::{Expansion, ExpansionSize, ExponentRef};
use crate::limb_form::LimbForm;
use crate::storage::{Memory, OwnedWords};

/// The most tables in a comb. With this many, squarings are a small part of the time of a power,
/// and more tables would only take longer to fill.
const MAX_TABLES: usize = 8;

/// The comb tables for one base. Each method must be given the ring that the tables were made in.
#[derive(Clone)]
pub struct FixedBase<W = OwnedWords> {
    comb: Comb,
    /// Whether the entries are in the ring's limb form.
    is_in_limbs: bool,
    /// The tables, one after another.
    pub(super) words: W,
}

/// The dimensions of a comb.
#[derive(Clone, Copy)]
struct Comb {
    /// t, the number of rows that share a table. A table has 2^t entries.
    teeth: u32,
    tables: usize,
    /// s, the number of bits in a row, and so the distance from one tooth to the next.
    spacing: usize,
}

impl Comb {
    /// The fastest comb for exponents of `bits` bits whose tables hold at most `entries` elements
    /// in all. `None` if `entries` is below 2.
    fn fitted(ring: &impl Exponentiation, bits: u32, entries: usize) -> Option<Self> {
        let ExpansionSize { segments, bits, .. } = ring.expansion_size(bits.max(1) as usize);
        let costs = ring.costs();
        let combs = (1..=MAX_WIDTH).flat_map(|teeth| {
            (1..=(entries >> teeth).min(MAX_TABLES)).map(move |tables| Self {
                teeth,
                tables,
                spacing: bits.div_ceil(tables * teeth as usize),
            })
        });
        // A column takes one squaring. For each segment it also takes a giant step, and a scan of
        // each table with a product.
        combs.min_by_key(|comb| {
            let lookup = u64::from(costs.mul + (costs.select << comb.teeth));
            let segment = comb.tables as u64 * lookup + u64::from(costs.giant_step);
            comb.spacing as u64 * (u64::from(costs.square) + segments as u64 * segment)
        })
    }

    /// The length in bits of the longest segment that the comb covers.
    fn bits(&self) -> usize {
        self.tables * self.teeth as usize * self.spacing
    }

    /// The index into `table` for one column of one segment: a bit from each of the table's rows.
    fn index(&self, exponent: Expansion, segment: usize, table: usize, column: usize) -> u32 {
        (0..self.teeth).fold(0, |index, tooth| {
            let row = table * self.teeth as usize + tooth as usize;
            index | exponent.window(segment, row * self.spacing + column, 1) << tooth
        })
    }
}

#[cfg(feature = "alloc")]
impl FixedBase {
    /// Tables for exponents of up to `bits` bits, which have at most 256 entries.
    pub fn new(ring: &impl Exponentiation, base: &[u64], bits: u32) -> Self {
        let Some(limbs) = ring.limb_form() else { return Self::in_own_form(ring, base, bits) };
        let bits = ring.expansion_size(bits as usize).bits as u32;
        let table = limbs.with_elements([base], |[base]| Self::in_own_form(&limbs, base, bits));
        Self { is_in_limbs: true, ..table }
    }

    fn in_own_form(ring: &impl Exponentiation, base: &[u64], bits: u32) -> Self {
        let comb = Comb::fitted(ring, bits, 256).expect("two entries are enough");
        Self::fill(ring, base, comb, alloc::vec![0; (comb.tables * ring.words()) << comb.teeth])
    }
}

impl<W> FixedBase<W> {
    pub(super) fn entries(&self) -> usize {
        self.comb.tables << self.comb.teeth
    }
}

impl<W: AsRef<[u64]> + AsMut<[u64]>> FixedBase<W> {
    /// The fastest tables for exponents of up to `bits` bits that fit in `memory`. `None` if there
    /// is no room for two elements.
    pub(super) fn in_memory(
        ring: &impl Exponentiation,
        base: &[u64],
        bits: u32,
        memory: W,
    ) -> Option<Self> {
        let comb = Comb::fitted(ring, bits, memory.as_ref().len() / ring.words())?;
        Some(Self::fill(ring, base, comb, memory))
    }

    /// Fills the tables. Each tooth doubles the filled part of its table: the new entries are the
    /// earlier ones times the tooth's row base.
    fn fill<A: Exponentiation>(ring: &A, base: &[u64], comb: Comb, mut words: W) -> Self {
        let size = ring.words();
        A::Storage::with_buffer::<1, _>(size, |row_base| {
            row_base.copy_from_slice(base);
            ring.with_context(|context| {
                for table in words.as_mut().chunks_exact_mut(size << comb.teeth).take(comb.tables) {
                    ring.set_one(&mut table[..size]);
                    for tooth in 0..comb.teeth {
                        let (without, with) =
                            table[..size << (tooth + 1)].split_at_mut(size << tooth);
                        with.copy_from_slice(without);
                        context.mul(with, row_base);
                        context.square_times(row_base, comb.spacing as u32);
                    }
                }
            });
        });
        Self { comb, is_in_limbs: false, words }
    }

    /// Sets `out` to the base g, which is entry 1 of the first table.
    pub(super) fn write_base(&self, ring: &impl Exponentiation, out: &mut [u64]) {
        let copy =
            |out: &mut [u64]| out.copy_from_slice(&self.words.as_ref()[out.len()..2 * out.len()]);
        match self.limb_form(ring) {
            Some(limbs) => limbs.convert_result(out, copy),
            None => copy(out),
        }
    }

    fn with_base<A: Exponentiation>(&self, ring: &A, f: impl FnOnce(&[u64])) {
        A::Storage::with_buffer::<1, _>(ring.words(), |base| {
            self.write_base(ring, base);
            f(base);
        });
    }

    #[inline(always)]
    fn limb_form<'a>(&self, ring: &'a impl Exponentiation) -> Option<LimbForm<'a>> {
        ring.limb_form().filter(|_| self.is_in_limbs)
    }

    /// `out` = the base to the magnitude of `exponent`, in constant time. An exponent that is too
    /// long for the comb goes to the general method, which does not use the tables.
    pub fn pow<A: Exponentiation>(&self, ring: &A, out: &mut [u64], exponent: ExponentRef) {
        if ring.expansion_size(exponent.bits).bits > self.comb.bits() {
            return self.with_base(ring, |base| super::choose::pow(ring, out, base, exponent));
        }
        let backend = ring.backend();
        self.walk(ring, out, exponent, |chosen, table, index| backend.select(chosen, table, index));
    }

    /// As [`Self::pow`], but reads each entry directly instead of scanning. Leaks the exponent.
    pub fn pow_vartime<A: Exponentiation>(&self, ring: &A, out: &mut [u64], exponent: ExponentRef) {
        if ring.expansion_size(exponent.bits).bits > self.comb.bits() {
            return self
                .with_base(ring, |base| super::choose::pow_vartime(ring, out, base, exponent));
        }
        self.walk(ring, out, exponent, |chosen, table, index| {
            chosen.copy_from_slice(&table[index as usize * chosen.len()..][..chosen.len()]);
        });
    }

    /// `look_up(chosen, table, index)` must copy entry `index` of `table` to `chosen`.
    fn walk<A: Exponentiation>(
        &self,
        ring: &A,
        out: &mut [u64],
        exponent: ExponentRef,
        look_up: impl Fn(&mut [u64], &[u64], u32),
    ) {
        ring.with_expansion(exponent, |exponent| match self.limb_form(ring) {
            Some(limbs) => {
                limbs.convert_result(out, |out| self.walk_columns(&limbs, out, exponent, look_up))
            }
            None => self.walk_columns(ring, out, exponent, look_up),
        });
    }

    /// Computes the power column by column, from the highest.
    fn walk_columns<A: Exponentiation>(
        &self,
        ring: &A,
        out: &mut [u64],
        exponent: Expansion,
        look_up: impl Fn(&mut [u64], &[u64], u32),
    ) {
        let (comb, size) = (self.comb, ring.words());
        let tables = self.words.as_ref().chunks_exact(size << comb.teeth).take(comb.tables);
        A::Storage::with_buffer::<2, _>(2 * size, |buffer| {
            let ((chosen, higher), segments) = (buffer.split_at_mut(size), exponent.size.segments);
            let mut total = Accumulator::new(out);
            ring.with_context(|context| {
                for column in (0..comb.spacing).rev() {
                    crate::checkpoint_at_step(column);
                    total.square(1);
                    total.mul_column(context, higher, segments, |context, part, segment| {
                        for (i, table) in tables.clone().enumerate() {
                            look_up(chosen, table, comb.index(exponent, segment, i, column));
                            part.mul(context, chosen);
                        }
                    });
                }
            });
        });
    }
}
