//! Certificate-based key establishment, from the ECMQV secret Z to the link key.
//!
//! With H for AES-MMO, U for the initiator and V for the responder, each with its address and its new point:
//!
//! ```text
//! MAC key = H(Z ‖ 00 00 00 01)       U's tag = HMAC(MAC key, 02 ‖ address U ‖ address V ‖ point U ‖ point V)
//! link key = H(Z ‖ 00 00 00 02)      V's tag = HMAC(MAC key, 03 ‖ address V ‖ address U ‖ point V ‖ point U)
//! ```

use core::fmt;

use carryless_kernels::{are_zero, declassify};
use hmac::{KeyInit, Mac, SimpleHmac};
use sha2::Digest;
use zeroize::Zeroizing;

use super::{Certificate, Details, Error, Identity, KEY_AGREEMENT};
use crate::ec::{PointFormat, PrivateKey, PrivateScalar, PublicKey};
use crate::hash::AesMmo;

/// A key of 128 bits, which is wiped on drop.
pub type Key = Zeroizing<[u8; 16]>;
/// What a side sends to confirm the key. The specification calls it MACU or MACV.
pub type Tag = [u8; 16];

/// A side of the exchange. Its value is the first byte that its tag covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The side that sends the first message.
    Initiator = 2,
    /// The other side, which is usually the trust centre.
    Responder = 3,
}

/// The MAC key and the link key of an ECMQV secret, by the key derivation of ANSI X9.63.
pub fn derive_keys(secret: &[u8]) -> [Key; 2] {
    let start = AesMmo::new_with_prefix(secret);
    [1u32, 2].map(|counter| {
        Key::new(start.clone().chain_update(counter.to_be_bytes()).finalize().into())
    })
}

/// HMAC on AES-MMO, of the parts of a message one after another.
pub fn mac(key: &[u8], parts: &[&[u8]]) -> Tag {
    let mut mac =
        SimpleHmac::<AesMmo>::new_from_slice(key).expect("HMAC takes a key of any length");
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().into()
}

/// What a device keeps: its certificate, its private key, and the public key of the authority that it trusts.
#[derive(Clone, Debug)]
pub struct Device {
    certificate: Certificate,
    key: PrivateScalar,
    authority: PublicKey,
}

impl Device {
    /// Nothing is checked yet. If the three do not belong together, no exchange will be confirmed.
    pub fn new(certificate: Certificate, key: PrivateScalar, authority: PublicKey) -> Self {
        Self { certificate, key, authority }
    }

    /// The certificate, which goes to the peer.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// Works out the keys, once both sides have swapped their certificates and their new public keys. `ephemeral` is
    /// our new key, which must serve this one exchange only.
    ///
    /// The caller checks that the peer's [`identity`](Certificate::identity) has the address that it expects, and
    /// is in date.
    ///
    /// # Errors
    ///
    /// [`Error::WrongSuite`], [`Error::CertificateUsage`], or as for [`PrivateKey::mqv`].
    pub fn establish(
        &self,
        role: Role,
        ephemeral: &PrivateKey,
        peer: &Certificate,
        peer_ephemeral: &PublicKey,
    ) -> Result<Unconfirmed, Error> {
        let side = |certificate: &Certificate, ephemeral: &PublicKey| {
            certificate.check_curve(&self.key.group)?;
            certificate.check_curve(ephemeral.curve())?;
            let Identity { subject, details, .. } = certificate.identity();
            if matches!(details, Details::Two { key_usage, .. } if key_usage & KEY_AGREEMENT == 0) {
                return Err(Error::CertificateUsage);
            }
            Ok((subject.to_be_bytes(), ephemeral.to_bytes(PointFormat::Compressed)))
        };
        let (ours, theirs) =
            (side(&self.certificate, ephemeral.public_key())?, side(peer, peer_ephemeral)?);
        let secret = self.key.mqv(ephemeral, &peer.public_key(&self.authority)?, peer_ephemeral)?;
        let [mac_key, link_key] = derive_keys(secret.as_bytes());
        let [tag, peer_tag] = [(role as u8, &ours, &theirs), (role as u8 ^ 1, &theirs, &ours)]
            .map(|(first, from, to)| mac(&*mac_key, &[&[first], &from.0, &to.0, &from.1, &to.1]));
        Ok(Unconfirmed { tag: declassify(tag), peer_tag: peer_tag.into(), link_key })
    }
}

/// An exchange that waits for the peer's tag. Until then nothing shows who the peer is, so the link key is held back.
pub struct Unconfirmed {
    tag: Tag,
    peer_tag: Zeroizing<Tag>,
    link_key: Key,
}

impl Unconfirmed {
    /// Our tag. The initiator sends it at once, and the responder once it has confirmed the initiator's.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The link key, if the peer's tag is right. There is one try, which reveals only its outcome.
    ///
    /// # Errors
    ///
    /// [`Error::BadTag`].
    pub fn confirm(self, peer_tag: &[u8]) -> Result<Key, Error> {
        let differences = self.peer_tag.iter().zip(peer_tag).map(|(a, b)| u64::from(a ^ b));
        if peer_tag.len() == self.peer_tag.len() && are_zero(differences) {
            Ok(self.link_key)
        } else {
            Err(Error::BadTag)
        }
    }
}

impl fmt::Debug for Unconfirmed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unconfirmed").finish_non_exhaustive()
    }
}
