//! What the subcommands that read expressions and write elements share.

use anyhow::{Result, ensure};
use carryless::{Element, Format, Ring};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum OutputFormat {
    /// 0xb (the default for p = 2)
    Hex,
    /// 11
    Int,
    /// x^3 + x + 1 (the default for odd p)
    Poly,
    /// [1, 1, 0, 1], from the constant term up
    Coeffs,
}

pub fn element_text<R: Ring>(value: &Element<R>, format: Option<OutputFormat>) -> String {
    match format {
        None => value.to_string(),
        Some(OutputFormat::Hex) if value.ring().small_characteristic() == Some(2) => {
            value.to_string()
        }
        Some(OutputFormat::Hex) => value.display(Format::Hex).to_string(),
        Some(OutputFormat::Int) => value.display(Format::Integer).to_string(),
        Some(OutputFormat::Poly) => value.display(Format::Polynomial).to_string(),
        Some(OutputFormat::Coeffs) => value.display(Format::Coefficients).to_string(),
    }
}

/// The most bytes in the text of an element, which is a polynomial with every term.
pub fn longest_text(ring: &impl Ring) -> usize {
    format!(" + {}*x^{}", ring.characteristic(), ring.degree()).len() * ring.degree() as usize
}

/// An expression may start with a minus sign, so a misspelt option is taken for one.
pub fn refuse_misspelt_option(expression: &str, subcommand: &str) -> Result<()> {
    let start = expression.strip_prefix("--").and_then(|rest| rest.split('=').next());
    let is_option = start
        .is_some_and(|name| name.len() > 1 && name.chars().all(|c| c.is_alphabetic() || c == '-'));
    ensure!(!is_option, "`{expression}` is not an option; see `carryless {subcommand} --help`");
    Ok(())
}

/// A line without its `#` comment and the space round it.
pub fn line_content(line: &str) -> Result<&str> {
    ensure!(
        !line.contains('\0'),
        "the input is binary, or UTF-16 with no byte-order mark; save it as UTF-8"
    );
    let expression = line.split_once('#').map_or(line, |(expression, _)| expression);
    ensure!(
        !expression.contains(char::REPLACEMENT_CHARACTER),
        "the line is not UTF-8; save it as that"
    );
    Ok(expression.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))
}
