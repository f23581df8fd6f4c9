//! The square-free decomposition: a monic f as a product of powers of polynomials that have no repeated or common
//! factor.

use alloc::vec::Vec;

use super::{Dense, Engine};
use crate::{AnyField, Field, Ring};

impl Engine {
    /// The monic parts that are not constant, with their exponents, which rise.
    ///
    /// The derivative sees an exponent only modulo p. So Yun's method finds the exponents modulo p, and what that
    /// leaves is a p-th power, whose root gives their quotients by p.
    pub fn square_free(&self, f: &Dense) -> Vec<(Dense, usize)> {
        let (mut parts, rest) = self.exponents_modulo_p(f);
        if rest.len > 1 {
            let p = self.field.small_characteristic().expect("p divides a degree") as usize;
            let mut joint = Vec::new();
            for (mut higher, quotient) in self.square_free(&self.root_of_power(&rest, p)) {
                for (lower, residue) in &mut parts {
                    let common = self.gcd(lower, &higher);
                    if common.len > 1 {
                        *lower = self.quotient(lower, &common);
                        higher = self.quotient(&higher, &common);
                        joint.push((common, *residue + p * quotient));
                    }
                }
                joint.push((higher, p * quotient));
            }
            parts.extend(joint);
        }
        parts.retain(|part| part.0.len > 1);
        parts.sort_by_key(|part| part.1);
        parts
    }

    /// For each i from 1 to p − 1, the product of the irreducible factors whose exponent is i modulo p, unless it is
    /// 1. Also f over the i-th powers of those (Yun, "On square-free decomposition algorithms", 1976).
    ///
    /// If f = Π gₖ^eₖ, then f′/f = Σ eₖ·gₖ′/gₖ = c/b in lowest terms, where b is the product of the gₖ whose eₖ is not
    /// 0 modulo p. So gₖ divides c − i·b′ just when eₖ is i modulo p.
    fn exponents_modulo_p(&self, f: &Dense) -> (Vec<(Dense, usize)>, Dense) {
        let derivative = self.trimmed(self.derivative(f));
        let mut rest = self.gcd(f, &derivative);
        if rest.len == 1 {
            return (alloc::vec![(f.clone(), 1)], rest);
        }
        let (mut b, mut c) = (self.quotient(f, &rest), self.quotient(&derivative, &rest));
        let (mut parts, mut exponent) = (Vec::new(), 0);
        while b.len > 1 {
            crate::checkpoint();
            exponent += 1;
            c = self.trimmed(self.sub(&c, &self.derivative(&b)));
            let part = self.gcd(&b, &c);
            if part.len > 1 {
                (b, c) = (self.quotient(&b, &part), self.quotient(&c, &part));
                parts.push((part, exponent));
            }
        }
        let accounted: usize = parts.iter().map(|(part, exponent)| part.degree() * exponent).sum();
        if accounted == f.degree() {
            return (parts, self.one());
        }
        for (part, exponent) in parts.iter().filter(|part| part.1 > 1) {
            rest = self.quotient(&rest, &self.pow_by_count(part, exponent - 1));
        }
        (parts, rest)
    }

    /// The p-th root of a p-th power, whose terms are the p-th powers of those of the root.
    fn root_of_power(&self, f: &Dense, p: usize) -> Dense {
        let mut root = self.zeros(f.degree() / p + 1);
        if self.is_packed {
            for (word, pair) in root.words.iter_mut().zip(f.words.chunks(2)) {
                let halves = pair.iter().rev().map(|&word| carryless_kernels::words::gather(word));
                *word = halves.fold(0, |word, half| word << 32 | u64::from(half));
            }
            return root;
        }
        for k in 0..root.len {
            crate::checkpoint_at_step(k);
            self.set(&mut root, k, AnyField::frobenius(&self.get(f, k * p), -1).as_words());
        }
        root
    }
}
