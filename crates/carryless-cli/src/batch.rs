//! Evaluating a stream of expressions on all cores, in order and in constant memory.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use carryless::threads;

use crate::input::Inputs;
use crate::lines::{Lines, MAX_LINE};
use crate::notation::line_content;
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
    let source = io::BufReader::new(Inputs::default().open("-".as_ref())?);
    let smallest_group = threads::available();
    let largest_group = (MAX_GROUP_BYTES / longest_result).min(MAX_GROUP_LINES).max(smallest_group);
    // The first line goes alone, so that a fault in every line shows at once.
    let mut group_size = 1;
    let mut input = Lines::new(source, MAX_LINE).context(UNREADABLE)?;
    let (mut activity, mut lines_done) = (None, 0u64);

    while let Some(block) = input.next_block().context(UNREADABLE)? {
        let spinner = activity.get_or_insert_with(|| Activity::start("evaluating"));
        let mut lines = block.split('\n').peekable();
        while lines.peek().is_some() {
            let group: Vec<_> = lines.by_ref().take(group_size).collect();
            let start = Instant::now();
            let results = evaluate_group(&group, &evaluate);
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

/// The results in order. Those after the first error are arbitrary, as that stops the work.
fn evaluate_group(
    group: &[&str],
    evaluate: impl Fn(&str) -> Result<String> + Sync,
) -> Vec<Result<Option<String>>> {
    let mut results: Vec<_> = group.iter().map(|_| Ok(None)).collect();
    // A group is long only if its lines are quick, and then a task takes several.
    let lines_in_task = group.len().div_ceil(64 * threads::available());
    let tasks = group.chunks(lines_in_task).zip(results.chunks_mut(lines_in_task));
    let _ = threads::share(tasks, u64::MAX, |(), (lines, results)| {
        lines.iter().zip(results).try_for_each(|(line, result)| {
            *result = evaluate_line(line, &evaluate);
            result.as_ref().map(drop).map_err(drop)
        })
    });
    results
}

/// `None` for a line that is blank or only a comment.
fn evaluate_line(line: &str, evaluate: impl Fn(&str) -> Result<String>) -> Result<Option<String>> {
    ensure!(line.len() <= MAX_LINE, "the line is longer than the limit of 1 MiB");
    match line_content(line)? {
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
