//! What `map` and `basis` share: they apply a linear map to values, or else show its matrix.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::{AnyField, Matrix, Ring};
use serde_json::Value;

use crate::batch;
use crate::notation::OutputFormat;
use crate::report::{integer_json, write_report};

#[derive(clap::Args)]
pub struct Uses {
    /// The values, or - to read one from each line of standard input. With none, the matrix is shown
    #[arg(value_name = "VALUE")]
    values: Vec<String>,

    /// Go the other way
    #[arg(long)]
    pub inverse: bool,

    /// How to write elements
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<OutputFormat>,

    /// Write the matrix as JSON
    #[arg(long, conflicts_with = "values")]
    json: bool,
}

impl Uses {
    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    /// Writes a line for each value. None is written if one that is given as an argument fails.
    pub fn apply(
        &self,
        larger: &AnyField,
        map: impl Fn(&str) -> Result<String> + Sync,
        out: &mut impl Write,
    ) -> Result<()> {
        if self.values == ["-"] {
            return batch::run(map, crate::notation::longest_text(larger), out);
        }
        ensure!(!self.values.contains(&"-".into()), "- must be the only value");
        let results =
            self.values.iter().map(|value| map(value).with_context(|| format!("`{value}`")));
        Ok(writeln!(out, "{}", results.collect::<Result<Vec<_>>>()?.join("\n"))?)
    }

    /// Writes `report`, and then the matrix a row to a line.
    pub fn show(
        &self,
        mut report: Value,
        matrix: &Matrix<AnyField>,
        out: &mut impl Write,
    ) -> Result<()> {
        let [rows, columns] = matrix.shape();
        let row =
            |i| (0..columns).filter_map(move |j| matrix.get(i, j)).map(|entry| entry.to_integer());
        if self.json {
            let row_json = |i| row(i).map(|entry| integer_json(&entry)).collect::<Value>();
            report["matrix"] = (0..rows).map(row_json).collect();
            return write_report(&report, true, out);
        }
        write_report(&report, false, out)?;
        let width = (matrix.ring().characteristic() - 1u8).to_string().len();
        for i in 0..rows {
            let entries: Vec<_> = row(i).map(|entry| format!("{entry:>width$}")).collect();
            writeln!(out, "{:<11} {}", if i == 0 { "matrix" } else { "" }, entries.join(" "))?;
        }
        Ok(())
    }
}
