//! Ç. K. Koç and T. Acar, *Fast Software Exponentiation in GF(2^k)* (1997).
//!
//! The modulus n has degree k, and an element has s words of w bits. Every function refuses an operand that
//! is not an element of its [`Modulus`].

use crate::error::{Result, require};
use crate::exponent::binary_method;
use crate::mulgf2::MulGf2;
use crate::poly::{add, add_shifted, bit, shift_right};
use crate::{Counter, Modulus, Operation, Poly, Word};

/// The bit-level Montgomery product a·b·x^(−k) mod n (section 3).
///
/// # Errors
///
/// If x divides n.
pub fn bit_level_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    n.check(&[a, b]).and(n.check_odd())?;
    ops.count(Operation::Product, 1);
    let mut product = Poly::zero(n.words.len());
    let (c, n_words) = (&mut *product, &*n.words);
    for i in 0..n.k {
        if bit(a, i) {
            add(ops, c, b);
        }
        if bit(c, 0) {
            add(ops, c, n_words);
        }
        shift_right(ops, c, 1);
    }
    Ok(product.truncated(n.s))
}

/// N₀′, the inverse of the word N₀ modulo x^w (section 5).
///
/// # Errors
///
/// If N₀ is even.
pub fn word_inverse<W: Word>(ops: &impl Counter, mulgf2: &impl MulGf2, n_0: W) -> Result<W> {
    require(n_0.bit(0), "only an odd word has an inverse modulo x^w")?;
    let mut inverse = W::ONE;
    for i in 2..=W::BITS {
        let t = ops.and(mulgf2.mul(ops, n_0, inverse).1, ops.shr(!W::ZERO, W::BITS - i));
        if t != W::ONE {
            inverse = ops.xor(inverse, ops.shl(W::ONE, i - 1));
        }
    }
    Ok(inverse)
}

/// A modulus with its N₀′. The word-level algorithms have r = x^(sw), which is x^k only if w divides k.
#[derive(Clone, Copy, Debug)]
pub struct Montgomery<'n, W: Word> {
    pub(crate) n: &'n Modulus<W>,
    n_0_inverse: W,
}

impl<'n, W: Word> Montgomery<'n, W> {
    /// Computes N₀′.
    ///
    /// # Errors
    ///
    /// If x divides n.
    pub fn new(ops: &impl Counter, mulgf2: &impl MulGf2, n: &'n Modulus<W>) -> Result<Self> {
        n.check_odd()?;
        Ok(Self { n, n_0_inverse: word_inverse(ops, mulgf2, n.words[0])? })
    }

    /// r mod n, which is the Montgomery image of 1.
    pub fn r(&self) -> Poly<W> {
        self.n.power_of_x(self.n.s * W::BITS - self.n.k)
    }

    /// M = C₀·N₀′ mod x^w, and c += M·n. The caller divides by x^w, by moving on a word. C₀ would become
    /// zero, and is left as it is.
    #[inline(always)]
    pub(crate) fn cancel_low_word(&self, ops: &impl Counter, mulgf2: &impl MulGf2, c: &mut [W]) {
        let (s, n) = (self.n.s, &*self.n.words);
        let m = mulgf2.mul(ops, c[0], self.n_0_inverse).1;
        c[1] = ops.xor(c[1], mulgf2.mul(ops, m, n[0]).0);
        add_word_product(ops, mulgf2, &mut c[1..], m, &n[1..s]);
        if n.len() > s {
            c[s] = ops.xor(c[s], m);
        }
    }
}

/// c += word·b.
#[inline(always)]
pub(crate) fn add_word_product<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    c: &mut [W],
    word: W,
    b: &[W],
) {
    let c = &mut c[..=b.len()];
    for (j, &b_j) in b.iter().enumerate() {
        let (h, l) = mulgf2.mul(ops, word, b_j);
        c[j] = ops.xor(c[j], l);
        c[j + 1] = ops.xor(c[j + 1], h);
    }
}

