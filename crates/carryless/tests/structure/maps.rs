//! Embeddings, towers and normal bases.

use carryless::{
    AnyField, Basis, ByteOrder, Element, Embedding, Error, Field, IrreducibleSearch, Matrix,
    PolynomialRing, Ring, Vector,
};

use crate::{SMALL_FIELDS, all_elements, field, integer, rng, with_modulus};

/// A prime and two degrees. They straddle a word over GF(2), and have each size of coefficient.
const PAIRS: [(&str, u32, u32); 12] = [
    ("2", 1, 1),
    ("2", 1, 65),
    ("2", 4, 8),
    ("2", 33, 66),
    ("2", 65, 195),
    ("2", 128, 128),
    ("3", 3, 12),
    ("257", 4, 4),
    ("2^31-1", 3, 6),
    ("2^61-1", 1, 3),
    ("2^89-1", 1, 1),
    ("2^89-1", 2, 4),
];

/// From a random modulus into the default one.
fn embeddings() -> impl Iterator<Item = Embedding> {
    PAIRS.into_iter().map(|(p, k, m)| {
        let modulus = IrreducibleSearch::any(&integer(p), k).random(&mut rng(7)).unwrap();
        Embedding::new(AnyField::with_modulus(&modulus).unwrap(), field(&format!("({p})^{m}")))
            .unwrap()
    })
}

/// The coefficients of all the elements, one below another.
fn column<'p, 'e>(
    prime: &'p AnyField,
    elements: impl IntoIterator<Item = Element<'e, AnyField>>,
) -> Matrix<'p, AnyField> {
    let entries: Vec<_> = elements.into_iter().flat_map(|a| a.integer_coefficients()).collect();
    let entry = |i: usize, _| {
        prime.element_from_bytes(&entries[i].to_bytes_le(), ByteOrder::LittleEndian).unwrap()
    };
    Matrix::from_fn(prime, entries.len(), 1, entry).unwrap()
}

#[test]
fn an_embedding_keeps_sums_and_products() {
    for map in embeddings() {
        let (source, target, rng) = (map.source(), map.target(), &mut rng(8));
        let [a, b] = [(); 2].map(|()| source.random(rng));
        let values = Vector::from_elements(source, [&a, &b, &(&a * &b + source.one())]).unwrap();
        let images = map.images(&values).unwrap();
        let [c, d, e] = [0, 1, 2].map(|index| images.get(index).unwrap());
        assert_eq!(&c * &d + target.one(), e, "{map:?}");
        assert_eq!(map.preimages(&images).as_ref(), Ok(&values));
        let matrix = map.matrix().unwrap();
        assert_eq!(matrix.mul(&column(matrix.ring(), [a])), Ok(column(matrix.ring(), [c])));
        if source.degree() < target.degree() {
            assert_eq!(map.preimage(&target.x()), Err(Error::NotInSubfield));
        }
        let conjugate = AnyField::frobenius(&map.image(&source.x()).unwrap(), 1);
        let other = Embedding::with_image_of_x(source.clone(), &conjugate).unwrap();
        assert_eq!(other.image(&b), Ok(AnyField::frobenius(&d, 1)));
        assert_eq!(Embedding::new(target.clone(), target.clone()).unwrap().image(&d), Ok(d));
    }
}

#[test]
fn many_elements_map_as_one_does() {
    let map = Embedding::new(field("2^13"), with_modulus("2^13", "x^13 + x^12 + x^11 + x^8 + 1"))
        .unwrap();
    let all = Vector::from_elements(map.source(), all_elements(map.source())).unwrap();
    let images = map.images(&all).unwrap();
    assert!(all.iter().zip(images.iter()).step_by(61).all(|(a, image)| map.image(&a) == Ok(image)));
}

