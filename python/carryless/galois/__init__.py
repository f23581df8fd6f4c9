"""The interface of galois 0.4.13 on carryless's arithmetic. A call gives galois's result or raises.

>>> import carryless.galois as galois
>>> F = galois.GF(2**8)
>>> F([1, 2, 0x80]) * F.primitive_element
GF([ 2,  4, 29], order=2^8)
>>> galois.Poly([1, 0, 1], field=F).roots()
GF([1], order=2^8)
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _pickles as _pickles  # It tells pickle how to store a field.
from . import typing
from ._array import FieldArray
from ._conway import conway_poly
from ._divisibility import are_coprime, crt, egcd, factors, gcd, is_square_free, lcm, prod
from ._extensions import (
    is_normal_element,
    is_primitive_element,
    normal_element,
    normal_elements,
    primitive_element,
    primitive_elements,
)
from ._factoring import (
    divisor_sigma,
    divisors,
    is_powersmooth,
    is_smooth,
    pollard_p1,
    pollard_rho,
    trial_division,
)
from ._factory import GF, Field
from ._fields import GF2
from ._forms import Array
from ._options import get_printoptions, printoptions, set_printoptions
from ._poly import Poly
from ._powers import ilog, iroot, is_perfect_power, is_prime_power, isqrt, perfect_power
from ._primes import (
    fermat_primality_test,
    is_composite,
    is_prime,
    kth_prime,
    mersenne_exponents,
    mersenne_primes,
    miller_rabin_primality_test,
    next_prime,
    prev_prime,
    primes,
    random_prime,
)
from ._residues import (
    carmichael_lambda,
    euler_phi,
    is_cyclic,
    is_primitive_root,
    jacobi_symbol,
    kronecker_symbol,
    legendre_symbol,
    mobius,
    primitive_root,
    primitive_roots,
    totatives,
)
from ._searches import (
    irreducible_poly,
    irreducible_polys,
    matlab_primitive_poly,
    primitive_poly,
    primitive_polys,
)
from ._sequences import berlekamp_massey, intt, lagrange_poly, ntt

# Programs test these to learn which interface they have, so they are galois's.
__version__ = "0.4.13"
__version_tuple__ = (0, 4, 13)
__all__ = [
    "GF",
    "GF2",
    "Array",
    "Field",
    "FieldArray",
    "Poly",
    "are_coprime",
    "berlekamp_massey",
    "carmichael_lambda",
    "conway_poly",
    "crt",
    "divisor_sigma",
    "divisors",
    "egcd",
    "euler_phi",
    "factors",
    "fermat_primality_test",
    "gcd",
    "get_printoptions",
    "ilog",
    "intt",
    "iroot",
    "irreducible_poly",
    "irreducible_polys",
    "is_composite",
    "is_cyclic",
    "is_normal_element",
    "is_perfect_power",
    "is_powersmooth",
    "is_prime",
    "is_prime_power",
    "is_primitive_element",
    "is_primitive_root",
    "is_smooth",
    "is_square_free",
    "isqrt",
    "jacobi_symbol",
    "kronecker_symbol",
    "kth_prime",
    "lagrange_poly",
    "lcm",
    "legendre_symbol",
    "matlab_primitive_poly",
    "mersenne_exponents",
    "mersenne_primes",
    "miller_rabin_primality_test",
    "mobius",
    "next_prime",
    "normal_element",
    "normal_elements",
    "ntt",
    "perfect_power",
    "pollard_p1",
    "pollard_rho",
    "prev_prime",
    "primes",
    "primitive_element",
    "primitive_elements",
    "primitive_poly",
    "primitive_polys",
    "primitive_root",
    "primitive_roots",
    "printoptions",
    "prod",
    "random_prime",
    "set_printoptions",
    "totatives",
    "trial_division",
    "typing",
]

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # An AttributeError would lose its message in `from carryless.galois import BCH`.
        if name in ("BCH", "FLFSR", "GLFSR", "ReedSolomon"):
            raise NotImplementedError(
                f"carryless.galois does not provide {name}: it has no codes or shift registers"
            )
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
