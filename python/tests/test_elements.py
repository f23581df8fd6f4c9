import array
import collections
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import context, every_field, forms, lift, lower

from carryless import GF, BinaryRing, PowerTable, pow_product, pow_product_vartime

exponents = st.integers(-3, 3) | st.integers(-(2**65), 2**65) | st.integers(-(2**1100), 2**1100)


@every_field
@given(data=st.data(), k=exponents)
def test_arithmetic_is_that_of_flint(F, data, k):
    m, n = data.draw(forms(F)), data.draw(forms(F, low=1))
    a, b, x, y = F(m), F(n), lift(F, m), lift(F, n)
    for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
        assert int(operation(a, b)) == lower(F, operation(x, y))
    assert int(-a) == lower(F, -x) and a.square() == a * a and b.inverse() == F(1) / b
    assert int(a * k) == int(k * a) == lower(F, x * (k % F.characteristic))
    assert int(b**k) == int(b.pow_vartime(k)) == lower(F, y**k)


@every_field
@given(data=st.data())
def test_functions_are_those_of_flint(F, data):
    n = data.draw(forms(F))
    a, x = F(n), lift(F, n)
    assert (int(a.field_trace()), int(a.field_norm())) == (x.trace(), x.norm())
    assert a.field_trace().field == GF(F.characteristic)
    assert int(a.frobenius()) == lower(F, x**F.characteristic)
    assert a.frobenius(5).frobenius(-5 + F.degree * 2**70) == a
    assert a.is_square() == x.is_square()
    assert int((a * a).sqrt()) == min(n, int(-a))
    assert F.from_coefficients(a.coefficients()) == a == F(a.to_polynomial())
    assert context(F)(a.coefficients()) == x


@every_field
@given(data=st.data())
def test_conversions(F, data):
    n = data.draw(forms(F))
    a, length = F(n), ((F.order - 1).bit_length() + 7) // 8
    assert (int(a), hex(a), str(a), f"{a:#b}", bool(a)) == (n, hex(n), str(n), bin(n), bool(n))
    assert a == n and a != n + 1 and hash(a) == hash(n) and a == F(str(n)) == F(a)
    assert bytes(a) == a.to_bytes() == n.to_bytes(length, "big")
    assert a.to_bytes("little") == n.to_bytes(length, "little")
    for order in ("big", "little", "gcm"):
        assert F.from_bytes(bytearray(a.to_bytes(order)), order) == a


def test_values_from_standards():
    aes, ghash = GF("aes"), GF("ghash")
    assert aes(0x57) * aes(0x83) == aes(0xC1)
    # Test case 2 of the GCM specification.
    h, block = (
        ghash.from_bytes(bytes.fromhex(text), "gcm")
        for text in ("66e94bd4ef8a2c3b884cfa59ca342b2e", "0388dace60b6a392f328c2b971b2fe78")
    )
    assert (h * block).to_bytes("gcm").hex() == "5e2ec746917062882c85b0685353deb7"


@pytest.mark.parametrize("F", [GF(2**7), GF(2**163)], ids=repr)
def test_quadratic_equations(F):
    c = F.Random(20, seed=1)
    c = c * c + c
    for z in (c.solve_quadratic(), c.half_trace(), F([a.half_trace() for a in c])):
        assert (z * z + z == c).all()
    with pytest.raises(ValueError, match="trace 1"):
        F(1).solve_quadratic()


@pytest.mark.parametrize("F", [GF(2**8), GF(2**233), GF(65437, 64)], ids=lambda F: F.name)
@given(e=exponents, f=exponents)
def test_tables_and_products_of_powers(F, e, f):
    a, b = F.Random(2, low=1, seed=1)
    table = PowerTable(a, 100)
    assert table.pow(e) == table.pow_vartime(e) == a**e
    assert pow_product(a, e, b, f) == pow_product_vartime(a, e, b, f) == a**e * b**f


@pytest.mark.parametrize("memory", [0, 1000, 2**20, 2**70])
def test_a_table_in_the_memory_given(memory):
    g, e = GF(2**233)("x + 1"), 3**147
    table = pickle.loads(pickle.dumps(PowerTable(g, 233, memory=memory)))
    assert table.pow(e) == g**e
    assert "memory=" in repr(table)
    with pytest.raises(ValueError, match="cannot be negative"):
        PowerTable(g, 233, memory=-1 - memory)


def test_powers_of_zero():
    for F in (GF(2), GF(2**8), GF(3**5), GF(2**163)):
        for zero in (F(0), F([0])):
            assert zero**0 == 1 and zero ** (F.order - 1) == 0 and zero ** (F.order**2 - 1) == 0
            with pytest.raises(ZeroDivisionError):
                zero**-1


