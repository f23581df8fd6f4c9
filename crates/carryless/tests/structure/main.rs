//! The structure of a field, through the public API.

mod factors;
mod logarithms;
mod maps;
mod primitive;

use carryless::rand_core::SeedableRng;
use carryless::{AnyField, BigUint, ByteOrder, Element, Embedding, Field, FieldSpec, Ring};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Fields that are small enough to go through: each kind, prime and not, with x primitive and not.
const SMALL_FIELDS: [&str; 9] = ["2^1", "2^2", "2^6", "2^8", "3^1", "3^4", "5^3", "13^2", "257^1"];

fn field(name: &str) -> AnyField {
    name.parse::<FieldSpec>().unwrap().open(None).unwrap()
}

fn with_modulus(name: &str, modulus: &str) -> AnyField {
    name.parse::<FieldSpec>().unwrap().open(Some(modulus)).unwrap()
}

fn integer(text: &str) -> BigUint {
    carryless::parse_natural(text).unwrap()
}

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn all_elements(field: &AnyField) -> impl Iterator<Item = Element<'_, AnyField>> {
    (0..).map_while(|integer| field.element(integer).ok())
}

/// 1, a, a², … up to the last before 1 comes again.
fn powers<'f>(a: &Element<'f, AnyField>) -> Vec<Element<'f, AnyField>> {
    let one = a.ring().one();
    std::iter::successors(Some(one.clone()), |power| Some(power * a).filter(|next| *next != one))
        .collect()
}

#[test]
fn values_from_pari() {
    let lines: Vec<_> = include_str!("../data/pari_structure_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 11);
    for line in lines {
        let [name, modulus, primes, generator, order, logarithms, root, small] =
            line.split("; ").collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let field = with_modulus(name, modulus);
        let units = field.order() - 1u8;
        let factors = carryless::IntegerFactors::of(&units, carryless::Effort::USUAL).unwrap();
        let found: Vec<_> = factors.primes().unwrap().iter().map(|part| &part.0).collect();
        assert_eq!(format!("{found:?}"), primes, "{name}");
        let base = field.primitive_element().unwrap();
        assert_eq!(base.to_integer(), integer(generator), "{name}");
        assert_eq!(
            (field.x() + field.one()).multiplicative_order_vartime(),
            Ok(integer(order)),
            "{name}"
        );
        let found = [90, 91, 92].map(|k| {
            let form = BigUint::from(7u8).pow(k) % &units + 1u8;
            let a = field.element_from_bytes(&form.to_bytes_le(), ByteOrder::LittleEndian).unwrap();
            a.log_vartime(&base).unwrap()
        });
        assert_eq!(format!("{found:?}"), logarithms, "{name}");
        let small = carryless::Modulus::parse(&field.characteristic(), small, None).unwrap();
        let map = Embedding::new(AnyField::with_modulus(&small).unwrap(), field.clone()).unwrap();
        assert_eq!(map.image(&map.source().x()).unwrap().to_integer(), integer(root), "{name}");
    }
}
