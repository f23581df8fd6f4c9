"""Arrays of integer forms, as galois holds elements, to and from the items of the native kernels.

In a small field an item is the integer form, so an array of the right dtype is not copied.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import _items, _native
from .._items import Items

if TYPE_CHECKING:
    from ._array import FieldArray

Field: TypeAlias = "type[FieldArray]"
Plain: TypeAlias = "np.ndarray[Any, Any]"
DType: TypeAlias = "np.dtype[Any]"

# From this many elements on, NumPy checks their range sooner than the native reader copies them.
_MANY = 512

_allocate: Any = np.ndarray.__new__
assign: Any = np.ndarray.__setitem__


class Array(np.ndarray[Any, Any]):
    """The base class of `FieldArray`."""

    __module__ = "carryless.galois"

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        raise NotImplementedError(
            f"{cls.__name__} is abstract; make an array with its field, as in GF(7)([1, 2])"
        )


def plain(array: Plain) -> Plain:
    return array.view(np.ndarray)


def trusted(field: Field, forms: Plain) -> FieldArray:
    """A view of `forms` as elements. Coming by way of `Array`, it skips the check of the values."""
    return forms.view(Array).view(field)


def scalar(field: Field, form: Any, dtype: DType) -> FieldArray:
    """An array with no axes."""
    array: FieldArray = _allocate(field, (), dtype)
    assign(array, (), form)
    return array


def items(field: Field, array: Plain) -> Items:
    """The items of an array of `field`, which may share its memory.

    Shifts, views and joins can leave values that are no elements. They raise ValueError here, as
    the kernels would not notice them.
    """
    forms, wanted = array.view(np.ndarray), field._item_dtype
    if field._fills_items and forms.dtype == wanted:
        return forms
    kind = forms.dtype.kind
    if kind not in "iuO":
        forms, kind = forms.astype(np.int64), "i"
    is_quick = forms.size >= _MANY and kind != "O" and wanted.kind == "u"
    if is_quick and int(forms.max()) < field._order and (kind == "u" or forms.min() >= 0):
        return forms.astype(wanted, copy=False)
    out = np.empty(forms.shape, wanted)
    if kind == "O":
        _native.pack(field._ring, out, forms.flat)
    else:
        _native.read_integers(field._ring, out, forms)
    return out


def from_items(field: Field, values: Items, dtype: DType | None = None) -> FieldArray:
    """The reverse of `items`. The dtype is by default the field's first."""
    if values.dtype.kind != "u":
        values = _items.to_objects(field._ring, np.asarray(values))
    forms = np.asarray(values, field._dtype if dtype is None else dtype)
    return forms.view(Array).view(field)


def laid_out_as(result: FieldArray, *operands: object) -> FieldArray:
    """The result of a ufunc, with its axes in the order in memory that NumPy takes from these."""
    arrays = [plain(operand) for operand in operands if isinstance(operand, np.ndarray)]
    if all(array.flags.c_contiguous for array in arrays):
        return result
    dtypes = [*(array.dtype for array in arrays), result.dtype]
    out = np.nditer([*arrays, None], ["refs_ok", "zerosize_ok"], op_dtypes=dtypes).operands[-1]
    out[...] = plain(result)
    return trusted(type(result), out)


def require(field: Field, *operands: object) -> None:
    for operand in operands:
        if not isinstance(operand, field):
            raise TypeError(
                f"an operand must be an array of this {field.name}, not {described(operand)}; "
                "convert it by calling the field"
            )


def described(value: object) -> str:
    kind: Any = type(value)
    return f"one of another field, {kind.name}" if isinstance(value, Array) else str(kind.__name__)
