"""The factors and divisors of integers, and the textbook searches for factors."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping

import carryless

from .._arguments import brief
from . import _checks
from ._powers import ilog
from ._primes import is_prime, require_odd, rising_primes


@functools.lru_cache(maxsize=256)
def factorization(n: int) -> Mapping[int, int]:
    """The multiplicity of each prime in a positive n."""
    return carryless.factor_integer(n)


def divisors(n: int) -> list[int]:
    """The positive divisors in rising order. Zero is given none."""
    _checks.of_type(int, n=n)
    found = [1] if n else []
    for prime, count in factorization(abs(n) or 1).items():
        found = [divisor * prime**k for divisor in found for k in range(count + 1)]
    return sorted(found)


def divisor_sigma(n: int, k: int = 1) -> int:
    """The sum of the k-th powers of the positive divisors."""
    return sum(divisor**k for divisor in divisors(n))


def _divided_out(n: int, bound: int) -> tuple[dict[int, int], int]:
    """The multiplicity in a positive n of each prime up to `bound`, and the cofactor."""
    found: dict[int, int] = {}
    for prime in rising_primes(bound):
        if prime * prime > n:
            # What is left is 1 or a prime.
            return (found | {n: 1}, 1) if 1 < n <= bound else (found, n)
        while n % prime == 0:
            n, found[prime] = n // prime, found.get(prime, 0) + 1
    return found, n


def trial_division(n: int, B: int | None = None) -> tuple[list[int], list[int], int]:
    """The prime factors up to both B and the square root, their multiplicities, and the rest."""
    _checks.none_or(int, B=B)
    _checks.at_least(2, n=n)
    bound = math.isqrt(n) if B is None else B
    _checks.at_least(3, B=bound)
    found, cofactor = _divided_out(n, min(bound, math.isqrt(n)))
    return list(found), list(found.values()), cofactor


def _smooth_part(n: int, bound: int) -> dict[int, int] | None:
    """The factorization of n, if no prime in it is above the bound."""
    _checks.of_type(int, n=n)
    _checks.at_least(2, B=bound)
    found, cofactor = _divided_out(abs(n), bound) if n else ({}, 0)
    return found if cofactor == 1 else None


def is_smooth(n: int, B: int) -> bool:
    """Whether no prime above B divides n."""
    return _smooth_part(n, B) is not None


def is_powersmooth(n: int, B: int) -> bool:
    """Whether no power of a prime that divides n is above B."""
    found = _smooth_part(n, B)
    return found is not None and all(prime**count <= B for prime, count in found.items())


def pollard_p1(n: int, B: int, B2: int | None = None) -> int:
    """A factor of the odd n by Pollard's p - 1 method, which finds a prime p if p - 1 has no factor
    above B, or just one and that at most B2. Raises RuntimeError if it finds none.
    """
    _checks.of_type(int, n=n, B=B)
    _checks.none_or(int, B2=B2)
    require_odd(n)
    _checks.at_least(3, B=B)
    power, divisor = _raised(2, (prime ** ilog(n, prime) for prime in rising_primes(B)), n)
    if divisor == 1 and B2 is not None:
        _, divisor = _raised(power, (prime for prime in rising_primes(B2) if prime > B), n)
    if divisor in (1, n):
        raise RuntimeError(
            f"Pollard's p - 1 method finds no factor of {brief(n)} with these bounds"
        )
    return divisor


def _raised(power: int, exponents: Iterable[int], n: int) -> tuple[int, int]:
    """Raises a power further, and gives it with gcd(power - 1, n). It stops early at a proper
    divisor, for which it looks at every tenth step: the divisor that galois finds depends on that.
    """
    for step, exponent in enumerate(exponents):
        power = pow(power, exponent, n)
        if step % 10 == 0 and 1 < math.gcd(power - 1, n) < n:
            break
    return power, math.gcd(power - 1, n)


def pollard_rho(n: int, c: int = 1) -> int:
    """A factor of n by Pollard's rho method, with Floyd's cycle finding on x**2 + c from x = 2.

    Raises RuntimeError if it finds none.
    """
    _checks.of_type(int, c=c)
    _checks.at_least(2, n=n)
    if c in (0, -2):
        raise ValueError("c cannot be 0 or -2, whose walks are far from random")
    slow = fast = 2
    # Modulo a prime the walk would go on for about its square root in steps, and find nothing.
    divisor = n if is_prime(n) else 1
    while divisor == 1:
        slow, fast = (slow * slow + c) % n, ((fast * fast + c) ** 2 + c) % n
        divisor = math.gcd(slow - fast, n)
    if divisor == n:
        raise RuntimeError(f"Pollard's rho method finds no factor of {brief(n)} with c = {c}")
    return divisor
