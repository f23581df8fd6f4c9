"""Lists of primes, and tests for them."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator

import numpy as np

from .. import _native
from .._arguments import brief
from . import _checks

# galois knows the k-th prime for the primes below ten million.
_TABLED_PRIMES = 664_579
_MERSENNE_EXPONENTS = """
    2 3 5 7 13 17 19 31 61 89 107 127 521 607 1279 2203 2281 3217 4253 4423 9689 9941 11213 19937
    21701 23209 44497 86243 110503 132049 216091 756839 859433 1257787 1398269 2976221 3021377
    6972593 13466917 20996011 24036583 25964951 30402457 32582657 37156667 42643801 43112609
    57885161 74207281 77232917 82589933
"""

# A bound, and all the primes up to it.
_sieved = 1, np.empty(0, np.int64)


def _table(bound: int) -> np.ndarray[tuple[int, ...], np.dtype[np.int64]]:
    """The primes up to at least `bound`, by the sieve of Eratosthenes."""
    global _sieved
    reached, found = _sieved
    if reached < bound:
        reached = max(bound, min(2 * reached, bound + 2**24))
        # Entry i is for the odd number 2i + 1. The entry for 1 stands in for 2.
        survives = np.ones((reached + 1) // 2, np.bool_)
        for odd in range(3, math.isqrt(reached) + 1, 2):
            if survives[odd // 2]:
                survives[odd * odd // 2 :: odd] = False
        found = np.maximum(2 * np.flatnonzero(survives) + 1, 2)
        _sieved = reached, found
    return found


def primes(n: int) -> list[int]:
    """The primes up to and including n."""
    _checks.of_type(int, n=n)
    table = _table(n)
    found: list[int] = table[: np.searchsorted(table, max(n, 0), "right")].tolist()
    return found


def rising_primes(bound: int) -> Iterator[int]:
    """As `primes`, but sieved only as far as they are taken."""
    done, reach = 0, 256
    while True:
        batch = primes(min(reach, bound))
        yield from batch[done:]
        if reach >= bound:
            return
        done, reach = len(batch), 8 * reach


def kth_prime(k: int) -> int:
    """The k-th prime, where 2 is the first. It must be below ten million, or below a bound that
    `primes` has been given.
    """
    _checks.at_least(1, k=k)
    if k > (most := max(_TABLED_PRIMES, len(_sieved[1]))):
        raise ValueError(f"k must be at most {most}, not {brief(k)}; beyond that use primes(n)")
    # The k-th prime is below 16·k throughout the table.
    return int(_table(min(16 * k, 10**7))[k - 1])


def prev_prime(n: int) -> int:
    """The greatest prime that is at most n."""
    _checks.at_least(2, n=n)
    return next(filter(_native.is_prime, range(n, 1, -1)))


def next_prime(n: int) -> int:
    """The least prime above n."""
    _checks.of_type(int, n=n)
    return next(filter(_native.is_prime, itertools.count(max(n + 1, 2))))


def random_prime(bits: int, seed: int | None = None) -> int:
    """A random prime from 2**bits up to twice that, so of `bits + 1` bits. Without a seed it comes
    from the system's generator.
    """
    _checks.none_or(int, seed=seed)
    _checks.at_least(1, bits=bits)
    if seed is None:
        system = random.SystemRandom()
        return next(filter(is_prime, iter(lambda: system.randrange(2**bits, 2 << bits), None)))
    # galois draws its candidates from Python's global generator. For each that none of the first
    # 250 primes divides, it draws the bases of a Fermat test from there too.
    random.seed(seed)
    sieve = math.prod(primes(kth_prime(250)))
    while True:
        candidate = random.randrange(2**bits, 2 << bits)
        is_tested = math.gcd(candidate, sieve) == 1
        if (not is_tested or fermat_primality_test(candidate)) and is_prime(candidate):
            return candidate


def mersenne_exponents(n: int | None = None) -> list[int]:
    """Of the first 51 known e for which 2**e - 1 is prime, those that are at most n."""
    if n is not None:
        _checks.at_least(1, n=n)
    return [e for e in map(int, _MERSENNE_EXPONENTS.split()) if n is None or e <= n]


def mersenne_primes(n: int | None = None) -> list[int]:
    """2**e - 1 for each e of `mersenne_exponents`."""
    return [(1 << e) - 1 for e in mersenne_exponents(n)]


def is_prime(n: int) -> bool:
    """Whether n is prime, by the Baillie-PSW test."""
    _checks.of_type(int, n=n)
    return n > 1 and _native.is_prime(n)


def is_composite(n: int) -> bool:
    """Whether n is above 1 and not prime."""
    return not is_prime(n) and n > 1


def require_prime(**arguments: int) -> None:
    for name, value in arguments.items():
        _checks.of_type(int, **{name: value})
        if not is_prime(value):
            raise ValueError(f"{name} must be prime, not {brief(value)}")


def require_odd(n: int) -> None:
    _checks.at_least(3, n=n)
    if n % 2 == 0:
        raise ValueError(f"n must be odd, not {brief(n)}")


def _check_test(n: int, a: int, rounds: int) -> None:
    _checks.of_type(int, a=a, rounds=rounds)
    require_odd(n)
    _checks.at_least(1, rounds=rounds)
    if not 2 <= a <= n - 2:
        raise ValueError(f"a must be from 2 to {brief(n - 2)}, not {brief(a)}")


def fermat_primality_test(n: int, a: int | None = None, rounds: int = 1) -> bool:
    """False if a, or in later rounds a random base, shows by Fermat's theorem that the odd n is
    composite.
    """
    _checks.at_least(4, n=n)
    base = random.randrange(2, n - 1) if a is None else a
    _check_test(n, base, rounds)
    passed = 0
    while passed < rounds and pow(base, n - 1, n) == 1:
        passed, base = passed + 1, random.randrange(2, n - 1)
    return passed == rounds


def miller_rabin_primality_test(n: int, a: int = 2, rounds: int = 1) -> bool:
    """False if a, or in later rounds the other primes in turn, shows by the strong test that the
    odd n is composite.
    """
    _checks.of_type(int, n=n, a=a, rounds=rounds)
    if n == 3:
        return True
    _check_test(n, a, rounds)
    twos = ((n - 1) & (1 - n)).bit_length() - 1

    def passes(base: int) -> bool:
        first = pow(base, (n - 1) >> twos, n)
        squares = itertools.accumulate(range(twos - 1), lambda y, _: y * y % n, initial=first)
        # A multiple of n shows nothing.
        return first == 1 or n - 1 in squares or base % n == 0

    later = (prime for prime in rising_primes(10**7) if prime != a)
    return all(map(passes, itertools.islice(itertools.chain([a], later), rounds)))
