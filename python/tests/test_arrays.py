"""Arrays, against NumPy's arrays of python-flint's elements."""

import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as shapes
from support import every_field, lift, lower, some_fields, value

from carryless import GF, Element

small_shapes = shapes.array_shapes(min_dims=1, max_dims=3, min_side=0, max_side=4)
seeds = st.integers(0, 1000)


def pair(F, shape, seed=0, low=0):
    """One array of ours, and the oracle's."""
    ours = F.Random(shape, low=low, seed=seed)
    return ours, lift(F, value(ours)) if 0 not in np.atleast_1d(shape) else np.empty(shape, object)


@every_field
def test_elementwise_arithmetic(F):
    count = 150 if F.byte_length < 32 else 9
    (a, x), (b, y) = pair(F, count, 1), pair(F, count, 2, low=1)
    for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
        assert operation(a, b).tolist() == lower(F, operation(x, y))
        assert operation(a[0], b).tolist() == lower(F, operation(x[:1], y))
    assert (-a).tolist() == lower(F, -x) and a.square().tolist() == lower(F, x * x)
    for exponent in (0, 1, -1, 65537, -(3**90)):
        assert (b**exponent).tolist() == lower(F, y**exponent)
        assert (exponent * a).tolist() == lower(F, x * (exponent % F.characteristic))
    for name in ("frobenius", "is_square", "field_trace", "field_norm"):
        assert getattr(a[:9], name)().tolist() == [getattr(c, name)() for c in a[:9]]
    assert (a[:9] ** 2).sqrt().tolist() == [(c * c).sqrt() for c in a[:9]]
    assert a.sum() == lower(F, x.sum()) and b.prod() == lower(F, y.prod())
    assert a @ b == lower(F, x @ y)


@every_field
def test_arrays_of_integers_as_exponents_and_factors(F):
    a, x = pair(F, 5, low=1)
    integers = [np.array([0, 1, -(3**50), 2**64, -(2**63)], object)]
    for dtype in ("i1", "u1", ">i2", "u2", "i4", "u4", "i8", "u8"):
        limits = np.iinfo(np.dtype(dtype))
        integers.append(np.array([0, 1, 77, limits.min, limits.max], dtype))
    for k in integers:
        exact = k.astype(object)
        assert (a**k).tolist() == lower(F, x**exact)
        assert (a[0] ** k).tolist() == lower(F, x[:1] ** exact)
        assert (k * a).tolist() == lower(F, x * (exact % F.characteristic))
    assert (F([0, 0, 1]) ** [0, 5, -1]).tolist() == [1, 0, 1]
    with pytest.raises(ZeroDivisionError):
        F([1, 0]) ** [1, -1]


@some_fields
@given(shapes.mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=4), seeds)
def test_broadcasting(F, both, seed):
    (a, x), (b, y) = (pair(F, shape, seed + i) for i, shape in enumerate(both.input_shapes))
    assert np.shape(a * b) == both.result_shape
    assert value(a * b - a) == lower(F, x * y - x)
    assert np.array_equal(a == b, np.asarray(x == y, bool))
    assert np.array_equal(a != b, np.asarray(x != y, bool))


@some_fields
@given(data=st.data(), shape=small_shapes)
def test_indexing_and_assignment(F, data, shape):
    keys = shapes.basic_indices(shape, allow_newaxis=True) | shapes.arrays(bool, shape)
    if 0 not in shape:
        keys |= shapes.integer_array_indices(shape)
    a, key = F.Random(shape, seed=1), data.draw(keys)
    forms = np.array(a, dtype=object)
    assert value(a[key]) == np.asarray(forms[key]).tolist()
    assert value(a[key] * F(1)) == value(a[key])
    fresh = F.Random(np.shape(forms[key]), seed=2)
    for assigned in (fresh, value(fresh), 1, F(0)):
        if np.size(fresh):
            a[key], forms[key] = assigned, value(assigned) if isinstance(assigned, F) else assigned
            assert a.tolist() == forms.tolist()


