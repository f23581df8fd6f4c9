//! Multiples of the generator from a table, in constant time and with no doublings.
//!
//! An odd k is a sum of odd digits d·2^(wi) with |d| < 2^w, and row i of the table holds the positive
//! ones times G. The low and the high half of the digits are summed apart, one half in each lane.
//! Within a half, the sum so far is odd and is smaller than the next term, and both stay below the
//! order. So neither is infinity nor ± the other, and an incomplete addition formula is enough.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};
use std::sync::OnceLock;

use carryless_kernels::binary::{PairArithmetic, PairJob};
use carryless_kernels::mask_if_equal;
use carryless_kernels::words::word_at;
use zeroize::Zeroizing;

use super::affine::Affine;
use super::curve::Domain;
use super::lambda::{self, Digit, Halves};
use super::words::{self, ONE, Words, bit_mask};
use crate::Vector;

/// A table takes about as long to build as this many ladders. Waiting until they have been spent
/// keeps start-up quick, and at most doubles the time of any run.
const USES_BEFORE_TABLE: u32 = 32;

const MAX_WIDTH: usize = 5;

/// A table that is built once it has been wanted often enough.
pub(super) struct LazyTable {
    uses: AtomicU32,
    table: OnceLock<Table>,
}

impl LazyTable {
    pub const fn new() -> Self {
        Self { uses: AtomicU32::new(0), table: OnceLock::new() }
    }

    pub fn get(&self, domain: &Domain) -> Option<&Table> {
        self.table.get().or_else(|| {
            let is_due = self.uses.fetch_add(1, Ordering::Relaxed) >= USES_BEFORE_TABLE;
            is_due.then(|| self.build(domain))
        })
    }

    pub fn build(&self, domain: &Domain) -> &Table {
        self.table.get_or_init(|| Table::new(domain))
    }
}

/// A copy starts afresh.
impl Clone for LazyTable {
    fn clone(&self) -> Self {
        Self::new()
    }
}

pub(super) struct Table {
    /// w, the bits in a digit.
    width: usize,
    /// The rows in each half.
    rows: usize,
    /// (x, λ) for each row and each positive digit.
    entries: Vec<u64>,
}

impl Table {
    fn new(domain: &Domain) -> Self {
        // A half must have fewer bits than the order, which has at least 7.
        let width = MAX_WIDTH.min(domain.order.bits / 3);
        let rows = domain.order.bits.div_ceil(2 * width);
        let stride = lambda::stride(domain);

        // The bases 2^(wi)·G and their doubles, and from them a column for each digit.
        let (mut column, mut doubles) = (Vec::new(), Vec::new());
        let mut point = [domain.generator.x, lambda::of(domain, &domain.generator), ONE]
            .map(|w| domain.element(&w));
        for bit in 0..2 * rows * width {
            match bit % width {
                0 => column.push(point),
                1 => doubles.push(point),
                _ => {}
            }
            point = double(domain, point);
        }
        let (mut column, doubles) = (normalize(domain, &column), normalize(domain, &doubles));

        let row_words = (2 * stride) << (width - 1);
        let mut entries = vec![0; 2 * rows * row_words];
        for digit in 0..1 << (width - 1) {
            if digit > 0 {
                let sums: Vec<_> =
                    column.iter().zip(&doubles).map(|(&p, &q)| add_affine(p, q)).collect();
                column = normalize(domain, &sums);
            }
            for (row, coordinates) in entries.chunks_exact_mut(row_words).zip(&column) {
                for (place, coordinate) in
                    row[2 * stride * digit..].chunks_mut(stride).zip(coordinates)
                {
                    place.copy_from_slice(&words::of(*coordinate)[..stride]);
                }
            }
        }
        Self { width, rows, entries }
    }

    /// kG, for k below the order.
    pub fn multiply(&self, domain: &Domain, k: &Words) -> Affine {
        // The order is odd, so one of k and n − k is.
        let is_odd = bit_mask(k, 0);
        let negated = Zeroizing::new(domain.order.minus(k));
        let odd = Zeroizing::new(words::select(is_odd, k, &negated));
        let sum =
            lambda::join(domain, &domain.field.with_pairs(Sum { table: self, domain, odd: &odd }));
        sum.negated().unless(is_odd, &sum)
    }

    /// A row, and the digit of `odd` that it is for.
    ///
    /// Read each bit of (k − 1)/2 + 2^(t−1) as ±1, where t is the number of bits in all the digits,
    /// and the sum is k. So a window v of those bits is the digit 2v + 1 − 2^w.
    fn choice(&self, row: usize, odd: &Words) -> (&[u64], Digit) {
        let half_range = 1 << (self.width - 1);
        let top = if row == 2 * self.rows - 1 { half_range } else { 0 };
        let window = word_at(odd, row * self.width + 1) | top;
        let negative = mask_if_equal(window & half_range, 0);
        let digit = Digit {
            index: ((window ^ negative) & (half_range - 1)) as u8,
            negative: negative as u8 & 1,
        };
        let row_words = self.entries.len() / (2 * self.rows);
        (&self.entries[row * row_words..][..row_words], digit)
    }
}

/// An odd multiple of the generator.
struct Sum<'a> {
    table: &'a Table,
    domain: &'a Domain,
    odd: &'a Words,
}

impl PairJob for Sum<'_> {
    type Output = Halves;

    #[inline(always)]
    fn run<F: PairArithmetic>(self, f: &F) -> Halves {
        let Self { table, domain, odd } = self;
        let mut sum = [f.load([&ONE, &ONE]); 3];
        for row in 0..table.rows {
            let term = lambda::look_up(
                f,
                domain,
                [table.choice(row, odd), table.choice(table.rows + row, odd)],
            );
            sum = if row == 0 {
                [term[0], term[1], sum[2]]
            } else {
                lambda::add_mixed(f, &sum, &term)
            };
        }
        lambda::store(f, &sum)
    }
}

type Projective<'f> = [super::Element<'f>; 3];
type Lambda<'f> = [super::Element<'f>; 2];

fn double<'f>(domain: &'f Domain, [x, l, z]: Projective<'f>) -> Projective<'f> {
    let (lz, zz) = (l * z, z.square());
    let t = l.square() + lz + zz * domain.element(&domain.a);
    let (new_x, new_z) = (t.square(), t * zz);
    [new_x, (x * z).square() + new_x + t * lz + new_z, new_z]
}

/// P + Q, for P ≠ ±Q: [`lambda::add_mixed`] with Z = 1.
fn add_affine<'f>([x1, l1]: Lambda<'f>, [x2, l2]: Lambda<'f>) -> Projective<'f> {
    let (a, b) = (l1 + l2, (x1 + x2).square());
    let (ax2, ab) = (a * x2, a * b);
    [a * x1 * ax2, (ax2 + b).square() + ab * l1 + ab, ab]
}

fn normalize<'f>(domain: &'f Domain, points: &[Projective<'f>]) -> Vec<Lambda<'f>> {
    let inverses = Vector::from_elements(&domain.field, points.iter().map(|[_, _, z]| z))
        .and_then(|mut inverses| inverses.invert_each().map(|()| inverses))
        .expect("no multiple of the generator in the table is infinity");
    points
        .iter()
        .zip(inverses.iter())
        .map(|(&[x, l, _], inverse)| [x * inverse, l * inverse])
        .collect()
}
