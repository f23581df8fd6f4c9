//! g(h) modulo f, by the method of Brent and Kung ("Fast algorithms for manipulating formal power series", 1978).
//!
//! Cut g into blocks g₀, g₁, … of b coefficients, so that g(h) = Σ gᵢ(h)·(h^b)^i. All the gᵢ(h) together are one
//! product of matrices: the blocks, times the *baby steps* 1, h, …, h^(b−1). The sum is then reduced only once, and
//! the *giant steps* (h^b)^i are kept prepared.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};

use super::product::{Products, Reuse};
use super::{Dense, Residues};
use crate::{AnyField, Error, Matrix, Slices};

/// The most words in the baby steps, and in the giant steps before they are prepared.
const MOST_TABLE_WORDS: usize = 1 << 22;

/// The powers of one residue h.
pub struct Composer<'r> {
    residues: &'r Residues,
    slices: Slices<'r, AnyField>,
    baby_steps: Matrix<'r, AnyField>,
    products: Products,
    giant_steps: Vec<Dense>,
    /// The giant step after the last, if some g needs more than there are. Horner's rule then joins the parts.
    leap: Option<Dense>,
}

impl<'r> Composer<'r> {
    /// Roughly the products modulo f in each of `uses` compositions of residues, with its share of the set-up.
    pub fn products_in_each(residues: &Residues, uses: usize) -> usize {
        let degree = residues.degree();
        let (baby, giant) = step_counts(degree, uses);
        // Over GF(2) a short product is so quick that making and copying the rows takes longer.
        let overhead = if residues.engine.is_packed { 200_000 / degree } else { 0 };
        (baby + giant) / uses + giant / 3 + degree / 128 + 2 + overhead
    }

    /// For about `uses` polynomials g, of up to `len` coefficients.
    pub fn new(residues: &'r Residues, h: &Dense, len: usize, uses: usize) -> Result<Self, Error> {
        let (engine, n) = (&residues.engine, residues.degree());
        let most = (MOST_TABLE_WORDS / engine.words_for(n)).max(1);
        let baby = step_counts(len, uses).0.min(most);
        let giant = len.div_ceil(baby).clamp(1, most);
        let products =
            Products::of_lengths(engine, [n, n], 0..2 * n - 1, giant, Reuse::BothOperands);
        let mut composer = Self {
            residues,
            slices: Slices::new(engine.field()),
            baby_steps: Matrix::zeros(engine.field(), 0, 0)?,
            products,
            giant_steps: Vec::new(),
            leap: None,
        };
        let (mut baby_steps, mut power) = (Matrix::zeros(engine.field(), baby, n)?, residues.one());
        let factor = composer.products.prepare(h);
        for row in 0..baby {
            composer.set_row(&mut baby_steps, row, &power, 0);
            power = residues.reduce(&composer.products.mul(engine, &power, &factor));
        }
        let (factor, mut power) = (composer.products.prepare(&power), residues.one());
        for index in 0..giant {
            crate::checkpoint();
            let prepared = composer.products.prepare(&power).into_owned();
            if (index + 1) * baby < len {
                power = residues.reduce(&composer.products.sum(engine, &[[&prepared, &factor]]));
            }
            composer.giant_steps.push(prepared);
        }
        composer.leap = (baby * giant < len).then_some(power);
        Ok(Self { baby_steps, ..composer })
    }

    /// The residue of g(h).
    pub fn compose(&self, g: &Dense) -> Result<Dense, Error> {
        let (engine, [baby, n]) = (&self.residues.engine, self.baby_steps.shape());
        let mut total = engine.zeros(n);
        for start in (0..g.len).step_by(baby * self.giant_steps.len()).rev() {
            let count = (g.len - start).div_ceil(baby).min(self.giant_steps.len());
            let mut blocks = Matrix::zeros(engine.field(), count, baby)?;
            (0..count).for_each(|row| self.set_row(&mut blocks, row, g, start + row * baby));
            let values = blocks.mul(&self.baby_steps)?;
            let prepared = |row| Ok(self.products.prepare(&self.row(&values, row)?).into_owned());
            let values = (0..count).map(prepared).collect::<Result<Vec<_>, Error>>()?;
            let pairs: Vec<_> = values.iter().zip(&self.giant_steps).map(Into::into).collect();
            self.leap.iter().for_each(|leap| self.residues.mul(&mut total, leap));
            engine.add_at(&mut total, &self.residues.reduce(&self.products.sum(engine, &pairs)), 0);
        }
        Ok(total)
    }

    /// Fills a row with the coefficients of `a` from `start` on.
    fn set_row(&self, matrix: &mut Matrix<AnyField>, row: usize, a: &Dense, start: usize) {
        let (range, size) = (start..start + matrix.shape()[1], self.slices.item_bytes());
        if self.residues.engine.is_packed {
            let bits = self.residues.engine.slice(a, range).words;
            return matrix.row_words_mut(row)[..bits.len()].copy_from_slice(&bits);
        }
        self.residues.engine.write_pieces(&self.slices, a, range, &mut |run, piece| {
            matrix.set_items(row, piece.start, &cast_slice(run)[..piece.len() * size]);
        });
    }

    fn row(&self, matrix: &Matrix<AnyField>, row: usize) -> Result<Dense, Error> {
        if self.residues.engine.is_packed {
            return Ok(self
                .residues
                .engine
                .slice_of_run(matrix.row_words(row), 0..matrix.shape()[1]));
        }
        let size = self.slices.item_bytes();
        self.residues.engine.read_pieces(&self.slices, matrix.shape()[1], &mut |run, piece| {
            matrix.get_items(row, piece.start, &mut cast_slice_mut(run)[..piece.len() * size]);
            Ok(())
        })
    }
}

impl Residues {
    /// The residue of g(h), for a residue h.
    pub fn compose(&self, g: &Dense, h: &Dense) -> Result<Dense, Error> {
        Composer::new(self, h, g.len, 1)?.compose(g)
    }
}

/// The numbers of baby steps and giant steps. Each costs a product modulo f once, and each giant step costs about a
/// quarter of one in every use.
fn step_counts(len: usize, uses: usize) -> (usize, usize) {
    let baby = (len.saturating_mul(4 + uses) / 4).isqrt().clamp(1, len.max(1));
    (baby, len.div_ceil(baby))
}

impl super::Engine {
    /// g(h), with no modulus. With g = low + high·y^k for a power of two k, that is low(h) + high(h)·h^k.
    pub fn compose(&self, g: &Dense, h: &Dense) -> Result<Dense, Error> {
        self.check_length((g.degree() as u64).saturating_mul(h.degree() as u64).saturating_add(1))?;
        let mut powers = alloc::vec![h.clone()];
        while 1 << powers.len() < g.len {
            powers.push(self.square(&powers[powers.len() - 1]));
        }
        Ok(self.compose_by_halves(g, &powers))
    }

    /// `powers` are h, h², h⁴, ….
    fn compose_by_halves(&self, g: &Dense, powers: &[Dense]) -> Dense {
        if g.len <= 1 {
            return g.clone();
        }
        let level = g.degree().ilog2();
        crate::checkpoint_at_step((1 << level) - 1);
        let [low, high] = [0..1 << level, 1 << level..g.len]
            .map(|part| self.compose_by_halves(&self.slice(g, part), powers));
        self.add(&low, &self.mul(&high, &powers[level as usize]))
    }
}
