//! `carryless roots`.

use std::io::Write;

use anyhow::Result;
use carryless::Backend;
use serde_json::json;

use crate::notation::{OutputFormat, element_text};
use crate::polynomial_input::PolynomialInput;
use crate::progress::Activity;
use crate::report::polynomial_json;

/// Find the roots of a polynomial in its field
///
/// Each root has a line, in the order of their integer forms, and there is no line if there is no
/// root. A repeated root has its multiplicity in a comment, which `carryless eval -` skips.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless roots --field aes 'y^3 + 1'
  carryless roots --field 2^255-19 --json 'x^2 + 1'
  carryless roots --field ghash - < polynomial.txt")]
pub struct Roots {
    #[command(flatten)]
    input: PolynomialInput,

    /// How to write roots
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<OutputFormat>,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Roots {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let polynomial = self.input.read("roots", backend)?;
        let activity = Activity::start("finding roots");
        let roots = polynomial.roots_monitored_vartime(&|progress| activity.report(progress))?;
        drop(activity);
        let roots = roots.iter().map(|(root, count)| (element_text(root, self.format), count));
        if self.json {
            let mut report = polynomial_json(&polynomial);
            report["roots"] =
                roots.map(|(root, count)| json!({"root": root, "multiplicity": count})).collect();
            return Ok(writeln!(out, "{report:#}")?);
        }
        for (root, count) in roots {
            match count {
                1 => writeln!(out, "{root}")?,
                _ => writeln!(out, "{root}  # multiplicity {count}")?,
            }
        }
        Ok(())
    }
}
