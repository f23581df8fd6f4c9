//! The polynomial that `factor` and `roots` work on, and its field.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use carryless::{Backend, Polynomial, PolynomialRing, parse_field_order};

use crate::input::Inputs;
use crate::lines::Lines;
use crate::notation::{line_content, refuse_misspelt_option};
use crate::progress::Activity;
use crate::ring_options::RingOptions;

/// The longest polynomial takes this many bytes in hex, with some room for line breaks.
const MAX_TEXT: usize = 5 << 28;

#[derive(clap::Args)]
pub struct PolynomialInput {
    /// The field of the coefficients, as for `eval`, or a bare prime p for GF(p). The default is GF(2)
    #[arg(long, value_name = "FIELD")]
    field: Option<String>,

    /// The modulus of that field, as for `eval`
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    modulus: Option<String>,

    /// The polynomial, or - to read it from standard input
    ///
    /// It is an expression with + - * ^ and brackets. Over a prime field the variable is any one
    /// letter. Over a larger field it is y, and x is the field's. Over GF(2) it may also be hex or
    /// binary with its top bit, or falling exponents as in 8,4,3,1,0.
    #[arg(allow_hyphen_values = true)]
    polynomial: String,
}

impl PolynomialInput {
    pub fn read(&self, subcommand: &str, backend: Backend) -> Result<Polynomial> {
        refuse_misspelt_option(&self.polynomial, subcommand)?;
        let options =
            RingOptions::of_field(self.field.as_deref().map(spell_out), self.modulus.clone());
        ensure!(
            self.modulus.is_none()
                || self.field.as_deref().is_none_or(|field| spell_out(field) == field),
            "with --modulus, give the degree too, as in `--field 3^2 --modulus 'x^2 + 1'`"
        );
        let field = options.or_field(options.is_empty().then_some("GF(2)")).open_field(backend)?;
        let text = if self.polynomial == "-" { &standard_input()? } else { &self.polynomial };
        let _activity = Activity::start("reading");
        PolynomialRing::new(field).parse(text).map_err(|error| {
            match Path::new(&self.polynomial).is_file() {
                true => {
                    anyhow!("to read the polynomial from a file, write `- < {}`", self.polynomial)
                }
                false => error.into(),
            }
        })
    }
}

/// Elsewhere a small number is refused, as it could be a degree. Here a prime is an order, as polynomials are
/// mostly over GF(p).
fn spell_out(field: &str) -> String {
    let is_prime = |p: u32| parse_field_order(&format!("GF({p})")).is_ok_and(|(_, m)| m == 1);
    if field.parse().is_ok_and(is_prime) { format!("GF({field})") } else { field.into() }
}

/// All the lines as one, without their comments.
fn standard_input() -> Result<String> {
    const UNREADABLE: &str = "cannot read standard input";
    let source = io::BufReader::new(Inputs::default().open("-".as_ref())?);
    let mut lines = Lines::new(source, MAX_TEXT).context(UNREADABLE)?;
    let (mut text, mut number) = (String::new(), 0u64);
    while let Some(block) = lines.next_block().context(UNREADABLE)? {
        ensure!(
            text.len() + block.len() <= MAX_TEXT,
            "the text is longer than the limit of 1.25 GiB"
        );
        for line in block.split('\n') {
            number += 1;
            let line = line_content(line).with_context(|| format!("line {number}"))?;
            ensure!(
                continues(&text, line),
                "line {number} does not continue the polynomial before it: give only one, and break \
                 its lines beside a sign such as +"
            );
            text.extend([if text.is_empty() || line.is_empty() { "" } else { " " }, line]);
        }
    }
    ensure!(!text.is_empty(), "standard input holds no polynomial");
    Ok(text)
}

/// Whether `line` can go on from `text`. Otherwise `x + 1` and `x^2` would be read as `x + 1*x^2`.
fn continues(text: &str, line: &str) -> bool {
    let ends_term = text.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    let starts_term = line.starts_with(|c: char| c.is_alphanumeric() || c == '(');
    // Hex and lists of exponents have no signs to break at.
    let is_digits =
        |part: &str| part.chars().all(|c| c.is_ascii_hexdigit() || ":,] \t".contains(c));
    !ends_term || !starts_term || is_digits(line)
}
