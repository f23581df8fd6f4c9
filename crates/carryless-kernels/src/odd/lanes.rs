//! Arithmetic modulo p on each coefficient of a slice, written once for any width of register.

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::coefficient::Coefficient;

/// Arithmetic modulo p on [`Lanes::COUNT`] coefficients at once. Results are below p.
pub(super) trait Lanes: Copy {
    type Coefficient: Coefficient;
    type Vector: Pod;
    const COUNT: usize;

    fn splat(self, coefficient: Self::Coefficient) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a·b/R, where a may be p or more. A *scaled* b, which is b·R, makes that the plain product.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The first `COUNT` coefficients.
    #[inline(always)]
    fn load(self, coefficients: &[Self::Coefficient]) -> Self::Vector {
        pod_read_unaligned(cast_slice(&coefficients[..Self::COUNT]))
    }

    #[inline(always)]
    fn store(self, coefficients: &mut [Self::Coefficient], vector: Self::Vector) {
        cast_slice_mut(&mut coefficients[..Self::COUNT])
            .copy_from_slice(bytemuck::bytes_of(&vector));
    }

    /// Updates as many whole vectors as there are.
    #[inline(always)]
    fn update_vectors<U: Update>(
        self,
        values: &mut [Self::Coefficient],
        others: &[Self::Coefficient],
        factors: [Self::Coefficient; 2],
    ) {
        let factors = [self.splat(factors[0]), self.splat(factors[1])];
        let (others, mut done) = (&others[..values.len()], 0);
        while values.len() - done >= Self::COUNT {
            let (value, other) = (self.load(&values[done..]), self.load(&others[done..]));
            self.store(&mut values[done..], U::apply(self, value, other, factors));
            done += Self::COUNT;
        }
    }
}

/// A rule that makes a new value from the old one, another one, and two scaled factors.
pub(super) trait Update {
    fn apply<L: Lanes>(_: L, _: L::Vector, _: L::Vector, _: [L::Vector; 2]) -> L::Vector;
}

macro_rules! updates {
    ($($Name:ident: |$lanes:ident, $value:pat_param, $other:ident, $factors:pat_param| $new:expr;)*) => {$(
        pub(super) enum $Name {}

        impl Update for $Name {
            #[inline(always)]
            fn apply<L: Lanes>(
                $lanes: L,
                $value: L::Vector,
                $other: L::Vector,
                $factors: [L::Vector; 2],
            ) -> L::Vector {
                $new
            }
        }
    )*};
}

updates! {
    Add: |lanes, value, other, _| lanes.add(value, other);
    Sub: |lanes, value, other, _| lanes.sub(value, other);
    MulByScaled: |lanes, value, other, _| lanes.mul(value, other);
    SetToMultiple: |lanes, _, other, [f, _]| lanes.mul(other, f);
    AddMultiple: |lanes, value, other, [f, _]| lanes.add(value, lanes.mul(other, f));
    Eliminate: |lanes, value, other, [f, g]| lanes.sub(lanes.mul(value, f), lanes.mul(other, g));
}
