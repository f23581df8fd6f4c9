//! The chart: a bar for each row's ratio, and its figures beside it.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::report::{HEADINGS, figures};
use crate::results::Run;

pub const FASTER: RGBColor = RGBColor(70, 130, 180);
pub const SLOWER: RGBColor = RGBColor(200, 90, 60);
const STRIPE: RGBColor = RGBColor(244, 244, 244);
pub const GRID: RGBColor = RGBColor(205, 205, 205);

// These are in pixels.
const WIDTH: i32 = 1020;
const ROW_HEIGHT: i32 = 18;
const FIRST_ROW: i32 = 72;
/// Where the ratio is 1, and how far a bar grows when the ratio doubles.
const LEVEL: i32 = 310;
const DOUBLING: f64 = 44.0;
/// The right edge of each column of figures.
const COLUMNS: [i32; 5] = [665, 755, 845, 905, 1008];

const MARKED_RATIOS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

/// A ratio that is off the scale ends at its edge.
fn position(ratio: f64) -> i32 {
    let [least, .., most] = MARKED_RATIOS;
    LEVEL + (ratio.clamp(least, most).log2() * DOUBLING).round() as i32
}

pub fn draw(path: &Path, run: &Run) -> Result<()> {
    let rows = || (FIRST_ROW..).step_by(ROW_HEIGHT as usize).zip(&run.outcomes);
    let bottom = FIRST_ROW + ROW_HEIGHT * run.outcomes.len() as i32;
    let canvas = SVGBackend::new(path, (WIDTH as u32, bottom as u32)).into_drawing_area();
    let text = |text: &str, size: u32, side, at| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
        canvas.draw_text(text, &style, at)
    };
    let block = |[left, right]: [i32; 2], [top, bottom]: [i32; 2], colour: RGBColor| {
        canvas.draw(&Rectangle::new([(left, top), (right, bottom)], colour.filled()))
    };

    canvas.fill(&WHITE)?;
    text("Times as fast as the fastest peer, on one core", 22, HPos::Center, (WIDTH / 2, 20))?;
    for (y, _) in rows().step_by(2) {
        block([0, WIDTH], [y - ROW_HEIGHT / 2, y + ROW_HEIGHT / 2], STRIPE)?;
    }
    let headings = FIRST_ROW - ROW_HEIGHT - 2;
    for ratio in MARKED_RATIOS {
        let (x, colour) = (position(ratio), if ratio == 1.0 { BLACK } else { GRID });
        text(&format!("{ratio}×"), 15, HPos::Center, (x, headings))?;
        block([x, x + 1], [FIRST_ROW - ROW_HEIGHT / 2, bottom - ROW_HEIGHT / 2], colour)?;
    }
    for (heading, x) in HEADINGS.into_iter().zip(COLUMNS) {
        text(heading, 15, HPos::Right, (x, headings))?;
    }
    for (y, outcome) in rows() {
        text(&outcome.row, 15, HPos::Left, (12, y))?;
        let end = position(outcome.ratio());
        let colour = if outcome.ratio() < 1.0 { SLOWER } else { FASTER };
        block([end.min(LEVEL), end.max(LEVEL)], [y - 5, y + 5], colour)?;
        for (figure, x) in figures(outcome).iter().zip(COLUMNS) {
            text(figure, 15, HPos::Right, (x, y))?;
        }
    }
    Ok(canvas.present()?)
}
