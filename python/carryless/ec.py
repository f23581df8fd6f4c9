"""ECDH and ECDSA on binary curves, as pyca/cryptography's `ec` module had them, and ECMQV.

NIST has deprecated these curves. They are here for interoperability, and the code is unaudited.

>>> key, peer = (ec.generate_private_key(ec.SECT233R1()) for _ in range(2))
>>> signature = key.sign(b"data", ec.ECDSA("sha256"))
>>> key.public_key().verify(signature, b"data", ec.ECDSA("sha256"))
>>> key.exchange(ec.ECDH(), peer.public_key()) == peer.exchange(ec.ECDH(), key.public_key())
True
"""

from __future__ import annotations

import dataclasses
from typing import Any

from . import _pyca
from ._curves import EllipticCurve, Point, curve_names, custom_curve, get_curve
from ._ec_keys import (
    ECDH,
    ECDSA,
    ECMQV,
    EllipticCurvePrivateKey,
    EllipticCurvePrivateNumbers,
    EllipticCurvePublicKey,
    EllipticCurvePublicNumbers,
    derive_private_key,
    generate_private_key,
)
from .utils import Prehashed, decode_dss_signature, encode_dss_signature

__all__ = [
    "ECDH",
    "ECDSA",
    "ECMQV",
    "SECT113R1",
    "SECT113R2",
    "SECT131R1",
    "SECT131R2",
    "SECT163K1",
    "SECT163R1",
    "SECT163R2",
    "SECT193R1",
    "SECT193R2",
    "SECT233K1",
    "SECT233R1",
    "SECT239K1",
    "SECT283K1",
    "SECT283R1",
    "SECT409K1",
    "SECT409R1",
    "SECT571K1",
    "SECT571R1",
    "EllipticCurve",
    "EllipticCurveOID",
    "EllipticCurvePrivateKey",
    "EllipticCurvePrivateKeyWithSerialization",
    "EllipticCurvePrivateNumbers",
    "EllipticCurvePublicKey",
    "EllipticCurvePublicKeyWithSerialization",
    "EllipticCurvePublicNumbers",
    "Point",
    "Prehashed",
    "curve_names",
    "custom_curve",
    "decode_dss_signature",
    "derive_private_key",
    "encode_dss_signature",
    "generate_private_key",
    "get_curve",
    "get_curve_for_oid",
]

EllipticCurvePrivateKeyWithSerialization = EllipticCurvePrivateKey
EllipticCurvePublicKeyWithSerialization = EllipticCurvePublicKey


class SECT113R1(EllipticCurve):
    """A curve of SEC 2 that is too small for new keys."""


class SECT113R2(EllipticCurve):
    """A curve of SEC 2 that is too small for new keys."""


class SECT131R1(EllipticCurve):
    """A curve of SEC 2 that is too small for new keys."""


class SECT131R2(EllipticCurve):
    """A curve of SEC 2 that is too small for new keys."""


class SECT163K1(EllipticCurve):
    """NIST's K-163."""


class SECT163R1(EllipticCurve):
    """A curve of SEC 2."""


class SECT163R2(EllipticCurve):
    """NIST's B-163."""


class SECT193R1(EllipticCurve):
    """A curve of SEC 2."""


class SECT193R2(EllipticCurve):
    """A curve of SEC 2."""


class SECT233K1(EllipticCurve):
    """NIST's K-233."""


class SECT233R1(EllipticCurve):
    """NIST's B-233."""


class SECT239K1(EllipticCurve):
    """A curve of SEC 2."""


class SECT283K1(EllipticCurve):
    """NIST's K-283."""


class SECT283R1(EllipticCurve):
    """NIST's B-283."""


class SECT409K1(EllipticCurve):
    """NIST's K-409."""


class SECT409R1(EllipticCurve):
    """NIST's B-409."""


class SECT571K1(EllipticCurve):
    """NIST's K-571."""


class SECT571R1(EllipticCurve):
    """NIST's B-571."""


@dataclasses.dataclass(frozen=True)
class ObjectIdentifier:
    """It equals that of pyca/cryptography with the same numbers, and so has the same hash."""

    dotted_string: str

    def __eq__(self, other: object) -> bool:
        if type(other).__name__ != "ObjectIdentifier":
            return NotImplemented
        return self.dotted_string == getattr(other, "dotted_string", None)

    def __hash__(self) -> int:
        theirs = _pyca.find("x509", "ObjectIdentifier")
        return hash(theirs(self.dotted_string) if theirs else self.dotted_string)


class EllipticCurveOID:
    """The object identifiers of NIST's curves."""

    SECT163K1 = ObjectIdentifier(SECT163K1().oid or "")
    SECT163R2 = ObjectIdentifier(SECT163R2().oid or "")
    SECT233K1 = ObjectIdentifier(SECT233K1().oid or "")
    SECT233R1 = ObjectIdentifier(SECT233R1().oid or "")
    SECT283K1 = ObjectIdentifier(SECT283K1().oid or "")
    SECT283R1 = ObjectIdentifier(SECT283R1().oid or "")
    SECT409K1 = ObjectIdentifier(SECT409K1().oid or "")
    SECT409R1 = ObjectIdentifier(SECT409R1().oid or "")
    SECT571K1 = ObjectIdentifier(SECT571K1().oid or "")
    SECT571R1 = ObjectIdentifier(SECT571R1().oid or "")


def get_curve_for_oid(oid: Any) -> type[EllipticCurve]:
    """The class of the SEC curve with this identifier. Raises LookupError if there is none."""
    dotted = getattr(oid, "dotted_string", oid)
    if not isinstance(dotted, str):
        raise TypeError("oid must be an object identifier, or text such as '1.3.132.0.16'")
    for kind in EllipticCurve.__subclasses__():
        if kind.__module__ == __name__ and kind().oid == dotted:
            return kind
    raise LookupError(f"no SEC binary curve has the identifier {dotted}")
