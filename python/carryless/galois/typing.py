"""The names that galois gives to kinds of argument, for annotations."""

from collections.abc import Sequence as _Sequence
from typing import Any as _Any
from typing import TypeAlias as _TypeAlias

import numpy as _np

from ._forms import Array as _Array
from ._poly import Poly as _Poly

ElementLike: _TypeAlias = int | str | _Array
IterableLike: _TypeAlias = _Sequence[_Any] | _np.ndarray[_Any, _Any]
ArrayLike: _TypeAlias = IterableLike | _Array
ShapeLike: _TypeAlias = int | _Sequence[int]
DTypeLike: _TypeAlias = _np.integer[_Any] | int | str | object
PolyLike: _TypeAlias = int | str | ArrayLike | _Poly
