"""Polynomials with galois's conventions: the highest coefficient first, and x for the variable."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .. import _native, _polynomial
from .._field_arguments import is_galois_poly
from . import _checks, _display, _sparse, _text
from ._array import FieldArray
from ._fields import GF2, field_of
from ._forms import Array, DType, Field, Plain, described, from_items, items, plain, scalar, trusted
from ._sparse import Terms

_Dense: TypeAlias = _native.Polynomial
_Factors: TypeAlias = "tuple[list[Poly], list[int]]"
_SEQUENCES = (list, tuple, np.ndarray)
# Up to this order, the roots of a sparse polynomial are found by trying every element.
_MOST_TRIED = 2**20


def _operator(method: Callable[[Poly, Poly], Any], *, reflected: bool = False) -> Any:
    def operator(self: Poly, other: object) -> Any:
        theirs = self._operand(other)
        return method(theirs, self) if reflected else method(self, theirs)

    return operator


class Poly:
    """A polynomial over a field, which is by default that of the coefficients, or else GF(2).

    The coefficients come from the highest down, unless `order` is 'asc'. A negative integer among
    them stands for the negative of an element.

    >>> import carryless.galois as galois
    >>> galois.Poly([1, 0, -1], field=galois.GF(7)).factors()
    ([Poly(x + 1, GF(7)), Poly(x + 6, GF(7))], [1, 1])
    """

    __module__ = "carryless.galois"
    # NumPy's arrays and scalars then leave their operators to this class.
    __array_priority__ = 100
    _field: Field
    # That of `coeffs`, where it follows an array's.
    _dtype: DType | None = None
    # Whether to work from `_terms`, and not from `_dense`. Each is made from the other if needed.
    _is_sparse = False

    def __init__(self, coeffs: Any, field: Field | None = None, order: str = "desc") -> None:
        _checks.of_type(_SEQUENCES, coeffs=coeffs)
        _checks.of_type(str, order=order)
        _checks.one_of(("desc", "asc"), order=order)
        row = _row(coeffs, field)
        if not row.size:
            raise IndexError("a polynomial needs at least one coefficient")
        self._field, self._dtype = type(row), row.dtype
        values = items(self._field, row)
        self._dense = _Dense.from_items(self._field._ring, values[:: 1 if order == "asc" else -1])

    @classmethod
    def Zero(cls, field: Field | None = None) -> Poly:
        """0."""
        return Poly.Int(0, field)

    @classmethod
    def One(cls, field: Field | None = None) -> Poly:
        """1."""
        return Poly.Int(1, field)

    @classmethod
    def Identity(cls, field: Field | None = None) -> Poly:
        """x."""
        return Poly.Int(_checked(field).order, field)

    @classmethod
    def Int(cls, integer: int, field: Field | None = None) -> Poly:
        """The polynomial whose coefficients are the digits of an integer in base q."""
        field = _checked(field)
        _checks.at_least(0, integer=integer)
        return from_native(field, _Dense.from_integer(field._ring, integer))

    @classmethod
    def Str(cls, string: str, field: Field | None = None) -> Poly:
        """The polynomial in text such as '2x^3 + x - 1'."""
        _checks.of_type(str, string=string)
        degrees, coeffs = zip(*_text.parse(string), strict=True)
        return Poly.Degrees(degrees, coeffs, field)

    @classmethod
    def Degrees(cls, degrees: Any, coeffs: Any = None, field: Field | None = None) -> Poly:
        """The polynomial with terms of these degrees, whose coefficients are by default 1."""
        _checks.of_type(_SEQUENCES, degrees=degrees)
        _checks.of_type((*_SEQUENCES, type(None)), coeffs=coeffs)
        exponents = np.array(degrees, np.int64, ndmin=1)
        row = _row([1] * len(exponents) if coeffs is None else coeffs, field)
        if exponents.shape != row.shape:
            raise ValueError(f"degrees has shape {exponents.shape}, and coeffs has {row.shape}")
        terms = dict(sorted(zip(exponents.tolist(), row.tolist(), strict=True), reverse=True))
        if len(terms) < len(row) or min(terms, default=0) < 0:
            raise ValueError(f"degrees must differ and be at least 0, unlike {exponents}")
        return from_terms(type(row), {degree: form for degree, form in terms.items() if form})

    @classmethod
    def Roots(cls, roots: Any, multiplicities: Any = None, field: Field | None = None) -> Poly:
        """The monic polynomial with these roots, each by default once."""
        _checks.of_type(_SEQUENCES, roots=roots)
        _checks.of_type((*_SEQUENCES, type(None)), multiplicities=multiplicities)
        row = _row(roots, field)
        field, values = type(row), items(type(row), row)
        if multiplicities is not None:
            if len(multiplicities) != len(row):
                raise ValueError(f"{len(row)} roots have {len(multiplicities)} multiplicities")
            values = np.repeat(values, multiplicities) if len(row) else values
        return from_native(field, _Dense.from_roots(field._ring, values))

    @classmethod
    def Random(cls, degree: int, seed: Any = None, field: Field | None = None) -> Poly:
        """A uniformly random polynomial of exactly this degree."""
        field = _checked(field)
        _checks.at_least(0, degree=degree)
        if seed is not None:
            _checks.of_type((int, np.integer, np.random.Generator), seed=seed)
            seed = np.random.default_rng(seed)
        row = field.Random(degree + 1, seed=seed)
        if not row[0]:
            row[0] = field.Random(low=1, seed=seed)
        return Poly(row)

    @classmethod
    def Like(cls, poly_like: Any, field: Field | None = None) -> Poly:
        """What `Int`, `Str` or the class makes of the value. A polynomial keeps its own field, and
        may be a `carryless.Polynomial` or one of galois itself.
        """
        if isinstance(poly_like, Poly):
            return poly_like
        if isinstance(poly_like, int):
            return Poly.Int(poly_like, field)
        if isinstance(poly_like, str):
            return Poly.Str(poly_like, field)
        if isinstance(poly_like, _SEQUENCES):
            return Poly(poly_like, field)
        if isinstance(poly_like, _polynomial.Polynomial) or is_galois_poly(poly_like):
            native = _polynomial.Polynomial(poly_like)
            is_given = field is not None and field._ring == native.field
            return from_native(
                field if field and is_given else field_of(native.field), native._inner
            )
        raise TypeError(
            "a polynomial is given as an integer, text, coefficients or a Poly, "
            f"not {type(poly_like).__name__}"
        )

    # Its parts

    @property
    def field(self) -> Field:
        """The field of the coefficients."""
        return self._field

    @property
    def degree(self) -> int:
        """The degree, which is 0 for every constant."""
        return next(iter(self._terms)) if self._is_sparse else max(self._dense.length() - 1, 0)

    @property
    def coeffs(self) -> FieldArray:
        """The coefficients, from the highest down."""
        return from_items(self._field, self._rising(len(self))[::-1].copy(), self._coeffs_dtype())

    @property
    def degrees(self) -> Plain:
        """The degree of each of `coeffs`."""
        return np.arange(self.degree, -1, -1)

    @property
    def nonzero_coeffs(self) -> FieldArray:
        """The coefficients that are not zero, from the highest down."""
        return trusted(self._field, np.array(list(self._terms.values()), self._coeffs_dtype()))

    @property
    def nonzero_degrees(self) -> Plain:
        """The degree of each of `nonzero_coeffs`."""
        return np.array(list(self._terms), np.int64)

    @property
    def is_monic(self) -> bool:
        """Whether the highest coefficient is 1."""
        if self._is_sparse:
            return self._terms[self.degree] == 1
        return self._dense.coefficient(self._field._ring, self.degree) == 1

    def coefficients(self, size: int | None = None, order: str = "desc") -> FieldArray:
        """The coefficients in either order, with zeros at the high end to make `size`."""
        size = len(self) if size is None else size
        _checks.of_type(str, order=order)
        _checks.at_least(len(self), size=size)
        _checks.one_of(("desc", "asc"), order=order)
        rising = self._rising(size)
        return from_items(self._field, rising if order == "asc" else rising[::-1].copy())

    @functools.cached_property
    def _dense(self) -> _Dense:
        return _sparse.to_dense(self._field, self._terms)

    @functools.cached_property
    def _terms(self) -> Terms:
        forms = plain(from_items(self._field, self._rising(len(self))))
        degrees = np.flatnonzero(forms)[::-1]
        return dict(zip(degrees.tolist(), forms[degrees].tolist(), strict=True))

    def _coeffs_dtype(self) -> DType:
        """As in galois, the zero polynomial forgets the dtype that it was made from."""
        is_default = self._dtype is None or not self._dense.length()
        return self._field._dtype if is_default else self._dtype  # type: ignore[return-value]

    def _rising(self, size: int) -> Plain:
        dense = self._dense
        values = np.zeros(size, self._field._item_dtype)
        dense.write(self._field._ring, values[: dense.length()])
        return values

    # Arithmetic

    def _plus(self, other: Poly) -> Poly:
        if self._is_sparse or other._is_sparse:
            return from_terms(self._field, _sparse.add(self._field, self._terms, other._terms, 1))
        return self._sibling(self._dense.add(other._dense))

    def _minus(self, other: Poly) -> Poly:
        if self._is_sparse or other._is_sparse:
            return from_terms(self._field, _sparse.add(self._field, self._terms, other._terms, -1))
        return self._sibling(self._dense.sub(other._dense))

    def _times(self, other: Poly) -> Poly:
        if (self._is_sparse or other._is_sparse) and _sparse.pays(
            len(self._terms) * len(other._terms), self.degree + other.degree
        ):
            return from_terms(self._field, _sparse.multiply(self._field, self._terms, other._terms))
        return self._sibling(self._dense.mul(other._dense))

    def _quotient(self, other: Poly) -> Poly:
        return self._sibling(self._dense.div(other._dense))

    def _remainder(self, other: Poly) -> Poly:
        return self._sibling(self._dense.rem(other._dense))

    def _quotient_and_remainder(self, other: Poly) -> tuple[Poly, Poly]:
        quotient, remainder = self._dense.div_rem(other._dense)
        return self._sibling(quotient), self._sibling(remainder)

    __add__, __radd__ = _operator(_plus), _operator(_plus, reflected=True)
    __sub__, __rsub__ = _operator(_minus), _operator(_minus, reflected=True)
    __floordiv__, __rfloordiv__ = _operator(_quotient), _operator(_quotient, reflected=True)
    __mod__, __rmod__ = _operator(_remainder), _operator(_remainder, reflected=True)
    __divmod__ = _operator(_quotient_and_remainder)
    __rdivmod__ = _operator(_quotient_and_remainder, reflected=True)

    def __mul__(self, other: Poly | FieldArray | int) -> Poly:
        return self._times(self._factor(other))

    def __rmul__(self, other: FieldArray | int) -> Poly:
        return self._factor(other)._times(self)

    def __truediv__(self, other: object) -> Poly:
        raise NotImplementedError("polynomials divide with a remainder; use //, % or divmod")

    __rtruediv__ = __truediv__

    def __neg__(self) -> Poly:
        return self * -1

    def __pow__(self, exponent: int, modulus: Poly | None = None) -> Poly:
        reducer = None if modulus is None else self._operand(modulus)
        _checks.at_least(0, exponent=exponent)
        if reducer is None:
            return self._sibling(self._dense.pow(exponent))
        base = self if exponent else Poly.One(self._field)
        return base._sibling(base._dense.pow_mod(exponent, reducer._dense))

    def reverse(self) -> Poly:
        """The polynomial with the coefficients in the opposite order."""
        if self._is_sparse:
            terms = reversed(self._terms.items())
            return from_terms(self._field, {self.degree - k: form for k, form in terms})
        return from_native(self._field, self._dense.reversed(), self._coeffs_dtype())

    def derivative(self, k: int = 1) -> Poly:
        """The k-th formal derivative."""
        _checks.at_least(1, k=k)
        if self._is_sparse:
            return from_terms(self._field, _sparse.derivative(self._field, self._terms, k))
        return from_native(self._field, self._native().derivative(k)._inner)

    def __call__(self, at: Any, field: Field | None = None, elementwise: bool = True) -> Any:
        """The value at each element of an array, at a square matrix if not `elementwise`, or at a
        polynomial. With a `field`, the integer forms of the coefficients are read in that one.
        """
        if isinstance(at, Poly):
            return self._sibling(self._dense.compose(self._operand(at)._dense, None))
        if field is not None and _checked(field) is not self._field:
            moved = Poly.Degrees(self.nonzero_degrees, self.nonzero_coeffs, field)
            return moved(at, elementwise=elementwise)
        field = self._field
        ring, points = field._ring, field(at)
        if not elementwise:
            if points.ndim != 2 or points.shape[0] != points.shape[1]:
                raise ValueError(f"the matrix must be square, and has shape {points.shape}")
            return from_items(field, self._dense.evaluate_at_matrix(ring, items(field, points)))
        if self._is_sparse:
            return _sparse.evaluate(field, self._terms, points)
        if not points.ndim:
            value = self._dense.evaluate(ring, field._element(points.item()))
            return scalar(field, int(value), field._dtype)
        # `points` is a copy, so its items may be overwritten.
        values = items(field, points)
        self._dense.evaluate_in_place(ring, values)
        return from_items(field, values)

    # Roots and factors

    def roots(self, multiplicity: bool = False) -> Any:
        """The distinct roots in the order of their integer forms, and if asked how often each is
        one.
        """
        _checks.of_type(bool, multiplicity=multiplicity)
        field = self._field
        if self._is_sparse and not multiplicity and field.order <= _MOST_TRIED:
            return field.elements[self(field.elements) == 0]
        values, counts = self._dense.roots(field._ring, np.empty(0, field._item_dtype))
        roots = from_items(field, values, self._dtype)
        return (roots, np.array(counts)) if multiplicity else roots

    def factors(self) -> _Factors:
        """The irreducible factors of a monic polynomial, and the multiplicity of each."""
        return self._unzipped(self._factorable().factors())

    def square_free_factors(self) -> _Factors:
        """For each multiplicity, the product of the factors with it; and those multiplicities."""
        return self._unzipped(self._factorable().square_free_factors())

    def distinct_degree_factors(self) -> _Factors:
        """For each degree, the product of the factors that have it; and those degrees. No factor
        may be repeated.
        """
        return self._unzipped(self._factorable().distinct_degree_factors())

    def equal_degree_factors(self, degree: int, max_tries: int = 1000) -> list[Poly]:
        """The factors of a product of distinct irreducible polynomials of this degree. The search
        always succeeds, so `max_tries` is ignored.
        """
        _checks.at_least(1, degree=degree)
        return [self._sibling(f) for f in self._factorable().equal_degree_factors(degree)]

    def is_square_free(self) -> bool:
        """Whether no factor is repeated."""
        return self._dense.gcd(self._dense.derivative()).length() == 1

    def is_irreducible(self) -> bool:
        """Whether this is no constant, and no product of polynomials of lower degree."""
        return self._dense.is_irreducible()

    def is_primitive(self) -> bool:
        """Whether this is irreducible, and x generates the units modulo it."""
        return self._dense.monic().is_primitive()

    def is_conway(self, search: bool = False) -> bool:
        """Whether this is the Conway polynomial of its degree. For `search` see `conway_poly`."""
        from . import _conway

        return _conway.is_conway(self, search)

    def is_conway_consistent(self, search: bool = False) -> bool:
        """Whether this is primitive, and compatible with each subfield's Conway polynomial."""
        from . import _conway

        return _conway.is_consistent(self, search)

    # Conversions

    def __len__(self) -> int:
        return self.degree + 1

    def __int__(self) -> int:
        return self._dense.to_integer()

    __index__ = __int__

    def __eq__(self, other: object) -> bool:
        theirs = Poly.Like(other, None if isinstance(other, Array) else self._field)
        if theirs._field is not self._field:
            return False
        if self._is_sparse or theirs._is_sparse:
            return self.degree == theirs.degree and self._terms == theirs._terms
        return self._dense.equals(theirs._dense)

    def __hash__(self) -> int:
        return hash((self._field._order, *self._terms.items()))

    def __str__(self) -> str:
        field = self._field
        show, is_bracketed = _display.element_text(field), field._element_repr != "int"
        # Elements that print in x would clash with the variable, so there galois writes z.
        letter = "z" if field._element_repr == "poly" and not field.is_primitive_poly else "x"

        def coefficient(degree: int, form: int) -> str:
            text = show(form).replace("x", letter)
            return f"({text})" if (is_bracketed and degree and form != 1) or "+" in text else text

        return _text.joined((k, coefficient(k, form)) for k, form in self._terms.items())

    def __repr__(self) -> str:
        return f"Poly({self}, {self._field.name})"

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _pickles

        return _pickles.of_poly(self)

    def _native(self) -> _polynomial.Polynomial:
        return _polynomial.wrapped(self._field._ring, self._dense)

    def _sibling(self, dense: _Dense) -> Poly:
        """A result keeps the dtype of its left operand, except over GF(2)."""
        return from_native(self._field, dense, None if self._field is GF2 else self._coeffs_dtype())

    def _unzipped(self, pairs: list[tuple[_Dense, int]]) -> _Factors:
        return [self._sibling(dense) for dense, _ in pairs], [number for _, number in pairs]

    def _factorable(self) -> _Dense:
        if not self.degree or not self.is_monic:
            raise ValueError(f"the polynomial must be monic and no constant, unlike {self}")
        return self._dense

    def _operand(self, other: object) -> Poly:
        field = self._field
        if isinstance(other, Poly):
            if other._field is not field:
                raise TypeError(
                    f"a polynomial over {field.name} cannot be mixed with one over another field, "
                    f"{other._field.name}"
                )
            return other
        if isinstance(other, Array) and other.size != 1:
            raise ValueError(f"an array beside a polynomial must have 1 element, not {other.size}")
        if not isinstance(other, field):
            raise TypeError(
                f"an operand must be a Poly or an element of {field.name}, not {described(other)}"
            )
        return from_native(field, _Dense.from_values(field._ring, [other.item()]), other.dtype)

    def _factor(self, other: object) -> Poly:
        """An integer factor is a count."""
        if isinstance(other, int):
            return Poly.Int(other % self._field.characteristic, self._field)
        return self._operand(other)


