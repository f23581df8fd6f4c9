//! Runs the Rust examples in the manual. A published crate cannot, as its package lacks those files.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/install.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/odd-fields.md")]
#[doc = include_str!("../../../docs/prime-fields.md")]
#[doc = include_str!("../../../docs/matrices.md")]
#[doc = include_str!("../../../docs/polynomials.md")]
#[doc = include_str!("../../../docs/shamir.md")]
#[doc = include_str!("../../../docs/structure.md")]
#[doc = include_str!("../../../docs/curves.md")]
#[doc = include_str!("../../../docs/groups.md")]
#[doc = include_str!("../../../docs/gls254.md")]
#[doc = include_str!("../../../docs/dstu.md")]
#[doc = include_str!("../../../docs/papers.md")]
struct Examples;
