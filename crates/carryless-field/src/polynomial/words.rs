//! The memory in which polynomials are worked on.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// Words on the heap that are wiped when they are dropped, as coefficients may be secret. They never grow, since
/// that would leave a copy behind.
#[derive(Clone, Default)]
pub struct Words(Vec<u64>);

impl Words {
    pub fn zeroed(count: usize) -> Self {
        Self(alloc::vec![0; count])
    }

    /// The first `count` of `words`, and zeros for any that are missing.
    pub fn padded(words: &[u64], count: usize) -> Self {
        let mut padded = Vec::with_capacity(count);
        padded.extend_from_slice(&words[..count.min(words.len())]);
        padded.resize(count, 0);
        Self(padded)
    }

    /// Keeps no more than the first `count`.
    pub fn truncate(&mut self, count: usize) {
        if let Some(dropped) = self.0.get_mut(count..) {
            dropped.fill(0);
            zeroize::optimization_barrier(dropped);
            self.0.truncate(count);
        }
    }
}

impl From<&[u64]> for Words {
    fn from(words: &[u64]) -> Self {
        Self(words.into())
    }
}

impl From<Vec<u64>> for Words {
    fn from(words: Vec<u64>) -> Self {
        Self(words)
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        self.truncate(0);
    }
}
