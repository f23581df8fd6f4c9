//! Constants of a field that are made when they are first needed.

#[cfg(feature = "std")]
use {
    alloc::boxed::Box,
    carryless_kernels::words::{LINE_WORDS, words_before_line},
};

/// Room for words that are made once.
pub trait Later: Clone + Default + Send + Sync {
    /// Whether there is room. If not, [`Later::get`] must not be called.
    const HAS_ROOM: bool = false;

    /// The words, which `fill` makes from `count` zeros in the first call.
    fn get(&self, _count: usize, _fill: impl FnOnce(&mut [u64])) -> &[u64] {
        unreachable!("this storage has no room")
    }
}

impl Later for () {}

/// The words, and where in them a line of the cache starts. It takes no lock, so a process may fork at any time.
#[cfg(feature = "std")]
#[derive(Default)]
pub struct Once(once_cell::race::OnceBox<(Box<[u64]>, usize)>);

#[cfg(feature = "std")]
impl Once {
    /// Empty room.
    pub const fn new() -> Self {
        Self(once_cell::race::OnceBox::new())
    }
}

/// A copy starts empty.
#[cfg(feature = "std")]
impl Clone for Once {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[cfg(feature = "std")]
impl Later for Once {
    const HAS_ROOM: bool = true;

    fn get(&self, count: usize, fill: impl FnOnce(&mut [u64])) -> &[u64] {
        let (words, start) = self.0.get_or_init(|| {
            let mut words: Box<[u64]> = alloc::vec![0; count + LINE_WORDS].into();
            let start = words_before_line(&words);
            fill(&mut words[start..][..count]);
            Box::new((words, start))
        });
        &words[*start..][..count]
    }
}
