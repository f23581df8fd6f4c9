//! The groups of PKCS#3 whose order is not prime, against integers.

use carryless::group::{Error, Group, OrderKind};
use carryless::{Hash, dh, dsa, elgamal};
use num_bigint::BigUint;

use crate::{integer, rng};

fn is_prime(n: u32) -> bool {
    n > 1 && (2..n).all(|d| !n.is_multiple_of(d))
}

#[test]
fn every_small_prime_and_generator() {
    for (p, g) in (0..60u32).flat_map(|p| (0..=p).map(move |g| (p, g))) {
        let power = |base: u32, exponent: u32| (0..exponent).fold(1, |power, _| power * base % p);
        let Ok(group) = Group::from_pkcs3(&[p as u8], &[g as u8]) else {
            assert!(!is_prime(p) || g < 2 || g + 1 >= p, "{p} {g}");
            continue;
        };
        assert!(is_prime(p) && (2..p - 1).contains(&g));
        let kind = match (p > 5 && is_prime(p / 2), power(g, p / 2)) {
            (true, 1) => OrderKind::Prime,
            (true, _) => OrderKind::TwicePrime,
            _ => OrderKind::Unknown,
        };
        assert_eq!(group.order_kind(), kind, "{p} {g}");
        if kind == OrderKind::Prime {
            continue;
        }
        let is_allowed = |y: u32| (2..p - 1).contains(&y);
        assert!(is_allowed(
            dh::PrivateKey::generate_insecure(&group, &mut rng(p.into())).public_key().to_bytes()
                [0]
            .into()
        ));
        for x in 0..=p {
            assert_eq!(dh::PublicKey::from_bytes(&group, &[x as u8]).is_ok(), is_allowed(x));
            assert_eq!(*group.generator().pow(x).to_bytes(), [power(g, x) as u8]);
            assert!(
                group
                    .generator()
                    .pow(-i64::from(x))
                    .mul(&group.generator().pow(x))
                    .unwrap()
                    .is_identity()
            );
            let key = dh::PrivateKey::from_bytes(&group, &[x as u8]);
            assert_eq!(key.is_ok(), x < p && is_allowed(power(g, x)), "{p} {g} {x}");
            let (Ok(key), peer) = (key, dh::PublicKey::from_bytes(&group, &[p as u8 - 2]).unwrap())
            else {
                continue;
            };
            assert_eq!(
                key.diffie_hellman(&peer).err(),
                (kind == OrderKind::Unknown).then_some(Error::UncheckedPeer)
            );
            assert_eq!(
                key.diffie_hellman(&peer.allow_insecure()).unwrap().as_bytes(),
                [power(p - 2, x) as u8]
            );
        }
    }
}

#[test]
fn a_long_key_is_not_reduced_and_serves_only_for_agreement() {
    // −2 is no square modulo this safe prime.
    let p = integer(&crate::named("oakley1").order()) * 2u8 + 1u8;
    let g = &p - 2u8;
    let group = Group::modulo_safe_prime(&p.to_bytes_be(), &g.to_bytes_be()).unwrap();
    assert_eq!((group.order_kind(), integer(&group.order())), (OrderKind::TwicePrime, &p - 1u8));
    // The third use builds a table.
    for x in [&p - 4u8, &p - 5u8, (&p >> 1u8) + 3u8, BigUint::from(3u8) << 200u8, &p - 6u8] {
        let key = dh::PrivateKey::from_unreduced_bytes(&group, &x.to_bytes_be()).unwrap();
        assert_eq!(integer(&key.public_key().to_bytes()), g.modpow(&x, &p));
    }
    let key = dh::PrivateKey::generate_insecure(&group, &mut rng(1));
    assert!(integer(&key.to_bytes()).bits() <= 256);
    assert_eq!(
        elgamal::encrypt(key.public_key(), &group.generator(), &mut rng(1)),
        Err(Error::OnlyForAgreement)
    );
    let signer = dsa::PrivateKey::generate_insecure(&group, &mut rng(1));
    assert_eq!(
        signer.scalar().sign_prehashed(Hash::Sha256, &[0; 32], &[]),
        Err(Error::OnlyForAgreement)
    );
}

#[test]
fn a_search_gives_a_safe_prime_in_which_the_generator_is_a_square() {
    for (bits, generator) in [(512, 2), (513, 5)] {
        let group = dh::SafePrimeSearch::new(bits, generator).run_insecure(&mut rng(1)).unwrap();
        let (q, p) = (integer(&group.order()), integer(&group.order()) * 2u8 + 1u8);
        assert_eq!((p.bits(), group.field_bits()), (bits.into(), bits));
        assert_eq!(BigUint::from(generator).modpow(&q, &p), 1u8.into());
        assert_eq!(BigUint::from(3u8).modpow(&(&q - 1u8), &q), 1u8.into());
    }
    for (bits, generator) in [(511, 2), (2048, 3), (16_385, 2)] {
        assert_eq!(
            dh::SafePrimeSearch::new(bits, generator).run(&mut rng(1)),
            Err(Error::SafePrimeSizes)
        );
    }
}
