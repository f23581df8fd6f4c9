//! `carryless key`.

mod choice;
mod convert;
mod generate;
mod import;
mod parameters;
mod public;
mod show;
mod store;

use std::io::Write;

use anyhow::Result;
use carryless::{Backend, keyfile};

#[derive(clap::Subcommand)]
pub enum Key {
    Generate(generate::Generate),
    Public(public::Public),
    Show(show::Show),
    Convert(convert::Convert),
    Import(import::Import),
    Parameters(parameters::Parameters),
}

impl Key {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        match self {
            Self::Generate(generate) => generate.run(backend, out),
            Self::Public(public) => public.run(backend, out),
            Self::Show(show) => show.run(backend, out),
            Self::Convert(convert) => convert.run(backend, out),
            Self::Import(import) => import.run(backend, out),
            Self::Parameters(parameters) => parameters.run(backend, out),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Encoding {
    Pem,
    Der,
}

impl From<Encoding> for keyfile::Encoding {
    fn from(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Pem => Self::Pem,
            Encoding::Der => Self::Der,
        }
    }
}
