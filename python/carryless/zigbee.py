"""Zigbee Smart Energy: implicit certificates and the key establishment, in both suites.

A device's public key is worked out from its certificate and the public key of the authority (the
CA) that issued it. Keys are those of `ec`, and a public key may also be the bytes of its point.

>>> authority, request = zigbee.generate_private_key(2), zigbee.generate_private_key(2)
>>> certificate, contribution = zigbee.issue(authority, request.public_key(), subject=1, issuer=7)
>>> key = zigbee.private_key(certificate, contribution, request, authority.public_key())
>>> zigbee.public_key(certificate, authority.public_key()) == key.public_key()
True
"""

from __future__ import annotations

import os
import time
from typing import Any, TypeAlias

from . import _keys, _native, _pickles, _signing, ec
from ._arguments import Buffer, as_bytes, bounded
from .ec import EllipticCurvePrivateKey, EllipticCurvePublicKey

__all__ = [
    "KEY_AGREEMENT",
    "SIGNATURES",
    "Certificate",
    "KeyEstablishment",
    "aes_mmo",
    "derive_keys",
    "generate_private_key",
    "issue",
    "mac",
    "private_key",
    "public_key",
]

KEY_AGREEMENT = 0x08
"""The bit of a key usage that allows key establishment."""
SIGNATURES = 0x80
"""The bit of a key usage that allows signatures."""

_CURVES = {1: ec.SECT163K1(), 2: ec.SECT283K1()}
_SMART_ENERGY_PROFILE = b"\x01\x09" + bytes(8)


class Certificate(_keys.Wrapper):
    """An implicit certificate, from its 48 or 74 bytes, which `bytes()` gives back.

    Only its form is checked. A field that its suite lacks is None.
    """

    __slots__ = ()
    _inner: _native.ZigbeeCertificate

    def __init__(self, data: Buffer | Certificate) -> None:
        given = bytes(data) if isinstance(data, Certificate) else as_bytes(data, "a certificate")
        self._inner = _native.ZigbeeCertificate(given)

    @property
    def suite(self) -> int:
        """1, which is on sect163k1, or 2, which is on sect283k1."""
        return 2 if self.profile_attributes is None else 1

    @property
    def subject(self) -> int:
        """The IEEE address of the device."""
        return self._inner.fields()[0]

    @property
    def issuer(self) -> int:
        """The identifier of the authority."""
        return self._inner.fields()[1]

    @property
    def reconstruction_point(self) -> bytes:
        """The compressed point from which the public key is worked out. It is not that key."""
        return self._inner.reconstruction_point()

    @property
    def profile_attributes(self) -> bytes | None:
        """Suite 1: the identifier of the profile, and eight bytes that the profile defines."""
        return self._inner.fields()[2]

    @property
    def serial(self) -> int | None:
        """Suite 2: the serial number."""
        return self._of_suite_2(0)

    @property
    def valid_from(self) -> int | None:
        """Suite 2: the start of validity, in seconds since 1970."""
        return self._of_suite_2(1)

    @property
    def valid_for(self) -> int | None:
        """Suite 2: the seconds of validity, or None if there is no end."""
        return self._of_suite_2(2)

    @property
    def key_usage(self) -> int | None:
        """Suite 2: `KEY_AGREEMENT`, `SIGNATURES` or both."""
        return self._of_suite_2(3)

    def _of_suite_2(self, index: int) -> int | None:
        fields = self._inner.fields()[3]
        return None if fields is None else fields[index]

    def __bytes__(self) -> bytes:
        return self._inner.to_bytes()

    def __eq__(self, other: object) -> bool:
        return bytes(self) == bytes(other) if isinstance(other, Certificate) else NotImplemented

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __repr__(self) -> str:
        return f"<a Zigbee certificate of suite {self.suite} for {self.subject:016x}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced("zigbee certificate", bytes(self))


_CertificateLike: TypeAlias = Certificate | Buffer
_PublicKeyLike: TypeAlias = EllipticCurvePublicKey | Buffer


def _public(key: _PublicKeyLike, curve: ec.EllipticCurve, name: str) -> _native.PublicKey:
    if isinstance(key, bytes | bytearray | memoryview):
        return EllipticCurvePublicKey.from_encoded_point(curve, key)._inner
    return _keys.checked(key, EllipticCurvePublicKey, name)._inner


def _private(key: EllipticCurvePrivateKey, name: str) -> _native.PrivateKey:
    return _keys.checked(key, EllipticCurvePrivateKey, name)._inner


def generate_private_key(suite: int) -> EllipticCurvePrivateKey:
    """A new key on the curve of suite 1 or 2, for an authority or for a request.

    A device asks for a certificate by sending the public key of such a key.
    """
    return ec.generate_private_key(_CURVES[bounded(suite, "suite", 1, 2)])


