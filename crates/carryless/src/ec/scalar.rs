//! Arithmetic modulo the order of a curve, in integers no wider than the order needs.

use carryless_kernels::prime::{divide, division_scratch};
use carryless_kernels::words::bit_length_vartime;
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Limb, NonZero, Uint, nlimbs};
use zeroize::Zeroizing;

use super::words::{self, Words, ZERO};
use super::{Curve, Scalar, WORDS};
use crate::key::ScalarArithmetic;

/// An integer as wide as [`Words`].
pub(super) type Wide = Uint<{ nlimbs(64 * WORDS as u32) }>;

/// Defines `ScalarWidth`, which holds the arithmetic modulo an order at the narrowest of the listed
/// widths that fits it. Also defines `at_own_width!`, which evaluates an expression with the
/// [`Residues`] of an order, whichever width they have.
macro_rules! widths {
    ($($variant:ident $bits:expr),*) => {
        #[derive(Clone, Copy)]
        pub(super) enum ScalarWidth {
            $($variant(Residues<{ nlimbs($bits) }>),)*
        }

        impl ScalarWidth {
            pub const fn new(order: &Words) -> Self {
                match bit_length_vartime(order) as u32 {
                    $(bits if bits <= $bits => Self::$variant(Residues::new(order)),)*
                    _ => unreachable!(),
                }
            }
        }

        macro_rules! at_own_width {
            ($order:expr, |$residues:ident| $body:expr) => {
                match &$order.residues {
                    $(ScalarWidth::$variant($residues) => $body,)*
                }
            };
        }
    };
}

#[cfg(not(feature = "alloc"))]
widths!(Widest Wide::BITS);
#[cfg(feature = "alloc")]
widths!(Bits192 192, Bits256 256, Bits320 320, Bits448 448, Bits576 576, Widest Wide::BITS);

impl ScalarArithmetic for Curve {
    const MAX_SCALAR_LEN: usize = 8 * WORDS;

    /// The input is public, but the reduction is constant time all the same, so that the execution
    /// traces of two signatures can be compared.
    fn reduce_public(&self, bytes: &[u8]) -> Scalar {
        let order = &self.domain().order;
        let x = &words::from_be_bytes(bytes).expect("it is no longer than a coordinate");
        if !cfg!(feature = "alloc") || 8 * bytes.len() <= order.bits.next_multiple_of(64) {
            return at_own_width!(order, |z| scalar(&z.in_montgomery_form(x).retrieve()));
        }
        // A large cofactor leaves x wider than the order. The division leaks only the divisor.
        let n = NonZero::<Wide>::new_unwrap(to_uint(&order.words));
        scalar(&to_uint::<{ Wide::LIMBS }>(x).rem_vartime(&n))
    }

    fn add_scalars(&self, a: &Scalar, b: &Scalar) -> Scalar {
        let order = &self.domain().order;
        at_own_width!(order, |z| scalar((z.unscaled(a) + z.unscaled(b)).as_montgomery()))
    }

    /// Montgomery's product divides by R (see `Residues`), so that of a·R and b is a·b.
    fn mul_scalars(&self, a: &Scalar, b: &Scalar) -> Scalar {
        at_own_width!(self.domain().order, |z| {
            scalar((z.in_montgomery_form(&a.0) * z.unscaled(b)).as_montgomery())
        })
    }

    /// crypto-bigint's inversion takes several times as long, and would be much of a signature's time.
    fn invert_scalar(&self, a: &Scalar) -> Scalar {
        let order = &self.domain().order;
        let (mut inverse, mut scratch) =
            (a.clone(), Zeroizing::new([0; division_scratch(64 * WORDS)]));
        divide(&mut *inverse.0, &[1], &order.words, order.bits, &mut *scratch);
        inverse
    }

    fn other_half_len(&self) -> Option<usize> {
        Some(self.coordinate_len())
    }
}

fn scalar<const LIMBS: usize>(integer: &Uint<LIMBS>) -> Scalar {
    Scalar(from_uint(integer).into())
}

/// The integers modulo the order n. Montgomery's form of a is a·R mod n, where R = 2^w for integers
/// of w bits.
#[derive(Clone, Copy)]
pub(super) struct Residues<const LIMBS: usize>(FixedMontyParams<LIMBS>);

impl<const LIMBS: usize> Residues<LIMBS> {
    const fn new(order: &Words) -> Self {
        let odd = to_uint(order).bitor(&Uint::ONE).to_odd().expect_copied("bit 0 is set");
        Self(FixedMontyParams::new_vartime(odd))
    }

    /// The residue of any integer that fits the width, even one of n or more.
    fn in_montgomery_form(&self, integer: &Words) -> FixedMontyForm<LIMBS> {
        FixedMontyForm::new(&to_uint(integer), &self.0)
    }

    /// The residue a/R, whose Montgomery form is a itself.
    fn unscaled(&self, a: &Scalar) -> FixedMontyForm<LIMBS> {
        FixedMontyForm::from_montgomery(to_uint(&a.0), &self.0)
    }
}

const LIMB_BITS: usize = Limb::BITS as usize;

/// The integer in `words`, cut down to its low `LIMBS` limbs.
pub(super) const fn to_uint<const LIMBS: usize>(words: &Words) -> Uint<LIMBS> {
    let (mut limbs, mut i) = ([0; LIMBS], 0);
    while i < LIMBS {
        limbs[i] = (words[i * LIMB_BITS / 64] >> (i * LIMB_BITS % 64)) as _;
        i += 1;
    }
    Uint::from_words(limbs)
}

#[allow(clippy::unnecessary_cast, reason = "a limb has 32 bits on some targets")]
pub(super) const fn from_uint<const LIMBS: usize>(integer: &Uint<LIMBS>) -> Words {
    let (mut words, mut i) = (ZERO, 0);
    while i < LIMBS {
        words[i * LIMB_BITS / 64] |= (integer.as_words()[i] as u64) << (i * LIMB_BITS % 64);
        i += 1;
    }
    words
}
