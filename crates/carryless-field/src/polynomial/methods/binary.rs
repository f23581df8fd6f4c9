//! The method for GF(2^m), by Kronecker's substitution: each coefficient gets a *slot* of bits with room for an
//! unreduced product, and the whole is multiplied as a polynomial over GF(2). Transforms of coefficients of middling size
//! are in `planes`.

use alloc::boxed::Box;
use core::ops::Range;

use carryless_kernels::binary::Slots;
use carryless_kernels::binary::additive::{self, TransformField};
use carryless_kernels::words::word_at;

use super::bits::Bits;
use super::elements::Elements;
use super::interface::{Method, Sizes, Transform};
use super::plan::InField;
use super::planes::{self, Planes};
use crate::polynomial::words::Words;
use crate::{Element, Ring};

/// The highest degree for which a direct product is faster in slots than element by element.
const MOST_IN_SLOTS: usize = 512;
/// The fewest words in an operand for which a transform pays, if it runs in the field itself.
const LEAST_WORDS_IN_FIELD: usize = 24;
/// The fewest coefficients for which it pays if they are too long for planes.
const LEAST_TO_SUBSTITUTE: usize = 64;

#[derive(Clone)]
pub struct Binary {
    elements: Elements,
    bits: Bits,
    degree: usize,
    /// The words in an element.
    width: usize,
    /// Up to degree 32 a word holds whole slots. Above that a slot is whole words.
    slots: Option<Slots>,
    /// x^m, reduced.
    tail: Words,
}

impl Binary {
    pub fn new(elements: Elements) -> Self {
        let (field, m) = (&*elements.0, elements.0.degree());
        let tail = Words::from((field.x() * Element::monomial(field, m - 1)).as_words());
        let slots = (m <= 32).then(|| Slots::new(m, tail[0]));
        let (bits, width) = (Bits(field.backend()), field.word_len());
        Self { elements, bits, degree: m as usize, width, slots, tail }
    }

    fn slot_bits(&self) -> usize {
        self.slots.map_or((2 * self.degree).next_multiple_of(64), |slots| slots.bits())
    }

    /// This field, if the additive FFT runs in it on this back end.
    fn as_transform_field(&self) -> Option<TransformField> {
        let field = match self.degree {
            64 => TransformField::OneWord,
            128 if self.bits.0.has_vectors() && self.tail[1] == 0 => TransformField::TwoWords,
            _ => return None,
        };
        (self.tail[0] == field.tail()).then_some(field)
    }

    fn in_bits(&self, range: &Range<usize>) -> Range<usize> {
        range.start * self.slot_bits()..range.end * self.slot_bits()
    }

    /// The elements of a run, each in a slot.
    fn pack(&self, run: &[u64]) -> Words {
        let mut packed = Words::zeroed((run.len() / self.width * self.slot_bits()).div_ceil(64));
        match self.slots {
            Some(slots) => slots.pack(self.bits.0, &mut packed, run),
            None => {
                for (slot, element) in
                    packed.chunks_mut(self.slot_bits() / 64).zip(run.chunks(self.width))
                {
                    slot.iter_mut().zip(element).for_each(|(out, word)| *out = *word);
                }
            }
        }
        packed
    }

    /// The run of the remainders of the first `count` slots.
    fn reduce(&self, mut packed: Words, count: usize) -> Words {
        let mut run = Words::zeroed(count * self.width);
        if let Some(slots) = self.slots {
            slots.reduce(self.bits.0, &mut packed);
            slots.unpack(self.bits.0, &mut run, &packed);
            return run;
        }
        // A slot is low + high·x^m.
        let (mut high, top_mask) = (run.clone(), u64::MAX >> (64 * self.width - self.degree));
        let parts = run.chunks_mut(self.width).zip(high.chunks_mut(self.width));
        for ((low, high), slot) in parts.zip(packed.chunks(self.slot_bits() / 64)) {
            for (k, (low, high)) in low.iter_mut().zip(high).enumerate() {
                (*low, *high) = (slot[k], word_at(slot, self.degree + 64 * k));
            }
            low[self.width - 1] &= top_mask;
        }
        self.add_scaled(&mut run, &high, &self.tail);
        run
    }
}

impl Method for Binary {
    fn add(&self, values: &mut [u64], addends: &[u64]) {
        self.bits.add(values, addends);
    }

    fn sub(&self, values: &mut [u64], subtrahends: &[u64]) {
        self.bits.add(values, subtrahends);
    }

    fn mul_each(&self, values: &mut [u64], factors: &[u64]) {
        self.elements.mul_each(values, factors);
    }

    fn scale(&self, values: &mut [u64], factor: &[u64]) {
        match self.as_transform_field() {
            Some(field) => additive::scale(self.bits.0, field, values, None, factor),
            None => self.elements.scale(values, factor),
        }
    }

    fn add_scaled(&self, values: &mut [u64], addends: &[u64], factor: &[u64]) {
        match self.as_transform_field() {
            Some(field) => additive::scale(self.bits.0, field, values, Some(addends), factor),
            None => self.elements.add_scaled(values, addends, factor),
        }
    }

    fn direct_product(&self, a: &[u64], b: &[u64], wanted: Range<usize>) -> Words {
        // Half of each slot is padding, which long elements can spare themselves.
        if self.degree > MOST_IN_SLOTS {
            return self.elements.direct_product(a, b, wanted);
        }
        let product = self.bits.direct_product(&self.pack(a), &self.pack(b), self.in_bits(&wanted));
        self.reduce(product, wanted.len())
    }

    fn transform_from(&self) -> usize {
        match self.degree {
            _ if self.as_transform_field().is_some() => LEAST_WORDS_IN_FIELD / self.width,
            _ if planes::DEGREES.contains(&self.degree) => planes::least_length(self.degree),
            _ => (self.bits.transform_from() / self.slot_bits()).max(LEAST_TO_SUBSTITUTE),
        }
    }

    fn transform(&self, sizes: &Sizes) -> Box<dyn Transform> {
        if let Some(field) = self.as_transform_field() {
            return Box::new(InField::new(self.bits.0, field, sizes));
        } else if planes::DEGREES.contains(&self.degree) {
            let method = self.clone();
            let reduce = Box::new(move |slots, count| method.reduce(slots, count));
            return Box::new(Planes::new(self.bits, self.degree, reduce, sizes));
        }
        // The modulus of a transform is a polynomial in x^32, and so in y only if that is whole slots.
        let transform = self.bits.transform(&Sizes {
            length: sizes.length * self.slot_bits(),
            terms: sizes.terms,
            wanted: self.in_bits(&sizes.wanted),
            may_wrap: sizes.may_wrap && self.slot_bits() <= 32,
        });
        Box::new(Substitution { method: self.clone(), transform, count: sizes.wanted.len() })
    }
}

/// A transform over GF(2), on slots.
struct Substitution {
    method: Binary,
    transform: Box<dyn Transform>,
    count: usize,
}

impl Transform for Substitution {
    fn forward(&self, polynomial: &[u64]) -> Words {
        self.transform.forward(&self.method.pack(polynomial))
    }

    fn sum_of_products(&self, products: &[[&[u64]; 2]]) -> Words {
        self.method.reduce(self.transform.sum_of_products(products), self.count)
    }

    fn wrap(&self, polynomial: &[u64]) -> Words {
        self.method.reduce(self.transform.wrap(&self.method.pack(polynomial)), self.count)
    }

    fn product(&self, a: &[u64], b: &[u64]) -> Words {
        self.method
            .reduce(self.transform.product(&self.method.pack(a), &self.method.pack(b)), self.count)
    }
}
