"""NumPy's ufuncs. Those of arithmetic go to the native kernels, a few are refused, and the rest act
on the integer forms.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _items, _native
from .. import _ufuncs as _native_ufuncs
from .._items import Items
from .._native import Operation
from . import _forms, _functions, _logarithms
from ._forms import Array, Field, Plain, from_items, items, plain, require

if TYPE_CHECKING:
    from ._array import FieldArray

_BINARY: dict[np.ufunc, Operation] = {
    np.add: Operation.add,
    np.subtract: Operation.subtract,
    np.multiply: Operation.multiply,
    np.true_divide: Operation.divide,
    np.floor_divide: Operation.divide,
}
_ON_ELEMENTS: dict[np.ufunc, Callable[..., Any]] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.true_divide: operator.truediv,
    np.floor_divide: operator.truediv,
    np.power: operator.pow,
    np.negative: operator.neg,
    np.reciprocal: _native.Element.inverse,
    np.square: _native.Element.square,
}
_OF_THE_FIELD = {*_ON_ELEMENTS, np.sqrt, np.log, np.matmul, np.remainder, np.divmod}
_BITWISE = {np.bitwise_and, np.bitwise_or, np.bitwise_xor}
_GIVING_ELEMENTS = {*_BITWISE, np.left_shift, np.right_shift, np.positive}
_REFUSED = {
    *(
        f"{arc}{name}{h}"
        for arc in ("", "arc")
        for name in ("sin", "cos", "tan")
        for h in ("", "h")
    ),
    *("arctan2", "hypot", "degrees", "radians", "deg2rad", "rad2deg"),
    *("exp", "exp2", "expm1", "log2", "log10", "logaddexp", "logaddexp2"),
    *("ceil", "floor", "rint", "trunc", "fmax", "fmin", "fmod", "modf", "invert"),
}


def call(
    this: FieldArray, ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    """`this` is the operand that NumPy chose. The result has its field and its dtype."""
    field = type(this)
    if ufunc not in _OF_THE_FIELD:
        return _on_integer_forms(this, ufunc, method, inputs, options)
    if method == "outer" and ufunc.nin == 2:
        a, b = inputs
        widened = a.reshape(a.shape + (1,) * np.ndim(b)) if isinstance(a, np.ndarray) else a
        inputs, method = (widened, b), "__call__"
    targets = options.pop("out", ())
    if method == "at" and ufunc in _ON_ELEMENTS:
        return _at(field, ufunc, *inputs)
    if method == "__call__":
        results = _called(this, ufunc, inputs)
    elif ufunc in _BINARY:
        results = (_along_axis(this, ufunc, method, inputs, options),)
    else:
        raise ValueError(f"np.{ufunc.__name__}.{method} is not an operation of {field.name}")
    if targets:
        chosen = options.get("where", True) if method == "__call__" else True
        results = tuple(
            result if target is None else _store(result, target, chosen)
            for result, target in zip(results, targets, strict=True)
        )
    return results if ufunc.nout > 1 else results[0]


def combine(field: Field, operation: Operation, a: Plain, b: Plain) -> Items:
    return _native.combined(field._ring, operation, items(field, a), items(field, b))


def _store(result: Any, target: Plain, where: Any) -> Any:
    """As in galois, what comes back is a copy of `target`."""
    if not isinstance(result, Array):
        np.copyto(plain(target), result, "unsafe", where)
        return target
    if isinstance(target, Array):
        require(type(result), target)  # type: ignore[arg-type]
    np.copyto(plain(target), plain(result), "unsafe", where)
    return plain(target).astype(result.dtype).view(Array).view(type(result))


def _called(this: FieldArray, ufunc: np.ufunc, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    field = type(this)
    if ufunc is np.matmul:
        return (_functions.matmul(field, *inputs),)
    _check_operands(field, ufunc, inputs)
    if ufunc is np.log:
        logarithm = _logarithms.log(inputs[0], None)
        is_numpy = isinstance(logarithm, int) and field._mode != "python-calculate"
        return (np.int64(logarithm) if is_numpy else logarithm,)
    if ufunc is np.remainder or ufunc is np.divmod:
        zeros = _forms.trusted(field, np.zeros(np.broadcast(*inputs).shape, this.dtype))
        return (zeros,) if ufunc is np.remainder else (inputs[0] / inputs[1], zeros)
    has_default_dtype = ufunc is np.sqrt and field._order % 4 == 1
    result = _elementwise(field, ufunc, inputs[0], inputs[-1])
    found = from_items(field, result, None if has_default_dtype else this.dtype)
    return (_forms.laid_out_as(found, *inputs) if found.ndim > 1 else found,)


def _check_operands(field: Field, ufunc: np.ufunc, operands: tuple[Any, ...]) -> None:
    a, b = operands[0], operands[-1]
    if ufunc is np.multiply and not isinstance(a, field):
        a, b = b, a
    if ufunc is not np.power and (ufunc is not np.multiply or isinstance(b, Array)):
        return require(field, a, b)
    require(field, a)
    role = "an exponent" if ufunc is np.power else "a factor that is no element"
    if isinstance(b, Array) or not isinstance(b, int | np.integer | np.ndarray):
        raise TypeError(
            f"{role} must be an integer or a plain array of them, not {type(b).__name__}"
        )
    if isinstance(b, np.ndarray) and b.dtype.kind not in (
        "iuO" if field._dtype.hasobject else "iu"
    ):
        raise ValueError(f"{role} must have an integer dtype, not {b.dtype}")


def _elementwise(field: Field, ufunc: np.ufunc, a: Any, b: Any) -> Items:
    ring = field._ring
    if ufunc is np.multiply and not (isinstance(a, field) and isinstance(b, field)):
        elements, counts = (a, b) if isinstance(a, field) else (b, a)
        # A count modulo p is an element of GF(p), whose integer form is the same in the field.
        if not isinstance(counts, np.ndarray):
            residues = np.array(int(counts) % ring.characteristic, field._dtype)
        elif field._dtype.hasobject:
            residues = np.asarray(counts.astype(object) % ring.characteristic, object)
        else:
            wide = counts.astype(f"{counts.dtype.kind}8", copy=False)
            residues = np.asarray(wide % wide.dtype.type(ring.characteristic))
        return combine(field, Operation.multiply, elements, residues)
    if ufunc in _BINARY:
        return combine(field, _BINARY[ufunc], a, b)
    if ufunc is np.negative:
        return combine(field, Operation.subtract, np.zeros((), field._dtype), a)
    operand = items(field, a)
    if ufunc is np.power:
        return _native_ufuncs.power(ring, operand, b, None)
    operation = getattr(Operation, ufunc.__name__)
    try:
        return _items.compute(_native.transform, ring, operation, (operand,), 0)
    except ValueError:
        raise ArithmeticError(f"an element has no square root in {field.name}") from None


def _along_axis(
    this: FieldArray, ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]
) -> FieldArray:
    field, array = type(this), inputs[0]
    require(field, array)
    options.pop("dtype", None)
    axis, operation = options.get("axis", 0), _BINARY[ufunc]
    is_plain = options.get("where", True) is True and options.get("initial") is None
    if is_plain and ufunc in (np.add, np.multiply):
        ring, operand = field._ring, items(field, array)
        if method == "reduce":
            folded = _items.fold(ring, operation, operand, axis, options.get("keepdims", False))
            return from_items(field, folded, this.dtype)
        if method == "accumulate" and isinstance(axis, int) and array.ndim:
            return from_items(field, _items.accumulate(ring, operation, operand, axis), this.dtype)
    if options.get("initial") is not None:
        options["initial"] = int(field(options["initial"]))
    elif method == "reduce" and ufunc in (np.add, np.multiply):
        options["initial"] = ufunc.identity
    one_by_one = getattr(_one_by_one(field, ufunc, has_count=False), method)
    forms = one_by_one(plain(array).astype(object), *inputs[1:], **options)
    return _forms.trusted(field, np.asarray(forms, object).astype(this.dtype))


def _at(field: Field, ufunc: np.ufunc, array: Any, indices: Any, *others: Any) -> None:
    _check_operands(field, ufunc, (array, *others))
    require(field, array)
    has_count = any(not isinstance(other, field) for other in others)
    operands = [np.asarray(other).astype(object) for other in others]
    _one_by_one(field, ufunc, has_count=has_count).at(plain(array), indices, *operands)


def _one_by_one(field: Field, ufunc: np.ufunc, *, has_count: bool) -> Any:
    """A ufunc on integer forms that works on one native element at a time, for the methods of
    ufuncs that have no kernel. With `has_count` its second operand is a plain integer.
    """
    operation, element = _ON_ELEMENTS[ufunc], field._element

    def apply(first: int, *rest: int) -> int:
        return int(operation(element(first), *(rest if has_count else map(element, rest))))

    # Naming an identity, even None, tells NumPy that the order of the operands does not matter.
    freedom: Any = {"identity": None} if ufunc in (np.add, np.multiply) else {}
    return np.frompyfunc(apply, ufunc.nin, 1, **freedom)


def _on_integer_forms(
    this: FieldArray, ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    field = type(this)
    if ufunc.__name__ in _REFUSED:
        raise _functions.refusal(field, ufunc.__name__)

    def stripped(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(plain(value) if isinstance(value, field) else value for value in values)

    if ufunc in _BITWISE and method in ("__call__", "outer"):
        options["casting"] = "unsafe"
    if "out" in options:
        options["out"] = stripped(options["out"])
    general: Any = np.ndarray.__array_ufunc__
    result = general(this, ufunc, method, *stripped(inputs), **options)
    if ufunc not in _GIVING_ELEMENTS or result is None or result is NotImplemented:
        return result
    return _functions.as_elements(this, result)
