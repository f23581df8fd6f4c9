//! Many squarings at once, in a field of moderate size.
//!
//! A *leap* raises an element to the power 2^s, for one s. That is linear over GF(2), so it is a product with a matrix, which
//! is made when it is first needed. This is the multi-squaring of Bos, Kleinjung, Niederhagen and Schwabe ("ECC2K-130 on Cell
//! CPUs", 2010), with masks in the place of their tables, so that it is constant time.

use carryless_kernels::binary::linear_map::{self, MAX_WORDS, matrix_words, set_image};

use crate::arithmetic::{Arithmetic, Leaps};
use crate::later::Later;

/// In a smaller field a power has too few squarings to save.
const LEAST_DEGREE: u32 = 64;
/// The length of a leap must not depend on the back end, which may change after the matrix is made.
const MOST_LANES: u32 = 4;

/// The leaps that suit a power in a field by `bits` bits. They are measured for a whole exponent, and a much shorter one
/// would leave most of their table unused.
pub(super) fn suiting(field: &impl Arithmetic, bits: usize) -> Option<Leaps> {
    let (m, words) = (field.degree(), field.words());
    let is_long = m >= LEAST_DEGREE && 5 * bits >= 3 * m as usize;
    let count = if words <= 3 {
        4
    } else if words <= 6 {
        5
    } else {
        6
    };
    (is_long && words <= MAX_WORDS && field.is_field() && field.backend().has_vectors())
        .then(|| Leaps { count, squarings: m.div_ceil(count).next_multiple_of(MOST_LANES) })
}

/// Sets `image` to `value`, which has `bits` bits, to the power 2^`squarings`. Both numbers are the same in every call with
/// one `room`.
pub(super) fn leap(
    field: &impl Arithmetic,
    room: &impl Later,
    [squarings, bits]: [u32; 2],
    image: &mut [u64],
    value: &[u64],
) {
    let matrix = room.get(matrix_words(bits), |matrix| fill(field, squarings, matrix));
    linear_map::apply(field.backend(), matrix, image, value);
}

/// The image of x^i is y^i, for y = x^(2^`squarings`).
#[cold]
fn fill(field: &impl Arithmetic, squarings: u32, matrix: &mut [u64]) {
    let (mut y, mut image) = ([0; MAX_WORDS], [0; MAX_WORDS]);
    let (y, image) = (&mut y[..field.words()], &mut image[..field.words()]);
    field.set_monomial(y, 1);
    field.set_one(image);
    field.with_context(|context| {
        context.square_times(y, squarings);
        for bit in 0..matrix.len() / image.len() {
            set_image(matrix, bit, image);
            context.mul(image, y);
        }
    });
}
