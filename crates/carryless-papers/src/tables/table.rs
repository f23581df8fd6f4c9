//! A table, and how it is shown.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

/// The width that notes are wrapped to.
const WIDTH: usize = 100;

/// One table or experiment of a paper. It displays as aligned text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// Its name in the paper, such as `Table 5`.
    pub name: &'static str,
    /// What its figures are.
    pub title: &'static str,
    /// How ours were got, and why they differ.
    pub note: &'static str,
    /// Its figures.
    pub rows: Vec<Row>,
}

/// One figure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What it is of.
    pub label: String,
    /// What the paper prints or claims, misprints included.
    pub published: Option<Figure>,
    /// What this run gave.
    pub ours: Figure,
    /// How.
    pub method: Method,
    /// The time of the paper's algorithm, where our figure is not that itself.
    pub seconds: Option<f64>,
    /// The time of the tuned engine on the same work.
    pub engine_seconds: Option<f64>,
}

/// A value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A count or a ratio.
    Number(f64),
    /// A time.
    Seconds(f64),
    /// A list or a claim.
    Text(String),
}

/// How a figure of ours was got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// By running the algorithm and counting its operations.
    Counted,
    /// By timing it.
    Timed,
    /// By timing it on a short exponent, and scaling that to the whole.
    Scaled,
    /// By running it for its result.
    Computed,
    /// From the paper's model of costs.
    Model,
}

impl Table {
    pub(super) fn new(
        name: &'static str,
        title: &'static str,
        note: &'static str,
        rows: Vec<Row>,
    ) -> Self {
        Self { name, title, note, rows }
    }
}

impl Row {
    pub(super) fn new(label: impl Into<String>, ours: impl Into<Figure>, method: Method) -> Self {
        Self {
            label: label.into(),
            published: None,
            ours: ours.into(),
            method,
            seconds: None,
            engine_seconds: None,
        }
    }

    pub(super) fn published(self, figure: impl Into<Figure>) -> Self {
        Self { published: Some(figure.into()).filter(|figure| *figure != "".into()), ..self }
    }

    pub(super) fn took(self, seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    pub(super) fn engine(self, seconds: f64) -> Self {
        Self { engine_seconds: Some(seconds), ..self }
    }
}

impl From<f64> for Figure {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Figure {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Method {
    /// Its name, such as `counted`.
    pub fn name(self) -> &'static str {
        ["counted", "timed", "scaled", "computed", "model"][self as usize]
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => f.write_str(text),
            Self::Number(number) if number.fract() == 0.0 || number >= 1000.0 => {
                write!(f, "{number:.0}")
            }
            Self::Number(number) => write!(f, "{number:.*}", if number < 100.0 { 2 } else { 1 }),
            Self::Seconds(seconds) => {
                let units = [("s", 1.0), ("ms", 1e3), ("µs", 1e6)];
                let (unit, scale) =
                    units.into_iter().find(|unit| seconds * unit.1 >= 1.0).unwrap_or(("ns", 1e9));
                let value = seconds * scale;
                write!(f, "{value:.*} {unit}", if value < 100.0 { 2 } else { 0 })
            }
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |figure: Option<Figure>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        let mut lines =
            vec![["", "published", "ours", "how", "its time", "tuned engine"].map(String::from)];
        lines.extend(self.rows.iter().map(|row| {
            let [seconds, engine] =
                [row.seconds, row.engine_seconds].map(|time| shown(time.map(Figure::Seconds)));
            [
                row.label.clone(),
                shown(row.published.clone()),
                row.ours.to_string(),
                row.method.name().into(),
                seconds,
                engine,
            ]
        }));
        let columns = (0..6).filter(|&i| lines[1..].iter().any(|line| !line[i].is_empty()));
        let width = |i: usize| lines.iter().map(|line| line[i].chars().count()).max().unwrap_or(0);
        let columns: Vec<_> = columns.map(|i| (i, width(i))).collect();

        writeln!(f, "{}: {}", self.name, self.title)?;
        for line in &lines {
            let cell = |&(i, width): &(usize, usize)| match i {
                0 | 3 => format!("  {:<width$}", line[i]),
                _ => format!("  {:>width$}", line[i]),
            };
            writeln!(f, "{}", columns.iter().map(cell).collect::<String>().trim_end())?;
        }
        let mut line = String::from(" ");
        for word in self.note.split(' ') {
            if line.len() + word.len() >= WIDTH {
                writeln!(f, "{}", core::mem::replace(&mut line, " ".into()))?;
            }
            line = format!("{line} {word}");
        }
        f.write_str(&line)
    }
}
