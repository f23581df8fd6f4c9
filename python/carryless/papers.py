"""The five papers that carryless grew from: their algorithms, counted, and their tables.

Nothing here is constant time. It is for study, and must never see a secret.

>>> F = GF(2**256)
>>> product, counts = papers.multiply("koc-acar-word", F(0x1234), F("x^255"), word=16)
>>> product == F(0x1234) * F("x^255"), counts["mulgf2"]
(True, 528)
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, SupportsIndex

from . import _native
from ._arguments import bounded, integer
from ._native import Element

__all__ = ["Counted", "Row", "Table", "algorithms", "multiply", "power", "tables"]

_WordProduct = Literal["instruction", "emulation", "tables"]


class Counted(NamedTuple):
    """A result, and how often each operation was done for it."""

    value: Element
    counts: dict[str, int]


class Row(NamedTuple):
    """One figure, as published and as `method` gave it now. `unit` is "s" if both are times.

    `seconds` is the time of the paper's algorithm, where our figure is not that itself, and
    `engine_seconds` that of the tuned engine on the same work.
    """

    label: str
    published: float | str | None
    ours: float | str
    unit: str | None
    method: str
    seconds: float | None
    engine_seconds: float | None


@dataclass(frozen=True)
class Table:
    """One table or experiment. It prints as the command prints it."""

    name: str
    title: str
    note: str = field(repr=False)
    rows: list[Row] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def algorithms() -> dict[str, str]:
    """What each algorithm is, by the name that `multiply` and `power` take."""
    return dict(_native.paper_algorithms())


def multiply(
    algorithm: str,
    a: Element,
    b: Element,
    *,
    word: int | None = None,
    mulgf2: _WordProduct = "instruction",
) -> Counted:
    """a * b by this algorithm, on words of 8, 16, 32 or 64 bits.

    Equal operands get the algorithm's square, if it has one.
    `mulgf2` says how two words are multiplied, if the algorithm does that. A modulus outside the
    algorithm's precondition raises ValueError.
    """
    if not isinstance(b, Element):
        raise TypeError(f"b must be an element, not {type(b).__name__}")
    value, counts = _native.run_algorithm(algorithm, a, b, 0, (_bits(word, "word"), mulgf2, None))
    return Counted(value, dict(counts))


def power(
    algorithm: str,
    base: Element,
    exponent: SupportsIndex,
    *,
    word: int | None = None,
    mulgf2: _WordProduct = "instruction",
    window: int | None = None,
) -> Counted:
    """base ** exponent, as for `multiply`. `window` is the bits in a window of Hamburg's powers."""
    options = (_bits(word, "word"), mulgf2, _bits(window, "window"))
    exponent = integer(exponent, "exponent")
    value, counts = _native.run_algorithm(algorithm, base, None, exponent, options)
    return Counted(value, dict(counts))


def tables(
    paper: str,
    *,
    length: Literal["brief", "normal", "full"] = "normal",
    cycles: Mapping[str, float] | None = None,
) -> list[Table]:
    """The tables of koc-acar, lopez-dahab, hamburg, krikun-levina or shen-jin-you, made now.

    A brief run gives rough times in a second or so. A full one scales nothing, and can take many
    minutes. `cycles` changes costs in Hamburg's model, as in `{"mul": 2}`.
    """
    found = _native.paper_tables(paper, length, list(dict(cycles or {}).items()))
    return [
        Table(name, title, note, [Row(*row) for row in rows], text)
        for name, title, note, rows, text in found
    ]


def _bits(value: int | None, name: str) -> int | None:
    return None if value is None else bounded(value, name, 1, 64)
