//! Koç and Acar's Tables 1 to 5.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::cell::RefCell;

use carryless::BinaryRing;

use super::lab::{Lab, time_binary_power};
use super::{Method, Row, Table};
use crate::error::Result;
use crate::koc_acar::*;
use crate::mulgf2::{Emulation, Instruction, MulGf2, Tables};
use crate::word::with_word;
use crate::{Counter, Counts, Modulus, Operation, Word};

/// The bits in the exponent, as in Table 5.
const M: usize = 128;
/// The degree at which operations are counted.
const K: usize = 1024;

/// For w = 8, 16 and 32: the speed-ups with emulation and with the instruction.
const TABLE_4: [[f64; 2]; 3] = [[1.36, 9.83], [1.39, 19.17], [1.40, 37.83]];
/// For each k and then each w: the speed-ups with tables and with emulation.
const TABLE_5: [(usize, [[f64; 2]; 3]); 7] = [
    (64, [[6.32, 4.10], [6.75, 5.00], [5.33, 3.61]]),
    (128, [[4.85, 3.79], [4.51, 4.20], [4.00, 3.25]]),
    (256, [[4.95, 3.49], [4.40, 3.60], [3.03, 2.79]]),
    (512, [[5.66, 3.83], [3.96, 3.35], [2.88, 2.66]]),
    (1024, [[5.97, 4.04], [4.22, 3.70], [2.83, 2.44]]),
    (1536, [[6.00, 3.95], [4.58, 3.51], [2.69, 2.44]]),
    (2048, [[6.05, 3.76], [4.62, 3.89], [2.56, 2.30]]),
];

/// MULGF2, XOR/AND/OR and SHIFT.
type Triple = [f64; 3];
const COLUMNS: [&str; 3] = ["MULGF2", "XOR/AND/OR", "SHIFT"];

fn triple(counts: &Counts) -> Triple {
    let get = |operation| counts.get(operation) as f64;
    [
        get(Operation::MulGf2),
        get(Operation::Xor) + get(Operation::And) + get(Operation::Or),
        get(Operation::Shift),
    ]
}

/// The counts of each step of a listing.
#[derive(Default)]
struct Steps {
    current: Counts,
    name: core::cell::Cell<&'static str>,
    totals: RefCell<Vec<(&'static str, Triple)>>,
}

impl Counter for Steps {
    fn count(&self, operation: Operation, times: u64) {
        self.current.count(operation, times);
    }

