"""Shamir's secret sharing: of numbers modulo 2^127 - 1, and of a file a byte at a time."""

import hashlib
import random
from typing import Any

import galois
import numpy as np

SHARES, NEEDED = 9, 5
source = random.Random(2)


def weights(xs: Any) -> Any:
    """The value at 0 of each of Lagrange's polynomials."""
    field, found = type(xs), []
    for i, x in enumerate(xs):
        weight = field(1)
        for j, other in enumerate(xs):
            if i != j:
                weight *= other / (other - x)
        found.append(weight)
    return field(found)


PRIME = galois.GF(2**127 - 1)
for seed in range(50):
    secret = PRIME(source.randrange(PRIME.order))
    poly = galois.Poly(np.append(PRIME.Random(NEEDED - 1, seed=seed), secret))
    xs = PRIME(source.sample(range(1, SHARES + 1), NEEDED))
    ys = poly(xs)
    assert weights(xs) @ ys == galois.lagrange_poly(xs, ys)(0) == secret
    print(ys)

BYTES = galois.GF(2**8)
data = source.randbytes(200_000)
rows = np.vstack(
    [BYTES(np.frombuffer(data, np.uint8)), BYTES.Random((NEEDED - 1, len(data)), seed=1)]
)
xs = BYTES.Range(1, SHARES + 1)
shares = np.power.outer(xs, np.arange(NEEDED)) @ rows
chosen = source.sample(range(SHARES), NEEDED)
assert (weights(xs[chosen]) @ shares[chosen]).tobytes() == data
print(hashlib.sha256(shares.tobytes()).hexdigest())
