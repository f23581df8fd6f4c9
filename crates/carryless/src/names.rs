//! Comparing names, whatever their case and separators.

/// The letters of a name, without its case and separators.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_/ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}
