//! What is timed, and the ratio to the fastest peer that each row must reach.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Power,
    Product,
    Inverse,
}

#[derive(Clone, Copy)]
pub enum Modulus {
    Default(u32),
    /// A random irreducible polynomial, the same in every run.
    Dense(u32),
    Trinomial(u32, u32),
}

#[derive(Clone, Copy)]
pub struct Row {
    pub operation: Operation,
    pub modulus: Modulus,
    pub backend: Option<&'static str>,
    pub must: f64,
    pub goal: Option<f64>,
}

pub fn all() -> Vec<Row> {
    use Modulus::{Default, Dense, Trinomial};
    use Operation::{Inverse, Power, Product};

    let row =
        |operation, modulus, must, goal| Row { operation, modulus, backend: None, must, goal };
    let power_goals = [
        (163, 12.0),
        (233, 20.0),
        (283, 14.0),
        (409, 21.0),
        (571, 12.0),
        (1024, 15.0),
        (2048, 17.0),
        (4096, 20.0),
        (8192, 24.0),
    ];
    let degrees = [128, 163, 233, 283, 409, 571, 1024, 2048, 8192];

    let mut rows = Vec::new();
    rows.extend(power_goals.map(|(m, goal)| row(Power, Default(m), 8.0, Some(goal))));
    rows.push(row(Power, Dense(1024), 20.0, Some(90.0)));
    rows.push(row(Power, Dense(2048), 20.0, Some(100.0)));
    for modulus in [Trinomial(239, 158), Trinomial(1279, 216), Default(359), Default(777)] {
        rows.push(row(Power, modulus, 5.0, None));
    }
    for (backend, must) in [("pclmulqdq", 5.0), ("portable", 0.5)] {
        rows.extend(
            [283, 2048]
                .map(|m| Row { backend: Some(backend), ..row(Power, Default(m), must, None) }),
        );
    }
    rows.extend(
        degrees.map(|m| row(Product, Default(m), 4.0, Some(if m == 8192 { 17.0 } else { 10.0 }))),
    );
    rows.extend(
        degrees.map(|m| row(Inverse, Default(m), if m == 571 { 1.7 } else { 2.0 }, Some(6.0))),
    );
    rows
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.operation {
            Operation::Power => "power",
            Operation::Product => "product",
            Operation::Inverse => "inverse",
        })?;
        match self.modulus {
            Modulus::Default(m) => write!(f, " {m}"),
            Modulus::Dense(m) => write!(f, " {m} dense"),
            Modulus::Trinomial(m, k) => write!(f, " x^{m}+x^{k}+1"),
        }?;
        self.backend.map_or(Ok(()), |backend| write!(f, " {backend}"))
    }
}
