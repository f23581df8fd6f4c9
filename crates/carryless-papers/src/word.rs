//! The machine's word.

use core::fmt::Debug;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Rem, Shl, Shr, Sub};

/// A word or a double word.
pub trait Unsigned:
    Copy
    + Debug
    + Ord
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const ZERO: Self;
    const ONE: Self;

    fn truncate(value: u128) -> Self;
    fn widen(self) -> u128;

    /// The low bits of this, in another width.
    #[inline(always)]
    fn cast<T: Unsigned>(self) -> T {
        T::truncate(self.widen())
    }

    #[inline(always)]
    fn bit(self, j: usize) -> bool {
        self >> j & Self::ONE == Self::ONE
    }

    #[inline(always)]
    fn bit_length(self) -> usize {
        128 - self.widen().leading_zeros() as usize
    }
}

/// A word of w bits: `u8`, `u16`, `u32` or `u64`.
pub trait Word: Unsigned {
    #[doc(hidden)]
    type Half: Word;
    /// The integer of 2w bits, which holds a product.
    type Double: Unsigned;
}

macro_rules! unsigned {
    ($($T:ty),*) => {$(
        impl Unsigned for $T {
            const BITS: usize = <$T>::BITS as usize;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(value: u128) -> Self {
                value as Self
            }

            #[inline(always)]
            fn widen(self) -> u128 {
                self as u128
            }
        }
    )*};
}

unsigned!(u8, u16, u32, u64, u128);

macro_rules! words {
    ($($W:ty, $Half:ty, $Double:ty;)*) => {$(
        impl Word for $W {
            type Half = $Half;
            type Double = $Double;
        }
    )*};
}

words! { u8, u8, u16; u16, u8, u32; u32, u16, u64; u64, u32, u128; }

/// Evaluates `$body` with `$W` as the word of `$bits` bits.
macro_rules! with_word {
    ($bits:expr, |$W:ident| $body:expr) => {
        $crate::word::with_word!($bits, $W, $body, 8 u8, 16 u16, 32 u32, _ u64)
    };
    ($bits:expr, $W:ident, $body:expr, $($size:tt $Integer:ty),*) => {
        match $bits {
            $($size => {
                type $W = $Integer;
                $body
            })*
        }
    };
}
pub(crate) use with_word;
