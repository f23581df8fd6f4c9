//! The chart of time against degree, for polynomials. Both of its axes are logarithmic.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use carryless::Backend;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::chart::{FASTER, GRID, SLOWER};
use crate::polynomials;
use crate::report::readable;
use crate::results::Run;
use crate::rows::PolynomialOperation::{self, Factor, Gcd, Product, Roots};
use crate::rows::readable_degree;

/// The work, the field, and the powers of two that are the degrees. Every second power is timed.
const PANELS: [(PolynomialOperation, &str, RangeInclusive<u32>); 6] = [
    (Product, "GF(2)", 8..=24),
    (Product, "GF(2^128)", 4..=16),
    (Product, "GF(2^60-93)", 4..=18),
    (Gcd, "GF(2)", 8..=20),
    (Roots, "GF(2^128)", 2..=10),
    (Factor, "GF(65537)", 2..=10),
];

const OURS: &str = "carryless";
const COLOURS: [(&str, RGBColor); 4] = [
    (OURS, FASTER),
    ("NTL", SLOWER),
    ("gf2x", RGBColor(215, 165, 40)),
    ("FLINT", RGBColor(90, 150, 90)),
];

// These are in pixels.
const SIZE: (u32, u32) = (1020, 640);
const HEADER: u32 = 84;
/// The edges of the plot within a panel.
const LEFT: i32 = 62;
const RIGHT: i32 = 320;
const TOP: i32 = 32;
const BOTTOM: i32 = 244;

/// For each library, the power of two of each degree with the nanoseconds that it took.
type Curves = BTreeMap<String, Vec<(u32, f64)>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Times every panel, and draws them. `setting` describes the machine.
pub fn draw(path: &Path, setting: &Run) -> Result<()> {
    let curves: Vec<_> = PANELS.into_iter().map(measure).collect::<Result<_>>()?;
    let canvas = SVGBackend::new(path, SIZE).into_drawing_area();
    let (middle, (_, body)) = (SIZE.0 as i32 / 2, canvas.split_vertically(HEADER));
    canvas.fill(&WHITE)?;
    text(&canvas, "Polynomials: time against degree, on one core", 22, HPos::Center, (middle, 20))?;
    let machine = setting.setting();
    text(&canvas, machine.lines().next().unwrap_or_default(), 15, HPos::Center, (middle, 44))?;
    for ((name, colour), x) in COLOURS.into_iter().zip((middle - 220..).step_by(120)) {
        canvas.draw(&PathElement::new([(x, 70), (x + 24, 70)], colour.stroke_width(3)))?;
        text(&canvas, name, 15, HPos::Left, (x + 30, 70))?;
    }
    for ((area, curves), (operation, order, _)) in
        body.split_evenly((2, 3)).iter().zip(curves).zip(PANELS)
    {
        let title = format!("{} over {order}", operation.name());
        text(area, &title, 17, HPos::Center, ((LEFT + RIGHT) / 2, 16))?;
        plot(area, &curves)?;
    }
    Ok(canvas.present()?)
}

fn measure(
    (operation, order, powers): (PolynomialOperation, &str, RangeInclusive<u32>),
) -> Result<Curves> {
    let mut curves = Curves::new();
    for power in powers.step_by(2) {
        let times = polynomials::run(operation, order, 1 << power, Backend::fastest(), true)?;
        print!("{} {order} 2^{power}", operation.name());
        for (name, time) in [(OURS.into(), times.ours)].into_iter().chain(times.peers) {
            print!(", {name} {}", readable(time));
            curves.entry(name).or_default().push((power, time));
        }
        println!();
    }
    Ok(curves)
}

fn plot(area: &Area, curves: &Curves) -> Result<()> {
    let decades = curves.values().flatten().map(|(_, time)| time.log10());
    let lowest = decades.clone().fold(f64::INFINITY, f64::min).floor();
    let highest = decades.fold(0.0, f64::max).ceil();
    let powers: Vec<_> = curves[OURS].iter().map(|(power, _)| *power).collect();
    let (first, last) = (powers[0], powers[powers.len() - 1]);
    let x = |power| LEFT + (RIGHT - LEFT) * (power - first) as i32 / (last - first) as i32;
    let y = |decade: f64| {
        BOTTOM - (f64::from(BOTTOM - TOP) * (decade - lowest) / (highest - lowest)) as i32
    };

    for decade in lowest as u32..=highest as u32 {
        let unit = ["ns", "µs", "ms", "s"][decade as usize / 3];
        let (label, y) = (format!("{} {unit}", 10u32.pow(decade % 3)), y(decade.into()));
        area.draw(&PathElement::new([(LEFT, y), (RIGHT, y)], GRID))?;
        text(area, &label, 15, HPos::Right, (LEFT - 6, y))?;
    }
    for &power in powers.iter().step_by(powers.len().div_ceil(5)) {
        area.draw(&PathElement::new([(x(power), TOP), (x(power), BOTTOM)], GRID))?;
        text(area, &readable_degree(1 << power), 15, HPos::Center, (x(power), BOTTOM + 14))?;
    }
    for (name, colour) in COLOURS.into_iter().rev() {
        let Some(curve) = curves.get(name) else { continue };
        let points: Vec<_> =
            curve.iter().map(|&(power, time)| (x(power), y(time.log10()))).collect();
        area.draw(&PathElement::new(
            points,
            colour.stroke_width(if name == OURS { 3 } else { 2 }),
        ))?;
    }
    Ok(())
}

fn text(area: &Area, text: &str, size: u32, side: HPos, at: (i32, i32)) -> Result<()> {
    let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
    Ok(area.draw_text(text, &style, at)?)
}
