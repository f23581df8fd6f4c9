//! Hamburg's model of the Dragonball processor: Tables 5.2 to 5.10.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::{Add, Mul};

use carryless::BinaryPolynomial;
use carryless::ec::Curve;

use super::hamburg::{BITS, fields, narrow};
use super::lab::Lab;
use super::{Method, Row, Table};
use crate::error::Result;
use crate::hamburg::{
    BabyWindows, FirstIterate, baby_giant_power, oef_reduction, recursive_karatsuba,
    sliding_window_power,
};
use crate::{Counts, Modulus, Operation};

/// The clock cycles of each instruction. The default is the Dragonball's, from Tables 5.1 and 5.6.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycles([f64; 8]);

impl Default for Cycles {
    fn default() -> Self {
        Self([70.0, 4.0, 8.0, 4.0, 4.0, 10.0, 6.0, 8.0])
    }
}

impl Cycles {
    /// The instructions. Those without a width have 16 bits.
    pub const NAMES: [&str; 8] = ["mul", "add", "shift", "and", "xor", "shift32", "and32", "xor32"];

    /// The same with another cost for one instruction, if it is one of [`Cycles::NAMES`] and the cost is
    /// above 0 and at most a million.
    #[must_use]
    pub fn with(mut self, instruction: &str, cycles: f64) -> Option<Self> {
        self.0[Self::NAMES.iter().position(|&name| name == instruction)?] = cycles;
        (cycles > 0.0 && cycles <= 1e6).then_some(self)
    }

    fn of(&self, work: Instructions) -> f64 {
        self.0.iter().zip(work.0).map(|(cycles, count)| cycles * count).sum()
    }
}

/// A number of each instruction, in the order of [`Cycles::NAMES`].
#[derive(Clone, Copy)]
struct Instructions([f64; 8]);

const fn instruction(index: usize) -> Instructions {
    let mut counts = [0.0; 8];
    counts[index] = 1.0;
    Instructions(counts)
}

const MUL: Instructions = instruction(0);
const ADD: Instructions = instruction(1);
const SHIFT: Instructions = instruction(2);
const AND: Instructions = instruction(3);
const XOR: Instructions = instruction(4);
const SHIFT_32: Instructions = instruction(5);
const AND_32: Instructions = instruction(6);
const XOR_32: Instructions = instruction(7);

