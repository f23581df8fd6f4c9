"""Roots and logarithms of integers, and integers that are powers."""

from __future__ import annotations

import math

from . import _checks
from ._primes import is_prime, primes


def isqrt(n: int) -> int:
    """The greatest integer whose square is at most n."""
    return math.isqrt(n)


def iroot(n: int, k: int) -> int:
    """The greatest integer whose k-th power is at most n."""
    _checks.of_type(int, n=n, k=k)
    _checks.at_least(0, n=n)
    _checks.at_least(1, k=k)
    if n.bit_length() <= k:
        return min(n, 1)
    # Newton's iteration falls from any start above the root. The root of the upper half of the
    # digits gives one that is close.
    shift = max(n.bit_length() // k // 2, 1)
    root = (iroot(n >> shift * k, k) + 1) << shift
    while (power := root ** (k - 1)) * root > n:
        root = ((k - 1) * root + n // power) // k
    return root


def ilog(n: int, b: int) -> int:
    """The greatest e for which b**e is at most n."""
    _checks.of_type(int, n=n, b=b)
    _checks.at_least(1, n=n)
    _checks.at_least(2, b=b)
    # Rounding can put the estimate one out, either way.
    exponent = int(math.log(n, b)) + 1
    while b**exponent > n:
        exponent -= 1
    return exponent


def perfect_power(n: int) -> tuple[int, int]:
    """The base and the greatest exponent that give n. As in galois, those of 1 are (2, 0)."""
    _checks.of_type(int, n=n)
    if n == 1:
        return 2, 0
    base, exponent = abs(n), 1
    # Only an odd power can be negative.
    for k in primes(base.bit_length())[int(n < 0) :]:
        while base.bit_length() > k and (root := iroot(base, k)) ** k == base:
            base, exponent = root, exponent * k
    return -base if n < 0 else base, exponent


def is_perfect_power(n: int) -> bool:
    """Whether n is a square, a cube or a higher power of an integer."""
    return perfect_power(n)[1] > 1 or abs(n) <= 1


def is_prime_power(n: int) -> bool:
    """Whether n is a prime, or a power of one."""
    return is_prime(n) or (n > 1 and is_prime(perfect_power(n)[0]))
