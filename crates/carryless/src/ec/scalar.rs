//! Arithmetic modulo the order of a curve, in integers no wider than the order needs.

use carryless_kernels::words::{bit_length_vartime, word_at};
use carryless_kernels::{declassify, mask_if_equal};
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Limb, NonZero, Odd, Uint, nlimbs};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::WORDS;
use super::words::{self, Words, ZERO, zero_mask};

/// An integer as wide as [`Words`].
pub(super) type Wide = Uint<{ nlimbs(64 * WORDS as u32) }>;

/// The order n of a generator: an odd prime.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub words: Words,
    pub bits: usize,
}

/// Evaluates `$body` with `$residues` at the narrowest of a few widths that holds the order.
macro_rules! narrowly {
    ($order:expr, |$residues:ident| $body:expr) => {
        narrowly!($order, |$residues| $body, 192 256 320 448 576)
    };
    ($order:expr, |$residues:ident| $body:expr, $($bits:literal)*) => {
        match $order.bits {
            $(bits if bits <= $bits => {
                let $residues = Residues::<{ nlimbs($bits) }>::new($order);
                $body
            })*
            _ => {
                let $residues = Residues::<{ Wide::LIMBS }>::new($order);
                $body
            }
        }
    };
}

impl Order {
    pub const fn new(words: Words) -> Self {
        Self { words, bits: bit_length_vartime(&words) }
    }

    pub fn byte_len(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Whether 0 < k < n. Reveals the answer and no more.
    pub fn contains(&self, k: &Words) -> bool {
        let (_, borrow) =
            to_uint::<{ Wide::LIMBS }>(k).borrowing_sub(&to_uint(&self.words), Limb::ZERO);
        declassify(!mask_if_equal(word_of(borrow), 0) & !zero_mask(k)) != 0
    }

    /// A uniformly random k with 0 < k < n. The number of rejected draws is public.
    pub fn random<G: CryptoRng + ?Sized>(&self, rng: &mut G) -> Zeroizing<Words> {
        let mut k = Zeroizing::new(ZERO);
        while !self.contains(&k) {
            let used = &mut k[..self.bits.div_ceil(64)];
            used.fill_with(|| rng.next_u64());
            used[used.len() - 1] >>= self.bits.wrapping_neg() % 64;
        }
        k
    }

    /// The integer in the leftmost bits of a digest, as many as n has. Leading zeros count.
    pub fn truncate_digest(&self, digest: &[u8]) -> Words {
        let digest = &digest[..digest.len().min(self.byte_len())];
        let integer = words::from_be_bytes(digest).expect("no longer than the order");
        let excess = (8 * digest.len()).saturating_sub(self.bits);
        core::array::from_fn(|i| word_at(&integer, 64 * i + excess))
    }

    /// n − k.
    #[cfg(feature = "std")]
    pub fn minus(&self, k: &Words) -> Words {
        from_uint::<{ Wide::LIMBS }>(&to_uint(&self.words).wrapping_sub(&to_uint(k)))
    }

    /// x mod n. Leaks x.
    pub fn reduce_vartime(&self, x: &Words) -> Words {
        let order = NonZero::<Wide>::new_unwrap(to_uint(&self.words));
        from_uint(&to_uint::<{ Wide::LIMBS }>(x).rem_vartime(&order))
    }

    /// a·b mod n.
    pub fn mul(&self, a: &Words, b: &Words) -> Words {
        narrowly!(self, |z| from_uint(&(z.of(a) * z.of(b)).retrieve()))
    }

    /// (e + r·d)/k mod n, for k ≠ 0.
    pub fn signature_equation(&self, e: &Words, r: &Words, d: &Words, k: &Words) -> Words {
        narrowly!(self, |z| {
            let inverse = Zeroizing::new(z.of(k).invert().to_inner_unchecked());
            from_uint(&((z.of(e) + z.of(r) * z.of(d)) * *inverse).retrieve())
        })
    }

    /// e/s and r/s mod n, for s ≠ 0. Leaks s.
    pub fn verification_scalars_vartime(&self, e: &Words, r: &Words, s: &Words) -> [Words; 2] {
        narrowly!(self, |z| {
            let inverse = z.of(s).invert_vartime().to_inner_unchecked();
            [e, r].map(|numerator| from_uint(&(z.of(numerator) * inverse).retrieve()))
        })
    }
}

/// The integers modulo n.
struct Residues<const LIMBS: usize>(FixedMontyParams<LIMBS>);

impl<const LIMBS: usize> Residues<LIMBS> {
    fn new(order: &Order) -> Self {
        Self(FixedMontyParams::new_vartime(
            Odd::new(to_uint(&order.words)).expect("the order is odd"),
        ))
    }

    /// For any integer with no more bits than n.
    fn of(&self, integer: &Words) -> FixedMontyForm<LIMBS> {
        FixedMontyForm::new(&to_uint(integer), &self.0)
    }
}

const LIMB_BITS: usize = Limb::BITS as usize;

#[allow(clippy::useless_conversion, reason = "a limb has 32 bits on some targets")]
fn word_of(limb: Limb) -> u64 {
    limb.0.into()
}

/// The low limbs.
pub(super) fn to_uint<const LIMBS: usize>(words: &Words) -> Uint<LIMBS> {
    Uint::from_words(core::array::from_fn(|i| {
        (words[i * LIMB_BITS / 64] >> (i * LIMB_BITS % 64)) as _
    }))
}

fn from_uint<const LIMBS: usize>(integer: &Uint<LIMBS>) -> Words {
    let mut words = ZERO;
    for (i, &limb) in integer.as_limbs().iter().enumerate() {
        words[i * LIMB_BITS / 64] |= word_of(limb) << (i * LIMB_BITS % 64);
    }
    words
}
