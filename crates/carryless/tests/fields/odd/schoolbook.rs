//! Term-by-term polynomial arithmetic over GF(p), which shares nothing with the library.

fn mul_add(a: u64, b: u64, c: u64, p: u64) -> u64 {
    ((u128::from(a) * u128::from(b) + u128::from(c)) % u128::from(p)) as u64
}

/// The divisor is monic.
pub fn remainder(mut a: Vec<u64>, divisor: &[u64], p: u64) -> Vec<u64> {
    let m = divisor.len() - 1;
    while a.len() > m {
        let (top, start) = (a.pop().unwrap(), a.len() - m);
        for (a, &term) in a[start..].iter_mut().zip(divisor).filter(|pair| *pair.1 != 0) {
            *a = mul_add(p - top, term, *a, p);
        }
    }
    a
}

pub fn mul(a: &[u64], b: &[u64], modulus: &[u64], p: u64) -> Vec<u64> {
    // The high and the low words of the terms are summed apart, so that neither sum overflows.
    let mut sums = vec![(0, 0); a.len() + b.len()];
    for (i, &a) in a.iter().enumerate() {
        for ((high, low), &b) in sums[i..].iter_mut().zip(b) {
            let term = u128::from(a) * u128::from(b);
            (*high, *low) = (*high + (term >> 64), *low + u128::from(term as u64));
        }
    }
    let wide_p = u128::from(p);
    let reduce = |(high, low): (u128, u128)| (((high % wide_p) << 64) + low % wide_p) % wide_p;
    remainder(sums.into_iter().map(|sum| reduce(sum) as u64).collect(), modulus, p)
}

/// Every monic polynomial of degree `m`, by its integer form.
pub fn monic(p: u64, m: u32) -> impl Iterator<Item = Vec<u64>> {
    (p.pow(m)..2 * p.pow(m)).map(move |form| (0..=m).map(|k| form / p.pow(k) % p).collect())
}

/// The monic irreducible factors of the lowest degree, by trial division. Empty if there are none.
pub fn smallest_factors(f: &[u64], p: u64) -> Vec<Vec<u64>> {
    let divides = |d: &Vec<u64>| remainder(f.to_vec(), d, p).iter().all(|&c| c == 0);
    let of_degree = |degree| monic(p, degree).filter(divides).collect::<Vec<_>>();
    (1..=(f.len() as u32 - 1) / 2).map(of_degree).find(|all| !all.is_empty()).unwrap_or_default()
}
