//! Every kernel against big integers, and the laws of a field.

use carryless::{BigUint, ByteOrder, Error, PowerTable, PrimeField, Ring, Slices, Vector};

use super::{element, field, on_every_backend};
use crate::backends::is_emulated;
use crate::reference::{bit, random_bits, rng};
use crate::suite::{check_every_method, check_every_operation, check_field_laws};

/// Each unrolled length, each length of a short block, both sides of the start of the limbs and of each
/// change of their width, and the limit. Limbs need VPCLMULQDQ, which none of the emulated CPUs has.
fn lengths() -> impl Iterator<Item = u32> {
    let changes_of_width = [110, 111, 147, 148, 161].into_iter().filter(|_| !is_emulated());
    (1..=17).chain([24, 27, 28, 32, 33, 36, 37, 48, 64, 256]).chain(changes_of_width)
}

/// Products need only an odd modulus, so these can have any shape: all ones, nearly all zeros, or random.
fn moduli(words: u32) -> [BigUint; 4] {
    let (bits, rng) = (64 * words, &mut rng(words.into()));
    let random = |bits, rng: &mut _| random_bits(bits, rng) | bit(bits - 1) | bit(0);
    [bit(bits) - 1u8, bit(bits - 63) + 1u8, random(bits, rng), random(bits - 17, rng)]
}

#[test]
fn every_kernel_agrees_with_big_integers() {
    for (words, p) in lengths().flat_map(|words| moduli(words).map(|p| (words, p))) {
        let rng = &mut rng(1);
        // The kernels see these as they are: p − 1, all ones below the top bit, 0, 1, and a random one.
        let forms = [
            &p - 1u8,
            bit(p.bits() as u32 - 1) - 1u8,
            0u8.into(),
            1u8.into(),
            random_bits(64 * words, rng) % &p,
        ];
        let r_inverse = ((&p + 1u8) / 2u8).modpow(&(64 * words).into(), &p);
        let values = forms.map(|form| form * &r_inverse % &p);
        let e = random_bits(40, rng);
        let powers = values.each_ref().map(|a| a.modpow(&e, &p));
        for ring in on_every_backend(&<PrimeField>::untested(&p.to_u64_digits()).unwrap()) {
            let case = format!("{words} words on {}, modulo {p:#x}", ring.backend());
            let elements = values.each_ref().map(|value| element(&ring, value));
            for ((a, x), power) in elements.iter().zip(&values).zip(&powers) {
                assert_eq!(a.square().to_integer(), x * x % &p, "{case}");
                assert_eq!((-a).to_integer(), (&p - x) % &p, "{case}");
                assert_eq!(a.pow(&e).unwrap().to_integer(), *power, "{case}");
                assert_eq!(a.pow_vartime(&e).unwrap().to_integer(), *power, "{case}");
                if *a != ring.zero()
                    && words <= 17
                    && let Some(inverse) = x.modinv(&p)
                {
                    assert_eq!(a.invert().unwrap().to_integer(), inverse, "{case}");
                }
                for (b, y) in elements.iter().zip(&values) {
                    let found = [a * b, a + b, a - b].map(|c| c.to_integer());
                    assert_eq!(found, [x * y, x + y, x + &p - y].map(|c| c % &p), "{case}");
                }
            }
            // Enough of the largest products to carry out of twice the length.
            let vector = Vector::from_elements(&ring, [&elements[0]; 9]).unwrap();
            assert_eq!(
                vector.dot(&vector).unwrap().to_integer(),
                values[0].pow(2) * 9u8 % &p,
                "{case}"
            );
            assert_eq!(elements[0].invert().unwrap() * &elements[0], ring.one(), "{case}");
        }
    }
}

const PRIMES: [&str; 9] = [
    "3",
    "2^64 - 59",
    "2^64 + 13",
    "2^128 - 159",
    "2^255 - 19",
    "2^384 - 317",
    "2^512 - 569",
    "2^521 - 1",
    "2^1024 - 105",
];

#[test]
fn the_laws_hold() {
    let rng = &mut rng(2);
    for field in PRIMES.map(field).iter().flat_map(on_every_backend) {
        check_field_laws(&field, &field.to_string(), rng);
        [0, 1, 2, 70].into_iter().for_each(|length| check_every_operation(&field, length));
        crate::any::check_maps(&field);
    }
}

#[test]
fn every_power_method_agrees() {
    for field in ["2^64 + 13", "2^255 - 19", "2^960 - 167"].map(field) {
        let (a, b) = (field.random(&mut rng(3)), field.random(&mut rng(4)));
        check_every_method(&a, &b);
        assert_eq!(PowerTable::new(&a, 100).base(), a);
        // A long exponent is reduced, but never to 0.
        let multiple = (field.characteristic() - 1u8) << 3000;
        assert_eq!(
            (field.zero().pow(&multiple), a.pow(&multiple)),
            (Ok(field.zero()), Ok(field.one()))
        );
    }
}

