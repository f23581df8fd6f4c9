//! Hamburg's Tables 3.1 to 4.2.

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use carryless::{OddField, OddPolynomial, PowerTable};

use super::lab::{Lab, agree};
use super::{Figure, Method, Row, Table, cycle_model};
use crate::error::Result;
use crate::hamburg::*;
use crate::{Counts, Operation};

pub(super) const P: u64 = 65437;
pub(super) const BITS: usize = 1024;

const TABLE_3_1: [[f64; 2]; 6] =
    [[3.0, 4.0], [9.0, 24.0], [27.0, 100.0], [81.0, 360.0], [243.0, 1204.0], [729.0, 3864.0]];
const TABLE_3_2: [(u64, &str); 10] = [
    (65497, "5 7 10 14 15"),
    (65449, "7 11 13 14"),
    (65437, "5 6 13 14 15"),
    (65413, "5 6 7 11 15"),
    (65393, "3 5 6 7 10 12 14"),
    (65381, "3 10 11 12 14 15"),
    (65357, "3 5 7 11 12 13"),
    (65353, "5 10 11 13 15"),
    (65309, "3 7 10 11 12 15"),
    (65293, "5 6 11 13 14 15"),
];
const TABLE_3_3: &str = "99 123 155 179 227 243";

/// The seconds of the binary and of Montgomery's power, and for each ℓ of the power and of its table.
type Timings = ([f64; 2], [[f64; 2]; 3]);
const TABLE_4_1: Timings = ([59.21, 60.10], [[8.43, 2.00], [6.59, 4.55], [4.68, 16.54]]);
const TABLE_4_2: Timings = ([57.32, 58.45], [[8.36, 1.95], [6.38, 4.36], [4.55, 15.91]]);

/// GF(65437^64) modulo x^64 − ω, in the tuned engine and in the thesis's algorithms.
pub(super) fn fields(lab: &Lab, omega: u64) -> Result<(OddField, Extension<u16>)> {
    let modulus =
        OddPolynomial::from_coefficients(P, &[&[P - omega][..], &[0; 63], &[1]].concat())?;
    let tuned = OddField::with_modulus(&modulus)?.with_backend(lab.options.backend);
    let field = Extension::new(&tuned, Product::RecursiveKaratsuba)?;
    Ok((tuned, field))
}

pub(super) fn narrow(a: &carryless::Element<OddField>) -> Vec<u16> {
    a.coefficients().map(|a_i| a_i as u16).collect()
}

pub(super) fn tables(lab: &Lab) -> Result<Vec<Table>> {
    let note = "The thesis timed a Palm m500 at 33 MHz. The field here is GF(65437^64), and the exponent has 1,024 bits.";
    let mut tables = vec![table_3_1()?];
    tables.extend(constructed()?);
    tables.push(Table::new(
        "Table 4.1",
        "a power modulo x^64 - 5",
        note,
        timings(lab, 5, TABLE_4_1)?,
    ));
    tables.push(Table::new(
        "Table 4.2",
        "a power modulo x^64 - 2, which is Type II",
        note,
        timings(lab, 2, TABLE_4_2)?,
    ));
    tables.extend(cycle_model::tables(lab)?);
    Ok(tables)
}

fn table_3_1() -> Result<Table> {
    let mut rows = Vec::new();
    for (m, [products, sums]) in (1..).map(|e| 1 << e).zip(TABLE_3_1) {
        let (counts, a) = (Counts::new(), vec![1u16; m]);
        recursive_karatsuba(&counts, &a, &a, &Subfield::new(P)?)?;
        for (name, operation, published) in
            [("MUL", Operation::SubfieldMul, products), ("ADD", Operation::SubfieldAdd, sums)]
        {
            rows.push(
                Row::new(format!("m = {m}, {name}"), counts.get(operation) as f64, Method::Counted)
                    .published(published),
            );
        }
    }
    Ok(Table::new(
        "Table 3.1",
        "operations in the recursive Karatsuba product",
        "They are operations in GF(p).",
        rows,
    ))
}

fn constructed() -> Result<[Table; 2]> {
    let list = |numbers: &mut dyn Iterator<Item = u64>| {
        Figure::Text(numbers.map(|n| n.to_string()).collect::<Vec<_>>().join(" "))
    };
    let found = construct(16, 64)?;
    let rows = found.iter().map(|(p, omegas)| {
        let ours = list(&mut omegas.iter().copied().filter(|&omega| omega > 2));
        let published = TABLE_3_2.iter().find(|row| row.0 == *p).map_or("none", |row| row.1);
        Row::new(format!("p = {p}"), ours, Method::Computed).published(published)
    });
    let type_two =
        list(&mut found.iter().filter(|(_, omegas)| omegas[0] == 2).map(|(p, _)| (1 << 16) - p));
    let type_two = vec![Row::new("c", type_two, Method::Computed).published(TABLE_3_3)];
    Ok([
        Table::new(
            "Table 3.2",
            "the ω from 3 to 16 for which x^64 - ω is irreducible",
            "The thesis misses ω = 8.",
            rows.collect(),
        ),
        Table::new(
            "Table 3.3",
            "the primes 2^16 - c for which x^64 - 2 is irreducible",
            "These are the Type II fields.",
            type_two,
        ),
    ])
}

fn timings(lab: &Lab, omega: u64, (plain, windowed): Timings) -> Result<Vec<Row>> {
    let (tuned, field) = &fields(lab, omega)?;
    let (base, n) = (lab.random(tuned), &lab.exponent(BITS));
    let (a, table) = (&narrow(&base), PowerTable::new(&base, BITS as u32));
    let random_base = lab.engine_power(tuned, BITS)?;
    let fixed_base = lab.time_call(|| Ok(table.pow(&n[..])?))?;
    let time = |n: &[u64], power: &dyn Fn(&[u64]) -> Result<Vec<u16>>| {
        let expected = narrow(&base.pow_vartime(n)?);
        lab.time(&mut || agree(power(n)? == expected))
    };
    let row = |label: &str, (ours, method), published| {
        Row::new(label, Figure::Seconds(ours), method).published(Figure::Seconds(published))
    };

    let montgomery = &Montgomery::new(lab, field)?;
    let binary = lab.time_power(BITS, BITS, &|n| time(n, &|n| binary_power(lab, a, n, field)))?;
    let by_montgomery =
        lab.time_power(BITS, BITS, &|n| time(n, &|n| montgomery_power(lab, a, n, montgomery)))?;
    let mut rows = vec![
        row("binary", binary, plain[0]).engine(random_base),
        row("Montgomery", by_montgomery, plain[1]).engine(random_base),
    ];
    for (l, [of_power, of_table]) in [4, 6, 8].into_iter().zip(windowed) {
        let windows = &BabyWindows::new(lab, a, l, field)?;
        let power = time(n, &|n| baby_giant_power(lab, windows, n))?;
        let table = lab.time_call(|| BabyWindows::new(lab, a, l, field))?;
        rows.extend([
            row(&format!("ℓ = {l}, power"), (power, Method::Timed), of_power).engine(fixed_base),
            row(&format!("ℓ = {l}, precomputation"), (table, Method::Timed), of_table),
            row(&format!("ℓ = {l}, total"), (power + table, Method::Timed), of_power + of_table)
                .engine(random_base),
        ]);
    }
    Ok(rows)
}
