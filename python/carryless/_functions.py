"""NumPy's functions on arrays. One that is not here raises TypeError, and so never mistakes the
integer forms for numbers.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _items
from ._array import FieldArray, items_of, wrap
from ._native import Element

if TYPE_CHECKING:
    from ._rings import Ring

_OURS = (FieldArray, Element)

# These only move the entries of their first argument about, or fill in zeros.
_REARRANGING = frozenset(
    """array_split atleast_1d atleast_2d broadcast_to copy delete diag diagonal expand_dims flip
    fliplr flipud hsplit moveaxis ravel repeat reshape roll split squeeze swapaxes take
    take_along_axis tile transpose tril triu vsplit""".split()  # noqa: SIM905
)
_JOINING = frozenset(["column_stack", "concatenate", "hstack", "stack", "vstack"])
_DESCRIBING = frozenset(["ndim", "shape", "size"])
_OF_TRUTH = frozenset(["all", "any", "argwhere", "count_nonzero", "flatnonzero", "nonzero"])
_METHODS = frozenset(["cumprod", "cumsum", "prod", "sum"])


def call(ring: Ring, function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    name = function.__name__
    if function.__module__ != "numpy" or not arguments:
        return NotImplemented
    first, *others = arguments
    if options.get("out") is not None or options.get("dtype") is not None:
        raise TypeError(f"np.{name} takes no out or dtype on elements of a field")
    if name in _OWN:
        return _OWN[name](ring, *arguments, **options)
    if name in _JOINING and len(others) < 2:
        return wrap(ring, function([_values(ring, a) for a in first], *others, **options))
    if not isinstance(first, _OURS):
        return NotImplemented
    items = items_of(ring, first)
    if name in _REARRANGING and not any(isinstance(a, _OURS) for a in others):
        result = function(items, *others, **options)
        return [wrap(ring, a) for a in result] if isinstance(result, list) else wrap(ring, result)
    if name in _DESCRIBING:
        return function(items, *others, **options)
    if name in _OF_TRUTH:
        return function(first != 0, *others, **options)
    if name in _METHODS and isinstance(first, FieldArray):
        return getattr(first, name)(*others, **options)
    return NotImplemented


def _values(ring: Ring, value: Any) -> _items.Items:
    """The items of anything that can be stored in an array."""
    return items_of(ring, value if isinstance(value, _OURS) else ring(value))


def _append(ring: Ring, array: Any, values: Any, axis: int | None = None) -> Any:
    return wrap(ring, np.append(_values(ring, array), _values(ring, values), axis))


def _array_equal(ring: Ring, a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.all(np.equal(a, b)))


def _dot(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, _items.dot(ring, items_of(ring, a), items_of(ring, b)))


def _vdot(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, _items.dot(ring, items_of(ring, a).ravel(), items_of(ring, b).ravel()))


def _inner(ring: Ring, a: Any, b: Any) -> Any:
    return _dot(ring, a, np.swapaxes(b, -1, -2) if np.ndim(b) > 1 else b)


def _outer(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, items_of(ring, a).reshape(-1, 1)) * wrap(ring, items_of(ring, b).ravel())


def _trace(ring: Ring, a: FieldArray, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return wrap(ring, a._items.diagonal(offset, axis1, axis2)).sum(-1)


def _where(ring: Ring, condition: Any, *choices: Any) -> Any:
    truth = condition != 0 if isinstance(condition, _OURS) else condition
    if not any(isinstance(choice, _OURS) for choice in choices):
        return np.where(truth, *choices)
    return wrap(ring, np.asarray(np.where(truth, *(_values(ring, choice) for choice in choices))))


_OWN: dict[str, Callable[..., Any]] = {
    "append": _append,
    "array_equal": _array_equal,
    "dot": _dot,
    "empty_like": lambda ring, a: ring.Zeros(np.shape(a)),
    "inner": _inner,
    "ones_like": lambda ring, a: ring.Ones(np.shape(a)),
    "outer": _outer,
    "trace": _trace,
    "vdot": _vdot,
    "where": _where,
    "zeros_like": lambda ring, a: ring.Zeros(np.shape(a)),
}
