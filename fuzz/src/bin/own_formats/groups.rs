//! Small groups and curves of a user's own. Just the valid ones are accepted, and then their files
//! read back and their protocols work.

use carryless::ec::{self, Curve, CurveParameters};
use carryless::group::{self, Group};
use carryless::keyfile::{Parameters, PrivateKey};
use carryless::{
    BinaryField, BinaryPolynomial, ByteOrder, Element, Hash, OddField, OddPolynomial, Ring, dh, dsa,
};
use carryless_fuzz::{Result, Unstructured, accepted, keyfile, rng};
use num_bigint::BigUint;

/// The prime factors, rising.
fn factors(mut n: u64) -> Vec<u64> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while divisor * divisor <= n {
        if n.is_multiple_of(divisor) {
            factors.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((n > 1).then_some(n));
    factors
}

fn is_odd_prime(n: u64) -> bool {
    n > 2 && factors(n) == [n]
}

/// Mostly a prime factor of `count`.
fn order(count: u64, input: &mut Unstructured) -> Result<u64> {
    if input.ratio(7, 8)? {
        input.choose(&factors(count)).copied()
    } else {
        input.int_in_range(0..=count + 2)
    }
}

/// Mostly the cofactor, which takes an element into the subgroup.
fn cofactor(count: u64, q: u64, input: &mut Unstructured) -> Result<u64> {
    Ok(if input.ratio(3, 4)? { count / q.max(1) } else { 1 })
}

fn modulo_prime(input: &mut Unstructured) -> Result<Option<Group>> {
    let p = u64::from(input.arbitrary::<u16>()?) + 2;
    let (q, base) = (order(p - 1, input)?, input.int_in_range(0..=p)?);
    let power = |base: &BigUint, exponent: u64| base.modpow(&exponent.into(), &p.into());
    let g = power(&base.into(), cofactor(p - 1, q, input)?);
    let group = accepted(Group::modulo_prime(&p.to_be_bytes(), &q.to_be_bytes(), &g.to_bytes_be()));
    let has_order_q = g.bits() > 1 && power(&g, q).bits() == 1;
    assert_eq!(group.is_some(), is_odd_prime(p) && is_odd_prime(q) && has_order_q);
    Ok(group)
}

fn in_field<R: Ring + Clone>(
    field: &R,
    new: impl Fn(R, &[u8], &[u8]) -> Result<Group, group::Error>,
    input: &mut Unstructured,
) -> Result<Option<Group>> {
    let (p, m) = (field.small_characteristic().unwrap(), field.degree());
    let (units, base) = (p.pow(m) - 1, field.random(&mut rng(input.arbitrary::<u8>()?.into())));
    let q = order(units, input)?;
    let g = base.pow(cofactor(units, q, input)?).unwrap();
    let group = accepted(new(field.clone(), &q.to_be_bytes(), &g.to_bytes(ByteOrder::BigEndian)));
    let has_order_q = g != field.one() && g.pow(q) == Ok(field.one());
    let in_subfield = (1..m).any(|d| g.pow(p.pow(d)).as_ref() == Ok(&g));
    assert_eq!(group.is_some(), is_odd_prime(q) && has_order_q && !in_subfield);
    Ok(group)
}

fn binary_field(most_bits: u32, input: &mut Unstructured) -> Result<Option<BinaryField>> {
    let modulus = BinaryPolynomial::from_words(&[input.int_in_range(0..=1 << most_bits)?]);
    Ok(accepted(BinaryField::with_modulus(&modulus.unwrap())))
}

fn odd_field(input: &mut Unstructured) -> Result<Option<OddField>> {
    let (p, most) = *input.choose(&[(3, 12), (7, 6), (31, 4), (251, 3), (65537, 1)])?;
    let coefficients = (0..=input.int_in_range(1..=most)?).map(|_| input.int_in_range(0..=p - 1));
    let modulus = OddPolynomial::from_coefficients(p, &coefficients.collect::<Result<Vec<_>>>()?);
    Ok(accepted(OddField::with_modulus(&modulus.unwrap())))
}

fn curve(field: &BinaryField, input: &mut Unstructured) -> Result<Option<Curve>> {
    let size = 1u64 << field.degree();
    let mut element = || Ok(field.element(input.int_in_range(0..=size - 1)?.into()).unwrap());
    let (a, b, x) = (element()?, element()?, element()?);
    // With y = xz the equation is z² + z = x + a + b/x².
    let slope =
        |x: &Element<'_, BinaryField>| (&a + x + (&b / x.square()).ok()?).solve_quadratic().ok();
    let xs = (1..size).map(|x| field.element(x.into()).unwrap());
    let count = 2 + 2 * xs.filter_map(|x| slope(&x)).count() as u64;
    let Some(y) = slope(&x).map(|z| z * &x) else { return Ok(None) };
    let (n, [a, b, x, y]) =
        (order(count, input)?, [&a, &b, &x, &y].map(|value| value.to_bytes(ByteOrder::BigEndian)));

    let generator = [&[4], &*x, &*y].concat();
    let parameters = CurveParameters::new(field.modulus(), &a, &b, &generator, &n.to_be_bytes());
    let Some(curve) = accepted(Curve::from_parameters(&parameters)) else { return Ok(None) };
    let cofactor = BigUint::from_bytes_be(&curve.parameters().cofactor.unwrap());
    assert!(is_odd_prime(n) && cofactor * n == count.into());
    Ok(Some(curve))
}

fn check_files(key: PrivateKey) {
    keyfile::check_private(&key);
    keyfile::check_public(&key.public_key());
    keyfile::check_parameters(&key.parameters());
}

fn check_group(group: &Group, seed: u64) {
    let (rng, digest) = (&mut rng(seed), Hash::Sha256.digest(&seed.to_be_bytes()));
    let [ours, theirs] = [(); 2].map(|()| dh::PrivateKey::generate_insecure(group, rng));
    assert_eq!(
        ours.diffie_hellman(theirs.public_key()).unwrap().as_bytes(),
        theirs.diffie_hellman(ours.public_key()).unwrap().as_bytes()
    );
    let key = dsa::PrivateKey::generate_insecure(group, rng);
    let verifier = dsa::VerifyingKey::new(key.public_key().clone(), Hash::Sha256);
    match dsa::SigningKey::new(key.clone(), Hash::Sha256).sign_prehashed(&digest) {
        Ok(signature) => verifier.verify_prehashed(&digest, &signature).unwrap(),
        Err(error) => assert!(error == group::Error::NoSignature && group.order_bits() < 5),
    }
    check_files(ours.into());
    check_files(key.into());
}

fn check_curve(curve: &Curve, seed: u64) {
    let digest = Hash::Sha256.digest(&seed.to_be_bytes());
    let key = ec::PrivateKey::generate_insecure(curve, &mut rng(seed));
    curve.precompute();
    let signature = ec::SigningKey::new(key.clone(), Hash::Sha256).sign_prehashed(&digest).unwrap();
    let verifier = ec::VerifyingKey::new(key.public_key().clone(), Hash::Sha256);
    verifier.verify_prehashed(&digest, &signature).unwrap();
    check_files(key.into());
}

fn parameters(input: &mut Unstructured) -> Result<Option<Parameters>> {
    Ok(match input.int_in_range(0..=3)? {
        0 => modulo_prime(input)?.map(Parameters::Dh),
        1 => match binary_field(24, input)? {
            Some(field) => in_field(&field, Group::in_binary_field, input)?.map(Parameters::Dh),
            None => None,
        },
        2 => match odd_field(input)? {
            Some(field) => in_field(&field, Group::in_odd_field, input)?.map(Parameters::Dh),
            None => None,
        },
        _ => match binary_field(11, input)? {
            Some(field) => curve(&field, input)?.map(Parameters::Ec),
            None => None,
        },
    })
}

pub fn check(input: &mut Unstructured) -> Result<()> {
    let seed = input.arbitrary::<u8>()?.into();
    match parameters(input)? {
        Some(Parameters::Ec(curve)) => check_curve(&curve, seed),
        Some(parameters) => check_group(&parameters.group(), seed),
        None => {}
    }
    Ok(())
}
