//! The algorithms for characteristic 2, by name.

use alloc::vec::Vec;

use carryless_field::BinaryPolynomial;

use super::{Algorithm, Job, Work};
use crate::error::Result;
use crate::exponent::binary_method;
use crate::koc_acar::{self, Montgomery};
use crate::lopez_dahab::{self, FixedOperand};
use crate::poly::length;
use crate::shen_jin_you::{self, Barrett};
use crate::{Modulus, Poly, Word, hamburg, krikun_levina};

pub(super) fn run<W: Word>(
    job: &Job,
    modulus: &BinaryPolynomial,
    a: &[u64],
    work: Work,
) -> Result<Vec<u64>> {
    let n = &Modulus::<W>::new(modulus)?;
    let a = &n.element(a)?;
    let result = match work {
        Work::Times(b) => product(job, a, &n.element(b)?, n),
        Work::Power(e) => power(job, a, e, n),
    };
    Ok(result?.to_u64s())
}

fn product<W: Word>(job: &Job, a: &[W], b: &[W], n: &Modulus<W>) -> Result<Poly<W>> {
    use Algorithm::*;
    let (ops, mulgf2) = (&job.ops, &job.mulgf2);
    let times = |a: &[W], b: &[W]| krikun_levina::peasant_product(&(), a, b, n);
    match job.algorithm {
        KocAcarStandard if a == b => koc_acar::standard_square(ops, a, n),
        KocAcarStandard => koc_acar::standard_product(ops, mulgf2, a, b, n),
        KocAcarWord | KrikunLevinaWord => {
            let montgomery = &Montgomery::new(&(), mulgf2, n)?;
            let r = &montgomery.r();
            if a == b {
                return times(&koc_acar::word_level_square(ops, mulgf2, a, montgomery)?, r);
            }
            koc_acar::word_level_product(ops, mulgf2, &times(a, r)?, b, montgomery)
        }
        LopezDahabShiftAdd | LopezDahabLimLee => lopez_dahab::shift_and_add(ops, a, b, n),
        LopezDahabComb => lopez_dahab::comb(ops, a, b, n),
        HamburgSlidingWindow if a == b => hamburg::table_square(ops, a, n),
        LopezDahabWindow | HamburgSlidingWindow => lopez_dahab::windowed_comb(ops, a, b, n),
        LopezDahabOneTable => FixedOperand::with_one_table(&(), b, n)?.product(ops, a),
        LopezDahabTwoTables => FixedOperand::with_two_tables(&(), b, n)?.product(ops, a),
        KrikunLevinaPeasant => krikun_levina::peasant_product(ops, a, b, n),
        ShenJinYouUnbalanced => shen_jin_you::unbalanced_product(ops, a, b, n),
        ShenJinYouBarrett => shen_jin_you::barrett_product(ops, a, b, &Barrett::new(n)),
        // Three of the papers have this one product.
        _ => koc_acar::bit_level_product(ops, &times(a, &n.power_of_x(0))?, b, n),
    }
}

fn power<W: Word>(job: &Job, a: &Poly<W>, e: &[u64], n: &Modulus<W>) -> Result<Poly<W>> {
    use Algorithm::*;
    let (ops, mulgf2) = (&job.ops, &job.mulgf2);
    let mul = |a: &Poly<W>, b: &Poly<W>| product(job, a, b, n);
    match job.algorithm {
        KocAcarWord => koc_acar::montgomery_power(ops, mulgf2, a, e, n),
        KocAcarStandard => koc_acar::standard_power(ops, mulgf2, a, e, n),
        LopezDahabLimLee => {
            let words = Poly::<W>::from_u64s(e, length(e).div_ceil(W::BITS));
            lopez_dahab::lim_lee(ops, &words, a, &n.one(), mul)
        }
        LopezDahabOneTable | LopezDahabTwoTables => {
            let fixed = match job.algorithm {
                LopezDahabOneTable => FixedOperand::with_one_table(ops, a, n)?,
                _ => FixedOperand::with_two_tables(ops, a, n)?,
            };
            // The operand of a square is not known in advance.
            let square = |c: &Poly<W>| lopez_dahab::windowed_comb(ops, c, c, n);
            binary_method(ops, n.one(), e, square, |c| fixed.product(ops, c))
        }
        HamburgSlidingWindow => {
            hamburg::sliding_window_power(ops, a, e, job.window.unwrap_or(6), n)
        }
        KrikunLevinaPeasant => krikun_levina::standard_power(ops, a, e, n),
        KrikunLevinaMontgomery => krikun_levina::montgomery_power(ops, a, e, n),
        KrikunLevinaParallel => krikun_levina::parallel_power(ops, a, e, n),
        KrikunLevinaWord => krikun_levina::word_level_parallel_power(ops, mulgf2, a, e, n),
        KocAcarBit | ShenJinYouMontgomery => {
            let mul = |a: &Poly<W>, b: &Poly<W>| koc_acar::bit_level_product(ops, a, b, n);
            let a_bar = mul(a, &n.power_of_x(n.k))?;
            let c_bar = binary_method(ops, n.power_of_x(0), e, |c| mul(c, c), |c| mul(c, &a_bar))?;
            mul(&c_bar, &n.one())
        }
        _ => binary_method(ops, n.one(), e, |c| mul(c, c), |c| mul(c, a)),
    }
}
