"""What a comparison with galois cannot show of `carryless.galois`: its refusals, its pickles, its
dealings with the native API, and the calls where galois is wrong.
"""

import os
import pickle
import re
from pathlib import Path

import galois as original
import numpy as np
import pytest
from galois_calls import summary
from support import run_python

import carryless
from carryless import galois

MISSING = ("BCH", "FLFSR", "GLFSR", "ReedSolomon")
ROOT = Path(__file__).parents[2]
SWAPPED = os.pathsep.join(filter(None, [str(ROOT / "python/swap"), os.getenv("PYTHONPATH")]))


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_every_public_name_of_galois_is_here():
    assert public(original) - public(galois) == set(MISSING)
    assert set(galois.__all__) <= public(original)
    assert public(original.GF2) <= public(galois.GF2)
    assert public(original.Poly) == public(galois.Poly)
    assert galois.__version__.split(".")[:2] == original.__version__.split(".")[:2]


@pytest.mark.parametrize("name", MISSING)
def test_codes_and_shift_registers_say_that_they_are_not_here(name):
    for statement in (f"galois.{name}", f"from carryless.galois import {name}"):
        with pytest.raises(NotImplementedError, match=f"does not provide {name}"):
            exec(statement, {"galois": galois})


@pytest.mark.parametrize(
    ("call", "error", "way_out"),
    [
        ("galois.berlekamp_massey(v, 'fibonacci')", NotImplementedError, "output='connection'"),
        ("np.inner(F.Identity(2), F.Identity(2))", ValueError, "a @ b.T"),
        ("np.exp(v)", NotImplementedError, "view(np.ndarray)"),
        ("v + 1", TypeError, "calling the field"),
        ("v + galois.GF(2**4, irreducible_poly=0x19)(1)", TypeError, "another field"),
        ("(v << 4) * v", ValueError, "below 2^4"),
        ("galois.GF(2**4, irreducible_poly=0x11, verify=False)", ValueError, "reducible"),
        ("galois.GF(2**4, primitive_element=8)", ValueError, "does not generate"),
        ("galois.GF(2**1000)", LookupError, "irreducible_poly"),
        ("galois.Poly.Degrees([2**40, 0], field=F).factors()", ValueError, "too many"),
        ("galois.Poly([1.5], galois.GF(2**100))", TypeError, "float"),
        ("F('0x1')", ValueError, "sum of terms"),
    ],
)
def test_a_refusal_says_why(call, error, way_out):
    F = galois.GF(2**4)
    with pytest.raises(error, match=re.escape(way_out)):
        eval(call, {"galois": galois, "np": np, "F": F, "v": F([1, 0, 1])})


def test_where_galois_is_wrong_the_answer_is_right():
    F = galois.GF(7)
    tall = F([[1, 2], [3, 4], [5, 6], [1, 1], [0, 3]])
    permutation, lower, upper = tall.plu_decompose()
    assert np.array_equal(permutation @ lower @ upper, tall) and np.all(np.diag(lower) == 1)
    assert np.sum(tall) == 5 and np.sum(F([])) == 0 and np.prod(F([])) == 1
    assert np.sum(F([3, 6, 5]), where=[True, False, True]) == 1
    assert F(3) ** 2**70 == pow(3, 2**70, 7)
    assert galois.are_coprime(galois.Poly([2, 1], F), galois.Poly([3, 0], F))
    second_name = tall
    tall %= F(2)
    assert not np.any(second_name)


def test_a_field_is_built_without_factoring_its_order():
    """No one has factored 2^1277 - 1."""
    F = galois.GF(2**1277, irreducible_poly=galois.irreducible_poly(2, 1277, terms="min"))
    a = F([2**1276, 5])
    assert np.array_equal(pickle.loads(pickle.dumps(a * a)) / a, a)
    with pytest.raises(ValueError, match="add_known_factors"):
        a.multiplicative_order()


