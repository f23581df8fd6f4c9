"""NumPy's functions. Products, linear algebra and transforms go to the native kernels. A few are
refused, and NumPy runs the rest itself, by way of the ufuncs.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.linalg import LinAlgError

from .. import _linalg, _native
from .._items import Items
from . import _checks, _forms, _values
from ._forms import DType, Field, from_items, items, require

if TYPE_CHECKING:
    from ._array import FieldArray


def call(this: FieldArray, function: Any, types: Any, arguments: Any, options: Any) -> Any:
    """`this` is the operand that NumPy chose."""
    field = type(this)
    if own := _OWN.get(function):
        return own(field, *arguments, **options)
    if function in _REFUSED:
        raise refusal(field, function.__name__)
    if function is np.insert and len(arguments) > 2:
        arguments = (*arguments[:2], _values.read(field, arguments[2]), *arguments[3:])
    result = np.ndarray.__array_function__(this, function, types, arguments, options)
    return as_elements(this, result) if function in _LOSING_THE_FIELD else result


def refusal(field: Field, name: str) -> NotImplementedError:
    return NotImplementedError(
        f"np.{name} is not an operation of {field.name}; for the integer forms, "
        "use a.view(np.ndarray)"
    )


def as_elements(like: FieldArray, result: Any) -> FieldArray:
    if isinstance(result, np.ndarray):
        return _forms.trusted(type(like), result)
    return type(like)(result, like.dtype)


def _product_dtype(field: Field, a: FieldArray, b: FieldArray) -> DType:
    """That of `a`, but in a prime field galois takes the narrower of the two."""
    dtypes: list[Any] = [b.dtype, a.dtype]
    is_left = a.dtype == b.dtype or not field.is_prime_field
    dtype: DType = a.dtype if is_left else min(dtypes, key=lambda kind: np.iinfo(kind).max)
    return dtype


def _product(
    kernel: Callable[[Any, Items, Items], Items], field: Field, a: Any, b: Any, out: Any = None
) -> FieldArray:
    require(field, a, b)
    values = kernel(field._ring, items(field, a), items(field, b))
    result = from_items(field, values, _product_dtype(field, a, b))
    if out is not None:
        if out.shape != result.shape:
            raise ValueError(f"the result has shape {result.shape}, and out has {out.shape}")
        out[...] = result
    return result


def matmul(field: Field, a: Any, b: Any) -> FieldArray:
    return _product(_linalg.matmul, field, a, b)


def _dot(field: Field, a: Any, b: Any, out: Any = None) -> FieldArray:
    return _product(_linalg.dot, field, a, b, out)


def _vdot(field: Field, a: Any, b: Any) -> FieldArray:
    require(field, a, b)
    return _dot(field, a.ravel(), b.ravel())


def _inner(field: Field, a: Any, b: Any) -> FieldArray:
    require(field, a, b)
    if not a.ndim or b.ndim < 2:
        return _dot(field, a, b)
    if a.ndim > 1 and field.is_extension_field:
        raise ValueError(
            f"over {field.name}, galois's np.inner of two matrices is not NumPy's; "
            "write (a * b).sum(axis=-1) for the one, or a @ b.T for the other"
        )
    return _dot(field, a, b.swapaxes(-1, -2))


def _outer(field: Field, a: Any, b: Any, out: Any = None) -> FieldArray:
    require(field, a, b)
    return _dot(field, a.reshape(-1, 1), b.reshape(1, -1), out)


def _kron(field: Field, a: Any, b: Any) -> FieldArray:
    require(field, a, b)
    axes = max(a.ndim, b.ndim)
    a, b = (np.expand_dims(c, tuple(range(axes - c.ndim))) for c in (a, b))
    # Each axis of the result is one of a and then one of b.
    a_apart = np.expand_dims(a, tuple(range(1, 2 * axes, 2)))
    b_apart = np.expand_dims(b, tuple(range(0, 2 * axes, 2)))
    shape = tuple(map(math.prod, zip(a.shape, b.shape, strict=True)))
    result: FieldArray = (a_apart * b_apart).reshape(shape)
    return result


def _convolve(field: Field, a: Any, b: Any, mode: str = "full") -> FieldArray:
    require(field, a, b)
    _checks.one_of(("full",), mode=mode)
    if a.ndim != 1 or b.ndim != 1 or not a.size or not b.size:
        raise ValueError(f"np.convolve takes two rows of elements, not {a.shape} and {b.shape}")
    ring = field._ring
    f, g = (_native.Polynomial.from_items(ring, items(field, c)) for c in (a, b))
    product, out = f.mul(g), np.zeros(a.size + b.size - 1, field._item_dtype)
    product.write(ring, out[: product.length()])
    return from_items(field, out, a.dtype)


def _transform(*, is_inverse: bool) -> Callable[..., FieldArray]:
    def transform(field: Field, x: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Any:
        require(field, x)
        _checks.one_of((None, "backward", "forward"), norm=norm)
        if x.ndim != 1 or axis != -1:
            raise ValueError(f"a transform takes one row, and no axis; the shape is {x.shape}")
        size = x.size if n is None else n
        root = field._element(int(field.primitive_root_of_unity(size)))
        padded = np.zeros(size, field._item_dtype)
        padded[: x.size] = items(field, x[:size])
        result = from_items(field, _native.ntt(field._ring, padded, root, is_inverse), x.dtype)
        if norm != "forward":
            return result
        # The division by the size moves from the inverse transform to the forward one.
        scale = field(size % field.characteristic)
        return result * scale if is_inverse else result / scale

    return transform


def matrix(array: FieldArray) -> Items:
    """The items of an array that must have two axes."""
    if array.ndim != 2:
        raise ValueError(f"a matrix has two axes, and this array has shape {array.shape}")
    return items(type(array), array)


def _square(field: Field, a: Any) -> Items:
    require(field, a)
    if a.ndim != 2 or a.shape[0] != a.shape[1]:
        raise LinAlgError(f"the matrix must be square, and has shape {a.shape}")
    return items(field, a)


def _determinant(field: Field, a: Any) -> FieldArray:
    value = _linalg.determinant(field._ring, _square(field, a))
    # galois keeps the dtype only where it has a closed formula.
    return from_items(field, value, a.dtype if len(a) in (2, 3) else None)


def _rank(field: Field, a: Any) -> int:
    require(field, a)
    return int(_linalg.rank(field._ring, matrix(a)))


def _inverse(field: Field, a: Any) -> FieldArray:
    return from_items(field, _linalg.inverse(field._ring, _square(field, a)), a.dtype)


def _solve(field: Field, a: Any, b: Any) -> FieldArray:
    require(field, a, b)
    _square(field, a)
    if b.ndim not in (1, 2):
        raise LinAlgError(f"the right side must have one axis or two, and has shape {b.shape}")
    return _product(_linalg.solve, field, a, b)


_OWN: dict[Any, Callable[..., Any]] = {
    np.convolve: _convolve,
    np.dot: _dot,
    np.fft.fft: _transform(is_inverse=False),
    np.fft.ifft: _transform(is_inverse=True),
    np.inner: _inner,
    np.kron: _kron,
    np.linalg.det: _determinant,
    np.linalg.inv: _inverse,
    np.linalg.matrix_rank: _rank,
    np.linalg.solve: _solve,
    np.outer: _outer,
    np.vdot: _vdot,
}
_LOSING_THE_FIELD = {np.broadcast_to, np.concatenate, np.trace}
_REFUSED = {
    *(np.angle, np.imag, np.real, np.around, np.fix, np.round, np.packbits, np.unpackbits),
    *(np.cross, np.gradient, np.i0, np.sinc, np.unwrap, np.emath.logn),
    *(vars(np)[name] for name in ("trapezoid", "trapz") if name in vars(np)),
}
