"""What polynomials give to a sequence: its transform, its recurrence and its interpolation."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np

from .. import _native
from .._arguments import brief
from . import _checks
from ._array import FieldArray
from ._factory import GF
from ._forms import items, require
from ._poly import Poly, from_native
from ._primes import is_prime, require_prime


def ntt(x: Any, size: int | None = None, modulus: int | None = None) -> FieldArray:
    """The number-theoretic transform of x, padded with zeros to `size`, modulo a prime that is one
    more than a multiple of `size`. By default that is the order of x's field, or else the least
    such prime above all of x.
    """
    values, size = _in_prime_field(x, size, modulus, "x")
    return np.fft.fft(values, size)  # type: ignore[return-value]


def intt(
    X: Any, size: int | None = None, modulus: int | None = None, scaled: bool = True
) -> FieldArray:
    """The inverse of `ntt`. Unless it is `scaled`, the division by the size is left out."""
    _checks.of_type(bool, scaled=scaled)
    values, size = _in_prime_field(X, size, modulus, "X")
    return np.fft.ifft(values, size, norm="backward" if scaled else "forward")  # type: ignore[return-value]


def _in_prime_field(
    values: Any, size: int | None, modulus: int | None, name: str
) -> tuple[FieldArray, int]:
    _checks.of_type((list, tuple, np.ndarray), **{name: values})
    _checks.none_or(int, size=size, modulus=modulus)
    own = type(values) if isinstance(values, FieldArray) else None
    if own is not None and not own.is_prime_field:
        raise ValueError(f"{name} must be over a prime field; over {own.name} use np.fft")
    size = len(values) if size is None else size
    _checks.at_least(max(len(values), 1), size=size)
    if modulus is None and own is not None:
        modulus = own.order
        if (modulus - 1) % size:
            # Programs match this wording.
            raise ValueError(
                f"{name} is a {own.name} array, so 'modulus' defaults to {modulus}, and the size "
                f"{size} must divide modulus - 1 = {modulus - 1}; give another modulus, or pass "
                f"{name}.view(np.ndarray) to have one chosen"
            )
    elif modulus is None:
        multiples = itertools.count(-(-int(np.max(values)) // size) * size, size)
        modulus = next(multiple + 1 for multiple in multiples if is_prime(multiple + 1))
    require_prime(modulus=modulus)
    if (modulus - 1) % size:
        raise ValueError(f"the size {size} must divide modulus - 1 = {brief(modulus - 1)}")
    return GF(modulus)(values), size


def berlekamp_massey(sequence: FieldArray, output: str = "characteristic") -> Poly:
    """The characteristic polynomial of the shortest linear recurrence of a sequence, or with
    `output='connection'` its reverse.
    """
    _checks.of_type(FieldArray, sequence=sequence)
    _checks.of_type(str, output=output)
    _check_row(sequence, "sequence")
    if output in ("fibonacci", "galois"):
        raise NotImplementedError(
            f"output={output!r} is a shift register, which carryless.galois does not provide; "
            "its feedback polynomial is output='connection'"
        )
    _checks.one_of(("characteristic", "connection"), output=output)
    field = type(sequence)
    found = _native.Polynomial.berlekamp_massey(field._ring, items(field, sequence))
    if 2 * (found.length() - 1) > len(sequence):
        found = _masseys_choice(sequence)
    return from_native(field, found.reversed() if output == "connection" else found, sequence.dtype)


def _masseys_choice(sequence: FieldArray) -> _native.Polynomial:
    """A recurrence of length L is one of several if there are under 2L terms. galois gives the one
    that Massey's steps end on (Shift-register synthesis and BCH decoding, 1969), so these are they.
    """
    field, size = type(sequence), len(sequence)
    backwards = field(sequence[::-1])
    connection, length = field.Zeros(size + 1), 0
    connection[0] = 1
    # The connection polynomial before its length last grew, over its discrepancy at that step.
    correction, grew_at = field([1]), -1
    for step in range(size):
        taps = connection[: length + 1]
        discrepancy = taps @ backwards[size - 1 - step :][: length + 1]
        if not discrepancy:
            continue
        touched, change = slice(step - grew_at, step - grew_at + len(correction)), correction
        if 2 * length <= step:
            correction, grew_at, length = taps / discrepancy, step, step + 1 - length
        connection[touched] -= change * discrepancy
    return Poly(connection[: length + 1])._dense


def lagrange_poly(x: FieldArray, y: FieldArray) -> Poly:
    """The polynomial of least degree with the values y at the points x, which must differ."""
    _checks.of_type(FieldArray, x=x, y=y)
    field = type(x)
    require(field, y)
    _check_row(x, "x")
    _check_row(y, "y")
    found = _native.Polynomial.interpolate(field._ring, items(field, x), items(field, y))
    return from_native(field, found, x.dtype)


def _check_row(array: FieldArray, name: str) -> None:
    if array.ndim != 1:
        raise ValueError(f"{name} must have one axis, and has shape {array.shape}")
