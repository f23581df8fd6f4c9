//! Orders and logarithms.

use std::ops::ControlFlow;

use carryless::{
    Answer, BigUint, Calculator, Effort, Error, Field, Logarithms, Ring, Vector, threads,
};

use crate::{SMALL_FIELDS, all_elements, field, integer, powers, rng};

#[test]
fn small_fields_agree_with_counting() {
    for field in SMALL_FIELDS.map(field) {
        let (units, all): (Vec<_>, _) =
            (all_elements(&field).skip(1).collect(), field.order() - 1u8);
        let vector = Vector::from_elements(&field, &units).unwrap();
        let orders: Vec<BigUint> = units.iter().map(|a| powers(a).len().into()).collect();
        assert_eq!(vector.multiplicative_orders_vartime().as_ref(), Ok(&orders));
        let first = orders.iter().position(|order| *order == all).unwrap();
        assert_eq!(field.primitive_element().as_ref(), Ok(&units[first]));
        for (index, (base, order)) in
            units.iter().zip(&orders).enumerate().step_by(units.len() / 12 + 1)
        {
            assert_eq!(base.is_primitive_vartime(), Ok(*order == all));
            assert_eq!(
                field.root_of_unity(order.clone()).map(|root| powers(&root).len().into()).as_ref(),
                Ok(order)
            );
            let (table, list) = (
                Logarithms::new_vartime(base, index % 2 * 100, Effort::USUAL).unwrap(),
                powers(base),
            );
            for a in &units {
                let expected = list.iter().position(|power| power == a).map(BigUint::from);
                assert_eq!(
                    table.of_vartime(a, Effort::USUAL),
                    expected.ok_or(Error::NoLogarithm),
                    "{a:?} to {base}"
                );
            }
        }
        let (zero, one) = (field.zero(), field.one());
        for refused in
            [zero.multiplicative_order_vartime(), zero.log_vartime(&one), one.log_vartime(&zero)]
        {
            assert_eq!(refused, Err(Error::NotAUnit));
        }
        assert_eq!(zero.is_primitive_vartime(), Ok(false));
    }
}

/// Each width of packed item and several of words, with a power of 2 in q − 1, and a prime that takes many giant steps.
#[test]
fn logarithms_undo_powers() {
    for name in [
        "2^13",
        "2^31",
        "2^48",
        "2^72",
        "2^210",
        "3^13",
        "65537^1",
        "2^64-2^32+1",
        "65521^4",
        "2^251+17*2^192+1",
    ] {
        let (field, rng) = (field(name), &mut rng(2));
        let base = field.random(rng);
        for count in [1, 40] {
            let table = Logarithms::new_vartime(&base, count, Effort::USUAL).unwrap();
            let last = table.order() - 1u8;
            let exponents = [field.random(rng).to_integer() % table.order(), BigUint::ZERO, last];
            let values =
                Vector::from_elements(&field, exponents.iter().map(|n| base.pow(n).unwrap()))
                    .unwrap();
            assert_eq!(table.of_each_vartime(&values, Effort::USUAL).unwrap(), exponents, "{name}");
        }
    }
}

/// Subgroups whose order is a prime of 40 bits: in a packed field, in two words, and in four.
#[test]
fn rho_finds_logarithms_on_any_number_of_threads() {
    for (name, order, threads) in [
        ("1099511628443^1", 549755814221u64, 3),
        ("2^67", 761838257287, 2),
        ("2^201", 761838257287, 1),
    ] {
        let field = field(name);
        let (base, n) = (field.root_of_unity(order).unwrap(), BigUint::from(order / 3));
        let found = threads::with_limit(threads, || base.pow(&n).unwrap().log_vartime(&base));
        assert_eq!(found, Ok(n), "{name}");
    }
}

#[test]
fn what_cannot_finish_is_refused_with_the_size_of_the_prime() {
    let (mersenne, insisting) = (field("2^127"), Effort::USUAL.insisting(true));
    let (base, a) = (mersenne.x(), mersenne.random(&mut rng(4)));
    let table = Logarithms::new_vartime(&base, 1, insisting).unwrap();
    assert_eq!(
        table.of_vartime(&a, insisting),
        Err(Error::LogarithmOutOfReach { bits: 127, can_insist: false })
    );
    assert_eq!(base.pow(1_000_000).unwrap().log_vartime(&base), Ok(integer("10^6")));

    let mersenne = field("2^89");
    let (table, a) = (
        Logarithms::new_vartime(&mersenne.x(), 1, insisting).unwrap(),
        mersenne.random(&mut rng(4)),
    );
    assert_eq!(
        table.of_vartime(&a, Effort::USUAL),
        Err(Error::LogarithmOutOfReach { bits: 89, can_insist: true })
    );
    assert_eq!(
        table.of_vartime(&a, insisting.with_monitor(&|_| ControlFlow::Break(()))),
        Err(Error::Interrupted)
    );
    assert_eq!(table.of_vartime(&base, Effort::USUAL), Err(Error::DifferentRings));
}

#[test]
fn expressions_have_orders_and_logarithms() {
    let aes = field("aes");
    let mut calculator = Calculator::new(&aes);
    for (name, value) in [("a", "0x57"), ("n", "order(x)"), ("log", "7"), ("b", "3^log(a)")] {
        calculator.bind(name, value).unwrap();
    }
    let answer = |text| match calculator.answer(text) {
        Ok(Answer::Element(a)) => a.to_string(),
        Ok(Answer::Integer(n)) => n.to_string(),
        Err(error) => error.to_string(),
    };
    for (text, expected) in [
        ("log(0x10, 4)", "2"),
        ("log(x)", "25"),
        ("n", "51"),
        ("1 - 255/n", "-4"),
        ("b", "0x57"),
        ("x^n + log", "0x6"),
        ("order(x^log(x))", "51"),
        ("frobenius(x, log(5))", "0x10"),
        ("log(3, x)", "there is no logarithm"),
        ("order(0)", "0 has no multiplicative order"),
        ("order(1, 2)", "`order` takes one argument"),
        ("x * log(a)", "`log` gives an integer, not an element"),
        ("sqrt(order(a))", "`order` gives an integer, not an element"),
        ("log(order(a))", "`order` gives an integer, not an element"),
    ] {
        let found = answer(text);
        assert!(
            found == expected || expected.contains(' ') && found.starts_with(expected),
            "{text}: {found}"
        );
    }
}
