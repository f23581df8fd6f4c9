//! The rows in groups. A whole exchange is two new keys, each sent as bytes and checked, and both secrets.

use std::hint::black_box;

use anyhow::{Context, Result, bail};
use carryless::dh::{PrivateKey, PublicKey};
use carryless::group::{Group, GroupKind};
use carryless::rand_core::SeedableRng;
use carryless::{AnyField, Backend, ByteOrder, Element, SmallCharacteristic};
use chacha20::ChaCha8Rng;
use num_bigint::BigUint;

use crate::fields::{characteristic, encode, word_bytes};
use crate::peers::{self, Bytes, FieldProblem, GroupProblem, Peer, PeerOperation, Peers};
use crate::rows::GroupOperation;
use crate::timing::{Contestant, Race, Times};

pub fn run(operation: GroupOperation, name: &str, backend: Backend, timed: bool) -> Result<Times> {
    let group = Group::named(name).context("no such group")?.with_backend(backend);
    group.precompute();
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let keys = [(); 2].map(|()| PrivateKey::generate_insecure(&group, rng));
    let ours = Ours { operation, group: group.clone(), rng: ChaCha8Rng::seed_from_u64(4) };
    match group.kind() {
        GroupKind::Prime(_) => beside_openssl(ours, "DH", name, &keys[0], timed),
        GroupKind::Curve(_) => beside_openssl(ours, "EC", name, &keys[0], timed),
        GroupKind::Field(AnyField::Binary(field)) => {
            let read = |bytes: &[u8]| field.element_from_bytes(bytes, ByteOrder::BigEndian);
            beside_powers(
                ours,
                &word_bytes(field.modulus().as_words().iter().copied()),
                read,
                &keys,
                timed,
            )
        }
        GroupKind::Field(AnyField::Odd(field)) => {
            let read = |bytes: &[u8]| field.element_from_bytes(bytes, ByteOrder::BigEndian);
            beside_powers(
                ours,
                &word_bytes(field.modulus().coefficients().iter().copied()),
                read,
                &keys,
                timed,
            )
        }
        _ => bail!("no peer has such a group"),
    }
}

fn beside_openssl(
    ours: Ours,
    algorithm: &str,
    name: &str,
    key: &PrivateKey,
    timed: bool,
) -> Result<Times> {
    let (value, secret_len) =
        (key.public_key().to_bytes(), key.group().field_bits().div_ceil(8) as usize);
    let problem = GroupProblem {
        whole_exchange: ours.operation == GroupOperation::Exchange,
        algorithm: Bytes::of(algorithm.as_bytes()),
        name: Bytes::of(name.as_bytes()),
        peer: Bytes::of(&value),
    };
    let agree = |_: &[u8], theirs: &[u8]| {
        let (value, secret) = theirs.split_at(value.len());
        let found =
            PublicKey::from_bytes(key.group(), value).and_then(|peer| key.diffie_hellman(&peer));
        found.is_ok_and(|found| found.as_bytes() == secret)
    };
    Race::start(ours, peers::in_group(&problem, value.len() + secret_len), 1).finish(agree, timed)
}

/// The peers have no protocol, so they do its powers.
fn beside_powers<'f, R: SmallCharacteristic + 'f>(
    ours: Ours,
    modulus: &[u8],
    read: impl Fn(&[u8]) -> Result<Element<'f, R>, carryless::Error>,
    [a, b]: &[PrivateKey; 2],
    timed: bool,
) -> Result<Times> {
    let (g, q) =
        (read(&ours.group.generator().to_bytes())?, BigUint::from_bytes_be(&ours.group.order()));
    let (ya, yb) = (read(&a.public_key().to_bytes())?, read(&b.public_key().to_bytes())?);
    let secret = read(a.diffie_hellman(b.public_key())?.as_bytes())?;
    let [a, b] = [a, b].map(|key| BigUint::from_bytes_be(&key.to_bytes()));
    let mut powers = vec![(&g, &a, &ya), (&g, &b, &yb), (&yb, &a, &secret), (&ya, &b, &secret)];
    // A peer repeats each power on its own result, so the check of the subgroup is y^(q+1) = y.
    let check = &q + 1u8;
    if check != g.ring().characteristic().pow(g.ring().degree()) {
        powers.extend([(&ya, &check, &ya), (&yb, &check, &yb)]);
    }

    let mut teams = Peers::<Vec<Peer>>::new();
    for (base, exponent, _) in &powers {
        let base = encode(base);
        let peers = peers::side_by_side(&FieldProblem {
            operation: PeerOperation::Power,
            characteristic: characteristic(g.ring()),
            modulus: Bytes::of(modulus),
            a: Bytes::of(&base),
            b: Bytes::of(&base),
            exponent: Bytes::of(&exponent.to_bytes_le()),
        });
        peers.into_iter().for_each(|(name, peer)| teams.entry(name).or_default().push(peer));
    }
    let expected: Vec<_> = powers.iter().flat_map(|power| encode(power.2)).collect();
    Race::start(ours, teams, 1).finish(|_, theirs| theirs == expected, timed)
}

impl Contestant for Vec<Peer> {
    fn run(&mut self, count: u64) {
        self.iter_mut().for_each(|peer| peer.run(count));
    }

    fn result(&self) -> Vec<u8> {
        self.iter().flat_map(Peer::result).collect()
    }
}

struct Ours {
    operation: GroupOperation,
    group: Group,
    rng: ChaCha8Rng,
}

impl Contestant for Ours {
    fn run(&mut self, count: u64) {
        for _ in 0..count {
            let a = black_box(PrivateKey::generate_insecure(&self.group, &mut self.rng));
            if self.operation == GroupOperation::Exchange {
                let b = PrivateKey::generate_insecure(&self.group, &mut self.rng);
                let [first, second] = [(&a, &b), (&b, &a)].map(|(key, other)| {
                    let peer = PublicKey::from_bytes(&self.group, &other.public_key().to_bytes());
                    peer.and_then(|peer| key.diffie_hellman(&peer)).expect("both are sound keys")
                });
                assert_eq!(first.as_bytes(), second.as_bytes());
            }
        }
    }

    /// Keys are random, so the peers are checked against fixed ones instead.
    fn result(&self) -> Vec<u8> {
        Vec::new()
    }
}
