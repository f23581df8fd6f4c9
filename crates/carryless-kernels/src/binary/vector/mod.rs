//! The kernels for CPUs with a carry-less multiplier.
//!
//! A *block* is two words of a polynomial, which fill one lane. Lanes are used in two ways. Up to
//! nine words, each lane holds a block of a different element, and whole products stay in registers
//! (`in_registers`). Above that, a vector is a limb of consecutive blocks of one element (`limbs`).
//!
//! # The number of lanes
//!
//! The code is generic over `Vector::LANES`, except for these parts, which take one lane or two. With four lanes, `quarters`
//! takes the place of the first, `roots` and `lanes` use all four where they can, and the rest run on two.
//!
//! | Part | What it assumes |
//! |---|---|
//! | `base` | two lanes hold the two half-size products of a Karatsuba step, and ten words are at least three limbs |
//! | `roots` | two lanes hold the even and the odd half of a value. It is switched off for one, and has a loop of its own for four |
//! | `lanes` | a job that mixes its lanes has two |
//! | `divsteps` | an even number of word pairs is a whole number of vectors |

mod base;
mod columns;
mod divsteps;
mod fold;
mod in_registers;
mod lanes;
mod limbs;
mod quarters;
mod registers;
mod roots;
mod variants;

pub(super) use in_registers::InRegisters;
pub(super) use lanes::run_job;
pub(super) use variants::small_modulus;
