//! What is timed, and the ratio to the fastest peer that each row must reach.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Work {
    Field(FieldOperation, Modulus),
    OddField(FieldOperation, Binomial),
    Curve(CurveOperation, &'static str),
    Group(GroupOperation, &'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum GroupOperation {
    NewKey,
    Exchange,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub enum CurveOperation {
    Ecdh,
    Sign,
    Verify,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub enum FieldOperation {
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

/// GF(p^m) modulo x^m − ω.
#[derive(Clone, Copy)]
pub struct Binomial {
    pub name: &'static str,
    pub p: u64,
    pub m: u32,
    pub omega: u64,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub work: Work,
    pub backend: Option<&'static str>,
    /// 0 for a ratio that is only reported.
    pub must: f64,
    pub goal: Option<f64>,
}

pub fn all() -> Vec<Row> {
    [in_fields(), in_odd_fields(), on_curves(), in_groups()].concat()
}

fn in_fields() -> Vec<Row> {
    use FieldOperation::{Inverse, Power, Product};
    use Modulus::{Default, Dense, Trinomial};

    let row = |operation, modulus, must, goal| Row {
        work: Work::Field(operation, modulus),
        backend: None,
        must,
        goal,
    };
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

fn in_odd_fields() -> Vec<Row> {
    use FieldOperation::{Inverse, Power, Product};

    let fields = [
        Binomial { name: "65437^64", p: 65437, m: 64, omega: 2 },
        Binomial { name: "(2^31-1)^33", p: (1 << 31) - 1, m: 33, omega: 7 },
        Binomial { name: "(2^61-1)^18", p: (1 << 61) - 1, m: 18, omega: 37 },
    ];
    let targets = [
        (Power, [(25.0, 60.0), (15.0, 50.0), (15.0, 50.0)]),
        (Product, [(5.0, 10.0), (5.0, 10.0), (3.0, 10.0)]),
        (Inverse, [(3.0, 10.0); 3]),
    ];
    let rows = targets.into_iter().flat_map(|(operation, targets)| {
        fields.into_iter().zip(targets).map(move |(field, (must, goal))| Row {
            work: Work::OddField(operation, field),
            backend: None,
            must,
            goal: Some(goal),
        })
    });
    rows.collect()
}

fn on_curves() -> Vec<Row> {
    use CurveOperation::{Ecdh, Sign, Verify};

    let row = |operation, name, must, goal| Row {
        work: Work::Curve(operation, name),
        backend: None,
        must,
        goal,
    };
    let ecdh = [
        ("K-163", 10.0, 25.0),
        ("B-163", 10.0, 17.0),
        ("K-233", 10.0, 40.0),
        ("B-233", 10.0, 22.0),
        ("K-283", 10.0, 30.0),
        ("B-283", 10.0, 17.0),
        ("K-409", 8.0, 25.0),
        ("B-409", 8.0, 15.0),
        ("K-571", 8.0, 25.0),
        ("B-571", 8.0, 15.0),
    ];
    let mut rows = ecdh.map(|(name, must, goal)| row(Ecdh, name, must, Some(goal))).to_vec();
    rows.extend(["sect239k1", "c2tnb359v1"].map(|name| row(Ecdh, name, 6.0, None)));
    rows.push(Row { backend: Some("pclmulqdq"), ..row(Ecdh, "K-283", 6.0, None) });
    rows.extend(ecdh.map(|(name, ..)| row(Sign, name, 15.0, Some(35.0))));
    rows.extend(ecdh.map(|(name, ..)| row(Verify, name, 10.0, Some(25.0))));
    rows
}

/// An exchange in GF(2^k) or GF(p^m) has the must of its field's power.
fn in_groups() -> Vec<Row> {
    use GroupOperation::{Exchange, NewKey};

    let rows = [
        (NewKey, "ffdhe2048", 1.0),
        (Exchange, "ffdhe2048", 0.0),
        (Exchange, "ffdhe4096", 0.0),
        (Exchange, "gf2-1024", 8.0),
        (Exchange, "gf2-1279", 5.0),
        (Exchange, "oef-65381-64", 25.0),
        (Exchange, "K-283", 10.0),
    ];
    let row = |(operation, name, must)| Row {
        work: Work::Group(operation, name),
        backend: None,
        must,
        goal: None,
    };
    rows.map(row).to_vec()
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |operation| ["power", "product", "inverse"][operation as usize];
        match self.work {
            Work::Field(operation, modulus) => {
                f.write_str(name(operation))?;
                match modulus {
                    Modulus::Default(m) => write!(f, " {m}"),
                    Modulus::Dense(m) => write!(f, " {m} dense"),
                    Modulus::Trinomial(m, k) => write!(f, " x^{m}+x^{k}+1"),
                }
            }
            Work::OddField(operation, field) => write!(f, "{} {}", name(operation), field.name),
            Work::Group(operation, name) => {
                write!(f, "{} {name}", ["new key", "exchange"][operation as usize])
            }
            Work::Curve(operation, name) => {
                write!(f, "{} {name}", ["ECDH", "sign", "verify"][operation as usize])
            }
        }?;
        self.backend.map_or(Ok(()), |backend| write!(f, " {backend}"))
    }
}
