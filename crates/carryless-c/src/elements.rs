//! Arithmetic on elements, which are arrays of words.

use carryless::{ByteOrder, Element, Field as _, Ring};

use crate::boundary::*;
use crate::fields::{self, Field, carryless_field};
use crate::status::*;

/// The words that C has for a large prime are the integer, and not Montgomery's form.
pub(crate) unsafe fn load(
    field: &Field,
    a: *const u64,
    words: usize,
) -> Result<Element<'_, Field>> {
    let words = slice(a, words)?;
    let Field::Prime(prime) = field else { return Ok(field.element_from_words(words)?) };
    require(words.len() == field.word_len(), CARRYLESS_ERROR_LENGTH)?;
    Ok(field.element_from_words(prime.element_from_integer(words)?.as_words())?)
}

pub(crate) unsafe fn store(out: *mut u64, words: usize, value: Element<Field>) -> Result {
    check_pointer(out)?;
    require(words == value.as_words().len(), CARRYLESS_ERROR_LENGTH)?;
    out.copy_from(value.as_words().as_ptr(), words);
    if let Field::Prime(prime) = value.ring() {
        let out = core::slice::from_raw_parts_mut(out, words);
        prime.element_from_words(out)?.write_integer(out)?;
    }
    Ok(())
}

/// Reads the operands, and stores the value of `$result`.
macro_rules! compute {
    ($field:ident, $out:ident, $words:ident, |$($operand:ident),*| $result:expr) => {
        guarded(|| {
            let $field = fields::field($field)?;
            $(let $operand = load($field, $operand, $words)?;)*
            store($out, $words, $result)
        })
    };
}

/// a + b. Here and below each element has `words` words, which must be `carryless_field_words`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_add(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    b: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a, b| a + b)
}

/// a - b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_sub(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    b: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a, b| a - b)
}

/// a * b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_mul(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    b: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a, b| a * b)
}

/// a / b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_div(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    b: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a, b| (a / b)?)
}

/// -a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_neg(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| -a)
}

/// a * a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_square(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| a.square())
}

/// 1 / a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_invert(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| a.invert()?)
}

/// Hosted. The inverses of `count` elements that lie one after another, for about three products each.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_elements_invert(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
    count: usize,
) -> carryless_status {
    guarded(|| {
        let field = fields::field(field)?;
        require(words == field.word_len(), CARRYLESS_ERROR_LENGTH)?;
        let all = slice(a, words.checked_mul(count).ok_or(CARRYLESS_ERROR_TOO_LARGE)?)?;
        let elements = all.chunks(words).map(|a| load(field, a.as_ptr(), words));
        let mut vector =
            carryless::Vector::from_elements(field, elements.collect::<Result<Vec<_>>>()?)?;
        vector.invert_each()?;
        vector
            .iter()
            .enumerate()
            .try_for_each(|(i, inverse)| store(out.wrapping_add(i * words), words, inverse))
    })
}

/// Sets `*out` to 1 if a has a square root, and otherwise to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_is_square(
    field: *const carryless_field,
    out: *mut core::ffi::c_int,
    a: *const u64,
    words: usize,
) -> carryless_status {
    guarded(|| {
        check_pointer(out)?;
        out.write(Field::is_square(&load(fields::field(field)?, a, words)?).into());
        Ok(())
    })
}

/// The trace of a, as a constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_trace(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| Field::trace(&a))
}

/// A square root of a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_sqrt(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| Field::sqrt(&a)?)
}

/// a^(p^count), for a count of either sign.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_frobenius(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
    count: i64,
) -> carryless_status {
    compute!(field, out, words, |a| Field::frobenius(&a, count))
}

/// a to a power, whose lowest word comes first. 0^0 is 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_pow(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
    exponent: *const u64,
    exponent_words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| a.pow(exponent_of(exponent, exponent_words)?)?)
}

/// The same, but faster in many fields. Leaks the exponent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_pow_vartime(
    field: *const carryless_field,
    out: *mut u64,
    a: *const u64,
    words: usize,
    exponent: *const u64,
    exponent_words: usize,
) -> carryless_status {
    compute!(field, out, words, |a| a.pow_vartime(exponent_of(exponent, exponent_words)?)?)
}

/// Its bits must be countable.
pub(crate) unsafe fn exponent_of<'a>(exponent: *const u64, words: usize) -> Result<&'a [u64]> {
    require(words <= usize::MAX / 256, CARRYLESS_ERROR_TOO_LARGE).and(slice(exponent, words))
}

/// The element whose coefficients are the base-p digits of a big-endian integer of any length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_from_bytes(
    field: *const carryless_field,
    out: *mut u64,
    words: usize,
    bytes: *const u8,
    bytes_len: usize,
) -> carryless_status {
    guarded(|| {
        let field = fields::field(field)?;
        store(out, words, field.element_from_bytes(slice(bytes, bytes_len)?, ByteOrder::BigEndian)?)
    })
}

/// The reverse, in as many bytes as the largest element takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_to_bytes(
    field: *const carryless_field,
    a: *const u64,
    words: usize,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        let field = fields::field(field)?;
        let (a, length) = (load(field, a, words)?, field.byte_len());
        reserve(out, out_len, length)?;
        out.write_bytes(0, length);
        Ok(a.write_bytes(core::slice::from_raw_parts_mut(out, length), ByteOrder::BigEndian)?)
    })
}

/// Hosted. The value of an expression, such as "0x57 * (x^7 + 1)^-3".
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_from_text(
    field: *const carryless_field,
    out: *mut u64,
    words: usize,
    expression: *const core::ffi::c_char,
) -> carryless_status {
    guarded(|| store(out, words, fields::field(field)?.parse(text(expression)?)?))
}

/// Hosted. Writes hex in GF(2^m), decimal in GF(p), and otherwise a polynomial, and then a terminating zero.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_element_to_text(
    field: *const carryless_field,
    a: *const u64,
    words: usize,
    out: *mut core::ffi::c_char,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| write_text(out, out_len, &load(fields::field(field)?, a, words)?.to_string()))
}
