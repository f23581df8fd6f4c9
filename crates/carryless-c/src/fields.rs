//! Fields, which live in memory of the caller's.

use carryless::{AnyField, BinaryRing, OddField, PrimeField, Ring};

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

pub(crate) type Field = AnyField<Storage>;

/// GF(2^m), GF(p^m) or GF(p). Start from `= {0}`, set it up with an `init` function, and end with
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

/// GF(p) for an odd prime of up to 16,384 bits, whose lowest word comes first. It is tested.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_init_prime(
    field: *mut carryless_field,
    p: *const u64,
    p_words: usize,
) -> carryless_status {
    init(field, || {
        let words = slice(p, p_words)?;
        let prime = cfg_select! {
            feature = "std" => {{
                let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                PrimeField::new(&carryless::BigUint::from_bytes_le(&bytes))
            }}
            _ => { PrimeField::from_words(words) }
        };
        Ok(Field::Prime(prime?))
    })
}

/// Hosted. A field as the command takes it: an order such as "2^233", "65437^64" or "2^255 - 19", with a modulus such as
/// "x^64 - 2" or null for the default one. Or a name, such as "aes" or "sect283k1", with null.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_init_text(
    field: *mut carryless_field,
    order: *const core::ffi::c_char,
    modulus: *const core::ffi::c_char,
) -> carryless_status {
    init(field, || {
        let (order, modulus) =
            (text(order)?, (!modulus.is_null()).then(|| text(modulus)).transpose()?);
        let spec: carryless::FieldSpec = order.parse()?;
        require(spec.named.is_none() || modulus.is_none(), CARRYLESS_ERROR_ARGUMENT)?;
        if spec.degree > 1 && spec.characteristic.bits() > 64 {
            let message = "in C, GF(p^m) with m above 1 needs a prime below 2^64";
            return Err(Failure::new(CARRYLESS_ERROR_TOO_LARGE, &message));
        }
        Ok(spec.open(modulus)?)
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
/// the low end of the first word, in the fewest of 16, 32 and 64 bits that hold p. In GF(p) an element is
/// an integer below p, whose lowest word comes first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_field_words(field: *const carryless_field) -> usize {
    self::field(field).map_or(0, Ring::word_len)
}
