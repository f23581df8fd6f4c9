//! Known answers for the target `wasm32-unknown-unknown`, whose `std` has no threads, clock or files.
//! The answers are those of the other suites, from PARI/GP and from crrl.

use std::error::Error;

use carryless::ec::{Curve, CurveParameters, Point};
use carryless::keyfile::{PrivateKey, PublicKey, SignatureFormat};
use carryless::{
    AnyField, BigUint, BinaryField, ByteOrder, Element, Exponent, Field, FieldSpec, Hash, Matrix,
    OddField, OddPolynomial, PolynomialRing, Ring, Vector, gls254, threads,
};

type Outcome = Result<usize, Box<dyn Error>>;

/// Exports each test. It gives the number of its cases, and a failure traps.
macro_rules! export {
    ($($test:ident),*) => {
        mod exported {$(
            #[allow(unsafe_code)]
            // SAFETY: nothing else in the module has these names.
            #[unsafe(no_mangle)]
            extern "C" fn $test() -> usize {
                super::$test().unwrap()
            }
        )*}
    };
}
export!(
    main_job,
    binary_fields,
    odd_fields,
    prime_fields,
    large_work,
    curves,
    gls254,
    key_files,
    must_trap
);

macro_rules! data {
    ($name:literal) => {
        include_str!(concat!("../../carryless/tests/data/", $name))
    };
}

fn must_trap() -> Outcome {
    Err("this shows that a failure is noticed".into())
}

fn main_job() -> Outcome {
    let field = BinaryField::new(8192)?;
    let power = field.parse("(x^77+x+1)^(3^5000)")?;
    let expected = include_str!("../../carryless-cli/tests/data/main_job.txt");
    assert_eq!(power.to_string(), expected.trim_end());
    Ok(1)
}

/// The element whose integer form is `base^n`, modulo the order.
fn element(field: &AnyField, base: u8, n: u32) -> Result<Element<'_, AnyField>, carryless::Error> {
    let integer = BigUint::from(base).pow(n) % field.order();
    field.element_from_bytes(&integer.to_bytes_le(), ByteOrder::LittleEndian)
}

/// The first four values in a line are a·b, one other, a/b and a^(7^n). Each is given modulo `prime`.
fn compare(field: &AnyField, [a, b]: [u8; 2], n: u32, prime: u64, values: &str) -> Outcome {
    let (a, b) = (element(field, a, n)?, element(field, b, n)?);
    let found = [&a * &b, (&a / &b)?, a.pow(BigUint::from(7u8).pow(n))?];
    let values: Vec<_> = values.split(' ').collect();
    let digests = found.map(|value| (value.to_integer() % prime).to_string());
    assert_eq!(digests, [values[0], values[2], values[3]]);
    Ok(1)
}

fn binary_fields() -> Outcome {
    let check = |line: &str| {
        let (modulus, values) = line.split_once(' ').ok_or("a short line")?;
        let field = AnyField::from(BinaryField::with_modulus(&modulus.parse()?)?);
        compare(&field, [3, 5], field.degree(), (1 << 61) - 1, values)
    };
    data!("pari_values.txt").lines().skip(1).map(check).sum()
}

fn odd_field(field: AnyField, values: &str) -> Outcome {
    compare(&field, [11, 19], field.order().bits().try_into()?, (1 << 60) - 93, values)
}

fn odd_fields() -> Outcome {
    let check = |line: &str| {
        let [p, modulus, values] = line.split("; ").collect::<Vec<_>>()[..] else { panic!() };
        odd_field(
            OddField::with_modulus(&OddPolynomial::parse(p.parse()?, modulus)?)?.into(),
            values,
        )
    };
    data!("pari_odd_values.txt").lines().skip(1).map(check).sum()
}

fn prime_fields() -> Outcome {
    let lines =
        data!("pari_prime_values.txt").lines().filter_map(|line| line.strip_prefix("field; "));
    let check =
        |(p, values)| odd_field(format!("GF({p})").parse::<FieldSpec>()?.open(None)?, values);
    lines.filter_map(|line| line.split_once("; ")).map(check).sum()
}

