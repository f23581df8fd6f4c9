//! `carryless papers`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use carryless::Backend;
use carryless_papers::Algorithm;
use carryless_papers::tables::{Cycles, Figure, Length, Options, Paper, Table};
use serde_json::{Value, json};

use crate::progress::Activity;

/// Reproduce the tables of the five papers that carryless grew from
///
/// Each row has the published figure and ours, which is counted, timed or computed now, and says
/// which. Where there is work to time, the tuned engine's time on it stands beside them. All five take
/// about a minute. The slowest rows time a short exponent, and are marked as scaled.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  carryless papers
  carryless papers koc-acar --json
  carryless papers hamburg --cycles mul=2,shift=1
  carryless papers --algorithms")]
pub struct Papers {
    /// One paper: koc-acar, lopez-dahab, hamburg, krikun-levina or shen-jin-you
    paper: Option<String>,

    /// Run the slowest rows whole, which takes many minutes
    #[arg(long)]
    full: bool,

    /// Try each row once on a short exponent, for rough times in a few seconds
    #[arg(long, conflicts_with = "full")]
    brief: bool,

    /// Change costs in Hamburg's model of cycles
    ///
    /// They are those of the Dragonball: mul=70,add=4,shift=8,and=4,xor=4 on 16 bits, and
    /// shift32=10,and32=6,xor32=8.
    #[arg(long, value_name = "NAME=CYCLES", value_delimiter = ',')]
    cycles: Vec<String>,

    /// List the algorithms that `eval --algorithm` takes
    #[arg(long, conflicts_with_all = ["full", "brief", "cycles"])]
    algorithms: bool,

    /// Write JSON, with times in seconds
    #[arg(long)]
    json: bool,
}

impl Papers {
    pub fn run(&self, backend: Backend, out: &mut impl Write) -> Result<()> {
        let papers = match &self.paper {
            None => Paper::ALL.into(),
            Some(name) => vec![Paper::named(name).with_context(|| {
                format!(
                    "`{name}` is not a paper; choose from {}",
                    Paper::ALL.map(Paper::name).join(", ")
                )
            })?],
        };
        if self.algorithms {
            return self.list(&papers, out);
        }
        ensure!(
            self.cycles.is_empty() || papers.contains(&Paper::Hamburg),
            "--cycles is for Hamburg's tables"
        );
        let (cycles, mut reports) = (self.cycles()?, Vec::new());
        for (index, paper) in papers.into_iter().enumerate() {
            let activity = Activity::start(paper.name());
            let monitor = |progress: carryless::Progress| {
                activity.set_detail(|| format!("{} measurements made", progress.done));
                std::ops::ControlFlow::Continue(())
            };
            let mut options = Options::default();
            (options.length, options.cycles, options.backend) = (self.length(), cycles, backend);
            options.monitor = &monitor;
            let tables = paper.reproduce(&options)?;
            drop(activity);
            if self.json {
                let tables: Vec<_> = tables.iter().map(table_to_json).collect();
                reports.push(json!({ "paper": paper.name(), "citation": paper.citation(), "tables": tables }));
                continue;
            }
            writeln!(out, "{}== {}", if index > 0 { "\n" } else { "" }, paper.citation())?;
            tables.iter().try_for_each(|table| writeln!(out, "\n{table}"))?;
            out.flush()?;
        }
        if self.json {
            writeln!(out, "{:#}", json!({ "backend": backend.name(), "papers": reports }))?;
        }
        Ok(())
    }

    fn length(&self) -> Length {
        match (self.brief, self.full) {
            (true, _) => Length::Brief,
            (_, true) => Length::Full,
            _ => Length::Normal,
        }
    }

    fn cycles(&self) -> Result<Cycles> {
        self.cycles.iter().try_fold(Cycles::default(), |cycles, cost| {
            let changed = cost
                .split_once('=')
                .and_then(|(name, value)| cycles.with(name.trim(), value.trim().parse().ok()?));
            changed.with_context(|| {
                format!(
                    "`{cost}` is not NAME=CYCLES, with a positive cost for one of {}",
                    Cycles::NAMES.join(", ")
                )
            })
        })
    }

    fn list(&self, papers: &[Paper], out: &mut impl Write) -> Result<()> {
        let is_wanted = |algorithm: &&Algorithm| {
            papers.iter().any(|paper| algorithm.name().starts_with(paper.name()))
        };
        let mut algorithms =
            Algorithm::ALL.iter().filter(is_wanted).map(|a| (a.name(), a.description()));
        if self.json {
            let list: Vec<_> = algorithms
                .map(|(name, description)| json!({ "name": name, "description": description }))
                .collect();
            return Ok(writeln!(out, "{:#}", json!({ "algorithms": list }))?);
        }
        Ok(algorithms
            .try_for_each(|(name, description)| writeln!(out, "{name:<26}{description}"))?)
    }
}

fn table_to_json(table: &Table) -> Value {
    let value = |figure: &Figure| match figure {
        Figure::Number(number) | Figure::Seconds(number) => json!(number),
        Figure::Text(text) => json!(text),
    };
    let rows = table.rows.iter().map(|row| {
        json!({
            "label": row.label,
            "published": row.published.as_ref().map(value),
            "ours": value(&row.ours),
            "unit": matches!(row.ours, Figure::Seconds(_)).then_some("s"),
            "method": row.method.name(),
            "seconds": row.seconds,
            "engine_seconds": row.engine_seconds,
        })
    });
    json!({ "name": table.name, "title": table.title, "note": table.note, "rows": rows.collect::<Vec<_>>() })
}
