//! The parameters of a key for DSTU 4145.

use carryless::dstu::{self, ByteOrder, SBox};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::curve::Curve;
use super::key::PublicKey;
use super::signature;
use crate::error::OrRaise;

#[pyclass(frozen, eq, module = "carryless._native")]
#[derive(PartialEq)]
pub struct DstuParameters(pub dstu::Parameters);

#[pymethods]
impl DstuParameters {
    #[new]
    fn new(
        curve: &Curve,
        is_little_endian: bool,
        hash: &str,
        sbox: Option<&[u8]>,
    ) -> PyResult<Self> {
        let sbox = sbox.map_or(Ok(SBox::DEFAULT), |bytes| {
            let wrong_length = |_| {
                PyValueError::new_err(format!("the S-box must have 64 bytes, not {}", bytes.len()))
            };
            bytes.try_into().map(SBox).map_err(wrong_length)
        })?;
        let order = if is_little_endian { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };
        let parameters =
            dstu::Parameters::new(&curve.0).or_raise()?.with_byte_order(order).with_sbox(sbox);
        parameters.with_hash(signature::hash(hash)?).or_raise().map(Self)
    }

    /// The arguments that make these parameters.
    fn parts(&self) -> (Curve, bool, &'static str, [u8; 64]) {
        let is_little_endian = self.0.byte_order() == ByteOrder::LittleEndian;
        (Curve(self.0.curve().clone()), is_little_endian, self.0.hash().name(), self.0.sbox().0)
    }

    #[staticmethod]
    fn curve_names() -> Vec<&'static str> {
        carryless::ec::Curve::all_dstu().filter_map(|curve| curve.name()).collect()
    }

    fn decompress(&self, bytes: &[u8]) -> PyResult<PublicKey> {
        Ok(PublicKey(dstu::PublicKey::from_compressed(&self.0, bytes).or_raise()?.into()))
    }

    #[staticmethod]
    fn compress(key: &PublicKey) -> PyResult<Vec<u8>> {
        Ok(key.0.clone().into_dstu().or_raise()?.to_compressed().to_vec())
    }
}
