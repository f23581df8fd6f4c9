"""The calls of the native API that take their names from galois, beside galois's results."""

import functools

import galois
import numpy as np
import pytest

from carryless import GF, Element, FieldArray

SAME = """
    a + b; a - b; a * b; a / b; a // b; -a; +a; a * 3; -4 * a; a * np.arange(4); b ** -3; s * a
    s ** np.arange(-2, 2); a ** np.arange(4); s * 2; s + s; s == 2; a == 1; a != b
    a == [1, 0, 0, 2]; A @ A; a @ A; A @ a; a @ b; a.dot(b); A.T; a.sum(); A.sum(0); A.prod(axis=1)
    a.cumsum(); A.ravel(); A[1]; A[1:, ::2]; A[[0, 2], 1]; a[a != 0]; A.reshape(2, 8); len(A)
    str(a); str(s); int(s); a.tolist(); np.add(a, b); np.subtract(a, b); np.multiply(a, b)
    np.divide(a, b); np.negative(a); np.square(a); np.reciprocal(b); np.power(a, 5); np.sqrt(a * a)
    np.matmul(A, A); np.add.reduce(A); np.equal(a, b); np.multiply.reduce(A, axis=1)
    np.add.accumulate(A); np.multiply.outer(a, b); np.power.outer(b, np.arange(3)); np.dot(A, a)
    np.vdot(a, b); np.inner(a, b); np.outer(a, b); np.trace(A); np.sum(A, axis=1); np.prod(b)
    np.concatenate([a, b]); np.stack([a, b], axis=1); np.vstack([a, b]); np.hstack([a, b])
    np.append(a, b); np.roll(a, 1); np.flip(A); np.tile(a, 2); np.repeat(a, 2); np.diag(a)
    np.diagonal(A); np.triu(A); np.where(a == 1, a, b); np.count_nonzero(A); np.nonzero(a)
    np.any(a); np.all(A); np.array_equal(a, a); np.zeros_like(A); np.ones_like(a); np.split(a, 2)[1]
    np.shape(A); np.moveaxis(A, 0, 1); 2 in a; a.field_trace(); a.field_norm(); a.is_square()
    F.Zeros((2, 1)); F.Ones(3); F.Identity(3); F.Range(1, 3); F.Random(5, seed=3)
    F.Random((2, 2), 1, 3, seed=4); F("2"); F(["1", 2]); F.order; F.degree; F.characteristic; F.name
    np.linalg.inv(V); np.linalg.solve(V, b[:3]); np.linalg.solve(V, A[:3]); np.linalg.det(A)
    np.linalg.matrix_rank(np.outer(a, b)); np.linalg.matrix_power(A, 5); F.Vandermonde(2, 5, 7)
    np.linalg.matrix_power(V, -2); np.linalg.matrix_power(A, 0); F.Vandermonde(F(0), 2, 3)
    V.lu_decompose()[0]; V.lu_decompose()[1]; np.block([[A, A], [A.T, F.Zeros((4, 4))]])
    np.kron(A, V); np.kron(a, V); np.apply_along_axis(np.sum, 0, A); np.insert(a, 1, s)
    np.apply_along_axis(np.flip, 1, A); np.insert(A, [0, 2], F(1), axis=1); np.pad(a, (1, 2))
    np.pad(A, 1, "wrap"); np.unique(np.append(a, a))
    A.vector(); s.vector(); F.Vector(A.vector()); F.Vector(s.vector())
    F.prime_subfield.order; int(F.irreducible_poly)
"""


@functools.cache
def both(order):
    theirs = galois.GF(order, compile="python-calculate")
    return GF(order, irreducible_poly=theirs.irreducible_poly), theirs


def plain(result):
    return int(result) if isinstance(result, Element) else np.asarray(result).tolist()


