//! The table of results, in Markdown.

use crate::peers;
use crate::rows::Row;
use crate::timing::Times;

pub struct Outcome {
    pub row: Row,
    pub times: Times,
    /// The nanoseconds that the multiplications alone would take.
    pub limit: Option<f64>,
}

impl Outcome {
    /// The time of the fastest peer over ours.
    pub fn ratio(&self) -> f64 {
        self.times.peers.into_iter().flatten().fold(f64::INFINITY, f64::min) / self.times.ours
    }

    pub fn is_short(&self) -> bool {
        self.ratio() < self.row.must
    }

    pub fn line(&self) -> String {
        let Row { must, goal, .. } = self.row;
        let reached = match goal {
            _ if self.is_short() => "SHORT",
            _ if must == 0.0 => "-",
            Some(goal) if self.ratio() >= goal => "goal",
            _ => "must",
        };
        let times = [Some(self.times.ours)]
            .into_iter()
            .chain(self.times.peers)
            .map(|time| time.map_or("-".into(), readable));
        let goal = goal.map_or("-".into(), |goal| goal.to_string());
        let must = if must == 0.0 { "-".into() } else { must.to_string() };
        let excess =
            self.limit.map_or("-".into(), |limit| format!("{:.1}", self.times.ours / limit));
        let verdict = [format!("{:.1}", self.ratio()), must, goal, reached.into(), excess];
        line(&self.row.to_string(), times.chain(verdict))
    }
}

pub fn header() -> String {
    let names = ["carryless"]
        .into_iter()
        .chain(peers::NAMES)
        .chain(["ratio", "must", "goal", "reached", "× limit"]);
    let rule = line(&"-".repeat(22), names.clone().map(|_| "--------:".into()));
    format!("{}\n{rule}", line("row", names.map(String::from)))
}

fn line(name: &str, cells: impl Iterator<Item = String>) -> String {
    cells.fold(format!("| {name:<22} |"), |line, cell| format!("{line} {cell:>9} |"))
}

pub fn readable(nanoseconds: f64) -> String {
    let thousands = (nanoseconds.log10() as usize / 3).min(3);
    let value = nanoseconds / 1000f64.powi(thousands as i32);
    let decimals = 2usize.saturating_sub(value.log10() as usize);
    format!("{value:.decimals$} {}", ["ns", "µs", "ms", "s"][thousands])
}
