"""The algebra of a SNARK's prover in BN254's scalar field: interpolates the columns of a circuit
by the NTT, divides by the vanishing polynomial, and opens the quotient at a point.
"""

import galois
import numpy as np

ORDER = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
GATES = 512
# These hints save galois from factoring ORDER - 1.
GF = galois.GF(ORDER, primitive_element=5, verify=False)

left, right = GF.Random(GATES, seed=1), GF.Random(GATES, seed=2)
a, b, c = (galois.Poly(np.fft.ifft(column), order="asc") for column in (left, right, left * right))
omega = GF.primitive_root_of_unity(GATES)
assert a(omega**7) == left[7]

x, one = galois.Poly.Identity(GF), galois.Poly.One(GF)
quotient, remainder = divmod(a * b - c, x**GATES - one)
assert remainder == 0

# A commitment is the value at a hidden point, which a real scheme keeps in the exponent.
hidden, point = GF.Random(seed=3), GF.Random(seed=4)
powers = hidden ** np.arange(GATES)
witness = (quotient - quotient(point)) // (x - point)
commitment, proof = (f.coefficients(GATES, order="asc") @ powers for f in (quotient, witness))
assert commitment - quotient(point) == proof * (hidden - point)
print(commitment, proof)
