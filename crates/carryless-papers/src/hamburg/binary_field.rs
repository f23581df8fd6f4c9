//! The power in GF(2^k) that section 5.2 compares with. It reduces by [`reduce`], and so needs its
//! precondition.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::{Result, require};
use crate::exponent::bits_of;
use crate::lopez_dahab::{reduce, windowed_comb};
use crate::word::Unsigned;
use crate::{Counter, Modulus, Operation, Poly, Word};

/// The square of each byte.
const SQUARES: [u16; 256] = {
    let (mut squares, mut byte) = ([0; 256], 1);
    while byte < 256 {
        squares[byte] = squares[byte >> 1] << 2 | byte as u16 & 1;
        byte += 1;
    }
    squares
};

/// a² mod f, with a table that spreads a byte at a time.
pub fn table_square<W: Word>(ops: &impl Counter, a: &[W], f: &Modulus<W>) -> Result<Poly<W>> {
    f.check(&[a])?;
    ops.count(Operation::Square, 1);
    let mut c = Poly::zero(2 * f.s);
    for (pair, &a_i) in c.as_chunks_mut().0.iter_mut().zip(a) {
        let square = (0..W::BITS).step_by(8).fold(W::Double::ZERO, |square, j| {
            ops.count(Operation::Lookup, 1);
            let byte = ops.and(ops.shr(a_i, j), 0xffu8.cast()).widen() as usize;
            ops.or(square, ops.shl(SQUARES[byte].cast(), 2 * j))
        });
        *pair = [square.cast(), (square >> W::BITS).cast()];
    }
    reduce(ops, c, f)
}

/// a^e mod f by sliding windows of at most d bits, on López and Dahab's Algorithm 5. The thesis has d = 6.
///
/// # Errors
///
/// Unless d is from 1 to 12.
pub fn sliding_window_power<W: Word>(
    ops: &impl Counter,
    a: &[W],
    e: &[u64],
    d: usize,
    f: &Modulus<W>,
) -> Result<Poly<W>> {
    require((1..=12).contains(&d), "a sliding window must have from 1 to 12 bits")?;
    let (a_squared, mut odd_powers) = (table_square(ops, a, f)?, vec![Poly::resized(a, f.s)]);
    for i in 1..1usize << (d - 1) {
        ops.poll()?;
        odd_powers.push(windowed_comb(ops, &odd_powers[i - 1], &a_squared, f)?);
    }
    let (bits, mut c) = (bits_of(e).rev().collect::<Vec<_>>(), f.one());
    let mut rest = &bits[..];
    while let Some(&starts_with_one) = rest.first() {
        ops.poll()?;
        // One zero, or the longest run that starts and ends with a one.
        let last =
            rest.iter().take(d).rposition(|&e_i| e_i).filter(|_| starts_with_one).unwrap_or(0);
        let window;
        (window, rest) = rest.split_at(last + 1);
        for _ in window {
            c = table_square(ops, &c, f)?;
        }
        if starts_with_one {
            let value = window.iter().fold(0, |value, &e_i| value << 1 | usize::from(e_i));
            c = windowed_comb(ops, &c, &odd_powers[value / 2], f)?;
        }
    }
    Ok(c)
}
