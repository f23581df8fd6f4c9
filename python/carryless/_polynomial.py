"""Polynomials over GF(p) as moduli, and the searches for them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex, SupportsInt, TypeAlias

from . import _native, _orders
from ._arguments import Seed, bounded, brief, integer, literal, random_key

PolynomialLike: TypeAlias = "Polynomial | str | SupportsInt | Sequence[int]"


class Polynomial:
    """A public polynomial over GF(p), such as a modulus. It is immutable and has no arithmetic.

    It is made from text, from the integer whose base-p digits are its coefficients, from a galois
    `Poly`, or over GF(2) from a list of falling exponents.

    >>> f = Polynomial("x^233 + x^36 + 1")
    >>> f == Polynomial([233, 36, 0]), f.is_irreducible()
    (True, False)
    >>> f.smallest_factor()
    (4, Polynomial('x^4 + x^3 + 1'))
    >>> int(Polynomial("x^2 + 1", 3))
    10
    """

    __slots__ = ("_characteristic", "_coefficients")
    __module__ = "carryless"

    def __init__(self, value: PolynomialLike, characteristic: SupportsIndex = 2) -> None:
        self._characteristic = _orders.checked(characteristic, 1)[0]
        self._coefficients = read_coefficients(value, self._characteristic)

    @classmethod
    def _of(cls, characteristic: int, coefficients: Sequence[int]) -> Polynomial:
        new = cls.__new__(cls)
        new._characteristic, new._coefficients = characteristic, tuple(coefficients)
        return new

    @property
    def characteristic(self) -> int:
        """p."""
        return self._characteristic

    @property
    def degree(self) -> int:
        """The degree, which is 0 for every constant."""
        return max(len(self._coefficients) - 1, 0)

    def coefficients(self) -> list[int]:
        """The coefficients from the constant term up, to the last that is not zero."""
        return list(self._coefficients)

    def is_irreducible(self) -> bool:
        """Whether this can be the modulus of a field."""
        return self.degree > 0 and self.smallest_factor() is None

    def smallest_factor(self) -> tuple[int, Polynomial | None] | None:
        """None if this is irreducible. Otherwise the lowest degree of a factor, and the factor if
        it is below 2**128 as an integer and no other has its degree.
        """
        found = _native.smallest_factor(self._characteristic, self._coefficients)
        if found is None:
            return None
        degree, factor = found
        return degree, None if factor is None else Polynomial(factor, self._characteristic)

    def __int__(self) -> int:
        if self._characteristic == 2:
            return int("0" + "".join(map(str, reversed(self._coefficients))), 2)
        return sum(c * self._characteristic**k for k, c in enumerate(self._coefficients) if c)

    def __str__(self) -> str:
        return _native.format_polynomial(self._characteristic, self._coefficients)

    def __repr__(self) -> str:
        over = "" if self._characteristic == 2 else f", {literal(self._characteristic)}"
        return f"Polynomial('{self}'{over})"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return int(self) == other
        if isinstance(other, str) or hasattr(other, "nonzero_degrees"):
            return self._coefficients == read_coefficients(other, self._characteristic)
        if not isinstance(other, Polynomial):
            return NotImplemented
        same_field = self._characteristic == other._characteristic
        return same_field and self._coefficients == other._coefficients

    def __hash__(self) -> int:
        return hash(int(self))

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_polynomial(self)


def read_coefficients(value: Any, p: int, degree: int | None = None) -> tuple[int, ...]:
    """With the degree known, hex may leave out its top bit."""
    if isinstance(value, list | tuple):
        if p != 2 or len(value) < 2:
            raise ValueError("that list is ambiguous; write a polynomial, as in 'x^3 + x + 1'")
        value = str([bounded(k, "an exponent", 0, _orders.MAX_DEGREE) for k in value])
    if isinstance(value, str):
        if not (value.isascii() and value.strip().isdigit()):
            return tuple(_native.parse_polynomial(p, value, degree))
        value = int(value)
    # The second is a galois Poly.
    if isinstance(value, Polynomial) or hasattr(value, "nonzero_degrees"):
        order = value.characteristic if isinstance(value, Polynomial) else value.field.order
        if order != p:
            raise ValueError(
                f"the polynomial is over GF({brief(order)}), and not over GF({brief(p)})"
            )
        value = int(value)
    return _digits(integer(value, "a polynomial that is not text"), p)


def _digits(number: int, p: int) -> tuple[int, ...]:
    limit = _orders.MAX_DEGREE if p == 2 else _orders.MAX_ODD_DEGREE
    if number < 0 or (
        number.bit_length() > limit * (p.bit_length() - 1) and number >= p ** (limit + 1)
    ):
        raise ValueError(f"a polynomial cannot be negative, or have a degree above {limit}")
    if p == 2:
        return tuple(map(int, reversed(f"{number:b}".lstrip("0"))))
    digits = []
    while number:
        number, digit = divmod(number, p)
        digits.append(digit)
    return tuple(digits)


def find_irreducible(
    characteristic: SupportsIndex, degree: SupportsIndex, *, random: bool = False, seed: Seed = None
) -> Polynomial:
    """The default modulus of GF(p**m), or with `random` a uniformly random monic one.

    The time grows as the cube of the degree. Ctrl-C stops the search.

    >>> find_irreducible(2, 409)
    Polynomial('x^409 + x^87 + 1')
    >>> find_irreducible(5, 40, random=True, seed=1).is_irreducible()
    True
    """
    p, m = _orders.checked(characteristic, degree)
    if p >= 2**64:
        raise ValueError("this search needs a characteristic below 2**64")
    if seed is not None and not random:
        raise ValueError("a seed needs random=True")
    return Polynomial._of(p, _native.find_irreducible(p, m, random_key(seed) if random else None))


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
