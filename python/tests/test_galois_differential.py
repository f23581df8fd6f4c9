"""`carryless.galois` beside galois itself, on seeded random operands and runs of operations.

`GALOIS_ROUNDS=20` makes a longer search.
"""

import os
import random

import galois
import galois_calls as calls
import numpy as np
import pytest

import carryless.galois

LIBRARIES = (carryless.galois, galois)
ROUNDS = range(int(os.environ.get("GALOIS_ROUNDS", 1)))
EVERYWHERE = (calls.ARRAYS, calls.INHERITED, calls.MATRICES, calls.STRUCTURE, calls.POLYNOMIALS)
# The order, the other arguments of GF, and the calls that galois is quick enough for in that field.
FIELDS = [
    (2, {}, [*EVERYWHERE, calls.FACTORS, calls.TINY, calls.NUMBERS]),
    (7, {"primitive_element": 5}, [*EVERYWHERE, calls.FACTORS, calls.TINY]),
    (2**3, {"repr": "power"}, [calls.POLYNOMIALS, calls.TINY]),
    (3**2, {"repr": "poly"}, [*EVERYWHERE, calls.FACTORS, calls.TINY]),
    (2**8, {"irreducible_poly": 0x11B, "repr": "poly"}, [*EVERYWHERE, calls.FACTORS]),
    *[(order, {}, EVERYWHERE) for order in (2**31 - 1, 2**32, 2**100, 2**127 - 1, 109987**4)],
]
# Statements that leave each name with the kind of value that it had. A slice shares its memory.
STEPS = """
    v = v * w + s; v += w; w -= v * k; v *= z; w /= z; v = A @ w; w = A[k % 3]; v = A[:, n % 3]
    w = v; w = v[::-1]; v = v.copy(); v[n % 3] = t; v[1:] -= w[:2]; A[0] += v; A = A.T @ B
    B = A.row_reduce(); B = np.outer(v, w) - B; A[[0, 1]] = A[[1, 0]]; s = v[k % 3]; s += t
    t = s; t *= z; t = np.sum(v * w); s = np.linalg.det(A); z = z ** k; s = f(t); v = g(w)
    f = f * g % m; g = galois.Poly(v.copy()) - f; f = galois.gcd(f, m); g += s; f = f.derivative()
    w = (f % m).coefficients(3); v = np.sqrt(w * w); w = F.Vector(v.vector()); v = F(list(w))
"""


@pytest.fixture(params=FIELDS, ids=lambda row: str(row[0]))
def case(request):
    """The field in each library, and its calls. Compiling would take galois minutes."""
    order, options, texts = request.param
    (characteristic,), _ = galois.factors(order)
    for library in LIBRARIES:
        library.GF(characteristic, compile="python-calculate")
    fields = [library.GF(order, compile="python-calculate", **options) for library in LIBRARIES]
    yield list(zip(LIBRARIES, fields, strict=True)), calls.split(*texts)
    for field in fields:
        field.repr("int")


def test_each_call_has_the_same_outcome(case):
    fields, listed = case
    source, differences, answered = random.Random(fields[0][1].order), [], 0
    for call in listed * len(ROUNDS):
        seed = source.randrange(2**32)
        ours, theirs = (calls.outcome(library, field, call, seed) for library, field in fields)
        answered += theirs[0] != "raises"
        if ours != theirs:
            differences.append((call, seed, ours, theirs))
    assert not differences
    # A mistake in the operands would make both raise alike.
    assert answered > 0.7 * len(listed) * len(ROUNDS)


def test_random_runs_of_steps_leave_the_same_values(case):
    fields, _ = case
    for seed in ROUNDS:
        scopes = []
        for library, field in fields:
            makers = calls.operands(library, field, seed, mixes_dtypes=False)
            scopes.append({name: make() for name, make in makers.items()})
        steps = random.Random(seed + field.order).choices(calls.split(STEPS), k=60)
        for count, step in enumerate(steps, 1):
            states = []
            for (library, field), scope in zip(fields, scopes, strict=True):
                exec(step, {"galois": library, "F": field, "np": np}, scope)
                states.append([scope[name].tolist() for name in "stzvwAB"])
                states[-1] += [scope[name].coeffs.tolist() for name in "fg"]
            assert states[0] == states[1], steps[:count]
