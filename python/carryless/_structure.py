"""Factors of integers, and the orders and logarithms that need them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._arguments import integer
from ._native import Element

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._array import FieldArray
    from ._rings import Ring

# The tables for single logarithms are kept, and are sized for this many.
_LOGARITHMS_IN_A_ROW = 16


def _positive(value: object, name: str) -> int:
    n = integer(value, name)
    if n < 1:
        raise ValueError(f"{name} must be 1 or more")
    return n


def factor_integer(n: SupportsIndex, *, insist: bool = False) -> dict[int, int]:
    """The prime factors of n, from the least, each with its exponent.

    Raises ValueError if a search of about a second leaves a composite. With `insist` it goes on
    until Ctrl-C, and what it finds is added to the known factors.

    >>> factor_integer(2**67 - 1)
    {193707721: 1, 761838257287: 1}
    """
    return dict(_native.factor_integer(_positive(n, "n"), insist))


def add_known_factors(factors: Iterable[SupportsIndex]) -> None:
    """Tells the whole process of some factors, for when `F.order - 1` is too hard to factor.

    They need not be prime. They can turn a refusal into an answer, and never change an answer.

    >>> add_known_factors([2**89 - 1])
    >>> list(factor_integer((2**89 - 1) * (2**107 - 1))) == [2**89 - 1, 2**107 - 1]
    True
    """
    _native.add_known_factors([_positive(factor, "a factor") for factor in factors])


@functools.lru_cache(maxsize=8)
def _kept_tables(ring: Ring, base: Element | None, insist: bool) -> _native.Logarithms:
    return _native.Logarithms(ring, base, _LOGARITHMS_IN_A_ROW, insist)


def _tables(ring: Ring, base: object, count: int, insist: bool) -> _native.Logarithms:
    element = None if base is None else ring._element(base)
    if count <= _LOGARITHMS_IN_A_ROW:
        return _kept_tables(ring, element, insist)
    return _native.Logarithms(ring, element, count, insist)


def logarithm(a: Element, base: object, insist: bool) -> int:
    return _tables(a.field, base, 1, insist).of(a)


def logarithms(a: FieldArray, base: object, insist: bool) -> NDArray[Any]:
    ring = a.field
    return _of_each(a, lambda items: _tables(ring, base, items.size, insist).of_each(ring, items))


def orders(a: FieldArray) -> NDArray[Any]:
    return _of_each(a, lambda items: _native.orders(a.field, items))


def _of_each(a: FieldArray, find: Callable[[NDArray[Any]], list[int]]) -> NDArray[Any]:
    """An integer below the field's order for each element. Where elements must repeat, each is
    worked out once."""
    import numpy as np

    order, items = a.field.order, a._items
    if not a.field._is_small or order > a.size:
        return np.array(find(items), np.int64 if order <= 2**63 else object).reshape(a.shape)
    present, table = np.zeros(order, np.bool_), np.zeros(order, np.int64)
    present[items] = True
    table[present] = find(np.flatnonzero(present).astype(items.dtype))
    return table[items]
