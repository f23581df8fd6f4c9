//! Searches for the default modulus of every degree and writes the table that the library ships.
//!
//! ```sh
//! cargo run --release -p carryless-field --example default_moduli > table.bin
//! mv table.bin crates/carryless-field/src/binary/default_moduli.bin
//! ```
//!
//! `default_moduli.rs`, beside the table, describes the format.

use std::error::Error;
use std::io::Write;

use carryless_field::{IrreducibleSearch, MAX_DEFAULT_DEGREE};

fn main() -> Result<(), Box<dyn Error>> {
    let mut table = Vec::new();
    for degree in 2..=MAX_DEFAULT_DEGREE {
        let modulus = IrreducibleSearch::new(degree).lowest_weight()?;
        let entry = match modulus.exponents().collect::<Vec<_>>()[..] {
            [_, k, 0] => k,
            [_, a, b, c, 0] => {
                0x8000 + (a - 1) * (a - 2) * (a - 3) / 6 + (b - 1) * (b - 2) / 2 + (c - 1)
            }
            _ => return Err(format!("{modulus} has neither three terms nor five").into()),
        };
        table.extend(u16::try_from(entry)?.to_le_bytes());
        if degree % 500 == 0 {
            eprintln!("{modulus}");
        }
    }
    Ok(std::io::stdout().write_all(&table)?)
}
