"""Calls to make under both galois and `carryless.galois`, and the means to compare the outcomes.

A call is an expression, whose names are made by `operands`.
"""

import ast
import copy
import itertools
import math
import pickle
import random
import warnings
from functools import partial

import numpy as np

ARRAYS = """
    a + b; a - b; a * b; a / u; a // u; -a; +a; a % u; divmod(a, u); a / F(0); a + 1; 1 - a
    a * k; k * a; a * counts; counts * a; a * np.int64(3); a * 1.5; a * [1]; a * (counts / 2)
    a ** abs(k); u ** k; u ** counts; F(0) ** -1; F(0) ** 0; a ** b; 2 ** a; a ** 0.5
    s + t; s - t; s * t; s / z; -s; z ** k; s * k; s * a; a - s; z ** counts; s + F([1, 0])
    a == b; a != s; s == t; s != 1; s == int(s); a == 0; a < b; s >= 1; a == [0]; s == None
    np.square(a); np.reciprocal(u); np.sqrt(a * a); np.sqrt(s * s); np.sqrt(a); np.negative(s)
    a ^ b; a & b; a >> 1; s & t; ~a; abs(a); np.maximum(a, b); np.exp(a); np.floor(a)
    (c := a.copy()), c.__iadd__(s), c.__imul__(z), c.__isub__(b), c.__itruediv__(u)
    (c := u.copy()), c.__ipow__(3), c.__imul__(k); s.__iadd__(t); s.__imul__(v)
    np.multiply(a, b, out=(c := F.Zeros(a.shape))), c; np.add.outer(v, w); np.power.outer(z, counts)
    np.sum(v); A.sum(axis=0); np.prod(A, axis=1, keepdims=True); np.cumsum(A); A.cumprod(axis=0)
    np.subtract.reduce(A); np.divide.reduce(u.ravel()); np.subtract.accumulate(v)
    np.add.reduceat(v, [0, 2]); np.add.at(v, [0, 0, 1], s); np.multiply.at(v, [2, 2], z)
    np.negative.at(v, [0]); np.power.at(v, [1], 3); np.power.reduce(v); np.negative.outer(v, w)
    np.sum([v, w], axis=0); np.array([s, t]); sum(v, s); sum(v); np.diff(v); np.trace(A)
    a.vector(); s.vector(); F.Vector(a.vector()); F.Vector([1] * (F.degree + 1)); a.is_square()
    s.is_square(); a.field_trace(); s.field_norm(); a.additive_order(); s.additive_order()
    z.minimal_poly(); s.characteristic_poly(); v.minimal_poly(); A.characteristic_poly()
    (A.T * z).flatten("K"); (A.T * B.T).ravel("A"); (A.T * B).ravel("K"); (A.T ** 2).ravel("K")
    F.order > 2**63 or F.Ones(300).argsort(kind="stable")[299]
    np.apply_along_axis(lambda row: galois.Poly(row.copy()), 0, A)[1] * z
    v[0]; A[1]; A[1, 2]; v[::-1]; v[[0, 2]]; v[v != 0]; list(v); len(s); v[9]; s[()]; s[...]
    v.__setitem__(0, s); v.__setitem__(slice(2), [1, "1"]); v.__setitem__(0, F.order)
    v.__setitem__(1, -1); v.__setitem__(1, 1.0); A.__setitem__(0, w); int(s); bool(s); hash(s)
    type(v)(v.tolist()); isinstance(v, galois.FieldArray); isinstance(v, F); v.view(np.ndarray)
    np.array(v).view(F); np.array([F.order]).view(F); np.ones(2).view(F); v.astype(F.dtypes[-1])
    v.astype(float); F([[1, 0], [1]]); F(1.0); F([0.5]); F(-1); F([]); F(True); F("1"); F(None)
    F([s, t]); F([v, w]); F(v, ndmin=2); F(1, dtype=float); F(range(2)); F(counts); F("x + 1")
    F("-1"); F(["x", 0]); F("x + y"); F("x^-1"); F.Zeros((2, 0)); F.Ones(3); F.Identity(2)
    F.Range(0, 2); F.Range(1, F.order + 1); F.Vandermonde(z, 3, 4); F.Vandermonde(z, 0, 1)
    F.Random(3, seed=seed); F.Random(seed=seed); F.Random((2, 2), 1, seed=seed)
    F.Random(2, seed=np.random.default_rng(seed))
    F.Random(2, low=1, high=1); F.Random(seed=-1); F.Random(4, seed=seed, dtype=F.dtypes[-1])
    np.concatenate([v, w]); np.stack([v, w]); np.hstack([v, s]); np.insert(v, 1, 1); np.sort(v)
    np.insert(v, 1, F.order); np.append(v, w); np.unique(v); np.where(v == 0, w, v); np.tile(v, 2)
    np.broadcast_to(v, (2, 3)); np.zeros_like(A); np.roll(v, 1); np.round(v); np.argmax(v); v.max()
    pickle.loads(pickle.dumps([a, s, F])); copy.deepcopy(a); f"{s:>9} {v}"; v + other([1, 0, 1])
    v * other(1); v == other(1); other(F([1, 0]))
"""
# What NumPy and Python do with an array by themselves.
INHERITED = """
    np.block([[A, B]]); np.vstack([v, w]); np.column_stack([v, w]); np.pad(v, 1); np.diag(v)
    np.triu(A); np.flip(A); np.delete(v, 1); np.repeat(v, 2); np.split(v, 3); np.copy(v)
    np.full_like(v, 1); np.trim_zeros(v); np.meshgrid(v, w); np.isin(v, w); np.setdiff1d(v, w)
    np.array_equal(v, w); np.count_nonzero(A); np.nonzero(v); np.argsort(v); np.take(v, 1)
    np.fill_diagonal(A, 1); np.apply_along_axis(np.sum, 0, A); np.polyval(v, s); A.trace()
    np.einsum("ij,j", A, v); np.mean(v); np.bitwise_xor.reduce(v); np.sum(v, initial=1); v.flat[0]
    max(v); sorted(v); s in v; [4, 5][F(1)]; hex(s); float(s); "%d" % s; f"{s!r}"; s.item()
    v.dtype.hasobject or v.tobytes(); A.dtype.hasobject or A.T.tobytes(); v.view(other); s * True
    repr(F.Zeros((0, 3))); F(A, order="F").flags.f_contiguous; type(F).__name__
"""
MATRICES = """
    A @ B; A @ v; v @ A; v @ w; A @ R.T; A @ s; A @ np.ones(3, int); np.stack([A, B]) @ B; A.dot(v)
    np.dot(A, B); np.dot(s, v); np.vdot(A, B); np.inner(v, w); np.inner(A, v); np.outer(v, w)
    np.kron(R, v); np.convolve(v, w); np.convolve(v, w, "same"); np.linalg.matrix_power(A, 3)
    np.linalg.inv(A); np.linalg.inv(v); np.linalg.det(A); np.linalg.det(A[:1, :1])
    np.linalg.solve(A, v); np.linalg.solve(A, B); np.linalg.matrix_rank(R); R.row_reduce()
    R.row_reduce(ncols=2); R.row_reduce(eye="right"); R.row_reduce(eye="top"); v.row_reduce()
    R.row_space(); R.column_space(); R.null_space(); R.left_null_space(); A.lu_decompose()
    A.plu_decompose(); A.minimal_poly()
"""
STRUCTURE = """
    F; F.name; F.properties; F.irreducible_poly; F.primitive_element; F.prime_subfield; F.dtypes
    bool(F.is_primitive_poly); F.is_prime_field; F.ufunc_modes; F.default_ufunc_mode
    F.compile("eager"); F.repr("hex"); F.primitive_root_of_unity(F.order - 1)
    F.primitive_root_of_unity(F.order)
"""
# galois takes minutes over these unless the field is tiny.
TINY = """
    F.elements; F.units; F.squares; F.non_squares; F.primitive_elements; F.normal_element
    F.normal_elements; F.primitive_roots_of_unity(F.order - 1); F.repr_table()
    F.repr_table(z, sort="int"); F.arithmetic_table("*"); F.arithmetic_table("/", x=v)
    u.log(); z.log(); a.log(); np.log(u); np.log(z); z.log(u); u.log(z); z.log(0)
    u.multiplicative_order(); z.multiplicative_order(); F(0).multiplicative_order()
    np.fft.fft(v, F.order - 1); np.fft.ifft(F.units); np.fft.ifft(F.units, norm="forward")
    np.fft.fft(F.units, norm="forward"); np.fft.fft(F.elements); galois.ntt(F.units)
    galois.intt(F.units, scaled=False); f.roots(); (f * g * g).roots(multiplicity=True)
    (m * z).is_primitive(); (m * 0).is_primitive(); galois.Poly([1, 0], F).is_primitive()
    m.is_primitive(); galois.irreducible_poly(F.order, 3, method="max")
    galois.primitive_poly(F.order, 2, terms="min"); galois.irreducible_poly(F.order, 3, terms=2)
    galois.irreducible_poly(F.order, 2); galois.primitive_poly(F.order, 1)
    list(itertools.islice(galois.irreducible_polys(F.order, 3, terms=3, reverse=True), 3))
    galois.primitive_element(galois.irreducible_poly(F.order, 2), "max")
    galois.normal_element(galois.irreducible_poly(F.order, 2)); galois.is_normal_element(1, m)
    galois.is_primitive_element(galois.Poly(v[:2]), galois.irreducible_poly(F.order, 2))
"""
POLYNOMIALS = """
    f + g; f - g; f * g; f // m; f % m; divmod(f, m); -f; f ** 3; f ** 0; f ** -1; pow(f, 99, m)
    f + s; s - f; s * f; f // z; z % m; f * k; k * f; f + 1; f + v; f / g; f % galois.Poly.Zero(F)
    pow(f, 0, z); f == g; f == int(f); f == str(f); f == f.coeffs; f != 0; f == None; len(f)
    int(f); bool(f * 0); f.degree; f.degrees; f.coeffs; f.nonzero_degrees; f.nonzero_coeffs
    m.is_monic; f.coefficients(8, "asc"); m.coefficients(1); f.reverse(); f.derivative()
    f.derivative(2); f.derivative(0); f(s); f(a); f(1); f(g); f(A, elementwise=False)
    f(v, elementwise=False); galois.Poly([1, 1, 0], F.prime_subfield)(a, field=F)
    galois.Poly([0, 1, -1], F); galois.Poly(v, order="asc"); galois.Poly(s); galois.Poly(A)
    galois.Poly([s, t], F); galois.Poly([F.order], F); galois.Poly(1); galois.Poly([1], field=7)
    galois.Poly.Str("y**3 - y + 1", F); galois.Poly.Str("x + x"); galois.Poly.Int(abs(k), F)
    galois.Poly.Degrees([0, 5, 2], v); galois.Poly.Degrees([1, 1]); galois.Poly.Roots(v, [1, 0, 2])
    galois.Poly.Random(4, seed, F); galois.Poly.Like([1, 0], F); galois.Poly.Identity(F)
    galois.gcd(f, g); galois.egcd(f, g); galois.egcd(f * m, m); galois.egcd(m, m * z)
    galois.egcd(f * 0, g); galois.egcd(f, g * 0); galois.lcm(f, g, m); galois.prod(f, g)
    galois.are_coprime(m, m + z); galois.crt([f % m, g % (m + z)], [m, m + z]); galois.gcd(f, 1)
    galois.berlekamp_massey(A.ravel()); galois.berlekamp_massey(R.ravel(), "connection")
    galois.lagrange_poly(v, w); pickle.loads(pickle.dumps(f))
"""
FACTORS = """
    m.factors(); (m * m * (m + z)).square_free_factors(); m.distinct_degree_factors()
    m.is_irreducible(); m.is_square_free(); galois.Poly.One(F).factors()
"""
NUMBERS = """
    galois.primes(n); galois.kth_prime(n); galois.prev_prime(n); galois.next_prime(k)
    galois.random_prime(n % 40 + 1, seed); galois.mersenne_exponents(n); galois.is_prime(k)
    galois.is_composite(k); galois.is_prime_power(n); galois.is_perfect_power(k)
    galois.perfect_power(k ** (n % 7)); galois.is_square_free(k); galois.is_smooth(k, n)
    galois.is_powersmooth(n, abs(k)); galois.factors(n * k * k); galois.divisors(k)
    galois.divisor_sigma(n, 2); galois.trial_division(n * n + k, abs(k)); galois.pollard_rho(n, k)
    galois.pollard_p1(2 * n * n + 1, 5, abs(k)); galois.fermat_primality_test(2 * n + 5, 2)
    galois.miller_rabin_primality_test(2 * n + 21, 3, 3); galois.legendre_symbol(k, n)
    galois.jacobi_symbol(k, n); galois.kronecker_symbol(n - 99, k); galois.isqrt(k)
    galois.iroot(n ** 9 + k, n % 11); galois.ilog(n ** 5, k); galois.totatives(n)
    galois.euler_phi(n); galois.carmichael_lambda(n); galois.mobius(k); galois.is_cyclic(n)
    galois.primitive_root(n); galois.primitive_root(n, 2, method="max")
    list(galois.primitive_roots(n, reverse=True)); galois.is_primitive_root(abs(k), n)
    galois.gcd(n, k); galois.egcd(k, n); galois.egcd(n, k); galois.lcm(n, k, 6); galois.prod(n, k)
    galois.are_coprime(n, 15, 7); galois.crt([k, 3, 1], [n, 10, 7]); galois.is_prime(n / 1)
    galois.conway_poly(n % 8, abs(k) % 9); galois.conway_poly(2, 1000)
    galois.matlab_primitive_poly(2, n % 16 + 1); galois.Poly.Int(n).is_conway_consistent()
"""

