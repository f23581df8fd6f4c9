//! Factors of integers.

use std::ops::ControlFlow;

use carryless::rand_core::Rng;
use carryless::{
    BigUint, Effort, Error, Field, IntegerFactors, Ring, add_known_factors, check_prime,
};

use crate::{field, integer, rng};

/// Checks that the parts multiply to n, and that the primes are prime and in order.
fn checked(n: &BigUint) -> IntegerFactors {
    let factors = IntegerFactors::of(n, Effort::USUAL).unwrap();
    let parts = factors.known_primes().iter().chain(factors.composites());
    assert_eq!(parts.map(|(part, count)| part.pow(*count)).product::<BigUint>(), *n);
    assert!(factors.known_primes().is_sorted_by(|a, b| a.0 < b.0), "{n}");
    let odd_primes = factors.known_primes().iter().filter(|part| part.0 != 2u8.into());
    assert!(odd_primes.into_iter().all(|part| check_prime(&part.0).is_ok()), "{n}");
    factors
}

#[test]
fn random_integers_and_powers_are_factored() {
    let rng = &mut rng(1);
    for bits in 0..64 {
        let [a, b] = [rng.next_u64() >> bits | 1, rng.next_u64() >> 40 | 1].map(BigUint::from);
        assert!(checked(&((&a * b.pow(2)) << bits)).primes().is_ok(), "{a} {b}");
    }
    assert_eq!(
        checked(&integer("(2^89-1)^6 * 4")).primes().unwrap(),
        [(integer("2"), 2), (integer("2^89-1"), 6)]
    );
    assert_eq!(checked(&integer("1")).primes().unwrap(), []);
    assert_eq!(IntegerFactors::of(&BigUint::ZERO, Effort::USUAL), Err(Error::DivisionByZero));
}

#[test]
fn the_table_completes_the_powers_in_common_use() {
    for n in (1..=300).map(|k| format!("2^{k}-1")).chain(
        [
            "2^409-1", "2^571-1", "2^1024-1", "2^2048-1", "2^256+1", "3^97-1", "3^509-1",
            "7^120-1", "10^71-1", "2^521-2",
        ]
        .map(String::from),
    ) {
        assert!(checked(&integer(&n)).primes().is_ok(), "{n}");
    }
    // 2^1277 − 1 is composite, and no factor of it is known.
    assert_eq!(checked(&integer("2^1277-1")).primes(), Err(Error::Unfactored { bits: 1277 }));
    let twister = IntegerFactors::of(&integer("2^19937-1"), Effort::USUAL).unwrap();
    assert_eq!(twister.primes().unwrap().len(), 1);
}

/// The generators are those that the fields' specifications or PARI's `znprimroot` give.
#[test]
fn primes_in_wide_use_have_generators() {
    for (p, generator) in [
        ("21888242871839275222246405745257275088548364400416034343698204186575808495617", 5),
        ("0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 7),
        ("8444461749428370424248824938781546531375899335154063827935233455917409239041", 22),
        ("0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141", 7),
        ("0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001", 5),
        ("2^252 + 27742317777372353535851937790883648493", 2),
    ] {
        let field = field(p);
        assert_eq!(field.primitive_element(), field.element(generator), "{p}");
    }
}

#[test]
fn what_is_missing_matters_only_where_it_is_needed() {
    // 2^2554 − 1 is 2^1277 − 1 times 2^1277 + 1, and 3 divides it.
    let field = field("2^2554");
    assert!(matches!(field.primitive_element(), Err(Error::Unfactored { bits: 1277 })));
    assert!(matches!(field.x().multiplicative_order_vartime(), Err(Error::Unfactored { .. })));
    let root = field.root_of_unity(3u8).unwrap();
    assert_eq!(root.multiplicative_order_vartime(), Ok(3u8.into()));
    assert_eq!(root.square().log_vartime(&root), Ok(2u8.into()));
    assert_eq!(field.x().pow(3).unwrap().is_primitive_vartime(), Ok(false));
}

#[test]
fn supplied_factors_are_used_and_never_trusted() {
    let [a, b, c] = ["2^61-1", "2^127-1", "2^89-1"].map(integer);
    add_known_factors([&a * 15u8, &b * &c, &b + 2u8, BigUint::ZERO, c.clone()]);
    assert_eq!(checked(&(&a * &b * &c * &c)).primes().unwrap(), [(a, 1), (c, 2), (b, 1)]);
}

#[test]
fn a_search_that_insists_can_be_stopped() {
    let monitor = |progress: carryless::Progress| {
        if progress.done > 5000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let effort = Effort::USUAL.insisting(true).with_monitor(&monitor);
    assert_eq!(IntegerFactors::of(&integer("2^1277-1"), effort), Err(Error::Interrupted));
}
