//! The table of the kernels that work in registers, and the choice of a row for a modulus.
//!
//! A kernel is specialised on the number of words and on where the tail's non-zero words lie. The
//! tail itself is data, so every modulus gets the fast path.

use super::registers::{BARRETT, MULTIPLY, ManyElements, OneElement, OneSquare, Product, SHIFT};
use crate::binary::modulus::SmallModulus;
#[cfg(simd_x86)]
use crate::simd::{Avx512, Vpclmulqdq};
use crate::simd::{Compiled, CompiledOperation, Cpu, Vector};

/// The most words in an element that is kept in registers.
const MAX_WORDS: usize = 9;

/// The [`Operations`] of one variant.
macro_rules! operations {
    ($words:literal, $method:ident, $j:literal) => {
        [
            CompiledOperation::new::<Product<$words, $method, $j, _, false>>(),
            CompiledOperation::new::<Product<$words, $method, $j, _, true>>(),
        ]
    };
}

/// Makes two tables with the same rows: the constants of each variant, and pointers to its kernels.
macro_rules! variants {
    ($($method:ident $words:literal $blocks:ident: [$($j:literal),*];)*) => {
        /// (n, method, j), in order of preference.
        const VARIANTS: &[(usize, u8, usize)] = &[$($(($words, $method, $j),)*)*];

        impl<C: Cpu> Kernels<C> {
            const ALL: [Self; VARIANTS.len()] = [$($(Self {
                one: Compiled::new::<OneElement<$words, $method, $j>>(),
                square: Compiled::new::<OneSquare<$words, $method, $j>>(),
                many: match C::Wide::LANES {
                    1 => None,
                    _ => Some(Compiled::new::<ManyElements<$words, $method, $j>>()),
                },
                partial: BySize::$blocks(operations!($words, $method, $j)),
            },)*)*];
        }

        /// The only kernels that gain from four lanes: `many` and `partial` of [`Kernels`].
        #[cfg(simd_x86)]
        static IN_FOUR_LANES: [(Compiled<Avx512, SmallModulus>, BySize<Avx512>); VARIANTS.len()] = [$($((
            Compiled::new::<ManyElements<$words, $method, $j>>(),
            BySize::$blocks(operations!($words, $method, $j)),
        ),)*)*];
    };
}

// Each line is a method, the number of words n, the number of blocks, and the positions j of the
// tail's second word that get a kernel.
//
// What is folded must land below itself: j < n − 1 when a word is folded at a time (`MULTIPLY`),
// and j < n − 2 when a block is (`SHIFT`). j ≤ n/2 covers every trinomial x^m + x^k + 1 with k ≤
// m/2. `BARRETT` takes whatever is left.
variants! {
    SHIFT 4 Two: [1];
    SHIFT 5 Three: [1, 2];
    SHIFT 6 Three: [1, 2, 3];
    SHIFT 7 Four: [1, 2, 3];
    SHIFT 8 Four: [1, 2, 3, 4];
    SHIFT 9 Five: [1, 2, 3, 4];
    MULTIPLY 2 One: [0];
    MULTIPLY 3 Two: [0, 1];
    MULTIPLY 4 Two: [0, 1, 2];
    MULTIPLY 5 Three: [0, 1];
    MULTIPLY 6 Three: [0, 1];
    MULTIPLY 7 Four: [0, 1];
    MULTIPLY 8 Four: [0, 1];
    MULTIPLY 9 Five: [0, 1];
    BARRETT 1 One: [0];
    BARRETT 2 One: [0];
    BARRETT 3 Two: [0];
    BARRETT 4 Two: [0];
    BARRETT 5 Three: [0];
    BARRETT 6 Three: [0];
    BARRETT 7 Four: [0];
    BARRETT 8 Four: [0];
    BARRETT 9 Five: [0];
}

/// The kernels of one variant, for one instruction set.
pub(in crate::binary) struct Kernels<C: Cpu> {
    pub(super) one: Compiled<C, SmallModulus>,
    square: Compiled<C, SmallModulus>,
    /// Absent with one lane, where it would be no faster than a loop over `one`.
    pub(super) many: Option<Compiled<C, SmallModulus>>,
    partial: BySize<C>,
}

/// The kernels that leave values only partly reduced, by the number of blocks in a value.
pub(in crate::binary) enum BySize<C: Cpu> {
    One(Operations<C, 1>),
    Two(Operations<C, 2>),
    Three(Operations<C, 3>),
    Four(Operations<C, 4>),
    Five(Operations<C, 5>),
}

