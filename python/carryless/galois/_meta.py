"""The class of fields. As in galois, a field is itself a class, whose instances are its arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _items, _rings
from .._arguments import literal
from .._native import Element
from . import _forms, _text
from ._forms import DType, Field
from ._residues import totatives

if TYPE_CHECKING:
    from ._array import FieldArray
    from ._poly import Poly

MODES = ("jit-lookup", "jit-calculate", "python-calculate")
_INTEGER_DTYPES = (np.uint8, np.uint16, np.uint32, np.int8, np.int16, np.int32, np.int64)


class FieldArrayMeta(type):
    """The properties of a field. Those that need its order to be factored wait until asked for."""

    _ring: _rings.GF
    _element: Callable[[object], Element]
    _order = 0
    _dtypes: list[Any]
    _dtype: DType
    _item_dtype: DType
    # Whether every value of `_item_dtype` is an element.
    _fills_items: bool
    # The integer form of the primitive element. None stands for the least, not yet found.
    _generator: int | None
    _has_default_modulus = False
    _mode: str
    _element_repr = "int"

    def _bind(cls, ring: _rings.GF, generator: int | None) -> None:
        cls._ring, cls._element, cls._order = ring, ring._element, ring.order
        cls._generator = generator
        largest = ring.order - 1
        # In odd characteristic galois needs the product of two integer forms to fit in an int64.
        fits = ring.characteristic == 2 or largest**2 < 2**63
        dtypes = [kind for kind in _INTEGER_DTYPES if fits and largest <= np.iinfo(kind).max]
        cls._dtypes = dtypes or [np.object_]
        cls._dtype, cls._item_dtype = np.dtype(cls._dtypes[0]), _items.dtype(ring)
        cls._fills_items = ring._is_small and ring.order == 256**ring._item_bytes
        cls._mode = cls.default_ufunc_mode

    def _alpha(cls) -> Element:
        """The primitive element, as the native field has it."""
        if cls._generator is None:
            cls._generator = int(cls._ring.primitive_element)
        return cls._element(cls._generator)

    def _modulus_form(cls) -> int:
        """A prime field has x - alpha for its modulus."""
        if cls.is_prime_field:
            return cls._order + int(-cls._alpha())
        return int(cls._ring.modulus)

    def _polynomial_text(cls, form: int) -> str:
        return _text.of_integer(form, cls.characteristic, fixed=True)

    @property
    def _order_text(cls) -> str:
        return literal(cls.characteristic) + (f"^{cls.degree}" if cls.degree > 1 else "")

    def __repr__(cls) -> str:
        if not cls._order:
            return f"<class 'galois.{cls.__name__}'>"
        alpha, modulus = map(cls._polynomial_text, (int(cls._alpha()), cls._modulus_form()))
        details = f"primitive_element='{alpha}', irreducible_poly='{modulus}'"
        return f"<class 'galois.GF({cls._order_text}, {details})'>"

    def __hash__(cls) -> int:
        """The same in every process, as galois's is."""
        return hash(cls._order)

    def __dir__(cls) -> list[str]:
        return [*super().__dir__(), *(name for name in vars(FieldArrayMeta) if name[0] != "_")]

    @property
    def properties(cls) -> str:
        """What defines the field, as lines of text."""
        facts = {
            "name": cls.name,
            "characteristic": cls.characteristic,
            "degree": cls.degree,
            "order": cls.order,
            "irreducible_poly": cls._polynomial_text(cls._modulus_form()),
            "is_primitive_poly": cls.is_primitive_poly,
            "primitive_element": cls._polynomial_text(int(cls._alpha())),
        }
        return "Galois Field:" + "".join(f"\n  {name}: {fact}" for name, fact in facts.items())

    @property
    def name(cls) -> str:
        """As in 'GF(2^8)'."""
        return f"GF({cls._order_text})"

    @property
    def characteristic(cls) -> int:
        """p."""
        return cls._ring.characteristic

    @property
    def degree(cls) -> int:
        """m."""
        return cls._ring.degree

    @property
    def order(cls) -> int:
        """p**m."""
        return cls._order

    @property
    def is_prime_field(cls) -> bool:
        """Whether m is 1."""
        return cls._ring.degree == 1

    @property
    def is_extension_field(cls) -> bool:
        """Whether m is above 1."""
        return cls._ring.degree > 1

    @property
    def prime_subfield(cls: Any) -> Field:
        """GF(p)."""
        from ._fields import field_of

        return cls if cls.is_prime_field else field_of(cls._ring.prime_subfield)

    @property
    def irreducible_poly(cls) -> Poly:
        """The modulus, over GF(p)."""
        from ._poly import Poly

        return Poly.Int(cls._modulus_form(), cls.prime_subfield)

    @property
    def is_primitive_poly(cls) -> bool:
        """Whether the modulus is the default one, or has `primitive_element` for a root."""
        if cls.is_prime_field or cls._has_default_modulus:
            return True
        return cls._alpha().minimal_poly() == cls._ring.modulus

    @property
    def elements(cls: Any) -> FieldArray:
        """All the elements, in the order of their integer forms."""
        return _forms.trusted(cls, np.arange(cls._order, dtype=cls._dtype))

    @property
    def units(cls) -> FieldArray:
        """All the elements but 0."""
        return cls.elements[1:]

    @property
    def squares(cls) -> FieldArray:
        """The elements that have a square root."""
        elements = cls.elements
        return elements[elements.is_square()]

    @property
    def non_squares(cls) -> FieldArray:
        """The elements that have none."""
        elements = cls.elements
        return elements[~elements.is_square()]

    @property
    def primitive_element(cls: Any) -> FieldArray:
        """The generator that was given to `GF`, or else the one with the least integer form."""
        return _forms.scalar(cls, int(cls._alpha()), cls._dtype)

    @property
    def primitive_elements(cls) -> FieldArray:
        """All the generators, in the order of their integer forms."""
        generators: FieldArray = cls.primitive_element ** np.array(totatives(cls._order - 1))
        generators.sort()
        return generators

    @property
    def normal_element(cls: Any) -> FieldArray | None:
        """The least element whose conjugates are a basis, or in a prime field None."""
        if cls.is_prime_field:
            return None
        return _forms.scalar(cls, int(cls._ring.normal_element), cls._dtype)

    @property
    def normal_elements(cls) -> Any:
        """A list of all the elements whose conjugates are a basis, or in a prime field an empty
        array.
        """
        if cls.is_prime_field:
            return cls([])
        return [cls(form) for form in cls.units.tolist() if cls._element(form).is_normal()]

    @property
    def dtypes(cls) -> list[Any]:
        """The dtypes that an array may have. The first is the default."""
        return list(cls._dtypes)

    @property
    def element_repr(cls) -> str:
        """How elements print: 'int', 'poly' or 'power'."""
        return cls._element_repr

    @property
    def ufunc_mode(cls) -> str:
        """The mode that was last given to `compile`. All modes run the same native code."""
        return cls._mode

    @property
    def ufunc_modes(cls) -> list[str]:
        """The modes that `compile` takes."""
        return list(MODES[2 if cls._dtype.hasobject else 1 if cls._order == 2 else 0 :])

    @property
    def default_ufunc_mode(cls) -> str:
        """The mode that 'auto' stands for."""
        if cls._dtype.hasobject:
            return "python-calculate"
        return "jit-lookup" if 2 < cls._order <= 2**20 else "jit-calculate"
