//! The product of a tile in GF(p^m), by the kernel of GF(p).
//!
//! A matrix is a polynomial A₀ + A₁x + …, whose *planes* A_u are matrices over GF(p). Plane w of the product is the sum of
//! A_u·B_v over u + v = w. Those from m on are a second matrix, which is multiplied by x^m.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use carryless_kernels::matrix::{Block, MatrixKernel, Product};
use zeroize::Zeroizing;

use super::entries::Entries;
use super::format::Format;
use super::product::Scratch;
use crate::{Operator, Ring};

/// Above this degree, the field's own product can be as fast for each term.
const MOST_PLANES: u32 = 24;
/// The most rows and columns in a tile, and the terms in a pass.
pub(super) const SIDE: usize = 256;
/// With fewer rows, terms or columns, the planes take longer to make than they save.
const LEAST_SIDE: usize = 12;

/// GF(p), for a field that is multiplied in planes.
#[derive(Clone, Copy)]
pub(super) struct Subfield {
    kernel: MatrixKernel,
    format: Format,
}

impl Subfield {
    pub fn of(ring: &impl Ring) -> Option<Self> {
        let p = ring
            .small_characteristic()
            .filter(|&p| (3..1 << 32).contains(&p) && (2..=MOST_PLANES).contains(&ring.degree()))?;
        let format = Format { bits: (p.ilog2() as usize + 1).next_power_of_two().max(8) };
        Some(Self { kernel: MatrixKernel::new(ring.backend(), p, 1, 0)?, format })
    }

    /// `sizes` are the rows, terms and columns of a product.
    pub fn is_faster_for(sizes: [usize; 3]) -> bool {
        sizes.iter().all(|&size| size >= LEAST_SIDE)
    }
}

impl<R: Ring> Entries<'_, R> {
    pub(super) fn multiply_by_coefficients(
        &self,
        subfield: Subfield,
        product: Product,
        [scratch, planes]: &mut [Scratch; 2],
    ) {
        let (Product { c, a, b, subtracts }, Subfield { kernel, format }) = (product, subfield);
        let (m, columns, most_terms) =
            (self.ring.degree() as usize, self.format.count_in(b.width), b.rows.min(SIDE));
        // Each row holds its planes one after another. C has 2m, of which the last stays zero.
        let width = format.words(columns);
        let lengths = [
            c.len() * 2 * m * width,
            most_terms * m * width,
            c.len() * m * format.words(most_terms),
        ];
        let (sums, rest) = planes.words(lengths.iter().sum()).split_at_mut(lengths[0]);
        let (of_b, of_a) = rest.split_at_mut(lengths[1]);
        sums.fill(0);
        for first in (0..b.rows).step_by(SIDE) {
            let terms = first..b.rows.min(first + SIDE);
            let of_a = self.split(format, a, terms.clone(), of_a);
            let of_b = self.split(format, b.part(terms, 0..b.width), 0..columns, of_b);
            let plane = |block: &Block, index: usize| {
                index * block.width / m..(index + 1) * block.width / m
            };
            for (u, v) in (0..m).flat_map(|u| (0..m).map(move |v| (u, v))) {
                crate::checkpoint();
                let mut rows: Vec<_> = sums
                    .chunks_exact_mut(2 * m * width)
                    .map(|row| &mut row[(u + v) * width..][..width])
                    .collect();
                let (a, b) = (
                    of_a.part(0..of_a.rows, plane(&of_a, u)),
                    of_b.part(0..of_b.rows, plane(&of_b, v)),
                );
                let product = Product { c: &mut rows, a, b, subtracts };
                let scratch = scratch.words(kernel.scratch(&product));
                kernel.add_product(product, scratch, &mut |_, _| {
                    unreachable!("GF(p) reduces its own sums")
                });
            }
        }
        let mut coefficients = Zeroizing::new(vec![0; m * columns]);
        let run = scratch.words(self.slices.words(columns));
        for (row, sums) in c.iter_mut().zip(sums.chunks_exact(2 * m * width)) {
            for (is_high, planes) in [false, true].into_iter().zip(sums.chunks_exact(m * width)) {
                for (u, plane) in planes.chunks_exact(width).enumerate() {
                    (0..columns)
                        .for_each(|j| format.get(plane, j, &mut coefficients[j * m + u..][..1]));
                }
                run.fill(0);
                self.slices.set_coefficients(run, &coefficients);
                if is_high {
                    self.slices.scale(run, &self.x_to_the_degree);
                }
                self.combine_words(Operator::Add, row, &run[..b.width]);
            }
        }
    }

    /// Writes to `out` the planes of some `columns` of `block`.
    fn split<'a>(
        &self,
        format: Format,
        block: Block,
        columns: Range<usize>,
        out: &'a mut [u64],
    ) -> Block<'a> {
        let (m, width) = (self.ring.degree() as usize, format.words(columns.len()));
        let mut coefficients = Zeroizing::new(vec![0; m * columns.len()]);
        out.fill(0);
        for (i, row) in out.chunks_exact_mut(m * width).take(block.rows).enumerate() {
            self.slices.write_coefficients(
                &block.row(i)[self.format.word_of(columns.start)..],
                &mut coefficients,
            );
            for (u, plane) in row.chunks_exact_mut(width).enumerate() {
                (0..columns.len())
                    .for_each(|j| format.set(plane, j, &coefficients[j * m + u..][..1]));
            }
        }
        Block { words: out, stride: m * width, rows: block.rows, width: m * width }
    }
}
