//! Multiples kG of the generator G from a table, in constant time and with no doublings.
//!
//! An odd k is Σ dᵢ·2^(w·i) for odd digits with |dᵢ| < 2^w. No digit is zero, so every k takes the
//! same additions (Joye and Tunstall, "Exponent recoding and regular exponentiation algorithms",
//! 2009). Row i of the table holds d·2^(w·i)·G for each positive digit d, so kG is a sum of one
//! entry, or its negative, from each row.
//!
//! The halves of the digits, or their quarters, are summed side by side, each from its lowest digit up.
//! Count in multiples of the half's lowest base point. After j digits the sum is odd and below
//! 2^(w·j) in magnitude, and the next term is at least 2^(w·j). Their sum and difference are thus
//! not zero, and both stay below the order n. So the two points are never equal or opposite, and
//! the incomplete addition formula of [`lambda`] is enough.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use carryless_kernels::binary::MOST_LANES;
use carryless_kernels::mask_if_equal;
use carryless_kernels::words::{LINE_WORDS, word_at, words_before_line};
use once_cell::race::OnceBox;
use zeroize::{Zeroize, Zeroizing};

use super::WORDS;
use super::affine::Affine;
use super::curve::DomainParameters;
use super::join::join;
use super::lambda::{self, Digit, NO_PARTS, Sum};
use super::words::{self, ONE, Words, bit_mask};
use crate::Vector;

/// The multiplications that do without a table before one is built. Building takes about as long as
/// this many ladders, so waiting keeps start-up quick, and at most doubles the time of any run.
const USES_BEFORE_TABLE: u32 = 32;

/// The digit width w of all but the smallest curves. A row then has 16 entries.
const MAX_WIDTH: usize = 5;
const MAX_DIGITS: usize = (64 * WORDS).div_ceil(MAX_WIDTH).next_multiple_of(MOST_LANES);

/// A table that is built once it has been wanted often enough. Threads that race each build their
/// own, instead of waiting on a lock: a lock that is held at the moment of a `fork` is never
/// released in the child.
pub(super) struct LazyTable {
    uses: AtomicU32,
    table: OnceBox<Table>,
}

impl LazyTable {
    pub const fn new() -> Self {
        Self { uses: AtomicU32::new(0), table: OnceBox::new() }
    }

    /// The table, if it is built or is due to be built. A call that finds none counts as a use.
    pub fn get(&self, domain: &DomainParameters) -> Option<&Table> {
        self.table.get().or_else(|| {
            let is_due = self.uses.fetch_add(1, Ordering::Relaxed) >= USES_BEFORE_TABLE;
            is_due.then(|| self.build(domain))
        })
    }

    pub fn build(&self, domain: &DomainParameters) -> &Table {
        self.table.get_or_init(|| Table::new(domain).into())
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
    /// The number of digits.
    rows: usize,
    /// From word `start` on, the λ-coordinates (x, λ) of d·2^(w·i)·G, by row i and then by d = 1, 3, …, 2^w − 1. The rows that
    /// the lanes read together are interleaved.
    entries: Vec<u64>,
    /// Where a line of the cache starts.
    start: usize,
}

impl Table {
    fn new(domain: &DomainParameters) -> Self {
        // The additions are safe only if half of the digits span fewer bits than the order. So a
        // short order, which has at least 7 bits, takes narrower digits.
        let width = MAX_WIDTH.min(domain.order.bits / 4);
        let rows = domain.order.bits.div_ceil(width).next_multiple_of(MOST_LANES);
        let stride = lambda::stride(domain);

        // A column holds one digit's entry in every row. The first is the bases 2^(w·i)·G, and
        // adding their doubles steps from the digit d to d + 2. Each column shares one inversion.
        let (mut column, mut doubles) = (Vec::new(), Vec::new());
        let (x, y) = (domain.element(&domain.generator.x), domain.element(&domain.generator.y));
        let mut point = [x.square(), x.square() + y, x];
        for bit in 0..rows * width {
            match bit % width {
                0 => column.push(point),
                1 => doubles.push(point),
                _ => {}
            }
            point = double(domain, point);
        }
        let (mut column, doubles) = (normalize(domain, &column), normalize(domain, &doubles));

        let lanes = domain.field.most_lanes();
        let (entry_blocks, rows_in_lane) = (stride * lanes, rows / lanes);
        let mut entries = vec![0; ((2 * stride * rows) << (width - 1)) + LINE_WORDS];
        let start = words_before_line(&entries);
        let blocks = entries[start..].as_chunks_mut::<2>().0;
        for digit in 0..1 << (width - 1) {
            if digit > 0 {
                let sums: Vec<_> =
                    column.iter().zip(&doubles).map(|(&p, &q)| add_affine(p, q)).collect();
                column = normalize(domain, &sums);
            }
            for (row, coordinates) in column.iter().enumerate() {
                let entry = ((row % rows_in_lane) << (width - 1)) + digit;
                let slots = blocks[entry * entry_blocks + row / rows_in_lane..].iter_mut();
                let words = coordinates.map(words::of);
                let own_blocks = words.iter().flat_map(|words| words[..stride].as_chunks().0);
                slots.step_by(lanes).zip(own_blocks).for_each(|(slot, block)| *slot = *block);
            }
        }
        Self { width, rows, entries, start }
    }

