//! Where a field keeps its elements and its working memory.

use crate::later::Later;

/// Where a field keeps its elements and its working memory: [`Heap`] or [`Fixed`].
pub trait Storage: Memory {}

/// Storage for fields of any size, chosen at run time. Needs the `alloc` feature.
///
/// Elements of up to 640 bits are still held inline.
#[derive(Clone, Copy, Debug)]
pub enum Heap {}

/// Storage on the stack, for degrees up to `64 * WORDS`. Needs no allocator.
///
/// Elements are `Copy`, and the field can be a `const`.
#[derive(Clone, Copy, Debug)]
pub enum Fixed<const WORDS: usize> {}

impl Storage for Heap {}
impl<const WORDS: usize> Storage for Fixed<WORDS> {}

/// The private side of [`Storage`].
pub trait Memory: Copy + Send + Sync + 'static {
    /// Room for one element, possibly with words to spare.
    type Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Send + Sync;

    /// Room for constants that only make a field faster.
    type Extra: AsRef<[u64]> + AsMut<[u64]> + Clone + Send + Sync;

    /// Room for constants that are made when they are first needed.
    type Later: Later;

    fn zeroed(words: usize) -> Self::Words;

    /// The element that `fill` makes from zeros, unless it returns false. It must do so for an element of over nine words. The
    /// words are lent apart from the rest of an element, so that the compiler need not copy them to return it.
    #[inline(always)]
    fn short(fill: impl FnOnce(&mut [u64]) -> bool) -> Option<Self::Words> {
        let mut words = Self::zeroed(0);
        fill(words.as_mut()).then_some(words)
    }

    /// This many zero words, if the storage can hold more than elements.
    fn extra(_words: usize) -> Option<Self::Extra> {
        None
    }

    /// Lends a buffer of `words` words, which is wiped afterwards. Fixed storage lends no more than
    /// room for `ELEMENTS` elements.
    fn with_buffer<const ELEMENTS: usize, R>(words: usize, f: impl FnOnce(&mut [u64]) -> R) -> R;
}

impl<const WORDS: usize> Memory for Fixed<WORDS> {
    type Words = [u64; WORDS];
    type Extra = [u64; 0];
    type Later = ();

    fn zeroed(_: usize) -> Self::Words {
        [0; WORDS]
    }

    fn with_buffer<const ELEMENTS: usize, R>(words: usize, f: impl FnOnce(&mut [u64]) -> R) -> R {
        if words == 0 {
            return f(&mut []);
        }
        let mut buffer = [[0; WORDS]; ELEMENTS];
        lend(&mut buffer.as_flattened_mut()[..words.min(WORDS * ELEMENTS)], f)
    }
}

/// The first `count` words of an element in any storage, as one on the heap.
#[cfg(feature = "alloc")]
pub(crate) fn to_heap(words: &impl AsRef<[u64]>, count: usize) -> <Heap as Memory>::Words {
    let mut copy = Heap::zeroed(count);
    copy.as_mut()[..count].copy_from_slice(&words.as_ref()[..count]);
    copy
}

/// The longest buffer that [`Heap`] lends from the stack.
pub(crate) const MOST_ON_STACK: usize = 320;

/// Lends `words` ≤ `N` words from a stack frame of their own, and wipes them afterwards.
#[inline(never)]
pub(crate) fn on_stack<const N: usize, R>(words: usize, f: impl FnOnce(&mut [u64]) -> R) -> R {
    lend(&mut [0; N][..words], f)
}

fn lend<R>(buffer: &mut [u64], f: impl FnOnce(&mut [u64]) -> R) -> R {
    /// Wipes the buffer even if the work is interrupted.
    struct Wiped<'a>(&'a mut [u64]);

    impl Drop for Wiped<'_> {
        #[inline(always)]
        fn drop(&mut self) {
            self.0.fill(0);
            zeroize::optimization_barrier(self.0);
        }
    }

    f(Wiped(buffer).0)
}

