import flint
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import every_field, run_python

import carryless
from carryless import GF, BinaryRing, Polynomial, find_irreducible, find_oef


@pytest.mark.parametrize(
    "modulus",
    [
        "x^163+x^7+x^6+x^3+1",
        "f(t) = 1 + t³ + t⁶ + t⁷ + t¹⁶³",
        "x**163 + x**7 + x**6 + x**3 + 1",
        "163,7,6,3,0",
        [163, 7, 6, 3, 0],
        2**163 + 0xC9,
        str(2**163 + 0xC9),
        hex(2**163 + 0xC9),
        "0xc9",
        Polynomial(2**163 + 0xC9),
    ],
)
def test_each_form_of_a_modulus_gives_the_same_field(modulus):
    field = GF(2**163, irreducible_poly=modulus)
    assert field == GF(2, 163) == GF("K-163") == GF("2^163")
    assert hash(field) == hash(GF(2**163))


@given(st.integers(2, 2**64 - 100), st.integers(1, 40))
def test_an_order_is_split_into_its_prime_and_degree(start, m):
    p = next(n for n in range(start, 2**64) if flint.fmpz(n).is_prime())
    assert carryless._orders.split(p**m) == (p, m)
    with pytest.raises(ValueError):
        GF(p**m * (3 if p == 2 else 2))


def test_the_largest_orders_are_split():
    for p, m in [
        (2**64 - 59, 1024),
        (2**64 - 59, 1021),
        (3, 1024),
        (2**40 + 15, 1000),
        (2, 131072),
    ]:
        assert carryless._orders.split(p**m) == (p, m)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: GF(6), ValueError, "6 is not prime"),
        (lambda: GF(2**25).elements, AttributeError, "Range"),
        (lambda: GF(1), ValueError, "prime"),
        (lambda: GF(4, 2), ValueError, "4 is not prime"),
        (lambda: GF((2**1279 - 1) ** 2), ValueError, "limit of 1024"),
        (lambda: GF(2**255 - 19, 515), ValueError, "limit of 514"),
        (lambda: GF(2**127 - 1, 2)((2**127 - 1) ** 2), ValueError, r"below p\^m"),
        (lambda: GF(2**127 - 1, 2).from_coefficients([1, 2, 3]), ValueError, "2 coefficients"),
        (lambda: GF(2**255 - 17), ValueError, "divisible by 3"),
        (lambda: GF(2**101 - 1), ValueError, "no small factor"),
        (lambda: GF(2**16385 + 1), ValueError, "16386 bits"),
        (lambda: GF(2**127 - 1)(2**127 - 1), ValueError, "below the prime"),
        (lambda: GF(2**127 - 1)([2**200]), ValueError, "below the prime"),
        (lambda: GF(2**127 - 1)(-1), ValueError, "negative"),
        (lambda: GF(3**1025), ValueError, "1024"),
        (lambda: GF(2, 131073), ValueError, "131072"),
        (lambda: GF(2, 10001), ValueError, "find_irreducible"),
        (lambda: GF(256.0), TypeError, "float"),
        (lambda: GF(), TypeError, "order"),
        (lambda: GF(256, irreducible_poly=0x1B), ValueError, "degree 4, not 8"),
        (lambda: GF(256, irreducible_poly=0x101), ValueError, r"the factor x \+ 1"),
        (lambda: GF(8, irreducible_poly=[1, 0, 1, 1]), ValueError, "ambiguous"),
        (lambda: GF(9, irreducible_poly=[1, 0, 1]), ValueError, "ambiguous"),
        (lambda: GF(9, irreducible_poly=Polynomial(7)), ValueError, r"over GF\(2\)"),
        (lambda: GF("aes", irreducible_poly=0x11D), ValueError, "another modulus"),
        (lambda: GF(256, backend="abacus"), ValueError, "portable64"),
        (lambda: BinaryRing(1), ValueError, "constant"),
    ],
)
def test_refusals_name_their_cause(make, error, message):
    with pytest.raises(error, match=message):
        make()


@every_field
def test_a_repr_makes_the_same_value_again(F):
    for ours in (F, F.Random(seed=1), F.irreducible_poly):
        assert eval(repr(ours), vars(carryless)) == ours
    array = F.Random((2, 3), seed=2)
    assert (eval(repr(array), vars(carryless)) == array).all()
    assert isinstance(array, F) and isinstance(array[0, 0], F)
    assert not isinstance(array, GF(5)) and not isinstance(1, F)


@given(st.sampled_from([2, 3, 7, 65521]), st.lists(st.integers(0, 65520), min_size=1, max_size=12))
def test_factors_are_those_of_flint(p, lower_terms):
    coefficients = [c % p for c in lower_terms] + [1]
    ours = Polynomial(sum(c * p**k for k, c in enumerate(coefficients)), p)
    assert ours.coefficients() == coefficients and Polynomial(str(ours), p) == ours
    factors = [factor for factor, _ in flint.nmod_poly(coefficients, p).factor()[1]]
    least = min(factor.degree() for factor in factors)
    assert ours.is_irreducible() == (least == ours.degree)
    if least < ours.degree:
        degree, factor = ours.smallest_factor()
        assert degree == least
        assert factor is None or flint.nmod_poly(factor.coefficients(), p) in factors


@pytest.mark.parametrize(("p", "m"), [(2, 100), (3, 50), (65537, 7)])
def test_a_random_modulus_follows_its_seed(p, m):
    first, again, other = (find_irreducible(p, m, random=True, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert flint.fmpz_mod_poly_ctx(p)(first.coefficients()).is_irreducible()
    assert GF(irreducible_poly=first).order == p**m


def test_optimal_extension_fields():
    for p, omegas in find_oef(16, 32, limit=4):
        binomial = flint.fmpz_mod_poly_ctx(p).gen() ** 32
        assert omegas == [omega for omega in range(2, 17) if (binomial - omega).is_irreducible()]


@pytest.mark.parametrize("backend", carryless.backends())
def test_every_back_end_gives_the_same_answers(backend):
    for order in (2**8, 2**32, 2**64, 2**233, 3**5, 65437**64, 2**255 - 19):
        forced, a = GF(order, backend=backend), GF(order).Random(70, low=1, seed=1)
        assert forced.backend == backend
        assert (forced(a) ** -3).tolist() == (a**-3).tolist()


def test_the_environment_forces_a_back_end():
    program = "from carryless import GF, ec; print(GF(4).backend, ec.SECT163K1().generator.x % 999)"
    expected = f"portable16 {0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8 % 999}"
    assert run_python(program, CARRYLESS_BACKEND="portable16") == expected
