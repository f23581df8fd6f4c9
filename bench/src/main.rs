//! Times carryless beside its peers in one run, and checks that all give the same answers.

mod bouncy_castle;
mod chart;
mod curves;
mod dstu;
mod fields;
mod gls254;
mod groups;
mod growth;
mod headline;
mod limit;
mod logarithms;
mod manual;
mod matrices;
mod peers;
mod polynomials;
mod primes;
mod report;
mod results;
mod rows;
mod scaling;
mod timing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use carryless::Backend;
use clap::Parser;

use crate::results::{Outcome, Run};
use crate::rows::{Row, Work};
use crate::timing::Times;

/// A row that seems slower than in a saved run is timed up to this often, in case the machine was busy.
const ATTEMPTS: usize = 3;

/// Times carryless beside the strongest other libraries. Fails if an answer differs or a "must" is missed.
#[derive(Parser)]
struct Arguments {
    /// Run only the rows whose name contains one of these, such as "power 8192"
    filters: Vec<String>,

    /// Compare the answers and time nothing
    #[arg(long, conflicts_with_all = ["save", "load", "compare", "chart", "docs"])]
    answers_only: bool,

    /// Save the results in this JSON file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Take the results from a saved run, and time nothing
    #[arg(long, value_name = "FILE", conflicts_with = "filters")]
    load: Option<PathBuf>,

    /// Compare our own times with a saved run's, and fail if a row is more than a tenth slower
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,

    /// Draw the chart into this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Write the tables in docs/performance.md, and the chart. With the filter "polynomial", "logarithm", "DSTU" or "GLS254", write only that table
    #[arg(long)]
    docs: bool,

    /// Time polynomials of many degrees instead, and draw docs/polynomials.svg
    #[arg(long, exclusive = true)]
    polynomial_chart: bool,

    /// Show instead how cost grows with the degree, and how batches scale to two cores
    #[arg(long, exclusive = true)]
    scaling: bool,
}

fn main() -> Result<()> {
    let Arguments {
        filters,
        answers_only,
        save,
        load,
        compare,
        chart,
        docs,
        polynomial_chart,
        scaling,
    } = Arguments::parse();
    if scaling {
        return scaling::run();
    }
    if polynomial_chart {
        peers::ensure_tuned()?;
        return growth::draw(&manual::folder().join("polynomials.svg"), &empty_run(false));
    }
    if answers_only {
        return compare_answers(&filters);
    }

    let saved = compare.as_deref().map(Run::load).transpose()?;
    let run = match load {
        Some(path) => replay(&path, saved.as_ref())?,
        None => measure(&filters, saved.as_ref())?,
    };
    if let Some(path) = save {
        run.save(&path)?;
    }
    if let Some(path) = chart {
        chart::draw(&path, &run)?;
    }
    if docs {
        manual::refresh(&run)?;
    }
    let faults = report::faults(&run, saved.as_ref());
    ensure!(faults.is_empty(), "some rows fail\n  {}", faults.join("\n  "));
    Ok(())
}

/// The rows that pass the filters and that this CPU can run, each with its back end.
fn chosen_rows(filters: &[String]) -> Result<Vec<(Row, Backend)>> {
    let wanted =
        |row: &Row| filters.is_empty() || filters.iter().any(|f| row.to_string().contains(f));
    let mut chosen = Vec::new();
    for row in rows::all().into_iter().filter(wanted) {
        match row.backend.map_or(Some(Backend::fastest()), Backend::named) {
            Some(backend) => chosen.push((row, backend)),
            None => eprintln!("{row}: this CPU does not have that back end"),
        }
    }
    ensure!(!chosen.is_empty(), "no row has such a name");
    Ok(chosen)
}

/// Checks that all agree on a row, and then times them if asked.
fn race(row: Row, backend: Backend, timed: bool) -> Result<Times> {
    let times = match row.work {
        Work::Field(operation, modulus) => fields::run(operation, modulus, backend, timed),
        Work::OddField(operation, field) => fields::run_odd(operation, field, backend, timed),
        Work::PrimePower(prime) => primes::power(prime, backend, timed),
        Work::Matrix(operation, order, size) => {
            matrices::square(operation, order, size, backend, timed)
        }
        Work::ErasureCode => matrices::erasure_code(backend, timed),
        Work::Polynomial(operation, order, degree) => {
            polynomials::run(operation, order, degree, backend, timed)
        }
        Work::Logarithm(order) => logarithms::run(order, backend, timed),
        Work::Group(operation, name) => groups::run(operation, name, backend, timed),
        Work::Dstu(operation, name) => dstu::run(operation, name, backend, timed),
        Work::Gls254(operation, rival) => gls254::run(operation, rival, backend, timed),
        Work::Curve(operation, name) => curves::run(operation, name, backend, timed),
    };
    times.with_context(|| row.to_string())
}

fn compare_answers(filters: &[String]) -> Result<()> {
    let rows = chosen_rows(filters)?;
    for &(row, backend) in &rows {
        race(row, backend, false)?;
    }
    println!("All libraries gave the same answers on {} rows.", rows.len());
    Ok(())
}

/// The setting of a run on this machine.
fn empty_run(has_every_row: bool) -> Run {
    Run {
        cpu: cpu_name(),
        gigahertz: 1.0 / limit::cycle_time(),
        backend: Backend::fastest().to_string(),
        peer_versions: bouncy_castle::version()
            .into_iter()
            .chain(["crrl 0.9"])
            .fold(peers::versions(), |others, peer| format!("{peer}, {others}")),
        has_every_row,
        outcomes: Vec::new(),
    }
}

fn measure(filters: &[String], saved: Option<&Run>) -> Result<Run> {
    peers::ensure_tuned()?;
    let (rows, mut run) = (chosen_rows(filters)?, empty_run(filters.is_empty()));
    report::print_header(&run, saved);
    for (row, backend) in rows {
        let mut outcome = Outcome {
            row: row.to_string(),
            nanoseconds: race(row, backend, true)?,
            limit_nanoseconds: limit::cycles(row.work, backend)
                .map(|cycles| cycles / run.gigahertz),
        };
        for _ in 1..ATTEMPTS {
            if saved.is_some_and(|saved| outcome.is_slower_than(saved)) {
                outcome.nanoseconds.keep_least(&race(row, backend, true)?);
            }
        }
        report::print_row(&outcome, saved);
        run.outcomes.push(outcome);
    }
    Ok(run)
}

fn replay(path: &Path, saved: Option<&Run>) -> Result<Run> {
    let run = Run::load(path)?;
    report::print_header(&run, saved);
    run.outcomes.iter().for_each(|outcome| report::print_row(outcome, saved));
    Ok(run)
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
