//! The packed kernels and the operations on runs, against single elements.

use carryless::rand_core::Rng;
use carryless::raw::{Bulk, Digits, Operator, packing};
use carryless::{BinaryField, BinaryRing, Element, IrreducibleSearch, OddField, Ring};

use crate::backends::backends;
use crate::reference::{bit, polynomial, random_bits, rng};

/// More than one block of the narrowest items, and no whole number of words.
const COUNT: usize = 131;

fn run_of<R: Ring>(bulk: &Bulk<R>, elements: &[Element<R>]) -> Vec<u64> {
    let mut run = vec![0; bulk.words(elements.len())];
    elements.iter().enumerate().for_each(|(i, a)| bulk.set(&mut run, i, a.as_words()));
    run
}

fn check<R: Ring>(ring: &R, item_bytes: usize) {
    let (rng, packing) = (&mut rng(7), packing(ring));
    let bulk = Bulk { ring, packing: packing.as_ref() };
    assert_eq!(bulk.item_bytes(), item_bytes, "{ring}");
    // Every coefficient at its greatest makes the longest sums.
    let largest = -(0..ring.degree()).fold(ring.zero(), |sum, _| sum * ring.x() + ring.one());
    let [mut a, mut b] = [(); 2].map(|()| (0..COUNT).map(|_| ring.random(rng)).collect::<Vec<_>>());
    (a[0], b[0], a[1], b[2]) = (largest.clone(), largest, ring.zero(), ring.zero());
    let agree = |run: &[u64], count, name: &str, expected: &dyn Fn(usize) -> Vec<u64>| {
        (0..count)
            .for_each(|i| assert_eq!(bulk.get(run, i).as_words(), expected(i), "{name} in {ring}"));
    };
    for (name, operator) in [("+", Operator::Add), ("-", Operator::Sub), ("*", Operator::Mul)] {
        let mut run = run_of(&bulk, &a);
        bulk.combine(operator, &mut run, &run_of(&bulk, &b));
        agree(&run, COUNT, name, &|i| match operator {
            Operator::Add => (&a[i] + &b[i]).as_words().into(),
            Operator::Sub => (&a[i] - &b[i]).as_words().into(),
            Operator::Mul => (&a[i] * &b[i]).as_words().into(),
        });
    }

    assert!(bulk.invert(&mut run_of(&bulk, &a[..2]), 2).is_err(), "{ring}");
    let units: Vec<_> = a[..20].iter().filter(|a| a.invert().is_ok()).cloned().collect();
    let mut run = run_of(&bulk, &units);
    bulk.pow(&mut run, units.len(), Digits { words: &[11], bits: 4, negative: true }).unwrap();
    agree(&run, units.len(), "a power", &|i| units[i].pow_vartime(-11).unwrap().as_words().into());

    let exponents: Vec<i64> = units.iter().map(|_| (rng.next_u32() % 1001) as i64 - 500).collect();
    let (signs, magnitudes): (Vec<_>, Vec<_>) =
        exponents.iter().map(|e| ((e >> 63) as u64, e.unsigned_abs())).unzip();
    let mut run = run_of(&bulk, &units);
    bulk.pow_each(&mut run, &signs, &magnitudes).unwrap();
    agree(&run, units.len(), "powers", &|i| {
        units[i].pow_vartime(exponents[i]).unwrap().as_words().into()
    });
}

#[test]
fn binary_runs_agree_with_elements() {
    let rng = &mut rng(8);
    for (m, bytes) in
        [(1, 1), (7, 1), (8, 1), (9, 2), (16, 2), (17, 4), (32, 4), (33, 8), (64, 8), (65, 16)]
    {
        let dense =
            BinaryField::with_modulus(&IrreducibleSearch::new(m).random(rng).unwrap()).unwrap();
        let ring = BinaryRing::with_modulus(&polynomial(&(bit(m) | random_bits(m, rng)))).unwrap();
        for backend in backends() {
            check(&dense.clone().with_backend(backend), bytes);
            check(&ring.clone().with_backend(backend), bytes);
        }
    }
}

/// Both sides of each change of item, of lane and of method.
#[test]
fn odd_runs_agree_with_elements() {
    let primes =
        [(3, 1), (251, 1), (257, 2), (65521, 2), (65537, 4), (4294967291, 4), (u64::MAX - 58, 8)];
    let extensions = [
        (3, 5, 1),
        (13, 2, 1),
        (3, 10, 2),
        (139, 2, 2),
        (149, 2, 2),
        (251, 2, 2),
        (3, 11, 4),
        (3, 20, 4),
        (1621, 3, 4),
        (37831, 2, 4),
        (37847, 2, 8),
        (3, 21, 48),
    ];
    let rng = &mut rng(9);
    for (p, m, bytes) in primes.map(|(p, bytes)| (p, 1, bytes)).into_iter().chain(extensions) {
        let field =
            OddField::with_modulus(&IrreducibleSearch::over(p, m).random(rng).unwrap()).unwrap();
        backends().for_each(|backend| check(&field.clone().with_backend(backend), bytes));
    }
}
