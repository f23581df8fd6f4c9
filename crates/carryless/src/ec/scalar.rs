//! Arithmetic modulo the order of a curve, in integers no wider than the order needs.

use carryless_kernels::words::{bit_length_vartime, word_at};
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Limb, NonZero, Uint, nlimbs};
use zeroize::Zeroizing;

use super::order::Order;
use super::words::{self, Words, ZERO};
use super::{WORDS, scalar_inverse};

/// An integer as wide as [`Words`].
pub(super) type Wide = Uint<{ nlimbs(64 * WORDS as u32) }>;

/// Defines a few widths, and `narrowly!`, which evaluates an expression at that of an order.
macro_rules! widths {
    ($($variant:ident $bits:expr),*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Narrowest {
            $($variant(Residues<{ nlimbs($bits) }>),)*
        }

        impl Narrowest {
            pub const fn new(order: &Words) -> Self {
                match bit_length_vartime(order) as u32 {
                    $(bits if bits <= $bits => Self::$variant(Residues::new(order)),)*
                    _ => unreachable!(),
                }
            }
        }

        macro_rules! narrowly {
            ($order:expr, |$residues:ident| $body:expr) => {
                match &$order.residues {
                    $(Narrowest::$variant($residues) => $body,)*
                }
            };
        }
    };
}

#[cfg(not(feature = "alloc"))]
widths!(Widest Wide::BITS);
#[cfg(feature = "alloc")]
widths!(Bits192 192, Bits256 256, Bits320 320, Bits448 448, Bits576 576, Widest Wide::BITS);

impl Order {
    /// The integer in the leftmost bits of a digest, as many as n has. Leading zeros count.
    pub fn truncate_digest(&self, digest: &[u8]) -> Words {
        let digest = &digest[..digest.len().min(self.byte_len())];
        let integer = words::from_be_bytes(digest).expect("no longer than the order");
        let excess = (8 * digest.len()).saturating_sub(self.bits);
        core::array::from_fn(|i| word_at(&integer, 64 * i + excess))
    }

    /// x mod n, for an x of at most `bits` bits.
    pub fn reduce(&self, x: &Words, bits: u32) -> Words {
        if !cfg!(feature = "alloc") || bits as usize <= self.bits.next_multiple_of(64) {
            return narrowly!(self, |z| from_uint(&z.of(x).retrieve()));
        }
        let order = NonZero::<Wide>::new_unwrap(to_uint(&self.words));
        // This leaks only the divisor.
        from_uint(&to_uint::<{ Wide::LIMBS }>(x).rem_vartime(&order))
    }

    /// a·b mod n.
    fn mul(&self, a: &Words, b: &Words) -> Words {
        narrowly!(self, |z| from_uint(&(z.of(a) * z.of(b)).retrieve()))
    }

    /// (e + r·d)/k mod n, for 0 < k < n.
    pub fn signature_equation(&self, e: &Words, r: &Words, d: &Words, k: &Words) -> Words {
        let inverse = Zeroizing::new(scalar_inverse::invert(k, &self.words, self.bits));
        narrowly!(self, |z| from_uint(&((z.of(e) + z.of(r) * z.of(d)) * z.of(&inverse)).retrieve()))
    }

    /// e/s and r/s mod n, for 0 < s < n.
    pub fn verification_scalars(&self, e: &Words, r: &Words, s: &Words) -> [Words; 2] {
        let inverse = scalar_inverse::invert(s, &self.words, self.bits);
        [e, r].map(|numerator| self.mul(numerator, &inverse))
    }
}

/// The integers modulo n.
#[derive(Clone, Copy)]
pub(super) struct Residues<const LIMBS: usize>(FixedMontyParams<LIMBS>);

impl<const LIMBS: usize> Residues<LIMBS> {
    const fn new(order: &Words) -> Self {
        let odd = to_uint(order).bitor(&Uint::ONE).to_odd().expect_copied("bit 0 is set");
        Self(FixedMontyParams::new_vartime(odd))
    }

    /// For any integer that fits the width.
    fn of(&self, integer: &Words) -> FixedMontyForm<LIMBS> {
        FixedMontyForm::new(&to_uint(integer), &self.0)
    }
}

const LIMB_BITS: usize = Limb::BITS as usize;

/// The low limbs.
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
