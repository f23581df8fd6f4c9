"""The format of pickles. Each is a call of `load`, whose name and place are part of the format.

Moduli and elements go in as the native objects, which have a format of their own.
"""

from __future__ import annotations

import copyreg
from typing import Any

import numpy as np

from .._array import items_of
from .._pickles import Reduced
from ._array import FieldArray
from ._fields import field_of
from ._forms import Field, from_items
from ._meta import FieldArrayMeta
from ._poly import Poly

VERSION = 1


def _reduced(kind: str, *parts: object) -> Reduced:
    return load, (VERSION, kind, *parts)


def of_field(field: Field) -> Reduced | str:
    if not field._order:
        return field.__name__
    generator = None if field._generator is None else field._alpha()
    return _reduced("field", field._ring, generator, field.ufunc_mode, field.element_repr)


def of_array(array: FieldArray) -> Reduced:
    return _reduced("array", type(array), array.dtype.name, array._native())


def of_poly(poly: Poly) -> Reduced:
    if poly._is_sparse:
        return _reduced("terms", poly.nonzero_degrees.tolist(), poly.nonzero_coeffs)
    return _reduced("poly", poly.coeffs)


def load(version: int, kind: str, *parts: Any) -> Any:
    if version != VERSION:
        raise ValueError(f"the pickle has version {version}, which needs a later carryless")
    match kind, parts:
        case "field", (ring, generator, mode, element_repr):
            field = field_of(ring, None if generator is None else int(generator))
            field.compile(mode)
            field.repr(element_repr)
            return field
        case "array", (field, dtype, values):
            return from_items(field, items_of(field._ring, values).copy(), np.dtype(dtype))
        case "poly", (coefficients,):
            return Poly(coefficients)
        case "terms", (degrees, coefficients):
            return Poly.Degrees(degrees, coefficients)
    raise ValueError(f"the pickle holds a {kind!r}, which needs a later carryless")


# pickle ignores a `__reduce__` on the class of a class.
copyreg.pickle(FieldArrayMeta, of_field)  # type: ignore[arg-type]
