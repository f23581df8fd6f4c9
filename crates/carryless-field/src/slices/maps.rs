//! Inverses, powers and the other maps of one element, on each item of a run.

use carryless_kernels::packed::{BLOCK_WORDS, Packing};
#[cfg(feature = "alloc")]
use {
    alloc::vec,
    carryless_kernels::{are_zero, declassify, mask_of_top_bit},
};

use super::batch_inverse::invert_each;
use super::blocks::Blocks;
use super::layout::Slices;
use crate::arithmetic::{Arithmetic, Exponentiation, Multiplication};
use crate::{AsExponent, Error, ExponentRef, Map, Ring, power};

impl<R: Ring> Slices<'_, R> {
    /// Runs of this many words as the elements of a ring, if items are packed.
    fn blocks(&self, words: usize) -> Option<Blocks<'_>> {
        Some(Blocks { packing: self.packing.as_ref()?, backend: self.ring.backend(), words })
    }

    /// Raises each item to the power 2^`count`.
    pub fn square_times(&self, values: &mut [u64], count: u32) {
        match self.blocks(BLOCK_WORDS) {
            None => self.ring.core().with_context(|context| context.square_times(values, count)),
            Some(blocks) => blocks.with_context(|context| context.square_times(values, count)),
        }
    }

    /// Inverts the first `count` items, at the cost of about three products each.
    ///
    /// # Errors
    ///
    /// If one has no inverse. Which one is not revealed, and all are left arbitrary.
    pub fn invert(&self, values: &mut [u64], count: usize) -> Result<(), Error> {
        let core = self.ring.core();
        self.set_ones(values, count);
        let one_by_one = |block: &mut [u64]| {
            (0..8 * BLOCK_WORDS / self.item_bytes()).fold(true, |all, index| {
                let inverse = self.get(block, index).invert();
                all & inverse.map(|inverse| self.set(block, index, &inverse)).is_ok()
            })
        };
        let succeeded = match &self.blocks(BLOCK_WORDS) {
            None => invert_each(core, values, &|value| core.invert(value)),
            Some(blocks) if core.is_field() => {
                invert_each(blocks, values, &|block| blocks.invert_in_field(block))
            }
            Some(blocks) => invert_each(blocks, values, &one_by_one),
        };
        match (succeeded, core.is_field()) {
            (true, _) => Ok(()),
            (false, true) => Err(Error::DivisionByZero),
            (false, false) => Err(Error::NotInvertible),
        }
    }

    /// Replaces the first `count` items by their images under `map`.
    ///
    /// # Errors
    ///
    /// Those of [`Element::apply`](crate::Element::apply), and then the items are left arbitrary.
    pub fn apply(&self, values: &mut [u64], count: usize, map: Map) -> Result<(), Error> {
        match (map, self.packing.as_ref().zip(self.products_for(map))) {
            (Map::Inverse, _) => self.invert(values, count)?,
            (Map::Trace, Some((packing, _))) => packing.trace(self.ring.backend(), values),
            (Map::Norm, Some((packing, _))) => self.norms(packing, values),
            (_, Some((_, squarings))) => self.square_times(values, squarings),
            (_, None) => (0..count).try_for_each(|index| {
                self.get(values, index).apply(map).map(|image| self.set(values, index, &image))
            })?,
        }
        Ok(())
    }

    /// Roughly the products that `map` costs for each item, if [`Slices::apply`] works on a whole block at a
    /// time, which is far faster than an element at a time. Inverses are apart.
    pub fn products_for(&self, map: Map) -> Option<u32> {
        let is_binary = self.ring.small_characteristic() == Some(2);
        let packing = self.packing.as_ref().filter(|_| self.ring.core().is_field())?;
        let squarings = match map {
            Map::Trace => return Some(1),
            Map::Norm => return Some(if is_binary { 1 } else { 2 * packing.largest().ilog2() }),
            Map::Sqrt if is_binary => -1,
            Map::Frobenius(count) if is_binary => count,
            _ => return None,
        };
        Some(squarings.rem_euclid(self.ring.degree().into()) as u32)
    }

    /// The norm in GF(q) is the power by (q − 1)/(p − 1). Over GF(2) that is 1, but for zero.
    fn norms(&self, packing: &Packing, values: &mut [u64]) {
        let Some(p @ 3..) = self.ring.small_characteristic() else {
            return packing.ones_unless_zero(values);
        };
        let exponent =
            ExponentRef { words: &[packing.largest() / (p - 1)], bits: 64, negative: false };
        self.in_pieces(values, |blocks, out, bases| {
            power::pow_vartime(blocks, out, bases, exponent)
        });
    }

    /// Raises the first `count` items to one power.
    ///
    /// # Errors
    ///
    /// Only for a negative exponent, where [`Slices::invert`] fails.
    pub fn pow(
        &self,
        values: &mut [u64],
        count: usize,
        exponent: impl AsExponent,
    ) -> Result<(), Error> {
        exponent.with_words(|exponent| {
            if exponent.is_below_zero() {
                self.invert(values, count)?;
            }
            self.pow_by_magnitude(values, exponent);
            Ok(())
        })
    }

    fn pow_by_magnitude(&self, values: &mut [u64], exponent: ExponentRef) {
        let core = self.ring.core();
        if !self.is_packed() {
            return core
                .with_expansion(exponent, |exponent| power::pow_each(core, values, exponent));
        }
        self.in_pieces(values, |blocks, out, bases| power::pow(blocks, out, bases, exponent));
    }

    /// Gives `raise` each piece of a packed run, and a copy of it. A piece is short enough that a table of its powers stays in the
    /// nearest cache.
    fn in_pieces(&self, values: &mut [u64], raise: impl Fn(&Blocks, &mut [u64], &[u64])) {
        self.with_buffer(8 * BLOCK_WORDS, |bases| {
            for out in values.chunks_mut(bases.len()) {
                let (bases, blocks) = (&mut bases[..out.len()], self.blocks(out.len()));
                bases.copy_from_slice(out);
                blocks.iter().for_each(|blocks| raise(blocks, out, bases));
            }
        });
    }
}

