//! Products modulo a polynomial over a large prime field.

use alloc::vec::Vec;

use num_bigint::BigUint;

use crate::arithmetic::{Arithmetic, Multiplication};
use crate::lazy::Lazy;
use crate::polynomial::engine::{Dense, Engine, Residues};
use crate::storage::{Heap, Memory};
use crate::{Element, PrimeField, Reduction, Ring};

/// Modulo a binomial of up to this degree, each coefficient of a product is one sum of products.
const MOST_FOR_SUMS: usize = 16;
/// The products of elements that share such sums.
const TERMS_AT_ONCE: usize = 16;
/// The most terms in a tail that is folded.
const MOST_FOLDED_TERMS: usize = 4;

/// GF(p)\[x\]/(f), for an irreducible f = x^m − *tail*.
pub(super) struct Quotient {
    pub subfield: PrimeField,
    pub residues: Residues,
    /// p^m.
    pub order: Vec<u64>,
    pub reduction: Reduction,
    /// The exponent and the coefficient of each term of the tail, lowest first.
    pub tail: Vec<(usize, Vec<u64>)>,
    /// x^(p^k) for k = 1, 2, 4, … below m.
    pub images: Vec<Dense>,
    /// For square roots, an element whose order is the greatest power of two in p^m − 1.
    pub root_of_unity: Lazy<Vec<u64>>,
}

impl Quotient {
    /// `modulus` is trimmed and irreducible, and its degree is 2 or more.
    pub fn new(subfield: PrimeField, modulus: &Dense) -> Self {
        let residues = Residues::new(&Engine::new(subfield.clone().into()), modulus);
        let (engine, m) = (&residues.engine, residues.degree());
        let terms = (0..m).map(|k| (k, -engine.get(&residues.modulus, k)));
        let tail: Vec<_> =
            terms.filter(|term| !term.1.is_zero()).map(|(k, c)| (k, c.as_words().into())).collect();
        let reduction = match tail[..] {
            [_] => Reduction::Binomial,
            [.., (top, _)] if tail.len() <= MOST_FOLDED_TERMS && 2 * top <= m => Reduction::Folding,
            _ => Reduction::Barrett,
        };
        let order = BigUint::pow(&subfield.characteristic(), m as u32).to_u64_digits();
        let (images, root_of_unity) = (Vec::new(), Lazy::default());
        let mut quotient =
            Self { subfield, residues, order, reduction, tail, images, root_of_unity };
        quotient.images = quotient.frobenius_images();
        quotient
    }

    /// m.
    pub fn degree(&self) -> usize {
        self.residues.degree()
    }

    /// n, the words in a coefficient.
    pub fn width(&self) -> usize {
        self.subfield.words()
    }

    pub fn residue(&self, element: &[u64]) -> Dense {
        Dense { words: element.into(), len: self.degree() }
    }