@some_fields
@given(data=st.data(), shape=small_shapes, keepdims=st.booleans())
def test_folds_along_axes(F, data, shape, keepdims):
    a, x = pair(F, shape)
    a, x = a.T[::-1], x.T[::-1]
    single = st.none() | st.integers(-a.ndim, a.ndim - 1)
    axis, along = data.draw(single | shapes.valid_tuple_axes(a.ndim)), data.draw(single)
    for fold in (np.sum, np.prod):
        assert value(fold(a, axis, keepdims=keepdims)) == lower(F, fold(x, axis, keepdims=keepdims))
    for accumulate in (np.cumsum, np.cumprod):
        assert accumulate(a, along).tolist() == lower(F, accumulate(x, along))


@some_fields
@given(shapes.mutually_broadcastable_shapes(signature=np.matmul.signature, max_dims=2, max_side=3))
def test_matrix_products(F, both):
    (a, x), (b, y) = (pair(F, shape, i) for i, shape in enumerate(both.input_shapes))
    assert value(a @ b) == lower(F, x @ y)
    assert value(a.dot(b)) == lower(F, x.dot(y))


@pytest.mark.parametrize("shape", [(1, 700_001), (3, 100_003), (100_003, 3), (517, 613)])
@pytest.mark.parametrize("p", [251, 2**31 - 1])
def test_work_that_takes_many_runs_and_threads(p, shape):
    """NumPy's own integers are the oracle here."""
    F = GF(p)
    a, b = F.Random(shape, seed=1), F.Random(shape[::-1], low=1, seed=2).T
    x, y = np.asarray(a, np.int64), np.asarray(b, np.int64)
    assert np.array_equal(a * b, x * y % p) and np.array_equal(a / b * b, x)
    for axis in (None, 0, 1):
        for ours, theirs in ((a, x), (b, y)):
            assert np.array_equal(ours.sum(axis), theirs.sum(axis) % p)
        assert np.array_equal(a.cumsum(axis), x.cumsum(axis) % p)
    assert np.array_equal(a @ b[0], (x * y[0] % p).sum(1) % p)
    assert np.array_equal(b[:, 0] @ a, (x * y[:, :1] % p).sum(0) % p)
    assert (b.prod(0) * b.inverse().prod(0) == 1).all()


