"""NumPy's ufuncs on elements and arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _items, _linalg, _native, _unsupported
from ._array import FieldArray, items_of, wrap
from ._items import Items, compute
from ._native import Element, Operation

if TYPE_CHECKING:
    from ._rings import Ring

_OURS = (FieldArray, Element)
_ALIASES = {"floor_divide": "divide", "true_divide": "divide"}


def call(ufunc: np.ufunc, method: str, *inputs: Any, out: Any = None, **options: Any) -> Any:
    (target,) = out[:1] if out else (None,)
    ring = next((value.field for value in (*inputs, target) if isinstance(value, _OURS)), None)
    if ring is None:
        return NotImplemented
    name = _ALIASES.get(ufunc.__name__, ufunc.__name__)
    if method == "outer" and name != "matmul":
        inputs, method = outer_operands(*inputs), "__call__"
    if method == "__call__" and name in ("equal", "not_equal") and not options:
        answers = _equal(ring, *inputs)
        if name == "not_equal":
            np.logical_not(answers, out=answers)
        if target is not None:
            np.copyto(target, answers)
        return answers[()] if target is None else target

    if target is not None and not isinstance(target, FieldArray):
        raise TypeError(f"out must be an array of {ring!r}, not {type(target).__name__}")
    into = None if target is None else items_of(ring, target)
    result = None
    if method == "__call__":
        _refuse(options)
        result = _elementwise(ring, name, inputs, into)
    elif name in ("add", "multiply"):
        result = _along_axis(ring, name, method, inputs[0], options)
    if result is None:
        raise _unsupported.error(name if method == "__call__" else f"{name}.{method}", ring)
    if into is None:
        return wrap(ring, result)
    if result is not into:
        if result.shape != into.shape:
            raise ValueError(f"the result has shape {result.shape}, and out has {into.shape}")
        into[...] = result
    return target


def outer_operands(a: Any, b: Any) -> tuple[Any, Any]:
    """The operands, shaped so that each entry of the first meets each of the second."""
    if isinstance(a, Element):
        return a, b
    a = a if isinstance(a, FieldArray) else np.asarray(a)
    return a.reshape(a.shape + (1,) * np.ndim(b)), b


def _refuse(options: dict[str, Any]) -> None:
    for name, value in options.items():
        if value is not None:
            raise TypeError(f"the argument {name!r} is not supported on elements of a field")


def _along_axis(
    ring: Ring, name: str, method: str, operand: Any, options: dict[str, Any]
) -> Items | None:
    axis, keepdims = options.pop("axis", 0), options.pop("keepdims", False)
    _refuse(options)
    if method == "reduce":
        return _items.fold(ring, getattr(Operation, name), items_of(ring, operand), axis, keepdims)
    if method == "accumulate":
        items = items_of(ring, operand)
        if axis is None and items.ndim != 1:
            raise ValueError(f"np.{name}.accumulate goes along exactly one axis")
        return _items.accumulate(ring, getattr(Operation, name), items, axis)
    return None


def _elementwise(ring: Ring, name: str, inputs: tuple[Any, ...], out: Items | None) -> Items | None:
    a, b = inputs[0], inputs[-1]
    if name == "multiply" and not (isinstance(a, _OURS) and isinstance(b, _OURS)):
        return _multiple(ring, a, b, out) if isinstance(a, _OURS) else _multiple(ring, b, a, out)
    if name in ("add", "subtract", "multiply", "divide"):
        operands = items_of(ring, a), items_of(ring, b)
        return compute(_native.combine, ring, getattr(Operation, name), operands, out=out)
    if name in ("square", "reciprocal", "sqrt"):
        operation = getattr(Operation, name)
        return compute(_native.transform, ring, operation, (items_of(ring, a),), 0, out=out)
    if name in ("negative", "positive"):
        return _elementwise(ring, "add" if name == "positive" else "subtract", (ring(0), a), out)
    if name == "power":
        return power(ring, items_of(ring, a), b, out)
    if name == "matmul":
        return _linalg.matmul(ring, items_of(ring, a), items_of(ring, b))
    return None


def _multiple(ring: Ring, a: Any, count: object, out: Items | None) -> Items | None:
    """Repeated addition."""
    if isinstance(count, int | np.integer):
        return _elementwise(ring, "multiply", (a, ring(int(count) % ring.characteristic)), out)
    if not isinstance(count, np.ndarray):
        raise TypeError(
            f"a factor is an element, an integer or an array, not {type(count).__name__}"
        )
    operands = items_of(ring, a), _items.integers(count, "a factor")
    return compute(_native.combine_with_integers, ring, Operation.multiply, operands, out=out)


def power(ring: Ring, base: Items, exponent: object, out: Items | None) -> Items:
    if isinstance(exponent, _OURS):
        raise TypeError("an exponent must be an integer, and not an element")
    if not isinstance(exponent, int | np.integer):
        operands = base, _items.integers(exponent, "an exponent")
        return compute(_native.combine_with_integers, ring, Operation.power, operands, out=out)
    magnitude = abs(int(exponent))
    # A large field shortens its exponents itself. This one stays above 0, for the powers of zero.
    if ring._is_small and magnitude >= ring.order and hasattr(ring, "irreducible_poly"):
        magnitude = (magnitude - 1) % (ring.order - 1) + 1
    signed = -magnitude if exponent < 0 else magnitude
    return compute(_native.transform, ring, Operation.power, (base,), signed, out=out)


def _equal(ring: Ring, a: Any, b: Any) -> Items:
    """As in galois, integers are compared with the integer forms."""
    a, b = (a, b) if isinstance(a, _OURS) else (b, a)
    items = items_of(ring, a)
    if not isinstance(b, _OURS):
        try:
            b = ring(b)
        except ValueError:
            # Some are out of range, and so equal to nothing.
            if isinstance(b, int | np.integer):
                return np.zeros(items.shape, np.bool_)
            if ring._is_small and isinstance(b, np.ndarray) and b.dtype.kind in "iu":
                return np.asarray(items == b)
            return np.asarray(_items.to_objects(ring, items) == np.array(b, dtype=object))
    return _items.equal(ring, items, items_of(ring, b))
