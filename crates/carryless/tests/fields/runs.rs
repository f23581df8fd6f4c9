//! The packed kernels and the operations on runs, against single elements.

use carryless::rand_core::Rng;
use carryless::{
    BinaryField, BinaryRing, Element, ExponentRef, IrreducibleSearch, Map, OddField, Operator,
    Ring, Slices, Vector,
};

use crate::backends::backends;
use crate::reference::{bit, polynomial, random_bits, rng};

/// More than one block of the narrowest items, and no whole number of words.
const COUNT: usize = 131;

fn run_of<R: Ring>(slices: &Slices<R>, elements: &[Element<R>]) -> Vec<u64> {
    let mut run = vec![0; slices.words(elements.len())];
    elements.iter().enumerate().for_each(|(i, a)| slices.set(&mut run, i, a));
    run
}

/// Vectors of this length go through the packed kernels.
fn check_vectors<R: Ring>(ring: &R, a: &[Element<R>], b: &[Element<R>]) {
    let [mut sums, others] = [a, b].map(|elements| Vector::from_elements(ring, elements).unwrap());
    let mut products = sums.clone();
    products.mul_each(&others).unwrap();
    assert_eq!(sums.dot(&others).unwrap(), products.sum(), "{ring}");
    sums.add_scaled(&others, &a[3]).unwrap();
    for (i, (x, y)) in a.iter().zip(b).enumerate() {
        assert_eq!(products.get(i).unwrap(), x * y, "{ring}");
        assert_eq!(sums.get(i).unwrap(), x + y * &a[3], "{ring}");
    }
}

fn check<R: Ring>(ring: &R, item_bytes: usize) {
    let (rng, slices) = (&mut rng(7), Slices::new(ring));
    assert_eq!(slices.item_bytes(), item_bytes, "{ring}");
    // Every coefficient at its greatest makes the longest sums.
    let largest = -(0..ring.degree()).fold(ring.zero(), |sum, _| sum * ring.x() + ring.one());
    let [mut a, mut b] = [(); 2].map(|()| (0..COUNT).map(|_| ring.random(rng)).collect::<Vec<_>>());
    (a[0], b[0], a[1], b[2]) = (largest.clone(), largest, ring.zero(), ring.zero());
    let agree = |run: &[u64], count, name: &str, expected: &dyn Fn(usize) -> Vec<u64>| {
        (0..count).for_each(|i| {
            assert_eq!(slices.get(run, i).as_words(), expected(i), "{name} in {ring}")
        });
    };
    for (name, operator) in [("+", Operator::Add), ("-", Operator::Sub), ("*", Operator::Mul)] {
        let mut run = run_of(&slices, &a);
        slices.combine(operator, &mut run, &run_of(&slices, &b));
        agree(&run, COUNT, name, &|i| match operator {
            Operator::Add => (&a[i] + &b[i]).as_words().into(),
            Operator::Sub => (&a[i] - &b[i]).as_words().into(),
            Operator::Mul => (&a[i] * &b[i]).as_words().into(),
        });
    }

    let (run_a, run_b, factor) = (run_of(&slices, &a), run_of(&slices, &b), &a[3]);
    let mut run = run_a.clone();
    slices.add_scaled(&mut run, &run_b, factor);
    agree(&run, COUNT, "add_scaled", &|i| (&a[i] + &b[i] * factor).as_words().into());
    // What lies past the count is not zero, and must not be taken in.
    for count in [0, 1, 15, 16, 17, 64, 127, 128, 129, COUNT] {
        let dot = a.iter().zip(&b).take(count).fold(ring.zero(), |sum, (a, b)| sum + a * b);
        assert_eq!(slices.dot(&run_a, &run_b, count), dot, "{count} in {ring}");
        let sum = a[..count].iter().fold(ring.zero(), |sum, a| sum + a);
        assert_eq!(slices.sum(&run_a, count), sum, "{count} in {ring}");
    }
    // An unreduced sum is at its longest when every term is.
    let longest = run_of(&slices, &vec![a[0].clone(); 5000]);
    assert_eq!(slices.dot(&longest, &longest, 5000), a[0].square().times_vartime(5000), "{ring}");
    for map in [Map::Frobenius(2), Map::Trace, Map::Norm, Map::IsSquare] {
        let mut run = run_of(&slices, &a[..20]);
        match a[0].apply(map) {
            Ok(_) => {
                slices.apply(&mut run, 20, map).unwrap();
                agree(&run, 20, "a map", &|i| a[i].apply(map).unwrap().as_words().into());
            }
            Err(error) => assert_eq!(slices.apply(&mut run, 20, map), Err(error)),
        }
    }
    let nonzero: Vec<_> = a.iter().filter(|a| !a.is_zero()).cloned().collect();
    let product = nonzero.iter().fold(ring.one(), |product, a| product * a);
    assert_eq!(slices.product(&run_of(&slices, &nonzero), nonzero.len()), product, "{ring}");
    check_vectors(ring, &a, &b);

    assert!(slices.invert(&mut run_of(&slices, &a[..2]), 2).is_err(), "{ring}");
    let units: Vec<_> = a[..20].iter().filter(|a| a.invert().is_ok()).cloned().collect();
    let mut run = run_of(&slices, &units);
    slices
        .pow(&mut run, units.len(), ExponentRef { words: &[11], bits: 4, negative: true })
        .unwrap();
    agree(&run, units.len(), "a power", &|i| units[i].pow_vartime(-11).unwrap().as_words().into());

    let exponents: Vec<i64> = units.iter().map(|_| (rng.next_u32() % 1001) as i64 - 500).collect();
    let (signs, magnitudes): (Vec<_>, Vec<_>) =
        exponents.iter().map(|e| ((e >> 63) as u64, e.unsigned_abs())).unzip();
    let mut run = run_of(&slices, &units);
    slices.pow_each(&mut run, &signs, &magnitudes).unwrap();
    agree(&run, units.len(), "powers", &|i| {
        units[i].pow_vartime(exponents[i]).unwrap().as_words().into()
    });
}

