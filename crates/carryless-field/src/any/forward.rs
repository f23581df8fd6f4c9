//! Makes an enum of rings a ring, by handing each operation on words to the ring in the variant.

/// `$each` is a macro that evaluates an expression for the ring in any variant: `$each!(self, |ring| …)`.
macro_rules! forward_to_variants {
    ([$($generics:tt)*] $Any:ty, $Storage:ty, $each:ident) => {
        const _: () = {
            use carryless_kernels::binary::Step;
            use carryless_kernels::{Backend, Costs};

            use crate::any::forward::forward_to_variants as forward;
            use crate::arithmetic::{Arithmetic, Exponentiation, Multiplication};
            use crate::exponent::{Expansion, ExpansionSize, ExponentRef};

            impl<$($generics)*> Multiplication for $Any {
                type Storage = $Storage;

                forward! { $each:
                    words[]() -> usize;
                    backend[]() -> Backend;
                    costs[]() -> Costs;
                    set_one[](values: &mut [u64]) -> ();
                    with_scratch[R](f: impl FnOnce(&mut [u64]) -> R) -> R;
                    square_mul[](values: &mut [u64], count: u32, factors: &[u64], scratch: &mut [u64]) -> ();
                }
            }

            impl<$($generics)*> Exponentiation for $Any {
                forward! { $each:
                    chain[](values: &mut [u64], step: Step, factors: &[u64], scratch: &mut [u64]) -> ();
                    roots_for[](bits: usize) -> Option<u32>;
                    leaps_for[](bits: usize) -> Option<crate::arithmetic::Leaps>;
                    leap[](leaps: crate::arithmetic::Leaps, image: &mut [u64], value: &[u64]) -> ();
                    with_expansion[R](exponent: ExponentRef, f: impl FnOnce(Expansion) -> R) -> R;
                    expansion_size[](bits: usize) -> ExpansionSize;
                    limb_form[]() -> Option<crate::limb_form::LimbForm<'_>>;
                    giant_step[](values: &mut [u64], scratch: &mut [u64]) -> ();
                    with_giant_steps[](count: u32, f: impl FnOnce(&dyn Fn(&mut [u64], &mut [u64]))) -> ();
                }
            }

            impl<$($generics)*> Arithmetic for $Any {
                forward! { $each:
                    characteristic_words[]() -> &[u64];
                    degree[]() -> u32;
                    bits[]() -> u32;
                    is_field[]() -> bool;
                    square_mul_one[](value: &mut [u64], squarings: u32, factor: &[u64]) -> ();
                    square_apart[](square: &mut [u64], value: &[u64]) -> bool;
                    dot[](sum: &mut [u64], a: &[u64], b: &[u64]) -> ();
                    add[](values: &mut [u64], addends: &[u64]) -> ();
                    sub[](values: &mut [u64], subtrahends: &[u64]) -> ();
                    negate[](values: &mut [u64]) -> ();
                    invert[](value: &mut [u64]) -> bool;
                    set_monomial[](value: &mut [u64], k: u32) -> ();
                    set_random[G: rand_core::Rng + ?Sized](value: &mut [u64], rng: &mut G) -> ();
                    are_canonical[](values: &[u64]) -> bool;
                    read_bytes[](value: &mut [u64], bytes: &[u8], order: crate::ByteOrder) -> bool;
                    write_bytes[](value: &[u64], bytes: &mut [u8], order: crate::ByteOrder) -> ();
                    coefficient[](value: &[u64], k: u32) -> u64;
                    set_coefficient[](value: &mut [u64], k: u32, coefficient: u64) -> ();
                    display[](value: &[u64], f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result;
                }
            }

            impl<$($generics)*> crate::Ring for $Any {}

            impl<$($generics)*> core::fmt::Display for $Any {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    $each!(self, |ring| core::fmt::Display::fmt(ring, f))
                }
            }

            crate::debug_as_display!([$($generics)*] $Any);
        };
    };
    ($each:ident: $($name:ident [$($generics:tt)*] ($($argument:ident: $Type:ty),*) -> $Output:ty;)*) => {$(
        #[inline]
        fn $name<$($generics)*>(&self, $($argument: $Type),*) -> $Output {
            $each!(self, |ring| crate::ring::Sealed::core(ring).$name($($argument),*))
        }
    )*};
}
pub(super) use forward_to_variants;
