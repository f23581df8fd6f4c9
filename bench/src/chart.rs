//! The chart of ratios.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use crate::report::Outcome;

const BAR: RGBColor = RGBColor(70, 130, 180);
const MUST: RGBColor = RGBColor(200, 50, 40);
const GOAL: RGBColor = RGBColor(20, 20, 20);
const LEAST_RATIO: f64 = 0.4;

pub fn draw(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let rows = outcomes.len();
    let canvas = SVGBackend::new(path, (820, 110 + 18 * rows as u32)).into_drawing_area();
    canvas.fill(&WHITE)?;
    // Row i is centred on y = −i, so that the first is at the top.
    let mut chart = ChartBuilder::on(&canvas)
        .caption(
            "Speed over the fastest of Debian's NTL, OpenSSL, FLINT and PARI",
            ("sans-serif", 20),
        )
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(150)
        .build_cartesian_2d((LEAST_RATIO..200.0).log_scale(), 0.4 - rows as f64..0.6)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .y_labels(rows + 1)
        .y_label_formatter(&|y| {
            outcomes.get(-y as usize).map_or(String::new(), |o| o.row.to_string())
        })
        .x_label_formatter(&|ratio| format!("{ratio}×"))
        .x_desc("times faster, on one core")
        .label_style(("sans-serif", 14))
        .draw()?;

    let placed = || outcomes.iter().enumerate().map(|(i, outcome)| (-(i as f64), outcome));
    let bar = |from, to, y: f64, half: f64, colour: RGBColor| {
        Rectangle::new([(from, y - half), (to, y + half)], colour.filled())
    };
    let mark = |ratio: f64, y, colour| bar(ratio * 0.99, ratio * 1.01, y, 0.45, colour);
    let series: [(_, _, Vec<_>); 3] = [
        (
            "measured",
            BAR,
            placed().map(|(y, o)| bar(LEAST_RATIO, o.ratio(), y, 0.3, BAR)).collect(),
        ),
        (
            "must",
            MUST,
            placed()
                .filter(|(_, o)| o.row.must > 0.0)
                .map(|(y, o)| mark(o.row.must, y, MUST))
                .collect(),
        ),
        ("goal", GOAL, placed().filter_map(|(y, o)| Some(mark(o.row.goal?, y, GOAL))).collect()),
    ];
    for (name, colour, shapes) in series {
        let key = move |(x, y)| Rectangle::new([(x, y - 5), (x + 12, y + 5)], colour.filled());
        chart.draw_series(shapes)?.label(name).legend(key);
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(("sans-serif", 14))
        .background_style(WHITE)
        .border_style(BLACK)
        .draw()?;
    Ok(canvas.present()?)
}
