//! Names the kinds of target, so that the source spells each condition once.

fn main() {
    let cfg = |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("FEATURE").split(',').any(|enabled| enabled == feature);
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(simd, simd_x86, simd_arm)");
    // These CPUs have no multiply with a result of 64 bits, or one whose time depends on its operands.
    println!("cargo::rustc-check-cfg=cfg(short_multiplier)");
    let target = std::env::var("TARGET").unwrap_or_default();
    if ["thumbv6m", "thumbv7m", "thumbv8m.base"].iter().any(|prefix| target.starts_with(prefix)) {
        println!("cargo::rustc-cfg=short_multiplier");
    }
    // Soft-float targets, such as those of operating-system kernels, have no vector registers.
    let family = match cfg("ARCH").as_str() {
        "x86_64" if has("sse2") => "simd_x86",
        "aarch64" if has("neon") && cfg("ENDIAN") == "little" => "simd_arm",
        _ => return,
    };
    println!("cargo::rustc-cfg=simd");
    println!("cargo::rustc-cfg={family}");
}
