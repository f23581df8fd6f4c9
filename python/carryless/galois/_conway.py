"""Conway polynomials, from the native table or by a search."""

from __future__ import annotations

import functools
import itertools

import carryless

from .._field_arguments import prime_field
from . import _checks, _text
from ._factoring import divisors
from ._fields import field_of
from ._poly import Poly, from_native
from ._primes import require_prime

# galois's table has polynomials of degree 1 for the primes below this.
_END_OF_LINEAR_ENTRIES = 2**16


def conway_poly(characteristic: int, degree: int, search: bool = False) -> Poly:
    """The Conway polynomial of this degree over GF(p), from Frank Lübeck's table.

    One that is not there raises LookupError, unless `search` allows a search. Its time grows
    exponentially with the degree, and Ctrl-C stops it.
    """
    _checks.of_type(bool, search=search)
    _checks.at_least(1, degree=degree)
    require_prime(characteristic=characteristic)
    field = field_of(prime_field(characteristic))
    if degree > 1 or search or characteristic < _END_OF_LINEAR_ENTRIES:
        try:
            return from_native(field, carryless.conway_polynomial(characteristic, degree)._inner)
        except ValueError:
            if search:
                return searched(characteristic, degree)
    raise LookupError(
        f"the table has no Conway polynomial of degree {degree} over {field.name}; "
        "irreducible_poly(p, m) finds another modulus, which GF takes as irreducible_poly"
    )


def is_conway(f: Poly, search: bool) -> bool:
    return f == conway_poly(_prime_of(f, search), f.degree, search)


def is_consistent(f: Poly, search: bool) -> bool:
    p = _prime_of(f, search)
    if not f.is_primitive():
        return False
    x, units = Poly.Identity(f.field)._dense, p**f.degree - 1
    for n in divisors(f.degree)[:-1]:
        # The norm of x down to GF(p^n) must be a root of that field's Conway polynomial.
        norm = x.pow_mod(units // (p**n - 1), f._dense)
        if conway_poly(p, n, search)._dense.compose(norm, f._dense).length():
            return False
    return True


def _prime_of(f: Poly, search: bool) -> int:
    _checks.of_type(bool, search=search)
    if not f.field.is_prime_field:
        raise ValueError(f"Conway polynomials are over prime fields, not {f.field.name}")
    return f.field.order


@functools.lru_cache(maxsize=64)
def searched(p: int, m: int) -> Poly:
    """Of the consistent x^m - a_1·x^(m-1) + a_2·x^(m-2) - ..., that with the least (a_1, ..., a_m).

    a_m is the norm of x, so consistency with degree 1 makes it the least primitive root.
    """
    field = field_of(prime_field(p))

    def candidate(number: int) -> Poly:
        rising = [int(field.primitive_element), *_text.digits(number, p)]
        rising += [0] * (m - len(rising))
        return Poly([a * (-1) ** (m - k) for k, a in enumerate([*rising, 1])], field, "asc")

    return next(f for f in map(candidate, itertools.count()) if is_consistent(f, search=True))
