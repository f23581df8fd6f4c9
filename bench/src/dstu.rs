//! The rows of DSTU 4145: signing and verifying a digest, against Bouncy Castle.

use std::hint::black_box;

use anyhow::{Context, Result};
use carryless::dstu::{Parameters, PrivateKey, Signature};
use carryless::ec::Curve;
use carryless::rand_core::SeedableRng;
use carryless::{Backend, Hash};
use chacha20::ChaCha8Rng;

use crate::bouncy_castle::BouncyCastle;
use crate::rows::SignatureOperation;
use crate::timing::{Contestant, Race, Times};

const HASH: Hash = Hash::Gost34311;

pub fn run(
    operation: SignatureOperation,
    name: &str,
    backend: Backend,
    timed: bool,
) -> Result<Times> {
    let curve = Curve::named(name).context("no such curve")?.with_backend(backend);
    let key = PrivateKey::generate(&Parameters::new(&curve)?, &mut ChaCha8Rng::seed_from_u64(3))?;
    let digest = HASH.digest(b"message").to_vec();
    let signature = key.scalar().sign_prehashed(HASH, &digest, &[])?;

    let [r, s] = signature.scalars();
    let numbers = [&key.to_bytes()[..], &digest, r, s].map(hex::encode).join(" ");
    let work = format!("{} {} {numbers}", operation.name(), curve.oid().unwrap_or_default());
    let peers = [("Bouncy Castle", BouncyCastle::open(&work, timed)?)].into();
    let ours = Ours {
        operation,
        key: key.clone(),
        digest: digest.clone(),
        signature: signature.to_raw(key.group())?,
        output: Vec::new(),
    };

    // Its nonces are random, so we verify its signature. The verify row has it check ours.
    let agree = |ours: &[u8], theirs: &[u8]| match operation {
        SignatureOperation::Sign => Signature::from_scalars(&theirs[..64], &theirs[64..])
            .is_ok_and(|signature| {
                key.public_key().verify_prehashed(HASH, &digest, &signature).is_ok()
            }),
        SignatureOperation::Verify => ours == [1] && theirs == [1],
    };
    Race::start(ours, peers, 1).finish(agree, timed)
}

struct Ours {
    operation: SignatureOperation,
    key: PrivateKey,
    digest: Vec<u8>,
    signature: Vec<u8>,
    output: Vec<u8>,
}

impl Ours {
    fn once(&mut self, round: u64) -> Result<Vec<u8>> {
        let parameters = self.key.group();
        if self.operation == SignatureOperation::Sign {
            // A new digest each time, so that rejected nonces weigh as they do in use.
            self.digest[..8].copy_from_slice(&round.to_le_bytes());
            return Ok(self
                .key
                .scalar()
                .sign_prehashed(HASH, &self.digest, &[])?
                .to_raw(parameters)?);
        }
        let signature = Signature::from_raw(&self.signature, parameters.byte_order())?;
        Ok(vec![
            self.key.public_key().verify_prehashed(HASH, &self.digest, &signature).is_ok().into(),
        ])
    }
}

impl Contestant for Ours {
    fn run(&mut self, count: u64) {
        for round in 0..count {
            self.output = black_box(self.once(round)).unwrap_or_default();
        }
    }

    fn result(&self) -> Vec<u8> {
        self.output.clone()
    }
}
