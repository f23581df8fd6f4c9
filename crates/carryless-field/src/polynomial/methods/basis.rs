//! The primes q modulo which a product over GF(p) is made, and the constants that lead back to GF(p).

use alloc::sync::Arc;
use alloc::vec::Vec;

use carryless_kernels::Backend;
use carryless_kernels::ntt::{Factor, Kernel, NttPrime};
use carryless_kernels::prime::Modulus;
use carryless_kernels::words::inverse_of_odd;
use num_bigint::BigUint;

use crate::integers::to_big;
use crate::lazy::Lazy;

/// Each prime multiplies the terms that fit by over 2^29, so this many bases serve any number of them.
const MOST_BASES: usize = 4;

/// One of the primes. Q is the product of them all.
pub struct Member {
    pub kernel: Kernel,
    /// 2^64 modulo q.
    pub word_radix: Factor,
    /// (Q/q)^−1 modulo q.
    pub cofactor_inverse: u32,
}

/// Enough primes to hold the sums of some number of products of elements, as integers. Or else p alone.
pub struct Basis {
    p: Vec<u64>,
    negated_inverse: u64,
    pub members: Vec<Member>,
    /// What [`combine_shares`](carryless_kernels::ntt::combine_shares) takes, or `None` if the one prime is p.
    pub constants: Option<Vec<u64>>,
    most_terms: usize,
}

impl Basis {
    /// The basis that is p itself.
    pub fn of_own_prime(kernel: Kernel) -> Self {
        let p = kernel.prime.get().into();
        Self {
            p: [p].into(),
            negated_inverse: inverse_of_odd(p).wrapping_neg(),
            members: [Member { kernel, word_radix: Factor::default(), cofactor_inverse: 1 }].into(),
            constants: None,
            most_terms: usize::MAX,
        }
    }

    pub fn modulus(&self) -> Modulus<'_> {
        Modulus { words: &self.p, negated_inverse: self.negated_inverse }
    }

    /// The greatest s for which every q is 1 modulo 2^s.
    pub fn two_adicity(&self) -> u32 {
        self.members.iter().map(|member| member.kernel.prime.two_adicity()).min().unwrap_or(0)
    }
}

/// The bases of one field.
pub struct Bases {
    backend: Backend,
    p: Vec<u64>,
    /// What the integer product of two elements' words is multiplied by, to give the words of their product.
    correction: Vec<u64>,
    made: [Lazy<Arc<Basis>>; MOST_BASES],
}

impl Bases {
    /// The correction is 1 for plain residues, and 1/R in Montgomery's form.
    pub fn new(backend: Backend, p: &[u64], correction: &[u64]) -> Self {
        Self { backend, p: p.into(), correction: correction.into(), made: Default::default() }
    }

    /// The basis with the fewest primes that holds a sum of `terms` products.
    pub fn holding(&self, terms: usize) -> Arc<Basis> {
        let basis = |extra: usize| self.made[extra].get_or_make(|| self.make(extra).into());
        let fitting = (0..MOST_BASES).map(basis).find(|basis| basis.most_terms >= terms);
        fitting.expect("the last holds 2^87 terms")
    }

    /// The basis with `extra` primes more than one product needs.
    fn make(&self, extra: usize) -> Basis {
        let p = to_big(&self.p);
        // The kernel asks that a sum stay below (1 − 2^−8)·Q.
        let term = (&p - 1u8).pow(2) * 256u32 / 255u8 + 1u8;
        let (mut primes, mut product, mut spare) = (Vec::new(), BigUint::from(1u8), 0);
        for prime in NttPrime::sequence() {
            primes.push(prime);
            product *= prime.get();
            spare += usize::from(product >= term);
            if spare > extra {
                break;
            }
        }
        // The kernel divides by 2^64.
        let scale = (to_big(&self.correction) << 64u8) % &p;
        let scaled_product = &product * scale;
        let (row_count, mut members) = (primes.len() + 1, Vec::new());
        let mut constants = alloc::vec![0; row_count * self.p.len()];
        let mut set_constant = |row: usize, constant: BigUint| {
            let slots = constants[row..].iter_mut().step_by(row_count);
            slots.zip(constant.iter_u64_digits()).for_each(|(slot, word)| *slot = word);
        };
        for (row, &prime) in primes.iter().enumerate() {
            crate::checkpoint();
            set_constant(row, &scaled_product / prime.get() % &p);
            let others = primes.iter().map(NttPrime::get).filter(|&q| q != prime.get());
            let cofactor = others.fold(1, |product, q| prime.mul_vartime(product, q));
            members.push(Member {
                kernel: Kernel { backend: self.backend, prime },
                word_radix: prime.factor(prime.scaled(prime.scaled(1))),
                cofactor_inverse: prime.invert_vartime(cofactor),
            });
        }
        set_constant(primes.len(), (&p - scaled_product % &p) % &p);
        Basis {
            p: self.p.clone(),
            negated_inverse: inverse_of_odd(self.p[0]).wrapping_neg(),
            members,
            constants: Some(constants),
            most_terms: (product / term).try_into().unwrap_or(usize::MAX),
        }
    }
}
