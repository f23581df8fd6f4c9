"""The choices for writing keys. pyca/cryptography's objects of the same names are taken too."""

import enum
from typing import Any, TypeAlias

from . import _pyca
from ._arguments import unsupported

Member: TypeAlias = object
"""One of an enum here, or of pyca/cryptography's class of that name, which has no base to name."""


class _Choice(enum.Enum):
    """A member equals that of pyca/cryptography with the same name, and so has the same hash."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Choice):
            return self is other
        if type(other).__name__ != type(self).__name__:
            return NotImplemented
        return _is_named(other, self.name)

    def __hash__(self) -> int:
        theirs = _pyca.find("hazmat.primitives.serialization", type(self).__name__)
        return hash(getattr(theirs, self.name) if theirs else self.name)


class Encoding(_Choice):
    """PEM or DER for a file, or X962 for a bare point."""

    __module__ = "carryless.serialization"

    PEM = "PEM"
    DER = "DER"
    X962 = "ANSI X9.62"


class PrivateFormat(_Choice):
    """PKCS#8, or with no password OpenSSL's older format for ECDSA and DSA."""

    __module__ = "carryless.serialization"

    PKCS8 = "PKCS8"
    TraditionalOpenSSL = "TraditionalOpenSSL"


class PublicFormat(_Choice):
    """A file's format, or a bare point's."""

    __module__ = "carryless.serialization"

    SubjectPublicKeyInfo = "SubjectPublicKeyInfo"
    CompressedPoint = "CompressedPoint"
    UncompressedPoint = "UncompressedPoint"


class ParameterFormat(_Choice):
    """PKCS#3, or whichever format suits the group."""

    __module__ = "carryless.serialization"

    PKCS3 = "PKCS3"


class KeySerializationEncryption:
    """How a private key is protected in its file."""

    __module__ = "carryless.serialization"


class NoEncryption(KeySerializationEncryption):
    """The key is written in the clear."""

    __module__ = "carryless.serialization"


class BestAvailableEncryption(KeySerializationEncryption):
    """AES-256-CBC, with a key from 600,000 rounds of PBKDF2. It needs `PrivateFormat.PKCS8`."""

    def __init__(self, password: bytes) -> None:
        if not isinstance(password, bytes) or not password:
            raise ValueError("the password must be one or more bytes")
        self.password = password


def _is_named(member: Member, name: str) -> bool:
    """From release 47 the members of pyca/cryptography are no `enum.Enum`s, and have no `name`."""
    return member == getattr(type(member), name, None)


def choice(value: Member, kind: type[enum.Enum], *allowed: str) -> str:
    """The name of a member of `kind`, which must be one of those allowed."""
    if type(value).__name__ != kind.__name__:
        raise TypeError(f"a member of {kind.__name__} is needed, not {type(value).__name__}")
    for name in allowed:
        if _is_named(value, name):
            return name
    raise ValueError(f"{value} cannot be used here, only {' or '.join(allowed)}")


def is_pem(encoding: Member) -> bool:
    return choice(encoding, Encoding, "PEM", "DER") == "PEM"


def password_of(encryption: Any) -> bytes | None:
    kinds = {kind.__name__ for kind in type(encryption).__mro__}
    if "NoEncryption" in kinds:
        return None
    if "BestAvailableEncryption" in kinds:
        return bytes(encryption.password)
    if "KeySerializationEncryption" in kinds:
        raise unsupported("a key can only be written with BestAvailableEncryption")
    raise TypeError("encryption_algorithm must be NoEncryption() or BestAvailableEncryption(...)")
