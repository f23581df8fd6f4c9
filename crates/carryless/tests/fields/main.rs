//! Fields and rings, through the public API.

mod exhaustive;
mod irreducibility;
mod known_values;
mod laws;
mod moduli;
mod notation;
mod odd;
mod powers;
mod reference;
#[path = "../support/shared.rs"]
mod shared;
mod suite;
mod vectors;
