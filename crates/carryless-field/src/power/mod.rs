//! Powers g^e, written once for every field and ring.
//!
//! The methods share these terms:
//!
//! - A *giant step* raises an element to a power q that the ring makes cheap. In GF(p^m) modulo a
//!   binomial, q is a power of p and the step is a Frobenius map. Other rings have no giant step.
//! - The *segments* of an exponent are its digits in base q: e = e₀ + e₁·q + e₂·q² + …. In a ring
//!   with no giant step, the whole exponent is one segment.
//! - A *window* is a run of adjacent bits of a segment. Its value indexes a table of powers of g.
//! - A *scan* reads every entry of a table to fetch one, so that a secret index does not leak.
//! - A ring has several *lanes* if it can do that many products in the time of one.
//! - A *leap* does many squarings in the time of a few. Binary fields of moderate size have one.
//!
//! | Module | Method | Exponent |
//! |---|---|---|
//! | `fixed_window` | windows of one width | secret, or public with several segments |
//! | `batched` | 16 look-ups at a time, by byte shuffles | secret |
//! | `sliding_window` | windows that skip zeros | public, with one segment |
//! | `fixed_base` | a `comb` whose tables are kept for one base | secret or public |
//!
//! `choose` picks among the first three, and [`PowerTable`] is the public form of the last.

mod batched;
mod choose;
mod column;
mod comb;
mod element;
mod fixed_base;
mod fixed_window;
mod sliding_window;
mod table;
mod window;

pub(crate) use choose::pow_each;
pub use choose::{pow, pow_vartime};
pub use fixed_base::{Budget, FixedBase};
pub use table::PowerTable;