def issue(
    ca_private_key: EllipticCurvePrivateKey,
    request: _PublicKeyLike,
    *,
    subject: int,
    issuer: int,
    profile_attributes: Buffer | None = None,
    serial: int | None = None,
    valid_from: int | None = None,
    valid_for: int | None = None,
    key_usage: int | None = None,
) -> tuple[Certificate, bytes]:
    """The certificate for a request, and the contribution that the device needs with it.

    The suite follows from the authority's curve. In suite 1 the profile is by default Smart Energy.
    In suite 2 the serial number is random, validity starts now and has no end, and both uses are
    allowed.
    """
    authority, curve = _private(ca_private_key, "ca_private_key"), ca_private_key.curve
    attributes, details = None, None
    if curve == _CURVES[1]:
        if (serial, valid_from, valid_for, key_usage) != (None,) * 4:
            raise ValueError("a certificate of suite 1 has no serial, validity or key usage")
        given = _SMART_ENERGY_PROFILE if profile_attributes is None else profile_attributes
        attributes = as_bytes(given, "profile_attributes")
        if len(attributes) != 10:
            raise ValueError(f"profile_attributes must have 10 bytes, not {len(attributes)}")
    elif profile_attributes is not None:
        raise ValueError("only a certificate of suite 1, on sect163k1, has profile_attributes")
    else:
        serial = int.from_bytes(os.urandom(8), "big") if serial is None else serial
        valid_from = int(time.time()) if valid_from is None else valid_from
        key_usage = KEY_AGREEMENT | SIGNATURES if key_usage is None else key_usage
        details = (
            bounded(serial, "serial", 0, 2**64 - 1),
            bounded(valid_from, "valid_from", -(2**39), 2**39 - 1),
            None if valid_for is None else bounded(valid_for, "valid_for", 0, 2**32 - 2),
            bounded(key_usage, "key_usage", 0, 255),
        )
    names = bounded(subject, "subject", 0, 2**64 - 1), bounded(issuer, "issuer", 0, 2**64 - 1)
    inner, contribution = _native.ZigbeeCertificate.issue(
        authority, _public(request, curve, "request"), (*names, attributes, details), os.urandom(32)
    )
    return Certificate._of(inner), contribution


def public_key(
    certificate: _CertificateLike, ca_public_key: _PublicKeyLike
) -> EllipticCurvePublicKey:
    """The public key of a certificate's subject. A forged certificate gives a key too, but nobody
    has its private key.
    """
    read = Certificate(certificate)
    authority = _public(ca_public_key, _CURVES[read.suite], "ca_public_key")
    return EllipticCurvePublicKey._of(read._inner.public_key(authority))


def private_key(
    certificate: _CertificateLike,
    contribution: Buffer,
    request_key: EllipticCurvePrivateKey,
    ca_public_key: _PublicKeyLike,
) -> EllipticCurvePrivateKey:
    """The private key of a certificate's subject, from what `issue` gave and the private key of
    its request. Raises ValueError unless all four belong together.
    """
    read = Certificate(certificate)
    authority = _public(ca_public_key, _CURVES[read.suite], "ca_public_key")
    request, sent = _private(request_key, "request_key"), as_bytes(contribution, "contribution")
    return EllipticCurvePrivateKey._of(read._inner.private_key(request, sent, authority))


class KeyEstablishment:
    """One side of one key establishment. Send `ephemeral_point`, call `exchange` and send its tag,
    and then call `confirm`.

    The ephemeral key is new, unless one is given to replay a recorded exchange. Checking the
    address and the dates in the peer's certificate is up to you.
    """

    def __init__(
        self,
        certificate: _CertificateLike,
        private_key: EllipticCurvePrivateKey,
        ca_public_key: _PublicKeyLike,
        *,
        initiator: bool,
        ephemeral_key: EllipticCurvePrivateKey | None = None,
    ) -> None:
        self._certificate, self._is_initiator = Certificate(certificate), bool(initiator)
        suite = self._certificate.suite
        self._authority = _public(ca_public_key, _CURVES[suite], "ca_public_key")
        ephemeral = generate_private_key(suite) if ephemeral_key is None else ephemeral_key
        keys = _private(private_key, "private_key"), _private(ephemeral, "ephemeral_key")
        self._keys: tuple[_native.PrivateKey, _native.PrivateKey] | None = keys
        self._point = keys[1].public_key().point().to_bytes("compressed")
        self._waiting: _native.ZigbeeExchange | None = None

    @property
    def ephemeral_point(self) -> bytes:
        """Our new public key, compressed."""
        return self._point

    def exchange(self, peer_certificate: _CertificateLike, peer_point: _PublicKeyLike) -> bytes:
        """Our tag, from the peer's certificate and its `ephemeral_point`. The responder sends its
        tag only once it has confirmed the initiator's.
        """
        keys, self._keys = self._keys, None
        if keys is None:
            raise ValueError("an ephemeral key serves one exchange; make a new KeyEstablishment")
        read = Certificate(peer_certificate)
        peer = read._inner, _public(peer_point, _CURVES[read.suite], "peer_point")
        own = self._certificate._inner
        self._waiting = own.establish(self._is_initiator, keys, peer, self._authority)
        return self._waiting.tag

    def confirm(self, peer_tag: Buffer) -> bytes:
        """The link key. Raises InvalidSignature unless the peer's tag is right."""
        if self._waiting is None:
            raise ValueError("call exchange before confirm")
        return self._waiting.confirm(as_bytes(peer_tag, "peer_tag"))


def aes_mmo(data: Buffer) -> bytes:
    """Zigbee's hash. To sign with it, use `ec.ECDSA("aes-mmo")` and `raw=True`.

    >>> zigbee.aes_mmo(b"\\xc0").hex()
    'ae3a102a28d43ee0d4a09e22788b206c'
    """
    return _signing.digest_of(data, "aes-mmo")[0]


def mac(key: Buffer, data: Buffer) -> bytes:
    """HMAC on AES-MMO."""
    return _native.zigbee_mac(as_bytes(key, "key"), as_bytes(data, "data"))


def derive_keys(secret: Buffer) -> tuple[bytes, bytes]:
    """The MAC key and the link key of an ECMQV secret."""
    return _native.zigbee_keys(as_bytes(secret, "secret"))
