//! The squares of a prime field, and their roots.

use carryless_kernels::prime::{mask_if_jacobi_is_negative, mask_if_less};
use carryless_kernels::{are_zero, mask_if_zero};

use super::PrimeField;
use crate::arithmetic::Multiplication;
use crate::square_root::split_twos;
use crate::storage::Storage;
use crate::{Element, Error, ExponentRef};

impl<S: Storage> Element<'_, PrimeField<S>> {
    /// Whether this has a square root. Zero has. It costs about as much as an inverse.
    pub fn is_square(&self) -> bool {
        let field = self.ring();
        S::with_buffer::<2, _>(2 * field.words(), |buffer| {
            // R is an even power of two, so Montgomery's form is a square just when the element is.
            let (a, p) = buffer.split_at_mut(field.words());
            a.copy_from_slice(self.as_words());
            p.copy_from_slice(field.prime());
            let is_negative = mask_if_jacobi_is_negative(a, p, field.bits as usize);
            are_zero([is_negative & !mask_if_zero(self.as_words())])
        })
    }

    /// The square root that is below p/2. The other one is its negative.
    ///
    /// It costs one power, and about 2s·log₂s products more if 2^s divides p − 1.
    ///
    /// # Errors
    ///
    /// [`Error::NotASquare`] if there is none, which is all that it reveals.
    pub fn sqrt(&self) -> Result<Self, Error> {
        let field = self.ring();
        let unity = Self::from_storage(field, field.root_of_unity.clone());
        let mut root = field.with_split_order(|half, twos| self.either_root(half, twos, &unity));
        if root.square() != *self {
            return Err(Error::NotASquare);
        }
        root.replace_if(root.is_above_half(), &-&root);
        Ok(root)
    }

    /// All ones if the integer is above p/2, and otherwise zero.
    pub(crate) fn is_above_half(&self) -> u64 {
        let field = self.ring();
        field.with_integer(self.as_words(), |own| {
            field.with_integer((-self).as_words(), |opposite| mask_if_less(opposite, own))
        })
    }
}

impl<S: Storage> PrimeField<S> {
    /// Calls `f` with h and s, where p − 1 = 2^s·(2h + 1).
    pub(super) fn with_split_order<R>(&self, f: impl FnOnce(&[u64], u32) -> R) -> R {
        S::with_buffer::<1, _>(self.words(), |half| {
            half.copy_from_slice(self.prime());
            half[0] -= 1;
            let twos = split_twos(half);
            f(half, twos)
        })
    }

    /// An element of order 2^s. It is a power of the least integer that is not a square.
    pub(super) fn find_root_of_unity(&self) -> Element<'_, Self> {
        self.with_split_order(|half, twos| {
            if twos == 1 {
                return -self.one();
            }
            let least = (2..).find(|&small| self.has_jacobi_symbol_minus_one_vartime(small));
            Element::constant(self, least.expect("half the units are not squares")).odd_power(half)
        })
    }

    /// Whether (`small`/p) is −1, for an integer above 0 that is prime to p. By quadratic reciprocity it
    /// follows from p modulo 8, and p modulo the odd part of `small`.
    pub(super) fn has_jacobi_symbol_minus_one_vartime(&self, small: u64) -> bool {
        let (twos, p) = (small.trailing_zeros(), self.prime());
        let odd = small >> twos;
        let residue = ExponentRef { words: p, bits: 0, negative: false }.residue_vartime(odd);
        let reversed = mask_if_jacobi_is_negative(&mut [residue], &mut [odd], 64) != 0;
        reversed ^ (odd % 4 == 3 && p[0] % 4 == 3) ^ (twos % 2 == 1 && matches!(p[0] % 8, 3 | 5))
    }
}
