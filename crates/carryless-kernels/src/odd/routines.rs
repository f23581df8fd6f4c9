//! The large routines, of which a program for a small CPU holds only those for its own primes.

#[cfg(simd)]
use super::kernel::with_kernel;
#[cfg(not(simd))]
use super::scalar::{Scalars, Summable};
use super::{Modulus, Shape, divsteps, multiply};
use crate::Backend;

macro_rules! routines {
    ($(fn $name:ident($kernel:ident of $shape:expr, $backend:ident; $($argument:ident: $Type:ty),*) $(-> $Output:ty)? $body:block)*) => {
        $(
            #[cfg(simd)]
            #[inline(always)]
            pub(super) fn $name($($argument: $Type),*) $(-> $Output)? {
                with_kernel!($shape, $backend, |$kernel| $body)
            }
        )*

        /// The routines for one width of coefficient.
        #[cfg(not(simd))]
        #[derive(Clone, Copy)]
        pub(super) struct Routines {
            $(pub $name: fn($($Type),*) $(-> $Output)?,)*
        }

        #[cfg(not(simd))]
        impl Routines {
            pub const fn of<C: Summable>() -> Self {
                Self {$(
                    $name: |$($argument),*| {
                        let $kernel = Scalars::<C>::new($shape, $backend);
                        $body
                    },
                )*}
            }
        }
    };
}

routines! {
    fn square_mul(kernel of modulus.shape, backend; modulus: &Modulus, backend: Backend,
        values: &mut [u64], squarings: u32, factors: &[u64], scratch: &mut [u64]) {
        multiply::square_mul(kernel, modulus, values, squarings, factors, scratch);
    }

    fn permute(kernel of shape, backend; shape: &Shape, backend: Backend,
        values: &mut [u64], stride: u32, scales: &[u64], scratch: &mut [u64]) {
        super::permute::permute(kernel, shape, values, stride as usize, scales, scratch);
    }

    fn invert(kernel of modulus.shape, backend; modulus: &Modulus, backend: Backend,
        value: &mut [u64], scratch: &mut [u64]) -> u32 {
        divsteps::invert(kernel, modulus, value, scratch)
    }
}

/// Calls a routine: directly where it has vector kernels to choose from, and otherwise through the shape.
macro_rules! call {
    ($shape:expr, $name:ident $arguments:tt) => {
        cfg_select! {
            simd => { routines::$name $arguments }
            _ => { ($shape.routines.$name) $arguments }
        }
    };
}
pub(super) use call;