    /// The coefficient of x^`k`.
    pub fn coefficient(&self, element: &[u64], k: usize) -> Element<'_, PrimeField> {
        Element::from_canonical(&self.subfield, &element[k * self.width()..][..self.width()])
    }

    /// Multiplies each of `coefficients` by one `factor` from GF(p).
    pub fn scale(&self, coefficients: &mut [u64], factor: &[u64]) {
        self.subfield.with_context(|context| context.mul(coefficients, factor));
    }

    /// See [`Multiplication::square_mul`].
    pub fn square_mul(&self, values: &mut [u64], squarings: u32, factors: &[u64]) {
        let words = self.degree() * self.width();
        let mut factors = factors.chunks_exact(words).cycle();
        for value in values.chunks_exact_mut(words) {
            (0..squarings).for_each(|_| self.mul(value, None));
            factors.next().into_iter().for_each(|factor| self.mul(value, Some(factor)));
        }
    }

    /// Multiplies `value` by `factor`, or else by itself.
    pub fn mul(&self, value: &mut [u64], factor: Option<&[u64]>) {
        crate::checkpoint();
        if self.multiplies_by_sums() {
            return self.mul_by_sums(value, factor);
        }
        let (engine, a) = (&self.residues.engine, self.residue(value));
        let product = match factor {
            Some(factor) => engine.mul(&a, &self.residue(factor)),
            None => engine.square(&a),
        };
        value.copy_from_slice(&self.reduce(product).words);
    }

    fn multiplies_by_sums(&self) -> bool {
        self.reduction == Reduction::Binomial && self.degree() <= MOST_FOR_SUMS
    }

    /// Modulo x^m − ω, coefficient k of a·b is the sum of a_i·b_(k−i), where b_(−j) stands for ω·b_(m−j). This fills
    /// `falling` with b_(m−1) down to b_(1−m), so that each such sum takes m of them in a row.
    fn set_falling(&self, falling: &mut [u64], b: &[u64]) {
        let n = self.width();
        falling
            .chunks_exact_mut(n)
            .zip(b.rchunks(n).cycle())
            .for_each(|(out, b)| out.copy_from_slice(b));
        self.scale(&mut falling[b.len()..], &self.tail[0].1);
    }

    fn mul_by_sums(&self, value: &mut [u64], factor: Option<&[u64]>) {
        let (n, words) = (self.width(), value.len());
        Heap::with_buffer::<3, _>(3 * words - n, |buffer| {
            let (a, falling) = buffer.split_at_mut(words);
            a.copy_from_slice(value);
            self.set_falling(falling, factor.unwrap_or(a));
            for (j, out) in value.rchunks_mut(n).enumerate() {
                self.subfield.dot(out, a, &falling[j * n..][..words]);
            }
        });
    }

    /// Adds to `sum` the products of corresponding elements, with one sum in GF(p) for each coefficient.
    fn add_products_by_sums(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        let (n, words) = (self.width(), sum.len());
        let span = 2 * words - n;
        Heap::with_buffer::<3, _>(n + b.len() + b.len() / words * span, |buffer| {
            let (term, rest) = buffer.split_at_mut(n);
            let (rows, falling) = rest.split_at_mut(b.len());
            falling
                .chunks_mut(span)
                .zip(b.chunks(words))
                .for_each(|(out, b)| self.set_falling(out, b));
            for (j, out) in sum.rchunks_mut(n).enumerate() {
                for (row, falling) in rows.chunks_mut(words).zip(falling.chunks(span)) {
                    row.copy_from_slice(&falling[j * n..][..words]);
                }
                self.subfield.dot(term, a, rows);
                self.subfield.add(out, term);
            }
        });
    }

    /// The sum of the products of corresponding elements, with few reductions.
    pub fn dot(&self, sum: &mut [u64], a: &[u64], b: &[u64]) {
        if self.multiplies_by_sums() {
            let (part, count) = (TERMS_AT_ONCE * sum.len(), a.len().min(b.len()));
            sum.fill(0);
            for (a, b) in a[..count].chunks(part).zip(b[..count].chunks(part)) {
                crate::checkpoint();
                self.add_products_by_sums(sum, a, b);
            }
            return;
        }
        let engine = &self.residues.engine;
        let mut total = engine.zeros(2 * self.degree() - 1);
        for (a, b) in a.chunks_exact(sum.len()).zip(b.chunks_exact(sum.len())) {
            crate::checkpoint();
            engine.add_at(&mut total, &engine.mul(&self.residue(a), &self.residue(b)), 0);
        }
        sum.copy_from_slice(&self.reduce(total).words);
    }

    /// The residue of a product. Folding replaces high·x^m by high·tail, which halves the excess or better.
    fn reduce(&self, mut product: Dense) -> Dense {
        if self.reduction == Reduction::Barrett {
            return self.residues.reduce(&product);
        }
        let (engine, m) = (&self.residues.engine, self.degree());
        let top = self.tail[self.tail.len() - 1].0;
        while product.len > m {
            let high = engine.slice(&product, m..product.len);
            product = engine.slice(&engine.truncated(product, m), 0..m.max(top + high.len));
            for (k, coefficient) in &self.tail {
                engine.add_at(&mut product, &engine.scaled(high.clone(), coefficient), *k);
            }
        }
        product
    }
}
