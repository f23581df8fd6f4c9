//! The [`Kernel`] for elements of any size, which works in scratch memory.
//!
//! It is written once for any [`LimbArithmetic`]: the portable one, whose limb is a word, and the
//! vector ones.

use super::additive;
use super::karatsuba::{self, BaseProduct};
use super::kernel::{Kernel, Step, factors_from};
use super::modulus::{Modulus, Shape};
use crate::inlining::inlined_into;
use crate::words::funnel_left;
use crate::{Backend, Reduction};

/// What a back end supplies to get this file's [`Kernel`].
pub(super) trait LimbArithmetic: BaseProduct {
    /// The words in a limb.
    const LIMB_WORDS: usize;
    /// Whether [`LimbArithmetic::scaled_roots`] is implemented.
    const HAS_ROOTS: bool = false;

    fn backend(self) -> Backend;

    /// The limbs of scratch for [`LimbArithmetic::karatsuba`].
    #[inline(always)]
    fn karatsuba_scratch(limbs: usize) -> usize {
        karatsuba::scratch_limbs::<Self>(limbs)
    }

    /// `out = a·b` by Karatsuba's method, for operands of one length and `out` of twice that.
    #[inline(always)]
    fn karatsuba(
        self,
        out: &mut [Self::Limb],
        [a, b]: [&[Self::Limb]; 2],
        scratch: &mut [Self::Limb],
    ) {
        karatsuba::product(self, out, a, b, scratch);
    }

    /// The aligned limbs within `words`, which lose less than one limb at the start.
    fn limbs(self, words: &mut [u64]) -> &mut [Self::Limb];
    /// The same memory, seen as words.
    fn words(limbs: &[Self::Limb]) -> &[u64];
    fn words_mut(limbs: &mut [Self::Limb]) -> &mut [u64];

    /// Fills `limbs`, which are just enough, with `words << shift` and then zeros.
    fn load(self, limbs: &mut [Self::Limb], words: &[u64], shift: u32);
    /// Fills `words` with `limbs >> shift`.
    fn store(self, words: &mut [u64], limbs: &[Self::Limb], shift: u32);

    /// `out = a²`, where `out` is twice as long.
    fn square(self, out: &mut [Self::Limb], a: &[Self::Limb]);
    /// `sum += a·word` for a public `word`, where `a` is whole limbs and `sum` one word longer.
    fn add_mul_word(self, sum: &mut [u64], a: &[u64], word: u64);

    /// Sets `out` to `value` mod F, where `value` is twice as long, or with `SQUARE` to `value`² mod F.
    /// Returns false, having done nothing, unless the back end can do that in one pass for this tail.
    #[inline(always)]
    fn fold_in_one_pass<const SQUARE: bool>(
        self,
        _: &Modulus,
        _out: &mut [Self::Limb],
        _value: &[Self::Limb],
    ) -> bool {
        false
    }

    /// Takes [`Step::Roots`]. The `limbs` hold the value, the tail, room for two more elements, room
    /// for a product, and Karatsuba's scratch.
    #[inline(always)]
    fn scaled_roots(self, _: &Shape, _count: u32, _limbs: [&mut [Self::Limb]; 6]) {}
}

/// The most words, in whole limbs, that can be folded at once. A piece at word n + i moves down to
/// words i to i + length + span, which must end below the piece itself.
#[inline(always)]
fn fold_length<K: LimbArithmetic>(shape: &Shape) -> usize {
    (shape.words - shape.span) / K::LIMB_WORDS * K::LIMB_WORDS
}

impl<K: LimbArithmetic> Kernel for K {
    /// Folding costs one row of n word products for each term, and Barrett two whole products.
    #[inline(always)]
    fn reduction(self, shape: &Shape) -> Reduction {
        let folds = shape.terms().is_some() && fold_length::<K>(shape) > 0;
        if folds { Reduction::Folding } else { Reduction::Barrett }
    }

    /// Two operands and their product. Barrett's method adds its two constants and another product.
    #[inline]
    fn product_scratch(self, shape: &Shape) -> usize {
        scratch_words::<K>(shape, if self.reduction(shape) == Reduction::Barrett { 8 } else { 4 })
    }

    /// A product's scratch, and a term. With Barrett's method, the term borrows the room for
    /// reducing.
    fn dot_scratch(self, shape: &Shape) -> usize {
        scratch_words::<K>(shape, if self.reduction(shape) == Reduction::Barrett { 8 } else { 6 })
    }

    fn has_roots(self, shape: &Shape) -> bool {
        K::HAS_ROOTS && self.reduction(shape) == Reduction::Barrett
    }

