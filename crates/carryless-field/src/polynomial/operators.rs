//! The arithmetic operators of polynomials. Each takes values or references.

use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Rem, Sub, SubAssign};

use super::Polynomial;
use crate::{Error, Field};

/// Implements an operator by `$body`, which has references to the operands, and any assigning form of it.
macro_rules! operator {
    ($Op:ident $op:ident $(, $OpAssign:ident $op_assign:ident)? -> $Output:ty, |$a:ident, $b:ident| $body:expr) => {
        impl<F: Field> $Op<&Polynomial<F>> for &Polynomial<F> {
            type Output = $Output;
            #[track_caller]
            fn $op(self, $b: &Polynomial<F>) -> $Output {
                let $a = self;
                $body
            }
        }

        operator!($Op $op $Output, Polynomial<F>, Polynomial<F>);
        operator!($Op $op $Output, Polynomial<F>, &Polynomial<F>);
        operator!($Op $op $Output, &Polynomial<F>, Polynomial<F>);
        $(impl<F: Field, Other: core::borrow::Borrow<Polynomial<F>>> $OpAssign<Other> for Polynomial<F> {
            #[track_caller]
            fn $op_assign(&mut self, other: Other) {
                *self = (&*self).$op(other.borrow());
            }
        })?
    };
    ($Op:ident $op:ident $Output:ty, $Left:ty, $Right:ty) => {
        impl<F: Field> $Op<$Right> for $Left {
            type Output = $Output;
            #[track_caller]
            fn $op(self, other: $Right) -> $Output {
                <&Polynomial<F> as $Op<&Polynomial<F>>>::$op(&self, &other)
            }
        }
    };
}

#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

operator!(Add add, AddAssign add_assign -> Polynomial<F>, |a, b| {
    a.sibling(a.engine().add(&a.dense, or_panic(a.partner(b))))
});
operator!(Sub sub, SubAssign sub_assign -> Polynomial<F>, |a, b| {
    a.sibling(a.engine().sub(&a.dense, or_panic(a.partner(b))))
});
operator!(Mul mul, MulAssign mul_assign -> Polynomial<F>, |a, b| or_panic(a.checked_mul(b)));
operator!(Div div -> Result<Polynomial<F>, Error>, |a, b| {
    Ok(a.sibling(a.engine().quotient(&a.dense, &a.divisor(b)?)))
});
operator!(Rem rem -> Result<Polynomial<F>, Error>, |a, b| {
    Ok(a.sibling(a.engine().remainder(&a.dense, &a.divisor(b)?)))
});

impl<F: Field> Neg for &Polynomial<F> {
    type Output = Polynomial<F>;
    fn neg(self) -> Polynomial<F> {
        self.sibling(self.engine().negated(&self.dense))
    }
}

impl<F: Field> Neg for Polynomial<F> {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}
