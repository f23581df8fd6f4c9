"""Maps between fields: embeddings, and coordinates in a basis."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np

from . import _items, _native, _pickles
from ._array import FieldArray, items_of, wrap
from ._items import Items
from ._native import Element
from ._polynomial import Polynomial, PolynomialLike
from ._rings import GF

if TYPE_CHECKING:
    from ._rings import ArrayLike

ElementLike: TypeAlias = "int | str | Element"
Subfield: TypeAlias = "GF | Embedding | None"


def _field(value: object, name: str) -> GF:
    if not isinstance(value, GF):
        raise TypeError(f"{name} must be a field, as in GF(2**4), not {type(value).__name__}")
    return value


def _items_in(field: GF, value: Any) -> Items:
    return items_of(field, value if isinstance(value, FieldArray | Element) else field(value))


def _mapped(
    kernel: Callable[[GF, Items, GF, Items], None],
    source: GF,
    items: Items,
    target: GF,
    shape: tuple[int, ...],
) -> Any:
    out = np.empty(shape, _items.dtype(target))
    kernel(source, items, target, out)
    return wrap(target, out)


def _matrix(field: GF, make: Callable[[GF, Items], Items]) -> FieldArray:
    prime = field.prime_subfield
    matrix: FieldArray = wrap(prime, make(prime, np.empty(0, _items.dtype(prime))))
    return matrix


class Embedding:
    """A map from `source` into `target` that keeps sums and products. It is called on an element or
    an array. If the fields have one order it is an isomorphism.

    It takes x to `image_of_x`, which must be a root of the modulus of `source`. By default that is
    the norm of the x of `target` if it is one, as with Conway moduli, and otherwise the least root.

    >>> aes, rs = GF("aes"), GF(2**8, irreducible_poly="conway")
    >>> to_rs = Embedding(aes, rs)
    >>> to_rs(aes(0x57) * aes(0x83)) == to_rs(aes(0x57)) * to_rs(aes(0x83))
    True
    >>> Embedding(GF(2**2), aes)([0, 1, 2, 3])
    GF(2**8)([0x0, 0x1, 0xbd, 0xbc])
    """

    __module__ = "carryless"

    def __init__(self, source: GF, target: GF, image_of_x: ElementLike | None = None) -> None:
        self._source, self._target = _field(source, "source"), _field(target, "target")
        if source.characteristic != target.characteristic or target.degree % source.degree:
            raise ValueError(
                f"{source.name} is no subfield of {target.name}: the characteristics must be "
                "equal, and the first degree must divide the second"
            )
        root = None if image_of_x is None else target._element(image_of_x)
        self._inner = _native.Embedding(source, target, root)

    @property
    def source(self) -> GF:
        """The field that is mapped."""
        return self._source

    @property
    def target(self) -> GF:
        """The field that it is mapped into."""
        return self._target

    @property
    def image_of_x(self) -> Element:
        """The image of x, which fixes all the others."""
        return self("x")

    @overload
    def __call__(self, a: ElementLike, /) -> Element: ...
    @overload
    def __call__(self, a: ArrayLike, /) -> FieldArray: ...
    def __call__(self, a: Any, /) -> Any:
        items = _items_in(self._source, a)
        return _mapped(self._inner.images, self._source, items, self._target, items.shape)

    @overload
    def preimage(self, a: ElementLike, /) -> Element: ...
    @overload
    def preimage(self, a: ArrayLike, /) -> FieldArray: ...
    def preimage(self, a: Any, /) -> Any:
        """The reverse of a call. Raises ValueError for an element that is not in the subfield."""
        items = _items_in(self._target, a)
        return _mapped(self._inner.preimages, self._target, items, self._source, items.shape)

    def matrix(self) -> FieldArray:
        """The matrix M over GF(p) with `M @ a.coefficients() == self(a).coefficients()`."""
        return _matrix(self._source, self._inner.matrix)

    def __repr__(self) -> str:
        root = self._target._literal(self.image_of_x)
        return f"Embedding({self._source!r}, {self._target!r}, {root})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced("embedding", self._source, self.image_of_x)


def _embedding(field: GF, subfield: Subfield) -> Embedding:
    if not isinstance(subfield, Embedding):
        source = _field(field, "field").prime_subfield if subfield is None else subfield
        return Embedding(_field(source, "subfield"), field)
    _field(field, "field")._check_same(subfield.target)
    return subfield


class Basis:
    """Elements b[0], b[1], ... of `field`, such that each element is the sum of c[j] * b[j] for
    just one choice of its coordinates c[j] in a subfield.

    `subfield` is a field, or an `Embedding` of one. By default it is GF(p).

    >>> F = GF(2**4)
    >>> Basis(F, [1, 3, 7, 15]).coordinates(F(4)).tolist()
    [0, 1, 1, 0]
    """

    __module__ = "carryless"
    _embedding: Embedding
    _inner: _native.Basis

    def __init__(self, field: GF, elements: ArrayLike, subfield: Subfield = None) -> None:
        self._embedding = _embedding(field, subfield)
        items = _items_in(field, elements)
        if items.shape != (len(self),):
            raise ValueError(
                f"a basis has {len(self)} elements, and these have shape {items.shape}"
            )
        self._inner = _native.Basis(self._embedding._inner, field, items)

    @staticmethod
    def tower(field: GF, subfield: GF | Embedding, modulus: PolynomialLike | None = None) -> Basis:
        """The basis 1, y, y**2, ..., where y is the least root of `modulus`. Coordinates then
        multiply as polynomials over the subfield do modulo `modulus`.

        The default modulus is the least irreducible one. Above degree 2 over a subfield of more
        than 256 elements that can be out of reach, and there y is the x of the field.

        >>> tower = Basis.tower(GF("aes"), GF(2**4), "y^2 + y + 8")
        >>> tower.coordinates(tower.elements[1] ** 2)
        GF(2**4)([0x8, 0x1])
        """
        embedding = _embedding(field, subfield)
        degree = field.degree // embedding.source.degree
        if modulus is None and degree > 2 and embedding.source.order > 256:
            return Basis(field, field("x") ** np.arange(degree), embedding)
        if modulus is None:
            modulus = Polynomial.irreducible(degree, embedding.source)
        polynomial = Polynomial(modulus, embedding.source)
        return _wrapped(embedding, _native.Basis.tower(embedding._inner, polynomial._inner))

    @staticmethod
    def normal(field: GF, element: ElementLike | None = None, subfield: Subfield = None) -> Basis:
        """The basis of the conjugates `element ** (r ** j)`, where r is the order of the subfield.
        In it, the r-th power of an element rotates its coordinates.

        The default element is the field's `normal_element`, or the next that suits the subfield.

        >>> basis = Basis.normal(GF(2**4))
        >>> basis.coordinates(GF(2**4)([2, 4])).tolist()
        [[1, 0, 0, 1], [1, 1, 0, 0]]
        """
        embedding = _embedding(field, subfield)
        beta = None if element is None else field._element(element)
        return _wrapped(embedding, _native.Basis.normal(embedding._inner, beta))

    @property
    def field(self) -> GF:
        """The field of the elements."""
        return self._embedding.target

    @property
    def subfield(self) -> GF:
        """The field of the coordinates."""
        return self._embedding.source

    @property
    def embedding(self) -> Embedding:
        """How the subfield lies in the field."""
        return self._embedding

    @property
    def elements(self) -> FieldArray:
        """b[0], b[1], ..."""
        elements = self.field.Zeros(len(self))
        self._inner.elements(self.field, elements._items)
        return elements

    def __len__(self) -> int:
        return self.field.degree // self.subfield.degree

    def coordinates(self, a: ElementLike | ArrayLike, /) -> FieldArray:
        """Those of an element, or of each in an array along a new last axis."""
        items = _items_in(self.field, a)
        kernel, shape = self._inner.coordinates, (*items.shape, len(self))
        result: FieldArray = _mapped(kernel, self.field, items, self.subfield, shape)
        return result

    def combine(self, coordinates: ArrayLike, /) -> Any:
        """The reverse of `coordinates`."""
        items = _items_in(self.subfield, coordinates)
        if items.shape[-1:] != (len(self),):
            raise ValueError(
                f"the last axis must have {len(self)} coordinates, and the shape is {items.shape}"
            )
        return _mapped(self._inner.combine, self.subfield, items, self.field, items.shape[:-1])

    def matrix(self) -> FieldArray:
        """The matrix M over GF(p) for which `M @ a.coefficients()` has the coefficients of c[0],
        then those of c[1], and so on."""
        return _matrix(self.field, functools.partial(self._inner.matrix, is_inverse=False))

    def inverse_matrix(self) -> FieldArray:
        """The inverse of `matrix`."""
        return _matrix(self.field, functools.partial(self._inner.matrix, is_inverse=True))

    def __repr__(self) -> str:
        elements = ", ".join(map(self.field._literal, self.elements))
        return f"Basis({self.field!r}, [{elements}], {self._embedding!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.reduced("basis", self._embedding, self.elements)


def _wrapped(embedding: Embedding, inner: _native.Basis) -> Basis:
    basis = Basis.__new__(Basis)
    basis._embedding, basis._inner = embedding, inner
    return basis
