//! Fields, which live in memory of the caller's.

use carryless::{BinaryField, BinaryRing, OddField};

use crate::boundary::*;
use crate::status::*;

cfg_select! {
    feature = "std" => {
        type Storage = carryless::Heap;
        type Held = Box<Field>;
    }
    _ => {
        type Storage = carryless::Fixed<16>;
        type Held = Field;
    }
}

#[allow(clippy::large_enum_variant, reason = "the caller has already given it the room")]
pub(crate) enum Field {
    Binary(BinaryField<Storage>),
    Odd(OddField<Storage>),
}

/// Evaluates `$body` with `$field` as the field behind a pointer, whose type differs in each arm.
macro_rules! with_field {
    ($pointer:expr, |$field:ident| $body:expr) => {
        match $crate::fields::field($pointer)? {
            $crate::fields::Field::Binary($field) => $body,
            $crate::fields::Field::Odd($field) => $body,
        }
    };
}
pub(crate) use with_field;

/// GF(2^m) or GF(p^m). Start from `= {0}`, set it up with an `init` function, and end with
/// `carryless_field_clear`. It may not be copied, but may be moved if the old place is then zeroed.
/// In a bare-metal build an element has at most 16 words.
#[repr(C)]
pub struct carryless_field {
    /// Private.
    opaque: [u64; 96],
}

#[repr(C)]
struct Contents {
    /// [`READY`], while there is a field.
    tag: u64,
    field: Held,
}

const READY: u64 = u64::from_be_bytes(*b"carryles");
const _: () = assert!(size_of::<Contents>() <= size_of::<carryless_field>());
const _: () = assert!(align_of::<Contents>() <= align_of::<carryless_field>());

pub(crate) unsafe fn field<'a>(field: *const carryless_field) -> Result<&'a Field> {
    require(*reference(field.cast::<u64>())? == READY, CARRYLESS_ERROR_ARGUMENT)?;
    Ok(&(*field.cast::<Contents>()).field)
}

#[allow(clippy::useless_conversion, reason = "only a hosted build boxes the field")]
unsafe fn init(
    field: *mut carryless_field,
    make: impl FnOnce() -> Result<Field>,
) -> carryless_status {
    guarded(|| {
        check_pointer(field)?;
        field.cast::<Contents>().write(Contents { tag: READY, field: make()?.into() });
        Ok(())
    })
}

/// GF(2^m), modulo the polynomial in which bit j of word i is the coefficient of x^(64i + j).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_init_binary(
    field: *mut carryless_field,
    modulus: *const u64,
    modulus_words: usize,
) -> carryless_status {
    init(field, || {
        let words = slice(modulus, modulus_words)?;
        let ring = cfg_select! {
            feature = "std" => { BinaryRing::with_modulus(&carryless::BinaryPolynomial::from_words(words)?) }
            _ => { BinaryRing::from_words(words) }
        };
        Ok(Field::Binary(ring?.into_field()?))
    })
}

/// GF(p^m) for an odd prime p. The modulus has m + 1 coefficients, from the constant term up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_init_odd(
    field: *mut carryless_field,
    p: u64,
    modulus: *const u64,
    count: usize,
) -> carryless_status {
    init(field, || {
        let coefficients = slice(modulus, count)?;
        let odd = cfg_select! {
            feature = "std" => { OddField::with_modulus(&carryless::OddPolynomial::from_coefficients(p, coefficients)?) }
            _ => { OddField::from_coefficients(p, coefficients) }
        };
        Ok(Field::Odd(odd?))
    })
}

/// Hosted. A field as the command takes it: an order such as "2^233" or "65437^64", with a modulus such as
/// "x^64 - 2" or null for the default one. Or a name, such as "aes" or "sect283k1", with null.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_init_text(
    field: *mut carryless_field,
    order: *const core::ffi::c_char,
    modulus: *const core::ffi::c_char,
) -> carryless_status {
    use carryless::{BinaryPolynomial, OddPolynomial};
    init(field, || {
        let (order, modulus) =
            (text(order)?, (!modulus.is_null()).then(|| text(modulus)).transpose()?);
        if let Some(named) = carryless::named_field(order) {
            return require(modulus.is_none(), CARRYLESS_ERROR_ARGUMENT)
                .and(Ok(Field::Binary(named)));
        }
        let (p, m) = carryless::raw::parse_field_order(order)?;
        let (found, degree) = match (p, modulus) {
            (2, None) => return Ok(Field::Binary(BinaryField::new(m)?)),
            (_, None) => return Ok(Field::Odd(OddField::new(p, m)?)),
            (2, Some(text)) => {
                let binary =
                    BinaryField::with_modulus(&BinaryPolynomial::parse_with_degree(text, m)?)?;
                let degree = binary.degree();
                (Field::Binary(binary), degree)
            }
            (_, Some(text)) => {
                let odd = OddField::with_modulus(&OddPolynomial::parse(p, text)?)?;
                let degree = odd.degree();
                (Field::Odd(odd), degree)
            }
        };
        let detail = format_args!("the modulus has degree {degree}, not {m}");
        if degree == m { Ok(found) } else { Err(Failure::new(CARRYLESS_ERROR_MODULUS, &detail)) }
    })
}

/// Frees what a field holds. Null, zeroed memory and a field that is already cleared are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_clear(field: *mut carryless_field) {
    if self::field(field).is_ok() {
        field.cast::<Contents>().drop_in_place();
        field.cast::<u64>().write(0);
    }
}

/// The words in an element, or 0 if there is no field.
///
/// In GF(2^m), bit j of word i is the coefficient of x^(64i + j). In GF(p^m), coefficients are packed from
/// the low end of the first word, in the fewest of 16, 32 and 64 bits that hold p.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_words(field: *const carryless_field) -> usize {
    let words = || Ok::<_, Failure>(with_field!(field, |field| field.word_len()));
    words().unwrap_or(0)
}
