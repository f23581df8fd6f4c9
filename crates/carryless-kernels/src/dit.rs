//! Arm's bit for data-independent timing.
//!
//! From Armv8.4 on, an instruction is promised to take the same time on all data only while the thread's DIT bit is set (Arm
//! Architecture Reference Manual, "About PSTATE.DIT"). On Apple's CPUs the bit also stops a prefetcher that follows whatever
//! looks like a pointer. On any other CPU all of this compiles to nothing.

/// Keeps the bit set until it is dropped, and then leaves it as it was found. It belongs to one thread.
#[must_use]
pub struct DataIndependent {
    #[cfg(simd_arm)]
    was_clear: bool,
    of_this_thread: core::marker::PhantomData<*const ()>,
}

impl DataIndependent {
    /// Sets the bit, if the CPU has one. That costs little if it is set already.
    #[inline(always)]
    pub fn start() -> Self {
        Self {
            #[cfg(simd_arm)]
            was_clear: arm::replace(true) == Some(false),
            of_this_thread: core::marker::PhantomData,
        }
    }

    /// The bit, if the CPU has one.
    pub fn is_set() -> Option<bool> {
        cfg_select! {
            simd_arm => { arm::read() }
            _ => { None }
        }
    }
}

#[cfg(simd_arm)]
impl Drop for DataIndependent {
    #[inline]
    fn drop(&mut self) {
        if self.was_clear {
            arm::replace(false);
        }
    }
}

/// The register is named by its number, which any assembler takes. No block is `nomem`, so no load of a secret moves past one.
#[cfg(simd_arm)]
#[allow(unsafe_code)]
mod arm {
    use core::arch::asm;

    const DIT_BIT: u64 = 1 << 24;

    #[inline]
    pub fn read() -> Option<bool> {
        crate::simd::is_detected!("dit").then(|| {
            let register: u64;
            // SAFETY: the CPU has just been seen to have the register.
            unsafe {
                asm!("mrs {}, s3_3_c4_c2_5", out(reg) register, options(nostack, preserves_flags))
            };
            register & DIT_BIT != 0
        })
    }

    /// Returns the bit as it was.
    #[inline]
    pub fn replace(is_set: bool) -> Option<bool> {
        let was_set = read()?;
        if was_set != is_set {
            // SAFETY: the register exists, and changes nothing but timing. The barriers keep later instructions from starting
            // before the change.
            unsafe {
                asm!(
                    "msr s3_3_c4_c2_5, {}", "dsb nsh", "isb",
                    in(reg) u64::from(is_set) * DIT_BIT,
                    options(nostack, preserves_flags),
                );
            }
        }
        Some(was_set)
    }
}
