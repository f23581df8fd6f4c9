//! A user's own curves, which PARI/GP found.

use carryless::ec::{Curve, CurveParameters, Error, Point, PointFormat, PrivateKey, Weakness};
use carryless::{BinaryPolynomial, Exponent};

use crate::records::bytes;

/// The curves with this label, each with the coordinates of 3^1000·G.
pub fn from_pari(label: &str) -> Vec<(CurveParameters, [Vec<u8>; 2])> {
    let lines = include_str!("../data/pari_curves.txt").lines();
    let lines = lines.filter_map(|line| line.strip_prefix(label)?.strip_prefix(' '));
    let read = |line: &str| {
        let [modulus, a, b, x, y, order, cofactor, px, py] =
            line.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let modulus: BinaryPolynomial = format!("0x{modulus}").parse().unwrap();
        let width = 2 * modulus.degree().unwrap().div_ceil(8) as usize;
        let generator = bytes(&format!("04{x:0>width$}{y:0>width$}"));
        let mut parameters =
            CurveParameters::new(modulus, &bytes(a), &bytes(b), &generator, &bytes(order));
        parameters.cofactor = Some(bytes(cofactor));
        (parameters, [bytes(px), bytes(py)])
    };
    let curves: Vec<_> = lines.map(read).collect();
    assert!(!curves.is_empty());
    curves
}

#[test]
fn multiples_agree_with_pari() {
    let k: Exponent = "3^1000".parse().unwrap();
    for (parameters, [x, y]) in
        ["tiny", "small", "koblitz", "large"].into_iter().flat_map(from_pari)
    {
        let curve = Curve::from_parameters(&parameters).unwrap();
        assert_eq!((curve.name(), curve.parameters().cofactor), (None, parameters.cofactor));
        for curve in crate::on_faster_backends(&curve) {
            assert_eq!(Ok(curve.generator().mul(&k)), Point::from_coordinates(&curve, &x, &y));
        }
        crate::protocols::check_round_trips(&curve, 20);
    }
}

#[test]
fn the_parameters_of_a_standard_curve_are_that_curve() {
    for curve in Curve::all() {
        let mut parameters = curve.parameters();
        let first_name = Curve::all().find(|other| *other == curve).unwrap().name();
        assert_eq!(Curve::from_parameters(&parameters).unwrap().name(), first_name);

        parameters.generator = curve.generator().to_bytes(PointFormat::Compressed).to_vec();
        parameters.order.insert(0, 0);
        parameters.cofactor = None;
        assert_eq!(Curve::from_parameters(&parameters).unwrap().name(), first_name);

        // With another generator it is another curve, and so goes through every check.
        parameters.generator = (-curve.generator()).to_bytes(PointFormat::Hybrid).to_vec();
        let other = Curve::from_parameters(&parameters).unwrap();
        assert_eq!(
            (other.name(), other.parameters().cofactor),
            (None, curve.parameters().cofactor)
        );
        assert_eq!(other.generator().add(&curve.generator()), Err(Error::DifferentCurves));
    }
}

#[test]
fn each_fault_in_a_curve_is_named() {
    let refusal = |change: fn(&mut CurveParameters)| {
        let mut parameters = Curve::SECT163K1.parameters();
        change(&mut parameters);
        Curve::from_parameters(&parameters).unwrap_err()
    };
    assert_eq!(refusal(|p| p.b = vec![0]), Error::Singular);
    assert_eq!(refusal(|p| p.b = vec![2]), Error::NotOnCurve);
    assert_eq!(refusal(|p| p.a = vec![0xff; 21]), Error::OutOfRange);
    assert_eq!(refusal(|p| p.generator = vec![0]), Error::Infinity);
    assert_eq!(refusal(|p| p.cofactor = Some(vec![4])), Error::WrongCofactor);
    assert_eq!(refusal(|p| p.order = vec![]), Error::OrderTooSmall);
    assert_eq!(refusal(|p| p.order = vec![0xff; 5000]), Error::WrongOrder);
    assert_eq!(refusal(|p| p.order[20] ^= 1), Error::CompositeOrder);
    assert_eq!(refusal(|p| p.order = Curve::SECT163R2.parameters().order), Error::WrongOrder);
    assert_eq!(refusal(|p| p.modulus = "1279,216,0".parse().unwrap()), Error::DegreeTooLarge(1279));
    assert!(matches!(refusal(|p| p.modulus = "163,7,0".parse().unwrap()), Error::Field(_)));
    // (0, 1) has order 2.
    assert_eq!(refusal(|p| p.generator = [vec![2], vec![0; 21]].concat()), Error::WrongOrder);

    let verdict = |label| Curve::from_parameters(&from_pari(label)[0].0).unwrap_err();
    assert_eq!(verdict("composite-order"), Error::CompositeOrder);
    assert_eq!(verdict("small-order"), Error::OrderTooSmall);
    assert!(matches!(verdict("small-embedding"), Error::SmallEmbeddingDegree(_)));
}

#[test]
fn weak_curves_get_no_new_keys_unless_asked() {
    let weak = Curve::all().filter(|curve| curve.weakness().is_some());
    let mut degrees: Vec<_> = weak.map(|curve| curve.degree()).collect();
    degrees.sort_unstable();
    assert_eq!(degrees, [113, 113, 113, 113, 131, 131, 176, 208, 272, 304, 368]);
    let refusal = |curve: &Curve| PrivateKey::generate(curve, &mut crate::rng(0)).unwrap_err();
    assert_eq!(refusal(&Curve::SECT131R1), Error::WeakCurve(Weakness::SmallOrder(131)));
    assert_eq!(refusal(&Curve::C2PNB368W1), Error::WeakCurve(Weakness::CompositeDegree(368)));
}
