//! Finding a curve, and asking about one.

use core::ffi::c_char;

use carryless::ec::Curve;
use carryless::ec::statics;

use crate::boundary::*;
use crate::status::*;

/// A standard curve, which lasts as long as the program. A program links only those that it names.
/// Each name has one pointer, so `==` compares them.
pub struct carryless_curve {
    // A pointer to this is one to a `Curve`.
    _opaque: [u8; 0],
}

pub(crate) unsafe fn curve<'a>(curve: *const carryless_curve) -> Result<&'a Curve> {
    reference(curve.cast())
}

pub(crate) fn address_of(curve: &'static Curve) -> *const carryless_curve {
    core::ptr::from_ref(curve).cast()
}

/// Any of the standard curves, by a name such as "K-283" or by its OID, or else null. This links them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_curve_named(name: *const c_char) -> *const carryless_curve {
    let mut found = core::ptr::null();
    guarded(|| {
        found = find(&Curve::named(text(name)?).ok_or(CARRYLESS_ERROR_UNSUPPORTED)?);
        require(!found.is_null(), CARRYLESS_ERROR_UNSUPPORTED)
    });
    found
}

/// The standard curve with these parameters, or else null.
pub(crate) fn find(curve: &Curve) -> *const carryless_curve {
    let is_it = |known: &&Curve| *known == curve && known.name() == curve.name().or(known.name());
    statics::ALL.iter().copied().find(is_it).map_or(core::ptr::null(), address_of)
}

/// Writes the curve's name as OpenSSL has it, and a terminating zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_curve_name(
    curve: *const carryless_curve,
    out: *mut c_char,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| write_text(out, out_len, self::curve(curve)?.name().unwrap_or_default()))
}

/// The bytes in a private key, and in each half of a raw signature. It is 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_curve_scalar_len(curve: *const carryless_curve) -> usize {
    self::curve(curve).map_or(0, Curve::scalar_len)
}

/// The bytes in a coordinate, and in a shared secret. It is 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_curve_coordinate_len(curve: *const carryless_curve) -> usize {
    self::curve(curve).map_or(0, Curve::coordinate_len)
}
