"""Polynomials, against python-flint and galois."""

import random
import sys

import flint
import galois
import numpy as np
import pytest
from support import context, every_field, lift, lower, run_python

import carryless
from carryless import GF, BinaryRing, Polynomial, berlekamp_massey, intt, ntt

ORDERS = (2, 2**8, 2**128, 2**163, 3, 65537, 2**64 - 59, 2**127 - 1, 3**5, 65537**3)
ORDERS += ((2**127 - 1) ** 2,)
fields = pytest.mark.parametrize("F", [GF(q) for q in ORDERS], ids=lambda F: F.name)


def theirs(f):
    return flint.fq_default_poly_ctx(context(f.field))(list(lift(f.field, f.coefficients())))


def forms(F, polynomial):
    return [lower(F, c) for c in polynomial.coeffs()]


def assert_same(ours, expected):
    assert ours.coefficients() == forms(ours.field, expected)


def sample(F, *degrees):
    return [Polynomial.random(degree, F, seed=seed) for seed, degree in enumerate(degrees)]


def galois_field(F):
    modulus = int(F.irreducible_poly) if F.degree > 1 else None
    return galois.GF(F.order, irreducible_poly=modulus, compile="python-calculate")


@fields
def test_arithmetic_is_that_of_flint(F):
    f, g, h = sample(F, 21, 8, 5)
    a, b, c = map(theirs, (f, g, h))
    assert (f.degree, f.field, f.leading_coefficient) == (21, F, f.coefficients()[-1])
    for ours, expected in [
        (f + g, a + b),
        (g - f, b - a),
        (-f, -a),
        (f * g, a * b),
        (f.square(), a * a),
        (h**5, c**5),
        (f // g, a // b),
        (f % g, a % b),
        *zip(divmod(f, h), divmod(a, c), strict=True),
        (pow(f, 2**70 + 1, g), (a % b).pow_mod(2**70 + 1, b)),
        (h(g), c.compose(b)),
        (f(h, modulus=g), a.compose(c) % b),
        (f.monic(), a.monic()),
        (f.derivative(2), a.derivative().derivative()),
        (f.reverse(), a.reverse()),
        ((f * h).gcd(g * h), (a * c).gcd(b * c)),
        *zip(f.egcd(g), a.xgcd(b), strict=True),
    ]:
        assert_same(ours, expected)


@every_field
def test_every_form_reads_back(F):
    constants = [Polynomial([c], F) for c in (0, 1, F.order - 1)]
    for f in (*sample(F, 9, 1), *constants, Polynomial.variable(F) ** 70):
        assert Polynomial(str(f), F) == f == eval(repr(f), vars(carryless))
        assert Polynomial(f.to_array()) == f == Polynomial(f.coefficients(), F) == Polynomial(f)
        number = sum(c * F.order**k for k, c in enumerate(f.coefficients()))
        assert int(f) == number and Polynomial(number, F) == f and hash(f) == hash(number)
        assert f.to_array(80).tolist() == (f.coefficients() + [0] * 80)[:80]


@fields
def test_values_and_interpolation(F):
    (f,) = sample(F, min(F.order, 40) - 1)
    points = F.Range(0, f.degree + 1)[::-1]
    values = [lower(F, theirs(f)(x)) for x in lift(F, points.tolist())]
    assert f(points).tolist() == values and f(points[0]) == values[0]
    assert f(np.stack([points, points]).T).tolist() == [[v, v] for v in values]
    assert Polynomial.interpolate(points, values) == f
    vanishing = Polynomial.from_roots(points)
    assert vanishing.degree == len(points) and not vanishing(points).any()
    assert vanishing.leading_coefficient == 1
    with pytest.raises(ValueError, match="point"):
        Polynomial.interpolate([1, 1], [0, 1], F)


@fields
def test_roots_and_factors_are_those_of_flint(F):
    a, b, c = sample(F, 9, 2, 3)
    f = a * b**2 * c**3 * Polynomial.from_roots([0, 1, 1, F.order - 1], F)
    factors, counts = f.factors()
    expected = sorted((forms(F, g)[::-1], k) for g, k in theirs(f).factor()[1])
    expected.sort(key=lambda pair: len(pair[0]))
    assert [(g.coefficients()[::-1], k) for g, k in zip(factors, counts, strict=True)] == expected
    assert all(g.is_irreducible() for g in factors) and not f.is_irreducible()

    roots, multiplicities = f.roots(multiplicity=True)
    expected = sorted((lower(F, root), k) for root, k in theirs(f).roots())
    assert list(zip(roots.tolist(), multiplicities, strict=True)) == expected

    staged = [
        (int(factor), count)
        for part, count in zip(*f.square_free_factors(), strict=True)
        for product, degree in zip(*part.distinct_degree_factors(), strict=True)
        for factor in product.equal_degree_factors(degree)
    ]
    assert sorted(staged) == list(zip(map(int, factors), counts, strict=True))


@fields
def test_irreducible_polynomials(F):
    first, again = (Polynomial.irreducible(6, F, random=True, seed=1) for _ in range(2))
    assert first == again and first.degree == 6 and theirs(first).is_irreducible()


@pytest.mark.parametrize("F", [GF(2), GF(7), GF(2**4)], ids=str)
def test_calls_that_galois_has_mean_the_same(F):
    G = galois_field(F)
    a, b = sample(F, 5, 2)
    f = (a * b**2).monic()
    g = galois.Poly(f.coefficients(), G, order="asc")
    assert Polynomial(g) == f == g and int(f) == int(g)
    for method in ("factors", "square_free_factors"):
        (ours, counts), (expected, their_counts) = getattr(f, method)(), getattr(g, method)()
        assert ours == expected and counts == their_counts
    assert f.roots().tolist() == g.roots().tolist()
    assert (f.reverse(), f.derivative(2), f * 3) == (g.reverse(), g.derivative(2), g * 3)
    cubics = (galois.Poly.Int(n, G) for n in range(F.order**3, 2 * F.order**3))
    assert Polynomial.irreducible(3, F) == next(c for c in cubics if c.is_irreducible())

    A = F.Random((4, 4), seed=1)
    assert f(A).tolist() == g(G(A.tolist())).tolist()
    assert f(A, elementwise=False).tolist() == g(G(A.tolist()), elementwise=False).tolist()
    assert A.characteristic_poly() == G(A.tolist()).characteristic_poly()
    for n in range(F.order):
        assert F(n).minimal_poly() == G(n).minimal_poly()
        assert F(n).characteristic_poly() == G(n).characteristic_poly()


@pytest.mark.parametrize("p", [2, 7, 2**61 - 1])
def test_polynomials_of_matrices_are_those_of_flint(p):
    block = GF(p).Random((5, 5), seed=1)
    A = np.kron(GF(p).Identity(2), block)
    expected = flint.nmod_mat(A.tolist(), p)
    assert A.characteristic_poly().coefficients() == list(map(int, expected.charpoly().coeffs()))
    assert A.minimal_poly().coefficients() == list(map(int, expected.minpoly().coeffs()))


@pytest.mark.parametrize("F", [GF(2), GF(7), GF(2**8)], ids=str)
def test_the_shortest_recurrence_is_that_of_galois(F):
    taps, terms = F.Random(6, low=1, seed=1), list(F.Random(6, seed=2))
    for _ in range(14):
        terms.append(taps @ F(terms[-6:]))
    expected = galois.berlekamp_massey(galois_field(F)(F(terms).tolist()))
    assert berlekamp_massey(F(terms)) == expected and expected.degree > 1


@pytest.mark.parametrize(("p", "n"), [(17, 8), (769, 12), (65537, 64), (31, 5)])
def test_transforms_are_those_of_galois(p, n):
    x, G = GF(p).Random(n, seed=1), galois_field(GF(p))
    assert ntt(x).tolist() == np.fft.fft(G(x.tolist())).tolist()
    assert intt(x).tolist() == np.fft.ifft(G(x.tolist())).tolist()
    assert ntt(x[:3], n).tolist() == np.fft.fft(G(x[:3].tolist()), n).tolist()


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_convolution_has_the_modes_of_numpy(mode):
    F, chance = GF(251), random.Random(1)
    for m, n in [(1, 1), (5, 2), (2, 5), (4, 4), (7, 3), (6, 4), (300, 100)]:
        a, v = ([chance.randrange(251) for _ in range(size - 1)] + [0] for size in (m, n))
        assert np.convolve(F(a), F(v), mode).tolist() == (np.convolve(a, v, mode) % 251).tolist()


def test_elements_and_small_integers_are_constants():
    F = GF(9)
    y, a = Polynomial.variable(F), F("x")
    assert (a * y + a - 1) / a == y + Polynomial(F(1) - a**-1) == "y + 1 - 1/x"
    assert (2 - y, a - y, 4 * y, np.int64(2) * y) == ("2 - y", "x - y", "y", "2y")
    assert sum([y, y, y]) == 0 and not y * 0 and divmod(a, y) == (0, a)
    assert (y + a)(-1) == a - F(1)
    assert pow(y, -1, y**2 + y + 1) == -y - 1


def test_lists_without_a_field_are_still_exponents():
    assert Polynomial([3, 1, 0]) == Polynomial([1, 1, 0, 1], GF(2)) == Polynomial("11") == 11
    assert Polynomial("x^2 + 1", characteristic=3) == Polynomial(10, 3)


def test_a_long_polynomial_needs_no_object_for_each_coefficient():
    F = GF(2**16)
    array = F.Random(1 << 17, low=1, seed=1)
    before = sys.getallocatedblocks()
    f = Polynomial(array)
    square = (f * f).to_array()
    assert sys.getallocatedblocks() - before < 100
    assert (square[::2] == array.square()).all() and not square[1::2].any()


def test_polynomials_need_no_numpy():
    program = """
        import sys
        from carryless import Polynomial
        print(Polynomial(0x8005 + 2**16).factors(), "numpy" in sys.modules)
    """
    expected = "([Polynomial('x + 1'), Polynomial('x^15 + x + 1')], [1, 1]) False"
    assert run_python(program) == expected


X, ZERO = Polynomial("x"), Polynomial(0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: X // ZERO, ZeroDivisionError, "zero"),
        (lambda: pow(X, 2, ZERO), ZeroDivisionError, "zero"),
        (lambda: pow(X, -1, X * X), ZeroDivisionError, "not invertible"),
        (lambda: X**-1, ValueError, "modulus"),
        (lambda: X / X, TypeError, "divmod"),
        (lambda: X + 2, TypeError, r"F\(n\)"),
        (lambda: X + Polynomial("x", 3), TypeError, "cannot be mixed"),
        (lambda: X * GF(3)(1), TypeError, "cannot be mixed"),
        (lambda: X(GF(3)([1])), TypeError, "cannot be mixed"),
        (lambda: X ** (2**32), ValueError, "too large"),
        (lambda: X ** (2**200), ValueError, "too large"),
        (lambda: Polynomial("y^(10^9) + 1", GF(2**8)), ValueError, "too large"),
        (lambda: Polynomial.random(2**40), ValueError, "too large"),
        (ZERO.roots, ValueError, "polynomial is 0"),
        (ZERO.factors, ValueError, "polynomial is 0"),
        ((X * X).distinct_degree_factors, ValueError, "repeated|square"),
        (lambda: (X**3 + 1).equal_degree_factors(1), ValueError, "degree"),
        (lambda: Polynomial("x^2 + 1", GF(2**8)), ValueError, "the variable is y"),
        (lambda: Polynomial([1, 2], 7), ValueError, "ambiguous"),
        (lambda: Polynomial(np.array([1, 0, 1, 1])), ValueError, "ambiguous"),
        (lambda: Polynomial(GF(7).Ones((2, 2))), ValueError, "one axis"),
        (lambda: Polynomial(BinaryRing(5)([1])), TypeError, "ring"),
        (lambda: Polynomial.from_roots([1, 2]), TypeError, "field"),
        (lambda: Polynomial.interpolate([1, 2], [1], 7), ValueError, "2 points, but 1"),
        (lambda: X.to_array(1), ValueError, "size"),
        (lambda: GF(irreducible_poly=X**131_073 + 1), ValueError, "131072"),
        (lambda: GF(7).Ones((2, 3)).minimal_poly(), np.linalg.LinAlgError, "square"),
        (lambda: ntt(GF(7).Ones(4)), ValueError, "4"),
        (lambda: np.convolve(GF(7)([1]), GF(7)([1]), "wrap"), ValueError, "mode"),
    ],
)
def test_refusals_name_their_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to the limit")
def test_a_product_that_cannot_fit_in_memory_is_an_error():
    program = """
import resource
from carryless import GF, Polynomial
a = Polynomial.random(2**22, GF(3**5))
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
for work in (a.square, a.factors, lambda: a * (a + 1)):
    try:
        work()
    except MemoryError:
        print("refused")
"""
    assert run_python(program).split() == ["refused"] * 3
