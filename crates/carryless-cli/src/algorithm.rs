//! The options of `eval` that hand its products and powers to one of the papers' algorithms.

use std::fmt::Write;

use anyhow::{Context, Result};
use carryless::{Answer, Calculator, Element, Exponent, Ring, Substitute};
use carryless_papers::{Algorithm, Runner, Settings, WordProduct};

#[derive(clap::Args)]
#[command(next_help_heading = "The papers' algorithms")]
pub struct AlgorithmOptions {
    /// Make each product and power by this algorithm; `carryless papers --algorithms` lists them
    ///
    /// Bound values, single terms such as x^7, inverses and functions are left to the tuned engine.
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,

    /// The bits in its word: 8, 16, 32 or 64 [default: 32, or the fewest that hold an odd p]
    #[arg(long, value_name = "BITS", requires = "algorithm")]
    word: Option<u32>,

    /// How it multiplies two words, if it does [default: instruction]
    #[arg(long, value_name = "METHOD", requires = "algorithm", value_parser = WordProduct::ALL.map(WordProduct::name))]
    mulgf2: Option<String>,

    /// The bits in a window of Hamburg's powers [default: 4 for baby windows, 6 for sliding ones]
    #[arg(long, value_name = "BITS", requires = "algorithm")]
    window: Option<u32>,

    /// After each result, write the count of each operation on a line that starts with #
    #[arg(long, requires = "algorithm")]
    count: bool,
}

struct ByAlgorithm<'r, R>(Runner<'r, R>);

impl<'r, R: Ring> Substitute<'r, R> for ByAlgorithm<'r, R> {
    fn mul(&self, a: &Element<'r, R>, b: &Element<'r, R>) -> Result<Element<'r, R>, String> {
        self.0.mul(a, b).map_err(|error| error.to_string())
    }

    fn pow(&self, base: &Element<'r, R>, exponent: &Exponent) -> Result<Element<'r, R>, String> {
        self.0.pow(base, exponent).map_err(|error| error.to_string())
    }
}

impl AlgorithmOptions {
    /// The algorithm that was asked for, if any, with nothing counted yet.
    pub fn runner<'r, R: Ring>(&self, ring: &'r R) -> Result<Option<Runner<'r, R>>> {
        let Some(name) = &self.algorithm else { return Ok(None) };
        let algorithm = Algorithm::named(name).with_context(|| {
            format!("`{name}` is not an algorithm; see `carryless papers --algorithms`")
        })?;
        let mut settings = Settings::default();
        (settings.word, settings.window) = (self.word, self.window);
        settings.mulgf2 =
            self.mulgf2.as_deref().and_then(WordProduct::named).unwrap_or(settings.mulgf2);
        Ok(Some(
            Runner::new(algorithm, ring, settings).with_context(|| format!("cannot run {name}"))?,
        ))
    }

    /// The value of an expression, and what is to be written after it.
    pub fn evaluate<'r, R: Ring>(
        &self,
        ring: &'r R,
        calculator: &Calculator<'r, R>,
        expression: &str,
    ) -> Result<(Answer<'r, R>, String)> {
        let Some(runner) = self.runner(ring)?.map(ByAlgorithm) else {
            return Ok((calculator.answer(expression)?, String::new()));
        };
        let (value, mut counts) = (calculator.evaluate_with(expression, &runner)?, String::new());
        for (operation, count) in runner.0.counts().iter().filter(|_| self.count) {
            write!(counts, "\n# {} {count}", operation.name())?;
        }
        Ok((Answer::Element(value), counts))
    }
}
