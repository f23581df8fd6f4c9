//! The rows on curves: carryless through its public API, on a curve that is chosen at run time.

use std::hint::black_box;

use anyhow::{Context, Result};
use carryless::ec::{
    Curve, PointFormat, PrivateKey, PublicKey, Signature, SigningKey, VerifyingKey,
};
use carryless::rand_core::SeedableRng;
use carryless::signature::Keypair;
use carryless::{Backend, Hash};
use chacha20::ChaCha8Rng;

use crate::peers::{self, Bytes, CurveProblem};
use crate::rows::CurveOperation;
use crate::timing::{Contestant, Race, Times};

const LONGEST_SIGNATURE: usize = 160;

pub fn run(operation: CurveOperation, name: &str, backend: Backend, timed: bool) -> Result<Times> {
    let curve = Curve::named(name).context("no such curve")?.with_backend(backend);
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let (key, peer) = (
        PrivateKey::generate(&curve, rng)?,
        PrivateKey::generate(&curve, rng)?.public_key().clone(),
    );
    let (signer, digest) =
        (SigningKey::new(key.clone(), Hash::Sha256), Hash::Sha256.digest(b"message").to_vec());
    let (verifier, signature) =
        (signer.verifying_key(), signer.sign_prehashed(&digest)?.to_der().to_vec());

    let (scalar, point) = (key.to_bytes(), peer.to_bytes(PointFormat::Uncompressed));
    let problem = CurveProblem {
        operation,
        name: Bytes::of(curve.name().unwrap_or_default().as_bytes()),
        scalar: Bytes::of(&scalar),
        peer: Bytes::of(&point),
        digest: Bytes::of(&digest),
        signature: Bytes::of(&signature),
    };
    let peers = peers::on_curve(
        &problem,
        match operation {
            CurveOperation::Ecdh => curve.coordinate_len(),
            CurveOperation::Sign => LONGEST_SIGNATURE,
            CurveOperation::Verify => 1,
        },
    );
    let ours = Ours {
        operation,
        signer,
        verifier: verifier.clone(),
        peer,
        digest: digest.clone(),
        signature,
        output: Vec::new(),
    };

    // OpenSSL's nonces are random, so we verify its signature. The verify row has it check ours.
    let agree = |ours: &[u8], theirs: &[u8]| match operation {
        CurveOperation::Ecdh => ours == theirs,
        CurveOperation::Sign => (0..theirs.len())
            .flat_map(|length| Signature::from_der(&theirs[..length]))
            .any(|signature| verifier.verify_prehashed(&digest, &signature).is_ok()),
        CurveOperation::Verify => ours == [1] && theirs == [1],
    };
    Race::start(ours, peers, 1).finish(agree, timed)
}

struct Ours {
    operation: CurveOperation,
    signer: SigningKey,
    verifier: VerifyingKey,
    peer: PublicKey,
    digest: Vec<u8>,
    signature: Vec<u8>,
    output: Vec<u8>,
}

impl Ours {
    fn once(&mut self, round: u64) -> Result<Vec<u8>> {
        Ok(match self.operation {
            CurveOperation::Ecdh => {
                self.signer.private_key().diffie_hellman(&self.peer)?.as_bytes().into()
            }
            CurveOperation::Sign => {
                // A new digest each time, so that rejected nonces weigh as they do in use.
                self.digest[..8].copy_from_slice(&round.to_le_bytes());
                self.signer.sign_prehashed(&self.digest)?.to_der().to_vec()
            }
            CurveOperation::Verify => {
                let signature = Signature::from_der(&self.signature)?;
                vec![self.verifier.verify_prehashed(&self.digest, &signature).is_ok().into()]
            }
        })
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
