"""Elements, arrays and tables of a field as text, laid out as galois does."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _checks, _forms, _text
from ._forms import Field

if TYPE_CHECKING:
    from ._array import FieldArray

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def element_text(field: Field) -> Callable[[int], str]:
    """What turns an integer form into text, in the field's present style."""
    if field._element_repr == "int" or (field._element_repr == "poly" and field.is_prime_field):
        return str
    alpha, p = field._alpha(), field.characteristic
    if field._element_repr == "poly":
        return lambda form: _text.of_integer(form, p, "α" if alpha == p else "x")

    def as_power(form: int) -> str:
        if form < 2:
            return str(form)
        return "α" if alpha == form else f"α^{field._element(form).log(alpha)}"

    return as_power


def array_str(array: FieldArray) -> str:
    return _entries(array, separator=" ")


def array_repr(array: FieldArray) -> str:
    entries = _entries(array, separator=", ", prefix="GF(", suffix=")")
    tail = f"order={type(array)._order_text})"
    fits = len(entries.rpartition("\n")[2] + ", " + tail) <= np.get_printoptions()["linewidth"]
    return f"GF({entries}, {tail}" if fits else f"GF({entries},\n   {tail}"


def _entries(array: FieldArray, **layout: Any) -> str:
    show, forms = element_text(type(array)), _forms.plain(array)
    if not forms.ndim:
        return show(forms.item())
    if show is str and not forms.dtype.hasobject:
        return np.array2string(forms, formatter={}, **layout)

    # NumPy chooses which entries to show, so a first pass learns them and their greatest width.
    texts: dict[int, str] = {}

    def record(form: Any) -> str:
        if int(form) not in texts:
            texts[int(form)] = show(int(form))
        return texts[int(form)]

    np.array2string(forms, formatter={"all": record}, **layout)
    width = max(map(len, texts.values()), default=0)
    padded: Any = {"all": lambda form: texts[int(form)].rjust(width)}
    return np.array2string(forms, formatter=padded, **layout)


def repr_table(field: Field, element: Any, sort: str) -> str:
    _checks.one_of(("power", "poly", "vector", "int"), sort=sort)
    base, p = field.primitive_element if element is None else field(element), field.characteristic
    powers = _forms.plain(base ** np.arange(field.order - 1))
    exponents = range(len(powers)) if sort == "power" else np.argsort(powers).tolist()
    base_text = _text.of_integer(int(base), p)
    if len(base_text) > 1:
        base_text = f"({base_text})"

    def row(label: str, form: int) -> list[str]:
        digits = _text.digits(form, p)
        vector = [0] * (field.degree - len(digits)) + digits[::-1]
        return [label, _text.of_integer(form, p), str(vector), str(form)]

    heading = ["Power", "Polynomial", "Vector", "Integer"]
    rows = [row("0", 0), *(row(f"{base_text}^{k}", int(powers[k])) for k in exponents)]
    widths = [max(map(len, column)) + 2 for column in zip(heading, *rows, strict=True)]

    def line(cells: list[str]) -> str:
        return " ".join(map(str.center, cells, widths))

    rule = " ".join("-" * width for width in widths)
    return "\n".join([line(heading), rule, *(line(cells) + " " for cells in rows)])


def arithmetic_table(field: Field, operation: str, x: Any, y: Any) -> str:
    _checks.one_of(tuple(_OPERATORS), operation=operation)
    left = _in_table_order(field) if x is None else field(x)
    top = _in_table_order(field)[int(operation == "/") :] if y is None else field(y)
    results = _OPERATORS[operation](left[:, None], top).tolist()
    show, corner = element_text(field), f"x {operation} y"
    labels = [show(form) for form in left.tolist()]
    width = max(map(len, labels)) + 1
    margin = max(width - 1, len(corner))

    def line(label: str, forms: list[int]) -> str:
        return f"{label:>{margin}} |" + "".join(f"{show(form):>{width}} " for form in forms)

    rule = "-" * (margin + 1) + "|" + "-" * ((width + 1) * len(top))
    return "\n".join([line(corner, top.tolist()), rule, *map(line, labels, results)])


def _in_table_order(field: Field) -> FieldArray:
    elements = field.elements
    if field._element_repr == "power":
        elements[1:] = field.primitive_element ** np.arange(field.order - 1)
    return elements
