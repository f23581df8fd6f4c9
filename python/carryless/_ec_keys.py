"""Keys on binary curves."""

from __future__ import annotations

import dataclasses
import os
from typing import Any

from . import _formats, _keys, _native, _pickles, _signing
from ._arguments import Buffer, as_bytes, from_big_endian, integer, to_big_endian, unsupported
from ._curves import CurveLike, EllipticCurve, Point, as_curve, wrap_curve
from ._formats import Encoding, Member, PublicFormat
from ._signing import HashOrPrehashed


class ECDH:
    """Key agreement: plain, as in OpenSSL, or with `cofactor` as in NIST SP 800-56A."""

    __module__ = "carryless.ec"

    def __init__(self, *, cofactor: bool = False) -> None:
        self.cofactor = cofactor


class ECMQV:
    """Key agreement that also authenticates both sides, as in SEC 1. Each makes an ephemeral key
    for this one exchange, and calls `exchange` on its lasting key with the peer's lasting key.
    """

    __module__ = "carryless.ec"

    def __init__(
        self,
        ephemeral_key: EllipticCurvePrivateKey,
        peer_ephemeral_key: EllipticCurvePublicKey,
    ) -> None:
        self._own = _keys.checked(ephemeral_key, EllipticCurvePrivateKey, "ephemeral_key")
        self._peer = _keys.checked(peer_ephemeral_key, EllipticCurvePublicKey, "peer_ephemeral_key")


class ECDSA:
    """Signing with a hash, or with `Prehashed` of one.

    Nonces are those of RFC 6979. With `deterministic_signing=False` random bytes are mixed in.
    """

    __module__ = "carryless.ec"

    def __init__(
        self, algorithm: HashOrPrehashed, deterministic_signing: bool | None = None
    ) -> None:
        known = _signing.resolve(algorithm)
        self.algorithm = known if isinstance(algorithm, str) else algorithm
        self.deterministic_signing = deterministic_signing is None or bool(deterministic_signing)


def _check_kind(algorithm: object, name: str) -> None:
    given = type(algorithm)
    if given.__name__ != name and not any(base.__name__ == name for base in given.__mro__):
        raise unsupported(f"ec.{name}(...) is needed, not {type(algorithm).__name__}")


class _OnCurve:
    __slots__ = ()
    _inner: Any

    @property
    def curve(self) -> EllipticCurve:
        """The curve."""
        return wrap_curve(self._inner.parameters()[1])

    @property
    def key_size(self) -> int:
        """That of the curve."""
        return self.curve.key_size

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.curve.name}>"


class EllipticCurvePublicKey(_keys.PublicKey, _OnCurve):
    """A point of the subgroup, other than infinity. It comes from `from_encoded_point`, from its
    numbers, from a file or from a private key.
    """

    __slots__ = ()
    __module__ = "carryless.ec"

    @classmethod
    def from_encoded_point(cls, curve: CurveLike, data: Buffer) -> EllipticCurvePublicKey:
        """Reads a point of SEC 1. Raises ValueError, with the cause, unless it can be a key."""
        inner = as_curve(curve)._inner
        return cls._of(_native.PublicKey.from_value("ec", inner, as_bytes(data, "data")))

    @classmethod
    def from_point(cls, point: Point) -> EllipticCurvePublicKey:
        """The same from a `Point`."""
        return cls.from_encoded_point(_keys.checked(point, Point, "point").curve, point.to_bytes())

    @property
    def point(self) -> Point:
        """The point."""
        return Point._on(self.curve, self._inner.point())

    def public_numbers(self) -> EllipticCurvePublicNumbers:
        """The coordinates."""
        point = self.point
        return EllipticCurvePublicNumbers(point.x, point.y, point.curve)

    def public_bytes(self, encoding: Member, format: Member) -> bytes:
        """The key's file, or with `Encoding.X962` its point."""
        if _formats.choice(encoding, Encoding, "PEM", "DER", "X962") != "X962":
            return super().public_bytes(encoding, format)
        form = _formats.choice(format, PublicFormat, "UncompressedPoint", "CompressedPoint")
        return _keys.warned(self._inner).point().to_bytes(form.removesuffix("Point").lower())

    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        signature_algorithm: Any,
        *,
        raw: bool = False,
        insecure: bool = False,
    ) -> None:
        """Raises InvalidSignature unless the signature, in DER or `raw` as r and then s, holds.

        A key whose group anyone can break raises ValueError, unless `insecure` is set.
        """
        _check_kind(signature_algorithm, "ECDSA")
        digest, name = _signing.digest_of(data, signature_algorithm.algorithm)
        self._relied_on(insecure).verify(as_bytes(signature, "signature"), digest, name, bool(raw))

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced("ec public key", self.point)


