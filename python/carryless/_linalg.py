"""Linear algebra on items. As in NumPy, the last two axes are a matrix and any others a stack."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.linalg import LinAlgError

from . import _items, _native
from ._arguments import bounded, integer
from ._items import Items

if TYPE_CHECKING:
    from ._rings import Ring

# In a stack, products with fewer terms are made faster all at once, as sums along an axis.
_LEAST_STACKED_TERMS = 1 << 12
# Products with fewer terms gain from being joined, if they share a factor.
_LEAST_UNJOINED_TERMS = 1 << 20
# A factor with fewer columns than this does not fill the kernels' vectors.
_NARROW = 32


def dot(ring: Ring, a: Items, b: Items) -> Items:
    if not a.ndim or not b.ndim:
        return _items.compute(_native.combine, ring, _native.Operation.multiply, (a, b))
    if a.ndim > 1 and b.ndim == 2:
        return matmul(ring, a, b)
    columns = b.swapaxes(-1, -2) if b.ndim > 1 else b
    return _items.inner(ring, np.expand_dims(a, tuple(range(-b.ndim, -1))), columns)


def matmul(ring: Ring, a: Items, b: Items) -> Items:
    if not a.ndim or not b.ndim:
        raise ValueError("@ needs arrays, and not elements")
    if a.ndim == 1 or b.ndim == 1:
        return dot(ring, a, b)
    (rows, depth), (length, columns) = a.shape[-2:], b.shape[-2:]
    if depth != length:
        raise ValueError(f"the inner lengths {depth} and {length} differ")
    stack, stacked = _stacked(a, b)
    if stack and rows * depth * columns < _LEAST_UNJOINED_TERMS and depth and math.prod(stack):
        # Beside one matrix, a stack of small ones is the rows or the columns of one large one.
        if b.ndim == 2:
            flat = a.reshape(math.prod(stack) * rows, depth)
            return matmul(ring, flat, b).reshape(*stack, rows, columns)
        if a.ndim == 2:
            return matmul(ring, b.swapaxes(-1, -2), a.T).swapaxes(-1, -2).copy()
    if not _suits_kernels(ring, rows, depth, columns) or (
        stack and rows * depth * columns < _LEAST_STACKED_TERMS
    ):
        return _items.inner(ring, a[..., :, None, :], b.swapaxes(-1, -2)[..., None, :, :])
    out, (a, b) = np.empty((*stack, rows, columns), a.dtype), stacked
    for place in _places(stack):
        if columns < min(rows, _NARROW):
            _native.matrix_product(ring, out[place].T, b[place].T, a[place].T)
        else:
            _native.matrix_product(ring, out[place], a[place], b[place])
    return out


def _suits_kernels(ring: Ring, rows: int, depth: int, columns: int) -> bool:
    """Otherwise sums along an axis are faster, as they copy no matrix and pad no row."""
    if max(rows, columns) < 8 and depth > 64:
        return False
    has_quick_start = (
        ring._is_small if ring.degree == 1 else ring.characteristic == 2 and ring.degree <= 16
    )
    return min(rows, depth, columns) >= (2 if has_quick_start else 12)


def inverse(ring: Ring, a: Items) -> Items:
    return _for_each(lambda m: _native.matrix_inverse(ring, m), _square(a), a)


def power(ring: Ring, a: Items, exponent: Any) -> Items:
    exponent = integer(exponent, "the exponent")
    return _for_each(lambda m: _native.matrix_power(ring, m, exponent), _square(a), a)


def determinant(ring: Ring, a: Items) -> Items:
    _square(a)
    return _for_each(lambda m: _native.determinant(ring, m), (1, 1), a)[..., 0, 0]


def solve(ring: Ring, a: Items, b: Items) -> Items:
    size, _ = _square(a)
    sides = b[:, None] if b.ndim == 1 else b
    if sides.shape[-2:-1] != (size,):
        raise LinAlgError(f"the matrix has {size} rows, and the right side has shape {b.shape}")
    solutions = _for_each(lambda m, c: _native.solve(ring, m, c), sides.shape[-2:], a, sides)
    return solutions[..., 0] if b.ndim == 1 else solutions


def rank(ring: Ring, a: Items) -> Any:
    # Rows are padded to whole words, so they are taken along the longer side.
    a = np.atleast_2d(a)
    wide = a.swapaxes(-1, -2) if a.shape[-2] > a.shape[-1] else a
    ranks = [_native.rank(ring, wide[place]) for place in _places(a.shape[:-2])]
    return ranks[0] if a.ndim == 2 else np.array(ranks, np.intp).reshape(a.shape[:-2])


def row_reduce(ring: Ring, a: Items, ncols: Any, eye: str) -> Items:
    width = matrix(a).shape[1]
    limit = width if ncols is None else bounded(ncols, "ncols", 0, width)
    if eye == "left":
        return _native.row_reduce(ring, a, limit)
    if eye == "right":
        return _native.row_reduce(ring, a[::-1, ::-1], limit)[::-1, ::-1].copy()
    raise ValueError(f"eye must be 'left' or 'right', not {eye!r}")


def plu(ring: Ring, a: Items) -> tuple[Items, Items, Items]:
    order, lower, upper = _native.plu(ring, matrix(a))
    permutation = _items.filled(ring, lower.shape, 0)
    permutation[order, np.arange(len(order))] = _items.of_element(ring(1))
    return permutation, lower, upper


def matrix(a: Items) -> Items:
    """The same items, once they are seen to have two axes."""
    if a.ndim != 2:
        raise LinAlgError(f"a matrix has two axes, and this array has shape {a.shape}")
    return a


def _square(a: Items) -> tuple[int, ...]:
    """The shape of each matrix, which must be square."""
    if a.ndim < 2 or a.shape[-1] != a.shape[-2]:
        raise LinAlgError(f"the matrix must be square, and has shape {a.shape}")
    return a.shape[-2:]


def _stacked(*operands: Items) -> tuple[tuple[int, ...], tuple[Items, ...]]:
    """The shape of the stack that all are broadcast to, and each in that stack."""
    if all(a.ndim == 2 for a in operands):
        return (), operands
    stack = np.broadcast_shapes(*(a.shape[:-2] for a in operands))
    return stack, tuple(np.broadcast_to(a, stack + a.shape[-2:]) for a in operands)


def _places(stack: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
    """NumPy would list the indices of every axis first, even if another has none."""
    return np.ndindex(stack) if all(stack) else ()


def _for_each(function: Callable[..., Items], shape: tuple[int, ...], *operands: Items) -> Items:
    """Applies to each place in the stack a function that gives a matrix of `shape`."""
    stack, operands = _stacked(*operands)
    if not stack:
        return function(*operands)
    out = np.empty(stack + shape, operands[0].dtype)
    for place in _places(stack) if out.size else ():
        out[place] = function(*(a[place] for a in operands))
    return out
