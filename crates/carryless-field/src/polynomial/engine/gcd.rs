//! The half-gcd, which takes Euclid's algorithm in the time of log n products (Knuth, 1970; Schönhage, 1971;
//! Moenck, 1973). Every polynomial here is trimmed.
//!
//! Euclid's algorithm replaces a pair (a, b) by (b, a mod b). Let a have degree n. The quotients that are met while
//! the degree of b is at least t depend only on the coefficients from y^(2t − n) up. So the steps down to a high t
//! are found from short polynomials, as a matrix, which is then applied to the rest.

use super::euclid::{Cofactors, Reduced};
use super::product::{Products, Reuse, product_len};
use super::{Dense, Engine};

/// Roughly, what the gcd of two residues costs in their products.
pub const PRODUCTS_IN_GCD: usize = 16;

impl Engine {
    /// The monic gcd, or zero for two zeros. The operands need not be trimmed.
    pub fn gcd(&self, a: &Dense, b: &Dense) -> Dense {
        let [gcd, _] = self.reduce_fully(a, b, false).pair;
        self.monic(gcd)
    }

    /// The monic gcd g, and the u and v of least degree for which u·a + v·b = g.
    pub fn extended_gcd(&self, a: &Dense, b: &Dense) -> [Dense; 3] {
        let Reduced { pair: [gcd, _], cofactors } = self.reduce_fully(a, b, true);
        let [[u, v], _] = cofactors.expect("the cofactors were asked for");
        let inverse = self.inverse_of_leading(&gcd);
        [gcd, u, v].map(|part| self.scaled(part, inverse.as_words()))
    }

    fn reduce_fully(&self, a: &Dense, b: &Dense, has_cofactors: bool) -> Reduced {
        let mut state = self.start([a, b].map(|a| self.trimmed(a.clone())), has_cofactors);
        // A first step or two leave the second polynomial the shorter, and neither far longer than the other was.
        while state.pair[1].len >= state.pair[0].len.max(1) {
            state = self.divide_once(state);
        }
        self.carry_on(state, 0)
    }

    /// Takes Euclid's steps until the second polynomial has degree below `target`. It starts as the shorter.
    pub(super) fn reduce(&self, pair: [Dense; 2], target: usize, has_cofactors: bool) -> Reduced {
        let n = pair[0].degree();
        if pair[1].len <= target {
            return self.start(pair, has_cofactors);
        } else if 2 * target > n + self.euclid_slack() {
            return self.reduce_by_top(&pair, target);
        } else if n <= self.most_for_euclid(has_cofactors) {
            return self.euclid(pair, target, has_cofactors);
        }
        crate::checkpoint();
        let mut state = self.reduce(pair, (n + target).div_ceil(2), has_cofactors);
        // A large quotient can leave the first polynomial nearly as long as it was.
        let [first, second] = [0, 1].map(|index| state.pair[index].len);
        if second > target && first - second > (n - target) / 8 {
            state = self.divide_once(state);
        }
        self.carry_on(state.keeping_cofactors(has_cofactors), target)
    }

    /// [`Engine::reduce`] by way of the coefficients that decide its quotients. It always gives the cofactors.
    fn reduce_by_top(&self, pair: &[Dense; 2], target: usize) -> Reduced {
        let shift = 2 * target - pair[0].degree();
        let high = pair.each_ref().map(|a| self.slice(a, shift..a.len));
        let [a, b] = pair.each_ref().map(|a| self.slice(a, 0..shift));
        let Reduced { pair: high, cofactors } = self.reduce(high, target - shift, true);
        let [low] = self.apply(cofactors.as_ref().expect("they were asked for"), [[&a, &b]]);
        let pair = [0, 1].map(|row| {
            let mut sum = self.slice(&low[row], 0..low[row].len.max(shift + high[row].len));
            self.add_at(&mut sum, &high[row], shift);
            self.trimmed(sum)
        });
        Reduced { pair, cofactors }
    }

    /// Takes further steps, and multiplies any cofactors by theirs.
    pub(super) fn carry_on(&self, Reduced { pair, cofactors }: Reduced, target: usize) -> Reduced {
        if pair[1].len <= target {
            return Reduced { pair, cofactors };
        }
        let later = self.reduce(pair, target, cofactors.is_some());
        let cofactors = cofactors.zip(later.cofactors).map(|([[a, b], [c, d]], later)| {
            let [[a, c], [b, d]] = self.apply(&later, [[&a, &c], [&b, &d]]);
            [[a, b], [c, d]].map(|row| row.map(|entry| self.trimmed(entry)))
        });
        Reduced { pair: later.pair, cofactors }
    }

    /// The matrix times each of the columns. The results are not trimmed.
    fn apply<const N: usize>(
        &self,
        matrix: &Cofactors,
        columns: [[&Dense; 2]; N],
    ) -> [[Dense; 2]; N] {
        let lengths = [
            matrix.as_flattened().iter().fold(0, |longest, entry| entry.len.max(longest)),
            columns.as_flattened().iter().fold(0, |longest, entry| entry.len.max(longest)),
        ];
        let wanted = 0..product_len(lengths[0], lengths[1]);
        let reuse = if N == 1 { Reuse::OneOperand } else { Reuse::BothOperands };
        let products = Products::of_lengths(self, lengths, wanted, 2, reuse);
        let rows = matrix.each_ref().map(|row| row.each_ref().map(|entry| products.prepare(entry)));
        columns.map(|column| {
            let [top, bottom] = column.map(|entry| products.prepare(entry));
            rows.each_ref()
                .map(|[left, right]| products.sum(self, &[[left, &top], [right, &bottom]]))
        })
    }
}
