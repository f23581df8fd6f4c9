//! What test vectors hold.

use anyhow::Result;
use carryless::ec::{Curve, Point};
use carryless::rand_core::{Rng, SeedableRng};
use carryless::{AnyField, BigUint, ByteOrder, Element, Exponent, Field, Ring};
use rand_xoshiro::SplitMix64;

use super::table::Table;

const FIELD_COLUMNS: &[&str] =
    &["a", "b", "sum", "difference", "product", "square", "inverse", "e", "power"];

/// Random values, by a method that must never change.
pub struct Source(SplitMix64);

impl Source {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::from_seed(seed.to_le_bytes()))
    }

    /// The remainder of an integer that is a word longer than `bound`.
    fn below(&mut self, bound: &BigUint) -> BigUint {
        let words = (0..=bound.bits().div_ceil(64)).map(|_| self.0.next_u64());
        BigUint::from_bytes_le(&words.flat_map(u64::to_le_bytes).collect::<Vec<_>>()) % bound
    }
}

fn exponent(value: &BigUint) -> Exponent {
    Exponent::from_le_bytes(&value.to_bytes_le())
}

/// Coefficient i goes in the bits from i·`width` up.
fn packed(coefficients: Vec<BigUint>, width: u64) -> BigUint {
    let mut value = BigUint::ZERO;
    for (coefficient, i) in coefficients.iter().zip(0..) {
        (0..width).for_each(|bit| value.set_bit(i * width + bit, coefficient.bit(bit)));
    }
    value
}

/// The bits that a coefficient takes.
fn coefficient_bits(field: &AnyField) -> u64 {
    (field.characteristic() - 1u8).bits()
}

/// Case `number`, given random operands. The first four cases replace some of them by extremes.
fn field_case(number: u32, [a, b]: [Element<AnyField>; 2], e: BigUint) -> Result<Vec<BigUint>> {
    let field = a.ring();
    let (a, b, e) = match number {
        0 => (field.zero(), b, e),
        1 => (field.one(), field.zero(), e),
        2 => {
            let last = field.order() - 1u8;
            (element(field, &last)?, element(field, &last)?, last)
        }
        3 => (a.clone(), a, BigUint::ZERO),
        _ => (a, b, e),
    };
    let inverse = if a.is_zero() { a.clone() } else { a.invert()? };
    let power = a.pow_vartime(exponent(&e))?;
    let elements = [a.clone(), b.clone(), &a + &b, &a - &b, &a * &b, a.square(), inverse, power];
    let width = coefficient_bits(field);
    let mut values = elements.map(|element| packed(element.integer_coefficients(), width)).to_vec();
    values.insert(7, e);
    Ok(values)
}

fn element<'f>(field: &'f AnyField, integer: &BigUint) -> Result<Element<'f, AnyField>> {
    Ok(field.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian)?)
}

pub fn of_field(field: &AnyField, mut source: Source) -> Table<'_> {
    let (p, m) = (field.characteristic(), field.degree());
    if m == 1 && p.bits() > 64 {
        return of_prime(field, source);
    }
    let (width, order) = (coefficient_bits(field), field.order());
    let case = move |number| {
        let mut random = || match field.small_characteristic() {
            Some(p) => Ok(field.element_from_coefficients(
                &(0..m).map(|_| source.0.next_u64() % p).collect::<Vec<_>>(),
            )?),
            None => element(field, &source.below(&order)),
        };
        let operands = [random()?, random()?];
        field_case(number, operands, source.below(&order))
    };
    Table {
        title: format!("GF({p}^{m})"),
        parameters: vec![
            ("p", p),
            ("m", m.into()),
            ("modulus", packed(field.modulus().coefficients(), width)),
        ],
        columns: FIELD_COLUMNS,
        case: Box::new(case),
        bits: width * u64::from(m),
    }
}

pub fn of_prime(field: &AnyField, mut source: Source) -> Table<'_> {
    let p = field.characteristic();
    Table {
        title: "GF(p)".into(),
        parameters: vec![("p", p.clone()), ("m", 1u8.into())],
        columns: FIELD_COLUMNS,
        bits: p.bits(),
        case: Box::new(move |number| {
            let [a, b, e] = [(); 3].map(|()| source.below(&p));
            field_case(number, [element(field, &a)?, element(field, &b)?], e)
        }),
    }
}

/// Infinity is (0, 0), which is on no curve.
fn coordinates(point: &Point) -> [BigUint; 2] {
    point.coordinates().map_or_else(Default::default, |xy| xy.map(|c| BigUint::from_bytes_be(&c)))
}

pub fn of_curve(curve: Curve, mut source: Source) -> Table<'static> {
    let (given, m) = (curve.parameters(), curve.degree());
    let [a, b, order] = [given.a, given.b, given.order].map(|bytes| BigUint::from_bytes_be(&bytes));
    let modulus = packed(given.modulus.as_words().iter().map(|&word| word.into()).collect(), 64);
    Table {
        title: curve.to_string(),
        parameters: vec![
            ("m", m.into()),
            ("modulus", modulus),
            ("a", a),
            ("b", b),
            ("n", order.clone()),
        ],
        columns: &["k", "x", "y", "product_x", "product_y"],
        bits: m.into(),
        case: Box::new(move |number| {
            let last = &order - 1u8;
            let (multiple, k) = (source.below(&last) + 1u8, source.below(&order));
            let point = curve.generator().mul(exponent(&multiple));
            let (k, point) = match number {
                0 => (BigUint::ZERO, point),
                1 => (1u8.into(), curve.generator()),
                2 => (last, point),
                3 => (order.clone(), point),
                _ => (k, point),
            };
            let product = coordinates(&point.mul(exponent(&k)));
            Ok([k].into_iter().chain(coordinates(&point)).chain(product).collect())
        }),
    }
}