def test_a_logarithm_that_cannot_finish_is_not_said_to_be_missing():
    F = galois.GF(2**127)
    with pytest.raises(ValueError, match="127 bits"):
        F(2**100 + 12345).log()


def test_sparse_polynomials_agree_with_dense_ones():
    F = galois.GF(5)
    f, g = (galois.Poly.Degrees(d, [2, 3, 1], F) for d in ([5002, 7, 0], [4999, 7, 1]))
    dense_f, dense_g = galois.Poly(f.coeffs), galois.Poly(g.coeffs)
    for use in (
        lambda f, g: (f + g, f - g, f * g, f % g, -f, f.reverse(), f.derivative(2), hash(f)),
        lambda f, g: (f(F.elements).tolist(), g.roots().tolist(), f.degree, f.is_monic, str(g)),
    ):
        assert use(f, g) == use(dense_f, dense_g)
    assert (galois.Poly.Degrees([10**12, 0], field=F) * g).degree == 10**12 + 4999


@pytest.mark.parametrize("order", [2**8, 3**5, 2**100, 2**127 - 1])
def test_values_move_to_the_native_api_and_back(order):
    F = galois.GF(order)
    v = F.Random(5, low=1, seed=1)
    f = carryless.Polynomial(galois.Poly(v))
    native = f.field(v)
    assert f.coefficients() == v.tolist()[::-1] and galois.Poly.Like(f, F) == galois.Poly(v)
    assert np.array_equal(F(native * native), v * v) and F(native[0]) == v[0]


def test_a_native_array_with_another_modulus_is_refused():
    ours, native = galois.GF(2**8), carryless.GF(2**8)
    for convert in (lambda: ours(native([2])), lambda: ours(native(2)), lambda: native(ours([2]))):
        with pytest.raises(TypeError):
            convert()


def test_the_swap_stands_in_for_galois():
    program = "import galois; from galois.typing import PolyLike; print(galois.__name__)"
    assert run_python(program, PYTHONPATH=SWAPPED) == "carryless.galois"


@pytest.mark.parametrize("path", sorted(ROOT.glob("bench/programs/*.py")), ids=lambda p: p.stem)
def test_the_whole_programs_pass_their_own_checks(path):
    assert run_python(path.read_text("utf-8"), PYTHONPATH=SWAPPED)


def samples():
    """What data/version1_galois.pickle holds. Add new kinds in a new file."""
    aes, prime = galois.GF(2**8, irreducible_poly=0x11B), galois.GF(2**127 - 1)
    return [
        galois.GF2,
        galois.GF(13, primitive_element=6),
        aes([[1, 2, 3], [4, 5, 255]], dtype=np.int32).T,
        galois.GF(3**5)(100),
        prime([1, 2**126]),
        prime.Zeros((0, 2)),
        galois.Poly([1, 0, 0x57], aes),
        galois.Poly.Degrees([10**9, 0], [2, 1], galois.GF(3)),
    ]


def assert_same(found):
    for a, b in zip(found, samples(), strict=True):
        assert type(a) is type(b)
        assert summary(galois, a) == summary(galois, b) if isinstance(a, np.ndarray) else a == b


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_make_a_round_trip(protocol):
    assert_same(pickle.loads(pickle.dumps(samples(), protocol)))


def test_pickles_of_version_1_still_load():
    assert_same(pickle.loads((Path(__file__).parent / "data/version1_galois.pickle").read_bytes()))


def test_a_pickle_of_a_later_version_is_refused():
    load, (version, *parts) = galois.GF2(1).__reduce__()
    with pytest.raises(ValueError, match="later carryless"):
        load(version + 1, *parts)


def test_a_new_process_loads_a_pickle_and_never_imports_galois_itself():
    program = """
        import pickle, sys
        v = pickle.load(sys.stdin.buffer)
        print(v * v, type(v).primitive_element, {"galois", "numba"} & set(sys.modules))
    """
    stored = pickle.dumps(galois.GF(13, primitive_element=6)([4, 5]))
    assert run_python(program, stdin=stored) == "[ 3 12] 6 set()"
