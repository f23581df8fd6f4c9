"""Which field a call means: one that is named, or one that its values bring with them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from . import _native, _orders
from ._native import Element

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._rings import GF

FieldLike: TypeAlias = "GF | SupportsIndex"


def prime_field(p: int) -> GF:
    from . import _rings

    return _rings._open(_rings.GF, p, 1, None, None)


def as_field(field: Any) -> GF:
    """The field that a `GF` or a prime stands for."""
    if not isinstance(field, _native.Ring):
        return prime_field(_orders.checked(field, 1)[0])
    if not hasattr(type(field), "irreducible_poly"):
        raise TypeError("polynomials need a field, not a ring")
    return field  # type: ignore[return-value]


def field_of(value: Any) -> GF | None:
    """The field that a value brings with it."""
    if isinstance(value, list | tuple):
        return next((as_field(c.field) for c in value if isinstance(c, Element)), None)
    if is_galois_poly(value):
        from ._rings import GF

        theirs = value.field
        modulus = int(theirs.irreducible_poly) if theirs.degree > 1 else None
        return GF(theirs.characteristic, theirs.degree, irreducible_poly=modulus)
    field = getattr(value, "field", None)
    return as_field(field) if isinstance(field, _native.Ring) else None


def sequences(field: FieldLike | None, *values: Any) -> tuple[GF, list[NDArray[Any]]]:
    """The field that is given or that the values bring, and the items of each along one axis."""
    found = next(filter(None, map(field_of, values)), None) if field is None else as_field(field)
    if found is None:
        raise TypeError("the field is not known; give an array of a field, as in F([1, 2, 3])")
    from ._array import FieldArray, items_of

    all_items = [items_of(found, v if isinstance(v, FieldArray) else found(v)) for v in values]
    for items in all_items:
        if items.ndim != 1:
            raise ValueError(f"the array must have one axis, and has shape {items.shape}")
    return found, all_items


def is_galois_poly(value: object) -> bool:
    return hasattr(value, "nonzero_degrees")
