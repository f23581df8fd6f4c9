//! Zigbee Smart Energy: the key establishment, whose state lives in memory of the caller's.

use core::ffi::c_void;

use carryless::ec::{PointFormat, PrivateKey};
use carryless::zeroize::Zeroize;
use carryless::zigbee::{Device, Role, Unconfirmed};

use crate::boundary::*;
use crate::keys::{carryless_random, random_key};
use crate::status::*;
use crate::zigbee::{certificate, point, scalar, suite};

/// The bytes in a tag, and in a link key.
pub const CARRYLESS_ZIGBEE_KEY_LEN: usize = 16;
/// Take the side that sends the first message.
pub const CARRYLESS_ZIGBEE_INITIATOR: u32 = 1;
/// Take the other side.
pub const CARRYLESS_ZIGBEE_RESPONDER: u32 = 2;

/// What a device keeps.
#[repr(C)]
pub struct carryless_zigbee_device {
    /// Its certificate, which also tells the suite.
    pub certificate: *const u8,
    /// 48 or 74.
    pub certificate_len: usize,
    /// Its private key.
    pub key: *const u8,
    /// 21 or 36.
    pub key_len: usize,
    /// The public key of the authority that it trusts.
    pub authority: *const u8,
    /// 22 or 37, if it is compressed.
    pub authority_len: usize,
}

/// One key establishment: `begin`, `establish` and `confirm`, in that order and once each. It holds secrets, which the
/// last step wipes, and so does any error of the peer's. Give up on one with `carryless_zigbee_clear`. Do not copy it.
#[repr(C)]
pub struct carryless_zigbee_exchange {
    /// Private.
    opaque: [u64; 56],
}

#[repr(C)]
struct Contents<T> {
    /// [`BEGUN`] if the state is our new key, and [`ESTABLISHED`] if it is an [`Unconfirmed`].
    stage: u64,
    state: T,
}

const BEGUN: u64 = u64::from_be_bytes(*b"zb begun");
const ESTABLISHED: u64 = u64::from_be_bytes(*b"zb estab");

/// Neither kind of state owns any memory elsewhere, so wiping it is as good as dropping it.
unsafe fn put<T>(exchange: *mut carryless_zigbee_exchange, stage: u64, state: T) {
    const {
        assert!(size_of::<Contents<T>>() <= size_of::<carryless_zigbee_exchange>());
        assert!(align_of::<Contents<T>>() <= align_of::<carryless_zigbee_exchange>());
    }
    exchange.cast::<Contents<T>>().write(Contents { stage, state });
}

/// Moves the state out, so that it cannot serve twice.
unsafe fn take<T>(exchange: *mut carryless_zigbee_exchange, stage: u64) -> Result<T> {
    require(*reference(exchange.cast::<u64>())? == stage, CARRYLESS_ERROR_ARGUMENT)?;
    let contents = exchange.cast::<Contents<T>>().read();
    carryless_zigbee_clear(exchange);
    Ok(contents.state)
}

/// Makes our new key, and gives its compressed public key for the peer. `random` is as for `carryless_key_generate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_begin(
    exchange: *mut carryless_zigbee_exchange,
    suite: u32,
    random: carryless_random,
    context: *mut c_void,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        check_pointer(exchange)?;
        let curve = &self::suite(suite)?.curve();
        let key = PrivateKey::from_bytes(
            curve,
            &random_key(curve, random, context)?[..curve.scalar_len()],
        )?;
        write(out, out_len, &key.public_key().to_bytes(PointFormat::Compressed))
            .map(|()| put(exchange, BEGUN, key))
    })
}

/// Takes the peer's certificate and new public key, and gives our tag. `role` is CARRYLESS_ZIGBEE_INITIATOR or
/// CARRYLESS_ZIGBEE_RESPONDER. The responder sends its tag only once it has confirmed the initiator's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_establish(
    exchange: *mut carryless_zigbee_exchange,
    role: u32,
    device: *const carryless_zigbee_device,
    peer_certificate: *const u8,
    peer_certificate_len: usize,
    peer_point: *const u8,
    peer_point_len: usize,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        let role = match role {
            CARRYLESS_ZIGBEE_INITIATOR => Role::Initiator,
            CARRYLESS_ZIGBEE_RESPONDER => Role::Responder,
            _ => return Err(CARRYLESS_ERROR_ARGUMENT.into()),
        };
        let device = reference(device)?;
        let own = certificate(device.certificate, device.certificate_len)?;
        let suite = own.suite();
        let device = Device::new(
            own,
            scalar(suite, device.key, device.key_len)?,
            point(suite, device.authority, device.authority_len)?,
        );
        reserve(out, out_len, CARRYLESS_ZIGBEE_KEY_LEN)?;
        let ephemeral: PrivateKey = take(exchange, BEGUN)?;
        let peer = certificate(peer_certificate, peer_certificate_len)?;
        let waiting = device.establish(
            role,
            &ephemeral,
            &peer,
            &point(peer.suite(), peer_point, peer_point_len)?,
        )?;
        write(out, out_len, &waiting.tag()).map(|()| put(exchange, ESTABLISHED, waiting))
    })
}

/// Gives the link key, if the peer's tag is right. Otherwise the error is CARRYLESS_ERROR_TAG, and the exchange is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_confirm(
    exchange: *mut carryless_zigbee_exchange,
    peer_tag: *const u8,
    peer_tag_len: usize,
    out: *mut u8,
    out_len: *mut usize,
) -> carryless_status {
    guarded(|| {
        reserve(out, out_len, CARRYLESS_ZIGBEE_KEY_LEN)?;
        let link_key =
            take::<Unconfirmed>(exchange, ESTABLISHED)?.confirm(slice(peer_tag, peer_tag_len)?)?;
        write(out, out_len, &*link_key)
    })
}

/// Wipes an exchange, at any stage. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carryless_zigbee_clear(exchange: *mut carryless_zigbee_exchange) {
    if check_pointer(exchange).is_ok() {
        (*exchange.cast::<core::mem::MaybeUninit<carryless_zigbee_exchange>>()).zeroize();
    }
}
