//! Evaluating a stream of expressions on all cores, in order and in constant memory.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::lines::{Lines, MAX_LINE};
use crate::progress::Activity;

/// Bounds on the lines that are evaluated together, and so on the results that wait in memory.
const MAX_GROUP_LINES: usize = 8192;
const MAX_GROUP_BYTES: usize = 16 << 20;
/// Groups are sized to take about this long, so that slow lines still give a steady flow.
const GROUP_TIME: Duration = Duration::from_millis(200);

const UNREADABLE: &str = "cannot read standard input";

/// Writes one result for each line of standard input. A result has at most `longest_result` bytes.
pub fn run(
    evaluate: impl Fn(&str) -> Result<String> + Sync,
    longest_result: usize,
    out: &mut impl Write,
) -> Result<()> {
    // If the system will not start the threads, this one does the work.
    let pool = rayon::ThreadPoolBuilder::new().build().ok();
    let smallest_group = pool.as_ref().map_or(1, ThreadPool::current_num_threads);
    let largest_group = (MAX_GROUP_BYTES / longest_result).min(MAX_GROUP_LINES).max(smallest_group);
    // The first line goes alone, so that a fault in every line shows at once.
    let mut group_size = 1;
    let mut input = Lines::new(io::stdin().lock()).context(UNREADABLE)?;
    let (mut activity, mut lines_done) = (None, 0u64);

    while let Some(block) = input.next_block().context(UNREADABLE)? {
        let spinner = activity.get_or_insert_with(|| Activity::start("evaluating"));
        let mut lines = block.split('\n').peekable();
        while lines.peek().is_some() {
            let group: Vec<_> = lines.by_ref().take(group_size).collect();
            let start = Instant::now();
            let results = evaluate_group(pool.as_ref(), &group, &evaluate);
            group_size = if start.elapsed() < GROUP_TIME { 2 * group_size } else { group_size / 2 };
            group_size = group_size.clamp(smallest_group, largest_group);

            spinner.aside(|| write_results(results, &mut lines_done, out))?;
            spinner.set_detail(|| format!("{lines_done} lines done"));
        }
        // Nothing spins while a person types.
        activity.take_if(|_| io::stdin().is_terminal());
    }
    Ok(())
}

/// The results in order. No line is started once an earlier one has failed.
fn evaluate_group(
    pool: Option<&ThreadPool>,
    group: &[&str],
    evaluate: impl Fn(&str) -> Result<String> + Sync,
) -> Vec<Result<Option<String>>> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let work = |(index, line): (usize, &&str)| {
        if index > first_failure.load(Ordering::Relaxed) {
            return Ok(None);
        }
        evaluate_line(line, &evaluate).inspect_err(|_| {
            first_failure.fetch_min(index, Ordering::Relaxed);
        })
    };
    match pool {
        Some(pool) => pool.install(|| group.par_iter().enumerate().map(work).collect()),
        None => group.iter().enumerate().map(work).collect(),
    }
}

/// `None` for a line that is blank or only a comment.
fn evaluate_line(line: &str, evaluate: impl Fn(&str) -> Result<String>) -> Result<Option<String>> {
    ensure!(line.len() <= MAX_LINE, "the line is longer than the limit of 1 MiB");
    ensure!(
        !line.contains('\0'),
        "the input is binary, or UTF-16 with no byte-order mark; save it as UTF-8"
    );
    let expression = line.split_once('#').map_or(line, |(expression, _)| expression);
    ensure!(
        !expression.contains(char::REPLACEMENT_CHARACTER),
        "the line is not UTF-8; save it as that"
    );
    match expression.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}') {
        "" => Ok(None),
        expression => evaluate(expression).map(Some),
    }
}

/// Writes the results up to the first error, and flushes them.
fn write_results(
    results: Vec<Result<Option<String>>>,
    lines_done: &mut u64,
    out: &mut impl Write,
) -> Result<()> {
    let outcome = results.into_iter().try_for_each(|result| {
        *lines_done += 1;
        if let Some(result) = result.with_context(|| format!("line {lines_done}"))? {
            writeln!(out, "{result}")?;
        }
        Ok(())
    });
    out.flush()?;
    outcome
}
