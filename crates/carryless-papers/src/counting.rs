//! Counting operations, at no cost when it is off.

use core::cell::Cell;
use core::fmt;

use crate::error::Result;
use crate::word::Unsigned;

macro_rules! operations {
    ($($(#[$doc:meta])* $Variant:ident $name:literal,)*) => {
        /// Something that is counted. Moves, tests of bits and the upkeep of loops are not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Operation {
            $($(#[$doc])* $Variant,)*
        }

        impl Operation {
            const ALL: &[Self] = &[$(Self::$Variant),*];

            /// Its name, such as `xor`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$Variant => $name,)* }
            }
        }
    };
}

operations! {
    /// A product in the field, or in the group.
    Product "product",
    /// A square in the field.
    Square "square",
    /// A Frobenius map.
    Frobenius "frobenius",
    /// A product in GF(p).
    SubfieldMul "subfield_mul",
    /// A sum or a difference in GF(p).
    SubfieldAdd "subfield_add",
    /// A shift of a polynomial, for each element's length that it has: López and Dahab's SHIFT.
    ElementShift "element_shift",
    /// One pass of a reduction's loop.
    Pass "pass",
    /// A carry-less product of two words. One that is made in software has its parts counted too.
    MulGf2 "mulgf2",
    /// An exclusive or of words.
    Xor "xor",
    /// An and of words.
    And "and",
    /// An or of words.
    Or "or",
    /// A shift of a word.
    Shift "shift",
    /// Reading a word from a table of products or squares.
    Lookup "lookup",
    /// An integer product of words.
    Mul "mul",
    /// An integer sum or difference.
    Add "add",
    /// An integer division.
    Div "div",
}

/// Methods that do an operation and count it.
macro_rules! counted {
    ($($name:ident $Operation:ident $op:tt $Other:ty;)*) => {$(
        #[doc(hidden)]
        #[inline(always)]
        fn $name<T: Unsigned>(&self, a: T, b: $Other) -> T {
            self.count(Operation::$Operation, 1);
            a $op b
        }
    )*};
}

/// What an algorithm tells of its work. `()` ignores it all.
pub trait Counter {
    /// Notes that `operation` was done this many times.
    #[inline(always)]
    fn count(&self, _operation: Operation, _times: u64) {}

    /// Notes that what follows belongs to this step of the paper's listing.
    #[inline(always)]
    fn step(&self, _name: &'static str) {}

    /// Is asked between the products of a power whether to go on.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`](crate::Error::Interrupted), to stop.
    #[inline(always)]
    fn poll(&self) -> Result<()> {
        Ok(())
    }

    counted! {
        xor Xor ^ T; and And & T; or Or | T; shl Shift << usize; shr Shift >> usize;
        mul Mul * T; add Add + T; sub Add - T;
    }
}

impl Counter for () {}

/// How often each [`Operation`] was done.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Counts([Cell<u64>; Operation::ALL.len()]);

impl Counts {
    /// No operations yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The count of one operation.
    pub fn get(&self, operation: Operation) -> u64 {
        self.0[operation as usize].get()
    }

    /// The operations that were done at all, from the largest down.
    pub fn iter(&self) -> impl Iterator<Item = (Operation, u64)> {
        Operation::ALL
            .iter()
            .map(|&operation| (operation, self.get(operation)))
            .filter(|pair| pair.1 > 0)
    }
}

impl Counter for Counts {
    #[inline(always)]
    fn count(&self, operation: Operation, times: u64) {
        self.0[operation as usize].update(|count| count + times);
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A counter that also asks a monitor whether to go on.
pub(crate) struct Watched<'a, C> {
    pub counter: C,
    pub monitor: carryless_field::Monitor<'a>,
}

impl<C: Counter> Counter for Watched<'_, C> {
    #[inline(always)]
    fn count(&self, operation: Operation, times: u64) {
        self.counter.count(operation, times);
    }

    #[inline(always)]
    fn step(&self, name: &'static str) {
        self.counter.step(name);
    }

    fn poll(&self) -> Result<()> {
        let answer = (self.monitor)(carryless_field::Progress::new(0, None));
        answer.continue_value().ok_or(crate::Error::Interrupted)
    }
}
