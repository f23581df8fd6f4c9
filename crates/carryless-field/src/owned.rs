//! Elements that keep their ring alive, where an [`Element`] borrows it.

use core::fmt;
use core::ops::Deref;

use crate::element::{WordsOf, check_same_ring};
use crate::{Element, Ring};

/// An element together with a handle `H` to its ring, such as an `Arc`, so that it has no lifetime.
///
/// ```
/// # use carryless_field::*;
/// fn generator(p: u64, m: u32) -> Result<AnyElement, Error> {
///     let field = std::sync::Arc::new(AnyField::new(p, m)?);
///     Ok(field.x().into_owned(field.clone()))
/// }
/// assert_eq!(generator(2, 8)?.get().pow(8)?.to_string(), "0x1b");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct OwnedElement<H: Deref<Target: Ring>> {
    ring: H,
    words: WordsOf<H::Target>,
}

/// An owned element of any field.
#[cfg(feature = "alloc")]
pub type AnyElement = OwnedElement<alloc::sync::Arc<crate::AnyField>>;

impl<R: Ring> Element<'_, R> {
    /// The same element, holding `ring`.
    ///
    /// # Panics
    ///
    /// If that has another modulus.
    #[inline]
    pub fn into_owned<H: Deref<Target = R>>(self, ring: H) -> OwnedElement<H> {
        assert!(check_same_ring(self.ring(), &ring).is_ok(), "the ring has another modulus");
        OwnedElement { ring, words: self.into_words() }
    }
}

impl<H: Deref<Target: Ring>> OwnedElement<H> {
    /// The handle to the ring.
    #[inline]
    pub fn ring(&self) -> &H {
        &self.ring
    }

    #[inline(always)]
    pub(crate) fn storage(&self) -> &[u64] {
        self.words.as_ref()
    }

    /// A copy to compute with.
    #[inline]
    pub fn get(&self) -> Element<'_, H::Target> {
        Element::from_storage(&self.ring, self.words.clone())
    }
}

impl<H: Deref<Target: Ring>> fmt::Debug for OwnedElement<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
