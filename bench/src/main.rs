//! Times carryless beside its peers in one run, and checks that all give the same answers.

mod chart;
mod ours;
mod peers;
mod report;
mod rows;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use carryless::Backend;
use clap::Parser;

use crate::ours::Ours;
use crate::peers::Peer;
use crate::report::Outcome;
use crate::rows::{Operation, Row};
use crate::timing::Entry;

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
}

fn main() -> Result<()> {
    let Arguments { filters, answers_only, chart } = Arguments::parse();
    let wanted =
        |row: &Row| filters.is_empty() || filters.iter().any(|f| row.to_string().contains(f));
    let rows: Vec<_> = rows::all().into_iter().filter(wanted).collect();
    ensure!(!rows.is_empty(), "no row has such a name");
    if !answers_only {
        println!("{}, back end {}\n\n{}", cpu_name(), Backend::fastest(), report::header());
    }

    let mut outcomes = Vec::new();
    for row in rows {
        let Some(backend) = row.backend.map_or(Some(Backend::fastest()), Backend::named) else {
            eprintln!("{row}: this CPU does not have that back end");
            continue;
        };
        let outcome = run_row(row, backend, answers_only)?;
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

fn run_row(row: Row, backend: Backend, answers_only: bool) -> Result<Outcome> {
    let field = ours::field(row.modulus)?.with_backend(backend);
    let inputs = ours::inputs(&field);
    // One power is already thousands of products, and takes the slowest peer seconds.
    let checked_calls = if row.operation == Operation::Power { 1 } else { 20 };
    let mut ours = Entry::new(Ours::open(&field, row.operation, &inputs)?, checked_calls);
    let open = |index| Some(Entry::new(Peer::open(index, row.operation, &inputs)?, checked_calls));
    let mut peers: [_; peers::NAMES.len()] = std::array::from_fn(open);
    for (name, peer) in peers::NAMES.into_iter().zip(&peers) {
        let agrees = |peer: &Entry| peer.contestant.result() == ours.contestant.result();
        ensure!(
            peer.as_ref().is_none_or(agrees),
            "{row}: {name} and carryless give different answers"
        );
    }
    if !answers_only {
        timing::race(&mut ours, &mut peers);
    }
    Ok(Outcome { row, ours: ours.least, peers: peers.map(|peer| Some(peer?.least)) })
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
