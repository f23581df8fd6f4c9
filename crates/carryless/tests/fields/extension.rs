//! GF(p^m) over a prime of more than 64 bits.

use std::ops::ControlFlow;

use carryless::group::{self, Group};
use carryless::{
    AnyField, BigUint, ByteOrder, Element, Error, ExtensionField, Field, FieldSpec, Format,
    IrreducibleSearch, Matrix, Modulus, Ring, parse_natural,
};

use crate::backends::{backends, is_emulated};
use crate::reference::{bit, exponent, rng};
use crate::{any, suite};

fn open(order: &str, modulus: Option<&str>) -> AnyField {
    order.parse::<FieldSpec>().unwrap().open(modulus).unwrap()
}

fn element<'f>(field: &'f AnyField, integer: &BigUint) -> Result<Element<'f, AnyField>, Error> {
    field.element_from_bytes(&integer.to_bytes_be(), ByteOrder::BigEndian)
}

/// One for each method of reduction.
fn small_fields() -> [AnyField; 3] {
    [
        open("(2^128-159)^2", None),
        open("(2^64+13)^3", None),
        open("(2^127-1)^3", Some("3x^3 + x^2 + 8")),
    ]
}

#[test]
fn values_and_default_moduli_from_pari() {
    let lines: Vec<_> = include_str!("../data/pari_extension_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 25);
    for line in lines {
        let [p, m, modulus, is_default, expected] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!()
        };
        let order = format!("({p})^{m}");
        if is_emulated() && parse_natural(&order).unwrap().bits() > 330 {
            continue;
        }
        let field = open(&order, Some(modulus));
        assert_eq!(field == open(&order, None), is_default == "1", "{field}");
        let (q, n) = (field.order(), field.order().bits() as u32);
        let power = |base: u8, k| BigUint::from(base).pow(k);
        let [a, b] = [11, 19].map(|base| element(&field, &(power(base, n) % &q)).unwrap());
        let results = [
            &a * &b,
            a.square(),
            &a - &b,
            (&a / &b).unwrap(),
            a.pow(power(7, n)).unwrap(),
            b.pow_vartime(-exponent(&power(3, 50))).unwrap(),
            Field::frobenius(&a, 1),
            Field::frobenius(&a, -1),
            Field::trace(&a),
            Field::norm(&a),
            Field::sqrt(&a).unwrap_or(field.zero()),
            Field::sqrt(&b.square()).unwrap(),
        ];
        let found = results.map(|y| (y.to_integer() % (bit(60) - 93u8)).to_string()).join(" ");
        assert_eq!(found, expected, "{field}");
    }
}

#[test]
fn laws_on_every_backend() {
    let mut rng = rng(1);
    for field in small_fields() {
        any::check_maps(&field);
        suite::check_every_operation(&field, 19);
        for backend in backends() {
            let other = field.clone().with_backend(backend);
            assert_eq!((other.backend(), &other), (backend, &field));
            suite::check_field_laws(&other, backend.name(), &mut rng);
        }
        let matrix = Matrix::random(&field, 5, 5, &mut rng).unwrap();
        assert_eq!(matrix.invert().unwrap().mul(&matrix), Matrix::identity(&field, 5));
    }
    let field = open("(2^64+13)^2", None);
    suite::check_every_method(&field.random(&mut rng), &field.random(&mut rng));
}

#[test]
fn the_integer_form_has_the_coefficients_for_digits() {
    for field in small_fields() {
        let (p, q, m) = (field.characteristic(), field.order(), field.degree());
        for integer in [BigUint::ZERO, &p - 1u8, p.clone(), &p + 1u8, &q / 3u8, &q - &p, &q - 1u8] {
            let a = element(&field, &integer).unwrap();
            let digits: Vec<_> = (0..m).map(|k| &integer / p.pow(k) % &p).collect();
            let terms =
                digits.iter().zip(0u32..).map(|(c, k)| field.x().pow(k).unwrap().times_vartime(c));
            assert_eq!(terms.fold(field.zero(), |sum, term| sum + term), a);
            assert_eq!((a.to_integer(), a.integer_coefficients()), (integer.clone(), digits));
            assert_eq!(field.one().times_vartime(&integer).to_integer(), integer % &p);
            for text in [a.to_string(), a.display(Format::Hex).to_string()] {
                assert_eq!(field.parse(&text).unwrap(), a);
            }
        }
        for integer in [q.clone(), &q << 64u8, bit(64 * field.word_len() as u32)] {
            assert_eq!(element(&field, &integer), Err(Error::NotBelowOrder));
        }
        assert_eq!(field.element_from_coefficients(&[5, 7]).unwrap().to_string(), "7*x + 5");
        assert_eq!(
            field.element_from_words(&vec![u64::MAX; field.word_len()]),
            Err(Error::NotBelowOrder)
        );
    }
}

#[test]
fn a_name_reads_back() {
    for (order, name) in [
        ("GF((2^127-1)*(2^127-1))", "GF((2^127 - 1)^2)"),
        ("(2^64+13)^3", "GF(18446744073709551629^3)"),
    ] {
        let field = open(order, None);
        let text = field.to_string();
        let (found, modulus) = text.split_once(" modulo ").unwrap();
        assert_eq!((found, open(found, Some(modulus))), (name, field));
    }
}

#[test]
fn a_random_modulus_depends_only_on_the_seed() {
    let p = bit(89) - 1u8;
    let draw = |seed| IrreducibleSearch::any(&p, 5).random(&mut rng(seed)).unwrap();
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    let field = AnyField::with_modulus(&draw(1)).unwrap();
    assert_eq!(field.modulus(), draw(1));
    // Only modulo an irreducible polynomial of prime degree does x have just so many conjugates.
    assert!(field.x().pow(field.order()) == Ok(field.x()) && field.x().pow(&p) != Ok(field.x()));
    assert_eq!(IrreducibleSearch::any(&p, 1).default_modulus().unwrap().to_string(), "x - 1");
}

#[test]
fn refusals() {
    for (order, cause) in [
        ("(2^1279-1)^2", "1279 bits"),
        ("(2^1024-105)^129", "limit of 128"),
        ("(2^64+13)^1025", "limit of 1024"),
        ("(2^64+13)^(2^70)", "from 1 to"),
        ("(2^127+1)^2", "not prime"),
    ] {
        let message = order.parse::<FieldSpec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{order}: {message}");
    }
    let p = bit(127) - 1u8;
    let with_modulus = |text| AnyField::with_modulus(&Modulus::parse(&p, text, None).unwrap());
    for (text, degree) in [("x^2 - 4", 1), ("x^3 + x", 1), ("x^4 + 2x^2 + 1", 2)] {
        assert!(
            matches!(with_modulus(text), Err(Error::Reducible(factor)) if factor.degree() == degree)
        );
    }
    assert_eq!(ExtensionField::new(&p, 0), Err(Error::ConstantModulus));
    assert_eq!(ExtensionField::new(&p, 1), Err(Error::NotALargeExtension));
    assert_eq!(ExtensionField::new(&7u8.into(), 2), Err(Error::NotALargeExtension));
    assert_eq!(
        AnyField::new_monitored(&p, 5, &|_| ControlFlow::Break(())),
        Err(Error::Interrupted)
    );
    let group = Group::in_field(with_modulus("x^2 + 1").unwrap(), &[3], &[2]);
    assert!(matches!(group, Err(group::Error::LargeExtension)));
}
