"""Shift-register sequences over GF(2): searches for primitive polynomials, runs a register, and
recovers its taps by Berlekamp-Massey and again by linear algebra.
"""

import galois
import numpy as np

GF2, DEGREE = galois.GF2, 32

print(len(list(galois.primitive_polys(2, 11))))
for degree in range(2, DEGREE + 1):
    poly = galois.primitive_poly(2, degree, terms="min")
    print(poly)
print(galois.Poly.Degrees([63, 0]).factors())

taps, state = poly.coefficients(order="asc")[:-1], GF2.Random(DEGREE, seed=1)
bits = GF2.Zeros(1000)
for i in range(len(bits)):
    bits[i] = state[0]
    state = np.append(state[1:], taps @ state)
assert galois.berlekamp_massey(bits) == poly

windows = GF2([bits[i : i + DEGREE] for i in range(len(bits) - DEGREE)])
assert np.array_equal(np.linalg.solve(windows[:DEGREE], bits[DEGREE : 2 * DEGREE]), taps)
print(np.linalg.matrix_rank(windows), np.count_nonzero(windows[:300].left_null_space()), bits[-32:])
