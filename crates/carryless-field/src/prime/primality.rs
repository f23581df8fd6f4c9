//! Whether an integer of any size is prime. It is public, so nothing here is constant time.
//!
//! After trial division comes the test of Baillie, Pomerance, Selfridge and Wagstaff: a strong test to
//! base 2, and then a Lucas test (Baillie and Wagstaff, "Lucas pseudoprimes", 1980). No composite is
//! known that passes both, even one that was built to.

use carryless_kernels::carry;
use carryless_kernels::words::{bit_length_vartime, word_at};

use super::field::{PrimeField, trimmed};
use crate::arithmetic::{Arithmetic, Context, Exponentiation, Multiplication};
use crate::square_root::split_twos;
use crate::storage::{Memory, Storage};
use crate::{Element, Error, ExponentRef};

/// Trial division goes up to this many times the bits of the integer, where it costs a small part of a
/// strong test.
const DIVISORS_FOR_EACH_BIT: u32 = 4;
/// A square has no parameter for the Lucas test. Any other integer that can be found has one far below this.
const MOST_PARAMETERS: u64 = 1 << 20;

/// Tests that `p` is an odd prime of at most [`MAX_PRIME_BITS`](super::MAX_PRIME_BITS) bits, by the test of
/// Baillie, Pomerance, Selfridge and Wagstaff. Below 2^64 the answer is proved.
///
/// With `std`, the latest few primes are remembered, and pass at once.
///
/// ```
/// # use carryless_field::*;
/// assert_eq!(check_prime(&parse_natural("2^521 - 1")?), Ok(()));
/// assert_eq!(check_prime(&parse_natural("2^255 - 1")?), Err(Error::Composite { divisor: Some(7) }));
/// # Ok::<(), ParseError>(())
/// ```
///
/// # Errors
///
/// If it is not, with any small divisor.
#[cfg(feature = "alloc")]
pub fn check_prime(p: &num_bigint::BigUint) -> Result<(), Error> {
    static PRIMES: crate::recent::Recent<num_bigint::BigUint> = crate::recent::Recent::new();
    let run = || test::<crate::Heap>(&p.to_u64_digits());
    if p.bits() <= 64 {
        return run();
    }
    PRIMES.find_or_make(|known| known == p, || run().map(|()| p.clone())).map(drop)
}

pub(super) fn test<S: Storage>(p: &[u64]) -> Result<(), Error> {
    let (p, bits) = trimmed(p)?;
    if let &[small] = p {
        return if crate::odd::is_prime(small) { Ok(()) } else { Err(Error::NotAnOddPrime(small)) };
    }
    let integer = ExponentRef { words: p, bits: 0, negative: false };
    let divisor = (3..DIVISORS_FOR_EACH_BIT * bits)
        .step_by(2)
        .filter(|&d| [3, 5, 7].iter().all(|&prime| d == prime || d % prime > 0))
        .find(|&d| integer.residue_vartime(d.into()) == 0);
    if divisor.is_some() {
        return Err(Error::Composite { divisor });
    }
    let ring = PrimeField::<S>::untested(p)?;
    if passes_strong_test(&ring) && passes_lucas_test(&ring) {
        Ok(())
    } else {
        Err(Error::Composite { divisor })
    }
}

/// With p − 1 = 2^s·d for an odd d, a prime has 2^d = 1, or 2^(d·2^i) = −1 for some i < s.
fn passes_strong_test<S: Storage>(ring: &PrimeField<S>) -> bool {
    ring.with_split_order(|half, twos| {
        let (power, minus_one) = (Element::constant(ring, 2).odd_power(half), -ring.one());
        let squares = core::iter::successors(Some(power.clone()), |a| Some(a.square()));
        power == ring.one() || squares.take(twos as usize).any(|a| a == minus_one)
    })
}

/// The extra strong test (Grantham, "Frobenius pseudoprimes", 2001).
///
/// P is the least integer from 3 for which P² − 4 has the Jacobi symbol −1, and V_k = α^k + α^−k, where α
/// is a root of z² − P·z + 1. With p + 1 = 2^s·d for an odd d, a prime has α^d = ±1, which is
/// (V_d, V_(d+1)) = ±(2, P), or else V_(d·2^i) = 0 for some i < s − 1.
fn passes_lucas_test<S: Storage>(ring: &PrimeField<S>) -> bool {
    let has_no_root = |&parameter: &u64| {
        crate::checkpoint();
        ring.has_jacobi_symbol_minus_one_vartime(parameter * parameter - 4)
    };
    let Some(parameter) = (3..MOST_PARAMETERS).find(has_no_root) else { return false };
    let start = [2, parameter].map(|small| Element::constant(ring, small));
    let mut terms = start.clone();
    let twos = S::with_buffer::<2, _>(ring.words() + 1, |half| {
        let mut carry = 1;
        for (i, word) in half.iter_mut().enumerate() {
            (*word, carry) = carry::add(word_at(ring.prime(), 64 * i), 0, carry);
        }
        let twos = split_twos(half);
        advance(ring, terms.each_mut().map(Element::words_mut), half);
        twos
    });
    let doubled = core::iter::successors(Some(terms[0].clone()), |v| Some(v.square() - &start[0]));
    terms == start
        || terms == start.each_ref().map(|a| -a)
        || doubled.take(twos as usize - 1).any(|v| v.is_zero())
}

/// Takes (V_0, V_1) to (V_d, V_(d+1)), where d = 2·`half` + 1, in the field's fastest form.
fn advance<S: Storage>(ring: &PrimeField<S>, [v, w]: [&mut [u64]; 2], half: &[u64]) {
    let Some(limbs) = ring.limb_form() else {
        return ring
            .with_context(|context| ladder(context, [v, w], half, |a, b, _| ring.sub(a, b)));
    };
    let start = [&*v, &*w].map(|words| Element::from_canonical(ring, words));
    limbs.with_elements(start.each_ref().map(Element::as_words), |[limb_v, limb_w]| {
        limbs.with_context(|context| {
            ladder(context, [limb_v, limb_w], half, |a, b, scratch| {
                limbs.kernel.sub(a, b, scratch)
            });
            limbs.kernel.write(limb_v, v, context.scratch);
            limbs.kernel.write(limb_w, w, context.scratch);
        });
    });
}

/// Each bit of d takes (V_k, V_(k+1)) to (V_2k, V_(2k+1)) or to (V_(2k+1), V_(2k+2)), by
/// V_2k = V_k² − V_0 and V_(2k+1) = V_k·V_(k+1) − V_1. `sub` also takes scratch.
fn ladder<A: Multiplication>(
    context: &mut Context<A>,
    [v, w]: [&mut [u64]; 2],
    half: &[u64],
    sub: impl Fn(&mut [u64], &[u64], &mut [u64]),
) {
    A::Storage::with_buffer::<2, _>(2 * v.len(), |start| {
        let (v0, v1) = start.split_at_mut(v.len());
        v0.copy_from_slice(v);
        v1.copy_from_slice(w);
        let bits = (0..bit_length_vartime(half)).rev().map(|bit| word_at(half, bit) & 1 == 1);
        for is_set in bits.chain([true]) {
            let (odd, even) = if is_set { (&mut *v, &mut *w) } else { (&mut *w, &mut *v) };
            context.mul(odd, even);
            sub(odd, v1, context.scratch);
            context.square_times(even, 1);
            sub(even, v0, context.scratch);
        }
    });
}