# Without its compiler galois gives these another dtype. Here all modes give the compiled one.
DTYPE_FOLLOWS_THE_MODE = (".roots(", "np.convolve", "np.fft.fft(v")
# Only the family of an exception matters, as NumPy has subclasses of its own.
EXCEPTIONS = (
    *(np.linalg.LinAlgError, ZeroDivisionError, NotImplementedError, IndexError),
    *(TypeError, ValueError, ArithmeticError, LookupError, Exception),
)


def split(*texts):
    return [
        call.strip()
        for text in texts
        for call in text.replace(";", "\n").split("\n")
        if call.strip()
    ]


def operands(galois, field, seed, *, mixes_dtypes):
    """Elements s and t, and z which is not zero; rows v and w; arrays a and b of one shape, and u
    without zeros; square matrices A and B, and R with dependent rows; polynomials f and g, and a
    monic m; integers n > 0 and k, and an array of them. Each is made when its function is called.
    """

    def array(source, shape, low=0):
        # Zeros and ones are common, since they take paths of their own.
        ends = source.choices([2, field.order], [1, 3], k=math.prod(shape))
        forms = np.array([source.randrange(low, end) for end in ends], object).reshape(shape)
        return field(forms, dtype=source.choice(field.dtypes) if mixes_dtypes else None)

    def row(source, longest):
        return array(source, (source.randint(1, longest),))

    shape = random.Random(seed).choice([(1,), (4,), (2, 3)])
    shapes = {"st": (), "vw": (3,), "ab": shape, "AB": (3, 3)}
    makers = {name: partial(array, shape=size) for pair, size in shapes.items() for name in pair}
    makers |= {
        "z": partial(array, shape=(), low=1),
        "u": partial(array, shape=shape, low=1),
        "R": lambda source: array(source, (3, source.randint(3, 4)))[source.choices(range(3), k=3)],
        "f": lambda source: galois.Poly(row(source, 6)),
        "g": lambda source: galois.Poly(row(source, 4)),
        "m": lambda source: galois.Poly([1, *row(source, 3).tolist()], field),
        "n": lambda source: source.randint(1, 400),
        "k": lambda source: source.randint(-40, 40),
        "counts": lambda source: np.array([source.randint(-9, 9) for _ in range(shape[-1])]),
    }
    return {name: partial(make, random.Random(f"{name} {seed}")) for name, make in makers.items()}


