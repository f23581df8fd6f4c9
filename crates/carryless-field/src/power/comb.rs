//! Powers of a fixed base, by the comb of Lim and Lee.
//!
//! Cut the exponent into rows of `spacing` bits, so that g^e is the product of the row bases
//! g^(2^(row·spacing)), each to a short power. A table holds every product of `teeth` row bases.
//! One column of bits then costs a product for each table, and only one squaring.
//!
//! Where an exponent has several places, the same tables serve each of them. With a spacing of one
//! there are no squarings at all, and this is Hamburg's method of baby and giant windows.

use core::fmt;

use zeroize::Zeroize;

use super::column::{Accumulator, multiply_column};
use super::{MAX_WIDTH, needs_inverse};
use crate::element::StorageOf;
use crate::exponent::{AsExponent, Expansion, ExpansionSize};
use crate::ring::{Arithmetic, Context, Ring};
use crate::storage::{Memory, OwnedWords};
use crate::{Element, Error};

/// With this many tables squarings are a small part of the time, and more would only slow set-up.
const MAX_TABLES: usize = 8;

/// Precomputed powers of one base, which make each further power several times faster.
///
/// ```
/// # use carryless_field::*;
/// let field = BinaryField::new(1279)?;
/// let table = PowerTable::new(&field.x(), 256);
/// let e: Exponent = "2^255 + 12345".parse()?;
/// assert_eq!(table.pow(&e)?, field.x().pow(&e)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PowerTable<'r, R: Ring, W = OwnedWords> {
    ring: &'r R,
    comb: Comb,
    words: W,
}

#[derive(Clone, Copy)]
struct Comb {
    teeth: u32,
    tables: usize,
    spacing: usize,
}

impl Comb {
    /// The fastest comb of at most `entries` entries, if there is room for any.
    fn fitted(ring: &impl Arithmetic, bits: u32, entries: usize) -> Option<Self> {
        let ExpansionSize { places, bits, .. } = ring.expansion_size(bits.max(1) as usize);
        let costs = ring.costs();
        let combs = (1..=MAX_WIDTH).flat_map(|teeth| {
            (1..=(entries >> teeth).min(MAX_TABLES)).map(move |tables| Self {
                teeth,
                tables,
                spacing: bits.div_ceil(tables * teeth as usize),
            })
        });
        combs.min_by_key(|comb| {
            let lookup = u64::from(costs.mul + (costs.select << comb.teeth));
            let place = comb.tables as u64 * lookup + u64::from(costs.giant_step);
            comb.spacing as u64 * (u64::from(costs.square) + places as u64 * place)
        })
    }

    fn bits(&self) -> usize {
        self.tables * self.teeth as usize * self.spacing
    }

    /// The bits of one column that index one table.
    fn index(&self, exponent: Expansion, place: usize, table: usize, column: usize) -> u32 {
        (0..self.teeth).fold(0, |index, tooth| {
            let row = table * self.teeth as usize + tooth as usize;
            index | exponent.window(place, row * self.spacing + column, 1) << tooth
        })
    }
}

#[cfg(feature = "alloc")]
impl<'r, R: Ring> PowerTable<'r, R> {
    /// A table for exponents of up to `exponent_bits` bits. It takes at most 256 elements.
    pub fn new(base: &Element<'r, R>, exponent_bits: u32) -> Self {
        let comb = Comb::fitted(base.core(), exponent_bits, 256).expect("two entries are enough");
        Self::fill(base, comb, alloc::vec![0; (comb.tables * base.core().words()) << comb.teeth])
    }
}

impl<'r, R: Ring, W: AsRef<[u64]> + AsMut<[u64]>> PowerTable<'r, R, W> {
    /// The fastest table that fits in `memory`, for exponents of up to `exponent_bits` bits.
    ///
    /// # Errors
    ///
    /// [`Error::TooLittleMemory`] if there is no room for two elements.
    pub fn in_memory(base: &Element<'r, R>, exponent_bits: u32, memory: W) -> Result<Self, Error> {
        let size = base.core().words();
        let comb = Comb::fitted(base.core(), exponent_bits, memory.as_ref().len() / size);
        Ok(Self::fill(base, comb.ok_or(Error::TooLittleMemory { words: 2 * size })?, memory))
    }

