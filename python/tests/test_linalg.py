"""Linear algebra, against python-flint and against its defining properties."""

import flint
import numpy as np
import pytest
from numpy.linalg import LinAlgError
from support import every_field, lift, lower, some_fields, value

from carryless import GF, BinaryRing


def invertible(F, n):
    lower_part, upper_part = (F.Random((n, n), seed=seed) for seed in (1, 2))
    return (np.tril(lower_part, -1) + F.Identity(n)) @ (np.triu(upper_part, 1) + F.Identity(n))[
        ::-1
    ]


def of_rank_at_most(F, shape, rank):
    return F.Random((shape[0], rank), seed=3) @ F.Random((rank, shape[1]), seed=4)


@every_field
def test_products_agree_with_flint(F):
    a, b = F.Random((13, 14), seed=1), F.Random((14, 12), seed=2)
    assert (a @ b).tolist() == lower(F, lift(F, a.tolist()) @ lift(F, b.tolist()))


@some_fields
def test_products_of_every_layout_are_sums_of_terms(F):
    a, b = F.Random((2, 70, 65), seed=1), F.Random((65, 66), seed=2)
    wide, small = F.Random((3, 100_000 // F.byte_length), seed=3), F.Random((2, 3), seed=4)
    pairs = [(a, b), (b.T, a[0].T), (a[1, ::-2], b[:, ::3]), (small, wide), (wide.T, small.T)]
    for x, y in [
        *pairs,
        (np.broadcast_to(b[0], (20, 66)), b.T),
        (a[:, None, :9], np.stack([b, -b])),
    ]:
        assert np.array_equal(x @ y, (x[..., None] * y[..., None, :, :]).sum(-2))
    assert np.array_equal(b.T @ a.swapaxes(1, 2), (a @ b).swapaxes(1, 2))
    assert np.array_equal(b[:, :65] @ a[0, :, :, None], (a[0] @ b[:, :65].T)[:, :, None])
    assert np.array_equal(np.dot(a, b), a @ b) and np.array_equal(np.inner(a, b.T), a @ b)


@pytest.mark.parametrize("p", [2, 251, 2**31 - 1, 2**64 - 59])
def test_eliminations_agree_with_flint(p):
    F = GF(p)

    def entries(matrix):
        return [list(map(int, row)) for row in matrix.tolist()]

    for a in (F.Random((150, 300), seed=1), of_rank_at_most(F, (200, 170), 90)):
        reduced, rank = flint.nmod_mat(a.tolist(), p).rref()
        assert (a.row_reduce().tolist(), np.linalg.matrix_rank(a)) == (entries(reduced), rank)
    a = invertible(F, 130) * F(p - 1)
    theirs = flint.nmod_mat(a.tolist(), p)
    assert np.linalg.inv(a).tolist() == entries(theirs.inv())
    assert np.linalg.matrix_power(a, 1001).tolist() == entries(theirs**1001)
    a = F.Random((130, 130), seed=5)
    assert int(np.linalg.det(a)) == int(flint.nmod_mat(a.tolist(), p).det())


@every_field
def test_defining_properties(F):
    a, b, c = invertible(F, 7), F.Random((7, 3), seed=5), F.Random((7, 7), seed=6)
    assert np.array_equal(a @ np.linalg.inv(a), F.Identity(7))
    for sides in (b, np.tile(b, 9)):
        assert np.array_equal(a @ np.linalg.solve(a, sides), sides)
    assert np.array_equal(a @ np.linalg.solve(a, b[:, 0]), b[:, 0])
    assert np.array_equal(np.linalg.matrix_power(a, -3) @ a @ a @ a, F.Identity(7))
    assert np.linalg.det(a @ c) == -np.linalg.det(c)
    for shape in [(6, 9), (9, 6), (1, 5), (5, 1)]:
        a = of_rank_at_most(F, shape, 4)
        rank, kernel, cokernel = np.linalg.matrix_rank(a), a.null_space(), a.left_null_space()
        assert not (a @ kernel.T).any() and not (cokernel @ a).any()
        assert (len(cokernel) + rank, len(kernel) + rank) == shape
        assert np.array_equal(a.row_space(), a.row_reduce()[:rank])
        assert np.array_equal(a.column_space(), a.T.row_space())
        P, L, U = a.plu_decompose()
        assert np.array_equal(P @ L @ U, a) and not np.tril(U, -1).any()
        assert np.array_equal(np.triu(L), F.Identity(shape[0]))


@some_fields
def test_empty_matrices(F):
    nothing = F.Zeros((0, 0))
    assert np.linalg.det(nothing) == 1 and np.linalg.matrix_rank(F.Zeros((0, 3))) == 0
    assert np.linalg.inv(nothing).shape == np.linalg.matrix_power(nothing, 3).shape == (0, 0)
    assert np.linalg.solve(F.Identity(2), F.Zeros((2, 0))).shape == (2, 0)
    assert np.array_equal(F.Zeros((40, 0)) @ F.Zeros((0, 50)), F.Zeros((40, 50)))
    assert np.array_equal(F.Zeros((0, 3)).null_space(), F.Identity(3))
    assert [part.shape for part in F.Zeros((2, 0)).plu_decompose()] == [(2, 2), (2, 2), (2, 0)]
    no_stack = F.Zeros((10**12, 0, 20, 20))
    assert (no_stack @ F.Zeros((20, 20))).shape == (no_stack @ no_stack).shape == no_stack.shape
    assert np.linalg.matrix_rank(no_stack).shape == np.linalg.det(no_stack).shape == (10**12, 0)
    assert F.Zeros((3, 0)).row_reduce().shape == F.Vandermonde(2, 3, 0).shape == (3, 0)


def test_stacks_are_worked_a_matrix_at_a_time():
    F = GF(2**16)
    a, b = F.Random((2, 3, 4, 4), seed=1), F.Random((3, 4, 2), seed=2)
    a[1, 2, 3] = a[1, 2, 0]
    assert np.linalg.det(a).tolist() == [[int(np.linalg.det(m)) for m in row] for row in a]
    assert np.linalg.matrix_rank(a).tolist() == [[4, 4, 4], [4, 4, 3]]
    assert np.array_equal(np.linalg.matrix_power(a, 2), a @ a)
    assert np.array_equal(np.linalg.inv(a[0]) @ b, np.linalg.solve(a[0], b))
    assert np.array_equal(
        np.linalg.solve(a[0], b[0, :, 0])[1], np.linalg.solve(a[0, 1], b[0, :, 0])
    )


def test_refusals_name_their_cause():
    F = GF(2**8)
    singular, wide = F([[1, 2], [2, 4]]), F.Ones((2, 3))
    huge = np.broadcast_to(F([[1]]), (10**9, 10**9))
    for error, cause, call in [
        (LinAlgError, "singular", lambda: np.linalg.inv(singular)),
        (LinAlgError, "singular", lambda: np.linalg.solve(singular, wide)),
        (LinAlgError, "singular", lambda: np.linalg.matrix_power(singular, -1)),
        (LinAlgError, "square", lambda: np.linalg.det(wide)),
        (LinAlgError, "right side", lambda: np.linalg.solve(singular, wide[0])),
        (LinAlgError, "two axes", lambda: wide[0].null_space()),
        (ValueError, "PLU", lambda: F([[0, 1], [1, 0]]).lu_decompose()),
        (ValueError, "ncols", lambda: wide.row_reduce(4)),
        (ValueError, "eye", lambda: wide.row_reduce(eye="top")),
        (ValueError, "3 and 2 differ", lambda: wide @ wide),
        (ValueError, "8 coefficients", lambda: F.Vector([1, 0])),
        (TypeError, "integer", lambda: np.linalg.matrix_power(singular, F(2))),
        (TypeError, "cannot be mixed", lambda: np.linalg.solve(singular, GF(7)([1, 2]))),
        (TypeError, "field", lambda: np.linalg.inv(BinaryRing("x^4 + 1").Identity(2))),
        (TypeError, "row_reduce", lambda: np.linalg.lstsq(wide, wide[:, 0])),
        (TypeError, "plu_decompose", lambda: np.linalg.qr(wide)),
        (TypeError, "np.asarray", lambda: np.sort(wide)),
        (TypeError, "np.asarray", lambda: np.maximum(wide, wide)),
        (TypeError, "constant", lambda: np.pad(wide, 1, "mean")),
        (MemoryError, "does not fit", lambda: np.linalg.matrix_rank(huge)),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert "np.linalg.inv" in singular.inverse.__doc__


REARRANGEMENTS = [
    lambda a, one: np.block([[a, a[:, :1]], [a[:1], one]]),
    lambda a, one: np.insert(a, [0, 2], one, axis=1),
    lambda a, one: np.insert(a, 1, a[0], axis=0),
    lambda a, one: np.pad(a, ((1, 0), (0, 2))),
    lambda a, one: np.pad(a, 1, constant_values=one),
    lambda a, one: np.pad(a, 1, constant_values=((1, 0), (0, 1))),
    lambda a, one: np.pad(a, (0, 7), "reflect"),
    lambda a, one: np.pad(a, 2, mode="edge"),
    lambda a, one: np.apply_along_axis(np.roll, 0, a, 1),
    lambda a, one: np.apply_along_axis(np.count_nonzero, 1, a),
    lambda a, one: np.unique(a),
    *(lambda a, one, k=k: np.unique(a.ravel(), True, True, True)[k] for k in range(4)),
]


@every_field
def test_rearrangements_are_those_of_the_integer_forms(F):
    a = F.Random((3, 4), seed=1)
    a[2], a[0, 1] = a[1], 0
    forms = np.array(a.tolist(), dtype=object)
    for index, call in enumerate(REARRANGEMENTS):
        assert value(call(a, F(1))) == call(forms, 1).tolist(), index
    assert np.array_equal(np.apply_along_axis(lambda row: row[1], 1, a), a[:, 1])
    assert np.apply_along_axis(list, axis=0, arr=a).field == F
    assert np.unique(a, axis=0).tolist() == sorted(map(list, set(map(tuple, a.tolist()))))


@every_field
def test_kronecker_products_and_vandermonde_matrices(F):
    a, b, x = F.Random((2, 3), seed=1), F.Random((3, 2), seed=2), F.Random(seed=3)
    assert np.kron(a, b).tolist() == lower(F, np.kron(lift(F, a.tolist()), lift(F, b.tolist())))
    assert np.array_equal(np.kron(x, b), x * b)
    powers = [[int(x ** (i * j)) for j in range(11)] for i in range(3)]
    assert F.Vandermonde(x, 3, 11).tolist() == powers


@every_field
def test_coefficients_are_the_digits_of_the_integer_form(F):
    a, p = F.Random((2, 300), seed=1), F.characteristic
    a[0, 0] = F.order - 1
    digits = [[[n // p**k % p for k in range(F.degree)] for n in row] for row in a[:, :5].tolist()]
    coefficients = a.coefficients()
    assert coefficients.field == F.prime_subfield and coefficients[:, :5].tolist() == digits
    assert np.array_equal(a.T.vector(), np.flip(coefficients, -1).swapaxes(0, 1))
    assert np.array_equal(F.Vector(a.vector()), a) and F.Vector(a[0, 1].vector()) == a[0, 1]
    assert np.array_equal(F.from_coefficients(coefficients), a)
    assert np.array_equal(F.from_coefficients(digits), a[:, :5])
    assert F.from_coefficients([[1], [0]]).tolist() == [1, 0]
    with pytest.raises(ValueError):
        F.Vector([p] * F.degree)
