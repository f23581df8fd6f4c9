//! Constants that take too long to make before they are needed.

/// A value that is made when it is first asked for. Without `std` there is no lock under which to keep it, so it is
/// made every time.
pub(crate) struct Lazy<T> {
    #[cfg(feature = "std")]
    made: std::sync::OnceLock<T>,
    value: core::marker::PhantomData<T>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self {
            #[cfg(feature = "std")]
            made: std::sync::OnceLock::new(),
            value: core::marker::PhantomData,
        }
    }
}

impl<T: Clone> Lazy<T> {
    /// No lock is held while `make` runs, so a thread never waits where it cannot be interrupted.
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> T {
        #[cfg(feature = "std")]
        if let Some(value) = self.made.get() {
            return value.clone();
        }
        let value = make();
        #[cfg(feature = "std")]
        let _ = self.made.set(value.clone());
        value
    }
}
