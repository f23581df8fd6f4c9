"""Each function, ufunc and method that works on arrays, against NumPy on integers modulo P.

A call is written once. It runs on our operands and on integers of the same shape and layout, and
must give the same result or fail on both. Where the integers need another call, it follows `=>`.
"""

import itertools
import math
import re
from pathlib import Path

import numpy as np
import pytest

from carryless import GF, Element, FieldArray

P = 11
# The items of the second are opaque bytes. Its integer forms below P add and multiply modulo P.
both_layouts = pytest.mark.parametrize("F", [GF(P), GF(P, 13)], ids=lambda F: F.name)
INVERSE = np.array([0, *(pow(n, -1, P) for n in range(1, P))])

# A shape, and the view that is taken of it.
OPERANDS = [
    *((shape, lambda a: a) for shape in [(), (1,), (3,), (0,), (2, 3), (3, 3), (1, 3), (0, 3)]),
    ((3, 1), lambda a: a),
    ((2, 3, 3), lambda a: a),
    ((2, 3), lambda a: a.T),
    ((3, 2, 3), lambda a: a.swapaxes(0, 1)[:, ::-1]),
]


def calls(text, **choices):
    """Each call in the text, with each choice for the names in braces."""
    return sorted(
        {
            call.strip().format(**dict(zip(choices, chosen, strict=True)))
            for call in re.split("[;\n]", text.strip())
            for chosen in itertools.product(*choices.values())
        }
    )


