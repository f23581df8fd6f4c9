//! The README's chart: a few rows of the benchmark, under names that need no key.

use std::path::Path;

use anyhow::{Context, Result};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::chart::{FASTER, SLOWER};
use crate::report::figures;
use crate::results::Run;

/// One row for each kind of work, with some in which the peers are close.
const ROWS: [(&str, &str); 9] = [
    ("ECDH K-283", "key exchange on sect283k1"),
    ("power 65437^64", "power in GF(65437^64)"),
    ("polynomial roots GF(2^128) 1000", "polynomial roots over GF(2^128)"),
    ("power 8192", "power in GF(2^8192)"),
    ("power 233", "power in GF(2^233)"),
    ("matrix product GF(2^8) 1000", "matrix product over GF(2^8)"),
    ("GLS254 exchange", "key exchange on GLS254"),
    ("power ffdhe2048", "power modulo a 2,048-bit prime"),
    ("matrix product GF(2^61-1) 500", "matrix product over GF(2^61 − 1)"),
];

// These are in pixels.
const WIDTH: i32 = 720;
const ROW_HEIGHT: i32 = 24;
const FIRST_ROW: i32 = 52;
/// Where the bars start, and the length of the longest.
const LEFT: i32 = 250;
const LONGEST: f64 = 330.0;

pub fn draw(path: &Path, run: &Run) -> Result<()> {
    let outcomes =
        ROWS.map(|(row, _)| run.outcome(row).with_context(|| format!("the run lacks {row}")));
    let outcomes = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
    let most = outcomes.iter().map(|outcome| outcome.ratio()).fold(1.0, f64::max);

    let height = FIRST_ROW + ROW_HEIGHT * ROWS.len() as i32;
    let canvas = SVGBackend::new(path, (WIDTH as u32, height as u32)).into_drawing_area();
    let text = |text: &str, size: u32, side, at| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
        canvas.draw_text(text, &style, at)
    };
    canvas.fill(&WHITE)?;
    text("Times as fast as the fastest other library", 20, HPos::Center, (WIDTH / 2, 20))?;
    for ((y, (_, name)), outcome) in
        (FIRST_ROW..).step_by(ROW_HEIGHT as usize).zip(ROWS).zip(outcomes)
    {
        let end = LEFT + (outcome.ratio() / most * LONGEST).round() as i32;
        let colour = if outcome.ratio() < 1.0 { SLOWER } else { FASTER };
        let [_, peer, _, ratio, _] = figures(outcome);
        text(name, 16, HPos::Right, (LEFT - 8, y))?;
        canvas.draw(&Rectangle::new([(LEFT, y - 8), (end, y + 8)], colour.filled()))?;
        text(&format!("{ratio} {peer}"), 16, HPos::Left, (end + 6, y))?;
    }
    Ok(canvas.present()?)
}
