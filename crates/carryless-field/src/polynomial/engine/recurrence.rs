//! The least polynomials that annihilate a sequence, and a vector under a matrix.

use alloc::vec::Vec;

use super::{Dense, Engine};

impl Engine {
    /// The monic c of least degree L with Σ cₖ·sᵢ₊ₖ = 0 for every i that the N terms of `sequence` allow. It is what the
    /// algorithm of Berlekamp and Massey finds, reversed, and comes here from the half-gcd (Dornstetter, 1987).
    ///
    /// With s = Σ sᵢ·y^(N−1−i), the condition says that c·s modulo y^N has degree below L. Euclid's algorithm on y^N
    /// and s gives such remainders with their cofactors, and the first that is shorter than its cofactor is least.
    pub fn berlekamp_massey(&self, sequence: &Dense) -> Dense {
        let count = sequence.len;
        let pair = [self.monomial(count), self.trimmed(self.reversed(sequence, count))];
        let mut state = self.reduce(pair, count.div_ceil(2), true);
        loop {
            let cofactor = &state.cofactors.as_ref().expect("they were asked for")[1][1];
            if state.pair[1].len < cofactor.len {
                return self.monic(cofactor.clone());
            }
            state = self.divide_once(state);
        }
    }

    /// The characteristic polynomial of the square matrix with these `rows`, which multiplies row vectors.
    ///
    /// Each unit vector in turn extends an invariant subspace by its images (Krylov, 1931). In such a basis the matrix
    /// is triangular in blocks, and the characteristic polynomial of each block is the order of its vector.
    pub fn characteristic_polynomial(&self, rows: &[Dense]) -> Dense {
        let (mut basis, mut product) = (Vec::new(), self.one());
        for k in 0..rows.len() {
            if basis.iter().all(|(pivot, _)| *pivot != k) {
                let unit = self.slice(&self.monomial(k), 0..rows.len());
                product = self.mul(&product, &self.order(rows, unit, &mut basis));
            }
        }
        product
    }

    /// The monic c of least degree that takes `vector` into the span of `basis`, which then gains its images.
    ///
    /// The basis is in echelon form: each vector has 1 at its *pivot*, where the later ones have 0. Each new vector is
    /// known as a polynomial in the matrix, applied to `vector`, and the first that comes to zero is c.
    pub fn order(
        &self,
        rows: &[Dense],
        mut vector: Dense,
        basis: &mut Vec<(usize, Dense)>,
    ) -> Dense {
        let (start, mut polynomials, mut polynomial) = (basis.len(), Vec::new(), self.one());
        loop {
            crate::checkpoint();
            for (index, (pivot, reducer)) in basis.iter().enumerate() {
                let factor = -self.get(&vector, *pivot);
                if !factor.is_zero() {
                    self.add_scaled(&mut vector, reducer, &factor);
                    let its_own = index.checked_sub(start).map(|index| &polynomials[index]);
                    its_own.into_iter().for_each(|c| self.add_scaled(&mut polynomial, c, &factor));
                }
            }
            let reducer = self.trimmed(vector);
            if reducer.len == 0 {
                return self.monic(polynomial);
            }
            let inverse = self.inverse_of_leading(&reducer);
            let [reducer, own] = [reducer, polynomial].map(|a| self.scaled(a, inverse.as_words()));
            (vector, polynomial) = (self.combine_rows(&reducer, rows), self.shifted(&own, 1));
            polynomials.push(own);
            basis.push((reducer.degree(), reducer));
        }
    }

    /// A row vector times the square matrix with these `rows`.
    pub fn combine_rows(&self, vector: &Dense, rows: &[Dense]) -> Dense {
        let mut sum = self.zeros(rows.len());
        for (k, row) in rows.iter().enumerate() {
            let factor = self.get(vector, k);
            if !factor.is_zero() {
                self.add_scaled(&mut sum, row, &factor);
            }
        }
        sum
    }
}
