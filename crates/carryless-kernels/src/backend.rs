//! The choice of instructions, made at run time.

use core::fmt;

use crate::portable::Portable;
#[cfg(simd)]
use crate::simd;

/// A set of kernels that this CPU can run. All back ends give identical results.
///
/// | Name | Needs |
/// |---|---|
/// | `vpclmulqdq` | x86-64 with AVX2 and 256-bit carry-less multiplication |
/// | `pclmulqdq` | x86-64 with 128-bit carry-less multiplication |
/// | `pmull` | 64-bit Arm with the cryptography extension |
/// | `portable64`, `portable32` | an integer multiplier of that width and of constant latency |
/// | `portable16` | nothing: in binary fields it uses no multiplier |
///
/// In odd characteristic the first three use AVX2 or NEON where the CPU has it, and every back end uses
/// the integer multiplier.
///
/// A bare-metal build holds only the portable back end that suits its CPU.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Isa);

/// Each vector variant holds a token that only CPU detection can make.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Isa {
    #[cfg(simd_x86)]
    TwoLanes(simd::TwoLanes),
    #[cfg(simd)]
    OneLane(simd::OneLane),
    Portable(Portable),
}

impl Backend {
    /// The fastest back end that this CPU can run.
    #[inline]
    pub fn fastest() -> Self {
        #[cfg(simd_x86)]
        if let Some(cpu) = simd::TwoLanes::detect() {
            return Self(Isa::TwoLanes(cpu));
        }
        #[cfg(simd)]
        if let Some(cpu) = simd::OneLane::detect() {
            return Self(Isa::OneLane(cpu));
        }
        Self(Isa::Portable(Portable::NATIVE))
    }

    /// Every back end that this CPU can run, the vector ones first.
    pub fn available() -> impl Iterator<Item = Self> {
        let vector: [Option<Isa>; _] = [
            #[cfg(simd_x86)]
            simd::TwoLanes::detect().map(Isa::TwoLanes),
            #[cfg(simd)]
            simd::OneLane::detect().map(Isa::OneLane),
        ];
        let portable = Portable::AVAILABLE.iter().copied().map(Isa::Portable);
        vector.into_iter().flatten().chain(portable).map(Self)
    }

    /// The back end of this name, in any case, if this CPU can run it.
    ///
    /// `portable` names the portable back end that suits this CPU.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("portable") {
            return Some(Self(Isa::Portable(Portable::NATIVE)));
        }
        Self::available().find(|backend| name.eq_ignore_ascii_case(backend.name()))
    }

    #[inline(always)]
    pub(crate) fn portable(self) -> Option<Portable> {
        match self.0 {
            Isa::Portable(portable) => Some(portable),
            #[cfg(simd)]
            _ => None,
        }
    }

    /// The portable back end, if it is one that works binary fields in limbs of 32 bits.
    #[inline(always)]
    pub(crate) fn narrow(self) -> Option<Portable> {
        self.portable().filter(|cpu| cpu.is_narrow())
    }

    /// Whether the CPU has AVX2, and this back end may use it.
    #[cfg(simd_x86)]
    #[inline(always)]
    pub(crate) fn has_avx2(self) -> bool {
        cpufeatures::new!(detection, "avx2");
        match self.0 {
            Isa::TwoLanes(_) => true,
            Isa::OneLane(_) => detection::get(),
            Isa::Portable(_) => false,
        }
    }

    /// The name that [`Backend::named`] takes.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(simd_x86)]
            Isa::TwoLanes(_) => simd::TwoLanes::NAME,
            #[cfg(simd)]
            Isa::OneLane(_) => simd::OneLane::NAME,
            Isa::Portable(portable) => portable.name(),
        }
    }
}

/// Evaluates `$body` with `$cpu` bound to the back end's token, whose type differs in each arm.
macro_rules! dispatch {
    ($backend:expr, |$cpu:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(simd_x86)]
            $crate::backend::Isa::TwoLanes($cpu) => $body,
            #[cfg(simd)]
            $crate::backend::Isa::OneLane($cpu) => $body,
            $crate::backend::Isa::Portable($cpu) => $body,
        }
    };
}
pub(crate) use dispatch;

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