OF_ONE = calls(
    """
    np.negative(a); np.positive(a); np.square(a); -a; +a; a ** 3; np.power(a, 0); a * -3; 14 * a
    np.reciprocal(b) => INVERSE[b]; np.sqrt(a * a) => np.minimum(a, -a % P)
    np.{fold}(a); np.{fold}(a, {axis}); np.{fold}(a, axis={axes}, keepdims=True)
    np.{scan}(a); np.{scan}(a, {axis}); np.{scan}(a, axis={axis})
    np.{ufunc}.reduce(a); np.{ufunc}.reduce(a, {axes}, keepdims=True); np.{ufunc}.accumulate(a)
    np.{ufunc}.accumulate(a, {axis}); np.count_nonzero(a, {axes})
    np.{scan}(a, dtype=None, out=None); np.trace(a); np.trace(a, 1); np.trace(a, -1, -1, 0)
    np.trace(a, axis1=1, axis2=2)
    np.reshape(a, -1, order={order}); np.reshape(a, (3, -1), order={order}); np.reshape(a, ())
    np.ravel(a); np.ravel(a, {order}); np.ravel(np.copy(a, order={order}), 'K'); np.copy(a)
    np.transpose(a); np.transpose(a, (1, 0)); np.transpose(a, axes=(2, 0, 1)); np.swapaxes(a, 0, -1)
    np.moveaxis(a, 0, -1); np.squeeze(a); np.squeeze(a, {axis}); np.expand_dims(a, {axes})
    np.atleast_1d(a); np.atleast_2d(a); np.broadcast_to(a, (2, 3, 3)); np.broadcast_to(a, ())
    np.roll(a, 1); np.roll(a, -2, {axes}); np.flip(a); np.flip(a, {axes}); np.fliplr(a)
    np.flipud(a); np.tile(a, 2); np.tile(a, (2, 1, 2)); np.repeat(a, 2, {axis})
    np.repeat(a, np.array([1, 0, 2]), axis={axis}); np.take(a, 0); np.take(a, [[2], [0]], {axis})
    np.take(a, np.array([7]), {axis}, mode='wrap'); np.delete(a, [0, 2])
    np.delete(a, 0, {axis}) => np.delete(flat_for(a, {axis}), 0, {axis})
    np.take_along_axis(a, np.zeros(np.shape(a), int), {axis}); np.diag(a); np.diag(a, -1)
    np.diagonal(a); np.diagonal(a, 1, -1, 0); np.tril(a); np.triu(a, k=1)
    np.split(a, 3); np.split(a, np.array([1]), -1); np.array_split(a, 2, axis=-1); np.hsplit(a, [1])
    np.vsplit(a, 2); np.concatenate(a); np.stack(a, -1); np.vstack(a); np.hstack(a)
    np.zeros_like(a); np.ones_like(a, order={order}); np.ones_like(a, shape=(2, 1))
    np.shape(np.empty_like(a)); np.shape(a); np.ndim(a); np.size(a); np.size(a, {axis})
    np.nonzero(a); np.flatnonzero(a); np.argwhere(a); np.where(a); np.where(a, 4, 5); bool(a)
    np.pad(a, 1); np.pad(a, (0, 4), 'wrap'); np.pad(a, 1, constant_values=(3, 4)); np.unique(a)
    np.unique(a, axis={axis}); np.apply_along_axis(np.cumsum, -1, a)
    np.insert(a, 0, 7, {axis}) => np.insert(flat_for(a, {axis}), 0, 7, {axis})
    np.apply_along_axis(np.sum, axis=0, arr=a); np.linalg.matrix_power(a, 3)
    np.linalg.det(a) => determinant(a); np.linalg.inv(a) => inverse(a)
    np.linalg.matrix_rank(a) => rank(a); np.block([a, b]); np.block([[a], [b]]); np.block(a)
    """,
    fold=["sum", "prod", "any", "all"],
    scan=["cumsum", "cumprod"],
    ufunc=["add", "multiply"],
    axis=[None, 0, -1, 1],
    axes=[None, 0, -1, (), (0, -1)],
    order=["'C'", "'F'", "'A'", "'K'"],
)
METHODS = calls(
    """
    a.shape; a.ndim; a.size; len(a); list(a); a.tolist(); a.T; a.transpose(); a.transpose(1, 0)
    a.transpose((2, 0, 1)); a.swapaxes(0, -1); a.reshape(-1, 3)
    a.reshape((3, -1), order={order}); a.ravel(); a.ravel({order}); a.flatten(order={order})
    a.copy(); a.copy({order}).ravel('K'); a.{fold}(); a.{fold}({axes}); a.{scan}({axis})
    a.{fold}(axis={axes}, keepdims=True); a.dot(b.T); 3 in a; np.array(a, int, order={order})
    """,
    fold=["sum", "prod", "any", "all"],
    scan=["cumsum", "cumprod"],
    axis=[None, 0, -1, 1],
    axes=[None, 0, -1, (), (0, -1)],
    order=["'C'", "'F'", "'A'", "'K'"],
)
# Either operand may be plain integers.
MIXING = calls(
    """
    np.equal(a, b); np.not_equal(a, b); np.equal.outer(a, b); np.not_equal.outer(a, b); a != b
    np.array_equal(a, b); np.array_equal(b, b); np.concatenate([a, b]); np.concatenate((a, b), -1)
    np.concatenate([a, b], axis=None); np.stack([a, b], axis=-1); np.hstack([a, b]); a == b
    np.vstack([a, b]); np.column_stack([a, b]); np.append(a, b); np.append(a, b, axis=0)
    np.where(a, a, b); np.where(np.arange(3) == 1, a, b); np.atleast_1d(a, b); np.atleast_2d(a, b)
    np.multiply(a, b); a * b; np.multiply.outer(a, b); np.insert(a, 1, b, 0)
    """
)
# Both operands must be ours.
ARITHMETIC = calls(
    """
    np.add(a, b); np.subtract(a, b); a + b; a - b; np.add.outer(a, b); np.subtract.outer(a, b)
    np.divide(a, b) => a * INVERSE[b]; np.floor_divide(a, b) => a * INVERSE[b]
    a / b => a * INVERSE[b]; np.divide.outer(a, b) => np.multiply.outer(a, INVERSE[b])
    np.matmul(a, b); a @ b; np.dot(a, b); np.vdot(a, b); np.inner(a, b); np.outer(a, b)
    np.kron(a, b); np.linalg.solve(a, b) => inverse(a) @ b
    np.convolve(a, b); np.convolve(a, b, 'same'); np.convolve(a, b, mode='valid')
    """
)
POWERS = calls("np.power(a, b); a ** b; np.power.outer(a, b)")
INTO = calls(
    """
    np.add(a, b, out=out); np.subtract(a, b, out); np.multiply(a, b, out=(out,))
    np.multiply(a, 3, out=out); np.power(a, 2, out=out); np.negative(a, out=out)
    np.square(a, out=out); np.positive(a, out=out); np.add.outer(a, b, out=out)
    np.divide(a, b, out=out) => np.multiply(a, INVERSE[b], out=out)
    np.add.reduce(a, out=out); np.multiply.accumulate(out + b, out=out)
    np.equal(a, b, out=np.zeros((3, 3), bool))
    """
)


