//! Tables of the powers of one base.

use carryless::PowerTable;

use crate::boundary::*;
use crate::elements::{exponent_of, load, store};
use crate::fields::{self, Field, carryless_field};
use crate::status::*;

type Table<'f> = PowerTable<'f, Field>;

self_cell::self_cell! {
    struct FieldAndTable {
        owner: Field,
        #[covariant]
        dependent: Table,
    }
}

/// Hosted. Precomputed powers of one base, with a copy of their field.
pub struct carryless_power_table(FieldAndTable);

/// Hosted. Sets `*out` to a new table for exponents of up to `exponent_words` words, which is at most
/// 16,384. Longer ones work too, with no gain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_power_table_new(
    field: *const carryless_field,
    out: *mut *mut carryless_power_table,
    base: *const u64,
    words: usize,
    exponent_words: usize,
) -> carryless_status {
    new_table(field, out, (base, words), exponent_words, None)
}

/// Hosted. As `carryless_power_table_new`, but the table is the fastest that fits in `bytes` bytes, counted over 10,000
/// powers. It has at least two elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_power_table_new_within(
    field: *const carryless_field,
    out: *mut *mut carryless_power_table,
    base: *const u64,
    words: usize,
    exponent_words: usize,
    bytes: usize,
) -> carryless_status {
    new_table(field, out, (base, words), exponent_words, Some(bytes))
}

unsafe fn new_table(
    field: *const carryless_field,
    out: *mut *mut carryless_power_table,
    (base, words): (*const u64, usize),
    exponent_words: usize,
    bytes: Option<usize>,
) -> carryless_status {
    guarded(|| {
        check_pointer(out)?;
        require(exponent_words <= 1 << 14, CARRYLESS_ERROR_TOO_LARGE)?;
        let table = FieldAndTable::try_new(fields::field(field)?.clone(), |field| {
            let bits = 64 * exponent_words as u32;
            load(field, base, words).map(|base| match bytes {
                Some(bytes) => Table::with_memory(&base, bits, bytes),
                None => Table::new(&base, bits),
            })
        })?;
        out.write(Box::into_raw(Box::new(carryless_power_table(table))));
        Ok(())
    })
}

/// Hosted. As `carryless_element_pow`, for the base of the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_power_table_pow(
    table: *const carryless_power_table,
    out: *mut u64,
    words: usize,
    exponent: *const u64,
    exponent_words: usize,
) -> carryless_status {
    guarded(|| {
        let table = reference(table)?.0.borrow_dependent();
        store(out, words, table.pow(exponent_of(exponent, exponent_words)?)?)
    })
}

/// Hosted. Frees a table. Null is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_power_table_free(table: *mut carryless_power_table) {
    if !table.is_null() {
        drop(Box::from_raw(table));
    }
}