#[test]
fn a_random_range_past_the_field_is_refused() {
    let field = BinaryField::new(8).unwrap();
    let slices = Slices::new(&field);
    let mut run = vec![0; slices.words(COUNT)];
    assert_eq!(slices.set_random(&mut run, COUNT, [&[200], &[55]], &mut rng(1)), Ok(()));
    assert!((0..COUNT).all(|i| slices.get(&run, i).as_words()[0] >= 200));
    assert!(slices.set_random(&mut run, COUNT, [&[200], &[100]], &mut rng(1)).is_err());
}

#[test]
fn binary_runs_agree_with_elements() {
    let rng = &mut rng(8);
    for (m, bytes) in [
        (1, 1),
        (3, 1),
        (7, 1),
        (8, 1),
        (9, 2),
        (16, 2),
        (17, 4),
        (32, 4),
        (33, 8),
        (64, 8),
        (65, 16),
    ] {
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

/// Each of these fields has a kernel of its own. A modulus with every term gives it the largest sums.
#[test]
fn every_pair_in_the_extensions_of_one_byte() {
    use carryless::OddPolynomial;

    for (p, m) in [(3u64, 2), (3, 3), (3, 4), (3, 5), (5, 2), (5, 3), (7, 2), (11, 2), (13, 2)] {
        let q = p.pow(m);
        let modulus = |t: u64| {
            (0..m).map(|k| 1 + t / (p - 1).pow(k) % (p - 1)).chain([1]).collect::<Vec<_>>()
        };
        let field = |t| OddField::with_modulus(&OddPolynomial::from_coefficients(p, &modulus(t))?);
        let field = (0..q).find_map(|t| field(t).ok()).unwrap();
        let (slices, all) = (Slices::new(&field), (0..q).collect::<Vec<_>>());
        let elements: Vec<_> = all.iter().map(|&n| field.element(n.into()).unwrap()).collect();
        let [mut values, mut others] = [(); 2].map(|()| vec![0; slices.words(all.len())]);
        for (n, b) in (0..).zip(&elements) {
            slices.read_integers(&mut others, &vec![n; all.len()]).unwrap();
            slices.read_integers(&mut values, &all).unwrap();
            slices.combine(Operator::Mul, &mut values, &others);
            assert!(
                elements.iter().enumerate().all(|(i, a)| slices.get(&values, i) == a * b),
                "{b:?}"
            );
            slices.combine(Operator::Sub, &mut values, &others);
            assert_eq!(slices.get(&values, 0) + b, field.zero());
        }
    }
}