def summary(galois, value, *, with_dtypes=True):
    """All that a program can see of a value, in a form that compares across the libraries."""
    if isinstance(value, galois.FieldArray):
        dtype = with_dtypes and value.dtype.name
        return "array", type(value).name, dtype, value.shape, repr(value), str(value)
    if isinstance(value, galois.Poly):
        dtype = with_dtypes and value.coeffs.dtype.name
        return "poly", repr(value), dtype, value.nonzero_coeffs.tolist()
    if isinstance(value, list | tuple):
        return type(value).__name__, [summary(galois, v, with_dtypes=with_dtypes) for v in value]
    return repr(value), value.dtype if isinstance(value, np.ndarray) else None


def outcome(galois, field, call, seed):
    """The result or the kind of exception, and the operands as the call left them."""
    used = {node.id for node in ast.walk(ast.parse(call)) if isinstance(node, ast.Name)}
    # Where dtypes are mixed, that of a polynomial depends on the steps that galois takes.
    mixes_dtypes = seed % 2 and used.isdisjoint("fgm") and "Poly" not in call
    makers = operands(galois, field, seed, mixes_dtypes=mixes_dtypes)
    names = {name: makers[name]() for name in sorted(used & set(makers))}
    tools = {"np": np, "copy": copy, "pickle": pickle, "itertools": itertools, "seed": seed}
    other = galois.GF(11, compile="python-calculate")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            result = eval(call, {"galois": galois, "F": field, "other": other, **tools, **names})
        except Exception as error:
            return "raises", next(kind for kind in EXCEPTIONS if isinstance(error, kind)).__name__
    with_dtypes = not any(name in call for name in DTYPE_FOLLOWS_THE_MODE)
    return summary(galois, [result, *names.values()], with_dtypes=with_dtypes)
