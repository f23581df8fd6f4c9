"""DSTU 4145, Ukraine's standard for signatures on binary curves. The code is unaudited.

>>> key = dstu.generate_private_key("dstu257")
>>> key.public_key().verify(key.sign(b"data"), b"data")
"""

from __future__ import annotations

from typing import Any, Literal

from . import _keys, _native, _pickles, _signing
from ._arguments import Buffer, as_bytes, from_big_endian, integer, to_big_endian
from ._curves import CurveLike, EllipticCurve, Point, as_curve, wrap_curve
from ._signing import HashLike, HashOrPrehashed

__all__ = [
    "DSTUParameters",
    "DSTUPrivateKey",
    "DSTUPublicKey",
    "curve_names",
    "generate_private_key",
]


def curve_names() -> list[str]:
    """The names of the standard's ten curves in a polynomial basis."""
    return _native.DstuParameters.curve_names()


class DSTUParameters(_keys.Wrapper):
    """A curve, the byte order of points and signatures, the hash that keys are meant for, and the
    64 bytes of the S-box of GOST 34.311, which by default is DKE No. 1.
    """

    __slots__ = ()
    _inner: _native.DstuParameters

    def __init__(
        self,
        curve: CurveLike,
        byte_order: Literal["little", "big"] = "little",
        hash: HashLike = "gost34311",
        sbox: Buffer | None = None,
    ) -> None:
        if byte_order not in ("little", "big"):
            raise ValueError(f"byte_order must be 'little' or 'big', not {byte_order!r}")
        name, table = (
            _signing.find_hash(hash).name,
            None if sbox is None else as_bytes(sbox, "sbox"),
        )
        self._inner = _native.DstuParameters(
            as_curve(curve)._inner, byte_order == "little", name, table
        )

    @property
    def curve(self) -> EllipticCurve:
        """The curve."""
        return wrap_curve(self._inner.parts()[0])

    @property
    def byte_order(self) -> Literal["little", "big"]:
        """That of compressed points and of new signatures."""
        return "little" if self._inner.parts()[1] else "big"

    @property
    def hash(self) -> str:
        """The name of the hash that `sign` and `verify` use unless they are given another."""
        return self._inner.parts()[2]

    @property
    def sbox(self) -> bytes:
        """The S-box of GOST 34.311."""
        return self._inner.parts()[3]

    def digest(self, data: Buffer, algorithm: HashLike | None = None) -> bytes:
        """The digest that such a key signs."""
        return self._digest_of(
            data, _signing.find_hash(self.hash if algorithm is None else algorithm)
        )[0]

    def _digest_of(
        self, data: Buffer, algorithm: HashOrPrehashed | None
    ) -> tuple[bytes, str | None]:
        return _signing.digest_of(data, self.hash if algorithm is None else algorithm, self._inner)

    def generate_private_key(self, *, insecure: bool = False) -> DSTUPrivateKey:
        """A new key. A curve that has a `weakness` is refused unless `insecure` is set."""
        return DSTUPrivateKey._of(_native.PrivateKey.generate("dstu", self._inner, bool(insecure)))

    def derive_private_key(self, private_value: int) -> DSTUPrivateKey:
        """The key with this d, which is from 1 to the order less 1."""
        scalar = to_big_endian(integer(private_value, "private_value"), "private_value")
        return DSTUPrivateKey._of(_native.PrivateKey.from_scalar("dstu", self._inner, scalar))

    def public_key(self, value: Point | Buffer) -> DSTUPublicKey:
        """The key with this point, or with these bytes in the standard's compressed form."""
        if not isinstance(value, Point):
            return DSTUPublicKey._of(self._inner.decompress(as_bytes(value, "value")))
        if value.curve != self.curve:
            raise ValueError(f"the point is on {value.curve.name}, and not on {self.curve.name}")
        return DSTUPublicKey._of(
            _native.PublicKey.from_value("dstu", self._inner, value.to_bytes())
        )

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, DSTUParameters) else NotImplemented

    def __hash__(self) -> int:
        return self.curve.__hash__()

    def __repr__(self) -> str:
        return f"<DSTUParameters on {self.curve.name}, {self.byte_order}-endian, for {self.hash}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced(
            "dstu parameters", self.curve, self.byte_order, self.hash, self.sbox
        )


class _WithParameters:
    __slots__ = ()
    _inner: Any

    def parameters(self) -> DSTUParameters:
        """The parameters."""
        return DSTUParameters._of(self._inner.parameters()[1])

    @property
    def curve(self) -> EllipticCurve:
        """The curve."""
        return self.parameters().curve

    @property
    def key_size(self) -> int:
        """That of the curve."""
        return self.curve.key_size

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.curve.name}>"


class DSTUPublicKey(_keys.PublicKey, _WithParameters):
    """A public key, from `DSTUParameters.public_key`, a file, a certificate or a private key."""

    __slots__ = ()

    @property
    def point(self) -> Point:
        """The point, which is minus d times the generator."""
        return Point._on(self.curve, self._inner.point())

    def compressed_point(self) -> bytes:
        """The standard's compressed form, in the byte order of the parameters."""
        return _native.DstuParameters.compress(self._inner)

    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        algorithm: HashOrPrehashed | None = None,
        *,
        raw: bool = False,
        insecure: bool = False,
    ) -> None:
        """Raises InvalidSignature unless the signature holds. It is an OCTET STRING in DER, or
        `raw` its contents, in either byte order.

        A key whose curve anyone can break raises ValueError, unless `insecure` is set.
        """
        digest, name = self.parameters()._digest_of(data, algorithm)
        self._relied_on(insecure).verify(as_bytes(signature, "signature"), digest, name, bool(raw))

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced("dstu public key", self.parameters(), self.compressed_point())


class DSTUPrivateKey(_keys.PrivateKey, _WithParameters):
    """A private key, from `generate_private_key`, `DSTUParameters` or a file."""

    __slots__ = ()

    @property
    def private_value(self) -> int:
        """d."""
        return from_big_endian(self._inner.scalar())

    def public_key(self) -> DSTUPublicKey:
        """The public key."""
        return DSTUPublicKey._of(self._inner.public_key())

    def sign(
        self, data: Buffer, algorithm: HashOrPrehashed | None = None, *, raw: bool = False
    ) -> bytes:
        """The signature, as an OCTET STRING in DER or `raw` as its contents. It is always the same
        for one key and message.
        """
        return self._used().sign(*self.parameters()._digest_of(data, algorithm), b"", bool(raw))


def generate_private_key(curve: CurveLike, *, insecure: bool = False) -> DSTUPrivateKey:
    """A new key, which is little-endian and for GOST 34.311. `DSTUParameters` makes others."""
    return DSTUParameters(curve).generate_private_key(insecure=insecure)
