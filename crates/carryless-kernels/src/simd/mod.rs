//! Vector registers with a carry-less multiplier, behind one safe interface.
//!
//! A vector is a number of *lanes* of 128 bits, and a lane has a low and a high word. A *token*
//! stands for an instruction set, and only CPU detection makes one. Making a vector takes a token,
//! so a vector's existence proves that its instructions can run. That is why each intrinsic here is
//! sound.
//!
//! Code that uses vectors must be inlined into [`Cpu::enter`], [`Cpu::run`] or [`Cpu::apply`].
//! Otherwise it is still right, but each intrinsic becomes a call.
//!
//! A new instruction set takes a token in `tokens.rs`, a file like `avx2.rs`, its lines in
//! `backend.rs`, and a line `has_kernels!` in `binary/vector/variants.rs`. For more than two lanes,
//! see the list in `binary/vector/mod.rs`.

#[cfg(simd_x86)]
mod avx2;
#[cfg(simd_x86)]
mod avx512;
mod compiled;
mod cpu;
#[cfg(simd_x86)]
mod instruction;
#[cfg(simd_arm)]
mod neon;
#[cfg(simd_x86)]
mod sse;
mod tokens;
mod vector;

#[cfg(simd_x86)]
pub(crate) use avx512::{Zmm, opaque as opaque_zmm};
pub(crate) use compiled::{Compiled, CompiledOperation};
pub(crate) use cpu::{Cpu, Operation, Routine, align_stack};
#[cfg(simd_x86)]
pub(crate) use instruction::instruction;
#[cfg(simd_arm)]
pub(crate) use tokens::Pmull;
#[cfg(simd_x86)]
pub(crate) use tokens::{Avx2, Avx512, Pclmulqdq, Vpclmulqdq};
pub(crate) use tokens::{Clmul128, is_detected};
pub(crate) use vector::{HIGH_HIGH, HIGH_LOW, LOW_HIGH, LOW_LOW, MAX_LANES, Vector, intrinsic};
