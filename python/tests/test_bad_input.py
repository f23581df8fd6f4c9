"""Every public callable, given awkward values of every kind, returns or raises an ordinary error.

A Rust panic is a BaseException, so it fails these tests, and a crash ends the run.
"""

import inspect
import itertools
import operator
import os
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import carryless
from carryless import GF, BinaryRing, dh, dsa, ec, elgamal, groups, serialization, utils

ORDINARY = (
    ArithmeticError,
    AttributeError,
    LookupError,
    MemoryError,
    TypeError,
    ValueError,
    carryless.InvalidSignature,
    carryless.UnsupportedAlgorithm,
)
CALLS = int(os.environ.get("EXAMPLES", 20)) * 4

RINGS = [GF(2), GF(2**8), GF(2**64), GF(2**163), GF(3**5), GF(2**64 - 59), GF(65537, 3)]
RINGS += [BinaryRing("x"), BinaryRing("x^8"), BinaryRing("x^70 + 1")]
EC_KEY = ec.derive_private_key(5, "K-163")
TOY = groups.Group.modulo_prime(7, 3, 2)
DH_KEY, DSA_KEY = (kind(TOY).derive_private_key(2) for kind in (dh.DHParameters, dsa.DSAParameters))
OURS = [
    *RINGS,
    *(F(n) for F in RINGS for n in (0, 1)),
    *(F.Random(shape, seed=1) for F in RINGS for shape in (3, (0, 3), (3, 3))),
    carryless.Polynomial(0),
    carryless.Polynomial("x^2 + 1", 3),
    carryless.Polynomial("y^3 + x*y + 1", GF(2**8)),
    carryless.PowerTable(GF(2**163)(0), 0),
    carryless.PowerTable(GF(3**5)(5), 3),
    *(thing for key in (EC_KEY, DH_KEY, DSA_KEY) for thing in (key, key.public_key())),
    *(EC_KEY.curve, EC_KEY.curve.infinity, EC_KEY.public_key().point, ec.ECDH(), ec.ECDSA("sha1")),
    *(TOY, TOY.generator, groups.Group("K-163"), groups.Group("K-163").generator ** 0),
    *(DH_KEY.parameters(), DSA_KEY.parameters(), elgamal.Ciphertext(TOY.generator, TOY.generator)),
]
JUNK = [
    *(
        0,
        1,
        2,
        3,
        -1,
        64,
        255,
        2**63,
        -(2**63),
        2**64,
        2**200,
        -(2**200),
        True,
        1.5,
        float("nan"),
        None,
    ),
    *("", "x", "x^2+x+1", "big", "gcm", "sha256", "K-163", "\ud800", "9" * 5000, "(" * 999),
    *(b"", b"\0", b"\x04" + b"\xff" * 42, bytes(20), bytearray(3), memoryview(b"abcd")[::2]),
    *(
        [],
        (),
        [[]],
        [1, [2]],
        (1, 2),
        (0, 0),
        (-1,),
        (2**62, 2**62),
        [None],
        range(3),
        slice(None),
        ...,
    ),
    *(np.int8(-128), np.uint64(2**64 - 1), np.array(1), np.arange(3), np.zeros((0, 3), int)),
    *(
        np.zeros(3, "V8"),
        np.zeros(3, "V0"),
        np.array([None] * 3),
        np.array(["x"]),
        np.ones(3, "m8[s]"),
    ),
    *serialization.Encoding,
    *serialization.PrivateFormat,
    serialization.NoEncryption(),
]
OPERATORS = "add sub mul truediv floordiv mod pow matmul eq ne getitem contains imul ipow".split()  # noqa: SIM905


def attempt(function, *arguments):
    try:
        repr(function(*arguments))
    except ORDINARY:
        return 0
    return 1


def public_callables():
    modules = [carryless, ec, dh, dsa, elgamal, groups, serialization, utils]
    for owner in [*modules, *OURS]:
        names = getattr(owner, "__all__", None) or [n for n in dir(owner) if n[0] != "_"]
        for name in names:
            if name == "elements":  # An array, which large fields do not have.
                continue
            # There a logarithm is within reach, but takes a minute.
            if name == "log" and owner.field == GF(2**163):
                continue
            try:
                found = getattr(owner, name)
            except ValueError:
                continue
            if callable(found):
                yield found
    yield from RINGS


def test_every_callable():
    chance, successes = random.Random(1), 0
    for function in public_callables():
        try:
            most = min(len(inspect.signature(function).parameters), 5)
        except ValueError:
            most = 2
        for _ in range(CALLS if most else 1):
            count = chance.randint(min(most, 1), most)
            successes += attempt(
                function, *(chance.choice(chance.choice([JUNK, JUNK, OURS])) for _ in range(count))
            )
    assert successes > 1000


@pytest.mark.parametrize("name", OPERATORS)
def test_every_operator(name):
    chance, function = random.Random(2), getattr(operator, name)
    pairs = [(a, b) for a in OURS for b in OURS + JUNK]
    successes = 0
    for a, b in chance.sample(pairs, min(len(pairs), 20 * CALLS)):
        a = a.copy() if isinstance(a, carryless.FieldArray) else a
        successes += attempt(function, a, b)
        if isinstance(b, int | np.generic | np.ndarray) and not name.startswith("i"):
            attempt(function, b, a)
    assert successes


@given(st.text("x0123456789^*+-/() ,[]abf²", max_size=12))
def test_any_text(text):
    for function in (*RINGS, carryless.Polynomial, ec.get_curve):
        attempt(function, text)


def test_every_truncation_and_changed_byte_of_a_key_file():
    io = serialization
    file = EC_KEY.private_bytes(io.Encoding.DER, io.PrivateFormat.PKCS8, io.NoEncryption())
    for index, change in itertools.product(range(len(file)), (1, 0x80)):
        assert not attempt(carryless.load_der_private_key, file[:index], None)
        changed = file[:index] + bytes([file[index] ^ change]) + file[index + 1 :]
        if attempt(carryless.load_der_private_key, changed, None):
            assert carryless.load_der_private_key(changed).public_key() == EC_KEY.public_key()


@pytest.mark.parametrize(
    "F", [GF(2**5), GF(2**17), GF(251), GF(3**5), GF(2**163), GF(65437, 8)], ids=str
)
def test_memory_that_holds_no_elements_does_no_harm(F):
    a = F.Zeros(300)
    a._items.view(np.uint8)[:] = 0xFF
    for name in ("inverse", "sqrt", "field_norm", "sum", "prod", "tolist", "to_bytes", "__neg__"):
        attempt(getattr(a, name))
    assert (a * a).shape == a.shape