/// Work that would be shared among threads, if any could be started.
fn large_work() -> Outcome {
    threads::with_limit(4, || {
        let field = AnyField::new(2, 64)?;
        let v = Vector::from_words(&field, (1..=20_001).collect::<Vec<u64>>())?;
        let mut inverses = v.clone();
        inverses.invert_each()?;
        assert_eq!(v.dot(&inverses)?, field.one());

        // Every square matrix with 1/(a_i + b_j) for its entries is invertible.
        let cauchy =
            |i, j| field.element((i ^ (64 + j)) as u128).and_then(|sum| sum.invert()).unwrap();
        let matrix = Matrix::from_fn(&field, 64, 64, cauchy)?;
        assert_eq!(matrix.mul(&matrix.invert()?)?, Matrix::identity(&field, 64)?);

        let ring = PolynomialRing::new(field.clone());
        let polynomial = ring.parse("(y + 1)^2*(y + 0x57)")?;
        let roots = polynomial.roots_vartime()?;
        assert!(
            roots
                .iter()
                .map(|(root, n)| (root.to_integer(), *n))
                .eq([(1u8.into(), 2), (0x57u8.into(), 1)])
        );
        assert_eq!(field.parse("x^log(0x1234, x)")?, field.element(0x1234)?);
        Ok(4)
    })
}

fn bytes(digits: &str, len: usize) -> Vec<u8> {
    hex::decode(format!("{digits:0>0$}", 2 * len)).unwrap()
}

/// A line has a curve, its generator G, and 3^1000·G.
fn curves() -> Outcome {
    let check = |line: &str| {
        let [_, modulus, a, b, x, y, n, _, px, py] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let modulus: carryless::BinaryPolynomial = format!("0x{modulus}").parse()?;
        let len = modulus.degree().ok_or("no modulus")?.div_ceil(8) as usize;
        let [a, b, x, y, n, px, py] = [a, b, x, y, n, px, py].map(|digits| bytes(digits, len));
        let generator = [&[4][..], &x, &y].concat();
        let curve = Curve::from_parameters(&CurveParameters::new(modulus, &a, &b, &generator, &n))?;
        let product = curve.generator().mul(&"3^1000".parse::<Exponent>()?);
        assert_eq!(product, Point::from_coordinates(&curve, &px, &py)?);
        Ok(1)
    };
    let is_sound = |line: &&str| {
        ["tiny ", "small ", "koblitz ", "large "].iter().any(|label| line.starts_with(label))
    };
    data!("pari_curves.txt").lines().filter(is_sound).map(check).sum()
}

fn gls254() -> Outcome {
    let answer = |name: &str| {
        let mut lines = data!("gls254_answers.txt").lines().filter_map(|line| line.split_once(' '));
        bytes(lines.find(|line| line.0 == name).unwrap().1, 0)
    };
    let group = gls254::Gls254::new();
    let key = gls254::PrivateKey::from_bytes(&group, &answer("key"))?;
    let peer = gls254::PublicKey::from_bytes(&group, &answer("peer"))?;
    assert_eq!(key.diffie_hellman(&peer)?.as_bytes()[..], answer("secret"));
    let signature = key.sign(b"a message\n");
    assert_eq!(signature.to_bytes()[..], answer("signature"));
    key.public_key().verify(b"a message\n", &signature)?;
    Ok(3)
}

/// The key and the signature are OpenSSL's.
fn key_files() -> Outcome {
    let key = PrivateKey::read(include_bytes!("../data/sect283k1.pem"), None)?;
    let public = PublicKey::read(include_bytes!("../data/sect283k1.pub"), None)?;
    let (hash, format) = (Hash::Sha256, SignatureFormat::Der);
    let digest = hash.digest(b"a message\n");
    public.verify_prehashed(hash, &digest, include_bytes!("../data/signature.bin"), format)?;
    // The generator's table is built on the way.
    for round in 0..40 {
        public.verify_prehashed(
            hash,
            &digest,
            &key.sign_prehashed(hash, &digest, &[round], format)?,
            format,
        )?;
    }
    Ok(41)
}
