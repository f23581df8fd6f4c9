//! Gaussian elimination a column at a time, which gives the LU and PLU decompositions. It leaks the entries.
//!
//! The pivot of a column is in the first row that can supply one, and that row is exchanged with the one whose turn
//! it is. A *panel* of columns is transposed, so that each of its steps is work on a few long rows. The multiples
//! that it finds then update the rest of the matrix in one product.

use alloc::vec;
use alloc::vec::Vec;

use super::entries::Entries;
use super::grid::Grid;
use crate::{Error, Operator, Ring};

/// The columns in a panel, which are whole words of any row.
const PANEL: usize = 64;

pub(super) enum Goal<'a> {
    /// Only the order of the rows in an echelon form. A column with no pivot uses up no row.
    Order,
    /// An upper triangular matrix. Row j is for column j, whether that has a pivot or not, and the multiples go below the
    /// diagonal of `lower`.
    Triangle { lower: &'a mut Grid, may_exchange: bool },
}

impl<R: Ring> Entries<'_, R> {
    /// Eliminates in the first `limit` columns of `grid`. Row i of the result comes from row `order[i]`.
    pub fn eliminate(
        &self,
        grid: &mut Grid,
        limit: usize,
        mut goal: Goal,
    ) -> Result<Vec<usize>, Error> {
        let (format, mut top, mut order) = (self.format, 0, Vec::new());
        let too_large = Error::OutOfMemory { rows: grid.rows, columns: grid.columns };
        order.try_reserve_exact(grid.rows).map_err(|_| too_large)?;
        order.extend(0..grid.rows);
        for left in (0..limit).step_by(PANEL) {
            if top == grid.rows {
                break;
            }
            let (start, width) = (format.word_of(left), PANEL.min(limit - left));
            let mut panel = Grid::transpose_of(
                format,
                grid.block().part(top..grid.rows, start..grid.stride),
                width,
            )?;
            // Row k has the multiples of row `top + k` that are taken from each row below it.
            let mut multiples = Grid::zeros(format, width.min(panel.columns), panel.columns)?;
            let mut steps = 0;
            for column in 0..width {
                if steps == panel.columns {
                    break;
                }
                let Some(found) =
                    format.find_nonzero_vartime(panel.row(column), steps..panel.columns)
                else {
                    steps += usize::from(!matches!(goal, Goal::Order));
                    continue;
                };
                if found != steps {
                    match &mut goal {
                        Goal::Triangle { may_exchange: false, .. } => {
                            return Err(Error::NeedsRowExchange { column: left + column });
                        }
                        Goal::Triangle { lower, .. } => {
                            lower.rows_mut().swap(top + steps, top + found)
                        }
                        Goal::Order => {}
                    }
                    grid.rows_mut().swap(top + steps, top + found);
                    order.swap(top + steps, top + found);
                    swap_columns(&mut panel, steps, found);
                    swap_columns(&mut multiples, steps, found);
                }
                self.step(&mut panel, column, &mut multiples, steps)?;
                steps += 1;
            }
            drop(panel);
            multiples = Grid::transpose_of(
                format,
                multiples.block().part(0..steps, 0..multiples.stride),
                multiples.columns,
            )?;
            self.update(grid, [top, start], &multiples);
            if let Goal::Triangle { lower, .. } = &mut goal {
                (0..multiples.rows).for_each(|i| {
                    format.copy(lower.row_mut(top + i), top, multiples.row(i), 0..steps)
                });
            }
            top += steps;
        }
        Ok(order)
    }

    /// One step in a transposed panel, whose pivot is entry `step` of row `column`.
    fn step(
        &self,
        panel: &mut Grid,
        column: usize,
        multiples: &mut Grid,
        step: usize,
    ) -> Result<(), Error> {
        let (format, width) = (self.format, panel.stride);
        format.copy(multiples.row_mut(step), step + 1, panel.row(column), step + 1..panel.columns);
        self.scale(multiples.row_mut(step), &self.get(panel.row(column), step).invert()?)?;
        let mut rows = panel.rows_mut();
        let [_, later] = rows.split(column + 1);
        let pivot_row =
            Grid::of_columns(format, later.block(), core::slice::from_ref(&(step..step + 1)))?;
        self.multiply(
            Operator::Sub,
            later,
            0,
            pivot_row.block(),
            multiples.block().part(step..step + 1, 0..width),
        );
        Ok(())
    }

    /// Subtracts from the rows from `top` on, in their words from `start` on, these multiples of the first of them.
    fn update(&self, grid: &mut Grid, [top, start]: [usize; 2], multiples: &Grid) {
        let (steps, stride, mut all) = (multiples.columns, grid.stride, grid.rows_mut());
        let [_, mut rows] = all.split(top);
        // Each of the pivots' rows must be complete before it is used. The rows below them then go all at once.
        for done in 1..=steps {
            let [sources, mut rest] = rows.split(done);
            let count = if done < steps { 1 } else { rest.count };
            let ([targets, _], a) = (
                rest.split(count),
                multiples.block().part(done..done + count, 0..multiples.stride),
            );
            self.multiply(
                Operator::Sub,
                targets,
                start,
                a,
                sources.block().part(0..done, start..stride),
            );
        }
    }
}

fn swap_columns(grid: &mut Grid, a: usize, b: usize) {
    let format = grid.format;
    let [mut first, mut second] = [(); 2].map(|()| vec![0; format.entry_words()]);
    for i in 0..grid.rows {
        let row = grid.row_mut(i);
        format.get(row, a, &mut first);
        format.get(row, b, &mut second);
        format.set(row, a, &second);
        format.set(row, b, &first);
    }
}
