"""What polynomials give to a sequence of elements: its recurrence, and its transform."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._arguments import bounded, brief
from ._field_arguments import sequences
from ._native import Element
from ._polynomial import Polynomial, wrapped

if TYPE_CHECKING:
    from ._array import FieldArray


def berlekamp_massey(sequence: FieldArray) -> Polynomial:
    """The shortest linear recurrence of a sequence s: the monic c of least degree L for which
    `c[0] * s[i] + ... + c[L] * s[i + L]` is always zero. It takes 2L terms to fix c.

    The feedback polynomial of a shift register is its reverse. This leaks the sequence.

    >>> berlekamp_massey(GF(101)([1, 1, 2, 3, 5, 8]))
    Polynomial('x^2 - x - 1', 101)
    """
    field, (items,) = sequences(None, sequence)
    return wrapped(field, _native.Polynomial.berlekamp_massey(field, items))


def ntt(
    x: FieldArray, size: SupportsIndex | None = None, *, root: Element | int | None = None
) -> FieldArray:
    """The number-theoretic transform: the values at 1, root, root**2, ... of the polynomial whose
    coefficients are x, from the constant term up.

    x is padded with zeros to `size`, which must divide q - 1 and be the order of `root`. In GF(p)
    the default root is a power of the least primitive root, as in galois.

    >>> ntt(GF(5)([1, 2, 3, 4]))
    GF(5)([0, 4, 3, 2])
    """
    return _transform(x, size, root, is_inverse=False)


def intt(
    X: FieldArray, size: SupportsIndex | None = None, *, root: Element | int | None = None
) -> FieldArray:
    """The inverse of `ntt` with the same root.

    >>> intt(GF(5)([0, 4, 3, 2]))
    GF(5)([1, 2, 3, 4])
    """
    return _transform(X, size, root, is_inverse=True)


def _transform(
    values: FieldArray, size: SupportsIndex | None, root: Element | int | None, *, is_inverse: bool
) -> FieldArray:
    field, (items,) = sequences(None, values)
    padded = field.Zeros(
        len(items) if size is None else bounded(size, "size", len(items), sys.maxsize)
    )
    if len(padded) and (field.order - 1) % len(padded):
        raise ValueError(
            f"{field.name} has no root of unity of order {len(padded)}: pass a size that divides "
            f"{brief(field.order - 1)}, which is one less than its order"
        )
    padded._items[: len(items)] = items
    element = None if root is None else field._element(root)
    return padded._sibling(_native.ntt(field, padded._items, element, is_inverse))