/// In these, each item has an integer of its own. Its sign is all ones if it is negative and otherwise
/// zero, and `magnitudes` has the same number of words for each sign, lowest first.
#[cfg(feature = "alloc")]
impl<R: Ring> Slices<'_, R> {
    /// Adds each item to itself as often as its integer says. In odd characteristic this **leaks the
    /// integers**.
    pub fn times_each_vartime(&self, values: &mut [u64], signs: &[u64], magnitudes: &[u64]) {
        let integers = magnitudes.chunks((magnitudes.len() / signs.len().max(1)).max(1)).zip(signs);
        let integers =
            integers.map(|(words, &sign)| ExponentRef { words, bits: 0, negative: sign != 0 });
        let mut constants = vec![0; values.len()];
        if let Some(p) = self.ring.small_characteristic() {
            let residue =
                |n: ExponentRef| if p == 2 { n.words[0] & 1 } else { n.residue_vartime(p) };
            let in_range =
                self.read_integers(&mut constants, &integers.map(residue).collect::<vec::Vec<_>>());
            debug_assert!(in_range.is_ok());
        } else {
            for (index, integer) in integers.enumerate() {
                self.set(
                    &mut constants,
                    index,
                    &crate::Element::reduced_vartime(self.ring, integer),
                );
            }
        }
        self.mul(values, &constants);
    }

    /// Raises each item to its own power. This reveals the length of the longest exponent, and whether
    /// any is negative.
    ///
    /// # Errors
    ///
    /// If an item that has no inverse has a negative exponent.
    pub fn pow_each(
        &self,
        values: &mut [u64],
        signs: &[u64],
        magnitudes: &[u64],
    ) -> Result<(), Error> {
        let (count, mut masks) = (signs.len(), vec![0; values.len()]);
        let mut factors = masks.clone();
        if !are_zero(signs) {
            match &self.packing {
                Some(packing) => packing.set_all(&mut masks, signs.iter().copied()),
                None => (masks.chunks_mut(self.words(1)).zip(signs))
                    .for_each(|(mask, &sign)| mask.fill(sign)),
            }
            self.set_ones(&mut factors, 0);
            select(&mut factors, values, masks.iter().copied());
            self.invert(&mut factors, count)?;
            select(values, &factors, masks.iter().copied());
        }
        let exponents = magnitudes.chunks((magnitudes.len() / count.max(1)).max(1));
        let bits = longest(exponents.clone());
        let bases = values.to_vec();
        let Some(packing) = &self.packing else {
            let size = self.words(1);
            for ((out, base), words) in
                values.chunks_mut(size).zip(bases.chunks(size)).zip(exponents)
            {
                let exponent = ExponentRef { words, bits, negative: false };
                power::pow(self.ring.core(), out, base, exponent);
            }
            return Ok(());
        };
        // Square and always multiply, by the base or by 1. `masks` holds the next bits of each exponent.
        let (width, ones) = (8 * packing.item_bytes(), packing.ones());
        self.set_ones(values, 0);
        for bit in (0..bits).rev() {
            crate::checkpoint_at_step(bit);
            if bit + 1 == bits || (bit + 1).is_multiple_of(width) {
                let start = bit - bit % width;
                packing
                    .set_all(&mut masks, exponents.clone().map(|e| e[start / 64] >> (start % 64)));
            }
            // Turns an item that is 1 into all ones.
            let spread = |bits: u64| (bits << (width - 1) << 1).wrapping_sub(bits);
            factors.fill(ones);
            let is_set = masks.iter().map(|word| spread(word >> (bit % width) & ones));
            select(&mut factors, &bases, is_set);
            self.square_times(values, 1);
            self.mul(values, &factors);
        }
        Ok(())
    }
}

/// Takes the bits of `others` where the masks have ones.
#[cfg(feature = "alloc")]
fn select(values: &mut [u64], others: &[u64], masks: impl Iterator<Item = u64>) {
    for ((value, other), mask) in values.iter_mut().zip(others).zip(masks) {
        *value ^= (*value ^ other) & mask;
    }
}

/// The bits in the longest of some integers of one size. Reveals only that.
#[cfg(feature = "alloc")]
fn longest<'a>(integers: impl Iterator<Item = &'a [u64]> + Clone) -> usize {
    let size = integers.clone().next().map_or(0, <[u64]>::len);
    for index in (0..size).rev() {
        let any = integers.clone().fold(0, |any, words| any | words[index]);
        if !are_zero([any]) {
            let zeros = (0..64).take_while(|k| declassify(mask_of_top_bit(any << k)) == 0);
            return 64 * (index + 1) - zeros.count();
        }
    }
    0
}
