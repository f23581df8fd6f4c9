"""The choices for writing keys. pyca/cryptography's objects of the same names are taken too."""

import enum
from typing import Any

from .exceptions import UnsupportedAlgorithm


class Encoding(enum.Enum):
    """PEM or DER for a file, or X962 for a bare point."""

    __module__ = "carryless.serialization"

    PEM = "PEM"
    DER = "DER"
    X962 = "ANSI X9.62"


class PrivateFormat(enum.Enum):
    """PKCS#8, or on a curve SEC 1."""

    __module__ = "carryless.serialization"

    PKCS8 = "PKCS8"
    TraditionalOpenSSL = "TraditionalOpenSSL"


class PublicFormat(enum.Enum):
    """A file's format, or a bare point's."""

    __module__ = "carryless.serialization"

    SubjectPublicKeyInfo = "SubjectPublicKeyInfo"
    CompressedPoint = "CompressedPoint"
    UncompressedPoint = "UncompressedPoint"


class ParameterFormat(enum.Enum):
    """PKCS#3 for a safe prime, and otherwise the format that suits the group."""

    __module__ = "carryless.serialization"

    PKCS3 = "PKCS3"


class KeySerializationEncryption:
    """How a private key is protected in its file."""

    __module__ = "carryless.serialization"


class NoEncryption(KeySerializationEncryption):
    """The key is written in the clear."""

    __module__ = "carryless.serialization"


class BestAvailableEncryption(KeySerializationEncryption):
    """AES-256-CBC. PKCS#8 derives its key by 600,000 rounds of PBKDF2, but `TraditionalOpenSSL` by
    one of MD5, which makes passwords cheap to guess.
    """

    def __init__(self, password: bytes) -> None:
        if not isinstance(password, bytes) or not password:
            raise ValueError("the password must be one or more bytes")
        self.password = password


def choice(value: object, kind: type[enum.Enum], *allowed: str) -> str:
    """The name of a member of `kind`, which must be one of those allowed."""
    if not isinstance(value, enum.Enum) or type(value).__name__ != kind.__name__:
        raise TypeError(f"a member of {kind.__name__} is needed, not {type(value).__name__}")
    if value.name not in allowed:
        raise ValueError(
            f"{kind.__name__}.{value.name} cannot be used here, only {' or '.join(allowed)}"
        )
    return value.name


def is_pem(encoding: object) -> bool:
    return choice(encoding, Encoding, "PEM", "DER") == "PEM"


def password_of(encryption: Any) -> bytes | None:
    kinds = {kind.__name__ for kind in type(encryption).__mro__}
    if "NoEncryption" in kinds:
        return None
    if "BestAvailableEncryption" in kinds:
        return bytes(encryption.password)
    if "KeySerializationEncryption" in kinds:
        raise UnsupportedAlgorithm("a key can only be written with BestAvailableEncryption")
    raise TypeError("encryption_algorithm must be NoEncryption() or BestAvailableEncryption(...)")
