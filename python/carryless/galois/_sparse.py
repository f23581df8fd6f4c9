"""Polynomials of high degree with few terms, which are held as those terms alone."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .. import _native
from .._native import Element
from ._forms import Field, items

if TYPE_CHECKING:
    from ._array import FieldArray

# The integer form of each coefficient that is not zero, by falling degree.
Terms: TypeAlias = dict[int, int]

# A term in a dictionary costs about as much time as this many in a native polynomial.
_TERM_COST = 256
_LEAST_DEGREE = 4096
# The native limit on the size of a polynomial.
_MOST_BITS = 2**32


def pays(term_count: int, degree: int) -> bool:
    return degree >= _LEAST_DEGREE and term_count * _TERM_COST < degree


def collected(terms: Iterable[tuple[int, Element]]) -> Terms:
    """The sum of terms, which may share degrees."""
    sums: dict[int, Element] = {}
    for degree, coefficient in terms:
        sums[degree] = sums[degree] + coefficient if degree in sums else coefficient
    return {degree: int(sums[degree]) for degree in sorted(sums, reverse=True) if sums[degree]}


def add(field: Field, f: Terms, g: Terms, sign: int) -> Terms:
    element = field._element
    ours = [(degree, element(form)) for degree, form in f.items()]
    return collected(ours + [(degree, element(form) * sign) for degree, form in g.items()])


def multiply(field: Field, f: Terms, g: Terms) -> Terms:
    element = field._element
    return collected((i + j, element(a) * element(b)) for i, a in f.items() for j, b in g.items())


def derivative(field: Field, f: Terms, k: int) -> Terms:
    p = field.characteristic
    if k >= p:
        return {}
    return collected(
        (degree - k, field._element(form) * math.perm(degree % p, k))
        for degree, form in f.items()
        if degree >= k
    )


def evaluate(field: Field, f: Terms, points: FieldArray) -> FieldArray:
    values = field.Zeros(points.shape)
    for degree, form in f.items():
        values = values + field(form) * points**degree
    return values


def to_dense(field: Field, f: Terms) -> _native.Polynomial:
    degree = next(iter(f), 0)
    if degree * (field.order - 1).bit_length() >= _MOST_BITS:
        raise ValueError(
            f"this needs every coefficient of a polynomial of degree {degree}, which is too many; "
            "at such a degree there are +, -, *, values and derivatives"
        )
    if field.order == 2:
        bits = bytearray(degree // 8 + 1)
        for exponent in f:
            bits[exponent // 8] |= 1 << exponent % 8
        return _native.Polynomial.from_integer(field._ring, int.from_bytes(bits, "little"))
    coefficients = np.zeros(degree + 1, field._item_dtype)
    coefficients[list(f)] = items(field, np.array(list(f.values()), field._dtype))
    return _native.Polynomial.from_items(field._ring, coefficients)
