import copy
import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import run_python

from carryless import (
    GF,
    BinaryRing,
    FieldArray,
    Polynomial,
    PowerTable,
    dh,
    dsa,
    dstu,
    ec,
    elgamal,
    groups,
    load_der_parameters,
    zigbee,
)


def samples():
    """What data/version1.pickle holds. Add new kinds in a new file, and never change this one."""
    curve, small = ec.SECT163K1(), groups.Group.modulo_prime(23, 11, 2)
    twice = 2 * curve.generator
    custom = ec.custom_curve(curve.field.modulus, 1, 1, (twice.x, twice.y), curve.group_order)
    key = ec.derive_private_key(12345, curve).public_key()
    return [
        Polynomial("x^5 + 2*x + 1", 3),
        GF(2**8, irreducible_poly=0x11D),
        GF(2**233)(2**232 + 5),
        GF(65437, 64)("3*x^63 + 1"),
        BinaryRing("x^5 + 1")(7),
        GF(2**12)([[1, 2, 3], [4, 5, 4095]]).T,
        GF(3**30)([1, 3**30 - 1]),
        GF(7).Zeros((0, 2)),
        PowerTable(GF(2**8)(3), 8),
        curve,
        ec.get_curve("c2tnb191v1"),
        custom.generator,
        curve.infinity,
        key,
        key.public_numbers(),
        groups.Group(custom),
        groups.Group.in_field(GF(2**7), 127, 3).generator,
        elgamal.Ciphertext(small.generator, small.generator**3),
        dh.DHParameters("ffdhe2048").public_key(4),
        dsa.DSAParameters(small),
        dsa.DSAParameters(small).public_key(4).public_numbers(),
        dh.DHParameterNumbers(23, 2),
    ]


def assert_same(found, expected):
    for a, b in zip(found, expected, strict=True):
        assert type(a) is type(b) and repr(a) == repr(b)
        assert (
            np.array_equal(a, b)
            if isinstance(a, FieldArray)
            else isinstance(a, PowerTable) or a == b
        )


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trips(protocol):
    values = [*samples(), *prime_samples(), GF(irreducible_poly="x^19937 + x^881 + 1")(2**19000)]
    values += [*polynomial_samples(), *key_samples(), Polynomial("x^200000 + 1")]
    assert_same(pickle.loads(pickle.dumps(values, protocol)), values)


def test_copies():
    assert_same(copy.deepcopy(samples()), samples())
    array = GF(4)([1, 2])
    copy.copy(array)[0] = 3
    assert array[0] == 1


def test_pickles_of_version_1_still_load():
    assert_same(
        pickle.loads((Path(__file__).parent / "data/version1.pickle").read_bytes()), samples()
    )


def prime_samples():
    """What data/version1_primes.pickle holds."""
    field = GF(2**255 - 19)
    return [field, field(2**254), field([[1, 2**200]]), GF(2**127 - 1, irreducible_poly="x - 43")]


def test_pickles_of_large_primes_still_load():
    stored = (Path(__file__).parent / "data/version1_primes.pickle").read_bytes()
    assert_same(pickle.loads(stored), prime_samples())


def key_samples():
    """What data/version1_keys.pickle holds."""
    parameters = dstu.DSTUParameters("dstu173", "big", "kupyna384", bytes(range(64)))
    point = ec.SECT163K1().generator.to_bytes("compressed")
    return [
        parameters.derive_private_key(5).public_key(),
        zigbee.Certificate(point + bytes(range(26))),
        dh.DHParameterNumbers(23, 5).parameters(),
        dh.DHParameterNumbers(19, 2).parameters(),
        # X9.42, with p = 23, g = 2 and q = 11.
        load_der_parameters(bytes.fromhex("300902011702010202010b")),
    ]


def test_pickles_of_keys_still_load():
    found = pickle.loads((Path(__file__).parent / "data/version1_keys.pickle").read_bytes())
    assert_same(found, key_samples())
    assert [parameters.parameter_numbers().q for parameters in found[2:]] == [None, None, 11]


def polynomial_samples():
    """What data/version1_polynomials.pickle holds."""
    return [
        Polynomial("y^3 + 0x57*y + 1", GF(2**8, irreducible_poly=0x11D)),
        Polynomial("(x + 2)*y^2 - x", GF(3**5)),
        Polynomial(0, GF(2**163)),
        Polynomial("x^1025 - 1", 7),
        Polynomial("x^2 - 2", 2**255 - 19),
        Polynomial("x + 1", GF(7, irreducible_poly="x + 3")),
    ]


def test_pickles_of_polynomials_still_load():
    stored = (Path(__file__).parent / "data/version1_polynomials.pickle").read_bytes()
    assert_same(pickle.loads(stored), polynomial_samples())


def test_extensions_of_large_primes_come_back():
    for field in (GF(2**255 - 19, 2), GF(2**64 + 13, 3), GF(10**38 + 133, 2)):
        values = [field, field("5x + 7"), field.Random((2, 3), seed=1), field.irreducible_poly]
        assert_same(pickle.loads(pickle.dumps(values)), values)
        assert eval(repr(values[1])) == values[1]


def test_the_longest_prime_passes_the_limit_on_decimal_text():
    field = GF(2**16384 - 13797)
    last = -field(1)
    assert pickle.loads(pickle.dumps(last, 0)) == last == eval(repr(last)) == field(str(last))
    assert eval(repr(field.irreducible_poly)) == field.irreducible_poly


def test_a_new_process_needs_no_import():
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    assert run_python(program, stdin=pickle.dumps(samples())) == repr(samples())


def test_a_later_version_is_refused():
    load, (version, *parts) = GF(4)(1).__reduce__()
    with pytest.raises(ValueError, match="later carryless"):
        load(version + 1, *parts)


def test_a_private_key_is_not_pickled():
    with pytest.raises(TypeError, match="private_bytes"):
        pickle.dumps(ec.generate_private_key("K-163"))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_work_spreads_over_processes(method):
    """The parent has used its threads first, and the workers need theirs."""
    rows = GF(2**163).Random((3, 20_000), low=1, seed=1)
    expected, _ = rows**-77, GF(5**49)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert np.array_equal(
            np.stack(pool.starmap_async(pow, [(r, -77) for r in rows]).get(60)), expected
        )
        assert pool.apply_async(GF, (3**50,)).get(60).degree == 50
