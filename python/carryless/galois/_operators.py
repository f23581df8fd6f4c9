"""Python's operators on arrays. The common cases skip NumPy's dispatch, which costs several times
as much as the work on a scalar or a short row.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .._native import Operation
from . import _functions, _ufuncs
from ._forms import assign, from_items, laid_out_as, scalar

Method: TypeAlias = Callable[[Any, Any], Any]


def arithmetic(name: str, operation: Operation) -> Method:
    on_elements, general = getattr(operator, name), getattr(np.ndarray, f"__{name}__")

    def method(self: Any, other: Any) -> Any:
        field = type(self)
        if type(other) is not field:
            return general(self, other)
        if self.ndim or other.ndim:
            found = from_items(field, _ufuncs.combine(field, operation, self, other), self.dtype)
            return laid_out_as(found, self, other) if found.ndim > 1 else found
        element = field._element
        result = on_elements(element(self.item()), element(other.item()))
        return scalar(field, int(result), self.dtype)

    return method


def in_place(name: str, apart: Method) -> Method:
    """galois writes the result into the left operand, but gives back a copy of it. So a second
    name for that operand sees only the first of a run of such steps.
    """
    general, is_additive = getattr(np.ndarray, f"__i{name}__"), name in ("add", "sub")

    def method(self: Any, other: Any) -> Any:
        field = type(self)
        if type(other) is not field:
            return general(self, other)
        result = apart(self, other)
        if result.shape != self.shape:
            raise ValueError(f"a result of shape {result.shape} cannot go into {self.shape}")
        if not (is_additive and field._mode != "jit-lookup" and _is_odd_extension(field)):
            assign(self, ..., result)
        return result

    return method


def _is_odd_extension(field: Any) -> bool:
    """There, unless it has tables, galois's `+=` and `-=` leave the left operand as it was."""
    return bool(field._order & 1 and field._ring.degree > 1)


def comparison(name: str) -> Method:
    general = getattr(np.ndarray, f"__{name}__")
    on_integers = getattr(operator, name)

    def method(self: Any, other: Any) -> Any:
        is_ours = type(other) is type(self)
        if not self.ndim and (type(other) is int or (is_ours and not other.ndim)):
            holds = on_integers(self.item(), other.item() if is_ours else other)
            return np.True_ if holds else np.False_
        if is_ours:
            return general(self.view(np.ndarray), other.view(np.ndarray))
        return general(self, other)

    return method


def power(self: Any, exponent: Any) -> Any:
    if type(exponent) is int and not self.ndim:
        field = type(self)
        return scalar(field, int(field._element(self.item()) ** exponent), self.dtype)
    return np.power(self, exponent)


def matmul(self: Any, other: Any) -> Any:
    if type(other) is type(self):
        return _functions.matmul(type(self), self, other)
    return np.ndarray.__matmul__(self, other)


def negative(self: Any) -> Any:
    if self.ndim:
        return np.negative(self)
    field = type(self)
    return scalar(field, int(-field._element(self.item())), self.dtype)
