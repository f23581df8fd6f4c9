//! Times carryless beside its peers in one run, and checks that all give the same answers.

mod chart;
mod curves;
mod fields;
mod groups;
mod limit;
mod peers;
mod report;
mod rows;
mod scaling;
mod timing;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use carryless::Backend;
use clap::Parser;

use crate::report::Outcome;
use crate::rows::{Row, Work};

/// Times carryless beside NTL, OpenSSL, FLINT and PARI. Fails if an answer differs or a "must" is missed.
#[derive(Parser)]
struct Arguments {
    /// Run only the rows whose name contains one of these, such as "power 8192"
    filters: Vec<String>,

    /// Compare the answers and time nothing
    #[arg(long)]
    answers_only: bool,

    /// Draw the chart into this SVG file
    #[arg(long, conflicts_with = "answers_only")]
    chart: Option<PathBuf>,

    /// Show instead how cost grows with the degree, and how batches scale to two cores
    #[arg(long, exclusive = true)]
    scaling: bool,
}

fn main() -> Result<()> {
    let Arguments { filters, answers_only, chart, scaling } = Arguments::parse();
    if scaling {
        return scaling::run();
    }
    let wanted =
        |row: &Row| filters.is_empty() || filters.iter().any(|f| row.to_string().contains(f));
    let rows: Vec<_> = rows::all().into_iter().filter(wanted).collect();
    ensure!(!rows.is_empty(), "no row has such a name");
    let cycle_time = if answers_only { f64::NAN } else { limit::cycle_time() };
    if !answers_only {
        let (cpu, backend) = (cpu_name(), Backend::fastest());
        println!("{cpu}, {:.2} GHz, back end {backend}\n\n{}", 1.0 / cycle_time, report::header());
    }

    let mut outcomes = Vec::new();
    for row in rows {
        let Some(backend) = row.backend.map_or(Some(Backend::fastest()), Backend::named) else {
            eprintln!("{row}: this CPU does not have that back end");
            continue;
        };
        let times = match row.work {
            Work::Field(operation, modulus) => {
                fields::run(operation, modulus, backend, !answers_only)
            }
            Work::OddField(operation, field) => {
                fields::run_odd(operation, field, backend, !answers_only)
            }
            Work::Group(operation, name) => groups::run(operation, name, backend, !answers_only),
            Work::Curve(operation, name) => curves::run(operation, name, backend, !answers_only),
        };
        let limit = limit::cycles(row.work, backend).map(|cycles| cycles * cycle_time);
        let outcome = Outcome { row, limit, times: times.with_context(|| row.to_string())? };
        if !answers_only {
            println!("{}", outcome.line());
        }
        outcomes.push(outcome);
    }
    println!("\nAll libraries gave the same answers on {} rows.", outcomes.len());
    if let Some(path) = chart {
        chart::draw(&path, &outcomes)?;
    }
    let short = outcomes.iter().filter(|outcome| outcome.is_short()).count();
    ensure!(answers_only || short == 0, "{short} rows are short of their must");
    Ok(())
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let value =
        |key| info.lines().find(|line| line.starts_with(key))?.split_once(": ").map(|pair| pair.1);
    match (value("model name"), value("cpu family"), value("model\t")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        _ => std::env::consts::ARCH.into(),
    }
}
