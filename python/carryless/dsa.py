"""DSA in any group, in the style of pyca/cryptography's `dsa` module. Nonces are RFC 6979's.

NIST has withdrawn DSA for new signatures.

>>> key = dsa.generate_private_key(2048)
>>> key.public_key().verify(key.sign(b"data", "sha256"), b"data", "sha256")
"""

from __future__ import annotations

import dataclasses
from typing import Any

from . import _group_keys, _keys, _native, _signing
from ._arguments import Buffer, as_bytes, bounded, integer
from ._signing import HashOrPrehashed
from .groups import Group

__all__ = [
    "DSAParameterNumbers",
    "DSAParameters",
    "DSAParametersWithNumbers",
    "DSAPrivateKey",
    "DSAPrivateKeyWithSerialization",
    "DSAPrivateNumbers",
    "DSAPublicKey",
    "DSAPublicKeyWithSerialization",
    "DSAPublicNumbers",
    "generate_parameters",
    "generate_private_key",
]


class DSAPublicKey(_group_keys.PublicKey):
    """A public key, from `DSAParameters.public_key`, its numbers, a file or a private key."""

    __slots__ = ()

    def parameters(self) -> DSAParameters:
        """The parameters."""
        return DSAParameters(self.group)

    def public_numbers(self) -> DSAPublicNumbers:
        """The numbers, if the group is modulo a prime."""
        numbers = self.parameters().parameter_numbers()
        return DSAPublicNumbers(int(self.element), numbers)

    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        algorithm: HashOrPrehashed,
        *,
        raw: bool = False,
        insecure: bool = False,
    ) -> None:
        """Raises InvalidSignature unless the signature, in DER or `raw` as r and then s, holds.

        A key whose group anyone can break raises ValueError, unless `insecure` is set.
        """
        digest, name = _signing.digest_of(data, algorithm)
        self._relied_on(insecure).verify(as_bytes(signature, "signature"), digest, name, bool(raw))


class DSAPrivateKey(_group_keys.PrivateKey):
    """A private key, from `generate_private_key`, `DSAParameters`, its numbers or a file."""

    __slots__ = ()
    _FORMATS = ("PKCS8", "TraditionalOpenSSL")

    def parameters(self) -> DSAParameters:
        """The parameters."""
        return DSAParameters(self.group)

    def public_key(self) -> DSAPublicKey:
        """The public key."""
        return DSAPublicKey._of(self._inner.public_key())

    def private_numbers(self) -> DSAPrivateNumbers:
        """The numbers, if the group is modulo a prime."""
        return DSAPrivateNumbers(self.private_value, self.public_key().public_numbers())

    def sign(self, data: Buffer, algorithm: HashOrPrehashed, *, raw: bool = False) -> bytes:
        """The signature in DER, or `raw` as r and then s."""
        return self._used().sign(*_signing.digest_of(data, algorithm), b"", bool(raw))


class DSAParameters(_group_keys.Parameters[DSAPrivateKey, DSAPublicKey]):
    """A group for DSA: a `Group`, a curve, or the name of either."""

    _ALGORITHM, _private_key, _public_key = "dsa", DSAPrivateKey, DSAPublicKey

    def __init__(self, group: Group | str | Any) -> None:
        super().__init__(group)
        if not self._group._inner.has_prime_order:
            raise ValueError("the group's order is not known to be prime, so it cannot serve DSA")

    def parameter_numbers(self) -> DSAParameterNumbers:
        """The numbers, if the group is modulo a prime."""
        return DSAParameterNumbers(*self._numbers())


DSAParametersWithNumbers = DSAParameters
DSAPrivateKeyWithSerialization = DSAPrivateKey
DSAPublicKeyWithSerialization = DSAPublicKey


@dataclasses.dataclass(frozen=True)
class DSAParameterNumbers:
    """A prime, the order of the group, and its generator."""

    p: int
    q: int
    g: int

    def __post_init__(self) -> None:
        integer(self.p, "p"), integer(self.q, "q"), integer(self.g, "g")

    def parameters(self, backend: object = None) -> DSAParameters:
        """The parameters, which are checked."""
        return DSAParameters(Group.modulo_prime(self.p, self.q, self.g))


@dataclasses.dataclass(frozen=True)
class DSAPublicNumbers:
    """y, and the numbers of its group."""

    y: int
    parameter_numbers: DSAParameterNumbers

    def __post_init__(self) -> None:
        integer(self.y, "y")
        _keys.checked(self.parameter_numbers, DSAParameterNumbers, "parameter_numbers")

    def public_key(self, backend: object = None) -> DSAPublicKey:
        """The key, which is checked."""
        return self.parameter_numbers.parameters().public_key(self.y)


@dataclasses.dataclass(frozen=True)
class DSAPrivateNumbers:
    """x, and the numbers of its public key."""

    x: int = dataclasses.field(repr=False)
    public_numbers: DSAPublicNumbers

    def __post_init__(self) -> None:
        integer(self.x, "x")
        _keys.checked(self.public_numbers, DSAPublicNumbers, "public_numbers")

    def private_key(self, backend: object = None) -> DSAPrivateKey:
        """The key. Raises ValueError unless the two halves belong together."""
        public = self.public_numbers
        parameters = public.parameter_numbers.parameters()
        return parameters._matching(parameters.derive_private_key(self.x), public.y)


def generate_parameters(
    key_size: int, backend: object = None, *, insecure: bool = False
) -> DSAParameters:
    """New parameters with a prime of this many bits. Fewer than 2,048 need `insecure`, and get an
    order of 160 bits in place of 256. Ctrl-C stops the search.
    """
    bits = bounded(key_size, "key_size", 512, 16_384)
    group = _native.Group.search_for_dsa(bits, 256 if bits >= 2048 else 160, bool(insecure))
    return DSAParameters(Group._of(group))._warned()


def generate_private_key(
    key_size: int, backend: object = None, *, insecure: bool = False
) -> DSAPrivateKey:
    """A new key, in new parameters."""
    return generate_parameters(key_size, insecure=insecure).generate_private_key(insecure=insecure)
