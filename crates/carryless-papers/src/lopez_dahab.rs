//! J. López and R. Dahab, *High-Speed Software Multiplication in F_2^m* (2000).
//!
//! The modulus f = x^m + g has degree m, and an element has s words of w bits. Every function refuses an
//! operand that is not an element of its [`Modulus`]. The combs reduce by [`reduce`], and so need its
//! precondition.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::{Result, require};
use crate::poly::{add, add_shifted, bit, cut, shift_left};
use crate::{Counter, Modulus, Operation, Poly, Word};

/// The most words of a multiplier in [`lim_lee`], whose table has 2^s entries.
const MOST_TEETH: usize = 16;

/// The paper's SHIFT, of a polynomial that is as long as this many elements.
#[inline(always)]
fn shift<W: Word>(ops: &impl Counter, c: &mut [W], bits: usize, elements: u64) {
    ops.count(Operation::ElementShift, elements);
    shift_left(ops, c, bits);
}

/// Algorithm 1: a·b mod f by shift and add.
pub fn shift_and_add<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    f: &Modulus<W>,
) -> Result<Poly<W>> {
    f.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    // Adding a sparse f touches only a few words.
    let in_use: smallvec::SmallVec<[_; 5]> =
        f.words.iter().copied().enumerate().filter(|&(_, word)| word != W::ZERO).collect();
    let (m, mut product) = (f.k, Poly::zero(f.words.len()));
    let c = &mut *product;
    for i in (0..m).rev() {
        if i < m - 1 {
            shift(ops, c, 1, 1);
        }
        if bit(a, i) {
            add(ops, c, b);
        }
        if bit(c, m) {
            in_use.iter().for_each(|&(j, f_j)| c[j] = ops.xor(c[j], f_j));
        }
    }
    Ok(product.truncated(f.s))
}

/// Algorithm 2: a mod f, a word at a time, for a of any length.
///
/// # Errors
///
/// Unless deg g ≤ m − w. Beyond that, a folded word would land on itself.
pub fn reduce<W: Word>(ops: &impl Counter, mut a: Poly<W>, f: &Modulus<W>) -> Result<Poly<W>> {
    let (m, s, w) = (f.k, f.s, W::BITS);
    require(
        f.tail.first().is_none_or(|&degree| degree + w <= m),
        "word-by-word reduction needs the modulus's second term to be at least a word below its first; take a smaller word, or an algorithm that does not use the comb",
    )?;
    if a.len() < s {
        return Ok(Poly::resized(&a, s));
    }
    let words = &mut *a;
    let fold = |a: &mut [W], word, d: usize| {
        f.tail.iter().for_each(|k| add_shifted(ops, a, &[word], d + k))
    };
    for i in (s..words.len()).rev() {
        fold(words, words[i], i * w - m);
    }
    if m < s * w {
        let top = ops.shr(words[s - 1], m % w);
        cut(ops, &mut words[..s], m);
        fold(&mut words[..s], top, 0);
    }
    Ok(a.truncated(s))
}

/// Algorithm 3: Lim and Lee's a·g in any group, which is written additively here.
///
/// # Errors
///
/// If a has more than 16 words, or if `sum` fails.
pub fn lim_lee<W: Word, G: Clone>(
    ops: &impl Counter,
    a: &[W],
    g: &G,
    zero: &G,
    sum: impl Fn(&G, &G) -> Result<G>,
) -> Result<G> {
    require(
        a.len() <= MOST_TEETH,
        "Lim and Lee's table has 2^s entries, so the exponent may have at most 16 words; take a larger word",
    )?;
    ops.step("1");
    let (mut p, mut tooth) = (vec![zero.clone()], g.clone());
    for i in 0..a.len() {
        // P[u] for the u whose top bit is bit i, where the tooth is 2^(wi)·g.
        for _ in 0..if i > 0 { W::BITS } else { 0 } {
            tooth = sum(&tooth, &tooth)?;
        }
        p.push(tooth.clone());
        for u in 1..1 << i {
            ops.poll()?;
            p.push(sum(&p[u], &tooth)?);
        }
    }
    ops.step("3");
    (0..W::BITS).rev().try_fold(zero.clone(), |r, j| {
        let u = a.iter().rev().fold(0, |u, a_i| u << 1 | usize::from(a_i.bit(j)));
        sum(&sum(&r, &r)?, &p[u])
    })
}

