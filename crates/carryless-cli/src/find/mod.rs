//! `carryless find`.

mod element;
mod irreducible;
mod oef;

use std::io::Write;

use anyhow::Result;
use carryless::Backend;

#[derive(clap::Subcommand)]
pub enum Find {
    Irreducible(irreducible::Irreducible),
    Element(element::Element),
    Oef(oef::Oef),
}

impl Find {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        match self {
            Self::Irreducible(options) => options.run(backend, out),
            Self::Element(options) => options.run(backend, out),
            Self::Oef(options) => options.run(out),
        }
    }
}
