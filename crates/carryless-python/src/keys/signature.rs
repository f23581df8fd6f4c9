//! The hashes and the layouts of signatures.

use carryless::dstu::Dstu;
use carryless::key::SignatureScheme;
use carryless::keyfile::SignatureFormat;
use carryless::{Hash, dsa};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::dstu::DstuParameters;
use crate::error::UnsupportedAlgorithm;
use crate::work::detached;

/// What is hashed between two looks for Ctrl-C.
const PIECE_LEN: usize = 1 << 20;

pub fn hash(name: &str) -> PyResult<Hash> {
    Hash::named(name)
        .ok_or_else(|| UnsupportedAlgorithm::new_err(format!("{name} is not a known hash")))
}

/// The digest of short data, or by a hash that `hashlib` lacks. A key of DSTU 4145 brings its own S-box.
#[pyfunction]
pub fn digest(
    py: Python<'_>,
    name: &str,
    data: &[u8],
    parameters: Option<&DstuParameters>,
) -> PyResult<Vec<u8>> {
    let hash = hash(name)?;
    let mut hasher =
        parameters.map_or_else(|| hash.hasher(), |parameters| Dstu::hasher(&parameters.0, hash));
    for piece in data.chunks(PIECE_LEN) {
        // The slowest hash takes about 30 cycles for a byte.
        detached(py, 30 * piece.len() as u64, || hasher.update(piece))?;
        py.check_signals()?;
    }
    Ok(hasher.finish().to_vec())
}

pub fn format(is_raw: bool) -> SignatureFormat {
    if is_raw { SignatureFormat::Raw } else { SignatureFormat::Der }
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