/// Algorithm 4: a·b mod f by the comb.
pub fn comb<W: Word>(ops: &impl Counter, a: &[W], b: &[W], f: &Modulus<W>) -> Result<Poly<W>> {
    f.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    let mut product = Poly::zero(2 * f.s);
    let t = &mut *product;
    for j in (0..W::BITS).rev() {
        for (i, a_i) in a.iter().enumerate() {
            if a_i.bit(j) {
                add(ops, &mut t[i..], b);
            }
        }
        if j != 0 {
            shift(ops, t, 1, 2);
        }
    }
    reduce(ops, product, f)
}

/// u·x^`first`·b for every u of some number of bits.
///
/// An entry is longer than b, so it can take s + 1 words. The paper's listing drops that word.
#[derive(Clone, Debug)]
struct Multiples<W> {
    entries: Vec<W>,
    size: usize,
}

impl<W: Word> Multiples<W> {
    fn new(ops: &impl Counter, b: &[W], f: &Modulus<W>, first: usize, bits: usize) -> Self {
        let size = (f.k + first + bits - 1).div_ceil(W::BITS);
        let mut entries = vec![W::ZERO; size << bits];
        add_shifted(&(), &mut entries[size..2 * size], b, first);
        for u in 2..1usize << bits {
            let (known, entry) = entries[..(u + 1) * size].split_at_mut(u * size);
            let top = 1 << u.ilog2();
            if u == top {
                entry.copy_from_slice(&known[u / 2 * size..][..size]);
                shift(ops, entry, 1, 1);
            } else {
                entry.copy_from_slice(&known[top * size..][..size]);
                add(ops, entry, &known[(u - top) * size..]);
            }
        }
        Self { entries, size }
    }

    #[inline(always)]
    fn get(&self, u: usize) -> &[W] {
        &self.entries[u * self.size..][..self.size]
    }
}

/// The comb on windows of `BITS` bits. `add_multiple` adds the window times b.
#[inline(always)]
fn comb_windows<W: Word, const BITS: usize>(
    ops: &impl Counter,
    a: &[W],
    f: &Modulus<W>,
    add_multiple: impl Fn(&mut [W], usize),
) -> Result<Poly<W>> {
    ops.count(Operation::Product, 1);
    let mut product = Poly::zero(2 * f.s);
    let t = &mut *product;
    for j in (0..W::BITS / BITS).rev() {
        for (i, &a_i) in a.iter().enumerate() {
            // The windows above x^m are zero.
            if i * W::BITS + j * BITS < f.k {
                add_multiple(&mut t[i..], (a_i >> (BITS * j)).widen() as usize % (1 << BITS));
            }
        }
        if j != 0 {
            shift(ops, t, BITS, 2);
        }
    }
    reduce(ops, product, f)
}

/// Algorithm 5: a·b mod f by the comb, on windows of four bits.
pub fn windowed_comb<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    f: &Modulus<W>,
) -> Result<Poly<W>> {
    f.check(&[a, b])?;
    let p_16 = Multiples::new(ops, b, f, 0, 4);
    comb_windows::<W, 4>(ops, a, f, |t, u| add(ops, t, p_16.get(u)))
}

/// Remark 2: the comb on windows of eight bits, for a b that is known in advance.
#[derive(Clone, Debug)]
pub struct FixedOperand<'f, W: Word> {
    f: &'f Modulus<W>,
    low: Multiples<W>,
    high: Option<Multiples<W>>,
}

impl<'f, W: Word> FixedOperand<'f, W> {
    /// With one table of 256 multiples of b.
    pub fn with_one_table(ops: &impl Counter, b: &[W], f: &'f Modulus<W>) -> Result<Self> {
        f.check(&[b])?;
        Ok(Self { f, low: Multiples::new(ops, b, f, 0, 8), high: None })
    }

    /// With 16 multiples of b and 16 of x⁴·b, which takes twice the XORs.
    pub fn with_two_tables(ops: &impl Counter, b: &[W], f: &'f Modulus<W>) -> Result<Self> {
        f.check(&[b])?;
        let [low, high] = [0, 4].map(|first| Multiples::new(ops, b, f, first, 4));
        Ok(Self { f, low, high: Some(high) })
    }

    /// a·b mod f.
    pub fn product(&self, ops: &impl Counter, a: &[W]) -> Result<Poly<W>> {
        self.f.check(&[a])?;
        comb_windows::<W, 8>(ops, a, self.f, |t, u| match &self.high {
            None => add(ops, t, self.low.get(u)),
            Some(high) => {
                add(ops, t, self.low.get(u % 16));
                add(ops, t, high.get(u / 16));
            }
        })
    }
}
