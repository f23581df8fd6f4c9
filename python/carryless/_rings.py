"""Fields and rings, which make elements and arrays."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypeVar, overload

from . import _moduli, _native, _orders
from ._arguments import Buffer, Seed, as_bytes, bounded, brief, integer, literal
from ._moduli import read_coefficients
from ._native import Element
from ._polynomial import Polynomial, PolynomialLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._array import FieldArray

ByteOrder: TypeAlias = Literal["big", "little", "gcm"]
Shape: TypeAlias = "int | np.integer[Any] | Sequence[int]"
ArrayLike: TypeAlias = "FieldArray | NDArray[Any] | list[Any] | tuple[Any, ...] | range"

_R = TypeVar("_R", bound="Ring")
_MOST_TERMS_SHOWN = 12


class Ring(_native.Ring):
    """What `GF` and `BinaryRing` share."""

    @functools.cached_property
    def _polynomial(self) -> Polynomial:
        return _moduli.polynomial(self.characteristic, self._coefficients)

    @functools.cached_property
    def _coefficients(self) -> tuple[int, ...]:
        return tuple(self._modulus())

    @functools.cached_property
    def _order(self) -> int:
        return int(self.characteristic**self.degree)

    @property
    def modulus(self) -> Polynomial:
        """The modulus, which is monic."""
        return self._polynomial

    @property
    def order(self) -> int:
        """The number of elements."""
        return self._order

    @property
    def elements(self) -> FieldArray:
        """All the elements, in the order of their integer forms, if there are at most 2**24."""
        # Debuggers and completers read every property.
        if self.order > 2**24:
            raise AttributeError(f"{self} has too many elements to list; take some with Range")
        return self.Range(0, self.order)

    @property
    def prime_subfield(self) -> GF:
        """GF(p)."""
        return _open(GF, self.characteristic, 1, None, None)

    @overload
    def __call__(self, value: int | str | Element | np.integer[Any], /) -> Element: ...
    @overload
    def __call__(self, value: ArrayLike, /) -> FieldArray: ...
    def __call__(self, value: Any, /) -> Element | FieldArray:
        """An element from an integer or text, or a new array from a list or an array.

        An integer stands for the element whose coefficients are its base-p digits.

        >>> F = GF(2**8)
        >>> F("x^3 + x + 1") == F(11)
        True
        >>> F([[1, 2], [3, 4]]).shape
        (2, 2)
        """
        if isinstance(value, (int, str, Element)):
            return self._element(value)
        from . import _construction

        return _construction.from_values(self, value)

    def evaluate(self, expression: str, /, **names: int | str | Element) -> Any:
        """The value of an expression, as in `carryless eval`: an element, or for `order` and `log`
        an integer. Text is not constant time.

        >>> GF("aes").evaluate("a^e + a * 0x83", a=0x57, e=255)
        GF(2**8)(0xc0)
        """

        def text(name: str, value: int | str | Element) -> str:
            if isinstance(value, Element):
                # The product keeps it from being read as an exponent.
                return f"{hex(self(value))} * x^0"
            return value if isinstance(value, str) else hex(integer(value, name))

        return self._evaluate(expression, [(name, text(name, v)) for name, v in names.items()])

    @overload
    def from_coefficients(self, coefficients: Sequence[int]) -> Element: ...
    @overload
    def from_coefficients(
        self, coefficients: FieldArray | NDArray[Any] | Sequence[Sequence[Any]]
    ) -> Any: ...
    def from_coefficients(self, coefficients: Any) -> Any:
        """The element with up to m coefficients, from the constant term up. From an array or nested
        lists it is an array, with an element for each row along the last axis.

        >>> GF(3**4).from_coefficients([2, 1]).to_polynomial()
        'x + 2'
        >>> GF(3**4).from_coefficients([[2, 1], [0, 1]]).tolist()
        [5, 3]
        """
        is_nested = isinstance(coefficients, list | tuple) and any(
            isinstance(row, list | tuple) or getattr(row, "ndim", 0) for row in coefficients[:1]
        )
        if is_nested or hasattr(coefficients, "field") or getattr(coefficients, "ndim", 0) > 1:
            from . import _construction

            return _construction.from_coefficients(self, coefficients, constant_last=False)
        most = self.characteristic - 1
        checked = [bounded(c, "a coefficient", 0, most) for c in coefficients]
        if self.degree == len(checked) == 1:
            return self._element(checked[0])
        if self.degree == 1 and checked:
            raise ValueError(f"an element of {self!r} has one coefficient, not {len(checked)}")
        if most >= 2**64 and len(checked) <= self.degree:
            return self._element(sum(c * (most + 1) ** k for k, c in enumerate(checked)))
        if most >= 2**64:
            raise ValueError(
                f"an element of {self} has {self.degree} coefficients, not {len(checked)}"
            )
        return self._from_coefficients(checked)

    @overload
    def from_bytes(self, data: Buffer, byteorder: ByteOrder = "big") -> Element: ...
    @overload
    def from_bytes(
        self, data: Buffer, byteorder: ByteOrder = "big", *, shape: Shape
    ) -> FieldArray: ...
    def from_bytes(
        self, data: Buffer, byteorder: ByteOrder = "big", *, shape: Shape | None = None
    ) -> Element | FieldArray:
        """The element that bytes encode or, given a shape, an array of `byte_length` bytes for
        each. One length in the shape may be -1.

        >>> GF(2**16).from_bytes(b"abcd", "little", shape=-1)
        GF(2**16)([0x6261, 0x6463])
        """
        if shape is None:
            return self._from_bytes(as_bytes(data, "data"), byteorder)
        from . import _construction

        return _construction.from_bytes(self, data, byteorder, shape)

    def Zeros(self, shape: Shape) -> FieldArray:
        """An array of zeros."""
        from . import _construction

        return _construction.filled(self, shape, 0)

    def Ones(self, shape: Shape) -> FieldArray:
        """An array of ones."""
        from . import _construction

        return _construction.filled(self, shape, 1)

    def Identity(self, size: int) -> FieldArray:
        """The identity matrix."""
        matrix = self.Zeros((size, size))
        matrix.reshape(-1)[:: size + 1] = 1
        return matrix

    def Vector(self, array: ArrayLike) -> Any:
        """The reverse of `vector`: from m coefficients along the last axis, the constant term last.

        >>> GF(3**4).Vector([0, 0, 1, 2]).to_polynomial()
        'x + 2'
        """
        from . import _construction

        return _construction.from_coefficients(self, array, constant_last=True)

    def Vandermonde(self, element: int | str | Element, rows: int, cols: int) -> FieldArray:
        """The matrix with `element ** (i * j)` in row i and column j.

        >>> GF(7).Vandermonde(3, 3, 4).tolist()
        [[1, 1, 1, 1], [1, 3, 2, 6], [1, 2, 4, 1]]
        """
        from . import _construction

        shape = integer(rows, "rows"), integer(cols, "cols")
        return _construction.vandermonde(self, self._element(element), *shape)

    def Range(self, start: int, stop: int, step: int = 1) -> FieldArray:
        """The elements whose integer forms are `range(start, stop, step)`."""
        return self(range(start, stop, step))

    @overload
    def Random(self, *, low: int = 0, high: int | None = None, seed: Seed = None) -> Element: ...
    @overload
    def Random(
        self, shape: Shape, low: int = 0, high: int | None = None, seed: Seed = None
    ) -> FieldArray: ...
    def Random(
        self, shape: Shape = (), low: int = 0, high: int | None = None, seed: Seed = None
    ) -> Element | FieldArray:
        """An element or an array, with integer forms uniform in `range(low, high)`.

        Without a seed they come from the system's generator, and can serve as secrets.

        >>> all(GF(2**571).Random(1000, low=1))
        True
        """
        low, high = integer(low, "low"), self.order if high is None else integer(high, "high")
        if not 0 <= low < high <= self.order:
            raise ValueError("low and high must satisfy 0 <= low < high <= order")
        if isinstance(shape, tuple) and not shape and seed is None:
            import secrets

            return self(low + secrets.randbelow(high - low))
        from . import _construction

        return _construction.random(self, shape, low, high, seed)

    def __instancecheck__(self, value: object) -> bool:
        is_ours = type(value).__module__.partition(".")[0] == "carryless"
        return is_ours and self == getattr(value, "field", None)

    def __eq__(self, other: object) -> bool:
        return self._equals(other) if isinstance(other, Ring) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.characteristic, self._coefficients))

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_ring(self)

    def _literal(self, element: Element) -> str:
        """The argument that makes `element`, as source code."""
        if self.characteristic == 2 and self.degree > 1:
            return hex(element)
        return literal(int(element)) if self.degree == 1 else repr(element.to_polynomial())

    def _modulus_literal(self) -> str:
        terms = sum(map(bool, self._coefficients))
        if self.characteristic == 2 and terms > _MOST_TERMS_SHOWN:
            return hex(int(self._polynomial))
        return f"'{self._polynomial}'"


def _create(
    kind: type[_R], p: int, m: int, modulus: tuple[int, ...] | None, backend: str | None
) -> _R:
    return _native.Ring.__new__(kind, p, m, modulus, issubclass(kind, GF), backend)


# Finding or testing a modulus can be slow, and each pickle asks again.
_open = _create if TYPE_CHECKING else functools.lru_cache(maxsize=64)(_create)


class GF(Ring):
    """The finite field GF(p**m), given by its order, by p and m, by a name, or by its modulus.

    The default modulus is the sparsest, as in AES, GCM and the NIST curves. For the one that
    galois and Sage take, pass `irreducible_poly="conway"`. Fields are equal if their moduli are.

    >>> GF(2**233) == GF(2, 233) == GF("sect233k1") == GF(irreducible_poly="x^233 + x^74 + 1")
    True
    >>> GF(2**8, irreducible_poly=0x11D)
    GF(2**8, irreducible_poly='x^8 + x^4 + x^3 + x^2 + 1')
    >>> print(GF(65437, 64).irreducible_poly)
    x^64 - 2
    >>> GF(2**255 - 19)(2) ** 256
    GF(2**255 - 19)(38)
    """

    __module__ = "carryless"

    def __new__(
        cls,
        order: SupportsIndex | str | None = None,
        degree: SupportsIndex | None = None,
        *,
        irreducible_poly: PolynomialLike | None = None,
        backend: str | None = None,
    ) -> GF:
        named = None
        if degree is not None:
            p, m = _orders.checked(order, degree)
        elif isinstance(order, str):
            p, m, named = _native.parse_field(order)
        elif order is not None:
            p, m = _orders.split(order)
        elif irreducible_poly is None or (
            isinstance(irreducible_poly, str) and irreducible_poly.strip().lower() == "conway"
        ):
            raise TypeError(
                "a field needs an order, as in GF(2**8), or a polynomial as irreducible_poly"
            )
        else:
            if not isinstance(irreducible_poly, Polynomial):
                irreducible_poly = Polynomial(irreducible_poly)
            p, m = _orders.checked(irreducible_poly.characteristic, irreducible_poly.degree)

        if irreducible_poly is None:
            return _open(cls, p, m, None if named is None else tuple(named), backend)
        modulus = read_coefficients(irreducible_poly, p, m)
        if len(modulus) != m + 1:
            hint = "; an integer needs its top digit" if isinstance(irreducible_poly, int) else ""
            found = max(len(modulus) - 1, 0)
            raise ValueError(f"irreducible_poly has degree {found}, not {m}{hint}")
        if named is not None and modulus != tuple(named):
            raise ValueError(f"{order!r} has another modulus; write GF(2**{m}) to choose one")
        return _open(cls, p, m, modulus, backend)

    @property
    def irreducible_poly(self) -> Polynomial:
        """The modulus, under the name that galois gives it."""
        return self._polynomial

    @property
    def primitive_element(self) -> Element:
        """The least element whose powers are all the elements but 0. It need not be x.

        Raises ValueError if the prime factors of `order - 1` cannot be found.

        >>> GF("aes").primitive_element
        GF(2**8)(0x3)
        """
        return self._primitive_element

    @functools.cached_property
    def _primitive_element(self) -> Element:
        return _native.primitive_element(self)

    def primitive_root_of_unity(self, n: SupportsIndex) -> Element:
        """`primitive_element ** ((order - 1) // n)`, which has order n.

        >>> GF(13).primitive_root_of_unity(4)
        GF(13)(8)
        """
        order = integer(n, "n")
        if order < 1 or (self.order - 1) % order:
            raise ValueError(f"n must divide {brief(self.order - 1)}, and {brief(order)} does not")
        return _native.root_of_unity(self, order)

    @property
    def normal_element(self) -> Element:
        """The least element whose m conjugates are a basis over GF(p).

        >>> GF("aes").normal_element
        GF(2**8)(0x20)
        """
        return self._normal_element

    @functools.cached_property
    def _normal_element(self) -> Element:
        return _native.normal_element(self)

    @property
    def name(self) -> str:
        """As in 'GF(2^8)', 'GF(7)' or 'GF(2^255 - 19)'."""
        power = f"^{self.degree}" if self.degree > 1 else ""
        return self._prime_name() or f"GF({self.characteristic}{power})"

    def __repr__(self) -> str:
        p, m, call = self.characteristic, self.degree, self.name.replace("^", "**")
        if m == 1 and "*" not in call:
            call = f"GF({literal(p)})"
        # Any other default would have to be searched for.
        has_known_default = m == 1 or (p == 2 and m <= 10_000)
        if has_known_default and self == _open(GF, p, m, None, None):
            return call
        return f"{call[:-1]}, irreducible_poly={self._modulus_literal()})"


class BinaryRing(Ring):
    """The polynomials over GF(2) modulo any polynomial, such as that of a CRC.

    It multiplies and powers as a field does, and inverts what is invertible.

    >>> R = BinaryRing("x^5 + 1")
    >>> R(7) ** -1
    BinaryRing('x^5 + 1')(0x16)
    """

    __module__ = "carryless"

    def __new__(cls, modulus: PolynomialLike, *, backend: str | None = None) -> BinaryRing:
        coefficients = read_coefficients(modulus, 2)
        return _open(cls, 2, max(len(coefficients) - 1, 0), coefficients, backend)

    def __repr__(self) -> str:
        return f"BinaryRing({self._modulus_literal()})"
