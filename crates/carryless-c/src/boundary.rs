//! From C's pointers to references, and from results and panics to a status.

use crate::status::*;

pub type Result<T = ()> = core::result::Result<T, Failure>;

/// Runs the body of a function.
#[inline(always)]
pub fn guarded(body: impl FnOnce() -> Result) -> carryless_status {
    #[cfg(feature = "std")]
    let body = || {
        let caught = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body));
        caught.unwrap_or_else(|_| Err(CARRYLESS_ERROR_INTERNAL.into()))
    };
    body().map_or_else(Failure::report, |()| CARRYLESS_OK)
}

pub fn require(holds: bool, status: carryless_status) -> Result {
    if holds { Ok(()) } else { Err(status.into()) }
}

pub fn check_pointer<T>(pointer: *const T) -> Result {
    require(!pointer.is_null(), CARRYLESS_ERROR_NULL_POINTER)?;
    require(pointer.is_aligned(), CARRYLESS_ERROR_ARGUMENT)
}

pub unsafe fn reference<'a, T>(pointer: *const T) -> Result<&'a T> {
    check_pointer(pointer).map(|()| &*pointer)
}

pub unsafe fn slice<'a, T>(pointer: *const T, length: usize) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_pointer(pointer)?;
    require(length <= isize::MAX as usize / size_of::<T>(), CARRYLESS_ERROR_ARGUMENT)?;
    Ok(core::slice::from_raw_parts(pointer, length))
}

pub unsafe fn text<'a>(pointer: *const core::ffi::c_char) -> Result<&'a str> {
    check_pointer(pointer)?;
    core::ffi::CStr::from_ptr(pointer).to_str().map_err(|_| CARRYLESS_ERROR_TEXT.into())
}

/// Checks that an output has room for `length` bytes, and sets its length.
pub unsafe fn reserve(out: *mut u8, out_len: *mut usize, length: usize) -> Result {
    let room = *reference(out_len)?;
    require(!out.is_null() || room == 0, CARRYLESS_ERROR_NULL_POINTER)?;
    out_len.write(length);
    require(room >= length, CARRYLESS_ERROR_SHORT_BUFFER)
}

/// `bytes` are our own, and not empty.
pub unsafe fn write(out: *mut u8, out_len: *mut usize, bytes: &[u8]) -> Result {
    reserve(out, out_len, bytes.len()).map(|()| out.copy_from(bytes.as_ptr(), bytes.len()))
}

/// The length counts the terminating zero.
pub unsafe fn write_text(out: *mut core::ffi::c_char, out_len: *mut usize, text: &str) -> Result {
    reserve(out.cast(), out_len, text.len() + 1)?;
    out.copy_from(text.as_ptr().cast(), text.len());
    out.add(text.len()).write(0);
    Ok(())
}