def operand(F, index, seed, low):
    """Ours, and the integers."""
    shape, view = OPERANDS[index]
    integers = np.random.default_rng([seed, index]).integers(low, P, shape)
    return view(F(integers)), view(integers[()])


def pairs(F):
    for i, j in itertools.product(range(len(OPERANDS)), repeat=2):
        yield operand(F, i, 1, 0), operand(F, j, 2, 1)


def determinant(a):
    return np.rint(np.linalg.det(a)).astype(int)


def inverse(a):
    """The adjugate over the determinant."""
    scale = np.expand_dims(determinant(a), (-1, -2))
    if not np.all(scale % P):
        raise ValueError("singular")
    return np.rint(np.linalg.inv(a) * scale).astype(int) * INVERSE[scale % P]


def rank(a):
    """From the number of vectors that the matrix takes to zero."""
    if np.ndim(a) > 2:
        return np.array(list(map(rank, a)))
    a = np.atleast_2d(a)
    vectors = np.array(list(itertools.product(range(P), repeat=a.shape[1])), int)
    return a.shape[1] - round(math.log(np.sum(~(vectors @ a.T % P).any(1)), P))


def flat_for(a, axis):
    """NumPy 1.26 forgets to flatten a scalar."""
    return np.ravel(a) if axis is None else a


def outcome(call, **operands):
    try:
        return eval(call.strip(), {**globals(), **operands})
    except (TypeError, ValueError, IndexError) as error:
        return error


def agrees(ours, theirs):
    if isinstance(ours, Exception) or isinstance(theirs, Exception):
        return isinstance(ours, Exception) and isinstance(theirs, Exception)
    if isinstance(theirs, list | tuple):
        same_kind = type(ours) is type(theirs) and len(ours) == len(theirs)
        return same_kind and all(map(agrees, ours, theirs))
    if isinstance(ours, Element):
        return np.ndim(theirs) == 0 and int(ours) == theirs % P
    if isinstance(ours, FieldArray):
        return ours.shape == np.shape(theirs) and ours.tolist() == (theirs % P).tolist()
    return np.array_equal(ours, theirs)


def compare(calls, cases, refusal=()):
    """`cases` has the operands of both sides. Our `refusal` is right whatever NumPy gives."""
    differences, idle = [], set(calls)
    for call, (our_operands, their_operands) in itertools.product(calls, cases):
        ours = outcome(call.split("=>")[0], **our_operands)
        theirs = outcome(call.split("=>")[-1], **their_operands)
        if not isinstance(theirs, Exception):
            idle.discard(call)
        if not isinstance(ours, refusal) and not agrees(ours, theirs):
            shapes = [(type(a).__name__, np.shape(a)) for a in our_operands.values()]
            differences.append(f"{call} on {shapes}: {ours!r}, not {theirs!r}")
    assert not differences, "\n".join(differences)
    # NumPy refuses these whatever the operand.
    refused = r"np.expand_dims\(a, None\)|.*reshape.*'K'\)"
    assert not {call for call in idle if not re.fullmatch(refused, call)}


def singles(F, indices):
    for index in indices:
        (a, x), (b, y) = operand(F, index, 1, 0), operand(F, index, 2, 1)
        yield {"a": a, "b": b}, {"a": x, "b": y}


@both_layouts
def test_functions_of_one_operand(F):
    compare(OF_ONE, list(singles(F, range(len(OPERANDS)))))


