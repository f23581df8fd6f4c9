"""Primitive and normal elements modulo an irreducible polynomial over any field. The elements are
polynomials too.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import _native, _rings
from . import _checks
from ._factoring import factorization
from ._poly import Poly
from ._residues import totatives


def is_primitive_element(element: Any, irreducible_poly: Poly) -> bool:
    """Whether the element generates the units modulo the polynomial."""
    return _is_primitive(_checked_element(element, irreducible_poly), irreducible_poly)


def is_normal_element(element: Any, irreducible_poly: Poly) -> bool:
    """Whether the conjugates of the element are a basis over the field of the polynomial."""
    return _is_normal(_checked_element(element, irreducible_poly), irreducible_poly)


def primitive_element(irreducible_poly: Poly, method: str = "min") -> Poly:
    """The least, the greatest or a random one, as `method` is 'min', 'max' or 'random'."""
    _check_modulus(irreducible_poly, least_degree=2)
    return _search(_is_primitive, irreducible_poly, method)


def normal_element(irreducible_poly: Poly, method: str = "min") -> Poly:
    """The least, the greatest or a random one, as `method` is 'min', 'max' or 'random'."""
    _check_modulus(irreducible_poly, least_degree=2)
    field = irreducible_poly.field
    if method == "min" and field.is_prime_field:
        # The least can lie too far up to be reached by counting.
        ring = _rings.GF(irreducible_poly=irreducible_poly._native().monic())
        return Poly.Int(int(ring.normal_element), field)
    return _search(_is_normal, irreducible_poly, method)


def primitive_elements(irreducible_poly: Poly) -> list[Poly]:
    """All the primitive elements, in the order of their integer forms."""
    generator = primitive_element(irreducible_poly)
    exponents = totatives(_forms(irreducible_poly).stop - 1)
    return sorted((pow(generator, k, irreducible_poly) for k in exponents), key=int)


def normal_elements(irreducible_poly: Poly) -> list[Poly]:
    """All the normal elements, in the order of their integer forms."""
    _check_modulus(irreducible_poly, least_degree=2)
    elements = (Poly.Int(form, irreducible_poly.field) for form in _forms(irreducible_poly))
    return [element for element in elements if _is_normal(element, irreducible_poly)]


def _check_modulus(modulus: Poly, least_degree: int) -> None:
    _checks.of_type(Poly, irreducible_poly=modulus)
    if modulus.degree < least_degree or not modulus.is_irreducible():
        raise ValueError(
            f"irreducible_poly must be irreducible and of degree at least {least_degree}, "
            f"unlike {modulus}"
        )


def _checked_element(value: Any, modulus: Poly) -> Poly:
    _checks.of_type(Poly, irreducible_poly=modulus)
    element = Poly.Like(value, modulus.field)
    if element.field is not modulus.field or element.degree >= modulus.degree:
        raise ValueError(
            f"element must be over {modulus.field.name} and of degree below {modulus.degree}, "
            f"unlike {element!r}"
        )
    _check_modulus(modulus, least_degree=1)
    return element


def _forms(modulus: Poly) -> range:
    """The integer forms of the elements that are not constants."""
    return range(modulus.field.order, modulus.field.order**modulus.degree)


def _search(test: Callable[[Poly, Poly], bool], modulus: Poly, method: str) -> Poly:
    _checks.one_of(("min", "max", "random"), method=method)
    forms = _forms(modulus)
    candidates = {
        "min": forms,
        "max": reversed(forms),
        "random": iter(lambda: random.randrange(forms.start, forms.stop), None),
    }[method]
    elements = (Poly.Int(form, modulus.field) for form in candidates)
    return next(element for element in elements if test(element, modulus))


def _is_primitive(element: Poly, modulus: Poly) -> bool:
    units = _forms(modulus).stop - 1
    powers = (pow(element, units // prime, modulus) for prime in factorization(units))
    return element != 0 and all(power != 1 for power in powers)


def _is_normal(element: Poly, modulus: Poly) -> bool:
    field, m = modulus.field, modulus.degree
    conjugates = np.empty((m, m), field._item_dtype)
    for row in conjugates:
        row[:] = element._rising(m)
        element = pow(element, field.order, modulus)
    return _native.rank(field._ring, conjugates) == m
