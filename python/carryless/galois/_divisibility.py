"""The functions that take either integers or polynomials."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _checks
from ._factoring import factorization
from ._poly import Poly, from_native


def gcd(a: Any, b: Any) -> Any:
    """The greatest common divisor, which is positive or monic unless both are zero."""
    return a._sibling(a._dense.gcd(b._dense)) if _are_polys([a, b]) else math.gcd(a, b)


def egcd(a: Any, b: Any) -> tuple[Any, Any, Any]:
    """The gcd, and the s and t that Euclid's algorithm finds with `a * s + b * t` equal to it."""
    if _are_polys([a, b]):
        divisor, s, t = (from_native(a.field, f) for f in a._dense.extended_gcd(b._dense))
        # Euclid's algorithm takes no step on two zeros, and so keeps its first s.
        return divisor, Poly.One(a.field) if divisor == 0 else s, t
    # Each row is (r, s, t) with a·s + b·t = r.
    upper, lower = (int(a), 1, 0), (int(b), 0, 1)
    while lower[0]:
        quotient, remainder = divmod(upper[0], lower[0])
        following = remainder, upper[1] - quotient * lower[1], upper[2] - quotient * lower[2]
        upper, lower = lower, following
    return upper if upper[0] >= 0 else (-upper[0], -upper[1], -upper[2])


def lcm(*values: Any) -> Any:
    """The least common multiple, which is positive or monic unless a value is zero."""
    if not _are_polys(values):
        return math.lcm(*values)
    multiple = Poly.One(values[0].field)
    for value in values:
        if multiple != 0:
            multiple *= value // gcd(multiple, value)
    return multiple._sibling(multiple._dense.monic())


def prod(*values: Any) -> Any:
    """The product."""
    return math.prod(values, start=Poly.One(values[0].field) if _are_polys(values) else 1)


def are_coprime(*values: Any) -> bool:
    """Whether no two of the values have a common factor."""
    product = Poly.One(values[0].field) if _are_polys(values) else 1
    for value in values:
        if gcd(product, value) != 1:
            return False
        product *= value if isinstance(value, Poly) else int(value)
    return True


def crt(remainders: Sequence[Any], moduli: Sequence[Any]) -> Any:
    """The least value with these remainders. The moduli need not be coprime, but then there may be
    none, which raises ValueError.
    """
    _checks.of_type((list, tuple), remainders=remainders, moduli=moduli)
    are_polys = _are_polys([*remainders, *moduli])
    if not 2 <= len(remainders) == len(moduli):
        raise ValueError("there must be two moduli or more, and a remainder for each")
    pairs = list(zip(remainders, moduli, strict=True))
    if not are_polys:
        pairs = [(int(remainder), int(modulus)) for remainder, modulus in pairs]
    elif any(remainder != 0 and remainder.degree >= m.degree for remainder, m in pairs):
        raise ValueError("each remainder must have a lower degree than its modulus")
    solution, period = pairs[0]
    for remainder, modulus in pairs[1:]:
        # As period·s ≡ divisor, adding period·s·k moves the new remainder by divisor·k.
        divisor, s, _ = egcd(period, modulus)
        k, leftover = divmod(remainder - solution, divisor)
        if leftover != 0:
            raise ValueError(f"the remainders disagree modulo {divisor}, which divides two moduli")
        solution, period = solution + period * s * k, period * (modulus // divisor)
        solution %= period
    return solution


def factors(value: Any) -> tuple[list[Any], list[int]]:
    """The prime or irreducible factors in rising order, and the multiplicity of each.

    An integer that is too hard to factor raises ValueError, which says how to search on.
    """
    if isinstance(value, Poly):
        return value.factors()
    _checks.at_least(2, value=value)
    found = factorization(value)
    return list(found), list(found.values())


def is_square_free(value: Any) -> bool:
    """Whether no factor is repeated."""
    if _are_polys([value]):
        return bool(value.is_square_free())
    return bool(value) and all(count == 1 for count in factorization(abs(int(value))).values())


def _are_polys(values: Sequence[Any]) -> bool:
    """True for polynomials over one field, and false for integers. Anything else raises."""
    if not values:
        raise ValueError("at least one value is needed")
    if all(isinstance(value, int | np.integer) for value in values):
        return False
    if not all(isinstance(value, Poly) for value in values):
        kinds = ", ".join(sorted({type(value).__name__ for value in values}))
        raise TypeError(f"the values must be all integers or all polynomials, not {kinds}")
    if any(value.field is not values[0].field for value in values):
        raise ValueError("the polynomials must all be over one field")
    return True
