//! Euclid's algorithm in quadratic time, which is the base of the half-gcd. Every polynomial here is trimmed.

use alloc::vec::Vec;

use carryless_kernels::binary::euclid;

use super::{Dense, Engine};
use crate::Ring;
use crate::arithmetic::Arithmetic;
use crate::polynomial::words::Words;

/// The matrix that takes the first pair of polynomials, as a column, to a later one.
pub type Cofactors = [[Dense; 2]; 2];

/// A pair of consecutive remainders, up to constant factors.
pub struct Reduced {
    pub pair: [Dense; 2],
    pub cofactors: Option<Cofactors>,
}

impl Reduced {
    pub fn keeping_cofactors(self, keep: bool) -> Self {
        Self { pair: self.pair, cofactors: self.cofactors.filter(|_| keep) }
    }
}

/// A remainder, and the coefficients of its two cofactors in turn, so that one call works on both.
struct Row {
    remainder: Words,
    len: usize,
    cofactors: Words,
    cofactor_len: usize,
}

impl Engine {
    /// The highest degree for which [`Engine::euclid`] beats the half-gcd.
    pub(super) fn most_for_euclid(&self, has_cofactors: bool) -> usize {
        let most = if self.is_packed { 4096 } else { 64 };
        if has_cofactors { most } else { 2 * most }
    }

    /// So few low coefficients are cheaper to carry through the steps than to cut off.
    pub(super) fn euclid_slack(&self) -> usize {
        self.most_for_euclid(true) / 4
    }

    pub(super) fn start(&self, pair: [Dense; 2], has_cofactors: bool) -> Reduced {
        let identity = || [[self.one(), Dense::default()], [Dense::default(), self.one()]];
        Reduced { pair, cofactors: has_cofactors.then(identity) }
    }

    /// One step, with a quotient of any length.
    pub(super) fn divide_once(&self, Reduced { pair: [a, b], cofactors }: Reduced) -> Reduced {
        let Some([first, second]) = cofactors else {
            let remainder = self.trimmed(self.remainder(&a, &b));
            return Reduced { pair: [b, remainder], cofactors: None };
        };
        let (quotient, remainder) = self.div_rem(&a, &b);
        let next = |k: usize| self.trimmed(self.sub(&first[k], &self.mul(&quotient, &second[k])));
        let next = [next(0), next(1)];
        Reduced { pair: [b, self.trimmed(remainder)], cofactors: Some([second, next]) }
    }

    /// As [`Engine::reduce`]. An inversion costs as much as hundreds of products, so a step cancels the leading term
    /// of a with none: it replaces a by lead(b)·a − lead(a)·y^d·b.
    pub(super) fn euclid(&self, pair: [Dense; 2], target: usize, has_cofactors: bool) -> Reduced {
        if self.is_packed {
            return self.euclid_on_bits(pair, target, has_cofactors);
        }
        let width = self.width;
        // No cofactor gets a degree above that of a less the target.
        let room = if has_cofactors { 2 * width * (pair[0].len - target) } else { 0 };
        let [mut a, mut b] = pair.map(|Dense { words, len }| Row {
            remainder: words,
            len,
            cofactors: Words::zeroed(room),
            cofactor_len: has_cofactors.into(),
        });
        if has_cofactors {
            a.cofactors[..width].copy_from_slice(&self.one().words);
            b.cofactors[width..2 * width].copy_from_slice(&self.one().words);
        }
        let mut factor = Words::zeroed(width);
        while b.len > target {
            crate::checkpoint_at_step(b.len);
            let (lower, leading) = b.remainder[..b.len * width].split_at((b.len - 1) * width);
            while let Some(d) = a.len.checked_sub(b.len) {
                a.len -= 1;
                let (rest, top) = a.remainder.split_at_mut(a.len * width);
                factor.swap_with_slice(&mut top[..width]);
                self.field.negate(&mut factor);
                self.method.scale(rest, leading);
                self.method.add_scaled(&mut rest[d * width..], lower, &factor);
                if has_cofactors {
                    let addends = &b.cofactors[..2 * width * b.cofactor_len];
                    self.method.scale(&mut a.cofactors[..2 * width * a.cofactor_len], leading);
                    let sums = &mut a.cofactors[2 * width * d..][..addends.len()];
                    self.method.add_scaled(sums, addends, &factor);
                    a.cofactor_len = a.cofactor_len.max(b.cofactor_len + d);
                }
                let is_used = |words: &[u64]| words.iter().any(|&word| word != 0);
                a.len = rest.chunks(width).rposition(is_used).map_or(0, |top| top + 1);
            }
            core::mem::swap(&mut a, &mut b);
        }
        let cofactor = |row: &Row, k: usize| {
            let mut cofactor = self.zeros(row.cofactor_len);
            for (out, both) in cofactor.words.chunks_mut(width).zip(row.cofactors.chunks(2 * width))
            {
                out.iter_mut().zip(&both[k * width..]).for_each(|(out, word)| *out = *word);
            }
            self.trimmed(cofactor)
        };
        let cofactors = has_cofactors.then(|| [&a, &b].map(|row| [0, 1].map(|k| cofactor(row, k))));
        let pair = [a, b].map(|row| self.slice_of_run(&row.remainder, 0..row.len));
        Reduced { pair, cofactors }
    }

    /// Over GF(2) the kernel takes a word's worth of steps at a time, and stops at a quotient that is longer.
    fn euclid_on_bits(&self, pair: [Dense; 2], target: usize, has_cofactors: bool) -> Reduced {
        let count = euclid::pairs_for(pair[0].len);
        let cofactor_count =
            if has_cofactors { euclid::pairs_for(pair[0].len - target) } else { 0 };
        let mut words = Words::zeroed(2 * (count + 2 * cofactor_count));
        let (remainders, columns) = words.as_chunks_mut::<2>().0.split_at_mut(count);
        for (row, a) in pair.iter().enumerate() {
            remainders.iter_mut().zip(&*a.words).for_each(|(pair, &word)| pair[row] = word);
        }
        let (first, second) = columns.split_at_mut(cofactor_count);
        if has_cofactors {
            (first[0], second[0]) = ([1, 0], [0, 1]);
        }
        euclid::reduce_vartime(self.field.backend(), remainders, [first, second], target);
        let entry = |pairs: &[[u64; 2]], row: usize| {
            let words: Vec<_> = pairs.iter().map(|pair| pair[row]).collect();
            self.trimmed(Dense { len: 64 * words.len(), words: words.into() })
        };
        let cofactors = has_cofactors.then(|| [0, 1].map(|k| [entry(first, k), entry(second, k)]));
        let state = Reduced { pair: [0, 1].map(|row| entry(remainders, row)), cofactors };
        if state.pair[1].len <= target {
            state
        } else {
            self.carry_on(self.divide_once(state), target)
        }
    }
}