impl Add for Instructions {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Mul<Instructions> for f64 {
    type Output = Instructions;
    fn mul(self, each: Instructions) -> Instructions {
        Instructions(each.0.map(|count| self * count))
    }
}

/// The 16-bit instructions that one of our algorithms was counted to take. An OR costs what an XOR does.
fn counted(counts: &Counts) -> Instructions {
    use Operation::*;
    let kinds = [(Mul, MUL), (Add, ADD), (Shift, SHIFT), (And, AND), (Xor, XOR), (Or, XOR)];
    kinds
        .into_iter()
        .fold(0.0 * MUL, |sum, (operation, kind)| sum + counts.get(operation) as f64 * kind)
}

fn count(work: impl FnOnce(&Counts) -> Result<Vec<u16>>) -> Result<Counts> {
    let counts = Counts::new();
    work(&counts).and(Ok(counts))
}

fn modelled(label: &str, ours: f64, published: f64) -> Row {
    Row::new(label, ours, Method::Model).published(published)
}

/// A row for each of these instructions that the work has.
fn instruction_rows<const N: usize>(
    label: &str,
    work: Instructions,
    columns: [usize; N],
    published: [f64; N],
) -> Vec<Row> {
    let columns =
        columns.into_iter().zip(published).filter(|&(i, published)| work.0[i] + published > 0.0);
    columns
        .map(|(i, published)| {
            modelled(&format!("{label}, {}", Cycles::NAMES[i]), work.0[i], published)
        })
        .collect()
}

pub(super) fn tables(lab: &Lab) -> Result<Vec<Table>> {
    let (mut tables, [table, power]) = in_extension_fields(lab)?;
    let curve = on_curves(lab, &mut tables)?;
    let [montgomery, sliding] = in_binary_fields(lab, &mut tables)?;
    let rows = vec![
        modelled("Montgomery's power in GF(2^1024)", montgomery / curve, 108.1),
        modelled("baby and giant windows", power / curve, 6.8),
        Row::new("the same with its precomputation", (table + power) / curve, Method::Model),
        modelled("sliding windows in GF(2^1024)", sliding / curve, 3.78),
    ];
    let note =
        "The thesis's 3.78 is a slip for 3.68, and its 6.8 rests on the 252 products of Table 5.4.";
    tables.push(Table::new(
        "Table 5.10",
        "cycles, over those of a point multiplication",
        note,
        rows,
    ));
    Ok(tables)
}

/// Tables 5.2 to 5.5, and the cycles of the precomputation and of the power in Table 5.4.
fn in_extension_fields(lab: &Lab) -> Result<(Vec<Table>, [f64; 2])> {
    let (cycles, (tuned, field), (_, type_two)) =
        (&lab.options.cycles, &fields(lab, 5)?, &fields(lab, 2)?);
    let (a, b) = (&narrow(&lab.random(tuned)), &narrow(&lab.random(tuned)));
    let wide = &recursive_karatsuba(&(), a, b, field.subfield())?;
    let karatsuba = count(|ops| recursive_karatsuba(ops, a, b, field.subfield()))?;
    let reductions = [
        count(|ops| oef_reduction(ops, wide, field))?,
        count(|ops| oef_reduction(ops, wide, type_two))?,
    ];
    let frobenius = count(|ops| FirstIterate::new(field)?.apply(ops, a))?;

    // The model's costs in GF(p), times the operations in GF(p) that our algorithms were counted to take.
    let (sum, reduction) = (1.5 * ADD, MUL + ADD + 2.0 * SHIFT + 2.0 * AND);
    let model = |counts: &Counts| {
        counts.get(Operation::SubfieldMul) as f64 * (MUL + reduction)
            + counts.get(Operation::SubfieldAdd) as f64 * sum
    };
    // Half of the doublings subtract p, and the thesis rounds up twice.
    let doublings = reductions[1].get(Operation::Shift) as f64;
    let by_shifts = model(&reductions[1]) + doublings * SHIFT + (doublings / 2.0).ceil() * ADD;
    let by_shifts = Instructions(by_shifts.0.map(f64::ceil));
    let operations = [
        ("sum in GF(p)", sum, None, [0.0, 1.5, 0.0, 0.0], 6.0),
        ("integer product", MUL, None, [1.0, 0.0, 0.0, 0.0], 70.0),
        ("reduction in GF(p)", reduction, None, [1.0, 1.0, 2.0, 2.0], 94.0),
        (
            "recursive Karatsuba",
            model(&karatsuba),
            Some(&karatsuba),
            [1458.0, 6525.0, 1458.0, 1458.0],
            145_656.0,
        ),
        (
            "reduction",
            model(&reductions[0]),
            Some(&reductions[0]),
            [126.0, 157.5, 126.0, 126.0],
            10_962.0,
        ),
        ("Type II reduction", by_shifts, Some(&reductions[1]), [0.0, 127.0, 63.0, 0.0], 1012.0),
        (
            "Frobenius map",
            model(&frobenius),
            Some(&frobenius),
            [126.0, 63.0, 126.0, 126.0],
            10_584.0,
        ),
    ];
    let (mut table_2, mut table_3) = (Vec::new(), Vec::new());
    for (label, work, counts, instructions, published) in operations {
        table_2.extend(instruction_rows(label, work, [0, 1, 2, 3], instructions));
        table_3.push(modelled(label, cycles.of(work), published));
        table_3.extend(counts.map(|counts| {
            Row::new(format!("{label}, as run"), cycles.of(counted(counts)), Method::Counted)
        }));
    }
    let note = "The thesis's 94 is a slip. Its model has the loop of Algorithm 19 run once, but it runs about \
        twice, as the rows that are counted show.";
    let mut tables = vec![
        Table::new(
            "Table 5.2",
            "instructions in GF(p^64)",
            "The operations in GF(p) are counted, and their costs are the model's.",
            table_2,
        ),
        Table::new("Table 5.3", "cycles in GF(p^64)", note, table_3),
    ];

    let mut totals = Vec::new();
    let kinds = [
        (
            "Table 5.4",
            "cycles in a power, for ℓ = 4",
            field,
            model(&reductions[0]),
            [9_240_462.0, 40_134_528.0],
        ),
        (
            "Table 5.5",
            "the same in a Type II field",
            type_two,
            by_shifts,
            [8_653_412.0, 37_627_128.0],
        ),
    ];
    let engine = lab.engine_power(tuned, BITS)?;
    for (name, title, field, reduction, published) in kinds {
        let (of_table, product) = (Counts::new(), model(&karatsuba) + reduction);
        let windows = BabyWindows::new(&of_table, a, 4, field)?;
        let of_power = count(|ops| baby_giant_power(ops, &windows, &lab.exponent(BITS)))?;
        let maps = of_power.get(Operation::Frobenius) as f64 * model(&frobenius);
        // One in 16 of the 4·64 windows is zero.
        let ours = [
            of_table.get(Operation::Product) as f64 * product,
            256.0 * (15.0 / 16.0) * product + maps,
        ]
        .map(|work| cycles.of(work));
        let rows = vec![
            modelled("precomputation", ours[0], published[0]),
            modelled("power", ours[1], published[1]),
            Row::new(
                "both, as run",
                cycles.of(counted(&of_table) + counted(&of_power)),
                Method::Counted,
            )
            .engine(engine),
        ];
        tables.push(Table::new(
            name,
            title,
            "The thesis takes 252 products in a power, where the mean is 240.",
            rows,
        ));
        totals.push(ours);
    }
    Ok((tables, totals[0]))
}

/// Adds Tables 5.7 and 5.8, and gives the cycles in a point multiplication.
fn on_curves(lab: &Lab, tables: &mut Vec<Table>) -> Result<f64> {
    let (cycles, m) = (&lab.options.cycles, 163.0);
    // The comb: 11 sums for its table and 44 in its loop, and three shifts each of 6 words and of 11.
    let (sum, word_shift) = (5.0 * XOR_32 + XOR, 2.0 * SHIFT_32 + XOR_32);
    let product = (11.0 + 44.0) * sum + 3.0 * (6.0 + 11.0) * word_shift;
    let reduction = 41.0 * XOR_32 + 2.0 * AND_32 + 35.0 * SHIFT_32;
    // A square has no instructions in the model, only a time.
    let (ladder, square) =
        (6.0 * m * (product + 2.0 * reduction), (0.21 * cycles.of(product)).round());
    let total = cycles.of(ladder) + 6.0 * m * square;

    let instructions = [
        ("product", product, [326.0, 55.0, 0.0, 102.0]),
        ("reduction", reduction, [41.0, 0.0, 2.0, 35.0]),
        ("point multiplication", ladder, [717_852.0, 53_790.0, 3912.0, 168_216.0]),
    ];
    let rows = instructions.into_iter().flat_map(|(label, work, published)| {
        instruction_rows(label, work, [7, 4, 6, 5], published)
    });
    tables.push(Table::new(
        "Table 5.7",
        "instructions on a curve over GF(2^163)",
        "The thesis counts the products' 32-bit XORs twice.",
        rows.collect(),
    ));
    let engine = lab.engine_multiple(&Curve::SECT163R2)?;
    let rows = vec![
        modelled("product", cycles.of(product), 3848.0),
        modelled("square", square, 808.0),
        modelled("reduction", cycles.of(reduction), 690.0),
        modelled("point multiplication", total, 5_903_208.0).engine(engine),
    ];
    tables.push(Table::new(
        "Table 5.8",
        "cycles on that curve",
        "The ladder is taken to have 6m products and 6m squares.",
        rows,
    ));
    Ok(total)
}

/// Adds Table 5.9, and gives the cycles in Montgomery's power and in the sliding windows.
fn in_binary_fields(lab: &Lab, tables: &mut Vec<Table>) -> Result<[f64; 2]> {
    let (cycles, [w, s, m]) = (&lab.options.cycles, [16.0, 64.0, 1024.0]);
    // Koç and Acar's Table 2, with each MULGF2 made by their hybrid.
    let montgomery = (s * s * (1.5 * w + 7.0 + 4.0 * m) + s * (w / 2.0 + 2.0 * w * m + m)) * XOR
        + (s * s * (2.0 * w + 2.0) + s * ((2.0 * w + 1.0) * m + w + 1.0)) * SHIFT
        + (s * s * (3.0 + 2.0 * m) + s * (1.5 * m + 1.0)) * (8.0 * XOR + 4.0 * SHIFT);
    // The comb on 4 bits: 11 sums for its table and 4(s − 1) in its loop, and three shifts of each length.
    let reduction = 8.0 * (2.0 * s - 1.0) * XOR;
    let product = (11.0 + 4.0 * (s - 1.0)) * s * XOR
        + 3.0 * (3.0 * s - 1.0) * (2.0 * SHIFT + XOR)
        + reduction;
    let square = m / 32.0 * (5.0 * SHIFT_32 + 6.0 * AND_32) + reduction;
    let sliding = (31.0 + f64::ceil(m / 7.0)) * product + (m + 1.0) * square;

    let ring = &lab.ring(&BinaryPolynomial::default_modulus(BITS as u32)?)?;
    let (f, counts, engine) =
        (&Modulus::<u16>::new(&ring.modulus())?, Counts::new(), lab.engine_power(ring, BITS)?);
    sliding_window_power(
        &counts,
        &f.element(lab.random(ring).as_words())?,
        &lab.exponent(BITS),
        6,
        f,
    )?;
    let mut rows = Vec::new();
    let powers = [
        ("Montgomery", montgomery, [87_061_408.0, 36_300_096.0], 638_646_400.0),
        ("sliding windows", sliding, [4_320_338.0, 203_988.0], 21_734_056.0),
    ];
    for (label, work, instructions, published) in powers {
        rows.extend(instruction_rows(label, work, [4, 2], instructions));
        rows.push(modelled(&format!("{label}, cycles"), cycles.of(work), published).engine(engine));
    }
    rows.push(
        Row::new("sliding windows, cycles as run", cycles.of(counted(&counts)), Method::Counted)
            .engine(engine),
    );
    let note = "The thesis miscopies its count of XORs, and its model leaves out the shifts in a reduction.";
    tables.push(Table::new("Table 5.9", "a power in GF(2^1024)", note, rows));
    Ok([montgomery, sliding].map(|work| cycles.of(work)))
}
