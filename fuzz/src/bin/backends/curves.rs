//! The named curves, and Koblitz curves over other moduli: multiples, ECDH and ECDSA.

use std::sync::LazyLock;

use carryless::ec::{
    Curve, CurveParameters, Point, PrivateKey, PublicKey, Signature, SigningKey, VerifyingKey,
};
use carryless::{Backend, BinaryField, ByteOrder, Exponent, Hash, IrreducibleSearch};
use carryless_fuzz::{Result, Unstructured, rng};
use num_bigint::BigUint;

use crate::{affine, agreed, digits};

/// The same group over a dense modulus, which no specialised kernel serves.
fn over_another_modulus(koblitz: Curve) -> Curve {
    let (own, rng) = (koblitz.parameters(), &mut rng(0));
    let modulus = IrreducibleSearch::new(koblitz.degree()).random(rng).unwrap();
    let field = BinaryField::with_modulus(&modulus).unwrap();
    let mut candidates = std::iter::repeat_with(|| {
        let x = field.random(rng).to_bytes(ByteOrder::BigEndian);
        CurveParameters::new(modulus.clone(), &own.a, &own.b, &[&[2], &*x].concat(), &own.order)
    });
    candidates.find_map(|parameters| Curve::from_parameters(&parameters).ok()).unwrap()
}

/// Koblitz curves, which have methods of their own, and the others. They are never used as they are,
/// so that none gets a table by itself.
static CURVES: LazyLock<(Vec<Curve>, Vec<Curve>)> = LazyLock::new(|| {
    let dense = [Curve::SECT163K1, Curve::SECT233K1].map(over_another_modulus);
    Curve::all().chain(dense).partition(|curve| integer(&curve.parameters().b).bits() == 1)
});

/// The curve on a back end, with the generator's table or without. Tables are slow to build, and kept.
fn prepared(curve: &Curve, backend: Backend, has_table: bool) -> Curve {
    thread_local!(static KEPT: std::cell::RefCell<Vec<(Backend, Curve)>> = Default::default());
    let other = Backend::available().find(|&other| other != backend).unwrap_or(backend);
    let copy = || curve.with_backend(other).with_backend(backend);
    if !has_table {
        return copy();
    }
    KEPT.with_borrow_mut(|kept| {
        let index = kept.iter().position(|entry| (entry.0, &entry.1) == (backend, curve));
        let index = index.unwrap_or_else(|| {
            kept.push((backend, copy()));
            kept.len() - 1
        });
        kept[index].1.precompute();
        kept[index].1.clone()
    })
}

fn integer(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_be(bytes)
}

fn x_of(point: &Point) -> BigUint {
    point.coordinates().map_or(BigUint::ZERO, |[x, _]| integer(&x))
}

/// From 1 to n − 1: near either end, or anywhere.
fn scalar(n: &BigUint, input: &mut Unstructured) -> Result<BigUint> {
    let bytes = digits(n.bits().div_ceil(8) as usize, 0xff, input)?;
    let k = integer(&bytes.iter().map(|&b| b as u8).collect::<Vec<_>>()) % (n - 1u8) + 1u8;
    Ok(if input.arbitrary()? { n - k } else { k })
}

/// A key d with its point Q = dG, and two more scalars.
struct Case {
    curve: Curve,
    has_table: bool,
    n: BigUint,
    d: BigUint,
    q: Point,
    u: BigUint,
    v: BigUint,
}

impl Case {
    fn private(&self, k: &BigUint, backend: Backend) -> PrivateKey {
        let curve = prepared(&self.curve, backend, self.has_table);
        PrivateKey::from_bytes(&curve, &k.to_bytes_be()).unwrap()
    }

    fn point(&self, backend: Backend) -> Point {
        let [x, y] = self.q.coordinates().unwrap();
        Point::from_coordinates(&prepared(&self.curve, backend, self.has_table), &x, &y).unwrap()
    }

    fn public(&self, backend: Backend) -> PublicKey {
        PublicKey::from_point(self.point(backend)).unwrap()
    }

    /// uG + vQ.
    fn sum(&self, u: &BigUint, v: &BigUint) -> Point {
        affine::sum(&self.curve, &[(u, &self.curve.generator()), (v, &self.q)])
    }

