//! The ways into code that is compiled for an instruction set.

use super::tokens::Clmul128;
use super::vector::Vector;

/// A token, with the vector types that it allows.
pub(crate) trait Cpu: Copy + Into<Clmul128> + 'static {
    /// The vector of one lane.
    type Lane: Vector<Token = Clmul128, Lane = Self::Lane>;
    /// The widest vector.
    type Wide: Vector<Token = Self, Lane = Self::Lane>;
    /// This token, or if it has more than two lanes the one that has two.
    type UpToTwoLanes: Cpu + From<Self>;

    /// The token for vectors of one lane.
    #[inline(always)]
    fn narrow(self) -> Clmul128 {
        self.into()
    }

    /// Runs `body` with the instructions enabled. Call it through `inlined_into!`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// [`Routine::run`] with the instructions enabled. Unlike a closure's captures, its arguments
    /// stay in registers, which matters to work that takes ten nanoseconds.
    ///
    /// # Safety
    ///
    /// The token proves all that is needed. This is `unsafe` only as `target_feature` demands.
    unsafe fn run<R: Routine>(self, _: &R::Constants, _: &mut [u64], _: &[u64], count: u32);

    /// [`Operation::apply`] in the same way.
    ///
    /// # Safety
    ///
    /// As for [`Cpu::run`].
    unsafe fn apply<O: Operation<Self>>(
        self,
        _: &O::Constants,
        _: &O::Value,
        _: &O::Value,
    ) -> O::Value;
}

/// Aligns the caller's frame for `V`. The compiler would otherwise spill wide registers across cache
/// lines, or not, as the stack happens to lie.
#[inline(always)]
pub(crate) fn align_stack<V>() {
    if align_of::<V>() > 16 {
        core::hint::black_box(&mut core::mem::MaybeUninit::<V>::uninit());
    }
}

/// A kernel on slices: it updates `values` from `operands`. The meaning of `count` is its own.
pub(crate) trait Routine {
    type Constants;

    /// Must be `#[inline(always)]`.
    fn run<C: Cpu>(cpu: C, _: &Self::Constants, values: &mut [u64], operands: &[u64], count: u32);
}

/// A kernel on vectors: it makes one value from two.
pub(crate) trait Operation<C> {
    type Constants;
    type Value;

    /// Must be `#[inline(always)]`.
    fn apply(cpu: C, _: &Self::Constants, a: &Self::Value, b: &Self::Value) -> Self::Value;
}

/// Implements the methods of [`Cpu`], given the features that the token's detection proves.
macro_rules! entry_points {
    ($features:literal) => {
        #[inline(always)]
        fn enter<R>(self, body: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<V, R>(body: impl FnOnce() -> R) -> R {
                $crate::simd::align_stack::<V>();
                body()
            }
            // SAFETY: `self` exists only if these features were detected.
            unsafe { enabled::<Self::Wide, R>(body) }
        }

        #[target_feature(enable = $features)]
        unsafe fn run<R: $crate::simd::Routine>(
            self,
            constants: &R::Constants,
            values: &mut [u64],
            operands: &[u64],
            count: u32,
        ) {
            R::run(self, constants, values, operands, count);
        }

        #[target_feature(enable = $features)]
        unsafe fn apply<O: $crate::simd::Operation<Self>>(
            self,
            constants: &O::Constants,
            a: &O::Value,
            b: &O::Value,
        ) -> O::Value {
            O::apply(self, constants, a, b)
        }
    };
}

pub(super) use entry_points;
