//! What is refused: bad groups, and values from outside the group.

use std::ops::ControlFlow;

use carryless::dh::{PrivateKey, PublicKey};
use carryless::dsa::ParameterSearch;
use carryless::group::{Error, Group, GroupKind, Weakness};
use carryless::{BinaryField, ByteOrder, Exponent, OddField};

use crate::{dsa_1024, integer, named, rng};

fn small(p: u8, q: u8, g: u8) -> Result<Group, Error> {
    Group::modulo_prime(&[0, p], &[q], &[g])
}

#[test]
fn every_tiny_group_is_judged_by_its_definition() {
    let is_odd_prime = |n: u8| n > 2 && (2..n).all(|d| !n.is_multiple_of(d));
    for (p, q) in (0..32).flat_map(|p| (0..17).map(move |q| (p, q))) {
        for g in 0..p + 2 {
            let power = (0..q).fold(1, |power, _| power * u32::from(g) % u32::from(p.max(1)));
            let is_good = is_odd_prime(p) && is_odd_prime(q) && (2..p).contains(&g) && power == 1;
            assert_eq!(small(p, q, g).is_ok(), is_good, "{p} {q} {g}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    assert_eq!(small(21, 5, 4), Err(Error::CompositeModulus));
    assert_eq!(small(19, 9, 4), Err(Error::CompositeOrder));
    assert_eq!(small(23, 7, 4), Err(Error::OrderDoesNotDivide));
    assert_eq!(small(23, 11, 5), Err(Error::BadGenerator));
    assert_eq!(Group::modulo_safe_prime(&[23], &[5]).unwrap().order(), [22]);
    assert_eq!(Group::modulo_safe_prime(&[19], &[4]), Err(Error::NotASafePrime));
    assert_eq!(Group::modulo_safe_prime(&[0xff; 2049], &[2]), Err(Error::TooLarge(16392)));

    let field = BinaryField::new(6).unwrap();
    let in_gf8 = field.x().pow(9).unwrap().to_bytes(ByteOrder::BigEndian);
    assert_eq!(Group::in_binary_field(field, &[7], &in_gf8), Err(Error::InSubfield(3)));
    assert_eq!(
        Group::in_odd_field(OddField::new(7, 2).unwrap(), &[3], &[2]),
        Err(Error::InSubfield(1))
    );
}

#[test]
fn every_value_of_a_tiny_field_is_judged_by_its_order() {
    // The first has a short cut, by the Jacobi symbol, and the second has none.
    for (p, q, g) in [(167, 83, 4), (211, 7, 58)] {
        let group = small(p, q, g).unwrap();
        for y in 0..=255 {
            let is_member =
                (1..p).contains(&y) && integer(&[y]).modpow(&q.into(), &p.into()) == integer(&[1]);
            assert_eq!(group.element(&[y]).is_ok(), is_member, "{y} modulo {p}");
            assert_eq!(
                PublicKey::from_bytes(&group, &[0, y]).is_ok(),
                is_member && y != 1,
                "{y} modulo {p}"
            );
            assert_eq!(PrivateKey::from_bytes(&group, &[y]).is_ok(), (1..q).contains(&y));
        }
    }
}

#[test]
fn the_jacobi_symbol_agrees_with_the_power_on_long_values() {
    let group = named("oakley2");
    for seed in 0..40u8 {
        let y = carryless::Hash::Sha512.digest(&[seed]).repeat(2);
        assert_eq!(PublicKey::from_bytes(&group, &y).is_ok(), group.element(&y).is_ok(), "{seed}");
    }
}

#[test]
fn a_peers_value_is_checked_for_range_and_subgroup() {
    for group in [named("ffdhe2048"), named("modp3072"), dsa_1024()] {
        let GroupKind::Prime(p) = group.kind() else { panic!("{group}") };
        let (p, g) = (integer(p), integer(&group.generator().to_bytes()));
        for (y, error) in [
            (integer(&[]), Error::OutOfRange),
            (integer(&[1]), Error::Identity),
            (&p - 1u8, Error::NotInSubgroup),
            (&p - &g, Error::NotInSubgroup),
            (p.clone(), Error::OutOfRange),
            ((&p << 64) + &g, Error::OutOfRange),
        ] {
            assert_eq!(PublicKey::from_bytes(&group, &y.to_bytes_be()), Err(error), "{group}");
        }
    }

    let refusal = |name, bytes: &[u8]| PublicKey::from_bytes(&named(name), bytes).unwrap_err();
    let GroupKind::Field(carryless::AnyField::Odd(field)) = named("oef-65381-64").kind().clone()
    else {
        panic!()
    };
    for subfield_element in ["-1", "2", "x^2 + 1", "x^32 + 5"] {
        let bytes = field.parse(subfield_element).unwrap().to_bytes(ByteOrder::BigEndian);
        assert_eq!(refusal("oef-65381-64", &bytes), Error::NotInSubgroup);
    }
    let field = BinaryField::new(1024).unwrap();
    let in_subfield = field.x().pow("2^512 + 1".parse::<Exponent>().unwrap()).unwrap();
    assert_eq!(
        refusal("gf2-1024", &in_subfield.to_bytes(ByteOrder::BigEndian)),
        Error::NotInSubgroup
    );
    assert_eq!([refusal("gf2-127", &[0]), refusal("gf2-127", &[0x80; 16])], [Error::OutOfRange; 2]);
    assert_eq!([refusal("gf2-127", &[1]), refusal("sect163k1", &[0])], [Error::Identity; 2]);
    // The point with x = 0 has order 2.
    assert_eq!(refusal("sect163k1", &[&[2][..], &[0; 21]].concat()), Error::NotInSubgroup);
}

#[test]
fn dsa_parameters_have_the_sizes_asked_for() {
    let group = ParameterSearch::new(515, 160).run_insecure(&mut rng(1)).unwrap();
    assert_eq!((group.field_bits(), group.order_bits()), (515, 160));
    let run = |search: ParameterSearch| search.run(&mut rng(1)).unwrap_err();
    assert_eq!(run(ParameterSearch::new(1024, 160)), Error::WeakGroup(Weakness::SmallPrime(1024)));
    assert_eq!(run(ParameterSearch::new(2048, 160)), Error::WeakGroup(Weakness::SmallOrder(160)));
    assert_eq!(
        [run(ParameterSearch::new(2048, 255)), run(ParameterSearch::new(16385, 256))],
        [Error::ParameterSizes; 2]
    );
    assert_eq!(
        run(ParameterSearch::new(2048, 256).with_monitor(&|_| ControlFlow::Break(()))),
        Error::Interrupted
    );
}

#[test]
fn a_checked_group_is_remembered_and_lends_nothing_to_another() {
    // 2 has order 3217 modulo this Mersenne prime.
    let (p, q) = (&[&[1][..], &[0xff; 402]].concat(), 3217u16.to_be_bytes());
    let group = Group::modulo_prime(p, &q, &[2]).unwrap();
    let checkpoints = |g: &[u8]| {
        let count = std::rc::Rc::new(std::cell::Cell::new(0));
        let counter = count.clone();
        let never_stops = move || counter.replace(counter.get() + 1) == u32::MAX;
        (
            carryless::interruptible(never_stops, || Group::modulo_prime(p, &q, g)).unwrap(),
            count.get(),
        )
    };
    // Checking a generator is a power, with a checkpoint at each product. Other tests may push the group
    // out, or hold the lock.
    let (other, with_check) = checkpoints(&[4]);
    assert!(other.is_ok_and(|other| other != group));
    assert!((0..5).any(
        |_| matches!(checkpoints(&[2]), (Ok(same), count) if same == group && count < with_check)
    ));
    assert_eq!(checkpoints(&[3]).0, Err(Error::BadGenerator));
}