    fn fill(base: &Element<'r, R>, comb: Comb, mut words: W) -> Self {
        let (ring, mut row_base) = (base.core(), base.clone());
        let size = ring.words();
        ring.with_context(|context| {
            for table in words.as_mut().chunks_exact_mut(size << comb.teeth).take(comb.tables) {
                ring.set_one(&mut table[..size]);
                for tooth in 0..comb.teeth {
                    let (without, with) = table[..size << (tooth + 1)].split_at_mut(size << tooth);
                    with.copy_from_slice(without);
                    context.mul(with, row_base.as_words());
                    context.square_times(row_base.words_mut(), comb.spacing as u32);
                }
            }
        });
        Self { ring: base.ring(), comb, words }
    }

    /// The base.
    pub fn base(&self) -> Element<'r, R> {
        let size = self.ring.core().words();
        Element::from_canonical(self.ring, &self.words.as_ref()[size..2 * size])
    }

    /// As [`Element::pow`] of the base. An exponent that is longer than the table was made for
    /// works too, at the speed of a power without a table.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, if the base has no inverse.
    pub fn pow(&self, exponent: impl AsExponent) -> Result<Element<'r, R>, Error> {
        let (backend, mut chosen) = (self.ring.core().backend(), Element::zero(self.ring));
        let result = self.power(&exponent, |context, product, table, index| {
            backend.select(chosen.words_mut(), table, index);
            product.mul(context, chosen.as_words());
        });
        chosen.zeroize();
        result.unwrap_or_else(|| self.base().pow(exponent))
    }

    /// As [`PowerTable::pow`], but faster. **Leaks the exponent.**
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, if the base has no inverse.
    pub fn pow_vartime(&self, exponent: impl AsExponent) -> Result<Element<'r, R>, Error> {
        let size = self.ring.core().words();
        let result = self.power(&exponent, |context, product, table, index| {
            product.mul(context, &table[index as usize * size..][..size]);
        });
        result.unwrap_or_else(|| self.base().pow_vartime(exponent))
    }

    /// `step` multiplies by an entry of a table. Gives `None` if the exponent is too long.
    fn power(
        &self,
        exponent: impl AsExponent,
        mut step: impl FnMut(&mut Context<R::Core>, &mut Accumulator, &[u64], u32),
    ) -> Option<Result<Element<'r, R>, Error>> {
        let (ring, comb) = (self.ring.core(), self.comb);
        let tables = self.words.as_ref().chunks_exact(ring.words() << comb.teeth).take(comb.tables);
        let mut result = Element::one(self.ring);
        let walk = |exponent: Expansion| {
            let places = exponent.size.places;
            let higher_size = if places > 1 { ring.words() } else { 0 };
            StorageOf::<R>::with_buffer::<1, _>(higher_size, |higher| {
                ring.with_context(|context| {
                    let mut total = Accumulator::new(result.words_mut());
                    for column in (0..comb.spacing).rev() {
                        total.square(1);
                        multiply_column(
                            context,
                            &mut total,
                            higher,
                            places,
                            |context, product, place| {
                                for (i, table) in tables.clone().enumerate() {
                                    step(
                                        context,
                                        product,
                                        table,
                                        comb.index(exponent, place, i, column),
                                    );
                                }
                            },
                        );
                    }
                });
            });
        };
        let invert = exponent.with_digits(|exponent| {
            let fits = ring.expansion_size(exponent.bits).bits <= comb.bits();
            fits.then(|| ring.with_expansion(exponent, walk)).map(|()| needs_inverse(exponent))
        })?;
        // A power of a zero divisor can be zero, so it is the base that knows the cause of a failure.
        Some(if invert { result.invert().or_else(|_| self.base().invert()) } else { Ok(result) })
    }
}

/// Wipes the table, whose results then mean nothing.
impl<R: Ring, W: AsMut<[u64]>> Zeroize for PowerTable<'_, R, W> {
    fn zeroize(&mut self) {
        self.words.as_mut().zeroize();
    }
}

impl<R: Ring, W> fmt::Debug for PowerTable<'_, R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PowerTable({} elements in {})", self.comb.tables << self.comb.teeth, self.ring)
    }
}
