"""Random elements. With a seed they are those that galois draws."""

from __future__ import annotations

import math
import os
import random
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _native
from . import _forms
from ._forms import DType, Field

if TYPE_CHECKING:
    from ._array import FieldArray


def draw(field: Field, shape: Any, low: int, high: int, seed: Any, dtype: DType) -> FieldArray:
    if seed is None:
        out = np.empty(shape, field._item_dtype)
        _native.random(field._ring, out, os.urandom(32), low, high - low - 1)
        return _forms.from_items(field, out, dtype)
    # Naming `np.random` imports it, which a wide field with an integer for a seed can do without.
    is_generator = not isinstance(seed, int | np.integer)
    if not (isinstance(seed, np.random.Generator) if is_generator else seed >= 0):
        raise ValueError(f"seed must be an integer from 0 up or a NumPy Generator, not {seed!r}")
    if not dtype.hasobject:
        forms = np.random.default_rng(seed).integers(low, high, shape, dtype)
        return _forms.trusted(field, forms)
    # NumPy has no integers this wide. galois seeds Python's global generator and draws from that,
    # so what a program draws from it afterwards follows from the seed too.
    random.seed(_next_state(seed) if is_generator else int(seed))
    lengths = np.broadcast_shapes(shape)
    each = (random.randrange(low, high) for _ in range(math.prod(lengths)))
    return _forms.trusted(field, np.fromiter(each, object, math.prod(lengths)).reshape(lengths))


def _next_state(generator: Any) -> int:
    """The state of a NumPy generator, which then moves on by a step."""
    source = generator.bit_generator
    state: int = source.state["state"]["state"]
    source.advance(1)
    return state
