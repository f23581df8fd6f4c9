//! The figures of the tables that do not depend on a clock.

use core::ops::ControlFlow;

use carryless_papers::Error;
use carryless_papers::tables::{Cycles, Figure, Length, Method, Options, Paper, Row, Table};

fn brief(paper: Paper, cycles: Cycles) -> Vec<Table> {
    let mut options = Options::default();
    (options.length, options.cycles) = (Length::Brief, cycles);
    paper.reproduce(&options).unwrap()
}

fn rows<'t>(tables: &'t [Table], name: &str) -> &'t [Row] {
    &tables.iter().find(|table| table.name == name).unwrap().rows
}

#[track_caller]
fn ours(tables: &[Table], name: &str, label: &str) -> f64 {
    match rows(tables, name).iter().find(|row| row.label == label).unwrap().ours {
        Figure::Number(number) => number,
        ref other => panic!("{other:?}"),
    }
}

/// The labels of the rows whose published figure is not ours.
fn differing<'t>(tables: &'t [Table], name: &str) -> Vec<&'t str> {
    let differs = |row: &&Row| row.published.as_ref().is_some_and(|figure| *figure != row.ours);
    rows(tables, name).iter().filter(differs).map(|row| &*row.label).collect()
}

/// Checks that ours are within a share of the published figures.
#[track_caller]
fn check_near<'r>(rows: impl IntoIterator<Item = &'r Row>, share: f64) {
    let mut compared = 0;
    for row in rows {
        if let (Some(Figure::Number(published)), Figure::Number(ours)) = (&row.published, &row.ours)
        {
            assert!((ours / published - 1.0).abs() <= share, "{row:?}");
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn koc_and_acar() {
    let tables = &brief(Paper::KocAcar, Cycles::default());
    for name in ["Table 1", "Table 2"] {
        check_near(rows(tables, name).iter().filter(|row| row.label.ends_with("MULGF2")), 0.0);
    }
    check_near(rows(tables, "Table 3"), 0.15);
    check_near(rows(tables, "Table 4").iter().filter(|row| row.method == Method::Model), 0.005);
    assert!(rows(tables, "Table 5").iter().all(|row| row.method == Method::Scaled));
    assert_eq!(rows(tables, "Table 5").iter().filter(|row| row.published.is_some()).count(), 42);
}

#[test]
fn lopez_and_dahab() {
    let tables = &brief(Paper::LopezDahab, Cycles::default());
    check_near(rows(tables, "Table 1").iter().filter(|row| row.label.ends_with("SHIFT")), 0.0);
    check_near(rows(tables, "Table 1"), 0.1);
}

#[test]
fn hamburg_differs_only_where_the_thesis_slips() {
    let tables = &brief(Paper::Hamburg, Cycles::default());
    for name in ["Table 3.1", "Table 3.3", "Table 5.2", "Table 5.8"] {
        assert_eq!(differing(tables, name), [""; 0], "{name}");
    }
    assert_eq!(differing(tables, "Table 3.2").len(), 6);
    let corrections = [
        ("Table 5.3", "reduction in GF(p)", 98.0),
        ("Table 5.4", "power", 38_255_112.0),
        ("Table 5.5", "power", 35_867_112.0),
        ("Table 5.7", "point multiplication, xor32", 399_024.0),
    ];
    for (name, label, corrected) in corrections {
        assert_eq!((differing(tables, name), ours(tables, name, label)), (vec![label], corrected));
    }
    assert_eq!(differing(tables, "Table 5.9"), ["Montgomery, xor", "Montgomery, cycles"]);
    assert_eq!(ours(tables, "Table 5.9", "Montgomery, cycles"), 638_646_784.0);
    assert_eq!(
        (100.0 * ours(tables, "Table 5.10", "sliding windows in GF(2^1024)")).round(),
        368.0
    );

    let tables = &brief(Paper::Hamburg, Cycles::default().with("mul", 2.0).unwrap());
    assert_eq!(ours(tables, "Table 5.3", "recursive Karatsuba"), 145_656.0 - 1458.0 * 68.0);
    assert!(
        [0.0, -1.0, f64::NAN, f64::INFINITY]
            .iter()
            .all(|&cost| Cycles::default().with("mul", cost).is_none())
    );
}

#[test]
fn krikun_and_levinas_moduli_are_reducible_and_their_power_leaks() {
    let tables = &brief(Paper::KrikunLevina, Cycles::default());
    let mut found: Vec<_> =
        rows(tables, "Section VI").iter().map(|row| row.ours.to_string()).collect();
    found.sort();
    let least_factors = [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 51];
    assert_eq!(found, least_factors.map(|degree| format!("a factor of degree {degree}")));
    assert!(
        ours(tables, "Section VII", "520 bits set")
            > 1.4 * ours(tables, "Section VII", "1 bit set")
    );
}

#[test]
fn shen_jin_and_you() {
    let tables = &brief(Paper::ShenJinYou, Cycles::default());
    check_near(rows(tables, "Equation 5"), 0.0);
    assert_eq!((rows(tables, "Table 1").len(), rows(tables, "Table 2").len()), (14, 14));
}

#[test]
fn a_monitor_stops_every_paper() {
    let mut options = Options::default();
    options.monitor = &|_| ControlFlow::Break(());
    for paper in Paper::ALL {
        assert_eq!(paper.reproduce(&options), Err(Error::Interrupted));
    }
}
