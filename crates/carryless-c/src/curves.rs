//! The standard curves.

use core::ffi::c_char;

use carryless::ec::Curve;

use crate::boundary::*;
use crate::status::*;

/// A standard curve, which lasts as long as the program. A program links only those that it names.
pub struct carryless_curve {
    // A pointer to this is one to a `Curve`.
    _opaque: [u8; 0],
}

pub(crate) unsafe fn curve<'a>(curve: *const carryless_curve) -> Result<&'a Curve> {
    reference(curve.cast())
}

macro_rules! address_of {
    ($CURVE:ident) => {{
        static CURVE: Curve = Curve::$CURVE;
        (&raw const CURVE).cast()
    }};
}

/// sect113r1.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect113r1() -> *const carryless_curve {
    address_of!(SECT113R1)
}

/// sect113r2.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect113r2() -> *const carryless_curve {
    address_of!(SECT113R2)
}

/// sect131r1.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect131r1() -> *const carryless_curve {
    address_of!(SECT131R1)
}

/// sect131r2.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect131r2() -> *const carryless_curve {
    address_of!(SECT131R2)
}

/// sect163k1, NIST's K-163.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect163k1() -> *const carryless_curve {
    address_of!(SECT163K1)
}

/// sect163r1.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect163r1() -> *const carryless_curve {
    address_of!(SECT163R1)
}

/// sect163r2, NIST's B-163.
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect163r2() -> *const carryless_curve {
    address_of!(SECT163R2)
}

/// sect193r1.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect193r1() -> *const carryless_curve {
    address_of!(SECT193R1)
}

/// sect193r2.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect193r2() -> *const carryless_curve {
    address_of!(SECT193R2)
}

/// sect233k1, NIST's K-233.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect233k1() -> *const carryless_curve {
    address_of!(SECT233K1)
}

/// sect233r1, NIST's B-233.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect233r1() -> *const carryless_curve {
    address_of!(SECT233R1)
}

/// sect239k1.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect239k1() -> *const carryless_curve {
    address_of!(SECT239K1)
}

/// sect283k1, NIST's K-283.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect283k1() -> *const carryless_curve {
    address_of!(SECT283K1)
}

/// sect283r1, NIST's B-283.
#[cfg(feature = "curves-to-320")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect283r1() -> *const carryless_curve {
    address_of!(SECT283R1)
}

/// sect409k1, NIST's K-409.
#[cfg(feature = "curves-to-576")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect409k1() -> *const carryless_curve {
    address_of!(SECT409K1)
}

/// sect409r1, NIST's B-409.
#[cfg(feature = "curves-to-576")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect409r1() -> *const carryless_curve {
    address_of!(SECT409R1)
}

/// sect571k1, NIST's K-571.
#[cfg(feature = "curves-to-576")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect571k1() -> *const carryless_curve {
    address_of!(SECT571K1)
}

/// sect571r1, NIST's B-571.
#[cfg(feature = "curves-to-576")]
#[unsafe(no_mangle)]
pub extern "C" fn carryless_sect571r1() -> *const carryless_curve {
    address_of!(SECT571R1)
}

/// Any of the standard curves, by a name such as "K-283" or by its OID, or else null. This links them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_curve_named(name: *const c_char) -> *const carryless_curve {
    text(name).ok().and_then(Curve::named).map_or(core::ptr::null(), |curve| find(&curve))
}

/// The standard curve with these parameters, or else null.
pub(crate) fn find(curve: &Curve) -> *const carryless_curve {
    let is_it = |known: &&Curve| *known == curve && known.name() == curve.name().or(known.name());
    carryless::ec::raw::CURVES
        .iter()
        .find(is_it)
        .map_or(core::ptr::null(), |known| core::ptr::from_ref(known).cast())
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
