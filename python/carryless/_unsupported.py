"""What to say of a NumPy function that has no meaning here, or is not provided."""

from __future__ import annotations

_OTHERWISE = (
    "for arithmetic use +, *, @ and sum. To sort, count or work on bits, take the integer forms "
    "with np.asarray(a)"
)
_INSTEAD = {
    "allclose array_equiv isclose": "elements are exact, so use == or np.array_equal",
    "average mean": "divide a.sum() by F.Ones(a.size).sum()",
    "bitwise_xor": "in characteristic 2 that is +, and otherwise use np.asarray(a)",
    "cross einsum linalg.matmul linalg.multi_dot linalg.tensordot linalg.vecdot matvec tensordot "
    "vecdot vecmat": "write it with @, * and sum",
    "correlate": "use np.convolve(a, v[::-1], mode)",
    "cumulative_prod cumulative_sum nancumprod nancumsum": "use np.cumsum or np.cumprod",
    "diff ediff1d": "subtract slices, as in a[1:] - a[:-1]",
    "eye identity": "use F.Identity(size)",
    "fft.fft fft.ifft": "use carryless.ntt or carryless.intt",
    "fill_diagonal copyto place put put_along_axis putmask": "assign, as in a[index] = values",
    "float_power pow": "use **",
    "full full_like": "use F.Ones(shape) * value",
    "linalg.cholesky linalg.qr": "use plu_decompose()",
    "linalg.cond linalg.svdvals": "use np.linalg.matrix_rank",
    "linalg.eig linalg.eigh linalg.eigvals linalg.eigvalsh": "the eigenvalues are "
    "a.characteristic_poly().roots(), and the eigenvectors for a value v are "
    "(a - v * F.Identity(len(a))).null_space()",
    "linalg.lstsq linalg.pinv linalg.tensorsolve": "use np.linalg.solve, or for any other system "
    "np.column_stack([a, b]).row_reduce(a.shape[1])",
    "linalg.matrix_norm linalg.norm linalg.vector_norm": "the Hamming weight is np.count_nonzero",
    "linalg.matrix_transpose matrix_transpose": "use np.swapaxes(a, -1, -2)",
    "linalg.diagonal linalg.outer linalg.trace": "use the function of that name in np itself",
    "linalg.slogdet": "use np.linalg.det",
    "linalg.svd": "use row_space(), column_space(), null_space() and left_null_space()",
    "log log10 log2": "use a.log(base)",
    "vander": "use np.power.outer(a, np.arange(columns)[::-1]), or F.Vandermonde",
    "poly polyadd polyder polydiv polyfit polymul polysub polyval roots": "use "
    "carryless.Polynomial, whose coefficients go from the constant term up",
    "nanprod nansum": "use np.sum or np.prod",
}
_ADVICE = {name: advice for names, advice in _INSTEAD.items() for name in names.split()}


def error(name: str, ring: object) -> TypeError:
    """`name` is what follows `np.`"""
    advice = _ADVICE.get(name, _OTHERWISE)
    return TypeError(f"np.{name} is not an operation of {ring!r}; {advice}")
