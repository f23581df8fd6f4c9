//! The rows on polynomials, over a field that is chosen at run time.

use anyhow::Result;
use carryless::rand_core::SeedableRng;
use carryless::{
    AnyField, Backend, ByteOrder, Error, FieldSpec, Gf2, Polynomial, PolynomialRing, Ring, Vector,
    threads,
};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::fields::word_bytes;
use crate::peers::{self, Bytes, PolynomialProblem};
use crate::rows::PolynomialOperation::{self, Factor, Gcd, Interpolate, Product, Roots};
use crate::timing::{Contestant, Race, Times};

const ORDER: ByteOrder = ByteOrder::LittleEndian;

/// The bytes that come before the coefficients of a polynomial in a result: see `PolynomialPeer` in `peers/peer.h`.
const HEADER: usize = 16;

/// Works on random polynomials of this degree. Roots and factors are those of a monic one.
///
/// A run that only compares answers takes a sixteenth of the degree. It also gives the operands a common factor with
/// several roots, since random ones may have no root, and their gcd is nearly always 1.
pub fn run(
    operation: PolynomialOperation,
    order: &str,
    degree: usize,
    backend: Backend,
    timed: bool,
) -> Result<Times> {
    let ring = PolynomialRing::new(order.parse::<FieldSpec>()?.open(None)?.with_backend(backend));
    let (field, rng) = (ring.field(), &mut Xoshiro256PlusPlus::seed_from_u64(2));
    let degree = if timed { degree } else { degree / 16 } as u32;
    let [mut a, mut b] = [(); 2].map(|()| random(&ring, degree, rng));
    if !timed {
        let roots = Vector::from_elements(field, (0..5).map(|_| field.random(rng)))?;
        let common = ring.polynomial_from_roots(&roots)?;
        (a, b) = (a * &common, b * &common);
    }
    if matches!(operation, Factor | Roots) {
        a = a.monic();
    }

    let modulus = match field {
        AnyField::Binary(field) => word_bytes(field.modulus().as_words().iter().copied()),
        _ => Vec::new(),
    };
    let (characteristic, encodings) = (field.characteristic().to_bytes_le(), [&a, &b].map(encode));
    let problem = PolynomialProblem {
        operation,
        characteristic: Bytes::of(&characteristic),
        degree: field.degree().into(),
        modulus: Bytes::of(&modulus),
        coefficient_bytes: field.byte_len(),
        a: Bytes::of(&encodings[0]),
        b: Bytes::of(&encodings[1]),
    };
    let parts = if matches!(operation, Factor | Roots) { degree as usize + 6 } else { 1 };
    let peers = peers::on_polynomials(&problem, 2 * encodings[0].len() + 2 * HEADER * parts);
    let vectors = (operation == Interpolate).then(|| [a.to_vector(), b.to_vector()]);
    let ours = Ours { operation, a: &a, b: &b, vectors, result: Vec::new() };
    threads::with_limit(1, || {
        Race::start(ours, peers, 1).finish(|ours, theirs| parts_of(ours) == parts_of(theirs), timed)
    })
}

fn random(ring: &PolynomialRing, degree: u32, rng: &mut Xoshiro256PlusPlus) -> Polynomial {
    let mut draws = std::iter::repeat_with(|| ring.random(degree, rng)).map_while(Result::ok);
    draws.find(|f| f.degree() == Some(degree)).expect("the degree is within the limit")
}

/// The coefficients as the peers take them.
fn encode(f: &Polynomial) -> Vec<u8> {
    match f.in_ring(&PolynomialRing::new(Gf2)) {
        Ok(bits) => word_bytes(bits.as_words().iter().copied()),
        Err(_) => f.to_bytes(ORDER),
    }
}

/// Each polynomial of a result with its multiplicity, in a form that is the same whoever wrote it.
fn parts_of(mut result: &[u8]) -> Vec<(&[u8], u64)> {
    let mut parts = Vec::new();
    while let Some((header, rest)) = result.split_first_chunk::<HEADER>() {
        let header = u128::from_le_bytes(*header);
        let (multiplicity, length) = (header as u64, (header >> 64) as usize);
        if multiplicity == 0 {
            break;
        }
        let significant = rest[..length].iter().rposition(|&byte| byte != 0);
        parts.push((&rest[..significant.map_or(0, |last| last + 1)], multiplicity));
        result = &rest[length..];
    }
    parts.sort();
    parts
}

struct Ours<'a> {
    operation: PolynomialOperation,
    a: &'a Polynomial,
    b: &'a Polynomial,
    /// The points and the values of an interpolation.
    vectors: Option<[Vector<'a, AnyField>; 2]>,
    result: Vec<(Polynomial, u32)>,
}

impl Ours<'_> {
    fn compute(&self) -> Result<Vec<(Polynomial, u32)>, Error> {
        let (a, b, ring) = (self.a, self.b, self.a.ring());
        let single = match (self.operation, &self.vectors) {
            (_, Some([points, values])) => ring.interpolate(points, values)?,
            (Product, _) => a * b,
            (Gcd, _) => a.gcd_vartime(b)?,
            (Factor, _) => return Ok(a.factor_vartime()?.factors),
            _ => {
                let roots = a.roots_vartime()?.into_iter();
                return roots.map(|(root, _)| Ok((ring.polynomial([root])?, 1))).collect();
            }
        };
        Ok(vec![(single, 1)])
    }
}

impl Contestant for Ours<'_> {
    fn run(&mut self, count: u64) {
        for _ in 0..count {
            self.result.clear();
            self.result = self.compute().expect("the operands suit the operation");
        }
    }

    fn result(&self) -> Vec<u8> {
        let part = |(f, multiplicity): &(Polynomial, u32)| {
            let bytes = encode(f);
            [word_bytes([u64::from(*multiplicity), bytes.len() as u64].into_iter()), bytes].concat()
        };
        self.result.iter().flat_map(part).collect()
    }
}
