//! Multiples of the generator from a table, in constant time and with no doublings.
//!
//! An odd k is a sum of odd digits d·2^(wi) with |d| < 2^w, and row i of the table holds the positive
//! ones times G. The low and the high half of the digits are summed apart, one half in each lane.
//! Within a half, the sum so far is odd and is smaller than the next term, and both stay below the
//! order. So neither is infinity nor ± the other, and an incomplete addition formula is enough.
//!
//! Points are in the λ-coordinates of Oliveira, López, Aranha and Rodríguez-Henríquez: λ = x + y/x,
//! and (X : L : Z) stands for (X/Z, L/Z). Negation adds 1 to λ.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};
use std::sync::OnceLock;

use carryless_kernels::binary::{PairArithmetic, PairJob};
use carryless_kernels::mask_if_equal;
use carryless_kernels::words::word_at;
use zeroize::Zeroizing;

use super::WORDS;
use super::affine::{Affine, invert_unless_zero};
use super::curve::Domain;
use super::words::{self, ONE, Words, ZERO, bit_mask};
use crate::{Backend, Vector};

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
    /// The words of one coordinate, an even number.
    stride: usize,
    /// (x, λ) for each row and each positive digit.
    entries: Vec<u64>,
}

impl Table {
    fn new(domain: &Domain) -> Self {
        // A half must have fewer bits than the order, which has at least 7.
        let width = MAX_WIDTH.min(domain.order.bits / 3);
        let rows = domain.order.bits.div_ceil(2 * width);
        let stride = domain.field.word_len().next_multiple_of(2);

        // The bases 2^(wi)·G and their doubles, and from them a column for each digit.
        let (mut column, mut doubles) = (Vec::new(), Vec::new());
        let mut point = [domain.generator.x, to_lambda(domain, &domain.generator), ONE]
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
        Self { width, rows, stride, entries }
    }

    /// kG, for k below the order.
    pub fn multiply(&self, domain: &Domain, k: &Words) -> Affine {
        // The order is odd, so one of k and n − k is.
        let is_odd = bit_mask(k, 0);
        let negated = Zeroizing::new(domain.order.minus(k));
        let odd = Zeroizing::new(words::select(is_odd, k, &negated));
        let halves = domain.field.with_pairs(Sum {
            table: self,
            backend: domain.field.backend(),
            odd: &odd,
        });

        let [[x1, l1, z1], [x2, l2, z2]] =
            halves.map(|half| half.map(|words| domain.element(&words)));
        let inverse = invert_unless_zero(z1 * z2, domain);
        let [low, high] =
            [(x1, l1, inverse * z2), (x2, l2, inverse * z1)].map(|(x, l, inverse)| {
                Affine::finite(words::of(x * inverse), words::of((x + l) * x * inverse.square()))
            });
        let sum = low.add(&high, domain);
        sum.negated().unless(is_odd, &sum)
    }
}

/// The two halves of an odd multiple of the generator, each as (X, L, Z).
struct Sum<'a> {
    table: &'a Table,
    backend: Backend,
    odd: &'a Words,
}

impl Sum<'_> {
    /// Sets `entry` to the (x, λ) of a row's digit.
    ///
    /// Read each bit of (k − 1)/2 + 2^(t−1) as ±1, where t is the number of bits in all the digits,
    /// and the sum is k. So a window v of those bits is the digit 2v + 1 − 2^w.
    fn look_up(&self, row: usize, entry: &mut [u64]) {
        let Table { width, rows, stride, ref entries } = *self.table;
        let half_range = 1 << (width - 1);
        let top = if row == 2 * rows - 1 { half_range } else { 0 };
        let window = word_at(self.odd, row * width + 1) | top;
        let negative = mask_if_equal(window & half_range, 0);
        let index = (window ^ negative) & (half_range - 1);

        let row_words = (2 * stride) << (width - 1);
        self.backend.select(
            &mut entry[..2 * stride],
            &entries[row * row_words..][..row_words],
            index as u32,
        );
        entry[stride] ^= negative & 1;
    }

    /// The x and the λ of the digits in row `row` of each half.
    #[inline(always)]
    fn terms<F: PairArithmetic>(&self, f: &F, row: usize) -> [F::Pair; 2] {
        let [mut low, mut high] = [[0; 2 * WORDS]; 2];
        self.look_up(row, &mut low);
        self.look_up(self.table.rows + row, &mut high);
        [f.load([&low, &high]), f.load([&low[self.table.stride..], &high[self.table.stride..]])]
    }
}

impl PairJob for Sum<'_> {
    type Output = [[Words; 3]; 2];

    #[inline(always)]
    fn run<F: PairArithmetic>(self, f: &F) -> Self::Output {
        let ([mut x, mut l], mut z) = (self.terms(f, 0), f.load([&ONE, &ONE]));
        for row in 1..self.table.rows {
            let [term_x, term_l] = self.terms(f, row);
            // The formula of `add_affine`, with the term scaled by Z.
            let scaled_x = f.mul(&term_x, &z);
            let a = f.add(&l, &f.mul(&term_l, &z));
            let b = f.square(&f.add(&x, &scaled_x));
            let (a_scaled_x, ab) = (f.mul(&a, &scaled_x), f.mul(&a, &b));
            x = f.mul(&f.mul(&a, &x), &a_scaled_x);
            l = f.add(&f.square(&f.add(&a_scaled_x, &b)), &f.mul(&ab, &f.add(&l, &z)));
            z = f.mul(&ab, &z);
        }
        let [mut low, mut high] = [[ZERO; 3]; 2];
        for (i, pair) in [x, l, z].iter().enumerate() {
            f.store(pair, [&mut low[i], &mut high[i]]);
        }
        [low, high]
    }
}

type Projective<'f> = [super::Element<'f>; 3];
type Lambda<'f> = [super::Element<'f>; 2];

fn to_lambda(domain: &Domain, point: &Affine) -> Words {
    let x = domain.element(&point.x);
    words::of(x + domain.element(&point.y) * invert_unless_zero(x, domain))
}

fn double<'f>(domain: &'f Domain, [x, l, z]: Projective<'f>) -> Projective<'f> {
    let (lz, zz) = (l * z, z.square());
    let t = l.square() + lz + zz * domain.element(&domain.a);
    let (new_x, new_z) = (t.square(), t * zz);
    [new_x, (x * z).square() + new_x + t * lz + new_z, new_z]
}

/// P + Q, for P ≠ ±Q of odd order.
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
