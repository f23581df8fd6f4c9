"""Polynomials from and to text in galois's notation, such as `2x^3 + x + 1`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ._options import get_printoptions

# A sign, a coefficient, a letter and an exponent, of which any may be missing.
_TERM = re.compile(r"(\+?-|\+*)(\d*)(?:\*?([^\W\d_])(?:(?:\^|\*\*)(\d+))?)?")


def parse(text: str) -> list[tuple[int, int]]:
    """The degree and the signed coefficient of each term, in the order written."""
    packed, place = "".join(text.split()), 0
    terms: list[tuple[int, int]] = []
    letters = set()
    while place < len(packed) or not terms:
        match = _TERM.match(packed, place)
        assert match
        sign, digits, letter, exponent = match.groups()
        if not (digits or letter) or (terms and not sign):
            raise ValueError(f"{text!r} is not a sum of terms such as '2x^3 + x - 1'")
        degree = int(exponent or 1) if letter else 0
        terms.append((degree, int(digits or 1) * (-1 if "-" in sign else 1)))
        letters.add(letter)
        place = match.end()
    if len(letters - {None}) > 1:
        raise ValueError(f"{text!r} has more than one variable")
    if len(dict(terms)) < len(terms):
        raise ValueError(f"{text!r} has two terms of one degree")
    return terms


def joined(terms: Iterable[tuple[int, str]], variable: str = "x", *, fixed: bool = False) -> str:
    """A sum of terms, which come with falling degrees. Unless the order is `fixed`, it follows the
    print options.
    """
    pieces = [
        coefficient
        if degree == 0
        else ("" if coefficient == "1" else coefficient)
        + (variable if degree == 1 else f"{variable}^{degree}")
        for degree, coefficient in terms
    ]
    if not fixed and get_printoptions()["coeffs"] == "asc":
        pieces.reverse()
    return " + ".join(pieces) or "0"


def digits(number: int, base: int) -> list[int]:
    """From the lowest up. Zero has none."""
    found = []
    while number:
        number, digit = divmod(number, base)
        found.append(digit)
    return found


def of_integer(form: int, base: int, variable: str = "x", *, fixed: bool = False) -> str:
    """The polynomial whose coefficients are the digits of `form`."""
    terms = [(degree, str(digit)) for degree, digit in enumerate(digits(form, base)) if digit]
    return joined(reversed(terms), variable, fixed=fixed)
