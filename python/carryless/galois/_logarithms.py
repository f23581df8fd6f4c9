"""Logarithms and multiplicative orders of the elements of an array."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._array import wrap
from .._native import Element
from ._forms import Field, Plain, items, plain

if TYPE_CHECKING:
    from ._array import FieldArray


def multiplicative_order(array: FieldArray) -> Any:
    field = type(array)
    _refuse_zeros(array, "0 has no multiplicative order")
    orders = wrap(field._ring, items(field, array)).multiplicative_order()
    return orders.astype(field._dtypes[-1]) if array.ndim else orders


def log(array: FieldArray, base: Any, *, insist: bool = False) -> Any:
    """An integer, or an array of int64 unless a logarithm is too large for that."""
    field = type(array)
    _refuse_zeros(array, "0 has no logarithm")
    bases = None if base is None else field(base)
    if bases is not None:
        _refuse_zeros(bases, "0 is not a base of logarithms")
    if bases is None or not bases.ndim:
        found = _to_one_base(
            field, array, field._alpha() if bases is None else bases._native(), insist
        )
    else:
        forms, each_base = np.broadcast_arrays(plain(array), plain(bases))
        found = np.empty(forms.shape, object)
        for form in np.unique(each_base).tolist():
            chosen = each_base == form
            found[chosen] = _to_one_base(field, forms[chosen], field._element(form), insist)
    if isinstance(found, int) or found.max(initial=0) >= 2**63:
        return found
    return found.astype(np.int64, copy=False)


def _refuse_zeros(array: FieldArray, message: str) -> None:
    if np.count_nonzero(plain(array)) < array.size:
        raise ArithmeticError(message)


def _to_one_base(field: Field, forms: Plain, base: Element, insist: bool) -> Any:
    values = wrap(field._ring, items(field, forms))
    try:
        return values.log(base, insist=insist)
    except ValueError as error:
        # A logarithm that exists but is out of reach keeps its ValueError.
        if np.all(values ** base.multiplicative_order() == 1):
            raise
        raise ArithmeticError(str(error)) from None
