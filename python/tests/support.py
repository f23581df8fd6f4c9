"""The fields that tests run in, and python-flint as their oracle."""

import functools
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import flint
import numpy as np
import pytest
from hypothesis import strategies as st

from carryless import GF

# Each width of item and each packed kernel, then elements of several words.
ORDERS = [
    *[(2, m) for m in (1, 3, 8, 13, 16, 17, 32, 63, 64, 65, 128, 163, 571, 705)],
    *[
        (p, 1)
        for p in (3, 251, 65521, 2**31 - 1, 2**64 - 59, 2**64 + 13, 2**255 - 19, 2**1024 - 105)
    ],
    *[(3, 5), (7, 5), (251, 2), (5, 13), (65521, 2), (3, 30), (65437, 64), (2**61 - 1, 3)],
    *[(2**255 - 19, 2), (2**64 + 13, 3)],
]

every_field = pytest.mark.parametrize("F", [GF(p, m) for p, m in ORDERS], ids=lambda F: F.name)
some_fields = pytest.mark.parametrize(
    "F",
    [GF(q) for q in (2**8, 2**32, 2**163, 251, 3**5, 65537**3, 2**127 - 1)],
    ids=lambda F: F.name,
)


def forms(F, low=0):
    edges = [n for n in (0, 1, F.characteristic - 1, F.order // 2, F.order - 1) if n >= low]
    uniform = st.randoms(use_true_random=True).map(lambda r: r.randrange(low, F.order))
    return st.sampled_from(edges) | uniform


@functools.cache
def context(F):
    modulus = flint.fmpz_mod_poly_ctx(F.characteristic)(F.irreducible_poly.coefficients())
    return flint.fq_default_ctx(
        modulus=modulus, fq_type="FQ_NMOD" if F.characteristic < 2**64 else "FQ"
    )


def lift(F, values):
    """python-flint's elements with these integer forms, in an array of objects or alone."""

    def element(number):
        number, digits = int(number), []
        while number:
            number, digit = divmod(number, F.characteristic)
            digits.append(digit)
        return context(F)(digits)

    return np.frompyfunc(element, 1, 1)(np.asarray(values, dtype=object))


def lower(F, elements):
    """The reverse, as a number or nested lists."""

    def number(element):
        digits = reversed((context(F).zero() + element).to_list())
        return functools.reduce(lambda n, digit: n * F.characteristic + int(digit), digits, 0)

    return np.asarray(np.frompyfunc(number, 1, 1)(elements), dtype=object).tolist()


def value(ours):
    return ours.tolist() if hasattr(ours, "tolist") else int(ours)


def run_python(program, *, stdin=b"", **environment):
    command = [sys.executable, "-c", textwrap.dedent(program)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | environment, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def shared_file(name):
    """Public test data that lies beside the project. In CI a skip is a failure."""
    path = Path(__file__).parents[3] / "shared/vectors" / name
    if not path.exists():
        pytest.skip(f"a test needs the public data file {name}")
    return path.read_bytes()
