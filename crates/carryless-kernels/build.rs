//! Names the targets that have vector kernels, so that the source spells each condition once.

fn main() {
    let cfg = |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    let has = |feature: &str| cfg("FEATURE").split(',').any(|enabled| enabled == feature);
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(simd, simd_x86, simd_arm)");
    // Soft-float targets, such as those of operating-system kernels, have no vector registers.
    let family = match cfg("ARCH").as_str() {
        "x86_64" if has("sse2") => "simd_x86",
        "aarch64" if has("neon") && cfg("ENDIAN") == "little" => "simd_arm",
        _ => return,
    };
    println!("cargo::rustc-cfg=simd");
    println!("cargo::rustc-cfg={family}");
}