    fn check_multiples(&self) {
        let long = (&self.u << 9u8) + &self.d;
        let [u, v] = [&long, &self.v].map(|k| Exponent::from_be_bytes(&k.to_bytes_be()));
        let found = agreed(|backend| {
            let q = self.point(backend);
            q.curve().generator().mul(&u).add(&q.mul(&v)).unwrap()
        });
        assert_eq!(found, self.sum(&long, &self.v));
    }

    fn check_secret(&self) {
        let (public, secret) = agreed(|backend| {
            let key = self.private(&self.u, backend);
            let secret = key.diffie_hellman(&self.public(backend)).unwrap();
            (key.public_key().point().clone(), integer(secret.as_bytes()))
        });
        assert_eq!(public, self.sum(&self.u, &BigUint::ZERO));
        assert_eq!(secret, x_of(&self.sum(&BigUint::ZERO, &self.u)));
    }

    fn is_valid(&self, digest: &[u8], signature: &Signature) -> bool {
        let ([r, s], n) = (signature.scalars().map(|bytes| integer(&bytes)), &self.n);
        let e = integer(digest) >> (8 * digest.len() as u64).saturating_sub(n.bits());
        let Some(w) = s.modinv(n).filter(|_| r.bits() > 0) else { return false };
        x_of(&self.sum(&(e * &w % n), &(&r * &w % n))) % n == r
    }

    fn check_signing(&self, hash: Hash) {
        let digest = hash.digest(&self.u.to_bytes_be());
        let signature = agreed(|backend| {
            SigningKey::new(self.private(&self.d, backend), hash).sign_prehashed(&digest).unwrap()
        });
        assert!(self.is_valid(&digest, &signature));
    }

    /// The signature is made to fit, so that the verifier computes uG + vQ, special cases and all. That
    /// needs a digest as long as n, so the largest curves take a plain signature.
    fn check_verifying(&self, error: u8) {
        let (n, inverse) = (&self.n, |k: &BigUint| k.modinv(&self.n).unwrap_or_default());
        let r = (x_of(&self.sum(&self.u, &self.v)) % n).max(1u8.into());
        let s = &r * inverse(&self.v) % n;
        let e = ((&self.u * &s + error) % n) << 512u64.saturating_sub(n.bits());
        let mut digest = e.to_bytes_le();
        digest.resize(64, 0);
        digest.reverse();
        let mut signature = Signature::from_scalars(&r.to_bytes_be(), &s.to_bytes_be()).unwrap();
        if n.bits() > 512 && error == 0 {
            let signer = SigningKey::new(self.private(&self.d, Backend::fastest()), Hash::Sha512);
            signature = signer.sign_prehashed(&digest).unwrap();
        }
        let verdict = agreed(|backend| {
            let key = VerifyingKey::new(self.public(backend), Hash::Sha512);
            key.verify_prehashed(&digest, &signature).is_ok()
        });
        assert_eq!(verdict, self.is_valid(&digest, &signature));
    }
}

pub fn check(input: &mut Unstructured) -> Result<()> {
    let curves = if input.arbitrary()? { &CURVES.0 } else { &CURVES.1 };
    // The largest curves are slow on the narrow back ends, so they come less often.
    let curve = [input.choose(curves)?, input.choose(curves)?];
    let curve = curve[usize::from(curve[0].degree() > 300)].clone();
    let (job, has_table, n) =
        (input.int_in_range(0..=4)?, input.arbitrary()?, integer(&curve.parameters().order));
    let (d, mut u, v) = (scalar(&n, input)?, scalar(&n, input)?, scalar(&n, input)?);
    match input.int_in_range(0..=7)? {
        // uG = vQ, and uG = −vQ.
        6 => u = &v * &d % &n,
        7 => u = &n - &v * &d % &n,
        _ => {}
    }
    let q = affine::sum(&curve, &[(&d, &curve.generator())]);
    let case = Case { curve, has_table, n, d, q, u, v };
    match job {
        0 => case.check_multiples(),
        1 => case.check_secret(),
        2 => case.check_signing(*input.choose(Hash::ALL)?),
        _ => case.check_verifying(input.ratio(1, 4)?.into()),
    }
    Ok(())
}
