//! Compiles the adapters in `peers/` and links the libraries behind them.

fn main() {
    println!("cargo::rerun-if-changed=peers");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .warnings_into_errors(true)
        .files(
            ["peer", "ntl", "openssl", "openssl_curves", "openssl_groups", "flint", "pari"]
                .map(|name| format!("peers/{name}.cpp")),
        )
        .compile("peers");
    for library in ["ntl", "crypto", "flint", "pari", "gmp"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
