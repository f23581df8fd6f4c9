//! The back ends that tests run on.

use carryless::Backend;

/// Whether the CPU is one that `./check` emulates. Only for those does it name the fastest back end.
pub fn is_emulated() -> bool {
    std::env::var_os("CARRYLESS_TEST_FASTEST").is_some()
}

/// All that the CPU has. Under emulation, the portable ones for other widths of CPU are left out: they
/// are plain Rust that runs natively too, and they would take most of the time.
pub fn backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|&backend| {
        let is_portable = backend.name().starts_with("portable");
        !is_emulated() || !is_portable || Some(backend) == Backend::named("portable")
    })
}
