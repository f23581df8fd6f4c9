//! Picks the form of the lanes for a back end.

/// Runs `$body` with `$lanes` bound to the [`Lanes`](super::lanes::Lanes) of a [`Kernel`](super::Kernel). The body
/// is compiled once for each form.
macro_rules! with_lanes {
    ($kernel:expr, |$lanes:ident| $body:expr) => {{
        #[cfg(simd_x86)]
        let is_done = $crate::ntt::avx2::Avx2Lanes::enter(
            $kernel.backend,
            &$kernel.prime,
            #[inline(always)]
            |$lanes| $body,
        );
        #[cfg(not(simd_x86))]
        let is_done = false;
        if !is_done {
            let $lanes = $crate::ntt::portable::PortableLanes::new(&$kernel.prime);
            $body
        }
    }};
}
pub(super) use with_lanes;

/// Whether all eight lanes are in one register, which makes transforms pay sooner.
pub fn has_wide_lanes(backend: crate::Backend) -> bool {
    cfg_select! {
        simd_x86 => { backend.has_avx2() }
        _ => {
            let _ = backend;
            false
        }
    }
}
