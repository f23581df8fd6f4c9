//! A. Krikun and A. Levina, *Parallelized Montgomery Exponentiation in GF(2^k) for Diffie–Hellman Key
//! Exchange Protocol* (2021).
//!
//! The modulus n has degree k, and may be reducible, as the paper's own are. Every function refuses an
//! operand that is not an element of its [`Modulus`], and Montgomery's method a modulus that x divides.
//! Exponents are in words of 64 bits from the lowest, and may be longer than k bits.

use crate::error::Result;
use crate::exponent::{binary_method, bits_of};
pub use crate::koc_acar::bit_level_product as mmm;
use crate::koc_acar::{Montgomery, add_word_product, word_level_product, word_level_square};
use crate::mulgf2::MulGf2;
use crate::poly::{add, bit, shift_left, shift_right};
use crate::{Counter, Modulus, Operation, Poly, Word};

/// A product and a square.
type Pair<W> = (Poly<W>, Poly<W>);

/// a·b mod n by the peasant's method (section III).
pub fn peasant_product<W: Word>(
    ops: &impl Counter,
    a: &[W],
    b: &[W],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    n.check(&[a, b])?;
    ops.count(Operation::Product, 1);
    let (mut product, mut a, mut b) =
        (Poly::zero(n.s), Poly::resized(a, n.s), Poly::resized(b, n.s));
    let (c, a, b, n_words) = (&mut *product, &mut *a, &mut *b, &*n.words);
    for _ in 0..n.k {
        if bit(b, 0) {
            add(ops, c, a);
        }
        shift_right(ops, b, 1);
        let carry = bit(a, n.k - 1);
        shift_left(ops, a, 1);
        // Adding all of n also clears x^k, where a has room for that term.
        if carry {
            add(ops, a, n_words);
        }
    }
    Ok(product)
}

/// m^e mod n from left to right, by peasant products (section III).
pub fn standard_power<W: Word>(
    ops: &impl Counter,
    m: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    n.check(&[m])?;
    binary_method(
        ops,
        n.one(),
        e,
        |c| peasant_product(ops, c, c, n),
        |c| peasant_product(ops, m, c, n),
    )
}

/// MMMS (section V): m·c·x^(−k) and m·m·x^(−k) mod n together. Both are sums of the same k values
/// m·x^(−j), which are made only once. The listing is missing from the paper, and this follows its
/// derivation.
pub fn mmms<W: Word>(ops: &impl Counter, m: &[W], c: &[W], n: &Modulus<W>) -> Result<Pair<W>> {
    n.check(&[m, c]).and(n.check_odd())?;
    ops.count(Operation::Product, 1);
    ops.count(Operation::Square, 1);
    let (mut sums, mut t) = ((Poly::zero(n.s), Poly::zero(n.s)), Poly::resized(m, n.words.len()));
    let (product, square, t, n_words) = (&mut *sums.0, &mut *sums.1, &mut *t, &*n.words);
    for j in 1..=n.k {
        if bit(t, 0) {
            add(ops, t, n_words);
        }
        shift_right(ops, t, 1);
        if bit(c, n.k - j) {
            add(ops, product, t);
        }
        if bit(m, n.k - j) {
            add(ops, square, t);
        }
    }
    Ok(sums)
}

/// MMMS a word at a time, which the paper leaves as future work. Here r is x^(sw).
///
/// The sums take m·x^(−wj) for j from 0 to s − 1, and are a word too long. One more step of Montgomery's
/// shortens each.
pub fn word_level_mmms<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    m: &[W],
    c: &[W],
    montgomery: &Montgomery<W>,
) -> Result<Pair<W>> {
    montgomery.n.check(&[m, c])?;
    ops.count(Operation::Product, 1);
    ops.count(Operation::Square, 1);
    let s = m.len();
    let (mut product, mut square, mut t) =
        (Poly::zero(s + 1), Poly::zero(s + 1), Poly::resized(m, 2 * s));
    for j in 0..s {
        if j > 0 {
            montgomery.cancel_low_word(ops, mulgf2, &mut t[j - 1..]);
        }
        add_word_product(ops, mulgf2, &mut product, c[s - 1 - j], &t[j..j + s]);
        add_word_product(ops, mulgf2, &mut square, m[s - 1 - j], &t[j..j + s]);
    }
    let finish = |mut sum: Poly<W>| {
        montgomery.cancel_low_word(ops, mulgf2, &mut sum);
        Poly::resized(&sum[1..], s)
    };
    Ok((finish(product), finish(square)))
}

/// The right-to-left loop of sections IV and V, in Montgomery's form for the r whose square is `r_2`.
fn right_to_left<W: Word>(
    ops: &impl Counter,
    (m, e, n): (&[W], &[u64], &Modulus<W>),
    r_2: &[W],
    mul: impl Fn(&[W], &[W]) -> Result<Poly<W>>,
    square: impl Fn(&[W]) -> Result<Poly<W>>,
    mul_and_square: impl Fn(&[W], &[W]) -> Result<Pair<W>>,
) -> Result<Poly<W>> {
    let (mut m_bar, mut c_bar) = (mul(m, r_2)?, mul(&n.one(), r_2)?);
    for e_i in bits_of(e) {
        ops.poll()?;
        if e_i {
            (c_bar, m_bar) = mul_and_square(&m_bar, &c_bar)?;
        } else {
            m_bar = square(&m_bar)?;
        }
    }
    mul(&c_bar, &n.one())
}

/// m^e mod n by bit-level Montgomery products (section IV).
pub fn montgomery_power<W: Word>(
    ops: &impl Counter,
    m: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    let mul = |a: &[W], b: &[W]| mmm(ops, a, b, n);
    let apart = |m: &[W], c: &[W]| Ok((mul(m, c)?, mul(m, m)?));
    right_to_left(ops, (m, e, n), &n.power_of_x(n.k), mul, |m| mul(m, m), apart)
}

/// The same with [`mmms`] for each bit that is 1 (section V). The paper calls it constant time, which it
/// is not.
pub fn parallel_power<W: Word>(
    ops: &impl Counter,
    m: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    let mul = |a: &[W], b: &[W]| mmm(ops, a, b, n);
    right_to_left(ops, (m, e, n), &n.power_of_x(n.k), mul, |m| mul(m, m), |m, c| mmms(ops, m, c, n))
}

/// The same with [`word_level_mmms`], and Koç and Acar's square for each bit that is 0.
pub fn word_level_parallel_power<W: Word>(
    ops: &impl Counter,
    mulgf2: &impl MulGf2,
    m: &[W],
    e: &[u64],
    n: &Modulus<W>,
) -> Result<Poly<W>> {
    let montgomery = &Montgomery::new(ops, mulgf2, n)?;
    right_to_left(
        ops,
        (m, e, n),
        &n.power_of_x(2 * n.s * W::BITS - n.k),
        |a, b| word_level_product(ops, mulgf2, a, b, montgomery),
        |m| word_level_square(ops, mulgf2, m, montgomery),
        |m, c| word_level_mmms(ops, mulgf2, m, c, montgomery),
    )
}
