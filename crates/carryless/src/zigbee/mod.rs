//! The cryptography of Zigbee Smart Energy (specification 1.4a, annex C), with no allocator.
//!
//! A device has an *implicit certificate*, which holds no key and no signature: its public key is worked out
//! from the certificate and the public key of the *authority* that issued it. Two devices agree on a *link key* by
//! ECMQV, and each proves with a *tag* that it has the key that its certificate stands for.
//!
//! ```
//! use carryless::ec::PrivateKey;
//! use carryless::zigbee::{self, Details, Device, Identity, Role, Suite};
//!
//! let rng = &mut carryless::rand_core::UnwrapErr(getrandom::SysRng);
//! let mut new_key = || PrivateKey::generate(&Suite::One.curve(), rng);
//! let authority = new_key()?;
//! let enrol = |subject, request: PrivateKey| {
//!     let identity = Identity { subject, issuer: 7, details: Details::One { profile_attributes: [0; 10] } };
//!     let (certificate, contribution) = zigbee::issue(authority.scalar(), request.public_key(), &identity, &[])?;
//!     let key = certificate.private_key(request.scalar(), &contribution, authority.public_key())?;
//!     Ok::<_, zigbee::Error>(Device::new(certificate, key.scalar().clone(), authority.public_key().clone()))
//! };
//! let (meter, hub) = (enrol(1, new_key()?)?, enrol(2, new_key()?)?);
//!
//! let (ours, theirs) = (new_key()?, new_key()?);
//! let at_meter = meter.establish(Role::Initiator, &ours, hub.certificate(), theirs.public_key())?;
//! let at_hub = hub.establish(Role::Responder, &theirs, meter.certificate(), ours.public_key())?;
//! let (meter_tag, hub_tag) = (at_meter.tag(), at_hub.tag());
//! assert_eq!(*at_hub.confirm(&meter_tag)?, *at_meter.confirm(&hub_tag)?);
//! # Ok::<(), zigbee::Error>(())
//! ```
//!
//! Signatures are ECDSA with [`Hash::AesMmo`](crate::Hash::AesMmo), as r and then s.

mod certificate;
mod ecqv;
mod establishment;

pub use self::certificate::{Certificate, Details, Identity, KEY_AGREEMENT, SIGNATURES, Suite};
pub use self::ecqv::issue;
pub use self::establishment::{Device, Key, Role, Tag, Unconfirmed, derive_keys, mac};
pub use crate::key::Error;