@both_layouts
def test_methods(F):
    compare(METHODS, list(singles(F, range(1, len(OPERANDS)))))


@both_layouts
def test_functions_of_two_operands(F):
    cases = [({"a": a, "b": b}, {"a": x, "b": y}) for (a, x), (b, y) in pairs(F)]
    compare(MIXING + ARITHMETIC, cases)


def with_one_plain(F, convert):
    for (a, x), (b, y) in pairs(F):
        yield {"a": a, "b": convert(y)}, {"a": x, "b": convert(y)}
        yield {"a": convert(x), "b": b}, {"a": convert(x), "b": y}


@both_layouts
@pytest.mark.parametrize("convert", [np.asarray, np.uint8], ids=["array", "narrow"])
def test_plain_integers_among_the_operands(F, convert):
    compare(MIXING, list(with_one_plain(F, convert)))
    cases = [({"a": a, "b": convert(y)}, {"a": x, "b": y}) for (a, x), (_, y) in pairs(F)]
    compare(POWERS, cases)


@both_layouts
def test_lists_among_the_operands(F):
    """A list is no factor, as Python would take that for repetition."""
    cases = list(with_one_plain(F, lambda a: a.tolist()))
    products = [call for call in MIXING if "multiply" in call or "*" in call]
    compare([call for call in MIXING if call not in products], cases)
    compare(products, cases, refusal=TypeError)


@both_layouts
def test_other_arithmetic_refuses_plain_integers(F):
    for call, (operands, _) in itertools.product(ARITHMETIC, with_one_plain(F, np.asarray)):
        assert isinstance(outcome(call.split("=>")[0], **operands), TypeError), call


@both_layouts
@pytest.mark.parametrize("shape", [(3,), (3, 3)], ids=str)
def test_out(F, shape):
    for call, ((a, x), (b, y)) in itertools.product(INTO, pairs(F)):
        our_out, their_out = F.Zeros(shape).T, np.zeros(shape, int).T
        ours = outcome(call.split("=>")[0], a=a, b=b, out=our_out)
        theirs = outcome(call.split("=>")[-1], a=x, b=y, out=their_out)
        assert agrees(ours, theirs) and agrees(our_out, their_out), (call, x, y)
        assert (ours is our_out) == (theirs is their_out)


@both_layouts
def test_results_stay_in_the_field(F):
    a = F([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    of_integers = "any|all|nonzero|where|shape\\(|ndim|size|bool|rank|equal|[=!]= b"
    for call in OF_ONE + MIXING + ARITHMETIC:
        result = outcome(call.split("=>")[0], a=a, b=a)
        if not isinstance(result, Exception) and not re.search(of_integers, call):
            parts = result if isinstance(result, list | tuple) else [result]
            assert all(isinstance(part, F) for part in parts), call


@pytest.mark.parametrize(
    "call",
    calls(
        """
        np.take(a, [0], None, np.zeros(1, np.uint8)); np.take(a, [0], out=a[:1])
        np.concatenate([a], 0, np.zeros(3, np.uint8)); np.sum(a, dtype=int); np.zeros_like(a, int)
        np.roll(a, a[0]); np.roll(a, shift=a[0]); np.repeat(a, repeats=a); np.tile(a, reps=a[1])
        np.add(a, a, order='F'); np.add(a, a, where=a != 1); np.sum(a, initial=1)
        np.equal(a, a, out=a); np.add(a, a, out=np.zeros(3, int))
        """
    ),
)
def test_arguments_that_have_no_meaning_here_are_refused(call):
    assert isinstance(outcome(call, a=GF(P)([1, 2, 0])), TypeError)


def test_all_that_the_manual_lists_is_swept():
    page = (Path(__file__).parents[2] / "docs/python-fields.md").read_text("utf-8")
    table = page[page.index("| Kind | That work |") : page.index("Any other raises")]
    swept = set(re.findall(r"\w+", " ".join(OF_ONE + MIXING + ARITHMETIC + POWERS + INTO)))
    assert not set(re.findall(r"`(\w+)`", table)) - swept
