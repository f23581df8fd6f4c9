"""The one class for each modulus and primitive element, since programs compare fields with `is`."""

from __future__ import annotations

import threading
from typing import Any

from .. import _rings
from .._arguments import literal
from .._field_arguments import prime_field
from ._array import FieldArray
from ._forms import Field
from ._meta import FieldArrayMeta

# Below this order the least primitive element is quick to find, so the name of the class has it.
_LEAST_LAZY_ORDER = 2**64

# For each native field, its classes by primitive element. The key None is that of the least.
_classes: dict[_rings.GF, dict[int | None, Field]] = {}
_lock = threading.RLock()


def field_of(ring: _rings.GF, generator: int | None = None) -> Field:
    """The class with this primitive element, which is not checked, or else with the least."""
    with _lock:
        known = _classes.setdefault(ring, {})
        if generator not in known:
            known[generator] = _same_as(known, ring, generator) or _new_class(ring, generator)
        return known[generator]


def exists(ring: _rings.GF, generator: int) -> bool:
    return generator in _classes.get(ring, ())


def _same_as(
    known: dict[int | None, Field], ring: _rings.GF, generator: int | None
) -> Field | None:
    """The least primitive element is looked for only if the field was asked for in both ways."""
    if generator is None:
        return known.get(int(ring.primitive_element)) if known else None
    least = known.get(None)
    return least if least is not None and int(least._alpha()) == generator else None


def _new_class(ring: _rings.GF, generator: int | None) -> Field:
    if generator is None and ring.order < _LEAST_LAZY_ORDER:
        generator = int(ring.primitive_element)
    numbers = [ring.characteristic, generator]
    if ring.degree > 1:
        numbers = [ring.characteristic, ring.degree, generator, int(ring.modulus)]
    name = "_".join(["FieldArray", *(literal(n) for n in numbers if n is not None)])
    name = "GF2" if ring.order == 2 else name
    field: Any = FieldArrayMeta(name, (FieldArray,), {"__module__": __name__})
    field._bind(ring, generator)
    # cloudpickle copies a whole class unless it can find it by name.
    globals()[name] = field
    return field  # type: ignore[no-any-return]


GF2 = field_of(prime_field(2), 1)
