"""Diffie-Hellman in any group, in the style of pyca/cryptography's `dh` module.

>>> parameters = dh.DHParameters("ffdhe2048")
>>> key, peer = parameters.generate_private_key(), parameters.generate_private_key()
>>> key.exchange(peer.public_key()) == peer.exchange(key.public_key())
True
"""

from __future__ import annotations

import dataclasses

from . import _group_keys, _keys, _native
from ._arguments import bounded, from_big_endian, integer, to_big_endian
from .groups import Group

__all__ = [
    "DHParameterNumbers",
    "DHParameters",
    "DHParametersWithSerialization",
    "DHPrivateKey",
    "DHPrivateKeyWithSerialization",
    "DHPrivateNumbers",
    "DHPublicKey",
    "DHPublicKeyWithSerialization",
    "DHPublicNumbers",
    "generate_parameters",
]


class DHPublicKey(_group_keys.PublicKey):
    """A public key, from `DHParameters.public_key`, its numbers, a file or a private key."""

    __slots__ = ()

    def parameters(self) -> DHParameters:
        """The parameters."""
        return DHParameters(self.group)

    def public_numbers(self) -> DHPublicNumbers:
        """The numbers, if the group is modulo a prime."""
        numbers = self.parameters().parameter_numbers()
        return DHPublicNumbers(int(self.element), numbers)


class DHPrivateKey(_group_keys.PrivateKey):
    """A private key, from `DHParameters`, its numbers or a file."""

    __slots__ = ()

    def parameters(self) -> DHParameters:
        """The parameters."""
        return DHParameters(self.group)

    def public_key(self) -> DHPublicKey:
        """The public key."""
        return DHPublicKey._of(self._inner.public_key())

    def private_numbers(self) -> DHPrivateNumbers:
        """The numbers, if the group is modulo a prime. x is as it was given, even above q."""
        x = from_big_endian(self._inner.unreduced_scalar())
        return DHPrivateNumbers(x, self.public_key().public_numbers())

    def exchange(self, peer_public_key: DHPublicKey, *, insecure: bool = False) -> bytes:
        """The shared secret, with its leading zeros. Pass it through a key derivation function.

        If the prime is not safe and q is not given, the peer's key cannot be checked. That raises
        ValueError, unless `insecure` is set.
        """
        peer = _keys.checked(peer_public_key, DHPublicKey, "peer_public_key")
        return self._used().exchange(peer._inner, False, bool(insecure))


class DHParameters(_group_keys.Parameters[DHPrivateKey, DHPublicKey]):
    """A group for Diffie-Hellman and ElGamal: a `Group`, a curve, or the name of either."""

    _ALGORITHM, _private_key, _public_key = "dh", DHPrivateKey, DHPublicKey

    def parameter_numbers(self) -> DHParameterNumbers:
        """The numbers, if the group is modulo a prime. q is None where the files are PKCS#3."""
        p, q, g = self._numbers()
        return DHParameterNumbers(p, g, q if self._group._inner.is_written_as_x942 else None)


DHParametersWithSerialization = DHParameters
DHPrivateKeyWithSerialization = DHPrivateKey
DHPublicKeyWithSerialization = DHPublicKey


@dataclasses.dataclass(frozen=True)
class DHParameterNumbers:
    """A prime, a generator, and its prime order q if that is known."""

    p: int
    g: int
    q: int | None = None

    def __post_init__(self) -> None:
        integer(self.p, "p"), integer(self.g, "g")
        if self.q is not None:
            integer(self.q, "q")

    def parameters(self, backend: object = None) -> DHParameters:
        """The parameters, which are checked."""
        if self.q is None:
            return DHParameters(Group._from_pkcs3(self.p, self.g))
        return DHParameters(Group.modulo_prime(self.p, self.q, self.g))


@dataclasses.dataclass(frozen=True)
class DHPublicNumbers:
    """y, and the numbers of its group."""

    y: int
    parameter_numbers: DHParameterNumbers

    def __post_init__(self) -> None:
        integer(self.y, "y")
        _keys.checked(self.parameter_numbers, DHParameterNumbers, "parameter_numbers")

    def public_key(self, backend: object = None) -> DHPublicKey:
        """The key, which is checked."""
        return self.parameter_numbers.parameters().public_key(self.y)


@dataclasses.dataclass(frozen=True)
class DHPrivateNumbers:
    """x, and the numbers of its public key."""

    x: int = dataclasses.field(repr=False)
    public_numbers: DHPublicNumbers

    def __post_init__(self) -> None:
        integer(self.x, "x")
        _keys.checked(self.public_numbers, DHPublicNumbers, "public_numbers")

    def private_key(self, backend: object = None) -> DHPrivateKey:
        """The key. Raises ValueError unless the two halves belong together."""
        public = self.public_numbers
        parameters, x = public.parameter_numbers.parameters(), to_big_endian(self.x, "x")
        inner = _native.PrivateKey.from_unreduced_scalar(parameters.group._inner, x)
        return parameters._matching(DHPrivateKey._of(inner), public.y)


def generate_parameters(
    generator: int, key_size: int, backend: object = None, *, insecure: bool = False
) -> DHParameters:
    """New parameters, modulo a safe prime of this many bits, with the generator 2 or 5. Fewer than
    2,048 bits need `insecure`.

    The search takes seconds at 2,048 bits and minutes at 4,096, and Ctrl-C stops it.
    `DHParameters("ffdhe2048")` is as strong, and needs none.
    """
    if integer(generator, "generator") not in (2, 5):
        raise ValueError("the generator must be 2 or 5")
    bits = bounded(key_size, "key_size", 512, 16_384)
    group = _native.Group.search_for_safe_prime(bits, int(generator), bool(insecure))
    return DHParameters(Group._of(group))._warned()