    fn step(&self, name: &'static str) {
        self.totals.borrow_mut().push((self.name.replace(name), triple(&self.current)));
    }
}

impl Steps {
    fn of(&self, name: &str) -> Triple {
        self.step("");
        let totals = self.totals.borrow();
        let runs = || totals.windows(2).filter(|pair| pair[1].0 == name);
        [0, 1, 2].map(|i| runs().map(|pair| pair[1].1[i] - pair[0].1[i]).sum())
    }
}

/// A MULGF2 whose parts are not counted, as if it were an instruction.
struct Whole;

impl MulGf2 for Whole {
    fn product<W: Word>(&self, _: &impl Counter, a: W, b: W) -> (W, W) {
        Emulation.product(&(), a, b)
    }
}

fn rows_of(label: &str, ours: Triple, published: Triple) -> impl Iterator<Item = Row> {
    let columns = (0..3).filter(move |&i| ours[i] + published[i] > 0.0);
    columns.map(move |i| {
        Row::new(format!("{label}, {}", COLUMNS[i]), ours[i], Method::Counted)
            .published(published[i])
    })
}

pub(super) fn tables(lab: &Lab) -> Result<Vec<Table>> {
    let ring = &lab.ring(&lab.dense_modulus(K)?)?;
    let mut tables = vec![table_1(lab, ring)?, table_2(lab, ring)?];
    tables.extend(tables_3_and_4(lab, ring)?);
    tables.push(table_5(lab)?);
    Ok(tables)
}

fn table_1(lab: &Lab, ring: &BinaryRing) -> Result<Table> {
    let n = &Modulus::<u32>::new(&ring.modulus())?;
    let (a, b) =
        (&n.element(lab.random(ring).as_words())?, &n.element(lab.random(ring).as_words())?);
    let (montgomery, counts) = (&Montgomery::new(&(), &Whole, n)?, [(); 4].map(|()| Counts::new()));
    word_level_product(&counts[0], &Whole, a, b, montgomery)?;
    word_level_square(&counts[1], &Whole, a, montgomery)?;
    standard_product(&counts[2], &Whole, a, b, n)?;
    standard_square(&counts[3], a, n)?;
    let element = lab.random(ring);
    let square = lab.time_call(|| Ok(core::hint::black_box(&element).square()))?;
    let engine = [lab.engine_product(ring)?, square];
    let names = ["Montgomery MUL", "Montgomery SQU", "standard MUL", "standard SQU"];
    let rows = (0..4).flat_map(|i| {
        rows_of(names[i], triple(&counts[i]), formulas_of_table_1()[i])
            .map(move |row| row.engine(engine[i % 2]))
    });
    let note = "The paper's formulas are evaluated at k = 1024 and w = 32. It has no listing of the standard \
        algorithms, whose XORs depend on the data.";
    Ok(Table::new("Table 1", "operations in a product and a square", note, rows.collect()))
}

fn formulas_of_table_1() -> [Triple; 4] {
    let (s, w) = (K as f64 / 32.0, 32.0);
    [
        [2.0 * s * s + s, 4.0 * s * s, 0.0],
        [s * s + s, 2.0 * s * s + (2.0 * w + 1.0) * s, (2.0 * w + 1.0) * s],
        [
            s * s,
            3.0 * (w / 2.0 + 1.0) * s * s + w * s / 2.0,
            2.0 * (w + 1.0) * s * s + (w + 1.0) * s,
        ],
        [0.0, 9.0 * w * s * s / 4.0 + (2.0 * w + 1.5) * s, 3.0 * w * s * s + (3.0 * w + 1.0) * s],
    ]
}

fn table_2(lab: &Lab, ring: &BinaryRing) -> Result<Table> {
    let n = &Modulus::<u32>::new(&ring.modulus())?;
    let (a, e) = (&n.element(lab.random(ring).as_words())?, &lab.exponent(M));
    let (montgomery, standard) = (Steps::default(), Steps::default());
    montgomery_power(&montgomery, &Whole, a, e, n)?;
    standard_power(&standard, &Whole, a, e, n)?;
    // Each entry of the paper's table is one of Table 1, times the number of calls.
    let ([mul, square, standard_mul, standard_square], m) = (formulas_of_table_1(), M as f64);
    let steps = [
        ("Montgomery", &montgomery, "Inv", [1.0, 1.5, 1.5], 31.0),
        ("Montgomery", &montgomery, "2", standard_mul, 1.0),
        ("Montgomery", &montgomery, "4", square, m),
        ("Montgomery", &montgomery, "5", mul, m / 2.0),
        ("Montgomery", &montgomery, "6", mul, 1.0),
        ("standard", &standard, "3", standard_square, m),
        ("standard", &standard, "4", standard_mul, m / 2.0),
    ];
    let mut rows = Vec::new();
    for (power, counts, step, each, calls) in steps {
        rows.extend(rows_of(
            &format!("{power}, step {step}"),
            counts.of(step),
            each.map(|count| count * calls),
        ));
    }
    let note = "At k = 1024 and w = 32, with an exponent of m = 128 bits of which half are ones.";
    Ok(Table::new("Table 2", "operations in each step of a power", note, rows))
}

/// The totals of the standard and of Montgomery's power, with emulation and with the instruction.
fn totals<W: Word>(lab: &Lab, ring: &BinaryRing, e: &[u64]) -> Result<[[f64; 2]; 2]> {
    let n = &Modulus::<W>::new(&ring.modulus())?;
    let (a, counts) = (&n.element(lab.random(ring).as_words())?, [(); 2].map(|()| Counts::new()));
    standard_power(&counts[0], &Whole, a, e, n)?;
    montgomery_power(&counts[1], &Whole, a, e, n)?;
    // An emulated product takes the same operations whatever its operands.
    let emulated = Counts::new();
    Emulation.product(&emulated, a[0], a[1]);
    let total =
        |counts, each: f64| triple(counts)[0] * each + triple(counts)[1] + triple(counts)[2];
    Ok([total(&emulated, 0.0), 1.0].map(|each| [total(&counts[0], each), total(&counts[1], each)]))
}

fn tables_3_and_4(lab: &Lab, ring: &BinaryRing) -> Result<[Table; 2]> {
    // The coefficients of ms² and ms for the standard power, and of ms², s², ms, s and 1 for Montgomery's.
    const TABLE_3: [[([f64; 2], [f64; 5]); 2]; 3] = [
        [
            ([70.5, 49.0], [52.0, 109.0, 70.0, 37.0, 189.0]),
            ([59.0, 49.0], [6.0, 40.0, 35.5, 14.0, 28.0]),
        ],
        [
            ([138.5, 95.0], [100.0, 209.0, 138.0, 73.0, 765.0]),
            ([115.0, 95.0], [6.0, 68.0, 67.5, 26.0, 60.0]),
        ],
        [
            ([274.5, 187.0], [196.0, 409.0, 274.0, 145.0, 3069.0]),
            ([227.0, 187.0], [6.0, 124.0, 131.5, 50.0, 124.0]),
        ],
    ];
    let (e, engine, m) = (&lab.exponent(M), lab.engine_power(ring, M)?, M as f64);
    let (mut operations, mut speed_ups) = (Vec::new(), Vec::new());
    for (i, w) in [8, 16, 32].into_iter().enumerate() {
        lab.poll()?;
        let (ours, s) = (with_word!(w, |W| totals::<W>(lab, ring, e))?, (K / w) as f64);
        for (j, way) in ["emulation", "instruction"].into_iter().enumerate() {
            let ([a, b], [c, d, f, g, h]) = TABLE_3[i][j];
            let published = [a * m * s * s + b * m * s, (c * m + d) * s * s + (f * m + g) * s + h];
            for (power, name) in ["standard", "Montgomery"].into_iter().enumerate() {
                let row =
                    Row::new(format!("w = {w}, {way}, {name}"), ours[j][power], Method::Counted);
                operations.push(row.published(published[power]).engine(engine));
            }
            let label = format!("w = {w}, {way}");
            speed_ups.push(
                Row::new(&label, ours[j][0] / ours[j][1], Method::Counted).published(TABLE_4[i][j]),
            );
            let formulas =
                Row::new(label + ", by Table 3", published[0] / published[1], Method::Model);
            speed_ups.extend([
                formulas,
                Row::new(format!("w = {w}, {way}, its limit"), a / c, Method::Model)
                    .published(TABLE_4[i][j]),
            ]);
        }
    }
    let note = "The published figures are limits for large m and s. Ours are at k = 1024 and m = 128, where the \
        paper's own formulas give less too.";
    Ok([
        Table::new(
            "Table 3",
            "all the operations in a power",
            "At k = 1024 and m = 128.",
            operations,
        ),
        Table::new("Table 4", "the speed-up of Montgomery's power, in operations", note, speed_ups),
    ])
}

fn speed_up<W: Word>(lab: &Lab, ring: &BinaryRing, way: &str, mulgf2: &impl MulGf2) -> Result<Row> {
    let (n, bits) = (&Modulus::<W>::new(&ring.modulus())?, [M, M]);
    let (standard, method) =
        time_binary_power(lab, ring, bits, &|a, e| standard_power(lab, mulgf2, a, e, n))?;
    let (montgomery, _) =
        time_binary_power(lab, ring, bits, &|a, e| montgomery_power(lab, mulgf2, a, e, n))?;
    let label = format!("k = {}, w = {}, {way}", ring.degree(), W::BITS);
    Ok(Row::new(label, standard / montgomery, method).took(montgomery))
}

fn table_5(lab: &Lab) -> Result<Table> {
    let (tables, mut rows) = (Tables::new(), Vec::new());
    for (k, published) in TABLE_5 {
        let ring = &lab.ring(&lab.dense_modulus(k)?)?;
        let (engine, first) = (lab.engine_power(ring, M)?, rows.len());
        macro_rules! rows_at {
            ($($W:ty, $i:literal;)*) => {$(
                rows.push(speed_up::<$W>(lab, ring, "tables", &tables)?.published(published[$i][0]));
                rows.push(speed_up::<$W>(lab, ring, "emulation", &Emulation)?.published(published[$i][1]));
                if let Some(instruction) = Instruction::detect() {
                    rows.push(speed_up::<$W>(lab, ring, "instruction", &instruction)?);
                }
            )*};
        }
        rows_at! { u8, 0; u16, 1; u32, 2; }
        if let Some(instruction) = Instruction::detect() {
            rows.push(speed_up::<u64>(lab, ring, "instruction", &instruction)?);
        }
        rows[first..].iter_mut().for_each(|row| row.engine_seconds = Some(engine));
    }
    let note = "The time of the standard power over that of Montgomery's, whose time is shown, with m = 128 and a \
        random modulus. The paper timed a 100 MHz 486, and foretold up to 37 for an instruction at w = 32. Rows \
        for the instruction are left out on a CPU that has none.";
    Ok(Table::new("Table 5", "the speed-up of Montgomery's power, in time", note, rows))
}
