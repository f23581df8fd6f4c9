"""The one option of printing: which end of a polynomial comes first."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, Literal

from . import _checks

_current: dict[str, Any] = {"coeffs": "desc"}


def set_printoptions(coeffs: Literal["desc", "asc"] = "desc") -> None:
    """Makes polynomials print with falling or with rising degrees."""
    _checks.one_of(("desc", "asc"), coeffs=coeffs)
    _current["coeffs"] = coeffs


def get_printoptions() -> dict[str, Any]:
    """The options in force, as arguments for `set_printoptions`."""
    return dict(_current)


@contextlib.contextmanager
def printoptions(**kwargs: Any) -> Iterator[None]:
    """`set_printoptions` for the length of a `with` block."""
    before = get_printoptions()
    set_printoptions(**kwargs)
    try:
        yield
    finally:
        set_printoptions(**before)
