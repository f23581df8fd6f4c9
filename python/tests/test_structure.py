"""Orders, logarithms, Conway polynomials and maps. galois and python-flint are the oracles."""

import math
import pickle
import sqlite3
from collections import defaultdict
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

import flint
import numpy as np
import pytest

import carryless
from carryless import GF, Basis, BinaryRing, Embedding, Polynomial

SMOOTH = [(2, 1), (2, 8), (2, 64), (2, 72), (251, 1), (3, 5), (5, 12), (2**89 - 1, 1)]


def galois_table(name, query):
    path = distribution("galois").locate_file(f"galois/_databases/{name}.db")
    with closing(sqlite3.connect(str(path))) as connection:
        return connection.execute(query).fetchall()


def test_every_conway_polynomial_is_that_of_galois_and_is_primitive_and_compatible():
    table = defaultdict(dict)
    for p, m, exponents, values in galois_table("conway_polys", "SELECT * FROM polys"):
        terms = dict(zip(exponents.split(","), values.split(","), strict=True))
        f = table[p][m] = carryless.conway_polynomial(p, m)
        assert f.coefficients() == [int(terms.get(str(k), 0)) for k in range(m + 1)]
    assert sum(map(len, table.values())) == 35357
    proved = 0
    for p, by_degree in table.items():
        ring = flint.fmpz_mod_poly_ctx(p)
        theirs = {m: ring(f.coefficients()) for m, f in by_degree.items()}
        for m, f in by_degree.items():
            for k in (m // r for r, _ in flint.fmpz(m).factor() if m // r in theirs):
                norm = ring.gen().pow_mod((p**m - 1) // (p**k - 1), theirs[m])
                assert theirs[k].compose_mod(norm, theirs[m]) == 0, (p, m, k)
            # A few of the others would each take a second to refuse.
            if p <= 11 or p ** int(flint.fmpz(m).euler_phi()) < 2**64:
                assert f.is_primitive(), (p, m)
                proved += 1
    assert proved > 33000


def test_the_known_factors_are_those_of_galois():
    query = "SELECT value, factors FROM factorizations WHERE composite = '1'"
    for value, primes in galois_table("prime_factors", query)[5::23]:
        found = carryless.factor_integer(int(value))
        # Some of its exponents are wrong.
        assert set(found) == set(map(int, primes.split(",")))
        assert math.prod(prime**count for prime, count in found.items()) == int(value)


def test_what_cannot_be_factored_says_what_to_do():
    F = GF(2**1277)
    with pytest.raises(ValueError, match=r"1277 bits.*add_known_factors.*insist=True"):
        F.primitive_element  # noqa: B018
    assert F(1).multiplicative_order() == 1
    with pytest.raises(ValueError, match=r"89 bits.*insist=True"):
        GF(2**89).Random(seed=1).log()
    for bad in (0, -5):
        with pytest.raises(ValueError, match="1 or more"):
            carryless.factor_integer(bad)


def test_insisting_finds_what_the_usual_search_does_not():
    a, b = 2**33 + 17, 2**4423 - 1
    with pytest.raises(ValueError, match="4457 bits"):
        carryless.factor_integer(a * b)
    assert carryless.factor_integer(a * b, insist=True) == {a: 1, b: 1}


@pytest.mark.parametrize(("p", "m"), SMOOTH)
def test_orders_and_logarithms_of_arrays(p, m):
    F, units = GF(p, m), p**m - 1
    g = F.primitive_element
    assert all(g ** (units // int(r)) != 1 for r, _ in flint.fmpz(units).factor())
    # More elements than a small field has, and fewer.
    for shape in ((3, 100), (2,), (0, 4)):
        exponents = np.array(F.Random(shape, high=units, seed=m), dtype=object)
        a = (g**exponents)[::-1].T
        logarithms = a.log()
        assert logarithms.tolist() == exponents[::-1].T.tolist()
        assert logarithms.dtype == (np.int64 if units < 2**63 else object)
        orders = [units // math.gcd(int(n), units) for n in logarithms.flat]
        assert a.multiplicative_order().ravel().tolist() == orders
        assert [b.multiplicative_order() for b in a.ravel()[:5]] == orders[:5]
        assert [b.log() for b in a.ravel()[:5]] == logarithms.ravel()[:5].tolist()


def test_a_missing_logarithm_is_an_error():
    F = GF("aes")
    assert F([1, 2, 4] * 100).log(2).tolist() == [0, 1, 2] * 100
    assert F.evaluate("1 - log(a, 2)", a=F(16)) == -3
    for call, message in [
        (lambda: F(3).log(2), "no logarithm"),
        (lambda: F([1, 3] * 200).log("x"), "not a power of the base"),
        (lambda: F([1, 0]).log(), "0 has no"),
        (lambda: F(1).log(0), "cannot be a base"),
        (lambda: F([0] * 300).multiplicative_order(), "0 has no"),
        (lambda: F.primitive_root_of_unity(7), "must divide"),
        (lambda: F.primitive_root_of_unity(-5), "must divide"),
        (lambda: GF(2**93, irreducible_poly="conway"), "no Conway polynomial of degree 93"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    for call in (lambda: F(2).log(GF(7)(3)), BinaryRing(0x21)(2).log):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize(
    ("p", "k", "m"),
    [(2, 4, 8), (2, 1, 9), (2, 13, 65), (2, 64, 192), (3, 2, 6), (2**64 + 13, 2, 4)],
)
def test_maps_work_on_arrays_of_any_layout(p, k, m):
    K, F = GF(p, k), GF(p, m)
    inside = Embedding(K, F)
    a, b = K.Random((2, 90, 100), seed=1).transpose(0, 2, 1)[:, ::-1]
    assert np.array_equal(inside(a * b + a), inside(a) * inside(b) + inside(a))
    assert np.array_equal(inside.preimage(inside(a)), a)
    assert np.array_equal(a[0].coefficients() @ inside.matrix().T, inside(a[0]).coefficients())
    assert inside(a[1, 2]) == inside(a)[1, 2] and inside(K.Zeros((0, 2))).shape == (0, 2)
    for basis in (Basis.tower(F, K), Basis.normal(F, subfield=inside)):
        c = F.Random((5, 3), seed=2).T
        coordinates = basis.coordinates(c)
        assert np.array_equal(inside(coordinates) @ basis.elements, c)
        assert np.array_equal(basis.combine(coordinates), c)
        assert np.array_equal(eval(repr(basis)).matrix(), basis.matrix())
        assert basis.combine(basis.coordinates(c[0, 0])) == c[0, 0]
        flat = coordinates.coefficients().reshape(3, 5, m)
        assert np.array_equal(c.coefficients() @ basis.matrix().T, flat)
        assert np.array_equal(basis.matrix() @ basis.inverse_matrix(), GF(p).Identity(m))


def test_what_is_no_map_is_refused():
    K, F = GF(2**4), GF(2**8)
    for call, error, message in [
        (lambda: Embedding(F, K), ValueError, "must divide"),
        (lambda: Embedding(K, F, 2), ValueError, "must be a root"),
        (lambda: Embedding(K, F).preimage([1, 2]), ValueError, "not lie in the subfield"),
        (lambda: Embedding(K, F)(F([1])), TypeError, "cannot be mixed"),
        (lambda: Embedding(16, F), TypeError, "must be a field"),
        (lambda: Basis(F, [1, 2, 3], K), ValueError, "has 2 elements"),
        (lambda: Basis(F, [1, 0x5C], K), ValueError, "dependent"),
        (lambda: Basis.tower(F, K, "y^2 + y + 1"), ValueError, "reducible"),
        (lambda: Basis.tower(F, Embedding(K, K)), TypeError, "cannot be mixed"),
        (lambda: Basis.tower(F, K).combine([1, 2, 3]), ValueError, "2 coordinates"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_pickles_of_maps_still_load():
    inside = Embedding(GF(2**4), GF(2**8), 0xE1)
    maps = inside, Basis(inside.target, [7, 2], inside)
    stored = (Path(__file__).parent / "data/version1_maps.pickle").read_bytes()
    for data in (stored, pickle.dumps(maps)):
        for loaded, original in zip(pickle.loads(data), maps, strict=True):
            assert np.array_equal(loaded.matrix(), original.matrix())


def test_a_caret_suggests_a_power():
    F = GF(2**8)
    for a in (F(3), F([3]), Polynomial("x + 1")):
        with pytest.raises(TypeError, match=r"for a power write \*\*"):
            a ^ 2


@pytest.mark.parametrize("F", [GF(2**8), GF(3**5), GF(2**8, irreducible_poly=0x11D), GF(2**130)])
def test_a_printed_matrix_lines_up_and_reads_back(F):
    a = F([[1, 20, 3], [17, 5, 6]])
    assert repr(a).count("GF") == 1 and np.array_equal(eval(repr(a)), a)
    for text, separator in ((repr(a), ","), (str(a), "]")):
        first, second = (line for line in text.splitlines() if "[" in line)
        assert first.rindex("[") == second.rindex("[") and first.index("]") == second.index("]")
        assert first.index(separator, first.rindex("[")) == second.index(separator)