@pytest.mark.parametrize("order", [2**8, 2**20, 3**4, 101])
def test_shared_calls_mean_the_same(order):
    forms = np.random.default_rng(1).integers(1, order, (5, 4))
    names = [
        {
            "np": np,
            "F": F,
            "a": F([1, 0, 2, order - 1]),
            "b": F(forms[0]),
            "A": F(forms[1:]),
            "s": F(2),
            "V": F.Vandermonde(3, 3, 3),
        }
        for F in both(order)
    ]
    for expression in SAME.strip().replace("\n", ";").split(";"):
        ours, theirs = (eval(expression.strip(), scope) for scope in names)
        assert plain(ours) == plain(theirs), expression
        assert isinstance(ours, Element | FieldArray) or not isinstance(theirs, galois.FieldArray)


ELIMINATIONS = """
    A.row_reduce(); A.row_reduce(eye="right"); A.row_reduce(ncols=1); A.row_reduce(2, "right")
    A.row_space(); A.column_space(); A.null_space(); A.left_null_space(); np.linalg.matrix_rank(A)
"""


@pytest.mark.parametrize("order", [2, 2**8, 3**4, 101])
def test_eliminations_mean_the_same(order):
    """Most entries are zeros, so that ranks fall short and rows are exchanged."""
    generator = np.random.default_rng(2)
    for shape in [(2, 2), (5, 5), (6, 6), (3, 7), (4, 9), (7, 3), (4, 3), (1, 4)] * 3:
        forms = generator.integers(0, order, shape) * (generator.random(shape) < 0.5)
        ours, theirs = (F(forms) for F in both(order))
        for expression in ELIMINATIONS.strip().replace("\n", ";").split(";"):
            found, expected = (eval(expression.strip(), {"np": np, "A": A}) for A in (ours, theirs))
            assert (np.shape(found), plain(found)) == (np.shape(expected), plain(expected))
        # With more rows, galois leaves zeros on the diagonal of L.
        for method in ("plu_decompose", "lu_decompose") if shape[0] <= shape[1] + 1 else ():
            assert factors(ours, method) == factors(theirs, method), (method, forms)


def factors(matrix, method):
    try:
        return list(map(plain, getattr(matrix, method)()))
    except ValueError:
        return None


def test_other_functions_raise_and_do_not_compute_on_integer_forms():
    A = GF(2**8).Random((2, 2), seed=1)
    for function in (np.linalg.pinv, np.linalg.eig, np.mean, np.sort, np.max, np.diff, np.fft.fft):
        with pytest.raises(TypeError):
            function(A)
    for function in (np.correlate, np.cross, np.maximum, np.bitwise_xor, np.polyval):
        with pytest.raises(TypeError):
            function(A[0], A[1])


def test_arrays_move_between_the_two():
    ours, theirs = both(2**8)
    a = theirs.Random(9, seed=1)
    assert ours(a).tolist() == a.tolist() == theirs(np.asarray(ours(a))).tolist()
    with pytest.raises(TypeError):
        ours(a) * a
    with pytest.raises(TypeError):
        GF(2**8)(a)


def test_a_scalar_of_galois_is_never_an_integer():
    theirs, a = galois.GF(2**8, compile="python-calculate")(0x83), GF(2**8)(0x57)
    uses = [
        lambda: a * theirs,
        lambda: a**theirs,
        lambda: a.field([theirs]),
        lambda: a.field([1, 2]).frobenius(theirs),
    ]
    for use in uses:
        with pytest.raises(TypeError):
            use()


def test_comparisons_and_functions_of_one_element_are_as_in_galois():
    theirs = galois.GF(2**8, irreducible_poly=0x11B, compile="python-calculate")
    uses = [
        lambda F: F.irreducible_poly == 0x11B,
        lambda F: F.irreducible_poly == "x^8 + x^4 + x^3 + x + 1",
        lambda F: (F(3) == [3, 1]).tolist(),
        lambda F: (F(3) != [3, 1]).tolist(),
        lambda F: (np.stack([F(3), F(4)]) * F(7)).tolist(),
        lambda F: (np.repeat(F(3), 2) * F(7)).tolist(),
        lambda F: int(np.zeros_like(F(3)) + F(3)),
        lambda F: F.elements.tolist(),
    ]
    assert [use(GF(2**8)) for use in uses] == [use(theirs) for use in uses]
