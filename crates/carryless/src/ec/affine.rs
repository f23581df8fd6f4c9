//! The group law of y² + xy = x³ + ax² + b in affine coordinates (SEC 1, section 2.2.2).
//!
//! It is *complete*: equal points, opposite points and infinity all give the right sum. It is also
//! constant time, as masks choose between the cases.

use carryless_kernels::{declassify, mask_if_zero};

use super::Element;
use super::curve::DomainParameters;
use super::words::{self, ONE, Words, ZERO, select, xor};

/// A point of some curve.
#[derive(Clone, Copy)]
pub(super) struct Affine {
    pub x: Words,
    pub y: Words,
    /// All ones for the point at infinity, whose coordinates are zero. Otherwise zero.
    pub infinite: u64,
}

impl Affine {
    pub const INFINITY: Self = Self { x: ZERO, y: ZERO, infinite: u64::MAX };

    pub const fn finite(x: Words, y: Words) -> Self {
        Self { x, y, infinite: 0 }
    }

    /// `replacement` if `mask` is all ones, and `self` if it is zero.
    pub fn replaced_if(&self, mask: u64, replacement: &Self) -> Self {
        Self {
            x: select(mask, &replacement.x, &self.x),
            y: select(mask, &replacement.y, &self.y),
            infinite: (mask & replacement.infinite) | (!mask & self.infinite),
        }
    }

    /// −(x, y) = (x, x + y).
    pub fn negated(&self) -> Self {
        Self { y: xor(&self.x, &self.y), ..*self }
    }

    /// Whether the points are equal. Reveals the answer and no more.
    pub fn equals(&self, other: &Self) -> bool {
        let same = mask_if_zero(xor(&self.x, &other.x)) & mask_if_zero(xor(&self.y, &other.y));
        declassify(same & !(self.infinite ^ other.infinite)) != 0
    }

    /// The sum (x₃, y₃) of `self` = (x₁, y₁) and `other` = (x₂, y₂). Adding and doubling differ only in the slope λ of
    /// the line through the points:
    ///
    /// ```text
    /// λ  = (y₁ + y₂)/(x₁ + x₂) for a chord, or (x₁² + y₁)/x₁ for a tangent
    /// x₃ = λ² + λ + x₁ + x₂ + a
    /// y₃ = λ·(x₁ + x₃) + x₃ + y₁
    /// ```
    pub fn add(&self, other: &Self, domain: &DomainParameters) -> Self {
        let (dx, dy) = (xor(&self.x, &other.x), xor(&self.y, &other.y));
        let (x1, y1) = (domain.element(&self.x), domain.element(&self.y));
        let doubling = mask_if_zero(dx) & mask_if_zero(dy);
        let rise = select(doubling, &words::of(x1.square() + y1), &dy);
        let run = select(doubling, &self.x, &dx);

        let slope = domain.element(&rise) * invert_unless_zero(domain.element(&run), domain);
        let x3 = slope.square() + slope + domain.element(&dx) + domain.element(&domain.a);
        let y3 = slope * (x1 + x3) + x3 + y1;
        // A vertical line meets the curve at infinity.
        Self::finite(words::of(x3), words::of(y3))
            .replaced_if(mask_if_zero(run), &Self::INFINITY)
            .replaced_if(self.infinite, other)
            .replaced_if(other.infinite, self)
    }
}

/// 1/a, or 1 if a is zero, without revealing which.
pub(super) fn invert_unless_zero<'f>(a: Element<'f>, domain: &'f DomainParameters) -> Element<'f> {
    let nonzero = select(mask_if_zero(a.as_words()), &ONE, &words::of(a));
    domain.element(&nonzero).invert().expect("zero was replaced")
}
