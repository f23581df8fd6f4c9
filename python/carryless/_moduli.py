"""The moduli of fields and rings, and the searches for them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

from . import _native, _orders
from ._arguments import Seed, bounded, brief, random_key
from ._field_arguments import prime_field
from ._polynomial import Polynomial


def polynomial(p: int, coefficients: Sequence[int]) -> Polynomial:
    """The modulus that the native half gave as its coefficients."""
    return Polynomial(coefficients, prime_field(p))


def read_coefficients(value: Any, p: int, degree: int | None = None) -> tuple[int, ...]:
    """Those of a modulus. With the degree known, hex may leave out its top bit."""
    if isinstance(value, str) and not (value.isascii() and value.strip().isdigit()):
        return tuple(_native.parse_modulus(p, value, degree))
    modulus = Polynomial(value, p)
    limit = _orders.MAX_DEGREE if p == 2 else _orders.MAX_ODD_DEGREE
    if modulus.degree > limit:
        raise ValueError(f"a modulus over GF({brief(p)}) cannot have a degree above {limit}")
    return tuple(modulus.coefficients())


def find_irreducible(
    characteristic: SupportsIndex,
    degree: SupportsIndex,
    *,
    primitive: bool = False,
    random: bool = False,
    seed: Seed = None,
) -> Polynomial:
    """The default modulus of GF(p**m), or with `random` a uniformly random monic one. With
    `primitive` it is the sparsest, or a random one, of those that make x a generator.

    The time grows as the cube of the degree. Ctrl-C stops the search.

    >>> find_irreducible(2, 409)
    Polynomial('x^409 + x^87 + 1')
    >>> find_irreducible(2, 8, primitive=True)
    Polynomial('x^8 + x^4 + x^3 + x^2 + 1')
    >>> find_irreducible(5, 40, random=True, seed=1).is_irreducible()
    True
    """
    p, m = _orders.checked(characteristic, degree)
    if seed is not None and not random:
        raise ValueError("a seed needs random=True")
    key = random_key(seed) if random else None
    return polynomial(p, _native.find_irreducible(p, m, key, primitive))


def conway_polynomial(characteristic: SupportsIndex, degree: SupportsIndex) -> Polynomial:
    """The modulus that galois, Sage, GAP and Magma take, from Frank Lübeck's tables. A field takes
    it as `irreducible_poly="conway"`. Raises ValueError if the tables lack it.

    >>> conway_polynomial(3, 5)
    Polynomial('x^5 - x + 1', 3)
    """
    p, m = _orders.checked(characteristic, degree)
    return polynomial(p, _native.conway(p, m))


def find_oef(
    bits: int, degree: int, *, max_omega: int = 16, limit: int = 100
) -> list[tuple[int, list[int]]]:
    """Optimal extension fields: the largest primes p just below 2**bits, each with every omega up
    to `max_omega` for which x**degree - omega is irreducible.

    >>> find_oef(16, 64, max_omega=2, limit=1)
    [(65437, [2])]
    """
    return _native.find_oef(
        bounded(bits, "bits", 2, 64),
        bounded(degree, "the degree", 1, _orders.MAX_ODD_DEGREE),
        bounded(max_omega, "max_omega", 2, 1024),
        bounded(limit, "limit", 1, 10_000),
    )