    fn square_mul(
        self,
        modulus: &Modulus,
        values: &mut [u64],
        step: Step,
        factors: &[u64],
        scratch: &mut [u64],
    ) {
        inlined_into!(self.with_instructions, {
            let Shape { words, shift, .. } = *modulus.shape;
            let limbs = words.div_ceil(K::LIMB_WORDS);
            let (mut a, scratch) = self.limbs(scratch).split_at_mut(limbs);
            let (mut b, scratch) = scratch.split_at_mut(limbs);
            let mut reducer = Reducer::new(self, modulus, limbs, scratch);

            let (is_chain, mut start) = (factors.len() > values.len(), 0);
            while let Some(value) = values.get_mut(start..start + words) {
                self.load(a, value, 0);
                let mut rest = factors_from(factors, start, words);
                // The last reduction must be of a value times x^s. The square of a canonical
                // element has room for that shift, so a lone square can be the last step. After a
                // run of squares the value is only partly reduced, and an extra step shifts and
                // reduces it.
                let last_step_squares = rest.is_empty() && step == Step::Squarings(1);
                loop {
                    match step {
                        Step::Roots(count) => reducer.scaled_roots(a, count, b),
                        Step::Squarings(count) => {
                            for _ in u32::from(last_step_squares)..count {
                                if !self.fold_in_one_pass::<true>(modulus, b, a) {
                                    self.square(reducer.wide, a);
                                    reducer.reduce(b);
                                }
                                (a, b) = (b, a);
                            }
                        }
                    }
                    let is_last = !is_chain || rest.len() == words;
                    if !rest.is_empty() {
                        self.load(b, &rest[..words], if is_last { shift } else { 0 });
                        product(self, reducer.wide, a, b, reducer.karatsuba);
                    } else {
                        if last_step_squares {
                            self.square(reducer.wide, a);
                        } else {
                            reducer.wide[..limbs].copy_from_slice(a);
                            reducer.wide[limbs..].fill(self.zero());
                        }
                        shift_left(K::words_mut(reducer.wide), shift);
                    }
                    reducer.reduce(a);
                    if is_last {
                        break;
                    }
                    rest = &rest[words..];
                }
                self.store(value, a, shift);
                start += words;
            }
        });
    }

    /// A sum over GF(2) has no carries, so one reduction serves any number of terms.
    fn dot(self, modulus: &Modulus, out: &mut [u64], [a, b]: [&[u64]; 2], scratch: &mut [u64]) {
        inlined_into!(self.with_instructions, {
            let Shape { words, shift, .. } = *modulus.shape;
            let limbs = words.div_ceil(K::LIMB_WORDS);
            let (operands, scratch) = self.limbs(scratch).split_at_mut(2 * limbs);
            let ((left, right), (sum, rest)) =
                (operands.split_at_mut(limbs), scratch.split_at_mut(2 * limbs));
            let (term, rest) = rest.split_at_mut(2 * limbs);
            sum.fill(self.zero());
            for (a, b) in a.chunks_exact(words).zip(b.chunks_exact(words)) {
                self.load(left, a, 0);
                self.load(right, b, 0);
                product(self, term, left, right, rest);
                sum.iter_mut().zip(&*term).for_each(|(sum, &term)| *sum = *sum ^ term);
            }
            shift_left(K::words_mut(sum), shift);
            // The reducer takes its value from the start of its memory, which is where the sum is.
            Reducer::new(self, modulus, limbs, scratch).reduce(left);
            self.store(out, left, shift);
        });
    }
}

/// The words that hold so many `elements` in aligned limbs, and the scratch of a product.
#[inline(always)]
fn scratch_words<K: LimbArithmetic>(shape: &Shape, elements: usize) -> usize {
    let (limbs, alignment) = (shape.words.div_ceil(K::LIMB_WORDS), K::LIMB_WORDS - 1);
    let product = transform_scratch::<K>(limbs).unwrap_or_else(|| K::karatsuba_scratch(limbs));
    (elements * limbs + product) * K::LIMB_WORDS + alignment
}

/// The limbs of scratch for a product by the additive FFT, if that is the faster way. Bare metal never takes it.
#[inline(always)]
fn transform_scratch<K: LimbArithmetic>(limbs: usize) -> Option<usize> {
    let words = limbs * K::LIMB_WORDS;
    (cfg!(not(target_os = "none")) && words >= additive::least_words(K::LIMB_WORDS > 1))
        .then(|| additive::product_scratch(words) / K::LIMB_WORDS)
}

/// `out = a·b`. Fixed storage may lend too little scratch for a transform, and then Karatsuba's method serves.
#[inline(always)]
fn product<K: LimbArithmetic>(
    kernel: K,
    out: &mut [K::Limb],
    a: &[K::Limb],
    b: &[K::Limb],
    scratch: &mut [K::Limb],
) {
    if transform_scratch::<K>(a.len()).is_some_and(|needed| needed <= scratch.len()) {
        additive::product(
            kernel.backend(),
            K::words_mut(out),
            [K::words(a), K::words(b)],
            K::words_mut(scratch),
        );
    } else {
        kernel.karatsuba(out, [a, b], scratch);
    }
}

