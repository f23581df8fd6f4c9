//! `carryless factor`.

use std::io::Write;

use anyhow::Result;
use carryless::{Backend, Gf2, Polynomial, PolynomialRing};
use serde_json::{Value, json};

use crate::notation::element_text;
use crate::polynomial_input::PolynomialInput;
use crate::progress::Activity;
use crate::report::polynomial_json;

/// Factor a polynomial into irreducible ones
///
/// The result is a product that can be read back: any leading coefficient, and then powers of monic
/// factors, from the lowest degree. The time grows about as the square of the degree.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless factor 0x10004820009
  carryless factor --field 3 'x^9 - x^3'
  carryless factor --field aes --json 'y^4 + x*y + 1'
  carryless factor --field ghash - < polynomial.txt")]
pub struct Factor {
    #[command(flatten)]
    input: PolynomialInput,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Factor {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let polynomial = self.input.read("factor", backend)?;
        let activity = Activity::start("factoring");
        let found = polynomial.factor_monitored_vartime(&|progress| activity.report(progress))?;
        drop(activity);
        if !self.json {
            return Ok(writeln!(out, "{found}")?);
        }
        let mut report = polynomial_json(&polynomial);
        report["leading_coefficient"] =
            element_text(&polynomial.leading_coefficient(), None).into();
        report["irreducible"] = matches!(found.factors[..], [(_, 1)]).into();
        let over_gf2 = PolynomialRing::new(Gf2);
        let factor_json = |(factor, multiplicity): &(Polynomial, u32)| -> Value {
            let mut entry = json!({
                "factor": factor.to_string(),
                "degree": factor.degree(),
                "multiplicity": multiplicity,
            });
            if let Ok(bits) = factor.in_ring(&over_gf2) {
                entry["hex"] = format!("{bits:#x}").into();
            }
            entry
        };
        report["factors"] = found.factors.iter().map(factor_json).collect();
        Ok(writeln!(out, "{report:#}")?)
    }
}
