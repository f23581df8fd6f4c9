"""Arithmetic on *items*: the NumPy arrays that hold packed elements.

In a small field an item is an unsigned integer, the integer form. In any other it is opaque bytes.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import integer, is_galois_array
from ._native import Element, Operation, Ring

Items: TypeAlias = NDArray[Any]
_INFALLIBLE = (Operation.add, Operation.subtract, Operation.multiply)


def dtype(ring: Ring) -> np.dtype[Any]:
    return np.dtype(f"{'u' if ring._is_small else 'V'}{ring._item_bytes}")


def of_element(element: Element) -> Items:
    """An array with no axes."""
    return np.frombuffer(element._item(), dtype(element.field)).reshape(())


def filled(ring: Ring, shape: Any, value: int) -> Items:
    items = np.zeros(shape, dtype(ring))
    if value:
        items[...] = of_element(ring._element(value))
    return items


def broadcast_shape(*operands: Items) -> tuple[int, ...]:
    shapes = {operand.shape for operand in operands if operand.ndim}
    return np.broadcast_shapes(*shapes) if len(shapes) > 1 else next(iter(shapes), ())


def integers(values: Any, name: str) -> Items:
    """Plain integers of any size, as NumPy's own or else in two's complement."""
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    # These are a masked array, and one of galois.
    if hasattr(array, "mask") or is_galois_array(array):
        raise TypeError(f"{name} must be a plain integer, not one of a {type(array).__name__}")
    if array.dtype.kind in "iu":
        return array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.dtype.kind != "O":
        raise TypeError(f"{name} must be an integer, not {array.dtype}")
    numbers = [integer(value, name) for value in array.flat]
    size = 8 * (max((number.bit_length() for number in numbers), default=0) // 64 + 1)
    data = b"".join(number.to_bytes(size, "little", signed=True) for number in numbers)
    return np.frombuffer(data, f"V{size}").reshape(array.shape)


def compute(
    kernel: Callable[..., None],
    ring: Ring,
    operation: Operation,
    operands: tuple[Items, ...],
    *arguments: int,
    out: Items | None = None,
) -> Items:
    """Runs an elementwise kernel, into `out` if that is given."""
    shape = broadcast_shape(*operands, *(() if out is None else (out,)))
    if out is not None and operation in _INFALLIBLE and shape == out.shape:
        # These cannot fail, so they write in place unless that would spoil an operand.
        spoilt = (np.may_share_memory(out, a) and not _is_same_view(out, a) for a in operands)
        if not any(spoilt):
            kernel(ring, operation, out, *operands, *arguments)
            return out
    result = np.empty(shape, dtype(ring))
    kernel(ring, operation, result, *operands, *arguments)
    return result


def _is_same_view(a: Items, b: Items) -> bool:
    return a is b or a.__array_interface__ == b.__array_interface__


def fold(ring: Ring, operation: Operation, items: Items, axis: Any, keepdims: bool) -> Items:
    """The sum or the product along some axes."""
    if not items.ndim and axis in (0, -1):  # NumPy allows these axes of a scalar.
        axis = None
    axes = (
        tuple(range(items.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    )
    kept = items.ndim - len(axes)
    moved = np.moveaxis(items, axes, range(-len(axes), 0))
    out = filled(ring, moved.shape[:kept], operation == Operation.multiply)
    _native.fold(ring, operation, out, moved.shape[kept:], moved, None)
    return np.expand_dims(out, axes) if keepdims else out


def accumulate(ring: Ring, operation: Operation, items: Items, axis: int | None) -> Items:
    """Running sums or products, by Brent and Kung's two sweeps of independent steps."""
    out = items.flatten() if axis is None else items.copy()
    line = np.moveaxis(out, axis or 0, 0)

    def combine(start: int, step: int) -> None:
        later = line[start :: 2 * step]
        _native.combine(ring, operation, later, later, line[start - step :: 2 * step][: len(later)])

    steps = [1 << level for level in range(len(line).bit_length())]
    for step in steps:
        combine(2 * step - 1, step)
    for step in reversed(steps):
        combine(3 * step - 1, step)
    return out


def inner(ring: Ring, a: Items, b: Items) -> Items:
    """Sums of products along the last axes. The other axes are broadcast."""
    if a.shape[-1] != b.shape[-1]:
        raise ValueError(f"the inner lengths {a.shape[-1]} and {b.shape[-1]} differ")
    out = filled(ring, np.broadcast_shapes(a.shape[:-1], b.shape[:-1]), 0)
    _native.fold(ring, Operation.add, out, a.shape[-1:], a, b)
    return out


def equal(ring: Ring, a: Items, b: Items) -> NDArray[np.bool_]:
    out = np.empty(broadcast_shape(a, b), np.bool_)
    if ring._is_small:
        np.equal(a, b, out=out)
    else:
        _native.equal(ring, out, a, b)
    return out


def to_objects(ring: Ring, items: Items) -> NDArray[np.object_]:
    """The integer forms, as Python's integers."""
    numbers = _native.to_integers(ring, items)
    return np.fromiter(numbers, object, math.prod(items.shape)).reshape(items.shape)