#[test]
fn coordinates_rebuild_an_element_and_follow_its_arithmetic() {
    for map in embeddings() {
        let (small, large, rng) = (map.source(), map.target(), &mut rng(9));
        let (ring, n) = (PolynomialRing::new(small.clone()), large.degree() / small.degree());
        let modulus = ring.random_irreducible_vartime(n, rng).unwrap();
        let (tower, normal) = (
            Basis::tower(map.clone(), &modulus).unwrap(),
            Basis::normal(map.clone(), None).unwrap(),
        );
        let [a, b] = [(); 2].map(|()| large.random(rng));
        for basis in [&tower, &normal, &Basis::powers(map.clone(), &large.x()).unwrap()] {
            let coordinates = basis.coordinates(&a).unwrap();
            assert_eq!(
                map.images(&coordinates).unwrap().dot(&basis.elements()).as_ref(),
                Ok(&a),
                "{map:?}"
            );
            assert_eq!(basis.combine(&coordinates).unwrap().get(0).as_ref(), Some(&a));
            let matrix = basis.matrix().unwrap();
            assert_eq!(
                matrix.mul(&column(matrix.ring(), [a.clone()])),
                Ok(column(matrix.ring(), coordinates.iter()))
            );
            assert_eq!(matrix.invert(), basis.inverse_matrix());
        }
        let polynomial = |a| ring.polynomial(tower.coordinates(a).unwrap().iter()).unwrap();
        assert_eq!(polynomial(&a) * polynomial(&b) % &modulus, Ok(polynomial(&(&a * &b))));
        let mut rotated: Vec<_> = normal.coordinates(&a).unwrap().iter().collect();
        rotated.rotate_right(1);
        assert!(normal.coordinates(&a.pow(small.order()).unwrap()).unwrap().iter().eq(rotated));
    }
}

/// Whether the conjugates span the field, by listing their sums.
fn spans(a: &Element<AnyField>) -> bool {
    let (field, p) = (a.ring(), a.ring().small_characteristic().unwrap());
    let mut span = vec![field.zero()];
    for conjugate in (0..field.degree()).map(|k| AnyField::frobenius(a, k.into())) {
        span = span
            .iter()
            .flat_map(|sum| (0..p).map(|c| sum + conjugate.times_vartime(c)).collect::<Vec<_>>())
            .collect();
    }
    // They are independent if only the empty sum is 0.
    span.iter().filter(|sum| sum.is_zero()).count() == 1
}

#[test]
fn the_normal_element_is_the_least() {
    for field in SMALL_FIELDS.map(field) {
        assert!(
            all_elements(&field).take(40).all(|a| a.is_normal_vartime() == Ok(spans(&a))),
            "{field}"
        );
    }
    // With many factors in y^m − 1 and few values for a coefficient, the search has to go back.
    for (p, m) in [(2u8, 7), (2, 9), (2, 12), (3, 4), (3, 6), (5, 4)] {
        for seed in 0..12 {
            let modulus = IrreducibleSearch::any(&p.into(), m).random(&mut rng(seed)).unwrap();
            let field = AnyField::with_modulus(&modulus).unwrap();
            let least = all_elements(&field).find(|a| a.is_normal_vartime() == Ok(true));
            assert_eq!(field.normal_element().ok(), least, "{field}");
        }
    }
    // x^121 is the first element with trace 1, and where m is a power of p no more is needed.
    let ghash = field("ghash");
    assert_eq!(ghash.normal_element(), ghash.x().pow(121));
}

#[test]
fn what_is_no_map_is_refused() {
    let (nibbles, aes) = (field("2^4"), field("aes"));
    for (source, target) in [("2^3", "aes"), ("aes", "2^4"), ("3^2", "2^2")] {
        assert_eq!(Embedding::new(field(source), field(target)).err(), Some(Error::NotASubfield));
    }
    assert_eq!(Embedding::with_image_of_x(nibbles.clone(), &aes.x()).err(), Some(Error::NotARoot));
    let (map, ring) = (
        Embedding::new(nibbles.clone(), aes.clone()).unwrap(),
        PolynomialRing::new(nibbles.clone()),
    );
    assert_eq!(map.image(&aes.x()), Err(Error::DifferentRings));
    let tower = |text| Basis::tower(map.clone(), &ring.parse(text).unwrap());
    assert!(matches!(tower("y^2 + y + 1"), Err(Error::Reducible(_))));
    assert_eq!(tower("y^3 + 2").err(), Some(Error::WrongDegree { expected: 2, found: 3 }));
    assert_eq!(Basis::normal(map.clone(), Some(&aes.one())).err(), Some(Error::NotABasis));
    let (one, wrong_length) = (
        Vector::from_words(&aes, [1]).unwrap(),
        Some(Error::WrongLength { expected: 2, found: 1 }),
    );
    assert_eq!(Basis::new(map.clone(), &one).err(), wrong_length);
    assert_eq!(
        tower("y^2 + y + 8").unwrap().combine(&Vector::from_words(&nibbles, [1]).unwrap()).err(),
        wrong_length
    );
}
