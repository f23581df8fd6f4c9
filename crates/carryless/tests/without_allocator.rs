//! Fixed storage and standard curves. `./check` also runs this with every feature off, and so with no
//! allocator in the library.

use carryless::{
    Backend, BinaryField, BinaryRing, ByteOrder, Element, Error, Fixed, PowerTable, Vector,
};

const AES: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[8, 4, 3, 1, 0]);
const DENSE: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[8, 7, 6, 5, 4, 3, 0]);
const GF2: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[1, 0]);
const F64: BinaryField<Fixed<1>> = BinaryField::from_exponents(&[64, 4, 3, 1, 0]);
const F127: BinaryField<Fixed<2>> = BinaryField::from_exponents(&[127, 1, 0]);
const LONG_TAIL: BinaryField<Fixed<2>> = BinaryField::from_exponents(&[127, 126, 0]);
const ROOMY: BinaryField<Fixed<9>> = BinaryField::from_exponents(&[163, 7, 6, 3, 0]);
static F521: BinaryField<Fixed<9>> = BinaryField::from_exponents(&[521, 32, 0]);
static F607: BinaryField<Fixed<10>> = BinaryField::from_exponents(&[607, 105, 0]);

#[test]
fn known_values() {
    assert_eq!(Ok(AES.element(0x57).unwrap() * AES.element(0x83).unwrap()), AES.element(0xc1));
    assert_eq!(DENSE.element(0x53).unwrap().invert(), DENSE.element(0xd4));
    let (a, b) = ((1u128 << 100) + 12345, (1u128 << 120) + 6789);
    assert_eq!(F127.x().pow(a).unwrap().as_words()[0], 0x2400_0c0c_0000_2828);
    assert_eq!(F521.x().pow(a).unwrap().pow(b).unwrap().as_words()[0], 0xd2cc_cc63_588c_71b1);
}

fn check_every_operation<const WORDS: usize>(field: &BinaryField<Fixed<WORDS>>) {
    for backend in Backend::available() {
        let field = field.with_backend(backend);
        let a: Element<_> = field.x().pow(123_456_789).unwrap();
        let b = a.square() * field.x();
        assert_eq!((a / b).unwrap() * b, a);
        assert_eq!(a.sqrt().square(), a);
        assert_eq!(a.square_times(field.degree()), a);
        let root = (a * a + a).solve_quadratic().unwrap();
        assert!(root == a || root == a + field.one());

        let e = [0x0123_4567_89ab_cdef; 12];
        let power = a.pow(e).unwrap();
        assert_eq!(a.pow_vartime(e), Ok(power));
        assert_eq!(a.pow_product(e, &b, -1), power / b);
        assert_eq!(a.pow_product_vartime(e, &b, 2), Ok(power * b * b));
        assert_eq!(PowerTable::in_memory(&a, 768, [0; 200]).unwrap().pow(e), Ok(power));

        let mut words = [0; 400];
        let mut vector = Vector::from_words(&field, &mut words[..37 * field.word_len()]).unwrap();
        (0..37).for_each(|i| vector.set(i, &a.pow(i).unwrap()).unwrap());
        vector.pow_each(-3).unwrap();
        assert_eq!(vector.get(36), a.pow(-108).ok());
        assert_eq!(Ok(vector.product()), a.pow(-3 * 36 * 37 / 2));

        let bytes = &mut [0; 200][..field.byte_len()];
        a.write_bytes(bytes, ByteOrder::BigEndian).unwrap();
        assert_eq!(field.element_from_bytes(bytes, ByteOrder::BigEndian), Ok(a));
    }
}

#[test]
fn every_operation_works_on_the_stack() {
    [GF2, AES, DENSE, F64].iter().for_each(check_every_operation);
    [F127, LONG_TAIL].iter().for_each(check_every_operation);
    check_every_operation(&ROOMY);
    check_every_operation(&F607);
}

#[test]
fn a_field_can_be_tested_at_run_time() {
    // x^607 + x^502 + 1, whose tail is too long to fold in vectors and so needs the most scratch.
    let modulus = [1, 0, 0, 0, 0, 0, 0, 1 << 54, 0, 1 << 31];
    check_every_operation(
        &BinaryRing::<Fixed<10>>::from_words(&modulus).unwrap().into_field().unwrap(),
    );
    assert_eq!(
        BinaryRing::<Fixed<9>>::from_words(&modulus),
        Err(Error::TooLittleMemory { words: 10 })
    );
    assert_eq!(BinaryRing::<Fixed<1>>::from_words(&[]), Err(Error::ConstantModulus));
}

#[test]
fn the_const_test_agrees_with_the_run_time_one() {
    for f in 2..1u64 << 8 {
        let exponents: Vec<_> = (0..8).rev().filter(|k| f >> k & 1 == 1).collect();
        let at_run_time = BinaryRing::<Fixed<1>>::from_words(&[f]).unwrap().into_field().ok();
        let as_const = std::panic::catch_unwind(|| BinaryField::from_exponents(&exponents)).ok();
        assert_eq!(as_const, at_run_time);
        assert!(as_const.is_none_or(|field| field.x().sqrt().square() == field.x()));
    }
}

#[test]
fn a_standard_curve_signs_verifies_and_agrees() {
    use carryless::ec::{Curve, PointFormat, PrivateKey, PublicKey, SigningKey};
    use carryless::signature::{Keypair, Signer, Verifier};

    // RFC 6979, appendix A.2.8.
    let scalar = hex::decode("9a4d6792295a7f730fc3f2b49cbc0f62e862272f").unwrap();
    let key = PrivateKey::from_bytes(&Curve::SECT163K1, &scalar).unwrap();
    let [r, _] = SigningKey::new(key, carryless::Hash::Sha1).sign(b"sample").scalars();
    assert_eq!(hex::encode(r), "030c45b80ba0e1406c4efbbb7000d6de4fa465d505");

    for curve in [Curve::SECT163K1, Curve::C2PNB176V1, Curve::SECT571R1] {
        let [ours, theirs] =
            [&scalar[..], &scalar[3..]].map(|d| PrivateKey::from_bytes(&curve, d).unwrap());
        let peer =
            PublicKey::from_bytes(&curve, &theirs.public_key().to_bytes(PointFormat::Compressed))
                .unwrap();
        let secrets = [ours.diffie_hellman(&peer), theirs.diffie_hellman(ours.public_key())]
            .map(Result::unwrap);
        assert_eq!(secrets[0].as_bytes(), secrets[1].as_bytes());
        let signer = SigningKey::new(ours, carryless::Hash::Sha512);
        assert!(signer.verifying_key().verify(b"", &signer.sign(b"")).is_ok());
    }
}
