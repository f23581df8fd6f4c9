//! `carryless find irreducible`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::rand_core::SeedableRng;
use carryless::{Backend, IrreducibleSearch, Modulus, parse_field_order};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::effort::EffortOptions;
use crate::progress::Activity;
use crate::report::modulus_json;
use crate::ring_options::read_field;

/// Find an irreducible polynomial
///
/// Over GF(2) that is the trinomial with the smallest middle term, or else the least pentanomial.
/// Over GF(p) it is x^m - ω with the least ω, or else x^m + a*x^k + b with the least max(a, b), then
/// k, a and b, or else the least polynomial. Where there is no binomial, above degree 10,000, or with
/// --random, the time grows as the cube of the degree.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless find irreducible --degree 2048
  carryless find irreducible --degree 64 --primitive
  carryless find irreducible --degree 97 --characteristic 3
  carryless find irreducible --field 65437^64
  carryless find irreducible --degree 1024 --random --seed 7 --format hex")]
pub struct Irreducible {
    /// The degree, from 1 to 131072, or to 1024 in odd characteristic
    #[arg(long, required_unless_present = "field")]
    degree: Option<u32>,

    /// The prime p of the coefficients, such as 3 or 2^31-1
    #[arg(long, visible_alias = "prime", value_name = "P", default_value = "2")]
    characteristic: String,

    /// Both at once, as p^m
    #[arg(long, conflicts_with_all = ["degree", "characteristic"])]
    field: Option<String>,

    /// Take only a primitive one, which makes x a generator and gives a shift register its longest period
    #[arg(long)]
    primitive: bool,

    #[command(flatten)]
    effort: EffortOptions,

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ModulusFormat {
    /// x^8 + x^4 + x^3 + x + 1
    Poly,
    /// 0x11b, over GF(2) only
    Hex,
}

impl Irreducible {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let (p, degree) = self.order()?;
        ensure!(
            p == 2u8.into() || self.format == ModulusFormat::Poly,
            "a modulus has hex over GF(2) only"
        );
        if self.primitive {
            // The degree is checked before the power by it is taken.
            parse_field_order(&format!("{p:#x}^{degree}"))?;
            self.effort.factor(&p, degree)?;
        }
        let activity = Activity::start("searching");
        let monitor = |progress| activity.report(progress);
        let search =
            IrreducibleSearch::any(&p, degree).with_backend(backend).with_monitor(&monitor);
        let modulus = match (self.generator()?, self.primitive) {
            (Some(mut rng), false) => search.random(&mut rng),
            (Some(mut rng), true) => search.random_primitive(&mut rng),
            (None, false) => search.default_modulus(),
            (None, true) => search.primitive(),
        }?;
        drop(activity);
        Ok(match (&modulus, self.format) {
            _ if self.json => writeln!(out, "{:#}", modulus_json(&modulus)),
            (Modulus::Binary(modulus), ModulusFormat::Hex) => writeln!(out, "{modulus:#x}"),
            _ => writeln!(out, "{modulus}"),
        }?)
    }

    fn order(&self) -> Result<(carryless::BigUint, u32)> {
        let Some(degree) = self.degree else {
            let spec = read_field(self.field.as_deref().unwrap_or_default())?;
            return Ok((spec.characteristic, spec.degree));
        };
        let text = &self.characteristic;
        let order = parse_field_order(&format!("GF({text})"));
        let (p, power) = order.with_context(|| format!("`{text}` is not a characteristic"))?;
        ensure!(power == 1, "the characteristic {text} is not prime: it is {p}^{power}");
        Ok((p, degree))
    }

    fn generator(&self) -> Result<Option<Xoshiro256PlusPlus>> {
        let generator = || match self.seed {
            Some(seed) => Ok(Xoshiro256PlusPlus::seed_from_u64(seed)),
            None => Xoshiro256PlusPlus::try_from_rng(&mut getrandom::SysRng)
                .context("the system gave no random numbers"),
        };
        self.random.then(generator).transpose()
    }
}
