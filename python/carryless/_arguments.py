"""Checks and conversions of plain arguments."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from ._native import Element

if TYPE_CHECKING:
    import numpy as np

Buffer: TypeAlias = bytes | bytearray | memoryview
Seed: TypeAlias = "SupportsIndex | np.random.Generator | None"

_MOST_DECIMAL_BITS = 14_000


def is_galois_array(value: object) -> bool:
    """Of galois itself, or of `carryless.galois`. This asks for nothing that is slow to find."""
    return hasattr(type(value), "is_prime_field")


def integer(value: Any, name: str) -> int:
    """An element, of ours or of galois, has `__index__` but is no integer."""
    is_element = isinstance(value, Element) or is_galois_array(value)
    if is_element or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def bounded(value: object, name: str, least: int, most: int) -> int:
    number = integer(value, name)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {brief(most)}, not {brief(number)}")
    return number


def brief(number: int) -> str:
    """An integer for a message."""
    return str(number) if number.bit_length() < 100 else f"a number of {number.bit_length()} bits"


def literal(number: int) -> str:
    """Source code for an integer. Python neither writes nor reads the longest in decimal."""
    return str(number) if number.bit_length() <= _MOST_DECIMAL_BITS else hex(number)


def unsupported(message: str) -> Exception:
    """An `UnsupportedAlgorithm`, whose module is slow to import."""
    from .exceptions import UnsupportedAlgorithm

    return UnsupportedAlgorithm(message)


def as_bytes(data: Buffer, name: str) -> bytes:
    try:
        return data if isinstance(data, bytes) else bytes(memoryview(data))
    except TypeError:
        raise TypeError(f"{name} must be bytes, not {type(data).__name__}") from None


def to_big_endian(value: SupportsIndex, name: str) -> bytes:
    """The integer form of an element is taken too."""
    number = int(value) if isinstance(value, Element) else integer(value, name)
    if number < 0:
        raise ValueError(f"{name} cannot be negative")
    return number.to_bytes((number.bit_length() + 7) // 8, "big")


def from_big_endian(data: bytes) -> int:
    return int.from_bytes(data, "big")


def random_key(seed: Seed) -> bytes:
    """The key of a stream of random numbers: the system's own unless there is a seed."""
    if seed is None:
        return os.urandom(32)
    import numpy as np

    return np.random.default_rng(checked_seed(seed)).bytes(32)


def checked_seed(seed: Seed) -> int | np.random.Generator:
    import numpy as np

    return seed if isinstance(seed, np.random.Generator) else integer(seed, "seed")
