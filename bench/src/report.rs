//! What the terminal shows: each row against its must and its goal, and against a saved run.

use crate::results::{Outcome, Run};
use crate::rows::{self, Target};

/// The headings of [`figures`].
pub const HEADINGS: [&str; 5] = ["carryless", "peer", "peer's time", "ratio", "over the limit"];

/// What the terminal, the manual and the chart all show of a row.
pub fn figures(outcome: &Outcome) -> [String; 5] {
    let (peer, time) = outcome.fastest_peer();
    let distance = outcome.distance_from_limit().map_or("-".into(), times);
    [
        readable(outcome.nanoseconds.ours),
        peer.into(),
        readable(time),
        times(outcome.ratio()),
        distance,
    ]
}

pub fn print_header(run: &Run, saved: Option<&Run>) {
    println!("{}\n", run.setting());
    if let Some(saved) = saved {
        println!("The saved run was on {}\n", saved.setting());
    }
    let comparison = saved.map(|_| ["saved", "change"]).into_iter().flatten();
    let headings = HEADINGS.into_iter().chain(["must", "goal", "reached"]).chain(comparison);
    println!("{}", line("row", headings.map(String::from)));
}

pub fn print_row(outcome: &Outcome, saved: Option<&Run>) {
    let verdict = match rows::target(&outcome.row) {
        None => ["none", "none", "-"].map(String::from),
        Some(Target { must, goal }) => {
            let reached = match outcome.ratio() {
                ratio if ratio < must => "SHORT",
                ratio if ratio < goal => "must",
                _ => "goal",
            };
            [format!("{must:.2}"), format!("{goal:.1}"), reached.into()]
        }
    };
    let comparison = saved.map(|saved| comparison(outcome, saved)).into_iter().flatten();
    let cells = figures(outcome).into_iter().chain(verdict).chain(comparison);
    println!("{}", line(&outcome.row, cells));
}

fn comparison(outcome: &Outcome, saved: &Run) -> [String; 2] {
    let Some(before) = saved.outcome(&outcome.row).map(|before| before.nanoseconds.ours) else {
        return ["-".into(), "new row".into()];
    };
    let flag = if outcome.is_slower_than(saved) { "SLOWER " } else { "" };
    [readable(before), format!("{flag}{:+.0}%", 100.0 * (outcome.nanoseconds.ours / before - 1.0))]
}

/// A line for each way in which the run fails, with the rows at fault.
pub fn faults(run: &Run, saved: Option<&Run>) -> Vec<String> {
    let mut faults = Vec::new();
    let mut find = |fault: &str, among: &Run, is_at_fault: &dyn Fn(&Outcome) -> bool| {
        let rows = among.outcomes.iter().filter(|outcome| is_at_fault(outcome));
        let names: Vec<_> = rows.map(|outcome| outcome.row.as_str()).collect();
        if !names.is_empty() {
            faults.push(format!("{fault}: {}", names.join(", ")));
        }
    };
    find("short of the must", run, &|outcome| {
        rows::target(&outcome.row).is_some_and(|target| outcome.ratio() < target.must)
    });
    if let Some(saved) = saved {
        find("more than a tenth slower", run, &|outcome| outcome.is_slower_than(saved));
        find("only in the saved run", saved, &|before| {
            run.has_every_row && run.outcome(&before.row).is_none()
        });
    }
    faults
}

fn line(name: &str, cells: impl Iterator<Item = String>) -> String {
    const WIDTHS: [usize; 10] = [9, 11, 11, 6, 14, 5, 5, 7, 8, 11];
    cells
        .zip(WIDTHS)
        .fold(format!("{name:<39}"), |line, (cell, width)| format!("{line}  {cell:>width$}"))
}

fn times(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 2.0 { 2 } else { 1 })
}

pub fn readable(nanoseconds: f64) -> String {
    let thousands = (nanoseconds.log10() as usize / 3).min(3);
    let value = nanoseconds / 1000f64.powi(thousands as i32);
    let decimals = 2usize.saturating_sub(value.log10() as usize);
    format!("{value:.decimals$} {}", ["ns", "µs", "ms", "s"][thousands])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_row_with_a_must_can_be_short() {
        let run =
            Run::example(&[("square 128", 1001.0), ("square 163", 999.0), ("power 777", 9e9)]);
        assert_eq!(faults(&run, None), ["short of the must: square 128"]);
    }

    #[test]
    fn a_comparison_finds_slower_and_lost_rows() {
        let saved = Run::example(&[("a", 100.0), ("b", 100.0), ("c", 100.0), ("lost", 100.0)]);
        let mut run = Run::example(&[("new", 900.0), ("c", 50.0), ("b", 111.0), ("a", 109.0)]);
        let slower = "more than a tenth slower: b";
        assert_eq!(faults(&run, Some(&saved)), [slower, "only in the saved run: lost"]);
        assert_eq!(comparison(&run.outcomes[2], &saved), ["100 ns", "SLOWER +11%"]);
        run.has_every_row = false;
        assert_eq!(faults(&run, Some(&saved)), [slower]);
    }
}
