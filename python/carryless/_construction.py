"""The ways to make an array."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _items, _native
from ._arguments import Buffer, Seed, checked_seed, is_galois_array, random_key
from ._array import FieldArray, items_of, wrap
from ._items import Items

if TYPE_CHECKING:
    from ._native import Element
    from ._rings import Ring, Shape

_SEQUENCES = (list, tuple, range, np.ndarray, FieldArray)
_MOST_AXES = 32


def filled(ring: Ring, shape: Shape, value: int) -> FieldArray:
    return _typed(ring, _items.filled(ring, shape, value))


def random(ring: Ring, shape: Shape, low: int, high: int, seed: Seed) -> FieldArray:
    if seed is not None and ring._is_small:
        # These are the values that galois draws.
        generator = np.random.default_rng(checked_seed(seed))
        return _typed(ring, generator.integers(low, high, shape, _items.dtype(ring)))
    out = _empty(ring, shape)
    _native.random(ring, out, random_key(seed), low, high - low - 1)
    return _typed(ring, out)


def from_bytes(ring: Ring, data: Buffer, byteorder: str, shape: Shape) -> FieldArray:
    view, length = memoryview(data), ring.byte_length
    if view.nbytes % length:
        raise ValueError(f"{view.nbytes} bytes are not a whole number of elements of {length}")
    encoded = np.frombuffer(view if view.c_contiguous else view.tobytes(), f"V{length}")
    encoded = encoded.reshape(shape)
    out = _empty(ring, encoded.shape)
    _native.decode(ring, out, encoded, byteorder)
    return _typed(ring, out)


def from_values(ring: Ring, values: Any) -> FieldArray:
    if isinstance(values, FieldArray):
        return _typed(ring, items_of(ring, values).copy())
    if isinstance(values, bytes | bytearray | memoryview):
        raise TypeError("bytes need an order and a shape; use from_bytes")
    if not isinstance(values, _SEQUENCES):
        return ring._element(values)  # type: ignore[return-value]
    out = _empty(ring, _shape_of(values))
    _fill(ring, out, values)
    return _typed(ring, out)


def from_coefficients(ring: Ring, values: Any, *, constant_last: bool) -> FieldArray:
    """The coefficients lie along the last axis."""
    subfield, m = ring.prime_subfield, ring.degree
    given = items_of(subfield, values if isinstance(values, FieldArray) else subfield(values))
    if not given.ndim or given.shape[-1] > m or (constant_last and given.shape[-1] < m):
        raise ValueError(
            f"an element of {ring!r} has {m} coefficients, which go along the last axis; "
            f"the array has shape {given.shape}"
        )
    coefficients = _items.filled(subfield, (*given.shape[:-1], m), 0)
    coefficients[..., : given.shape[-1]] = given[..., ::-1] if constant_last else given
    if m == 1:
        return _typed(ring, coefficients[..., 0])
    if ring.characteristic >= 2**64:
        # An item is those of its coefficients, one after another.
        return _typed(ring, coefficients.view(_items.dtype(ring))[..., 0])
    out = _empty(ring, given.shape[:-1])
    _native.from_coefficients(ring, out, coefficients)
    return _typed(ring, out)


def vandermonde(ring: Ring, element: Element, rows: int, columns: int) -> FieldArray:
    """Row i is the powers of element**i. Each step doubles the columns that are filled."""
    matrix = filled(ring, (rows, columns), 1)
    if not matrix.size:
        return matrix
    powers, done = (element ** np.arange(rows)).reshape(rows, 1), 1
    while done < columns:
        matrix[:, done : 2 * done] = matrix[:, : min(done, columns - done)] * powers
        powers, done = powers.square(), 2 * done
    return matrix


def _typed(ring: Ring, items: Items) -> FieldArray:
    array: FieldArray = wrap(ring, items)
    return array


def _empty(ring: Ring, shape: Any) -> Items:
    return np.empty(shape, _items.dtype(ring))


def _shape_of(values: Any) -> tuple[int, ...]:
    """The shape that the first entry at each depth implies."""
    shape: list[int] = []
    while isinstance(values, list | tuple | range):
        if len(shape) == _MOST_AXES:
            raise ValueError(f"an array has at most {_MOST_AXES} axes")
        try:
            shape.append(len(values))
        except OverflowError:
            raise ValueError("array is too big") from None
        values = values[0] if values else None
    return (*shape, *(values.shape if _is_array(values) else ()))


def _fill(ring: Ring, out: Items, values: Any) -> None:
    if isinstance(values, np.ndarray | FieldArray) and values.shape != out.shape:
        raise _ragged()
    if isinstance(values, FieldArray):
        out[...] = items_of(ring, values)
    elif isinstance(values, np.ndarray):
        if is_galois_array(values):
            _check_modulus(ring, type(values))
            values = values.view(np.ndarray)
        if values.dtype.kind in "OU" or not values.size:
            _native.pack(ring, out, values.flat)
        elif type(values) is np.ndarray and _holds_encodings(ring, values):
            _native.decode(ring, out, values, "little")
        else:
            _native.read_integers(ring, out, _items.integers(values, "an element"))
    elif out.ndim > 1 and _is_row(values, len(out)) and any(map(_is_array, values)):
        for row, value in zip(out, values, strict=True):
            _fill(ring, row, value)
    else:
        leaves: Iterable[Any] = (values,)
        for length in out.shape:
            leaves = itertools.chain.from_iterable(_checked_rows(leaves, length))
        _native.pack(ring, out, leaves)


def _holds_encodings(ring: Ring, integers: Items) -> bool:
    """Whether the bytes of each integer are the little-endian encoding of its element."""
    return (
        ring._is_small
        and integers.dtype.str[1:] == f"u{ring.byte_length}"
        and integers.dtype.isnative
    )


def _check_modulus(ring: Ring, field: Any) -> None:
    same_modulus = ring.degree == 1 or int(field.irreducible_poly) == int(ring.modulus)
    if field.order != ring.order or not same_modulus:
        raise TypeError(
            f"the array is of {field.name} modulo {field.irreducible_poly}, and not of {ring!r}; "
            "give GF that irreducible_poly"
        )


def _checked_rows(rows: Iterable[Any], length: int) -> Iterator[Any]:
    for row in rows:
        if not _is_row(row, length):
            raise _ragged()
        yield row


def _is_row(value: object, length: int) -> bool:
    return isinstance(value, _SEQUENCES) and len(value) == length


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray | FieldArray)


def _ragged() -> ValueError:
    return ValueError("the rows of an array must all have one length")
