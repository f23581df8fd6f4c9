//! Long work stops when it is asked to, and deep expressions need little stack.

use std::cell::Cell;

use carryless::ec::Curve;
use carryless::{BinaryField, BinaryRing, Error, Exponent, IrreducibleSearch, OddField};
use carryless::{PowerTable, Vector, interruptible, threads};

/// Asks to stop at the third checkpoint, so work that has too few of them runs on and fails the test.
#[track_caller]
fn assert_stops<T>(work: impl FnOnce() -> T) {
    let checkpoints = Cell::new(0);
    let outcome = interruptible(move || checkpoints.replace(checkpoints.get() + 1) >= 2, work);
    assert_eq!(outcome.err(), Some(Error::Interrupted));
}

#[test]
fn every_kind_of_long_work_has_checkpoints() {
    let ring = |modulus: &str| BinaryRing::with_modulus(&modulus.parse().unwrap()).unwrap();
    let (small, large, e) =
        (ring("x^64 + 1"), ring("x^4096 + x + 1"), "3^100000".parse::<Exponent>().unwrap());
    for backend in crate::backends::backends() {
        for ring in [&small, &large].map(|ring| ring.clone().with_backend(backend)) {
            let a = ring.element(7).unwrap();
            assert_stops(|| a.pow(&e));
            assert_stops(|| a.pow_vartime(&e));
            assert_stops(|| a.pow_product(&e, &a, &e));
            assert_stops(|| Vector::from_elements(&ring, [&a; 8]).unwrap().pow_each(&e));
            assert_stops(|| ring.parse("x + x + x + x"));
        }
    }
    assert_stops(|| large.x().square_times(1000));
    assert_stops(|| PowerTable::new(&large.x(), 4096));
    assert_stops(|| OddField::new(65437, 256).unwrap().parse("x").unwrap().square().sqrt().is_ok());
    for backend in crate::backends::backends() {
        let a_of = |prime| crate::prime::field(prime).with_backend(backend);
        let (short, long) = (a_of("2^255 - 19"), a_of("2^2203 - 1"));
        assert_stops(|| short.one().pow(&e));
        assert_stops(|| long.one().pow([u64::MAX; 30]));
        assert_stops(|| long.one().square_times(1000));
    }
    assert_stops(|| IrreducibleSearch::over(5, 1000).sparse());
    assert_stops(|| Curve::SECT163K1.generator().mul(&e));
    // Nothing is left over from an interruption.
    assert_eq!(small.x().pow(&e), small.x().pow_vartime(&e));
}

#[test]
fn a_long_multiple_is_that_of_the_reduced_scalar() {
    let curve = Curve::SECT113R1;
    let k = num_bigint::BigUint::from(3u8).pow(45_000);
    let reduced = &k % num_bigint::BigUint::from_bytes_be(&curve.parameters().order);
    let [long, short] = [k, reduced].map(|k| curve.generator().mul(&k.to_u64_digits()[..]));
    assert_eq!(long, short);
}

#[test]
fn the_earliest_failure_wins_on_any_number_of_threads() {
    for limit in 1..=4 {
        let task = |(): &mut (), n: u32| if n % 100 == 99 { Err(n) } else { Ok(()) };
        assert_eq!(threads::with_limit(limit, || threads::share(0..1000, u64::MAX, task)), Err(99));
    }
}

#[test]
fn nesting_takes_no_stack() {
    let deepest = || {
        let field = BinaryField::new(8).unwrap();
        let nestings =
            [("inv(", ")"), ("(", ")"), ("-[", "]"), ("1*{", "}"), ("frobenius(", ", 8)")];
        for (open, close) in nestings {
            assert_eq!(field.parse(&(open.repeat(256) + "x" + &close.repeat(256))), Ok(field.x()));
        }
        for text in ["^1".repeat(256), "^(1".repeat(256) + &")".repeat(256)] {
            assert_eq!(field.parse(&format!("x{text}")), Ok(field.x()));
        }
    };
    std::thread::Builder::new().stack_size(48 << 10).spawn(deepest).unwrap().join().unwrap();
}
