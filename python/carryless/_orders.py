"""The characteristic and the degree of a field, from the ways to give its order."""

from . import _native
from ._arguments import bounded, brief, integer

MAX_DEGREE = 131_072
MAX_ODD_DEGREE = 1024


def checked(characteristic: object, degree: object) -> tuple[int, int]:
    p = integer(characteristic, "the characteristic")
    if p >= 2**64:
        return _native.parse_field(f"{p:#x}^({integer(degree, 'the degree'):#x})")[:2]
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
    try:
        return _native.parse_field(f"GF({q:#x})")[:2]
    except ValueError:
        if q >= 2**64:
            raise
    raise ValueError(
        f"the order must be p**m for a prime p, and {brief(q)} is not prime "
        "or a power of one; give a modulus as irreducible_poly"
    )
