//! Remembering the latest few results of a slow check, for the whole process.

/// The most values that are remembered.
#[cfg(feature = "std")]
const CAPACITY: usize = 32;

/// Public values, with the one last used first. Without `std` it remembers nothing.
///
/// Its lock is never waited for, as after `fork` its holder may be gone. A busy one only costs a check.
pub struct Recent<T> {
    #[cfg(feature = "std")]
    values: std::sync::Mutex<alloc::vec::Vec<T>>,
    #[cfg(not(feature = "std"))]
    values: core::marker::PhantomData<T>,
}

impl<T: Clone> Recent<T> {
    /// One that is empty.
    #[allow(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        cfg_select! {
            feature = "std" => { Self { values: std::sync::Mutex::new(alloc::vec::Vec::new()) } }
            _ => { Self { values: core::marker::PhantomData } }
        }
    }

    /// A remembered value that `is_wanted`, or else the one from `make`, which is then remembered.
    #[cfg_attr(not(feature = "std"), allow(unused_variables))]
    pub fn find_or_make<E>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        #[cfg(feature = "std")]
        if let Ok(mut values) = self.values.try_lock()
            && let Some(index) = values.iter().position(is_wanted)
        {
            values[..=index].rotate_right(1);
            return Ok(values[0].clone());
        }
        let value = make()?;
        #[cfg(feature = "std")]
        if let Ok(mut values) = self.values.try_lock() {
            values.truncate(CAPACITY - 1);
            values.insert(0, value.clone());
        }
        Ok(value)
    }
}