/// Multiplies by x^`shift`, for a shift below 64, and drops what passes the end.
#[inline(always)]
fn shift_left(words: &mut [u64], shift: u32) {
    if shift > 0 {
        let mut below = 0;
        for word in words {
            (*word, below) = (funnel_left(below, *word, shift), *word);
        }
    }
}

/// A double-length value and the memory in which it is reduced.
struct Reducer<'a, K: LimbArithmetic> {
    kernel: K,
    modulus: &'a Modulus<'a>,
    /// The value, which is twice as long as an element.
    wide: &'a mut [K::Limb],
    /// Scratch for a product.
    karatsuba: &'a mut [K::Limb],
    /// The tail, the reciprocal and room for a product. Empty when folding.
    barrett: &'a mut [K::Limb],
}

impl<'a, K: LimbArithmetic> Reducer<'a, K> {
    #[inline(always)]
    fn new(kernel: K, modulus: &'a Modulus, limbs: usize, scratch: &'a mut [K::Limb]) -> Self {
        let (wide, scratch) = scratch.split_at_mut(2 * limbs);
        let dense = kernel.reduction(modulus.shape) == Reduction::Barrett;
        let (barrett, karatsuba) = scratch.split_at_mut(if dense { 4 * limbs } else { 0 });
        if dense {
            kernel.load(&mut barrett[..limbs], modulus.tail, 0);
            kernel.load(&mut barrett[limbs..2 * limbs], modulus.reciprocal, 0);
        }
        Self { kernel, modulus, wide, karatsuba, barrett }
    }

    /// Takes `count` of [`Step::Roots`] of `a`. `halves` is room for one element.
    #[inline(always)]
    fn scaled_roots(&mut self, a: &mut [K::Limb], count: u32, halves: &mut [K::Limb]) {
        if K::HAS_ROOTS {
            let (constants, room) = self.barrett.split_at_mut(2 * a.len());
            let (tail, factors) = (&mut constants[..a.len()], &mut room[..a.len()]);
            let limbs = [a, tail, halves, factors, self.wide, self.karatsuba];
            self.kernel.scaled_roots(self.modulus.shape, count, limbs);
        }
    }

    /// `out = wide mod F`. Overwrites `wide`.
    #[inline(always)]
    fn reduce(&mut self, out: &mut [K::Limb]) {
        if !self.kernel.fold_in_one_pass::<false>(self.modulus, out, self.wide) {
            self.reduce_in_place(out);
        }
    }

    /// The general case of [`Reducer::reduce`]. It is not inlined, as it is long and has several
    /// callers.
    fn reduce_in_place(&mut self, out: &mut [K::Limb]) {
        let kernel = self.kernel;
        inlined_into!(kernel.with_instructions, {
            match self.modulus.shape.terms() {
                Some(terms) if self.barrett.is_empty() => self.fold(terms),
                _ => self.subtract_quotient(out),
            }
            self.kernel.load(out, &K::words(self.wide)[..self.modulus.shape.words], 0);
        });
    }

    /// Folding. Since x^(64n) ≡ tail, the high half moves down as its product with each non-zero
    /// word of the tail. Part of that lands in the high half again. Taking pieces from the top
    /// means that each word is complete when its turn comes, and is folded just once.
    #[inline(always)]
    fn fold(&mut self, terms: &[u16]) {
        let words = self.modulus.shape.words;
        let length = fold_length::<K>(self.modulus.shape);
        let wide = K::words_mut(self.wide);
        let mut end = wide.len() / 2;
        while end > 0 {
            let start = end.saturating_sub(length);
            let (below, piece) = wide[..words + end].split_at_mut(words + start);
            for offset in terms.iter().map(|&offset| usize::from(offset)) {
                let sum = &mut below[start + offset..=end + offset];
                self.kernel.add_mul_word(sum, piece, self.modulus.tail[offset]);
            }
            end = start;
        }
    }

    /// Barrett's method, which leaves the remainder in the low half of `wide`.
    ///
    /// With `wide` = L + H·x^(64n), the quotient by F is ⌊H·⌊x^(128n)/F⌋ / x^(64n)⌋, exactly, as
    /// polynomials have no carries to correct for. That is q = H + ⌊H·reciprocal / x^(64n)⌋. Adding
    /// q·F cancels H, and adds the low half of q·tail to L.
    #[inline(always)]
    fn subtract_quotient(&mut self, quotient: &mut [K::Limb]) {
        let (kernel, words) = (self.kernel, self.modulus.shape.words);
        let (tail, rest) = self.barrett.split_at_mut(quotient.len());
        let (reciprocal, product) = rest.split_at_mut(quotient.len());

        kernel.load(quotient, &K::words(self.wide)[words..2 * words], 0);
        self::product(kernel, product, quotient, reciprocal, self.karatsuba);
        crate::words::add(K::words_mut(quotient), &K::words(product)[words..]);
        self::product(kernel, product, quotient, tail, self.karatsuba);
        for (wide, product) in self.wide.iter_mut().zip(&product[..quotient.len()]) {
            *wide = *wide ^ *product;
        }
    }
}
