"""Arrays of elements."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NoReturn, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _items, _linalg, _native, _operators, _structure
from ._arguments import integer
from ._items import Items
from ._native import Element, Operation
from ._polynomial import Polynomial, wrapped

if TYPE_CHECKING:
    from ._rings import GF, ByteOrder, Ring

Operand: TypeAlias = "FieldArray | Element"
Axes: TypeAlias = "int | tuple[int, ...]"

# After a longer name of its field, an array of several lines starts on a line of its own.
_LONGEST_INDENT = 24


def wrap(ring: Ring, items: Items | np.generic) -> Any:
    """An array on these items, or an element if they have no axes."""
    if not items.ndim:
        return ring._from_item(items.tobytes())
    array = object.__new__(FieldArray if ring.byte_length == 1 else WideFieldArray)
    array._ring, array._items = ring, items  # type: ignore[assignment]
    return array


def items_of(ring: Ring, value: object) -> Items:
    """The items of an array or an element of `ring`."""
    if not isinstance(value, FieldArray | Element):
        raise TypeError(
            f"an operand must be an element or an array of {ring!r}, not {type(value).__name__}"
        )
    ring._check_same(value.field)
    return value._items if isinstance(value, FieldArray) else _items.of_element(value)


class FieldArray:
    """An array of elements of one field or ring, which makes it when it is called with a list.

    It is indexed, reshaped and broadcast as a NumPy array is, and slices are views. A result with
    no axes is an `Element`.

    >>> F = GF(2**8)
    >>> v = F([1, 2, 3])
    >>> v * v + F(1)
    GF(2**8)([0x0, 0x5, 0x4])
    >>> v @ v**-1, v[1:].tolist(), v.nbytes
    (GF(2**8)(0x1), [2, 3], 3)
    """

    __slots__ = ("__weakref__", "_items", "_ring")
    __module__ = "carryless"
    _items: Items
    _ring: Ring

    def __init__(self, *arguments: object) -> None:
        raise TypeError("an array is made by its field, as in GF(2**8)([1, 2, 3])")

    @property
    def field(self) -> GF | Any:
        """The field or ring."""
        return self._ring

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return self._items.shape

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self._items.ndim

    @property
    def size(self) -> int:
        """The number of elements."""
        return self._items.size

    @property
    def nbytes(self) -> int:
        """The bytes that the elements take."""
        return self._items.nbytes

    @property
    def dtype(self) -> np.dtype[Any]:
        """That of `np.asarray`: the narrowest unsigned integer that will do, or else `object`."""
        largest = self._ring.order - 1
        return np.min_scalar_type(largest) if largest < 2**64 else np.dtype(object)

    # Shape

    @property
    def T(self) -> FieldArray:
        """A view with the axes reversed."""
        return self.transpose()

    def transpose(self, *axes: Any) -> FieldArray:
        """A view with the axes permuted."""
        return self._sibling(self._items.transpose(*axes))

    def swapaxes(self, first: int, second: int) -> FieldArray:
        """A view with two axes exchanged."""
        return self._sibling(self._items.swapaxes(first, second))

    def reshape(self, *shape: Any, order: Any = "C") -> FieldArray:
        """The same elements in another shape, as a view if that can be."""
        return self._sibling(self._items.reshape(*shape, order=order))

    def ravel(self, order: Any = "C") -> FieldArray:
        """The elements along one axis, as a view if that can be."""
        return self._sibling(self._items.ravel(order))

    def flatten(self, order: Any = "C") -> FieldArray:
        """A copy with one axis."""
        return self._sibling(self._items.flatten(order))

    def copy(self, order: Any = "C") -> FieldArray:
        """A copy."""
        return self._sibling(self._items.copy(order))

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return (wrap(self._ring, items) for items in self._items)

    @overload
    def __getitem__(self, key: slice | list[Any] | NDArray[Any]) -> FieldArray: ...
    @overload
    def __getitem__(self, key: object) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        return wrap(self._ring, self._items[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        ring = self._ring
        self._items[key] = items_of(ring, value if isinstance(value, FieldArray) else ring(value))

    def __contains__(self, value: object) -> bool:
        return bool(np.any(self == value))

    # Arithmetic

    __add__, __radd__, __iadd__ = _operators.arithmetic(np.add, Operation.add)
    __sub__, __rsub__, __isub__ = _operators.arithmetic(np.subtract, Operation.subtract)
    __mul__, __rmul__, __imul__ = _operators.arithmetic(np.multiply, Operation.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _operators.arithmetic(np.divide, Operation.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = __truediv__, __rtruediv__, __itruediv__
    __matmul__, _, __imatmul__ = _operators.by_ufunc(np.matmul)
    __pow__, _, __ipow__ = _operators.by_ufunc(np.power)
    del _

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError(_native.NO_CARET)

    def __neg__(self) -> FieldArray:
        return self._ring(0) - self

    def __pos__(self) -> FieldArray:
        return self.copy()

    def __eq__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return self._compare(np.equal, other)

    def __ne__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return self._compare(np.not_equal, other)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def any(self, axis: Axes | None = None, *, keepdims: bool = False) -> Any:
        """Whether any element is not zero."""
        return self._truth().any(axis, keepdims=keepdims)

    def all(self, axis: Axes | None = None, *, keepdims: bool = False) -> Any:
        """Whether no element is zero."""
        return self._truth().all(axis, keepdims=keepdims)

    def sum(self, axis: Axes | None = None, *, keepdims: bool = False) -> Any:
        """The sum of all the elements, or an array of the sums along some axes."""
        return wrap(self._ring, _items.fold(self._ring, Operation.add, self._items, axis, keepdims))

    def prod(self, axis: Axes | None = None, *, keepdims: bool = False) -> Any:
        """The product of all the elements, or an array of the products along some axes."""
        product = _items.fold(self._ring, Operation.multiply, self._items, axis, keepdims)
        return wrap(self._ring, product)

    def cumsum(self, axis: int | None = None) -> FieldArray:
        """The running sums."""
        return self._sibling(_items.accumulate(self._ring, Operation.add, self._items, axis))

    def cumprod(self, axis: int | None = None) -> FieldArray:
        """The running products."""
        return self._sibling(_items.accumulate(self._ring, Operation.multiply, self._items, axis))

    def dot(self, other: Operand) -> Any:
        """As `np.dot`."""
        return wrap(self._ring, _linalg.dot(self._ring, self._items, items_of(self._ring, other)))

    def inverse(self) -> FieldArray:
        """The inverse of each element, for about three products each.

        **This is not the inverse of a matrix. For that, use `np.linalg.inv`.**

        Raises ZeroDivisionError if an element has none.
        """
        return self._transform(Operation.reciprocal)

    def square(self) -> FieldArray:
        """The square of each element."""
        return self._transform(Operation.square)

    def sqrt(self) -> FieldArray:
        """`Element.sqrt` of each element."""
        return self._transform(Operation.sqrt)

    def frobenius(self, count: SupportsIndex = 1) -> FieldArray:
        """`Element.frobenius` of each element."""
        return self._transform(Operation.frobenius, integer(count, "count"))

    def half_trace(self) -> FieldArray:
        """`Element.half_trace` of each element."""
        return self._transform(Operation.half_trace)

    def solve_quadratic(self) -> FieldArray:
        """`Element.solve_quadratic` of each element."""
        return self._transform(Operation.solve_quadratic)

    def is_square(self) -> NDArray[np.bool_]:
        """Whether each element has a square root."""
        out = np.empty(self.shape, np.bool_)
        _native.measure(self._ring, Operation.is_square, out, self._items)
        return out

    def field_trace(self) -> FieldArray:
        """The trace of each element, as an array over GF(p)."""
        return self._in_prime_subfield(Operation.field_trace)

    def field_norm(self) -> FieldArray:
        """The norm of each element, as an array over GF(p)."""
        return self._in_prime_subfield(Operation.field_norm)

    def multiplicative_order(self) -> NDArray[Any]:
        """`Element.multiplicative_order` of each element: `int64`, or in a large field `object`."""
        return _structure.orders(self)

    def log(self, base: int | str | Element | None = None, *, insist: bool = False) -> NDArray[Any]:
        """`Element.log` of each element to one base: `int64`, or in a large field `object`.

        >>> GF(7)([1, 3, 2, 6]).log().tolist()
        [0, 1, 2, 3]
        """
        return _structure.logarithms(self, base, insist)

    # Matrices. Each of these leaks the entries through its time.

    def row_reduce(
        self, ncols: SupportsIndex | None = None, eye: Literal["left", "right"] = "left"
    ) -> FieldArray:
        """The reduced row echelon form, with leading ones only in the first `ncols` columns.

        With `eye="right"` it is worked from the other corner, so that the identity is on the right.

        >>> GF(7)([[2, 4, 1], [1, 2, 0]]).row_reduce().tolist()
        [[1, 2, 0], [0, 0, 1]]
        """
        return self._sibling(_linalg.row_reduce(self._ring, self._items, ncols, eye))

    def lu_decompose(self) -> tuple[FieldArray, FieldArray]:
        """L and U with `L @ U` equal to this. L is square, with ones on its diagonal and zeros
        above, and U has zeros below its diagonal.

        Raises ValueError if rows would have to be exchanged.
        """
        lower, upper = _native.lu(self._ring, _linalg.matrix(self._items))
        return self._sibling(lower), self._sibling(upper)

    def plu_decompose(self) -> tuple[FieldArray, FieldArray, FieldArray]:
        """P, L and U whose product is this. P is a permutation; for L and U see `lu_decompose`."""
        permutation, lower, upper = map(self._sibling, _linalg.plu(self._ring, self._items))
        return permutation, lower, upper

    def row_space(self) -> FieldArray:
        """A basis of the space that the rows span: the rows of a matrix in reduced echelon form."""
        return self._sibling(_native.row_space(self._ring, _linalg.matrix(self._items)))

    def column_space(self) -> FieldArray:
        """A basis of the space that the columns span, as in `row_space`."""
        return self._sibling(_native.row_space(self._ring, _linalg.matrix(self._items).T))

    def null_space(self) -> FieldArray:
        """A basis of the vectors v for which `self @ v` is zero, as in `row_space`.

        >>> GF(7)([[2, 4, 1], [1, 2, 0]]).null_space().tolist()
        [[1, 3, 0]]
        """
        return self._sibling(_native.left_null_space(self._ring, _linalg.matrix(self._items).T))

    def left_null_space(self) -> FieldArray:
        """A basis of the vectors v for which `v @ self` is zero, as in `row_space`."""
        return self._sibling(_native.left_null_space(self._ring, _linalg.matrix(self._items)))

    def characteristic_poly(self) -> Polynomial:
        """The determinant of `variable * identity - self`, for a square matrix.

        >>> GF(7)([[2, 0], [0, 2]]).characteristic_poly()
        Polynomial('x^2 + 3*x - 3', 7)
        """
        items = _linalg.matrix(self._items)
        return wrapped(self.field, _native.Polynomial.of_matrix(self._ring, items, False))

    def minimal_poly(self) -> Polynomial:
        """The monic polynomial of least degree that is zero at this square matrix.

        >>> GF(7)([[2, 0], [0, 2]]).minimal_poly()
        Polynomial('x - 2', 7)
        """
        items = _linalg.matrix(self._items)
        return wrapped(self.field, _native.Polynomial.of_matrix(self._ring, items, True))

    # Exchange

    def coefficients(self) -> FieldArray:
        """The m coefficients of each element along a new last axis, from the constant term up, as
        an array over GF(p).

        >>> GF(3**4)([5, 27]).coefficients().tolist()
        [[2, 1, 0, 0], [0, 0, 0, 1]]
        """
        subfield = self._ring.prime_subfield
        out = np.empty((*self.shape, self._ring.degree), _items.dtype(subfield))
        if self._ring.degree == 1:
            out[..., 0] = self._items
        elif self._ring.characteristic >= 2**64:
            # An item is those of its coefficients, one after another.
            out[...] = self._items.reshape(-1, 1).copy().view(out.dtype).reshape(out.shape)
        else:
            _native.to_coefficients(self._ring, out, self._items)
        result: FieldArray = wrap(subfield, out)
        return result

    def vector(self) -> FieldArray:
        """`coefficients` in galois's order, with the constant term last."""
        return self.coefficients()[..., ::-1].copy()  # type: ignore[no-any-return]

    def tolist(self) -> list[Any]:
        """The integer forms, in nested lists."""
        nested: list[Any] = np.asarray(self).tolist()
        return nested

    def to_bytes(self, byteorder: ByteOrder = "big") -> bytes:
        """`Element.to_bytes` of each element, one after another in C order."""
        if self._ring._item_bytes == 1 and byteorder in ("big", "little"):
            return self._items.tobytes()
        return _native.encode(self._ring, self._items, byteorder)

    def __bytes__(self) -> bytes:
        if self._ring.byte_length > 1:
            raise TypeError("these elements take several bytes; choose their order with to_bytes")
        return self.to_bytes()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The integer forms. In a small field that can be a view, which is read-only."""
        wanted = self.dtype if dtype is None else np.dtype(dtype)
        if wanted.kind not in "iuO":
            raise TypeError(f"elements convert to integers, and not to {wanted}")
        if self._ring._is_small and wanted == self._items.dtype and not copy:
            return np.broadcast_to(self._items, self.shape)
        if copy is False:
            raise ValueError("these elements cannot be converted without a copy")
        forms = self._items if self._ring._is_small else _items.to_objects(self._ring, self._items)
        if wanted.kind != "O" and int(forms.max(initial=0)) > np.iinfo(wanted.str).max:
            raise ValueError(f"an element is too large for {wanted}")
        return forms.astype(wanted, copy=self._ring._is_small)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from . import _ufuncs

        return _ufuncs.call(ufunc, method, *inputs, **options)

    def __array_function__(
        self, function: Any, types: object, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        from . import _functions

        return _functions.call(self._ring, function, arguments, options)

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_array(self)

    def __repr__(self) -> str:
        start, show = f"{self._ring!r}(", self._ring._literal
        if not self.size:
            return f"{self._ring!r}.Zeros({self.shape})"
        if len(start) <= _LONGEST_INDENT:
            return f"{start}{self._text(show, ', ', len(start))})"
        text = self._text(show, ", ", 4)
        return f"{start}\n    {text}\n)" if "\n" in text else f"{start}{text})"

    def __str__(self) -> str:
        return str(self._items) if self._ring._is_small else self._text(str, " ", 0)

    def _text(self, show: Callable[[Element], str], separator: str, indent: int) -> str:
        """The entries of a matrix are padded to one width. A first pass finds that among those
        that NumPy prints."""
        lengths = [0]

        def lay_out(width: int) -> str:
            def show_item(item: np.generic) -> str:
                text = show(wrap(self._ring, item))
                lengths.append(len(text))
                return text.rjust(width)

            formatter: Any = {"int": show_item, "void": show_item}
            prefix = " " * indent
            return np.array2string(
                self._items, separator=separator, prefix=prefix, formatter=formatter
            )

        text = lay_out(0)
        return lay_out(max(lengths)) if self.ndim > 1 else text

    def _truth(self) -> NDArray[Any]:
        return self._items if self._ring._is_small else self != 0

    def _sibling(self, items: Items) -> FieldArray:
        array: FieldArray = wrap(self._ring, items)
        return array

    def _transform(self, operation: Operation, argument: int = 0) -> FieldArray:
        kernel = _native.transform
        return self._sibling(
            _items.compute(kernel, self._ring, operation, (self._items,), argument)
        )

    def _in_prime_subfield(self, operation: Operation) -> FieldArray:
        if self._ring.degree == 1 and hasattr(self._ring, "irreducible_poly"):
            # An element is its own trace and norm.
            same: FieldArray = wrap(self._ring.prime_subfield, self._items.copy())
            return same
        out = self._ring.prime_subfield.Zeros(self.shape)
        if self._ring._is_small:
            out._items[...] = self._transform(operation)._items
        elif self._ring.characteristic >= 2**64:
            out._items[...] = self._transform(operation).coefficients()._items[..., 0]
        else:
            _native.measure(self._ring, operation, out._items, self._items)
        return out

    def _compare(self, ufunc: np.ufunc, other: object) -> NDArray[np.bool_]:
        if not isinstance(other, _COMPARABLE):
            return NotImplemented  # type: ignore[no-any-return]
        answers: NDArray[np.bool_] = self.__array_ufunc__(ufunc, "__call__", self, other)
        return answers


class WideFieldArray(FieldArray, Element._no_buffer_class()):  # type: ignore[misc]
    """An array whose elements take several bytes, so that `bytearray` must refuse it."""

    __slots__ = ()


_COMPARABLE = (FieldArray, Element, int, float, complex, list, tuple, range, np.ndarray, np.generic)
