//! [`Parameters`] as the group that keys are written for. It is that of the curve, with −G for its generator.

use rand_core::CryptoRng;

use super::{Error, Parameters};
use crate::ec::{Curve, Point, Scalar};
use crate::key::{PrimeOrderGroup, ScalarArithmetic};
use crate::{Backend, Encoded};

/// A point of the subgroup, with the parameters that it is used under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    parameters: Parameters,
    point: Point,
}

impl Element {
    /// The point.
    pub fn point(&self) -> &Point {
        &self.point
    }
}

impl Parameters {
    pub(super) fn wrap(&self, point: Point) -> Element {
        Element { parameters: self.clone(), point }
    }
}

impl PrimeOrderGroup for Parameters {
    type Element = Element;
    type Scalar = Scalar;
    type Bytes = Encoded;
    type SecretBytes = Encoded;

    fn order_bits(&self) -> u32 {
        self.curve().order_bits()
    }

    fn read_scalar(&self, bytes: &[u8]) -> Option<Scalar> {
        self.curve().read_scalar(bytes)
    }

    fn write_scalar(&self, scalar: &Scalar) -> Encoded {
        self.curve().write_scalar(scalar)
    }

    fn random_scalar<R: CryptoRng + ?Sized>(&self, may_be_short: bool, rng: &mut R) -> Scalar {
        self.curve().random_scalar(may_be_short, rng)
    }

    fn of(element: &Element) -> &Self {
        &element.parameters
    }

    fn adopt(&self, element: Element) -> Element {
        self.wrap(self.curve().adopt(element.point))
    }

    fn read_public_key(&self, bytes: &[u8]) -> Result<Element, Error> {
        Ok(self.wrap(self.curve().read_public_key(bytes)?))
    }

    fn public_power(&self, exponent: &Scalar) -> Element {
        self.wrap(-self.curve().public_power(exponent))
    }

    fn power(&self, base: &Element, exponent: &Scalar) -> Element {
        self.wrap(self.curve().power(&base.point, exponent))
    }

    fn product(&self, a: &Element, b: &Element) -> Element {
        self.wrap(self.curve().product(&a.point, &b.point))
    }

    fn integer_form(&self, element: &Element) -> Encoded {
        self.curve().integer_form(&element.point)
    }

    fn check_same(&self, other: &Self) -> Result<(), Error> {
        self.curve().check_same(other.curve())
    }

    fn check_strong(&self) -> Result<(), Error> {
        self.curve().check_strong()
    }

    fn check_trusted(&self) -> Result<(), Error> {
        self.curve().check_trusted()
    }

    fn allow_insecure(&self) -> Self {
        self.on(self.curve().allow_insecure())
    }

    fn with_backend(&self, backend: Backend) -> Self {
        self.on(self.curve().with_backend(backend))
    }
}

impl ScalarArithmetic for Parameters {
    const MAX_SCALAR_LEN: usize = Curve::MAX_SCALAR_LEN;

    fn reduce_public(&self, bytes: &[u8]) -> Scalar {
        self.curve().reduce_public(bytes)
    }

    fn add_scalars(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.curve().add_scalars(a, b)
    }

    fn mul_scalars(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.curve().mul_scalars(a, b)
    }

    fn invert_scalar(&self, a: &Scalar) -> Scalar {
        self.curve().invert_scalar(a)
    }
}