def from_native(field: Field, dense: _Dense, dtype: DType | None = None) -> Poly:
    poly = object.__new__(Poly)
    poly._field, poly._dense, poly._dtype = field, dense, dtype
    return poly


def from_terms(field: Field, terms: Terms) -> Poly:
    poly = object.__new__(Poly)
    poly._field, poly._terms = field, terms
    poly._is_sparse = _sparse.pays(len(terms), next(iter(terms), 0))
    return poly


def _checked(field: Any) -> Field:
    if field is None:
        return GF2
    if not (isinstance(field, type) and issubclass(field, FieldArray) and field._order):
        raise TypeError(f"field must be a class that carryless.galois.GF made, not {field!r}")
    return field


def _integer(value: Any) -> int:
    if not isinstance(value, int | np.integer | Array):
        raise TypeError(f"a coefficient or a root is an integer, not {type(value).__name__}")
    return int(value)


def _row(values: Any, field: Field | None) -> FieldArray:
    """Coefficients or roots, along one axis."""
    if isinstance(values, FieldArray):
        row = values if field is None or field is type(values) else _checked(field)(values)
    else:
        field = _checked(field)
        signed = np.array(values, field._dtypes[-1], ndmin=1)
        if signed.dtype.hasobject:
            signed = np.frompyfunc(_integer, 1, 1)(signed)
        row, is_negative = field(np.abs(signed)), signed < 0
        if is_negative.any():
            row[is_negative] = -row[is_negative]
    if row.ndim > 1:
        raise ValueError(f"coefficients and roots lie along one axis, not in shape {row.shape}")
    return row if row.ndim else row[None]