/// Reducing these passes through p − 1, after which one more set bit needs two subtractions.
#[test]
fn long_exponents_near_multiples_of_the_order() {
    for field in ["3", "7", "13", "251", "2^64 + 13", "2^127 - 1", "2^255 - 19"].map(field) {
        let (p, two) = (field.characteristic(), BigUint::from(2u8));
        let near = [
            p.pow(3),
            p.pow(3) - 1u8,
            p.pow(4) + 1u8,
            p.pow(2) * (&p - 1u8),
            (&p << (2 * p.bits())) - 1u8,
        ];
        for e in near.into_iter().chain((0..300u32).map(|k| BigUint::from(3u8).pow(40) + k)) {
            assert_eq!(
                element(&field, &two).pow(&e).unwrap().to_integer(),
                two.modpow(&e, &p),
                "2^{e} in {field}"
            );
        }
    }
}

/// A root proves a square, and Euler's criterion a non-square. Values near p, near p/2 and near powers of two make
/// the close comparisons that the Jacobi symbol takes from approximations.
#[test]
fn squares_are_told_apart_and_have_roots() {
    let high_twos = ["2^64 - 2^32 + 1", "3 * 2^66 + 1", "2^224 - 2^96 + 1", "3 * 2^408 + 1"];
    for field in PRIMES.into_iter().chain(high_twos).map(field) {
        let (p, rng) = (field.characteristic(), &mut rng(5));
        let (bits, half) = (p.bits() as u32, &p >> 1);
        for k in (0..bits).step_by(1 + bits as usize / 40) {
            let offset = random_bits(k, rng);
            for form in [
                bit(k),
                bit(k) - 1u8,
                &p - bit(k),
                &p - 1u8 - &offset,
                (&half + &offset) % &p,
                offset,
            ] {
                let mut words = form.to_u64_digits();
                words.resize(field.word_len(), 0);
                let a = field.element_from_words(&words).unwrap();
                match a.sqrt() {
                    Ok(root) => {
                        let root = root.to_integer();
                        assert!(root.pow(2) % &p == a.to_integer() && root <= half, "{a:?}");
                        assert!(a.is_square(), "{a:?}");
                    }
                    Err(error) => {
                        assert_eq!(a.to_integer().modpow(&half, &p), &p - 1u8, "{a:?}");
                        assert_eq!((error, a.is_square()), (Error::NotASquare, false), "{a:?}");
                    }
                }
            }
        }
    }
}

/// One bit at a time, this would take two million squarings.
#[test]
fn a_root_where_nearly_all_of_the_order_is_a_power_of_two() {
    let field = field("3 * 2^2208 + 1");
    let a = field.element(123_456_789).unwrap();
    assert_eq!(a.square().sqrt(), Ok(a));
}

#[test]
fn only_values_below_the_prime_are_read() {
    let (field, p) = (field("2^255 - 19"), bit(255) - 19u8);
    let last = &p - 1u8;
    let padded = [&[0; 9][..], &last.to_bytes_be()].concat();
    let a = field.element_from_bytes(&padded, ByteOrder::BigEndian).unwrap();
    assert_eq!(
        (a.to_bytes(ByteOrder::LittleEndian), a.to_string()),
        (last.to_bytes_le(), last.to_string())
    );
    let mut words = [0; 4];
    a.write_integer(&mut words).unwrap();
    assert_eq!((words.to_vec(), a.integer_coefficients()), (last.to_u64_digits(), vec![last]));
    for large in [p.clone(), bit(256) - 1u8, bit(256), bit(400)] {
        let bytes = large.to_bytes_be();
        assert_eq!(
            field.element_from_bytes(&bytes, ByteOrder::BigEndian),
            Err(Error::NotBelowPrime)
        );
        assert_eq!(field.element_from_integer(&large.to_u64_digits()), Err(Error::NotBelowPrime));
    }
    assert_eq!(field.element_from_words(&p.to_u64_digits()), Err(Error::NotBelowPrime));
}

#[test]
fn a_multiple_takes_a_count_of_any_size() {
    let (field, count) = (field("2^127 - 1"), BigUint::from(3u8).pow(200));
    let (a, slices) = (field.element(5).unwrap(), Slices::new(&field));
    let expected = element(&field, &(&count * 5u8 % field.characteristic()));
    assert_eq!(a.times_vartime(&count), expected);
    let mut run = a.as_words().to_vec();
    slices.times_each_vartime(&mut run, &[u64::MAX], &count.to_u64_digits());
    assert_eq!(slices.get(&run, 0), -expected);
}
