//! Zigbee Smart Energy.

use std::sync::Mutex;

use carryless::ec;
use carryless::zigbee::{self, Details, Device, Identity, Role};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::key::{PrivateKey, PublicKey};
use crate::error::OrRaise;

/// The subject and the issuer, and then either the profile attributes, or the serial number, the two times and the key usage.
type Fields = (u64, u64, Option<[u8; 10]>, Option<(u64, i64, Option<u32>, u8)>);

fn private(key: &PrivateKey) -> PyResult<ec::PrivateKey> {
    key.0.clone().into_ec().or_raise()
}

fn public(key: &PublicKey) -> PyResult<ec::PublicKey> {
    key.0.clone().into_ec().or_raise()
}

#[pyclass(frozen, module = "carryless._native")]
pub struct ZigbeeCertificate(zigbee::Certificate);

#[pymethods]
impl ZigbeeCertificate {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        zigbee::Certificate::from_bytes(bytes).or_raise().map(Self)
    }

    /// The certificate and the contribution.
    #[staticmethod]
    fn issue(
        authority: &PrivateKey,
        request: &PublicKey,
        fields: Fields,
        entropy: &[u8],
    ) -> PyResult<(Self, Vec<u8>)> {
        let details = match fields {
            (_, _, Some(profile_attributes), None) => Details::One { profile_attributes },
            (_, _, None, Some((serial, valid_from, valid_for, key_usage))) => {
                Details::Two { serial, valid_from, valid_for, key_usage }
            }
            _ => return Err(PyValueError::new_err("the fields must be those of one suite")),
        };
        let identity = Identity { subject: fields.0, issuer: fields.1, details };
        let (certificate, contribution) =
            zigbee::issue(private(authority)?.scalar(), &public(request)?, &identity, entropy)
                .or_raise()?;
        Ok((Self(certificate), contribution.to_vec()))
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn reconstruction_point(&self) -> &[u8] {
        self.0.reconstruction_point()
    }

    fn fields(&self) -> Fields {
        let Identity { subject, issuer, details } = self.0.identity();
        match details {
            Details::One { profile_attributes } => {
                (subject, issuer, Some(profile_attributes), None)
            }
            Details::Two { serial, valid_from, valid_for, key_usage } => {
                (subject, issuer, None, Some((serial, valid_from, valid_for, key_usage)))
            }
        }
    }

    fn public_key(&self, authority: &PublicKey) -> PyResult<PublicKey> {
        Ok(PublicKey(self.0.public_key(&public(authority)?).or_raise()?.into()))
    }

    fn private_key(
        &self,
        request: &PrivateKey,
        contribution: &[u8],
        authority: &PublicKey,
    ) -> PyResult<PrivateKey> {
        Ok(PrivateKey(
            self.0
                .private_key(private(request)?.scalar(), contribution, &public(authority)?)
                .or_raise()?
                .into(),
        ))
    }

    /// `own` is the private key of this certificate and our new key, and `peer` its certificate and new public key.
    fn establish(
        &self,
        is_initiator: bool,
        own: (PyRef<'_, PrivateKey>, PyRef<'_, PrivateKey>),
        peer: (PyRef<'_, Self>, PyRef<'_, PublicKey>),
        authority: &PublicKey,
    ) -> PyResult<ZigbeeExchange> {
        let device =
            Device::new(self.0.clone(), private(&own.0)?.scalar().clone(), public(authority)?);
        let role = if is_initiator { Role::Initiator } else { Role::Responder };
        let waiting =
            device.establish(role, &private(&own.1)?, &peer.0.0, &public(&peer.1)?).or_raise()?;
        Ok(ZigbeeExchange { tag: waiting.tag(), waiting: Some(waiting).into() })
    }
}

#[pyclass(frozen, module = "carryless._native")]
pub struct ZigbeeExchange {
    #[pyo3(get)]
    tag: zigbee::Tag,
    waiting: Mutex<Option<zigbee::Unconfirmed>>,
}

#[pymethods]
impl ZigbeeExchange {
    fn confirm(&self, peer_tag: &[u8]) -> PyResult<zigbee::Tag> {
        let waiting = self.waiting.lock().ok().and_then(|mut waiting| waiting.take());
        let waiting = waiting
            .ok_or_else(|| PyValueError::new_err("the exchange is over; a tag gets one try"))?;
        Ok(*waiting.confirm(peer_tag).or_raise()?)
    }
}

#[pyfunction]
pub fn zigbee_keys(secret: &[u8]) -> (zigbee::Tag, zigbee::Tag) {
    zigbee::derive_keys(secret).map(|key| *key).into()
}

#[pyfunction]
pub fn zigbee_mac(key: &[u8], data: &[u8]) -> zigbee::Tag {
    zigbee::mac(key, &[data])
}