/// The word-level Montgomery product a·b·r⁻¹ mod n (section 3).
pub fn word_level_product<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    a: &[W],
    b: &[W],
    montgomery: &Montgomery<W>,
) -> Result<Poly<W>> {
    montgomery.n.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    let (s, mut c) = (a.len(), Poly::zero(2 * a.len()));
    for i in 0..s {
        add_word_product(ops, mulgf2, &mut c[i..], a[i], b);
        montgomery.cancel_low_word(ops, mulgf2, &mut c[i..]);
    }
    Ok(Poly::resized(&c[s..], s))
}

/// The word-level Montgomery square a²·r⁻¹ mod n (section 4).
pub fn word_level_square<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    a: &[W],
    montgomery: &Montgomery<W>,
) -> Result<Poly<W>> {
    montgomery.n.check(&[a])?;
    let (s, mut c) = (a.len(), spread(ops, a));
    for i in 0..s {
        montgomery.cancel_low_word(ops, mulgf2, &mut c[i..]);
    }
    Ok(Poly::resized(&c[s..], s))
}

/// a² = Σ a_i·x^(2i), a bit at a time.
fn spread<W: Word>(ops: &impl Counter, a: &[W]) -> Poly<W> {
    ops.count(Operation::Square, 1);
    let (half, mut c) = (W::BITS / 2, Poly::zero(2 * a.len()));
    for (i, c_i) in c.iter_mut().enumerate() {
        for j in 0..half {
            let a_j = ops.and(ops.shr(a[i / 2], i % 2 * half + j), W::ONE);
            *c_i = ops.or(*c_i, ops.shl(a_j, 2 * j));
        }
    }
    c
}

/// Clears the bits of c from x^`top` down to x^k, with a copy of n that moves down a bit at a time.
#[inline(always)]
fn divide<W: Word>(ops: &impl Counter, c: &mut [W], top: usize, n: &Modulus<W>) {
    let mut shifted_n = Poly::zero(c.len());
    add_shifted(ops, &mut shifted_n, &n.words, top - n.k);
    for i in (n.k..=top).rev() {
        let u = &mut shifted_n[..=i / W::BITS];
        if bit(c, i) {
            add(ops, c, u);
        }
        shift_right(ops, u, 1);
    }
}

/// The standard product a·b mod n, which takes a word of a at a time and reduces bit by bit.
///
/// The paper gives only its counts (Table 1), from which this and [`standard_square`] are rebuilt.
pub fn standard_product<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    a: &[W],
    b: &[W],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    n.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    let mut c = Poly::zero(2 * n.s);
    for i in (0..n.s).rev() {
        // Moving down a word multiplies by x^w.
        let c = &mut c[i..=i + n.s];
        add_word_product(ops, mulgf2, c, a[i], b);
        divide(ops, c, n.k + W::BITS - 1, n);
    }
    Ok(c.truncated(n.s))
}

/// The standard square a² mod n.
pub fn standard_square<W: Word>(ops: &impl Counter, a: &[W], n: &Modulus<W>) -> Result<Poly<W>> {
    n.check(&[a])?;
    let mut c = spread(ops, a);
    divide(ops, &mut c, n.k.max(2 * n.k - 2), n);
    Ok(c.truncated(n.s))
}

/// a^e mod n by Montgomery exponentiation (Figure 1). The exponent is in words of 64 bits, from the lowest.
///
/// # Errors
///
/// If x divides n.
pub fn montgomery_power<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    a: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    ops.step("Inv");
    let montgomery = &Montgomery::new(ops, mulgf2, n)?;
    ops.step("2");
    let r = montgomery.r();
    let a_bar = standard_product(ops, mulgf2, a, &r, n)?;
    let square = |c_bar: &Poly<W>| {
        ops.step("4");
        word_level_square(ops, mulgf2, c_bar, montgomery)
    };
    let c_bar = binary_method(ops, r, e, square, |c_bar| {
        ops.step("5");
        word_level_product(ops, mulgf2, c_bar, &a_bar, montgomery)
    })?;
    ops.step("6");
    word_level_product(ops, mulgf2, &c_bar, &n.one(), montgomery)
}

/// a^e mod n by standard exponentiation (Figure 1).
pub fn standard_power<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    a: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    n.check(&[a])?;
    let square = |c: &Poly<W>| {
        ops.step("3");
        standard_square(ops, c, n)
    };
    binary_method(ops, n.one(), e, square, |c| {
        ops.step("4");
        standard_product(ops, mulgf2, c, a, n)
    })
}
