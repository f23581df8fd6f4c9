//! `carryless eval`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::{Answer, Backend, Calculator, Ring};

use crate::algorithm::AlgorithmOptions;
use crate::batch;
use crate::effort::EffortOptions;
use crate::notation::{OutputFormat, element_text, longest_text, refuse_misspelt_option};
use crate::progress::Activity;
use crate::ring_options::RingOptions;

/// Evaluate an expression, or a stream of them
///
/// An expression has + - * / ^ **, brackets, x, and the functions inv, sqrt, issquare, trace, norm,
/// and frobenius(a) or frobenius(a, k); in GF(2^m) also halftrace and solve (a root of z^2 + z = c).
/// Exponents are integer expressions of any sign. Anywhere else an integer stands for the element
/// whose coefficients are its base-p digits, so in GF(2^m) 2*x means x^2, and not x + x.
///
/// order(a) is the multiplicative order, and log(a, b) the logarithm to the base b, or without b to
/// the least primitive element. They are integers: use them in exponents, or get them in decimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless eval --field aes '0x57 * 0x83'
  carryless eval --field 2^8192 '(x^77+x+1)^(3^5000)'
  carryless eval --modulus 'x^233 + x^74 + 1' 'a^e / b' a=0x1234 b='x^7+1' e=65537
  carryless eval --field 65437^64 --modulus 'x^64 - 2' '(x+1)^65537'
  carryless eval --field 2^255-19 'sqrt(-1)'
  carryless eval --field aes 'log(0x10, 4)'
  carryless eval --field 2^1024 - < expressions.txt
  carryless eval --field 2^163 --algorithm lopez-dahab-comb --word 16 --count 'a*b' a=x^162+1 b=7")]
pub struct Eval {
    #[command(flatten)]
    ring: RingOptions,

    /// How to write results
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<OutputFormat>,

    /// The expression, or - to read one from each line of standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,

    /// Values for the names in the expression
    #[arg(value_name = "NAME=VALUE")]
    bindings: Vec<String>,

    #[command(flatten)]
    effort: EffortOptions,

    #[command(flatten)]
    algorithm: AlgorithmOptions,
}

impl Eval {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        refuse_misspelt_option(&self.expression, "eval")?;
        ensure!(
            !self.expression.contains('='),
            "the expression must come before `{}`",
            self.expression
        );
        let ring = &self.ring.open(backend)?;
        self.algorithm.runner(ring)?;
        let effort = self.effort.supply(&ring.characteristic(), ring.degree())?;
        let activity = Activity::start("evaluating");
        let monitor = |progress| activity.report(progress);
        let mut calculator = Calculator::new(ring).with_effort(effort.with_monitor(&monitor));
        for binding in &self.bindings {
            let (name, value) = binding.split_once('=').with_context(|| {
                format!(
                    "`{binding}` is not NAME=VALUE; put quotes around an expression with spaces"
                )
            })?;
            let name = name.trim();
            calculator.bind(name, value).with_context(|| format!("cannot bind `{name}`"))?;
        }
        let evaluate = |expression: &str| {
            let (value, counts) = self.algorithm.evaluate(ring, &calculator, expression)?;
            Ok(match value {
                Answer::Element(element) => element_text(&element, self.format),
                Answer::Integer(integer) => integer.to_string(),
            } + &counts)
        };
        if self.expression == "-" {
            activity.end();
            return batch::run(evaluate, longest_text(ring), out);
        }
        let result = evaluate(&self.expression)?;
        activity.end();
        Ok(writeln!(out, "{result}")?)
    }
}