/// The words that a [`Vector`](crate::Vector) or a [`PowerTable`](crate::PowerTable) owns.
#[cfg(feature = "alloc")]
pub type OwnedWords = alloc::vec::Vec<u64>;
#[cfg(not(feature = "alloc"))]
pub type OwnedWords = [u64; 0];

#[cfg(feature = "alloc")]
mod heap {
    use alloc::boxed::Box;
    use alloc::vec;

    use super::{Heap, MOST_ON_STACK, Memory, lend};

    /// An even number, so that the kernels can store whole vectors.
    const INLINE_WORDS: usize = 10;

    /// Two words. As a vector, the compiler can keep it in a register, and a move loads just what a kernel stored.
    type Block = cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse2") => { core::arch::x86_64::__m128i }
        _ => { u128 }
    };
    type Inline = [Block; INLINE_WORDS / 2];

    #[repr(C)]
    pub struct Words {
        inline: Inline,
        /// Empty if the words are inline. `None` would leave a length undefined, which the compiler
        /// may test before the pointer, and Valgrind then reports.
        boxed: Box<[u64]>,
    }

    impl Clone for Words {
        #[inline]
        fn clone(&self) -> Self {
            let boxed = if self.boxed.is_empty() { Box::default() } else { self.boxed.clone() };
            Self { inline: self.inline, boxed }
        }
    }

    impl AsRef<[u64]> for Words {
        #[inline(always)]
        fn as_ref(&self) -> &[u64] {
            if self.boxed.is_empty() { bytemuck::cast_slice(&self.inline) } else { &self.boxed }
        }
    }

    impl AsMut<[u64]> for Words {
        #[inline(always)]
        fn as_mut(&mut self) -> &mut [u64] {
            if self.boxed.is_empty() {
                bytemuck::cast_slice_mut(&mut self.inline)
            } else {
                &mut self.boxed
            }
        }
    }

    impl Memory for Heap {
        type Words = Words;
        type Extra = Box<[u64]>;
        type Later = cfg_select! {
            feature = "std" => { crate::later::Once }
            _ => { () }
        };

        fn extra(words: usize) -> Option<Box<[u64]>> {
            Some(vec![0; words].into())
        }

        #[inline]
        fn zeroed(words: usize) -> Words {
            let boxed = if words > INLINE_WORDS { vec![0; words].into() } else { Box::default() };
            Words { inline: bytemuck::Zeroable::zeroed(), boxed }
        }

        #[inline(always)]
        fn short(fill: impl FnOnce(&mut [u64]) -> bool) -> Option<Words> {
            let mut blocks: Inline = bytemuck::Zeroable::zeroed();
            let is_filled = fill(bytemuck::cast_slice_mut(&mut blocks));
            // Block by block, since a copy of the whole array would go through memory.
            let [a, b, c, d, e] = blocks;
            is_filled.then(|| Words { inline: [a, b, c, d, e], boxed: Box::default() })
        }

        /// Allocating takes as long as a product of 1,024 bits, so small buffers are on the stack.
        fn with_buffer<const ELEMENTS: usize, R>(
            words: usize,
            f: impl FnOnce(&mut [u64]) -> R,
        ) -> R {
            let (mut small, mut medium, mut large, mut boxed);
            let buffer = match words {
                0 => &mut [],
                1..=72 => {
                    small = [0; 72];
                    &mut small[..words]
                }
                73..=160 => {
                    medium = [0; 160];
                    &mut medium[..words]
                }
                161..=MOST_ON_STACK => {
                    large = [0; MOST_ON_STACK];
                    &mut large[..words]
                }
                _ => {
                    boxed = vec![0; words];
                    &mut boxed[..]
                }
            };
            lend(buffer, f)
        }
    }
}

/// Without an allocator no constructor takes [`Heap`], but it stays the default type argument.
#[cfg(not(feature = "alloc"))]
impl Memory for Heap {
    type Words = [u64; 0];
    type Extra = [u64; 0];
    type Later = ();

    fn zeroed(_: usize) -> Self::Words {
        []
    }

    fn with_buffer<const ELEMENTS: usize, R>(_: usize, f: impl FnOnce(&mut [u64]) -> R) -> R {
        f(&mut [])
    }
}
