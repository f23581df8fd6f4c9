//! `carryless find`.

use std::io::Write;

use anyhow::{Context, Result};
use carryless::rand_core::SeedableRng;
use carryless::{Backend, BinaryPolynomial, IrreducibleSearch, MAX_DEFAULT_DEGREE};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::describe::modulus_json;
use crate::progress::Activity;

#[derive(clap::Subcommand)]
pub enum Find {
    Irreducible(Irreducible),
}

/// Find an irreducible polynomial over GF(2)
///
/// That is the trinomial with the smallest middle term, or else the least pentanomial. Above degree
/// 10,000, or with --random, the time grows as the cube of the degree.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless find irreducible --degree 2048
  carryless find irreducible --degree 1024 --random --seed 7 --format hex")]
pub struct Irreducible {
    /// The degree, from 1 to 131072
    #[arg(long)]
    degree: u32,

    /// Draw a random one, which is almost surely dense
    #[arg(long)]
    random: bool,

    /// Make --random repeatable
    #[arg(long, requires = "random")]
    seed: Option<u64>,

    /// How to write the polynomial
    #[arg(long, value_enum, ignore_case = true, default_value = "poly", conflicts_with = "json")]
    format: ModulusFormat,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModulusFormat {
    /// x^8 + x^4 + x^3 + x + 1
    Poly,
    /// 0x11b
    Hex,
}

impl Find {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let Self::Irreducible(options) = self;
        let modulus = options.search(backend)?;
        match options.format {
            _ if options.json => writeln!(out, "{:#}", modulus_json(&modulus)),
            ModulusFormat::Poly => writeln!(out, "{modulus}"),
            ModulusFormat::Hex => writeln!(out, "{modulus:#x}"),
        }?;
        Ok(())
    }
}

impl Irreducible {
    fn search(&self, backend: Backend) -> Result<BinaryPolynomial> {
        let activity = Activity::start("searching");
        let monitor = |progress| activity.report(progress);
        let search =
            IrreducibleSearch::new(self.degree).with_backend(backend).with_monitor(&monitor);
        Ok(if self.random {
            let mut rng = match self.seed {
                Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed),
                None => Xoshiro256PlusPlus::try_from_rng(&mut getrandom::SysRng)
                    .context("the system gave no random numbers")?,
            };
            search.random(&mut rng)
        } else if self.degree <= MAX_DEFAULT_DEGREE {
            BinaryPolynomial::default_modulus(self.degree)
        } else {
            search.lowest_weight()
        }?)
    }
}
