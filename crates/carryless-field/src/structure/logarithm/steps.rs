//! Baby and giant steps (Shanks, "Class number, a theory of factorization, and genera", 1971).
//!
//! Write a = g^n with n = b·i − j and 0 ≤ j < b. Then a·g^(−b·i) = g^−j. The b *baby steps* g^−j go in a table, and
//! the *giant steps* on the left are looked up in it, for i = 0, 1, 2, …. With more baby steps, which are made once,
//! each logarithm takes fewer giant ones.

use alloc::vec;
use alloc::vec::Vec;

use super::batch::{Batch, hash};
use crate::structure::{Scalar, power};
use crate::{Element, Slices};

/// The giant steps that are taken side by side.
const LANES: u64 = 64;

pub struct Steps {
    /// The order of g, or for a search that may fail, the bound on n.
    range: u64,
    babies: Vec<u64>,
    baby_count: u64,
    /// An open hash table. A slot is 0, or has 32 bits of a baby's hash above its index plus 1.
    slots: Vec<u64>,
    /// The forms of g^(−b·i) for the first lanes, and the element that moves them all on.
    giants: Vec<u64>,
    stride: Vec<u64>,
    packing: Option<carryless_kernels::packed::Packing>,
}

impl Steps {
    /// For `count` logarithms below `range`, with at most `room` baby steps. `inverse` is that of g.
    pub fn new(inverse: &Scalar, range: u64, count: usize, room: u64) -> Self {
        let slices = Slices::new(inverse.ring());
        let (packing, mut batch) = (slices.packing(), Batch::new(slices));
        // A search takes half of the giant steps on average. If it would take few, a whole table is better.
        let balanced = (range / 2).saturating_mul(count as u64).isqrt();
        let wanted = if range <= LANES.saturating_mul(count as u64) { range } else { balanced };
        let baby_count = wanted.min(room).clamp(1, range);
        let babies = batch.powers(inverse, baby_count as usize);
        // While it fits in the cache, a table that is nearly empty makes each look-up a branch that is foreseen.
        let slots_for_each = if baby_count <= 1 << 13 { 8 } else { 2 };
        let mut slots = vec![0; (slots_for_each * baby_count as usize).next_power_of_two()];
        for (index, baby) in babies.chunks_exact(batch.width()).enumerate() {
            crate::checkpoint_at_step(index);
            let (mut slot, tag) = locate(baby, slots.len());
            while slots[slot] != 0 {
                slot = (slot + 1) & (slots.len() - 1);
            }
            slots[slot] = tag | (index as u64 + 1);
        }
        let (giant, lanes) =
            (power(inverse, &baby_count.into()), LANES.min(range / baby_count + 2));
        let giants = batch.powers(&giant, lanes as usize);
        let stride = power(&giant, &lanes.into()).as_words().into();
        Self { range, babies, baby_count, slots, giants, stride, packing }
    }

    pub fn giant_steps(&self) -> u64 {
        self.range / self.baby_count
    }

    /// The logarithm, if it is in range.
    pub fn find(&self, a: &Scalar) -> Option<u64> {
        let mut batch = Batch::new(Slices::with_packing(a.ring(), self.packing.clone()));
        let (form, width) = (batch.form(a), batch.width());
        if self.baby_count == self.range {
            return self.index_of(&form).map(|j| (self.range - j) % self.range);
        }
        let lanes = self.giants.len() / width;
        let (mut values, mut strides) = (form.repeat(lanes), Vec::new());
        batch.mul(&mut values, &self.giants);
        for first in (0..self.giant_steps() + 2).step_by(lanes) {
            if first > 0 {
                crate::checkpoint();
                if strides.is_empty() {
                    strides =
                        batch.form(&Element::from_canonical(a.ring(), &self.stride)).repeat(lanes);
                }
                batch.mul(&mut values, &strides);
            }
            // A match with b·i < j stands for a negative n, and a later one gives the least that is not.
            let mut giants = (first..).zip(values.chunks_exact(width));
            let found = giants
                .find_map(|(i, giant)| (self.baby_count * i).checked_sub(self.index_of(giant)?));
            if found.is_some() {
                return found;
            }
        }
        None
    }

    #[inline]
    fn index_of(&self, form: &[u64]) -> Option<u64> {
        let (mut slot, tag) = locate(form, self.slots.len());
        while self.slots[slot] != 0 {
            if let Ok(number) = u32::try_from(self.slots[slot] ^ tag)
                && self.babies[(number as usize - 1) * form.len()..][..form.len()] == *form
            {
                return Some(u64::from(number) - 1);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        None
    }
}

/// The first slot to try among so many, which is a power of two, and the tag in place.
#[inline(always)]
fn locate(form: &[u64], slots: usize) -> (usize, u64) {
    let hash = hash(form);
    ((hash >> (64 - slots.ilog2())) as usize, hash >> 8 << 32)
}
