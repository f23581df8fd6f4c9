//! The parts of DSTU 4145-2002 that compute in a curve's field. All that they are given is public.
//!
//! A point of odd order has Tr(x) = Tr(a), where Tr is the trace. In a field of odd degree Tr(1) = 1, so the lowest bit
//! of x follows from the others. The compressed form is x with Tr(y/x) in the place of that bit (sections 6.9 and 6.10).

use super::affine::Affine;
use super::curve::DomainParameters;
use super::words::{self, ONE, ZERO, truncated};
use super::{Curve, Error, Point, Scalar};
use crate::Encoded;

fn check_form(domain: &DomainParameters) -> Result<(), Error> {
    let is_suitable = domain.field.degree() % 2 == 1 && [ZERO, ONE].contains(&domain.a);
    if is_suitable { Ok(()) } else { Err(Error::NotADstuCurve) }
}

/// The point of a big-endian compressed form. With y = x·z, the equation of the curve is z² + z = x + a + b/x², whose two
/// roots differ by 1 and so in their traces.
fn decompress(domain: &DomainParameters, bytes: &[u8]) -> Result<Affine, Error> {
    check_form(domain)?;
    let (expected, found) = (domain.field.byte_len(), bytes.len());
    if found != expected {
        return Err(Error::DstuPointLength { expected, found });
    }
    let mut x_words = domain.read_element(bytes)?;
    let wanted_trace = x_words[0] & 1;
    x_words[0] ^= u64::from(domain.element(&x_words).trace()) ^ domain.a[0];
    let [x, a, b] = [&x_words, &domain.a, &domain.b].map(|words| domain.element(words));
    // The point with x = 0 has order 2.
    let b_over_x_squared = (b / x.square()).map_err(|_| Error::NotInSubgroup)?;
    let z = (x + a + b_over_x_squared).solve_quadratic().map_err(|_| Error::NotOnCurve)?;
    let point = Affine::finite(x_words, words::of(x * z));
    Ok(if u64::from(z.trace()) == wanted_trace { point } else { point.negated() })
}

impl Curve {
    /// As [`Curve::from_parameters`], for a generator in the big-endian compressed form.
    #[cfg(feature = "keyfile")]
    pub(crate) fn from_dstu_parameters(parameters: &super::CurveParameters) -> Result<Self, Error> {
        Self::checked(parameters, decompress, Self::all_dstu())
    }

    pub(crate) fn check_dstu_form(&self) -> Result<(), Error> {
        check_form(self.domain())
    }

    /// The point of a big-endian compressed form, which may be outside the subgroup.
    pub(crate) fn decompress_dstu(&self, bytes: &[u8]) -> Result<Point, Error> {
        Ok(Point::new(self, decompress(self.domain(), bytes)?))
    }

    /// The element h that stands for a digest, as big-endian bytes: the low m bits of the digest as a little-endian
    /// number, or 1 if those are zero (section 5.9).
    pub(crate) fn dstu_digest_element(&self, digest: &[u8]) -> Encoded {
        let mut number = ZERO;
        for (place, &byte) in digest.iter().take(self.coordinate_len()).enumerate() {
            number[place / 8] |= u64::from(byte) << (8 * (place % 8));
        }
        let h = truncated(number, self.degree() as usize);
        words::encode(if h == ZERO { &ONE } else { &h }, self.coordinate_len())
    }
}

impl Point {
    /// The big-endian compressed form of a point of odd order.
    pub(crate) fn compress_dstu(&self) -> Encoded {
        let (domain, mut x) = (self.curve().domain(), self.affine.x);
        let z = domain.element(&self.affine.y) / domain.element(&x);
        x[0] = x[0] & !1 | z.map_or(0, |z| u64::from(z.trace()));
        words::encode(&x, self.curve().coordinate_len())
    }

    /// The r of a signature: the low bits of h·x, one fewer than the order has (section 5.8). For infinity it is 0.
    pub(crate) fn dstu_scalar(&self, h: &[u8]) -> Scalar {
        let domain = self.curve().domain();
        let h = domain.read_element(h).expect("it is from `dstu_digest_element`");
        let product = domain.element(&h) * domain.element(&self.affine.x);
        Scalar(truncated(words::of(product), domain.order.bits - 1).into())
    }
}
