"""The characteristic and the degree of a field, from the ways to give its order."""

import math

from . import _native
from ._arguments import bounded, integer

MAX_DEGREE = 131_072
MAX_ODD_DEGREE = 1024
MAX_PRIME_BITS = 16_384


def checked(characteristic: object, degree: object) -> tuple[int, int]:
    p = integer(characteristic, "the characteristic")
    if p >= 2**64:
        m = bounded(degree, "the degree", 1, MAX_ODD_DEGREE)
        return _native.parse_field(f"{p:#x}^{m}")[:2]
    p = bounded(p, "the characteristic", 2, 2**64 - 1)
    m = bounded(degree, "the degree", 1, MAX_DEGREE if p == 2 else MAX_ODD_DEGREE)
    try:
        return (p, m) if p == 2 else _native.parse_field(f"{p}^{m}")[:2]
    except ValueError:
        raise ValueError(
            f"the characteristic {p} is not prime; write GF(p**m) or GF(p, m), "
            "and give a modulus as irreducible_poly"
        ) from None


def split(order: object) -> tuple[int, int]:
    """The p and m of p**m."""
    q = integer(order, "the order")
    if q > 1 and q.bit_count() == 1:
        return checked(2, q.bit_length() - 1)
    if q > 1 and q.bit_length() <= 64 * MAX_ODD_DEGREE:
        p, m = _as_power(q)
        if p < 2**64:
            return checked(p, m)
        if q.bit_length() <= MAX_PRIME_BITS:
            return _native.parse_field(hex(q))[:2]
    raise ValueError(
        f"the order must be a prime of up to {MAX_PRIME_BITS} bits, or p**m for a prime p below "
        f"2**64, with m up to {MAX_ODD_DEGREE} if p is odd"
    )


def _as_power(number: int) -> tuple[int, int]:
    """`number` as a power of the least base, where a base below 2**64 will do."""
    bits, logarithm = number.bit_length(), math.log2(number)
    for exponent in range(bits, max(1, (bits - 1) // 64), -1):
        estimate = 2 ** (logarithm / exponent)
        root = round(estimate)
        if root > 2**40:
            # A float has too few digits, and one of Newton's steps doubles them.
            root = ((exponent - 1) * root + number // root ** (exponent - 1)) // exponent
        elif abs(estimate - root) > root * 2**-40:
            continue
        if root**exponent == number:
            return root, exponent
    return number, 1
