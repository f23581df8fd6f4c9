//! ECDSA and DSA on digests, with signatures in DER or as r and then s.

use carryless::keyfile::{PrivateKey, PublicKey};
use carryless::{Hash, dsa, ec};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::key::wrong_algorithm;
use crate::error::{OrRaise, UnsupportedAlgorithm};

fn hash(name: &str) -> PyResult<Hash> {
    Hash::named(name)
        .ok_or_else(|| UnsupportedAlgorithm::new_err(format!("{name} is not a known hash")))
}

pub fn sign(
    key: &PrivateKey,
    digest: &[u8],
    hash_name: &str,
    entropy: &[u8],
    is_raw: bool,
) -> PyResult<Vec<u8>> {
    match key {
        PrivateKey::Ec(key) => {
            let signer = ec::SigningKey::new(key.clone(), hash(hash_name)?);
            let signature = signer.sign_prehashed_with_entropy(digest, entropy).or_raise()?;
            Ok(if is_raw { signature.to_raw(key.curve()).or_raise()? } else { signature.to_der() }
                .to_vec())
        }
        PrivateKey::Dsa(key) => {
            let signer = dsa::SigningKey::new(key.clone(), hash(hash_name)?);
            let signature = signer.sign_prehashed_with_entropy(digest, entropy).or_raise()?;
            if is_raw { signature.to_raw(key.group()).or_raise() } else { Ok(signature.to_der()) }
        }
        _ => Err(wrong_algorithm()),
    }
}

pub fn verify(
    key: &PublicKey,
    bytes: &[u8],
    digest: &[u8],
    hash_name: &str,
    is_raw: bool,
) -> PyResult<()> {
    match key {
        PublicKey::Ec(key) => {
            let signature = if is_raw {
                ec::Signature::from_raw(key.curve(), bytes)
            } else {
                ec::Signature::from_der(bytes)
            };
            let verifier = ec::VerifyingKey::new(key.clone(), hash(hash_name)?);
            verifier.verify_prehashed(digest, &signature.or_raise()?).or_raise()
        }
        PublicKey::Dsa(key) => {
            let signature = if is_raw {
                dsa::Signature::from_raw(key.group(), bytes)
            } else {
                dsa::Signature::from_der(bytes)
            };
            let verifier = dsa::VerifyingKey::new(key.clone(), hash(hash_name)?);
            verifier.verify_prehashed(digest, &signature.or_raise()?).or_raise()
        }
        _ => Err(wrong_algorithm()),
    }
}

#[pyfunction]
pub fn encode_signature(r: &[u8], s: &[u8]) -> PyResult<Vec<u8>> {
    let signature = dsa::Signature::from_scalars(r, s);
    Ok(signature.map_err(|_| PyValueError::new_err("r or s is too large for any group"))?.to_der())
}

#[pyfunction]
pub fn decode_signature(der: &[u8]) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let signature = dsa::Signature::from_der(der);
    let signature = signature
        .map_err(|_| PyValueError::new_err("the signature is not two integers in strict DER"))?;
    Ok(signature.scalars().map(Vec::from).into())
}