    /// kG, for k below the order.
    pub fn multiply(&self, domain: &DomainParameters, k: &Words) -> Affine {
        // The order n is odd, so one of k and n − k is odd. For an even k, kG = −((n − k)·G), so every digit changes its sign.
        let is_odd = bit_mask(k, 0);
        let negated = Zeroizing::new(domain.order.minus(k));
        let odd = Zeroizing::new(words::select(is_odd, k, &negated));
        let digits = &mut [Digit::default(); MAX_DIGITS][..self.rows];
        for (row, digit) in digits.iter_mut().enumerate() {
            *digit = self.digit(row, &odd);
            digit.negative ^= !is_odd as u8 & 1;
        }
        let row_words = (lambda::stride(domain) * domain.field.most_lanes()) << self.width;
        let (table, parts) = (&self.entries[self.start..], &mut { NO_PARTS });
        let (scale, excess) = (&ONE, &ONE);
        domain.field.with_lanes(Sum {
            table,
            row_words,
            scale,
            excess,
            digits,
            squarings: 0,
            parts,
        });
        digits.zeroize();
        join(domain, parts, |_| ())
    }

    /// Digit number `row` of the odd scalar k = `odd`, in constant time.
    ///
    /// Let t be the number of bits in all the digits, and bᵢ the bits of K = (k − 1)/2 + 2^(t−1).
    /// Then Σ (2bᵢ − 1)·2^i = 2K − (2^t − 1) = k. So w bits of K with the value v give the digit
    /// d = 2v + 1 − 2^w. It is negative if the top bit of v is 0. Its index (|d| − 1)/2 is the
    /// other bits of v, which are inverted for a negative digit.
    fn digit(&self, row: usize, odd: &Words) -> Digit {
        let half_range = 1 << (self.width - 1);
        let top = if row == self.rows - 1 { half_range } else { 0 };
        let window = word_at(odd, row * self.width + 1) | top;
        let negative = mask_if_equal(window & half_range, 0);
        Digit {
            index: ((window ^ negative) & (half_range - 1)) as u8,
            negative: negative as u8 & 1,
        }
    }
}

/// (X, L, Z), which stands for x = X/Z and λ = L/Z.
type Projective<'f> = [super::Element<'f>; 3];
/// (x, λ), where λ = x + y/x.
type Lambda<'f> = [super::Element<'f>; 2];

/// 2P, by the doubling formula of the paper that [`lambda`] cites. With T = L² + L·Z + a·Z²:
///
/// ```text
/// X′ = T²        Z′ = T·Z²        L′ = (X·Z)² + X′ + T·L·Z + Z′
/// ```
fn double<'f>(domain: &'f DomainParameters, [x, l, z]: Projective<'f>) -> Projective<'f> {
    let (lz, zz) = (l * z, z.square());
    let t = l.square() + lz + zz * domain.element(&domain.a);
    let (new_x, new_z) = (t.square(), t * zz);
    [new_x, (x * z).square() + new_x + t * lz + new_z, new_z]
}

/// P + Q, for P ≠ ±Q: [`lambda::add`] with each Z = 1.
fn add_affine<'f>([x1, l1]: Lambda<'f>, [x2, l2]: Lambda<'f>) -> Projective<'f> {
    let (a, b) = (l1 + l2, (x1 + x2).square());
    let (ax2, ab) = (a * x2, a * b);
    [a * x1 * ax2, (ax2 + b).square() + ab * l1 + ab, ab]
}

/// Divides each point by its Z, with one inversion for them all.
fn normalize<'f>(domain: &'f DomainParameters, points: &[Projective<'f>]) -> Vec<Lambda<'f>> {
    let inverses = Vector::from_elements(&domain.field, points.iter().map(|[_, _, z]| z))
        .and_then(|mut inverses| inverses.invert_each().map(|()| inverses))
        .expect("no multiple of the generator in the table is infinity");
    points
        .iter()
        .zip(inverses.iter())
        .map(|(&[x, l, _], inverse)| [x * inverse, l * inverse])
        .collect()
}
