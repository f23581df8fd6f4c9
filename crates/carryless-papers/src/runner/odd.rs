//! Hamburg's algorithms for GF(p^m), by name.

use alloc::vec::Vec;

use super::{Algorithm, Job, Work};
use crate::Word;
use crate::error::Result;
use crate::hamburg::{self, BabyWindows, Extension, Montgomery, Product};
use crate::word::Unsigned;

pub(super) fn run<W: Word>(job: &Job, a: &[u64], work: Work) -> Result<Vec<u64>> {
    let product = match job.algorithm {
        Algorithm::HamburgSchoolbook => Product::Schoolbook,
        Algorithm::HamburgIterative => Product::IterativeKaratsuba,
        _ => Product::RecursiveKaratsuba,
    };
    let (ops, field) = (&job.ops, &Extension::<W>::of_irreducible(job.p, &job.modulus, product)?);
    let narrow = |a: &[u64]| a.iter().map(|a_i| a_i.cast()).collect::<Vec<W>>();
    let a = &narrow(a);
    let result = match (job.algorithm, work) {
        (Algorithm::HamburgMontgomery, Work::Times(b)) => {
            let montgomery = Montgomery::new(&(), field)?;
            montgomery.mul(ops, &montgomery.image(&(), a)?, &narrow(b))
        }
        (_, Work::Times(b)) => field.mul(ops, a, &narrow(b)),
        (Algorithm::HamburgMontgomery, Work::Power(n)) => {
            hamburg::montgomery_power(ops, a, n, &Montgomery::new(&(), field)?)
        }
        (Algorithm::HamburgBabyGiant, Work::Power(n)) => hamburg::baby_giant_power(
            ops,
            &BabyWindows::new(ops, a, job.window.unwrap_or(4), field)?,
            n,
        ),
        (_, Work::Power(n)) => hamburg::binary_power(ops, a, n, field),
    };
    Ok(result?.into_iter().map(Unsigned::cast).collect())
}