@pytest.mark.parametrize("F", [GF(2**8), GF(2**163)], ids=repr)
def test_a_long_geometric_series(F):
    g, n = F(3), 300_000
    powers = F.Ones(n)
    powers[1:] = g
    powers = powers.cumprod()
    assert np.array_equal(powers[::97], g ** np.arange(0, n, 97))
    assert powers.sum() == (g**n - F(1)) / (g - F(1))
    assert powers.prod() == g ** (n * (n - 1) // 2)
    assert powers @ powers[::-1].inverse() == (powers**2).sum() / g ** (n - 1)


@some_fields
def test_short_arrays_on_both_sides_of_their_short_cut(F):
    most = 256 // F.Zeros(1).nbytes
    for count in (0, 1, most, most + 1):
        (a, x), (b, y) = pair(F, count, 1), pair(F, count, 2, low=1)
        for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
            assert operation(a, b).tolist() == lower(F, operation(x, y))
            assert operation(a, b[::-1]).tolist() == lower(F, operation(x, y[::-1]))
    a = F.Random(9, low=1, seed=3)
    original, view = a.copy(), a[:]
    a[1:] -= a[:-1]
    a *= original[0]
    assert view[1:].tolist() == [(original[i + 1] - original[i]) * original[0] for i in range(8)]
    with pytest.raises(ValueError):
        a + a[1:]
    with pytest.raises(ValueError, match="read-only"):
        np.broadcast_to(a, (2, 9)).__iadd__(a[0])
    with pytest.raises(TypeError, match="cannot be mixed"):
        GF(5**3)(1) * a


@some_fields
def test_work_in_place(F):
    a = F.Random(20_000, low=1, seed=1)
    original, view = a.copy(), a[:]
    a[1:] += a[:-1]
    assert np.array_equal(view[1:], original[1:] + original[:-1])
    before = a.copy()
    a *= a[::-1]
    assert np.array_equal(view, before * before[::-1])
    before, original[-1] = a.copy(), 0
    with pytest.raises(ZeroDivisionError):
        a /= original
    with pytest.raises(ValueError):
        a[:] = [1] * 19_999 + [F.order]
    with pytest.raises(ValueError):
        a += F.Ones((2, 20_000))
    with pytest.raises(ValueError, match="read-only"):
        np.broadcast_to(a, (2, 20_000)).__iadd__(a)
    assert np.array_equal(view, before)


@every_field
def test_exchange_with_lists_numpy_and_bytes(F):
    forms = [[0, 1, F.order - 1], [F.order // 2, 1, 0]]
    a = F(forms)
    assert a.tolist() == forms == np.asarray(a).tolist()
    assert np.asarray(a).dtype == a.dtype
    for same in (np.asarray(a), np.array(forms, object), a, list(a), [list(a[0]), tuple(forms[1])]):
        assert F(same).tolist() == forms
    assert F(np.asarray(a).T).tolist() == a.T.tolist()
    for dtype in ("i1", "u1", ">u2", "i4", "i8", "u8"):
        assert np.asarray(F(np.array([1, 0], dtype)), dtype).tolist() == [1, 0]
    for order in ("big", "little", "gcm"):
        data = a.T.to_bytes(order)
        assert data == b"".join(c.to_bytes(order) for c in a.T.ravel())
        assert F.from_bytes(data, order, shape=(-1, 2)).T.tolist() == forms
    for too_large in (lambda: F([F.order]), lambda: F(np.array([F.order]))):
        with pytest.raises(ValueError, match="too large"):
            too_large()
    if F.order < 256**F.byte_length:
        with pytest.raises(ValueError, match="too large"):
            F.from_bytes(F.order.to_bytes(F.byte_length, "big"), shape=1)
    assert (a == forms).all() and not (a == F.order).any() and (a != [-1, 1, -1]).sum() == 4


def test_numpy_cannot_spoil_an_array():
    source = np.array([1, 2, 300], np.uint16)
    a = GF(2**9)(source)
    source[0] = np.array(a)[1] = 999
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(a)[0] = 999
    with pytest.raises(ValueError, match="too large"):
        np.asarray(a, np.uint8)
    with pytest.raises(TypeError):
        np.asarray(a, float)
    assert a.tolist() == [1, 2, 300]


def test_ragged_and_endless_lists():
    endless = []
    endless.append(endless)
    F = GF(2**8)
    for bad in ([[1], [1, 2]], [[1, 2], 3], [F([1]), F([1, 2])], [[], [1]], [[1], "1"], endless):
        with pytest.raises(ValueError):
            F(bad)


@pytest.mark.parametrize(
    ("order", "size"),
    [(2, 1), (2**8, 1), (3**5, 1), (2**9, 2), (2**32, 4), (2**63, 8), (2**163, 24)],
)
def test_elements_are_packed(order, size):
    assert GF(order).Zeros(10).nbytes == 10 * size


@every_field
def test_random_arrays(F):
    assert np.array_equal(F.Random(500, seed=1), F.Random(500, seed=1))
    assert not np.array_equal(F.Random(500), F.Random(500))
    assert isinstance(F.Random(), Element)
    low = F.order - min(F.order, 3)
    assert set(F.Random(500, low).tolist()) == set(range(low, F.order))
    upper = sum(n >= F.order / 2 for n in F.Random(2000).tolist())
    expected = 2000 * (F.order // 2) / F.order
    assert abs(upper - expected) < 160


def test_runs_of_random_elements_differ():
    assert len(set(GF(2**128).Random(100_000).tolist())) == 100_000
