"""Python's operators on arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ._native import Element, Operation, combined

if TYPE_CHECKING:
    from ._array import FieldArray

Method: TypeAlias = "Callable[[FieldArray, Any], FieldArray]"
# With the array on the left, with it on the right, and in place.
Methods: TypeAlias = "tuple[Method, Method, Method]"

# Up to this size, a temporary result costs less than finding out whether one is needed.
_SHORT_BYTES = 1 << 16


def by_ufunc(ufunc: np.ufunc) -> Methods:
    """The general way, which takes any operand."""
    return (
        lambda self, other: self.__array_ufunc__(ufunc, "__call__", self, other),
        lambda self, other: self.__array_ufunc__(ufunc, "__call__", other, self),
        lambda self, other: self.__array_ufunc__(ufunc, "__call__", self, other, out=(self,)),
    )


def arithmetic(ufunc: np.ufunc, operation: Operation) -> Methods:
    """The same, but two arrays, or an array and an element, take one native call. The general way
    takes many times as long as the arithmetic of a short array.
    """
    general, general_reflected, general_in_place = by_ufunc(ufunc)
    new = object.__new__

    def forward(self: FieldArray, other: Any) -> FieldArray:
        kind, ring = type(self), self._ring
        if type(other) is kind and other._ring is ring:
            other = other._items
        elif type(other) is not Element:
            return general(self, other)
        result = new(kind)
        result._ring = ring
        result._items = combined(ring, operation, self._items, other)
        return result

    def reflected(self: FieldArray, other: Any) -> FieldArray:
        if type(other) is not Element:
            return general_reflected(self, other)
        return self._sibling(combined(self._ring, operation, other, self._items))

    def in_place(self: FieldArray, other: Any) -> FieldArray:
        items = self._items
        fits = type(other) is Element or (type(other) is type(self) and other.shape == items.shape)
        if not fits or items.nbytes > _SHORT_BYTES:
            return general_in_place(self, other)
        items[...] = forward(self, other)._items
        return self

    return forward, reflected, in_place