class EllipticCurvePrivateKey(_keys.PrivateKey, _OnCurve):
    """A secret scalar and its public key. It comes from `generate_private_key`,
    `derive_private_key`, its numbers or a file.
    """

    __slots__ = ()
    __module__ = "carryless.ec"
    _FORMATS = ("PKCS8", "TraditionalOpenSSL")

    def public_key(self) -> EllipticCurvePublicKey:
        """The public key."""
        return EllipticCurvePublicKey._of(self._inner.public_key())

    def private_numbers(self) -> EllipticCurvePrivateNumbers:
        """The scalar and the coordinates."""
        scalar = from_big_endian(self._inner.scalar())
        return EllipticCurvePrivateNumbers(scalar, self.public_key().public_numbers())

    def exchange(self, algorithm: Any, peer_public_key: EllipticCurvePublicKey) -> bytes:
        """The shared x by `ECDH` or `ECMQV`, with its leading zeros. Pass it through a key
        derivation function.
        """
        if not isinstance(algorithm, ECMQV):
            _check_kind(algorithm, "ECDH")
        peer = _keys.checked(peer_public_key, EllipticCurvePublicKey, "peer_public_key")._inner
        if isinstance(algorithm, ECMQV):
            return self._used().mqv(algorithm._own._inner, peer, algorithm._peer._inner)
        return self._used().exchange(peer, bool(getattr(algorithm, "cofactor", False)), False)

    def sign(self, data: Buffer, signature_algorithm: Any, *, raw: bool = False) -> bytes:
        """The signature in DER, or `raw` as r and then s."""
        _check_kind(signature_algorithm, "ECDSA")
        is_deterministic = getattr(signature_algorithm, "deterministic_signing", False)
        digest, name = _signing.digest_of(data, signature_algorithm.algorithm)
        entropy = b"" if is_deterministic else os.urandom(32)
        return self._used().sign(digest, name, entropy, bool(raw))


@dataclasses.dataclass(frozen=True)
class EllipticCurvePublicNumbers:
    """The coordinates of a public key, which are not checked until it is made."""

    x: int
    y: int
    curve: EllipticCurve

    def __post_init__(self) -> None:
        integer(self.x, "x"), integer(self.y, "y")
        object.__setattr__(self, "curve", as_curve(self.curve))

    def public_key(self, backend: object = None) -> EllipticCurvePublicKey:
        """The key. Raises ValueError, with the cause, unless the point can be one."""
        return EllipticCurvePublicKey.from_point(Point(self.curve, self.x, self.y))


@dataclasses.dataclass(frozen=True)
class EllipticCurvePrivateNumbers:
    """The scalar of a private key, and the numbers of its public key."""

    private_value: int = dataclasses.field(repr=False)
    public_numbers: EllipticCurvePublicNumbers

    def __post_init__(self) -> None:
        integer(self.private_value, "private_value")
        _keys.checked(self.public_numbers, EllipticCurvePublicNumbers, "public_numbers")

    def private_key(self, backend: object = None) -> EllipticCurvePrivateKey:
        """The key. Raises ValueError unless the two halves belong together."""
        public = self.public_numbers
        key = derive_private_key(self.private_value, public.curve)
        if key._inner.public_key().point() != Point(public.curve, public.x, public.y)._inner:
            raise ValueError("the public key does not belong to the private key")
        return key


def generate_private_key(
    curve: CurveLike, backend: object = None, *, insecure: bool = False
) -> EllipticCurvePrivateKey:
    """A new key. A curve that has a `weakness` is refused unless `insecure` is set."""
    inner = _native.PrivateKey.generate("ec", as_curve(curve)._inner, bool(insecure))
    return EllipticCurvePrivateKey._of(inner)


def derive_private_key(
    private_value: int, curve: CurveLike, backend: object = None
) -> EllipticCurvePrivateKey:
    """The key with this scalar, which is from 1 to the order less 1."""
    scalar = to_big_endian(integer(private_value, "private_value"), "private_value")
    inner = _native.PrivateKey.from_scalar("ec", as_curve(curve)._inner, scalar)
    return EllipticCurvePrivateKey._of(inner)


# Pickles name these classes, so they must give their lasting place.
EllipticCurvePublicNumbers.__module__ = EllipticCurvePrivateNumbers.__module__ = "carryless.ec"
