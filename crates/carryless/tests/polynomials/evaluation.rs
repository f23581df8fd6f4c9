//! Values, interpolation and the number-theoretic transform.

use carryless::{Error, Field, Ring};

use crate::{KINDS, first_elements, is_affordable, random, ring, rng, textbook, vector};

#[test]
fn values_are_those_of_horners_rule() {
    let mut rng = rng(1);
    let sizes =
        [(0, 3), (8, 1), (47, 600), (48, 49), (130, 48), (130, 500), (700, 67), (3000, 2), (5, 0)];
    for ring in KINDS.map(ring) {
        for (degree, count) in
            sizes.into_iter().filter(|size| is_affordable(size.0 as usize * size.1 / 20))
        {
            let f = random(&ring, degree, &mut rng);
            let points: Vec<_> = (0..count).map(|_| ring.field().random(&mut rng)).collect();
            let expected: Vec<_> = points.iter().map(|point| textbook::value(&f, point)).collect();
            let found = f.evaluate_many(&vector(ring.field(), &points)).unwrap();
            assert!(found.iter().eq(expected.iter().cloned()), "{ring:?}: {degree} at {count}");
            assert!(points.iter().zip(expected).take(4).all(|(x, y)| f.evaluate(x) == Ok(y)));
        }
    }
}

#[test]
fn interpolation_and_roots_give_back_the_polynomial() {
    let mut rng = rng(2);
    for ring in KINDS.map(ring) {
        for count in
            [1, 2, 3, 16, 17, 33, 125, 256, 601].into_iter().filter(|&n| is_affordable(10 * n))
        {
            let elements = first_elements(ring.field(), count as u128);
            let (points, f) = (
                vector(ring.field(), &elements),
                random(&ring, elements.len() as u32 - 1, &mut rng),
            );
            let values = f.evaluate_many(&points).unwrap();
            assert!(ring.interpolate(&points, &values).unwrap() == f, "{ring:?}: {count}");
            let factors =
                elements.iter().map(|root| ring.polynomial([-root, ring.field().one()]).unwrap());
            let expected = factors.fold(ring.one(), |product, factor| product * factor);
            assert!(ring.polynomial_from_roots(&points).unwrap() == expected, "{ring:?}: {count}");
        }
        let [none, twice] =
            [0, 2].map(|count| vector(ring.field(), &vec![ring.field().one(); count]));
        assert_eq!(
            (ring.interpolate(&none, &none), ring.polynomial_from_roots(&none)),
            (Ok(ring.zero()), Ok(ring.one()))
        );
        assert_eq!(ring.interpolate(&twice, &twice), Err(Error::RepeatedPoint));
        assert_eq!(
            ring.interpolate(&twice, &none),
            Err(Error::WrongLength { expected: 2, found: 0 })
        );
    }
}

#[test]
fn a_transform_is_the_values_at_the_powers_of_its_root() {
    let mut rng = rng(3);
    let cases: [(&str, &[u32]); 6] = [
        ("2^1", &[1]),
        ("2^8", &[3, 85, 255]),
        ("65537^1", &[1, 2, 4, 256]),
        ("7681^1", &[3, 12, 120]),
        ("5^3", &[4, 31, 124]),
        ("2^127-1", &[2, 18, 127]),
    ];
    for (name, lengths) in cases {
        let ring = ring(name);
        for &n in lengths {
            let (f, root) =
                (random(&ring, n - 1, &mut rng), ring.field().root_of_unity(n).unwrap());
            let powers: Vec<_> = (0..n).map(|k| root.pow(k).unwrap()).collect();
            assert!(root.pow(n) == Ok(ring.field().one()) && !powers[1..].contains(&powers[0]));
            let values = ring.ntt(&f.to_vector(), &root).unwrap();
            assert!(values.iter().eq(powers.iter().map(|x| textbook::value(&f, x))), "{name}: {n}");
            assert!(ring.inverse_ntt(&values, &root).unwrap() == f.to_vector(), "{name}: {n}");
        }
    }
    let ring = ring("65537^1");
    let (four, root) =
        (vector(ring.field(), &first_elements(ring.field(), 4)), -ring.field().one());
    assert_eq!(ring.ntt(&four, &root), Err(Error::NotARootOfUnity { order: 4 }));
    for order in [0u8, 3] {
        assert_eq!(ring.field().root_of_unity(order), Err(Error::NoRootOfUnity));
    }
}
