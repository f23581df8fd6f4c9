//! Values from PARI/GP and from standards.

use carryless::{BinaryField, BinaryRing, ByteOrder, Element, Error, named_field};
use num_bigint::BigUint;

use crate::moduli::on_every_backend;
use crate::reference::{bit, exponent, integer};

fn fields(modulus: &str) -> Vec<BinaryField> {
    on_every_backend(&BinaryField::with_modulus(&modulus.parse().unwrap()).unwrap())
}

#[test]
fn values_from_pari() {
    let lines: Vec<_> = include_str!("../data/pari_values.txt").lines().skip(1).collect();
    assert_eq!(lines.len(), 60);
    for line in lines {
        let (modulus, expected) = line.split_once(' ').unwrap();
        for field in fields(modulus) {
            let m = field.degree();
            // The narrow portable products are slow, and are tested at every size elsewhere.
            if m > 600 && field.backend().name() == "portable16" {
                continue;
            }
            let power = |base: u8, exponent: u32| BigUint::from(base).pow(exponent);
            let [a, b] = [3, 5].map(|base| {
                let bytes = (power(base, m) % bit(m)).to_bytes_le();
                field.element_from_bytes(&bytes, ByteOrder::LittleEndian).unwrap()
            });
            let results = [
                &a * &b,
                a.square(),
                (&a / &b).unwrap(),
                a.pow(exponent(&power(7, m))).unwrap(),
                b.pow_vartime(-exponent(&power(3, 5000))).unwrap(),
                a.sqrt(),
                a.frobenius(100),
                a.pow_product(exponent(&power(3, m)), &b, -65537).unwrap(),
            ];
            let digests = results.map(|y| (integer(&y) % (bit(61) - 1u8)).to_string()).join(" ");
            let found = format!("{digests} {} {}", a.trace(), b.trace());
            assert_eq!(found, expected, "{field} on {}", field.backend());
        }
    }
}

#[test]
fn a_degree_of_63_does_not_overflow() {
    for field in fields("x^63 + x + 1") {
        let top = field.element(1 << 62).unwrap();
        assert_eq!(Ok(&top * field.element(2).unwrap()), field.element(3));
        assert_eq!(Ok(&top * field.element(4).unwrap()), field.element(6));
    }
}

#[test]
fn an_exponent_may_pass_64_bits() {
    for field in fields("0x11b") {
        assert_eq!(field.element(3).unwrap().pow(1u128 << 70), field.element(0x4c));
    }
}

#[test]
fn a_dense_modulus_inverts() {
    for field in fields("0x1f9") {
        assert_eq!(field.element(0x53).unwrap().invert(), field.element(0xd4));
    }
}

#[test]
fn the_gcm_field_has_two_monomials_of_trace_one() {
    for field in on_every_backend(&named_field("ghash").unwrap()) {
        let ones: Vec<_> =
            (0..128).filter(|i| field.element(1 << i).unwrap().trace() == 1).collect();
        assert_eq!(ones, [121, 127]);
    }
}

#[test]
fn gcm_blocks_are_reflected() {
    for field in on_every_backend(&named_field("ghash").unwrap()) {
        let block =
            |value: u128| field.element_from_bytes(&value.to_be_bytes(), ByteOrder::Gcm).unwrap();
        let x64 = field.element(1 << 64).unwrap();
        assert_eq!((&x64 * &x64).to_bytes(ByteOrder::Gcm), (0xe1u128 << 120).to_be_bytes());

        // Test case 2 of the GCM specification: one block of ciphertext, then the lengths.
        let key = block(0x66e94bd4ef8a2c3b884cfa59ca342b2e);
        let ghash = (block(0x0388dace60b6a392f328c2b971b2fe78) * &key + block(128)) * &key;
        assert_eq!(ghash, block(0xf38cbb1ad69223dcc3457ae5b6b0f885));
    }
}

#[test]
fn a_bad_modulus_is_refused_with_its_cause() {
    let refusal = |text: &str| BinaryField::with_modulus(&text.parse().unwrap()).unwrap_err();
    assert!(
        refusal("x^256+x^6+x^3+x+1")
            .to_string()
            .ends_with("it has the factor x^6 + x^4 + x^3 + x + 1")
    );
    assert!(refusal("x^8+x^4+x").to_string().ends_with("it has the factor x"));
    assert!(refusal("x^233+x^36+1").to_string().ends_with("it has the factor x^4 + x^3 + 1"));
    assert_eq!([refusal("1"), refusal("0")], [Error::ConstantModulus; 2]);
}

#[test]
fn a_ring_inverts_what_it_can() {
    for backend in crate::backends::backends() {
        let ring =
            BinaryRing::with_modulus(&"0x21".parse().unwrap()).unwrap().with_backend(backend);
        assert_eq!(ring.element(7).unwrap().invert(), ring.element(0x16));
        assert_eq!(ring.element(3).unwrap().invert(), Err(Error::NotInvertible));
        assert!(Error::NotInvertible.to_string().starts_with("not invertible"));
    }
}

#[test]
fn long_tails_fold_more_than_twice() {
    let check = |modulus: &str, k: u32, expected: &str| {
        for field in fields(modulus) {
            let half: Element<_> = field.x().pow(k / 2).unwrap();
            assert_eq!(half.square(), field.parse(expected).unwrap());
        }
    };
    check("163,7,6,3,0", 324, "x^161 + x^12 + x^10 + x^5 + x");
    check("233,74,0", 464, "x^231 + x^146 + x^72");
    check("239,158,0", 476, "x^237 + x^233 + x^156 + x^75");
}

#[test]
fn every_curve_name_gives_its_field() {
    let Some(text) = crate::shared::read("curves.json") else { return };
    let curves: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    let curves: Vec<_> = curves.iter().filter(|curve| curve["oid"].is_string()).collect();
    assert_eq!(curves.len(), 40);
    for curve in curves {
        let mut names = vec![curve["name"].clone(), curve["oid"].clone()];
        names.extend(curve["aliases"].as_array().unwrap().clone());
        for name in names {
            let field = named_field(&name.as_str().unwrap().to_uppercase()).unwrap();
            assert_eq!(
                field.modulus().exponents().collect::<serde_json::Value>(),
                curve["modulus_exponents"]
            );
        }
    }
}

#[test]
fn nist_names_have_several_spellings() {
    for name in ["K-283", "k283", "nistk283", "NIST B-283", "1.3.132.0.16"] {
        assert_eq!(named_field(name), BinaryField::new(283).ok());
    }
    for name in ["", "nist", "283", "P-256", "1.3.132.0.1.6"] {
        assert_eq!(named_field(name), None);
    }
}
