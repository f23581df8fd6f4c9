//! The trinomials and pentanomials that are worth an irreducibility test.
//!
//! A candidate is dropped if it is a square, if Swan's theorem shows it reducible, or if a small
//! irreducible polynomial divides it. The remainders of each x^k by those polynomials are kept, so
//! the remainders of a candidate are sums, and take no division.

use alloc::vec;
use alloc::vec::Vec;

/// The exponents of the candidates of degree m ≥ 2: trinomials, then pentanomials, each in
/// numerical order. Only polynomials that are certainly reducible are left out.
pub(crate) fn sparse_candidates(m: u32) -> impl Iterator<Item = Vec<u32>> {
    let sieve = Sieve::new(m);
    trinomials(m, sieve.clone()).chain(pentanomials(m, sieve))
}

/// The x^m + x^k + 1 that pass the sieve. k stops at m/2, since x^m + x^(m−k) + 1 is irreducible
/// just when x^m + x^k + 1 is.
fn trinomials(m: u32, sieve: Sieve) -> impl Iterator<Item = Vec<u32>> {
    let mut power = sieve.one();
    (1..=m / 2).filter_map(move |k| {
        sieve.multiply_by_x(&mut power);
        let survives = !swan_rules_out(m, k) && all_differ(&power, &sieve.outer_terms);
        survives.then(|| vec![m, k, 0])
    })
}

/// The x^m + x^a + x^b + x^c + 1, with a > b > c, that pass the sieve. `powers[k]` holds the
/// remainders of x^k.
fn pentanomials(m: u32, sieve: Sieve) -> impl Iterator<Item = Vec<u32>> {
    let mut powers = vec![sieve.one()];
    (1..m).flat_map(move |a| {
        let mut power = powers[powers.len() - 1].clone();
        sieve.multiply_by_x(&mut power);
        let three_terms = sum(&sieve.outer_terms, &power);
        let mut survivors = Vec::new();
        for (b, power_b) in (0..).zip(&powers).skip(2) {
            let four_terms = sum(&three_terms, power_b);
            for (c, power_c) in (0..b).zip(&powers).skip(1) {
                let is_square = (m | a | b | c).is_multiple_of(2);
                if !is_square && all_differ(&four_terms, power_c) {
                    survivors.push(vec![m, a, b, c, 0]);
                }
            }
        }
        powers.push(power);
        survivors
    })
}

/// Whether x^m + x^k + 1 is a square or has an even number of irreducible factors (Swan,
/// "Factorization of polynomials over finite fields", 1962, corollary 5).
///
/// It is a square if m and k are both even. If both are odd, k is replaced by m − k, which keeps
/// the number of factors. That number is then even in just these cases:
///
/// - m is even, m ≠ 2k, and mk/2 ≡ 0 or 1 modulo 4;
/// - m ≡ ±1 modulo 8, and k divides 2m;
/// - m ≡ ±3 modulo 8, and k does not divide 2m.
fn swan_rules_out(m: u32, k: u32) -> bool {
    if m.is_multiple_of(2) {
        return k.is_multiple_of(2) || (m != 2 * k && (m / 2 % 4) * (k % 4) % 4 < 2);
    }
    let even_k = if k.is_multiple_of(2) { k } else { m - k };
    (2 * m).is_multiple_of(even_k) == matches!(m % 8, 1 | 7)
}

/// A polynomial, as its remainder by each divisor of a [`Sieve`].
type Residues = Vec<u16>;

#[derive(Clone)]
struct Sieve {
    /// The irreducible polynomials of low degree, but for x and x + 1, which divide no candidate.
    divisors: Vec<u16>,
    /// The remainders of x^m + 1, the two terms that every candidate has.
    outer_terms: Residues,
}

impl Sieve {
    fn new(m: u32) -> Self {
        // Each further degree of divisor doubles the cost of the sieve. That pays only where the
        // full test is slow, so the limit grows with m.
        let max_degree = (m.ilog2() + 3).min(15).min(m / 2);
        let mut divisors = Vec::new();
        for candidate in (7..=u16::MAX >> (15 - max_degree)).step_by(2) {
            let mut small =
                divisors.iter().take_while(|d: &&u16| 2 * d.ilog2() <= candidate.ilog2());
            if candidate.count_ones() % 2 == 1 && small.all(|&d| remainder(candidate, d) != 0) {
                divisors.push(candidate);
            }
        }
        let mut sieve = Self { divisors, outer_terms: Vec::new() };
        let mut power = sieve.one();
        (0..m).for_each(|_| sieve.multiply_by_x(&mut power));
        sieve.outer_terms = sum(&power, &sieve.one());
        sieve
    }

    fn one(&self) -> Residues {
        vec![1; self.divisors.len()]
    }

    fn multiply_by_x(&self, residues: &mut Residues) {
        for (residue, divisor) in residues.iter_mut().zip(&self.divisors) {
            // Adding the divisor gives the smaller number just when it cancels the leading term.
            *residue = (*residue << 1).min(*residue << 1 ^ divisor);
        }
    }
}

fn remainder(mut value: u16, divisor: u16) -> u16 {
    while let Some(shift) = divisor.leading_zeros().checked_sub(value.leading_zeros()) {
        value ^= divisor << shift;
    }
    value
}

fn sum(a: &Residues, b: &Residues) -> Residues {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

/// Whether no divisor divides a + b.
fn all_differ(a: &Residues, b: &Residues) -> bool {
    a.iter().zip(b).all(|(a, b)| a != b)
}
