//! Products over GF(p^m) as products over GF(p), by Kronecker's substitution (von zur Gathen and Gerhard, "Modern
//! Computer Algebra", 2013, section 8.4).
//!
//! A coefficient is a polynomial in x of degree below m, and a product of two has 2m − 1 *digits* in GF(p). So putting
//! y = x^s, for a *stride* s of 2m − 1 or more, keeps the coefficients of a product apart.

use alloc::boxed::Box;

use carryless_kernels::odd::Prime;

use super::elements::Elements;
use super::interface::{Method, Sizes, Transform};
use crate::arithmetic::{Arithmetic, Multiplication};
use crate::polynomial::words::Words;
use crate::{Element, Ring, checkpoint_at_step};

pub struct Kronecker {
    elements: Elements,
    inner: Box<dyn Transform>,
    stride: usize,
    /// The packing of digits in an element, if there are several to a word.
    packing: Option<Prime>,
    /// x^m, as an element.
    tail: Words,
    wanted_end: usize,
    wraps: bool,
}

impl Kronecker {
    /// `subfield` is the method for GF(p), whose transforms wrap modulo x^N − 1 for a power of two N.
    pub fn new(elements: Elements, subfield: &dyn Method, sizes: &Sizes) -> Self {
        let (field, m) = (&*elements.0, Ring::degree(&*elements.0));
        // Wrapping takes whole coefficients to whole coefficients only if the stride divides N.
        let (tight, end) = (2 * m as usize - 1, sizes.wanted.end);
        let padded = tight.next_power_of_two();
        let wraps = sizes.may_wrap && padded * end.next_power_of_two() < tight * sizes.length;
        let stride = if wraps { padded } else { tight };
        let inner = subfield.transform(&Sizes {
            length: sizes.length * stride,
            terms: sizes.terms.saturating_mul(m as usize),
            wanted: sizes.wanted.start * stride..end * stride,
            may_wrap: wraps,
        });
        let packing = field.small_characteristic().filter(|p| p >> 32 == 0).map(Prime::new);
        let tail = (Element::monomial(field, m - 1) * field.x()).as_words().into();
        Self { elements, inner, stride, packing, tail, wanted_end: end, wraps }
    }

    /// The words in a coefficient, in its m digits, and in a stride of digits.
    fn widths(&self) -> [usize; 3] {
        let field = &self.elements.0;
        let digit = field.characteristic_words().len();
        [field.words(), Ring::degree(&**field) as usize * digit, self.stride * digit]
    }

    /// The polynomial over GF(p).
    fn substituted(&self, polynomial: &[u64]) -> Words {
        let [width, digits, stride] = self.widths();
        let mut spread = Words::zeroed(polynomial.len() / width * stride);
        for (i, (out, c)) in spread.chunks_mut(stride).zip(polynomial.chunks(width)).enumerate() {
            checkpoint_at_step(i);
            match &self.packing {
                Some(prime) => (0..digits).for_each(|k| out[k] = prime.coefficient(c, k)),
                None => out[..digits].copy_from_slice(c),
            }
        }
        spread
    }

    /// The polynomial whose coefficients are the low m digits of each stride, or else the m − 1 above those.
    fn gathered(&self, spread: &[u64], is_high: bool) -> Words {
        let [width, digits, stride] = self.widths();
        let part = if is_high { digits..stride.min(2 * digits) } else { 0..digits };
        let mut polynomial = Words::zeroed(spread.len() / stride * width);
        for (i, (out, all)) in polynomial.chunks_mut(width).zip(spread.chunks(stride)).enumerate() {
            checkpoint_at_step(i);
            let digits = &all[part.clone()];
            match &self.packing {
                Some(prime) => {
                    (0..).zip(digits).for_each(|(k, &d)| prime.set_coefficient(out, k, d))
                }
                None => out[..digits.len()].copy_from_slice(digits),
            }
        }
        polynomial
    }

    /// Takes each stride of a product, low + high·x^m, into the field.
    fn reduced(&self, spread: &[u64]) -> Words {
        let (mut low, high) = (self.gathered(spread, false), self.gathered(spread, true));
        self.elements.add_scaled(&mut low, &high, &self.tail);
        low
    }
}

impl Transform for Kronecker {
    fn forward(&self, polynomial: &[u64]) -> Words {
        self.inner.forward(&self.substituted(polynomial))
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        self.reduced(&self.inner.sum_of_products(products))
    }

    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        let (first, second) =
            (self.substituted(a), (!core::ptr::eq(a, b)).then(|| self.substituted(b)));
        self.reduced(&self.inner.product(&first, second.as_deref().unwrap_or(&first)))
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        if !self.wraps {
            return Words::padded(polynomial, self.wanted_end * self.elements.0.words());
        }
        self.gathered(&self.inner.wrap(&self.substituted(polynomial)), false)
    }
}
