"""Arrays of elements: NumPy arrays of integer forms, with a subclass for each field."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _array as _native_array
from .. import _linalg, _native
from .._arguments import brief
from .._items import Items
from .._native import Operation
from . import _checks, _display, _functions, _logarithms, _operators, _random, _ufuncs, _values
from ._forms import Array, Field, assign, from_items, items, plain, scalar, trusted
from ._functions import matrix
from ._meta import FieldArrayMeta
from ._residues import totatives

if TYPE_CHECKING:
    from ._poly import Poly

_INTEGERS = (np.integer, int)
_select: Any = np.ndarray.__getitem__


class FieldArray(Array, metaclass=FieldArrayMeta):
    """The base class of the fields that `GF` makes. A scalar is an array with no axes.

    A field is called with an integer, text, nested lists of those, or an array. The other arguments
    are those of `np.array`.
    """

    __module__ = "carryless.galois"

    def __new__(
        cls, x: Any, dtype: Any = None, copy: bool = True, order: Any = "K", ndmin: int = 0
    ) -> FieldArray:
        if type(x) is int and 0 <= x < cls._order and dtype is None and copy and not ndmin:
            return scalar(cls, x, cls._dtype)
        if not cls._order:
            return super().__new__(cls)  # type: ignore[no-any-return]
        dtype, forms = _values.dtype_of(cls, dtype), _values.read(cls, x)
        return trusted(cls, np.array(forms, dtype, copy=copy, order=order, ndmin=ndmin))

    # Making arrays

    @classmethod
    def Zeros(cls, shape: Any, dtype: Any = None) -> FieldArray:
        """An array of zeros."""
        return trusted(cls, np.zeros(shape, _values.dtype_of(cls, dtype)))

    @classmethod
    def Ones(cls, shape: Any, dtype: Any = None) -> FieldArray:
        """An array of ones."""
        return trusted(cls, np.ones(shape, _values.dtype_of(cls, dtype)))

    @classmethod
    def Identity(cls, size: int, dtype: Any = None) -> FieldArray:
        """The identity matrix."""
        return trusted(cls, np.identity(size, _values.dtype_of(cls, dtype)))

    @classmethod
    def Range(cls, start: Any, stop: Any, step: int = 1, dtype: Any = None) -> FieldArray:
        """The elements whose integer forms are `range(start, stop, step)`."""
        ends = _bound(cls, start), _bound(cls, stop)
        return trusted(cls, np.arange(*ends, step, dtype=_values.dtype_of(cls, dtype)))

    @classmethod
    def Random(
        cls, shape: Any = (), low: Any = 0, high: Any = None, seed: Any = None, dtype: Any = None
    ) -> FieldArray:
        """Elements with integer forms uniform in `range(low, high)`. Without a seed they come from
        the system's generator.
        """
        low, high = int(cls(low)), cls._order if high is None else _bound(cls, high)
        if low >= high:
            raise ValueError(f"low must be below high, and they are {brief(low)} and {brief(high)}")
        return _random.draw(cls, shape, low, high, seed, _values.dtype_of(cls, dtype))

    @classmethod
    def Vandermonde(cls, element: Any, rows: int, cols: int, dtype: Any = None) -> FieldArray:
        """The matrix with `element ** (i * j)` in row i and column j."""
        _checks.of_type((int, np.integer, cls), element=element)
        _checks.at_least(1, rows=rows, cols=cols)
        base = cls(element, dtype)
        if base.ndim:
            raise ValueError(f"element must be a scalar, and has shape {base.shape}")
        return from_items(cls, cls._ring.Vandermonde(int(base), rows, cols)._items, base.dtype)

    @classmethod
    def Vector(cls, array: Any, dtype: Any = None) -> FieldArray:
        """The reverse of `vector`."""
        dtype, coefficients = _values.dtype_of(cls, dtype), cls.prime_subfield(array)
        elements = cls._ring.Vector(coefficients._native())
        return from_items(cls, _native_array.items_of(cls._ring, elements), dtype)

    @classmethod
    def primitive_root_of_unity(cls, n: int) -> FieldArray:
        """The power of `primitive_element` with the least exponent that has order n."""
        if isinstance(n, np.ndarray):
            n = int(n)
        _checks.at_least(1, n=n)
        if (cls._order - 1) % n:
            raise ValueError(f"{cls.name} has no element of order {brief(n)}")
        return scalar(cls, int(cls._alpha() ** ((cls._order - 1) // n)), cls._dtype)

    @classmethod
    def primitive_roots_of_unity(cls, n: int) -> FieldArray:
        """All the elements of order n, in the order of their integer forms."""
        roots: FieldArray = cls.primitive_root_of_unity(n) ** np.array(totatives(int(n)))
        roots.sort()
        return roots

    # Settings and tables of the field

    @classmethod
    def compile(cls, mode: str) -> None:
        """Sets `ufunc_mode`. There is nothing to compile."""
        _checks.of_type(str, mode=mode)
        _checks.one_of(("auto", *cls.ufunc_modes), mode=mode)
        cls._mode = cls.default_ufunc_mode if mode == "auto" else mode

    @classmethod
    def repr(cls, element_repr: str = "int") -> contextlib.AbstractContextManager[None]:
        """Makes elements print as 'int', 'poly' or 'power', for good or for a `with` block."""
        _checks.one_of(("int", "poly", "power"), element_repr=element_repr)
        before, cls._element_repr = cls._element_repr, element_repr
        return _restoring_repr(cls, before)

    @classmethod
    def repr_table(cls, element: Any = None, sort: str = "power") -> str:
        """A table of the powers of an element, each as a polynomial, a vector and an integer."""
        return _display.repr_table(cls, element, sort)

    @classmethod
    def arithmetic_table(cls, operation: str, x: Any = None, y: Any = None) -> str:
        """The table of '+', '-', '*' or '/', with x down its side and y along its top."""
        return _display.arithmetic_table(cls, operation, x, y)

    # Each element

    def vector(self, dtype: Any = None) -> FieldArray:
        """The m coefficients of each element along a new last axis, with the constant term last."""
        subfield = type(self).prime_subfield
        dtype = _values.dtype_of(subfield, dtype)
        rows = self[None]._native().vector()._items
        return from_items(subfield, rows.reshape(*self.shape, type(self).degree), dtype)

    def additive_order(self) -> Any:
        """1 for zero, and p for any other element."""
        field = type(self)
        orders = np.full(self.shape, field.characteristic, field._dtypes[-1])
        orders[plain(self) == 0] = 1
        return orders if self.ndim else orders.item()

    def multiplicative_order(self) -> Any:
        """The least positive power of each element that is 1."""
        return _logarithms.multiplicative_order(self)

    def log(self, base: Any = None, *, insist: bool = False) -> Any:
        """The least exponent that raises `base`, by default `primitive_element`, to each element.

        Raises ArithmeticError if there is none, and ValueError if the search would be long, unless
        told to `insist`.
        """
        return _logarithms.log(self, base, insist=insist)

    def is_square(self) -> Any:
        """Whether each element has a square root."""
        return self._native().is_square()

    def field_trace(self) -> FieldArray:
        """The trace of each element, in GF(p)."""
        return self._in_prime_subfield(self._native().field_trace())

    def field_norm(self) -> FieldArray:
        """The norm of each element, in GF(p)."""
        return self._in_prime_subfield(self._native().field_norm())

    def characteristic_poly(self) -> Poly:
        """That of an element, over GF(p), or of a square matrix, over its own field."""
        return self._annihilator(is_minimal=False)

    def minimal_poly(self) -> Poly:
        """That of an element, over GF(p), or of a square matrix, over its own field."""
        return self._annihilator(is_minimal=True)

    # Matrices

    def row_reduce(self, ncols: int | None = None, eye: str = "left") -> FieldArray:
        """The reduced row echelon form, with pivots in only `ncols` columns, counted from the side
        that `eye` names.
        """
        return self._sibling(_linalg.row_reduce(type(self)._ring, matrix(self), ncols, eye))

    def lu_decompose(self) -> tuple[FieldArray, FieldArray]:
        """Lower and upper triangular factors. Raises ValueError if rows must be exchanged."""
        lower, upper = _native.lu(type(self)._ring, matrix(self))
        return from_items(type(self), lower), self._sibling(upper)

    def plu_decompose(self) -> tuple[FieldArray, FieldArray, FieldArray]:
        """A permutation and lower and upper triangular factors, whose product is this."""
        field = type(self)
        permutation, lower, upper = _linalg.plu(field._ring, matrix(self))
        return from_items(field, permutation), from_items(field, lower), self._sibling(upper)

    def row_space(self) -> FieldArray:
        """A basis of the span of the rows, as the rows of a matrix in reduced echelon form."""
        return self._sibling(_native.row_space(type(self)._ring, matrix(self)))

    def column_space(self) -> FieldArray:
        """A basis of the span of the columns, as in `row_space`."""
        return self.T.row_space()

    def left_null_space(self) -> FieldArray:
        """A basis of the v for which `v @ self` is zero, as in `row_space`."""
        return self._sibling(_native.left_null_space(type(self)._ring, matrix(self)))

    def null_space(self) -> FieldArray:
        """A basis of the v for which `self @ v` is zero, as in `row_space`."""
        return self.T.left_null_space()

    # NumPy's protocols

    def __array_finalize__(self, source: Any) -> None:
        """Checks a plain array that is viewed as elements."""
        if source is not None and not isinstance(source, Array):
            field = type(self)
            if source.dtype not in field._dtypes:
                raise _values.wrong_dtype(field, source.dtype)
            _values.check_range(field, plain(source))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return _ufuncs.call(self, ufunc, method, inputs, options)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        return _functions.call(self, function, types, arguments, options)

    def __getitem__(self, key: Any) -> FieldArray:
        found: FieldArray = _select(self, key)
        return found if isinstance(found, np.ndarray) else self._entry(found)

    def _entry(self, found: Any) -> Any:
        # NumPy can put other things in an array of a field: indices from `argsort`, and even
        # polynomials from `apply_along_axis`.
        if isinstance(found, _INTEGERS) and 0 <= found < type(self)._order:
            return scalar(type(self), found, self.dtype)
        return type(self)(found, self.dtype) if np.isscalar(found) else found

    def __setitem__(self, key: Any, value: Any) -> None:
        assign(self, key, _values.read(type(self), value))

    def astype(  # type: ignore[override]
        self,
        dtype: Any,
        order: Any = "K",
        casting: Any = "unsafe",
        subok: bool = True,
        copy: bool = True,
    ) -> Any:
        """As in NumPy, but only to one of the field's `dtypes`."""
        if dtype not in type(self)._dtypes:
            raise _values.wrong_dtype(type(self), dtype)
        return super().astype(dtype, order, casting, subok, copy)

    def dot(self, b: Any, out: Any = None) -> Any:
        """As `np.dot`."""
        return np.dot(self, b, out=out)

    __add__ = _operators.arithmetic("add", Operation.add)
    __sub__ = _operators.arithmetic("sub", Operation.subtract)
    __mul__ = _operators.arithmetic("mul", Operation.multiply)
    __truediv__ = _operators.arithmetic("truediv", Operation.divide)
    __floordiv__ = _operators.arithmetic("floordiv", Operation.divide)
    __iadd__ = _operators.in_place("add", __add__)
    __isub__ = _operators.in_place("sub", __sub__)
    __imul__ = _operators.in_place("mul", __mul__)
    __itruediv__ = _operators.in_place("truediv", __truediv__)
    __pow__ = _operators.power  # type: ignore[assignment]
    __matmul__ = _operators.matmul
    __neg__ = _operators.negative
    __eq__ = _operators.comparison("eq")
    __ne__ = _operators.comparison("ne")

    def __repr__(self) -> str:
        return _display.array_repr(self)

    def __str__(self) -> str:
        return _display.array_str(self)

    def __format__(self, specification: str) -> str:
        """As in galois, a width or a base is ignored."""
        return _display.array_repr(self) if specification == "!r" else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_array(self)

    def _native(self) -> Any:
        """The native array or element, which may share this one's memory."""
        return _native_array.wrap(type(self)._ring, items(type(self), self))

    def _sibling(self, values: Items) -> FieldArray:
        return from_items(type(self), values, self.dtype)

    def _in_prime_subfield(self, values: Any) -> FieldArray:
        subfield = type(self).prime_subfield
        forms = _native_array.items_of(subfield._ring, values).copy()
        return from_items(subfield, forms, self.dtype)

    def _annihilator(self, *, is_minimal: bool) -> Poly:
        from ._poly import from_native

        field, value = type(self), self._native()
        if self.ndim and (self.ndim != 2 or self.shape[0] != self.shape[1]):
            raise ValueError(f"this needs a scalar or a square matrix, not shape {self.shape}")
        found = value.minimal_poly() if is_minimal else value.characteristic_poly()
        return from_native(field if self.ndim else field.prime_subfield, found._inner)


def _bound(field: Field, value: Any) -> int:
    """An end of a range of integer forms: an element, or the order."""
    is_order = isinstance(value, int | np.integer) and value == field._order
    return field._order if is_order else int(field(value))


@contextlib.contextmanager
def _restoring_repr(field: Field, element_repr: str) -> Iterator[None]:
    try:
        yield
    finally:
        field._element_repr = element_repr
