//! The tables and the charts of `docs/performance.md` and the README, which show no must and no goal.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::report::{HEADINGS, figures};
use crate::results::Run;
use crate::{chart, headline, rows};

/// A table on the page. Each says what machine it comes from, so each can be written alone.
struct Table {
    /// The line above it.
    start: &'static str,
    /// How many of the figures of a row it shows.
    columns: usize,
}

const MAIN: Table = Table { start: "<!-- bench/run --docs writes from here -->\n", columns: 5 };
const POLYNOMIALS: Table =
    Table { start: "<!-- bench/run polynomial --docs writes from here -->\n", columns: 4 };
const LOGARITHMS: Table =
    Table { start: "<!-- bench/run logarithm --docs writes from here -->\n", columns: 4 };
const DSTU: Table =
    Table { start: "<!-- bench/run DSTU --docs writes from here -->\n", columns: 4 };
const GLS254: Table =
    Table { start: "<!-- bench/run GLS254 --docs writes from here -->\n", columns: 4 };
const END: &str = "<!-- to here -->\n";

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs")
}

pub fn refresh(run: &Run) -> Result<()> {
    let path = folder().join("performance.md");
    let (mut page, mut has_a_table) = (fs::read_to_string(&path)?, false);
    for (table, rows) in [
        (POLYNOMIALS, rows::on_polynomials()),
        (LOGARITHMS, rows::on_logarithms()),
        (DSTU, rows::of_dstu()),
        (GLS254, rows::of_gls254()),
    ] {
        let part = run.only(&rows);
        if part.outcomes.len() == rows.len() {
            (page, has_a_table) = (table.with_results(&page, &part)?, true);
        }
    }
    ensure!(
        has_a_table,
        "the manual needs a run of every row, or of every row on polynomials, on logarithms, of DSTU 4145 or of GLS254"
    );
    if run.has_every_row {
        let others = run.only(&rows::of_main_table());
        page = MAIN.with_results(&page, &others)?;
        chart::draw(&folder().join("performance.svg"), &others)?;
        headline::draw(&folder().join("headline.svg"), run)?;
    }
    Ok(fs::write(path, page)?)
}

impl Table {
    fn with_results(&self, page: &str, run: &Run) -> Result<String> {
        let Self { start, columns } = *self;
        let lost = |mark: &str| format!("the page has lost the line {}", mark.trim_end());
        let (before, rest) = page.split_once(start).with_context(|| lost(start))?;
        let (_, after) = rest.split_once(END).with_context(|| lost(END))?;
        let alignments = ["--:", "---", "--:", "--:", "--:"][..columns].join("|");
        let mut table =
            format!("| row | {} |\n|---|{alignments}|\n", HEADINGS[..columns].join(" | "));
        for outcome in &run.outcomes {
            table +=
                &format!("| {} | {} |\n", outcome.row, figures(outcome)[..columns].join(" | "));
        }
        Ok(format!("{before}{start}\n{}\n\n{table}\n{END}{after}", run.setting()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = MAIN.start;

    #[test]
    fn only_the_results_are_replaced() -> Result<()> {
        let run = Run::example(&[("power 163", 80.0)]);
        let page = MAIN.with_results(&format!("Before\n{START}old\n{END}After\n"), &run)?;
        let results = "
A CPU at 3.00 GHz, back end pclmulqdq.
Peers: NTL 1 and PARI 2.

| row | carryless | peer | peer's time | ratio | over the limit |
|---|--:|---|--:|--:|--:|
| power 163 | 80.0 ns | NTL | 1.00 µs | 12.5× | 3.2× |

";
        assert_eq!(page, format!("Before\n{START}{results}{END}After\n"));
        Ok(())
    }

    #[test]
    fn each_table_of_the_real_page_is_written_apart() -> Result<()> {
        let page = include_str!("../../docs/performance.md");
        let run = Run::example(&[("a new row", 80.0)]);
        let written = POLYNOMIALS.with_results(page, &run)?;
        assert!(written.contains("| a new row | 80.0 ns | NTL | 1.00 µs | 12.5× |\n"));
        assert!(written.contains("| power 163 |"));
        assert!(!MAIN.with_results(page, &run)?.contains("| power 163 |"));
        Ok(())
    }
}