def carryless_product(a, b, modulus):
    product = 0
    for bit in f"{b:b}":
        product <<= 1
        product = min(product, product ^ modulus) ^ (a if bit == "1" else 0)
    return product


@given(st.sampled_from([5, 8, 16, 32, 64, 100]), st.randoms(use_true_random=True))
def test_rings(degree, random):
    modulus = 1 << degree | random.getrandbits(degree)
    R, a, b = BinaryRing(modulus), random.getrandbits(degree), random.getrandbits(degree)
    assert R(a) * R(b) == carryless_product(a, b, modulus) == (R([a]) * R([b]))[0]
    assert (
        R(a).frobenius(degree + 1) == R(a) ** 2 ** (degree + 1) == (R([a]) ** 2 ** (degree + 1))[0]
    )
    try:
        inverse = R(a) ** -1
    except ZeroDivisionError:
        with pytest.raises(ZeroDivisionError):
            R([1, a]).inverse()
    else:
        assert inverse * R(a) == 1 and R([1, a]).inverse().tolist() == [1, inverse]
    with pytest.raises(TypeError, match="needs a field"):
        R(a).sqrt()


def test_expressions():
    F = GF(2**163)
    a = F.Random(seed=1)
    assert F.evaluate("a^e / b + trace(1)", a=a, e=-5, b="x^7 + 1") == a**-5 / F(0x81) + F(1)
    with pytest.raises(ValueError):
        F.evaluate("x^a", a=a)
    with pytest.raises(ZeroDivisionError):
        F.evaluate("1 / (a + a)", a=a)


F, G = GF(2**8), GF(2**8, irreducible_poly=0x11D)
LEAVING = """
    a + 1; 1 + a; a - 1; a / 2; 2 / a; a * 1.0; 1.0 * a; a * np.float64(1); a * np.ones(2);
    a + np.arange(2); a ** 0.5; a ** a; 2 ** a; a ** F(1); pow(a, 2, 3); a << 1; a >> 1; a & a;
    a ^ a; ~a; a % a; divmod(a, a); abs(a); a < a; a * [1, 2]; [1, 2] * a; a * '1'; a + G(1);
    a * G([1]); G(1) / a; G(a); F([G(1)]); a + BinaryRing(0x11B)(1); np.sin(a);
    np.left_shift(a, 1)
"""


@pytest.mark.parametrize("a", [F(3), F([3, 4])], ids=["element", "array"])
@pytest.mark.parametrize(
    "expression",
    [text.strip() for text in LEAVING.split(";")],
)
def test_what_would_leave_the_field_is_a_type_error(a, expression):
    with pytest.raises(TypeError):
        eval(expression, globals(), {"a": a, "np": np})


SEQUENCES = [b"ab", bytearray(b"ab"), "ab", [1], (1,), np.bytes_(b"ab"), np.str_("ab")]
SEQUENCES += [array.array("B", b"ab"), collections.deque([1]), collections.UserList([1])]


@pytest.mark.parametrize("a", [F(3), F([3]), GF(2**163)(3)], ids=repr)
@pytest.mark.parametrize("sequence", SEQUENCES, ids=lambda sequence: type(sequence).__name__)
def test_an_element_repeats_no_sequence(a, sequence):
    for multiply in (operator.mul, operator.imul, lambda sequence, a: a * sequence):
        with pytest.raises(TypeError):
            multiply(sequence, a)


@every_field
def test_an_array_as_bytes_is_its_encoding_or_an_error(F):
    def extended(a):
        data = bytearray()
        data.extend(a)
        return data

    for convert in (bytes, bytearray, extended):
        for a in (F([1, 0]), F([1, 0]) * F(1), F([[1], [0]])[:, 0]):
            if F.order <= 256:
                assert convert(a) == b"\1\0"
            else:
                with pytest.raises(TypeError):
                    convert(a)


def test_bad_values():
    for bad in (-1, 256, 2**1000, "x +", [1, 256], [-1], np.array([256]), np.array([-1], np.int8)):
        with pytest.raises(ValueError):
            F(bad)
    for bad in (1.0, None, b"a", [1.0], np.array([1.0]), np.array([True]), np.ma.array([1])):
        with pytest.raises(TypeError):
            F(bad)
    assert F(1) != G(1) and len({F(1), G(1), GF("aes")(1)}) == 2


def test_a_long_power_in_a_ring_agrees_with_the_field():
    field = GF(2**1279)
    ring, exponent = BinaryRing(field.modulus), 3**700_000
    for sign in (1, -1):
        assert int(ring(5) ** (sign * exponent)) == int(field(5) ** (sign * exponent))
