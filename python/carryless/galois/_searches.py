"""Searches for monic irreducible and primitive polynomials, in the order of their integer forms."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from .. import _orders
from .._arguments import brief
from .._moduli import find_irreducible
from .._polynomial import Polynomial
from . import _checks
from ._factory import GF
from ._forms import Field
from ._poly import Poly, from_native, from_terms
from ._powers import is_prime_power
from ._primes import require_prime
from ._sparse import Terms

_Test: TypeAlias = Callable[[Poly], bool]
_TermCount: TypeAlias = int | str | None

# Where MATLAB's default over GF(2) is not the least primitive polynomial, by degree.
_MATLAB_EXCEPTIONS = {7: 0x89, 14: 0x4443, 16: 0x1100B}


def irreducible_poly(
    order: int, degree: int, terms: _TermCount = None, method: str = "min"
) -> Poly:
    """The least, the greatest or a random monic irreducible polynomial over GF(order), as `method`
    is 'min', 'max' or 'random'. `terms` fixes the number of terms, and may be 'min'.

    Raises RuntimeError if there is none.
    """
    field = _checked_field(order, degree, terms, least_degree=1)
    if method == "min" and terms is None:
        return from_native(field, Polynomial.irreducible(degree, field._ring)._inner)
    if method == terms == "min" and order == 2 and 1 < degree <= _orders.MAX_DEGREE:
        # The native default modulus is by definition this one.
        return from_native(field, find_irreducible(2, degree)._inner)
    return _one(Poly.is_irreducible, field, degree, terms, method)


def primitive_poly(order: int, degree: int, terms: _TermCount = None, method: str = "min") -> Poly:
    """As `irreducible_poly`, but primitive."""
    field = _checked_field(order, degree, terms, least_degree=1)
    if method == "min" and terms is None:
        return from_native(
            field, Polynomial.irreducible(degree, field._ring, primitive=True)._inner
        )
    return _one(Poly.is_primitive, field, degree, terms, method)


def irreducible_polys(
    order: int, degree: int, terms: _TermCount = None, reverse: bool = False
) -> Iterator[Poly]:
    """All the monic irreducible polynomials of this degree. For `terms` see `irreducible_poly`."""
    field = _checked_field(order, degree, terms, least_degree=0)
    yield from _all(Poly.is_irreducible, field, degree, terms, reverse)


def primitive_polys(
    order: int, degree: int, terms: _TermCount = None, reverse: bool = False
) -> Iterator[Poly]:
    """As `irreducible_polys`, but primitive."""
    field = _checked_field(order, degree, terms, least_degree=0)
    yield from _all(Poly.is_primitive, field, degree, terms, reverse)


def matlab_primitive_poly(characteristic: int, degree: int) -> Poly:
    """The primitive polynomial that MATLAB takes by default."""
    _checks.at_least(1, degree=degree)
    require_prime(characteristic=characteristic)
    if characteristic == 2 and degree in _MATLAB_EXCEPTIONS:
        return Poly.Int(_MATLAB_EXCEPTIONS[degree])
    return primitive_poly(characteristic, degree)


def _checked_field(order: int, degree: int, terms: _TermCount, least_degree: int) -> Field:
    _checks.of_type(int, order=order)
    _checks.of_type((int, str, type(None)), terms=terms)
    _checks.at_least(least_degree, degree=degree)
    if not is_prime_power(order):
        raise ValueError(f"order must be a power of a prime, not {brief(order)}")
    if terms not in (None, "min") and not (isinstance(terms, int) and 1 <= terms <= degree + 1):
        raise ValueError(f"terms must be 'min' or from 1 to {degree + 1}, not {terms!r}")
    return GF(order)


def _one(test: _Test, field: Field, degree: int, terms: _TermCount, method: str) -> Poly:
    _checks.one_of(("min", "max", "random"), method=method)
    if method == "random" and terms is None:
        least = field.order**degree
        return _drawn(test, lambda: Poly.Int(random.randrange(least, 2 * least), field))
    # A random search must first know that it can end.
    first = next(_all(test, field, degree, terms, method == "max"), None)
    if first is None:
        kind = test.__name__.removeprefix("is_")
        raise RuntimeError(
            f"no monic {kind} polynomial of degree {degree} over {field.name} has {terms} terms"
        )
    count = len(first._terms)
    if method != "random" or count == 1:
        return first
    return _drawn(test, lambda: _random_with_terms(field, degree, count))


def _drawn(test: _Test, draw: Callable[[], Poly]) -> Poly:
    while not test(candidate := draw()):
        pass
    return candidate


def _random_with_terms(field: Field, degree: int, count: int) -> Poly:
    """The degrees come from Python's global generator and the coefficients from NumPy's, as in
    galois, so that seeding those two gives its polynomial.
    """
    degrees = [degree, *random.sample(range(1, degree), count - 2), 0]
    if field.order > 2**63:
        lower = field.Random(count - 1, low=1).tolist()
    else:
        lower = np.random.randint(1, field.order, count - 1).tolist()
    return Poly.Degrees(degrees, [1, *lower], field)


def _all(
    test: _Test, field: Field, degree: int, terms: _TermCount, reverse: bool
) -> Iterator[Poly]:
    _checks.of_type(bool, reverse=reverse)
    step = -1 if reverse else 1
    if terms is None:
        least = field.order**degree
        # The first q forms are binomials, and none of those is primitive above degree 1.
        start = least + (field.order if test is Poly.is_primitive and degree > 1 else 0)
        yield from filter(test, (Poly.Int(n, field) for n in range(start, 2 * least)[::step]))
        return
    for count in [terms] if isinstance(terms, int) else range(1, degree + 2):
        # Over GF(2) an even number of terms makes 1 a root.
        has_root = field.order == 2 and count % 2 == 0
        if degree > 1 and (has_root or (count == 2 and test is Poly.is_primitive)):
            continue
        tails = _tails(field.order, degree, count - 1, step)
        found = filter(test, (from_terms(field, {degree: 1} | tail) for tail in tails))
        if (first := next(found, None)) is not None:
            yield first
            yield from found
            return


def _tails(order: int, above: int, count: int, step: int) -> Iterator[Terms]:
    """Each choice of `count` terms below the degree `above`, of which the last is the constant."""
    if not count:
        yield {}
        return
    for degree in range(count - 1, above if count > 1 else 1)[::step]:
        for form in range(1, order)[::step]:
            for rest in _tails(order, degree, count - 1, step):
                yield {degree: form} | rest
