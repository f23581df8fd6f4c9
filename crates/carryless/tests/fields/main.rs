//! Fields and rings, through the public API.

mod any;
#[path = "../support/backends.rs"]
mod backends;
mod exhaustive;
mod extension;
mod interruption;
mod irreducibility;
mod known_values;
mod laws;
mod moduli;
mod notation;
mod odd;
mod powers;
mod prime;
mod reference;
mod runs;
#[path = "../support/shared.rs"]
mod shared;
mod suite;
mod vectors;
