"""The units modulo an integer: their number, their generators, and quadratic symbols."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator, Mapping

import numpy as np

from .._arguments import brief
from . import _checks
from ._factoring import factorization
from ._primes import require_odd, require_prime


def _factors(n: int) -> Mapping[int, int]:
    _checks.at_least(1, n=n)
    return factorization(n)


def totatives(n: int) -> list[int]:
    """The integers in `range(n)` that are coprime to n."""
    _checks.at_least(1, n=n)
    is_coprime = np.ones(n, np.bool_)
    for prime in factorization(n):
        is_coprime[::prime] = False
    found: list[int] = np.flatnonzero(is_coprime).tolist()
    return found


def euler_phi(n: int) -> int:
    """The number of units modulo n."""
    return math.prod((prime - 1) * prime ** (count - 1) for prime, count in _factors(n).items())


def carmichael_lambda(n: int) -> int:
    """The greatest order of a unit modulo n."""
    # From 8 on, the units modulo a power of two are a cyclic group times one of order 2.
    return math.lcm(
        *(
            (prime - 1) * prime ** (count - (2 if prime == 2 and count > 2 else 1))
            for prime, count in _factors(n).items()
        )
    )


def mobius(n: int) -> int:
    """0 if a prime divides n twice, and otherwise -1 to the power of the number of its primes."""
    return math.prod(-1 if count == 1 else 0 for count in _factors(n).values())


def is_cyclic(n: int) -> bool:
    """Whether one unit modulo n generates them all."""
    return carmichael_lambda(n) == euler_phi(n)


def is_primitive_root(g: int, n: int) -> bool:
    """Whether g generates the units modulo n."""
    _checks.of_type(int, g=g, n=n)
    if not 0 < g < n:
        raise ValueError(f"g must be above 0 and below n = {brief(n)}, not {brief(g)}")
    units = euler_phi(n)
    return math.gcd(g, n) == 1 and all(pow(g, units // q, n) != 1 for q in factorization(units))


def primitive_roots(
    n: int, start: int = 1, stop: int | None = None, reverse: bool = False
) -> Iterator[int]:
    """The primitive roots modulo n in `range(start, stop)`."""
    _checks.of_type(int, n=n, start=start)
    _checks.none_or(int, stop=stop)
    _checks.of_type(bool, reverse=reverse)
    if n in (1, 2):
        yield n - 1
        return
    candidates = range(start, n if stop is None else stop)
    if not 1 <= start < candidates.stop <= n:
        raise ValueError("the range must satisfy 1 <= start < stop <= n")
    if is_cyclic(n):
        yield from (g for g in candidates[:: -1 if reverse else 1] if is_primitive_root(g, n))


def primitive_root(n: int, start: int = 1, stop: int | None = None, method: str = "min") -> int:
    """The least, the greatest or a random primitive root modulo n in `range(start, stop)`, as
    `method` is 'min', 'max' or 'random'. Raises RuntimeError if there is none.
    """
    first = next(primitive_roots(n, start, stop, reverse=method == "max"), None)
    _checks.one_of(("min", "max", "random"), method=method)
    if first is None:
        raise RuntimeError(f"there is no primitive root modulo {brief(n)} in that range")
    if method != "random" or n <= 2:
        return first
    draws = (random.randrange(start, n if stop is None else stop) for _ in itertools.count())
    return next(g for g in draws if is_primitive_root(g, n))


def legendre_symbol(a: int, p: int) -> int:
    """Modulo an odd prime: 0 if a is zero, 1 if it is a square, and otherwise -1."""
    _checks.of_type(int, a=a)
    require_prime(p=p)
    return jacobi_symbol(a, p)


def jacobi_symbol(a: int, n: int) -> int:
    """The product of the Legendre symbols of a over the prime factors of the odd n."""
    _checks.of_type(int, a=a)
    require_odd(n)
    return kronecker_symbol(a, n)


def kronecker_symbol(a: int, n: int) -> int:
    """The Jacobi symbol, extended to every integer n."""
    _checks.of_type(int, a=a, n=n)
    if math.gcd(a, n) != 1:
        return 0
    sign, n = -1 if a < 0 and n < 0 else 1, abs(n)
    while n > 1:
        # (a/2) is -1 for a = ±3 modulo 8. For odd n, reciprocity then exchanges the two.
        twos = (n & -n).bit_length() - 1
        n >>= twos
        if twos % 2 and a % 8 in (3, 5):
            sign = -sign
        a %= n
        if a and n % 4 == 3 and (a // (a & -a)) % 4 == 3:
            sign = -sign
        a, n = n, a
    return sign
