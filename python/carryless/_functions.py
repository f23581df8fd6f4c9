"""NumPy's functions on arrays. One that is not here raises TypeError, and so never mistakes the
integer forms for numbers.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _items, _linalg, _native, _unsupported
from ._array import FieldArray, items_of, wrap
from ._native import Element, Operation
from ._polynomial import Polynomial

if TYPE_CHECKING:
    from ._rings import Ring

_OURS = (FieldArray, Element)

# These only move the entries of their first argument about, or fill in zeros.
_REARRANGING = frozenset(
    """array_split broadcast_to copy delete diag diagonal expand_dims flip
    fliplr flipud hsplit moveaxis ravel repeat reshape roll split squeeze swapaxes
    take_along_axis tile transpose tril triu vsplit""".split()  # noqa: SIM905
)
_JOINING = frozenset(["column_stack", "concatenate", "hstack", "stack", "vstack"])
_DESCRIBING = frozenset(["ndim", "shape", "size"])
_OF_TRUTH = frozenset(["all", "any", "argwhere", "count_nonzero", "flatnonzero", "nonzero"])
_OF_FIRST_ARGUMENT = _REARRANGING | _JOINING | _DESCRIBING | _OF_TRUTH
_COPYING_PADS = ("edge", "reflect", "symmetric", "wrap")


def call(ring: Ring, function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    name = f"{function.__module__}.{function.__name__}".removeprefix("numpy.")
    options = dict(options)
    if name == "apply_along_axis":
        return _apply_along_axis(ring, *arguments, **options)
    if options.pop("out", None) is not None or options.pop("dtype", None) is not None:
        raise TypeError(f"np.{name} takes no out or dtype on elements of a field")
    if name in _OWN:
        return _OWN[name](ring, *arguments, **options)
    if name not in _OF_FIRST_ARGUMENT:
        raise _unsupported.error(name, ring)
    if not arguments:
        raise TypeError(f"np.{name} needs its elements as the first argument, with no keyword")
    first, *others = arguments
    if name in _JOINING and len(others) < 2:
        return wrap(ring, function([_values(ring, a) for a in first], *others, **options))
    if not isinstance(first, _OURS):
        return NotImplemented
    if name in _DESCRIBING:
        return function(items_of(ring, first), *others, **options)
    if name in _OF_TRUTH:
        return function(first != 0, *others, **options)
    if name in _REARRANGING:
        return _rearranged(function, ring, first, *others, **options)
    return NotImplemented


def _rearranged(function: Any, ring: Ring, a: Any, /, *others: Any, **options: Any) -> Any:
    if any(isinstance(other, _OURS) for other in (*others, *options.values())):
        raise TypeError(f"np.{function.__name__} takes elements only in its first argument")
    result = function(items_of(ring, a), *others, **options)
    return [wrap(ring, part) for part in result] if isinstance(result, list) else wrap(ring, result)


def _values(ring: Ring, value: Any) -> _items.Items:
    """The items of anything that can be stored in an array."""
    return items_of(ring, value if isinstance(value, _OURS) else ring(value))


def _append(ring: Ring, array: Any, values: Any, axis: int | None = None) -> Any:
    return wrap(ring, np.append(_values(ring, array), _values(ring, values), axis))


def _array_equal(ring: Ring, a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.all(np.equal(a, b)))


def _at_least(function: Any, _: Ring, *arrays: Any) -> Any:
    """Each argument is shaped by itself, so a plain one stays plain."""
    results = function(*(items_of(a.field, a) if isinstance(a, _OURS) else a for a in arrays))
    if len(arrays) == 1:
        return wrap(arrays[0].field, results)
    return type(results)(
        wrap(a.field, result) if isinstance(a, _OURS) else result
        for a, result in zip(arrays, results, strict=True)
    )


def _filled_like(value: int, ring: Ring, a: Any, *, order: Any = "K", shape: Any = None) -> Any:
    items = np.empty_like(items_of(ring, a), order=order, shape=shape)
    items[...] = _items.of_element(ring(value))
    return wrap(ring, items)


def _fold(by: Operation, ring: Ring, a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return wrap(ring, _items.fold(ring, by, items_of(ring, a), axis, keepdims))


def _accumulate(by: Operation, ring: Ring, a: Any, axis: int | None = None) -> Any:
    return wrap(ring, _items.accumulate(ring, by, np.atleast_1d(items_of(ring, a)), axis))


def _take(ring: Ring, a: Any, indices: Any, axis: int | None = None, **options: Any) -> Any:
    """NumPy's own would take `out` by position, and write items to it."""
    return _rearranged(np.take, ring, a, indices, axis, **options)


