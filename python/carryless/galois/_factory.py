"""`GF`, which reads the description of a field."""

from __future__ import annotations

import warnings
from typing import Any

from .. import _orders, _rings
from .._arguments import brief
from .._field_arguments import prime_field
from .._polynomial import wrapped
from . import _checks, _fields, _forms
from ._conway import conway_poly
from ._meta import MODES
from ._poly import Poly


def GF(
    *args: int,
    irreducible_poly: Any = None,
    primitive_element: Any = None,
    verify: bool = True,
    compile: str | None = None,
    repr: str | None = None,
) -> _forms.Field:
    """The field of order p**m, given as that or as p and m. It is a subclass of `FieldArray`.

    The default modulus is the Conway polynomial, and the default primitive element is the least.
    `verify=False` takes a primitive element on trust, but a modulus is always tested. `compile` and
    `repr` go to the methods of those names.

    >>> import carryless.galois as galois
    >>> galois.GF(3**5).irreducible_poly
    Poly(x^5 + 2x + 1, GF(3))
    >>> galois.GF(2**8, irreducible_poly=0x11B).primitive_element
    GF(3, order=2^8)
    """
    p, m = _characteristic_and_degree(args)
    _checks.of_type(bool, verify=verify)
    _checks.none_or(str, compile=compile, repr=repr)
    _checks.one_of((None, "auto", *MODES), compile=compile)
    _checks.one_of((None, "int", "poly", "power"), repr=repr)
    subfield, generator = _fields.field_of(prime_field(p)) if m > 1 else None, primitive_element
    if subfield is None:
        if irreducible_poly is not None:
            raise ValueError(f"GF({brief(p)}) is a prime field, and takes no irreducible_poly")
        ring = prime_field(p)
        _checks.none_or(int, primitive_element=generator)
    else:
        ring = _extension(subfield, m, irreducible_poly)
        if generator is not None:
            generator = int(_over(subfield, generator, "primitive_element"))
    if generator is not None:
        _check_generator(ring, generator, verify)
    elif m > 1 and irreducible_poly is None:
        # x, whose integer form is p, is primitive modulo a Conway polynomial.
        generator = p
    is_new = generator is not None and not _fields.exists(ring, generator)
    field = _fields.field_of(ring, generator)
    if is_new and irreducible_poly is None:
        field._has_default_modulus = True
    if compile is not None:
        field.compile(compile)
    if repr is not None:
        field.repr(repr)
    return field


def Field(*args: int, **options: Any) -> _forms.Field:
    """An older name for `GF`, which galois has deprecated."""
    warnings.warn("galois.Field is deprecated; use galois.GF", DeprecationWarning, stacklevel=2)
    return GF(*args, **options)


def _characteristic_and_degree(args: tuple[int, ...]) -> tuple[int, int]:
    if len(args) == 1:
        _checks.at_least(2, order=args[0])
        return _orders.split(args[0])
    if len(args) == 2:
        _checks.of_type(int, characteristic=args[0], degree=args[1])
        return _orders.checked(*args)
    raise TypeError("GF takes the order, or the characteristic and the degree; name any others")


def _extension(subfield: _forms.Field, degree: int, irreducible_poly: Any) -> _rings.GF:
    p = subfield.order
    if irreducible_poly is None:
        modulus = conway_poly(p, degree)
    else:
        modulus = _over(subfield, irreducible_poly, "irreducible_poly")
    if modulus.degree != degree or not modulus.is_monic:
        raise ValueError(f"irreducible_poly must be monic of degree {degree}, not {modulus}")
    return _rings.GF(p, degree, irreducible_poly=wrapped(subfield._ring, modulus._dense))


def _over(subfield: _forms.Field, value: Any, name: str) -> Poly:
    poly = Poly.Like(value, subfield)
    if poly.field.order != subfield.order:
        raise ValueError(f"{name} must be over {subfield.name}, not {poly.field.name}")
    return poly


def _check_generator(ring: _rings.GF, form: int, verify: bool) -> None:
    if not 0 < form < ring.order:
        raise ValueError(
            f"primitive_element must be an element of {ring.name} other than 0, not {brief(form)}"
        )
    if verify and not _fields.exists(ring, form) and not ring(form).is_primitive():
        raise ValueError(f"primitive_element, {brief(form)}, does not generate {ring.name}")
