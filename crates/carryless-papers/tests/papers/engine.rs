//! Every named algorithm, at every word size, against the tuned engine.

use core::ops::ControlFlow;

use carryless_field::{BinaryField, BinaryRing, OddField, OddPolynomial, Ring};
use carryless_papers::{Algorithm, Error, Operation, Runner, Settings, WordProduct};

use crate::{check_refusal, rng};

fn settings(word: u32) -> Settings {
    let mut settings = Settings::default();
    settings.word = Some(word);
    settings
}

fn compare<R: Ring>(ring: &R, algorithm: Algorithm, settings: Settings) -> Result<(), Error> {
    let (runner, rng) = (Runner::new(algorithm, ring, settings)?, &mut rng());
    let context = format!("{algorithm:?} at degree {} with {settings:?}", ring.degree());
    let top = ring.x().pow(ring.degree() - 1)?;
    let values = [ring.random(rng), ring.random(rng), top, -ring.one(), ring.zero()];
    for a in &values {
        for b in &values {
            assert_eq!(runner.mul(a, b)?, a * b, "{context}");
        }
    }
    // The last is longer than a word of the exponent, and than a small field's order.
    for (a, e) in [(0, 0), (0, 1), (0, 130), (4, 0), (4, 255), (1, 0x5_8000_0000_0001_a35c_u128)] {
        assert_eq!(runner.pow(&values[a], e)?, values[a].pow(e)?, "{context}, to {e}");
    }
    Ok(())
}

#[test]
fn binary_algorithms_agree_or_refuse_just_what_they_must() {
    use Algorithm::*;
    // Degrees at and beside word boundaries, the faults of Algorithm 5, long tails, and reducible moduli.
    let moduli = [
        "x + 1",
        "x^7+x^3+1",
        "0x11b",
        "0xc1",
        "x^9+x+1",
        "x^31+x^3+1",
        "x^64+x^4+x^3+x+1",
        "x^65+x^18+1",
        "x^72+x^8+1",
        "x^72+x^9+1",
        "x^127+x+1",
        "x^128+x^7+x^2+x+1",
        "x^239+x^158+1",
        "x^80+x^3+x",
        "x^70",
        "0x1f3a9c4d7e5b2816f0d3b",
    ];
    for modulus in moduli.map(|text| text.parse().unwrap()) {
        let ring = &BinaryRing::with_modulus(&modulus).unwrap();
        let exponents: Vec<_> = modulus.exponents().collect();
        for &algorithm in Algorithm::ALL.iter().filter(|a| !a.is_for_odd_fields()) {
            for word in [8, 16, 32, 64] {
                let outcome = compare(ring, algorithm, settings(word));
                match algorithm {
                    LopezDahabComb | LopezDahabWindow | LopezDahabOneTable
                    | LopezDahabTwoTables | HamburgSlidingWindow
                        if exponents.get(1).is_some_and(|k| k + word > exponents[0]) =>
                    {
                        check_refusal(outcome, "a word below");
                    }
                    KocAcarBit
                    | KocAcarWord
                    | KrikunLevinaMontgomery
                    | KrikunLevinaParallel
                    | KrikunLevinaWord
                    | ShenJinYouMontgomery
                        if exponents.last() != Some(&0) =>
                    {
                        check_refusal(outcome, "x does not divide");
                    }
                    _ => assert_eq!(outcome, Ok(()), "{algorithm:?} {modulus} {word}"),
                }
            }
        }
    }
}

#[test]
fn every_word_product_and_window_agrees() {
    let (binary, odd) = (&BinaryField::new(163).unwrap(), &OddField::new(65437, 8).unwrap());
    for word in [8, 16, 32, 64] {
        for mulgf2 in WordProduct::ALL {
            let mut settings = settings(word);
            settings.mulgf2 = mulgf2;
            compare(binary, Algorithm::KocAcarWord, settings).unwrap();
        }
    }
    for window in [1, 2, 3, 5, 6, 8] {
        let mut settings = settings(16);
        settings.window = Some(window);
        compare(binary, Algorithm::HamburgSlidingWindow, settings).unwrap();
        compare(odd, Algorithm::HamburgBabyGiant, settings).unwrap();
    }
}

