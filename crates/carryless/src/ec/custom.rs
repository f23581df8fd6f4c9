//! A user's own curve, and the checks of SEC 1 that it must pass.

use alloc::vec::Vec;

use carryless_kernels::words::bit_length_vartime;
use num_bigint::BigUint;

use super::affine::Affine;
use super::curve::DomainParameters;
use super::order::Order;
use super::words::{self, Words, ZERO};
use super::{Curve, Error, MAX_DEGREE, PointFormat, ladder, point};
use crate::{BinaryPolynomial, BinaryRing, check_prime};

/// The highest embedding degree that is refused. The embedding degree of a curve over GF(q) is the
/// least k with q^k ≡ 1 modulo the order n. A pairing moves the curve's discrete logarithms into
/// GF(q^k), where they are easier if k is small (Menezes, Okamoto and Vanstone, 1993).
const MAX_WEAK_EMBEDDING_DEGREE: u32 = 100;

type PointReader = fn(&DomainParameters, &[u8]) -> Result<Affine, Error>;

/// What defines a curve y² + xy = x³ + ax² + b. Numbers are big-endian, with any leading zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CurveParameters {
    /// The modulus of the field.
    pub modulus: BinaryPolynomial,
    /// The coefficient a.
    pub a: Vec<u8>,
    /// The coefficient b.
    pub b: Vec<u8>,
    /// The generator, in any [`PointFormat`].
    pub generator: Vec<u8>,
    /// The prime order n of the generator.
    pub order: Vec<u8>,
    /// The number of points, over n. It is worked out if it is absent.
    pub cofactor: Option<Vec<u8>>,
}

impl CurveParameters {
    /// Parameters with no cofactor.
    pub fn new(
        modulus: BinaryPolynomial,
        a: &[u8],
        b: &[u8],
        generator: &[u8],
        order: &[u8],
    ) -> Self {
        let [a, b, generator, order] = [a, b, generator, order].map(Vec::from);
        Self { modulus, a, b, generator, order, cofactor: None }
    }
}

impl Curve {
    /// Checks a curve. If its parameters are those of a standard curve, generator included, the
    /// result is that curve.
    ///
    /// # Errors
    ///
    /// Unless all of this holds: the modulus is irreducible, of degree up to [`MAX_DEGREE`]; b ≠ 0;
    /// G is on the curve; n is a prime above 4·2^(m/2) with nG = O; the cofactor is right; and the
    /// embedding degree is above 100.
    pub fn from_parameters(parameters: &CurveParameters) -> Result<Self, Error> {
        Self::checked(parameters, point::decode, Self::all())
    }

    /// The same, with the reader of the generator, and the curves that need no check.
    pub(super) fn checked(
        parameters: &CurveParameters,
        decode: PointReader,
        mut standard_curves: impl Iterator<Item = Self>,
    ) -> Result<Self, Error> {
        let domain = read(parameters, decode)?;
        let field_size = BigUint::from(1u8) << domain.field.degree();
        let n =
            BigUint::from_bytes_be(&words::encode(&domain.order.words, domain.order.byte_len()));
        if &n * &n <= &field_size << 4 {
            return Err(Error::OrderTooSmall);
        }
        // By Hasse's theorem the number of points is within 2√q of q + 1, where q is the size of
        // the field. As n > 4√q, at most one multiple of n is in that range.
        let cofactor = (&field_size + 1u8 + (&field_size << 2u8).sqrt()) / &n;
        let h = words::from_be_bytes(&cofactor.to_bytes_be()).ok_or(Error::WrongCofactor)?;

        let DomainParameters { field, a, b, generator, order, .. } = domain;
        let curve = Self::shared(DomainParameters::new(field, a, b, generator, order.words, h));
        let standard = standard_curves.find(|standard| *standard == curve);
        if standard.is_none() {
            check_order(curve.domain(), &n, &field_size)?;
        }
        if parameters
            .cofactor
            .as_ref()
            .is_some_and(|given| BigUint::from_bytes_be(given) != cofactor)
        {
            return Err(Error::WrongCofactor);
        }
        Ok(standard.unwrap_or(curve))
    }

    /// The parameters, with a and b as long as a coordinate and the generator uncompressed.
    pub fn parameters(&self) -> CurveParameters {
        let domain = self.domain();
        let element = |words| words::encode(words, self.coordinate_len()).to_vec();
        let integer =
            |words: &Words| words::encode(words, bit_length_vartime(words).div_ceil(8)).to_vec();
        CurveParameters {
            modulus: domain.field.modulus(),
            a: element(&domain.a),
            b: element(&domain.b),
            generator: self.generator().to_bytes(PointFormat::Uncompressed).to_vec(),
            order: integer(&domain.order.words),
            cofactor: Some(integer(&domain.cofactor)),
        }
    }
}

/// A curve with a point on it, whose order is not yet checked and whose cofactor is not yet known.
fn read(parameters: &CurveParameters, decode: PointReader) -> Result<DomainParameters, Error> {
    if let Some(degree) = parameters.modulus.degree().filter(|&degree| degree > MAX_DEGREE) {
        return Err(Error::DegreeTooLarge(degree));
    }
    let field =
        BinaryRing::from_words(parameters.modulus.as_words()).and_then(BinaryRing::into_field);
    let field = field.map_err(Error::Field)?;
    let mut domain = DomainParameters::new(field, ZERO, ZERO, Affine::INFINITY, ZERO, ZERO);
    (domain.a, domain.b) =
        (domain.read_element(&parameters.a)?, domain.read_element(&parameters.b)?);
    if domain.b == ZERO {
        return Err(Error::Singular);
    }
    domain.generator = decode(&domain, &parameters.generator)?;
    if domain.generator.infinite != 0 {
        return Err(Error::Infinity);
    }
    domain.order = Order::new(words::from_be_bytes(&parameters.order).ok_or(Error::WrongOrder)?);
    Ok(domain)
}

fn check_order(domain: &DomainParameters, n: &BigUint, field_size: &BigUint) -> Result<(), Error> {
    let order = &domain.order;
    if check_prime(n).is_err() {
        return Err(Error::CompositeOrder);
    }
    if ladder::multiply(domain, &domain.generator, &order.words, order.bits).infinite == 0 {
        return Err(Error::WrongOrder);
    }
    let mut power = BigUint::from(1u8);
    for degree in 1..=MAX_WEAK_EMBEDDING_DEGREE {
        power = power * field_size % n;
        if power.bits() == 1 {
            return Err(Error::SmallEmbeddingDegree(degree));
        }
    }
    Ok(())
}
