"""A Reed-Solomon (255, 223) code by hand: encodes blocks, damages them, and mends them."""

import hashlib
import random
from typing import Any

import galois
import numpy as np

N, K, BLOCKS = 255, 223, 40
GF = galois.GF(2**8)
ALPHA = GF.primitive_element
ROOTS = ALPHA ** np.arange(1, N - K + 1)
GENERATOR = galois.Poly.Roots(ROOTS)


def encode(message: bytes) -> Any:
    shifted = galois.Poly(list(message), field=GF) * galois.Poly.Degrees([N - K], field=GF)
    return (shifted - shifted % GENERATOR).coefficients(N)


def decode(word: Any) -> bytes:
    syndromes = galois.Poly(word)(ROOTS)
    if np.any(syndromes != 0):
        # Euclid's algorithm solves the key equation, and Forney's formula gives each error.
        before, evaluator = galois.Poly.Degrees([N - K], field=GF), galois.Poly(syndromes[::-1])
        earlier, locator = galois.Poly.Zero(GF), galois.Poly.One(GF)
        while evaluator.degree >= (N - K) // 2:
            quotient, remainder = divmod(before, evaluator)
            before, evaluator = evaluator, remainder
            earlier, locator = locator, earlier - quotient * locator
        slope = locator.derivative()
        for root in locator.roots():
            word[N - 1 - int((root**-1).log())] += evaluator(root) / slope(root)
    return bytes(word[:K].tobytes())


source, digest = random.Random(1), hashlib.sha256()
for _ in range(BLOCKS):
    message = source.randbytes(K)
    word = encode(message)
    digest.update(word.tobytes())
    for place in source.sample(range(N), source.randint(0, (N - K) // 2)):
        word[place] += GF(source.randrange(1, 256))
    assert decode(word) == message
print(GENERATOR, digest.hexdigest())