def _dot(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, _linalg.dot(ring, items_of(ring, a), items_of(ring, b)))


def _vdot(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, _linalg.dot(ring, items_of(ring, a).ravel(), items_of(ring, b).ravel()))


def _inner(ring: Ring, a: Any, b: Any) -> Any:
    return _dot(ring, a, np.swapaxes(b, -1, -2) if np.ndim(a) and np.ndim(b) > 1 else b)


def _outer(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, items_of(ring, a).reshape(-1, 1)) * wrap(ring, items_of(ring, b).ravel())


def _trace(ring: Ring, a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return wrap(ring, items_of(ring, a).diagonal(offset, axis1, axis2)).sum(-1)


def _convolve(ring: Ring, a: Any, v: Any, mode: str = "full") -> Any:
    a, v = (np.atleast_1d(items_of(ring, operand)) for operand in (a, v))
    if a.ndim > 1 or v.ndim > 1 or not a.size or not v.size:
        raise ValueError("np.convolve needs two arrays of one axis, neither of them empty")
    short, long = sorted((len(a), len(v)))
    spans = {
        "full": (0, long + short - 1),
        "same": ((short - 1) // 2, long),
        "valid": (short - 1, long - short + 1),
    }
    if mode not in spans:
        raise ValueError(f"mode must be 'full', 'same' or 'valid', not {mode!r}")
    start, length = spans[mode]
    product = Polynomial(wrap(ring, a)) * Polynomial(wrap(ring, v))
    out = _items.filled(ring, start + length, 0)
    product._inner.write(ring, out)
    return wrap(ring, out[start:])


def _where(ring: Ring, condition: Any, *choices: Any) -> Any:
    truth = condition != 0 if isinstance(condition, _OURS) else condition
    if not any(isinstance(choice, _OURS) for choice in choices):
        return np.where(truth, *choices)
    return wrap(ring, np.asarray(np.where(truth, *(_values(ring, choice) for choice in choices))))


def _kron(ring: Ring, a: Any, b: Any) -> Any:
    a, b = items_of(ring, a), items_of(ring, b)
    axes = max(a.ndim, b.ndim)
    a, b = (np.expand_dims(x, tuple(range(axes - x.ndim))) for x in (a, b))
    # Each axis of the result is one of a, and within each step of it one of b.
    spread = [np.expand_dims(x, tuple(range(gap, 2 * axes, 2))) for x, gap in ((a, 1), (b, 0))]
    product = _items.compute(_native.combine, ring, Operation.multiply, tuple(spread))
    return wrap(ring, product.reshape([m * n for m, n in zip(a.shape, b.shape, strict=True)]))


def _block(ring: Ring, arrays: Any) -> Any:
    def nested(part: Any) -> Any:
        if isinstance(part, tuple):
            raise TypeError("np.block arranges lists, and not tuples")
        return [nested(inner) for inner in part] if isinstance(part, list) else _values(ring, part)

    return wrap(ring, np.block(nested(arrays)))


def _insert(ring: Ring, arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    if isinstance(obj, _OURS):
        raise TypeError("np.insert takes plain integers for its places, and not elements")
    return wrap(ring, np.insert(_values(ring, arr), obj, _values(ring, values), axis))


def _pad(ring: Ring, array: Any, pad_width: Any, mode: Any = "constant", **options: Any) -> Any:
    if mode == "constant":
        options["constant_values"] = _values(ring, options.get("constant_values", 0))
    elif mode not in _COPYING_PADS or options.get("reflect_type", "even") != "even":
        modes = ", ".join(map(repr, _COPYING_PADS))
        raise TypeError(f"np.pad pads elements with a constant, or with copies of them: {modes}")
    return wrap(ring, np.pad(items_of(ring, array), pad_width, mode, **options))


def _unique(
    ring: Ring,
    ar: Any,
    return_index: Any = False,
    return_inverse: Any = False,
    return_counts: bool = False,
    axis: int | None = None,
) -> Any:
    """The order is that of the integer forms."""
    keys, distinct = items_of(ring, ar), None
    if not ring._is_small:
        # Big-endian encodings sort as the integers do. The key of an item is its place among them.
        encodings = np.frombuffer(ar.to_bytes(), f"V{ring.byte_length}")
        _, firsts, places = np.unique(encodings, return_index=True, return_inverse=True)
        keys, distinct = places.reshape(keys.shape), keys.ravel()[firsts]
    # With the counts NumPy sorts. Without them it hashes, which is a hundred times slower.
    found, *extras = np.unique(keys, return_index, return_inverse, True, axis)
    extras = extras if return_counts else extras[:-1]
    elements = wrap(ring, found if distinct is None else distinct[found])
    return (elements, *extras) if extras else elements


def _apply_along_axis(
    ring: Ring, /, func1d: Any, axis: int, arr: Any, *others: Any, **options: Any
) -> Any:
    """The function may give elements or arrays of any field, or plain values."""
    found: list[Ring | None] = []

    def on_items(line: _items.Items) -> Any:
        result = func1d(wrap(ring, line), *others, **options)
        if isinstance(result, list | tuple) and result and isinstance(result[0], _OURS):
            result = result[0].field(result)
        if not found:
            found.append(result.field if isinstance(result, _OURS) else None)
        if found[0] is None and isinstance(result, _OURS):
            raise TypeError("the function gave plain values first, and then elements")
        return result if found[0] is None else _values(found[0], result)

    results = np.apply_along_axis(on_items, axis, items_of(ring, arr))
    return results if found[0] is None else wrap(found[0], results)


def _of_matrix(function: Any, ring: Ring, a: Any) -> Any:
    return wrap(ring, function(ring, items_of(ring, a)))


def _matrix_power(ring: Ring, a: Any, n: Any) -> Any:
    return wrap(ring, _linalg.power(ring, items_of(ring, a), n))


def _matrix_rank(
    ring: Ring, A: Any, tol: Any = None, hermitian: bool = False, *, rtol: Any = None
) -> Any:
    if tol is not None or rtol is not None:
        raise TypeError("a rank over a field is exact, and takes no tolerance")
    return _linalg.rank(ring, items_of(ring, A))


def _solve(ring: Ring, a: Any, b: Any) -> Any:
    return wrap(ring, _linalg.solve(ring, items_of(ring, a), items_of(ring, b)))


_OWN: dict[str, Callable[..., Any]] = {
    "append": _append,
    "array_equal": _array_equal,
    "atleast_1d": partial(_at_least, np.atleast_1d),
    "atleast_2d": partial(_at_least, np.atleast_2d),
    "block": _block,
    "convolve": _convolve,
    "cumprod": partial(_accumulate, Operation.multiply),
    "cumsum": partial(_accumulate, Operation.add),
    "dot": _dot,
    "empty_like": partial(_filled_like, 0),
    "inner": _inner,
    "insert": _insert,
    "kron": _kron,
    "linalg.det": partial(_of_matrix, _linalg.determinant),
    "linalg.inv": partial(_of_matrix, _linalg.inverse),
    "linalg.matrix_power": _matrix_power,
    "linalg.matrix_rank": _matrix_rank,
    "linalg.solve": _solve,
    "ones_like": partial(_filled_like, 1),
    "outer": _outer,
    "pad": _pad,
    "prod": partial(_fold, Operation.multiply),
    "sum": partial(_fold, Operation.add),
    "take": _take,
    "trace": _trace,
    "unique": _unique,
    "vdot": _vdot,
    "where": _where,
    "zeros_like": partial(_filled_like, 0),
}