#[test]
fn odd_algorithms_agree_or_refuse_just_what_they_must() {
    // Primes that fill a word, that do not, and that are far from a power of two.
    let fields = [
        (3, 5),
        (251, 5),
        (239, 7),
        (65437, 16),
        (65089, 8),
        (40009, 3),
        (8191, 13),
        (65537, 1),
        ((1 << 31) - 1, 6),
        ((1 << 32) - 5, 2),
        ((1 << 61) - 1, 3),
        (u64::MAX - 58, 4),
        (u64::MAX - 58, 3),
    ];
    for (p, m) in fields {
        let field = &OddField::new(p, m).unwrap();
        let modulus = field.modulus();
        let f = modulus.coefficients();
        let is_binomial = f[0] != 0 && f[1..m as usize].iter().all(|&f_j| f_j == 0);
        for &algorithm in Algorithm::ALL.iter().filter(|a| a.is_for_odd_fields()) {
            for word in [8, 16, 32, 64] {
                let outcome = compare(field, algorithm, settings(word));
                match algorithm {
                    _ if p.ilog2() >= word => check_refusal(outcome, "fit in a word"),
                    Algorithm::HamburgBabyGiant if !is_binomial => {
                        check_refusal(outcome, "x^m - ω")
                    }
                    Algorithm::HamburgMontgomery if f[0] == 0 => check_refusal(outcome, "divide"),
                    _ => assert_eq!(outcome, Ok(()), "{algorithm:?} {p}^{m} {word}"),
                }
            }
        }
    }
}

#[test]
fn a_runner_refuses_what_is_not_its_own() {
    let (binary, other) = (&BinaryField::new(163).unwrap(), &BinaryField::new(233).unwrap());
    let odd =
        &OddField::with_modulus(&OddPolynomial::from_coefficients(7, &[1, 0, 1]).unwrap()).unwrap();
    check_refusal(Runner::new(Algorithm::HamburgSchoolbook, binary, settings(16)), "odd p");
    check_refusal(Runner::new(Algorithm::KocAcarBit, odd, settings(16)), "characteristic 2");
    check_refusal(Runner::new(Algorithm::KocAcarBit, binary, settings(12)), "8, 16");

    let runner = Runner::new(Algorithm::LopezDahabLimLee, binary, settings(8)).unwrap();
    let mixed = Error::Field(carryless_field::Error::DifferentRings);
    assert_eq!(runner.mul(&binary.x(), &other.x()), Err(mixed));
    check_refusal(runner.pow(&binary.x(), [0, 0, 1u64]), "16 words");
    assert_eq!(runner.pow(&binary.x(), -3), Ok(binary.x().pow(-3).unwrap()));
}

#[test]
fn a_monitor_stops_every_power() {
    let (binary, odd) = (&BinaryField::new(163).unwrap(), &OddField::new(65437, 8).unwrap());
    fn stopped<R: Ring>(algorithm: Algorithm, ring: &R) {
        let runner = Runner::new(algorithm, ring, Settings::default()).unwrap();
        let runner = runner.with_monitor(&|_| ControlFlow::Break(()));
        assert_eq!(runner.pow(&ring.x(), u64::MAX), Err(Error::Interrupted), "{algorithm:?}");
        assert!(runner.counts().get(Operation::Product) < 64);
    }
    for &algorithm in Algorithm::ALL {
        assert_eq!(Algorithm::named(&algorithm.name().to_uppercase()), Some(algorithm));
        if algorithm.is_for_odd_fields() {
            stopped(algorithm, odd)
        } else {
            stopped(algorithm, binary)
        }
    }
}