/// The product and the square, on values of `K` blocks.
type Operations<C, const K: usize> = [CompiledOperation<C, SmallModulus, [<C as Cpu>::Wide; K]>; 2];

/// An instruction set's table of kernels. It is a `static`, so that other crates can inline the
/// look-up without compiling every kernel again.
pub(in crate::binary) trait HasKernels: Cpu<UpToTwoLanes = Self> {
    fn kernels() -> &'static [Kernels<Self>; VARIANTS.len()];
}

macro_rules! has_kernels {
    ($cpu:ty) => {
        impl HasKernels for $cpu {
            #[inline(always)]
            fn kernels() -> &'static [Kernels<Self>; VARIANTS.len()] {
                static KERNELS: [Kernels<$cpu>; VARIANTS.len()] = Kernels::ALL;
                &KERNELS
            }
        }
    };
}

has_kernels!(crate::simd::Clmul128);
#[cfg(simd_x86)]
has_kernels!(Vpclmulqdq);

/// A token that can work on elements in registers.
pub(in crate::binary) trait HasLanes: Cpu<UpToTwoLanes: HasKernels> {
    /// The kernel for more than two elements, if there is a wider one.
    #[inline(always)]
    fn wider_kernel(_: &SmallModulus) -> Option<&'static Compiled<Self, SmallModulus>> {
        None
    }

    /// The product and the square in every lane.
    fn operations(modulus: &SmallModulus) -> &'static BySize<Self>;
}

impl<C: HasKernels> HasLanes for C {
    #[inline(always)]
    fn operations(modulus: &SmallModulus) -> &'static BySize<Self> {
        &modulus.kernels().partial
    }
}

#[cfg(simd_x86)]
impl HasLanes for Avx512 {
    #[inline(always)]
    fn wider_kernel(modulus: &SmallModulus) -> Option<&'static Compiled<Self, SmallModulus>> {
        Some(&IN_FOUR_LANES[usize::from(modulus.variant)].0)
    }

    #[inline(always)]
    fn operations(modulus: &SmallModulus) -> &'static BySize<Self> {
        &IN_FOUR_LANES[usize::from(modulus.variant)].1
    }
}

/// Picks the variant for a modulus, unless its elements are too long for the registers.
pub(in crate::binary) const fn small_modulus(
    tail: &[u64],
    reciprocal: &[u64],
    shift: u32,
) -> Option<SmallModulus> {
    if tail.len() > MAX_WORDS {
        return None;
    }
    let mut variant = 0;
    while !suits(VARIANTS[variant], tail, shift) {
        variant += 1;
    }
    let mut small =
        SmallModulus { variant: variant as u8, shift, tail: [0; _], reciprocal: [0; _] };
    let (words, method, j) = VARIANTS[variant];
    if method == BARRETT {
        small.tail.split_at_mut(words).0.copy_from_slice(tail);
        small.reciprocal.split_at_mut(words).0.copy_from_slice(reciprocal);
    } else {
        (small.tail[0], small.tail[1]) = (tail[0], tail[j]);
    }
    Some(small)
}

impl SmallModulus {
    /// The number of words, the method, and the position j of the tail's second word.
    #[inline(always)]
    pub(super) fn variant(&self) -> (usize, u8, usize) {
        VARIANTS[usize::from(self.variant)]
    }

    /// Sets `square` to that of `value`. A copy that was squared in place would wait for one more trip through memory.
    #[inline(always)]
    pub(in crate::binary) fn square<C: HasKernels>(
        &self,
        cpu: C,
        square: &mut [u64],
        value: &[u64],
    ) {
        self.kernels().square.call(cpu, self, square, value, 0);
    }

    #[inline(always)]
    pub(super) fn kernels<C: HasKernels>(&self) -> &'static Kernels<C> {
        &C::kernels()[usize::from(self.variant)]
    }
}

/// Whether a variant can reduce by this tail.
const fn suits((words, method, j): (usize, u8, usize), tail: &[u64], shift: u32) -> bool {
    if words != tail.len() || method == BARRETT {
        return words == tail.len();
    }
    let mut i = 1;
    while i < words && (i == j || tail[i] == 0) {
        i += 1;
    }
    i == words && (method == MULTIPLY || (tail[0] == 1 << shift && tail[j].is_power_of_two()))
}
