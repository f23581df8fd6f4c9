"""Polynomials over any field."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    NoReturn,
    SupportsIndex,
    SupportsInt,
    TypeAlias,
    overload,
)

from . import _native
from ._arguments import Seed, bounded, integer, literal, random_key
from ._field_arguments import FieldLike, as_field, field_of, is_galois_poly, sequences
from ._native import Element

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._array import FieldArray
    from ._rings import GF, ArrayLike

PolynomialLike: TypeAlias = "Polynomial | str | SupportsInt | Sequence[Any] | FieldArray"
Operand: TypeAlias = "Polynomial | Element | int"

_Inner: TypeAlias = _native.Polynomial


def _operator(
    operation: Callable[[_Inner, _Inner], _Inner], *, reflected: bool = False
) -> Callable[[Polynomial, Operand], Polynomial]:
    def method(self: Polynomial, other: Operand) -> Polynomial:
        theirs = self._operand(other)
        if theirs is None:
            return NotImplemented  # type: ignore[no-any-return]
        operands = (theirs, self._inner) if reflected else (self._inner, theirs)
        return self._sibling(operation(*operands))

    return method


class Polynomial:
    """A polynomial over any field. It is immutable.

    It is made from text, from the integer whose base-q digits are its coefficients, from a galois
    `Poly`, or from an array or a list of coefficients **from the constant term up**. The field is a
    `GF` or a prime. By default it is that of the value, or else GF(2). Without a `GF`, a list of
    integers is the falling exponents of a polynomial over GF(2).

    Over a field larger than GF(p) the variable is y, since x is an element.

    >>> f = Polynomial("x^233 + x^36 + 1")
    >>> f == Polynomial([233, 36, 0]), f.is_irreducible()
    (True, False)
    >>> Polynomial([1, 0, 1], GF(3)) * Polynomial("x - 1", 3)
    Polynomial('x^3 - x^2 + x - 1', 3)
    >>> Polynomial("(y + 3)^2 * (y + x)", GF("aes")).roots()
    GF(2**8)([0x2, 0x3])

    Sums, products, evaluation and interpolation are constant time. Gcds, roots, factors, text and
    integer forms leak the coefficients.
    """

    __slots__ = ("_field", "_inner")
    __module__ = "carryless"
    # NumPy's integers then leave their operators to this class.
    __array_ufunc__ = None
    _field: GF
    _inner: _Inner

    def __init__(
        self,
        value: PolynomialLike,
        field: FieldLike | None = None,
        *,
        characteristic: SupportsIndex | None = None,
    ) -> None:
        if characteristic is not None and field is not None:
            raise TypeError("give either the field or the characteristic")
        given = field if characteristic is None else integer(characteristic, "the characteristic")
        own = field_of(value) if given is None else None
        self._field = own or as_field(2 if given is None else given)
        if _is_sequence(value) and not isinstance(given, _native.Ring) and field_of(value) is None:
            value = _falling_exponents(value, self._field)
        self._inner = _read(value, self._field)

    @staticmethod
    def variable(field: FieldLike = 2) -> Polynomial:
        """The polynomial x over a prime field, or y over a larger one.

        >>> x = Polynomial.variable(7)
        >>> (x + 1) ** 7
        Polynomial('x^7 + 1', 7)
        """
        return Polynomial([0, 1], as_field(field))

    @staticmethod
    def from_roots(roots: ArrayLike, field: FieldLike | None = None) -> Polynomial:
        """The monic polynomial with these roots, each as often as it is given.

        >>> Polynomial.from_roots([1, 1, 2], 7)
        Polynomial('x^3 + 3*x^2 - 2*x - 2', 7)
        """
        field, (items,) = sequences(field, roots)
        return wrapped(field, _Inner.from_roots(field, items))

    @staticmethod
    def interpolate(
        points: ArrayLike, values: ArrayLike, field: FieldLike | None = None
    ) -> Polynomial:
        """The polynomial of least degree with these values at these points, which must differ.

        >>> Polynomial.interpolate([1, 2, 3], [2, 5, 10], 101)
        Polynomial('x^2 + 1', 101)
        """
        field, items = sequences(field, points, values)
        if len(items[0]) != len(items[1]):
            raise ValueError(f"there are {len(items[0])} points, but {len(items[1])} values")
        return wrapped(field, _Inner.interpolate(field, *items))

    @staticmethod
    def random(degree: SupportsIndex, field: FieldLike = 2, *, seed: Seed = None) -> Polynomial:
        """A uniformly random polynomial of exactly this degree."""
        field = as_field(field)
        return wrapped(field, _Inner.random(field, _size(degree, "the degree"), random_key(seed)))

    @staticmethod
    def irreducible(
        degree: SupportsIndex,
        field: FieldLike = 2,
        *,
        primitive: bool = False,
        random: bool = False,
        seed: Seed = None,
    ) -> Polynomial:
        """The monic irreducible polynomial with the least integer form, or a random one. With
        `primitive`, only primitive ones count.

        >>> Polynomial.irreducible(8)
        Polynomial('x^8 + x^4 + x^3 + x + 1')
        """
        if seed is not None and not random:
            raise ValueError("a seed needs random=True")
        field, key = as_field(field), random_key(seed) if random else None
        found = _Inner.irreducible(field, _size(degree, "the degree"), key, primitive)
        return wrapped(field, found)

    @property
    def field(self) -> GF:
        """The field of the coefficients."""
        return self._field

    @property
    def characteristic(self) -> int:
        """p."""
        return self._field.characteristic

    @property
    def degree(self) -> int:
        """The degree, which is 0 for every constant."""
        return max(self._inner.length() - 1, 0)

    @property
    def leading_coefficient(self) -> Element:
        """The coefficient of the highest term."""
        return self.coefficient(self.degree)

    def coefficient(self, exponent: SupportsIndex) -> Element:
        """The coefficient of one term, which is zero above the degree."""
        return self._inner.coefficient(self._field, _size(exponent, "the exponent"))

    def coefficients(self) -> list[int]:
        """The integer forms from the constant term up, to the last that is not zero."""
        return self._inner.integers()

    def to_array(self, size: SupportsIndex | None = None) -> FieldArray:
        """The coefficients from the constant term up, padded with zeros to `size`.

        >>> Polynomial("x^2 + 3", 7).to_array(4)
        GF(7)([3, 0, 1, 0])
        """
        length = self._inner.length()
        array = self._field.Zeros(length if size is None else _size(size, "the size", length))
        self._inner.write(self._field, array._items[:length])
        return array

    # Arithmetic

    __add__ = __radd__ = _operator(_Inner.add)
    __sub__ = _operator(_Inner.sub)
    __rsub__ = _operator(_Inner.sub, reflected=True)
    __floordiv__ = _operator(_Inner.div)
    __rfloordiv__ = _operator(_Inner.div, reflected=True)
    __mod__ = _operator(_Inner.rem)
    __rmod__ = _operator(_Inner.rem, reflected=True)

    def __mul__(self, other: Operand) -> Polynomial:
        """As with elements, an integer factor is a count."""
        theirs = self._operand(self._field(1) * other if _is_integer(other) else other)
        return NotImplemented if theirs is None else self._sibling(self._inner.mul(theirs))

    __rmul__ = __mul__

    def __truediv__(self, other: Element | int) -> Polynomial:
        if isinstance(other, Polynomial):
            raise TypeError("polynomials divide with a remainder; use //, % or divmod")
        return self // other

    def __divmod__(self, other: Operand) -> tuple[Polynomial, Polynomial]:
        theirs = self._operand(other)
        if theirs is None:
            return NotImplemented
        quotient, remainder = self._inner.div_rem(theirs)
        return self._sibling(quotient), self._sibling(remainder)

    def __rdivmod__(self, other: Operand) -> tuple[Polynomial, Polynomial]:
        theirs = self._operand(other)
        return NotImplemented if theirs is None else divmod(self._sibling(theirs), self)

    def __pow__(self, exponent: SupportsIndex, modulus: Polynomial | None = None) -> Polynomial:
        """With a modulus the exponent may be negative, so `pow(f, -1, g)` is an inverse."""
        count = integer(exponent, "the exponent")
        if modulus is not None:
            return self._sibling(self._inner.pow_mod(count, self._partner(modulus)))
        if count < 0:
            raise ValueError("a negative power of a polynomial needs a modulus: pow(f, -1, g)")
        return self._sibling(self._inner.pow(count))

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError(_native.NO_CARET)

    def __neg__(self) -> Polynomial:
        return 0 - self

    def __pos__(self) -> Polynomial:
        return self

    def square(self) -> Polynomial:
        """This, squared."""
        return self._sibling(self._inner.pow(2))

    def monic(self) -> Polynomial:
        """This over its leading coefficient. Zero stays zero."""
        return self._sibling(self._inner.monic())

    def derivative(self, k: SupportsIndex = 1) -> Polynomial:
        """The k-th formal derivative."""
        count, inner = _size(k, "k"), self._inner
        # The p-th derivative of anything is zero.
        if count >= min(self.characteristic, inner.length()):
            return self * 0
        for _ in range(count):
            inner = inner.derivative()
        return self._sibling(inner)

    def reverse(self) -> Polynomial:
        """The polynomial with the coefficients in the opposite order.

        >>> Polynomial("x^4 + x + 1").reverse()
        Polynomial('x^4 + x^3 + 1')
        """
        return self._sibling(self._inner.reversed())

    def gcd(self, other: Operand) -> Polynomial:
        """The greatest common divisor, which is monic unless both are zero."""
        return self._sibling(self._inner.gcd(self._partner(other)))

    def egcd(self, other: Operand) -> tuple[Polynomial, Polynomial, Polynomial]:
        """The gcd, and s and t of least degree with `s * self + t * other` equal to it."""
        gcd, s, t = map(self._sibling, self._inner.extended_gcd(self._partner(other)))
        return gcd, s, t

    @overload
    def __call__(self, at: Polynomial, *, modulus: Polynomial | None = None) -> Polynomial: ...
    @overload
    def __call__(self, at: int | str | Element | np.integer[Any]) -> Element: ...
    @overload
    def __call__(self, at: ArrayLike, *, elementwise: bool = True) -> FieldArray: ...
    def __call__(
        self, at: Any, *, elementwise: bool = True, modulus: Polynomial | None = None
    ) -> Polynomial | Element | FieldArray:
        """The value at an element, at each element of an array, or with `elementwise=False` at a
        square matrix. At a polynomial it is the composition, which `modulus` reduces.

        >>> f = Polynomial("x^2 + 1", 7)
        >>> f(3), f([0, 1, 2]), f(f)
        (GF(7)(3), GF(7)([1, 2, 5]), Polynomial('x^4 + 2*x^2 + 2', 7))
        >>> f([[0, 1], [6, 0]], elementwise=False).tolist()
        [[0, 0], [0, 0]]
        """
        if isinstance(at, Polynomial):
            reducer = None if modulus is None else self._partner(modulus)
            return self._sibling(self._inner.compose(self._partner(at), reducer))
        if modulus is not None:
            raise TypeError("a modulus is only for the value at a polynomial")
        is_negative = _is_integer(at) and -self.characteristic < at < 0
        points = self._field(1) * at if is_negative else self._field(at)
        if isinstance(points, Element):
            return self._inner.evaluate(self._field, points)
        if elementwise:
            self._inner.evaluate_in_place(self._field, points._items)
            return points  # type: ignore[no-any-return]
        from . import _linalg

        value = self._inner.evaluate_at_matrix(self._field, _linalg.matrix(points._items))
        return points._sibling(value)  # type: ignore[no-any-return]

    # Roots and factors

    @overload
    def roots(self, multiplicity: Literal[False] = False) -> FieldArray: ...
    @overload
    def roots(self, multiplicity: Literal[True]) -> tuple[FieldArray, NDArray[np.intp]]: ...
    def roots(self, multiplicity: bool = False) -> Any:
        """The distinct roots in the field, in the order of their integer forms. With
        `multiplicity`, also how often each is one.

        >>> Polynomial("x^9 - x^3", 3).roots(multiplicity=True)
        (GF(3)([0, 1, 2]), array([3, 3, 3]))
        """
        import numpy as np

        from . import _array, _items

        items, counts = self._inner.roots(self._field, np.empty(0, _items.dtype(self._field)))
        roots = _array.wrap(self._field, items)
        return (roots, np.array(counts, np.intp)) if multiplicity else roots

    def factors(self) -> tuple[list[Polynomial], list[int]]:
        """The monic irreducible factors in the order of their integer forms, and the multiplicity
        of each. Their product, times `leading_coefficient`, is this.

        >>> Polynomial("2*x^3 + 2*x^2", 5).factors()
        ([Polynomial('x', 5), Polynomial('x + 1', 5)], [2, 1])
        """
        return self._unzipped(self._inner.factors())

    def square_free_factors(self) -> tuple[list[Polynomial], list[int]]:
        """For each multiplicity, the product of the factors with it; and those multiplicities."""
        return self._unzipped(self._inner.square_free_factors())

    def distinct_degree_factors(self) -> tuple[list[Polynomial], list[int]]:
        """For each degree, the product of the factors that have it; and those degrees.

        Raises ValueError if a factor is repeated.
        """
        return self._unzipped(self._inner.distinct_degree_factors())

    def equal_degree_factors(self, degree: SupportsIndex) -> list[Polynomial]:
        """The factors of a product of distinct irreducible polynomials of this degree.

        Raises ValueError if this is no such product.
        """
        found = self._inner.equal_degree_factors(_size(degree, "the degree"))
        return [self._sibling(factor) for factor in found]

    def is_irreducible(self) -> bool:
        """Whether this is no constant, and no product of polynomials of lower degree."""
        return self._inner.is_irreducible()

    def is_primitive(self) -> bool:
        """Whether this is irreducible, and its roots generate the units of their field.

        >>> Polynomial(0x11B).is_primitive(), Polynomial(0x11D).is_primitive()
        (False, True)
        """
        return self._inner.is_primitive()

    def smallest_factor(self) -> tuple[int, Polynomial | None] | None:
        """None if this is irreducible. Otherwise the lowest degree of a factor, and the factor if
        it is below 2**128 as an integer and no other has its degree.

        This is for what could be a modulus: a polynomial over GF(p), within the limit on degree.

        >>> Polynomial("x^233 + x^36 + 1").smallest_factor()
        (4, Polynomial('x^4 + x^3 + 1'))
        """
        from ._moduli import read_coefficients

        if self._field.degree > 1:
            raise TypeError("smallest_factor is for polynomials over GF(p); use factors")
        p = self.characteristic
        found = _native.smallest_factor(p, read_coefficients(self, p))
        if found is None:
            return None
        degree, factor = found
        return degree, None if factor is None else Polynomial(factor, self._field)

    # Conversions

    def __bool__(self) -> bool:
        return self._inner.length() > 0

    def __int__(self) -> int:
        return self._inner.to_integer()

    def __str__(self) -> str:
        return self._inner.to_text()

    def __repr__(self) -> str:
        if self._field != self._field.prime_subfield:
            return f"Polynomial('{self}', {self._field!r})"
        over = "" if self.characteristic == 2 else f", {literal(self.characteristic)}"
        return f"Polynomial('{self}'{over})"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return int(self) == other
        if isinstance(other, Element):
            return not self.degree and self.coefficient(0) == other
        if isinstance(other, str) or is_galois_poly(other):
            return self._inner.equals(_read(other, self._field))
        if not isinstance(other, Polynomial):
            return NotImplemented
        return self._field == other._field and self._inner.equals(other._inner)

    def __hash__(self) -> int:
        return hash(int(self))

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_polynomial(self)

    def _sibling(self, inner: _Inner) -> Polynomial:
        return wrapped(self._field, inner)

    def _unzipped(self, pairs: list[tuple[_Inner, int]]) -> tuple[list[Polynomial], list[int]]:
        return [self._sibling(inner) for inner, _ in pairs], [number for _, number in pairs]

    def _operand(self, other: Any) -> _Inner | None:
        """None if it is of no type that combines with a polynomial."""
        field = self._field
        if isinstance(other, Polynomial):
            if other._field is not field and other._field != field:
                raise TypeError(
                    f"polynomials over {field!r} and over {other._field!r} cannot be mixed"
                )
            return other._inner
        if _is_integer(other):
            # Only below p is an integer form the same as a count of ones.
            if abs(int(other)) >= field.characteristic:
                raise TypeError(
                    "an integer beside a polynomial must be between -p and p; write F(n) for the "
                    "element with that integer form, or F(1) * n for a sum of ones"
                )
            other = field(1) * other
        return _Inner.from_values(field, [other]) if isinstance(other, Element) else None

    def _partner(self, other: Operand) -> _Inner:
        inner = self._operand(other)
        if inner is None:
            raise TypeError(f"a polynomial is needed, not {type(other).__name__}")
        return inner


def wrapped(field: GF, inner: _Inner) -> Polynomial:
    new = Polynomial.__new__(Polynomial)
    new._field, new._inner = field, inner
    return new


def _size(value: object, name: str, least: int = 0) -> int:
    return bounded(value, name, least, sys.maxsize)


def _is_integer(value: object) -> bool:
    """Python's or NumPy's, and not an element or an array."""
    return isinstance(value, int) or (hasattr(value, "is_integer") and hasattr(value, "__index__"))


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def _falling_exponents(exponents: Any, field: GF) -> str:
    if field.order != 2 or not isinstance(exponents, list | tuple) or len(exponents) < 2:
        raise ValueError(
            "that list is ambiguous; write a polynomial, as in 'x^3 + x + 1', or give an array "
            "F([...]) of its coefficients from the constant term up, or that list with a GF "
            "as the field"
        )
    return str([_size(k, "an exponent") for k in exponents])


def _read(value: Any, field: GF) -> _Inner:
    if isinstance(value, str):
        return _Inner.parse(field, value)
    if isinstance(value, Polynomial) or is_galois_poly(value):
        own = field_of(value)
        if own == field and isinstance(value, Polynomial):
            return value._inner
        # The integer forms of GF(p) are the same whatever its modulus, and in any extension.
        if own != field and not (own and own.order == field.characteristic):
            raise ValueError(f"the polynomial is over {own!r}, and not over {field!r}")
        value = (
            value.coefficients() if isinstance(value, Polynomial) else value.coeffs[::-1].tolist()
        )
    if isinstance(value, Element):
        value = [value]
    if isinstance(value, list | tuple | range):
        return _Inner.from_values(field, value)
    if _is_sequence(value):
        return _Inner.from_items(field, *sequences(field, value)[1])
    number = integer(value, "a polynomial that is not text or an array")
    if number < 0:
        raise ValueError("a polynomial cannot be a negative integer")
    return _Inner.from_integer(field, number)
