"""What users give as elements, read into checked integer forms."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import _array as _native_array
from .._arguments import brief
from .._native import Element
from . import _text
from ._forms import Array, DType, Field, Plain


def dtype_of(field: Field, dtype: Any) -> DType:
    if dtype is None:
        return field._dtype
    found: DType = np.dtype(dtype)
    if found not in field._dtypes:
        raise wrong_dtype(field, found)
    return found


def wrong_dtype(field: Field, dtype: object) -> TypeError:
    names = ", ".join(f"np.{kind.__name__}" for kind in field._dtypes)
    return TypeError(f"the dtype of an array of {field.name} must be one of {names}, not {dtype}")


def read(field: Field, value: object) -> Any:
    """An integer, or an array of them, which may share the memory of `value`."""
    if isinstance(value, field):
        return value if value.ndim else value.item()
    if isinstance(value, int | np.integer | str | Element):
        form = _form(field, value)
        if not 0 <= form < field._order:
            raise _out_of_range(field, form)
        return form
    if isinstance(value, _native_array.FieldArray):
        field._ring._check_same(value.field)
        return np.array(value)
    if isinstance(value, list | tuple):
        forms = np.array(value, object if field._dtype.hasobject else None)
        if forms.dtype.kind not in "iuO":
            forms = np.array(value, object)
    elif isinstance(value, np.ndarray):
        forms = value.view(np.ndarray)
    else:
        raise TypeError(
            f"elements of {field.name} come from integers, text, lists, tuples or arrays, "
            f"not {type(value).__name__}"
        )
    if forms.dtype.hasobject:
        forms = np.asarray(np.frompyfunc(lambda entry: _form(field, entry), 1, 1)(forms), object)
    elif forms.dtype.kind not in "iu":
        raise TypeError(f"elements of {field.name} come from integers, not {forms.dtype}")
    check_range(field, forms)
    return forms


def check_range(field: Field, forms: Plain) -> None:
    if not forms.size:
        return
    if forms.dtype.kind != "u" and (least := int(forms.min())) < 0:
        raise _out_of_range(field, least)
    if (most := int(forms.max())) >= field._order:
        raise _out_of_range(field, most)


def _out_of_range(field: Field, form: int) -> ValueError:
    return ValueError(
        f"an element of {field.name} is from 0 to {brief(field._order - 1)}, not {brief(form)}"
    )


def _form(field: Field, value: object) -> int:
    if isinstance(value, int | np.integer | Array):
        return int(value)
    if isinstance(value, str):
        return _form_of_text(field, value)
    if isinstance(value, Element):
        return int(field._element(value))
    raise TypeError(f"an element is an integer or text, not {type(value).__name__}")


def _form_of_text(field: Field, text: str) -> int:
    """A coefficient may pass p, so that digits alone are an integer form."""
    p, form = field.characteristic, 0
    for degree, coefficient in _text.parse(text):
        if coefficient and (degree >= field.degree or coefficient <= -p):
            raise ValueError(f"{text!r} is not an element of {field.name}")
        if coefficient:
            form += (coefficient if coefficient > 0 else p + coefficient) * p**degree
    return form
