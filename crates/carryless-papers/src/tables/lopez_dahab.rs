//! López and Dahab's Tables 1 to 3, in GF(2^163) on words of 32 bits.

use alloc::vec::Vec;
use alloc::{format, vec};

use carryless::{BinaryPolynomial, BinaryRing};

use super::lab::{Lab, agree};
use super::{Figure, Method, Row, Table};
use crate::error::Result;
use crate::lopez_dahab::{FixedOperand, comb, shift_and_add, windowed_comb};
use crate::{Counts, Modulus, Operation, Poly};

/// The products that are counted, to get a mean.
const SAMPLES: u32 = 1000;

/// The microseconds of Algorithm 1, and of Algorithm 4 or 5.
const TABLE_2: [(&str, [f64; 2]); 2] =
    [("Pentium 233 MHz", [31.27, 17.07]), ("UltraSparc 450 MHz", [10.97, 5.55])];
const TABLE_3: [(&str, [f64; 2]); 4] = [
    ("RIM 10 MHz", [4848.0, 1515.0]),
    ("Pentium 233 MHz", [31.27, 10.20]),
    ("Pentium II 400 MHz", [16.48, 2.97]),
    ("UltraSparc 450 MHz", [10.97, 2.52]),
];

pub(super) fn tables(lab: &Lab) -> Result<Vec<Table>> {
    let ring = &lab.ring(&BinaryPolynomial::default_modulus(163)?)?;
    let (f, engine) = (&Modulus::<u32>::new(&ring.modulus())?, lab.engine_product(ring)?);
    let (x, y) = (lab.random(ring), lab.random(ring));
    let (a, b) = (&f.element(x.as_words())?, &f.element(y.as_words())?);
    let time = |product: &dyn Fn(&[u32]) -> Result<Poly<u32>>| {
        agree(product(a)?.to_u64s() == (&x * &y).as_words())?;
        lab.time_chain(a, product)
    };
    let first = time(&|a| shift_and_add(lab, a, b, f))?;
    let compared = |name: &str, ours: f64, platforms: &[(&str, [f64; 2])]| {
        let timed = |label, seconds, micros| {
            Row::new(label, Figure::Seconds(seconds), Method::Timed)
                .published(Figure::Seconds(micros / 1e6))
                .engine(engine)
        };
        let rows = platforms.iter().map(|&(platform, [slow, fast]): &(&str, [f64; 2])| {
            [
                timed(format!("{platform}, Algorithm 1"), first, slow),
                timed(format!("{platform}, {name}"), ours, fast),
                Row::new(format!("{platform}, speed-up"), first / ours, Method::Timed)
                    .published(slow / fast),
            ]
        });
        rows.flatten().collect::<Vec<_>>()
    };
    let table_2 = compared("Algorithm 4", time(&|a| comb(lab, a, b, f))?, &TABLE_2);
    let mut table_3 = compared("Algorithm 5", time(&|a| windowed_comb(lab, a, b, f))?, &TABLE_3);
    let fixed = [
        ("256", FixedOperand::with_one_table(lab, b, f)?),
        ("32", FixedOperand::with_two_tables(lab, b, f)?),
    ];
    for (entries, fixed) in fixed {
        let seconds = Figure::Seconds(time(&|a| fixed.product(lab, a))?);
        table_3.push(
            Row::new(format!("a fixed operand, {entries} multiples"), seconds, Method::Timed)
                .engine(engine),
        );
    }
    let note = "The platforms are the paper's. Ours are all of this machine.";
    Ok(vec![
        table_1(lab, ring, engine)?,
        Table::new("Table 2", "a product by shift and add, and by the comb", note, table_2),
        Table::new(
            "Table 3",
            "a product by shift and add, and by the comb on windows",
            note,
            table_3,
        ),
    ])
}

fn table_1(lab: &Lab, ring: &BinaryRing, engine: f64) -> Result<Table> {
    let (f, counts) = (&Modulus::<u32>::new(&ring.modulus())?, [(); 3].map(|()| Counts::new()));
    for _ in 0..SAMPLES {
        let (a, b) =
            (&f.element(lab.random(ring).as_words())?, &f.element(lab.random(ring).as_words())?);
        shift_and_add(&counts[0], a, b, f)?;
        comb(&counts[1], a, b, f)?;
        windowed_comb(&counts[2], a, b, f)?;
    }
    let mut rows = Vec::new();
    for ((number, xors, shifts), counts) in
        [(1, 648.0, 162.0), (4, 528.0, 62.0), (5, 354.0, 17.0)].into_iter().zip(&counts)
    {
        for (name, operation, published) in
            [("XOR", Operation::Xor, xors), ("SHIFT", Operation::ElementShift, shifts)]
        {
            let mean = counts.get(operation) as f64 / f64::from(SAMPLES);
            let row = Row::new(format!("Algorithm {number}, {name}"), mean, Method::Counted);
            rows.push(row.published(published).engine(engine));
        }
    }
    let note = "The mean of 1,000 products. XORs are of words, and a SHIFT is of a whole element. The paper's \
        table allows 42 XORs for the reduction, and its text 88.";
    Ok(Table::new("Table 1", "operations in a product, at m = 163 and w = 32", note, rows))
}
