"""Times the Python package beside galois and python-flint, on one core, after checking that all
give the same answers. `bench/run-python` installs them and runs this.
"""

from __future__ import annotations

import argparse
import dataclasses
import itertools
import json
import operator
import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

# Before any library starts its threads.
for variable in ("RAYON_NUM_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"

import flint  # noqa: E402
import galois  # noqa: E402
import numpy as np  # noqa: E402

from carryless import GF, ec  # noqa: E402

MILLION = 1_000_000
# python-flint has no arrays. Its time is that of this many products in a list, scaled up.
FLINT_SAMPLE = 20_000
ROUNDS = 15
# The order of the pairing group of Ethereum's precompiles (EIP-197), in which its proofs are made.
BN254_ORDER = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
ROOT = Path(__file__).resolve().parents[1]
# Whole programs written for galois, by their files in bench/programs.
PROGRAMS = {
    "reed_solomon": "Reed-Solomon by hand",
    "shamir": "Shamir's secret sharing",
    "aes": "AES from its definition",
    "proof_polynomials": "a prover's polynomials, BN254's order",
    "sequences": "primitive polynomials and shift registers",
}

# Each call is one measurement, in seconds.
Timer = Callable[[], float]
Timers = tuple[Timer, Timer]


@dataclasses.dataclass
class Row:
    name: str
    peer: str
    # Checks the answers, and gives the timers of carryless and of the peer.
    prepare: Callable[[], Timers]
    must: float | None = None
    goal: float | None = None


def timer(statement: str, number: int = 1, scale: float = 1, **names: Any) -> Timer:
    clock = timeit.Timer(statement, timer=time.process_time, globals=names)
    return lambda: clock.timeit(number) / number * scale


def least_of_many(measure: Timer) -> Timer:
    """Many short batches for each turn, as `bench/run` takes for its peers."""
    return lambda: min(measure() for _ in range(50))


def check(is_same: object) -> None:
    if not is_same:
        sys.exit("error: the libraries gave different answers")


def beside_galois(order: int, statement: str, shape: Any = MILLION) -> Timers:
    """In galois's own default field, with its default compiled ufuncs."""
    theirs = galois.GF(order)
    ours = GF(order, irreducible_poly=theirs.irreducible_poly)
    # Zeros cannot divide, but without them GF(2) would have nothing but ones.
    forms = np.random.default_rng(1).integers(min(order - 2, 1), order, (2, *np.atleast_1d(shape)))
    names = [{"a": field(forms[0]), "b": field(forms[1]), "np": np} for field in (ours, theirs)]
    found, expected = (np.asarray(eval(statement, {}, operands)) for operands in names)
    check(np.array_equal(found, expected))
    return timer(statement, 3, **names[0]), timer(statement, **names[1])


def in_flint(field: GF, forms: list[int]) -> list[Any]:
    modulus = flint.fmpz_mod_poly_ctx(2)(field.irreducible_poly.coefficients())
    context = flint.fq_default_ctx(modulus=modulus)
    return [context([form >> k & 1 for k in range(field.degree)]) for form in forms]


def arrays_beside_flint(degree: int) -> Timers:
    field = GF(2, degree)
    a, b = (field.Random(MILLION, seed=seed) for seed in (1, 2))
    x, y, product = (in_flint(field, v[:FLINT_SAMPLE].tolist()) for v in (a, b, a * b))
    return arrays_beside_lists([a, b], [x, y], product)


def prime_arrays_beside_flint(prime: int) -> Timers:
    a, b = (GF(prime).Random(MILLION, seed=seed) for seed in (1, 2))
    context = flint.fmpz_mod_ctx(prime)
    x, y, product = (list(map(context, v[:FLINT_SAMPLE].tolist())) for v in (a, b, a * b))
    return arrays_beside_lists([a, b], [x, y], product)


def arrays_beside_lists(ours: list[Any], theirs: list[list[Any]], product: list[Any]) -> Timers:
    (a, b), (x, y) = ours, theirs
    check(list(map(operator.mul, x, y)) == product)
    listed = timer("list(map(mul, x, y))", scale=MILLION / FLINT_SAMPLE, mul=operator.mul, x=x, y=y)
    return timer("a * b", 3, a=a, b=b), listed


def element_beside_flint(degree: int) -> Timers:
    field = GF(2, degree)
    a, b = field.Random(seed=1), field.Random(seed=2)
    x, y, product = in_flint(field, [int(a), int(b), int(a * b)])
    check(x * y == product)
    return timer("a * b", 100_000, a=a, b=b), timer("a * b", 5_000, a=x, b=y)


def native_peer(row: str, peer: str) -> Timer:
    """The time of a peer that Python cannot call for free, from that row of `bench/run`."""
    with tempfile.NamedTemporaryFile() as saved:
        # Its status also says whether the row meets its own target.
        subprocess.run(
            [ROOT / "bench/run", row, "--save", saved.name], capture_output=True, check=False
        )
        outcomes = json.loads(Path(saved.name).read_bytes())["outcomes"]
    (times,) = (outcome["nanoseconds"] for outcome in outcomes if outcome["row"] == row)
    return lambda: float(times["peers"][peer]) / 1e9


def power_beside_ntl() -> Timers:
    field, exponent = GF(2, 163), random.Random(1).getrandbits(162) | 1 << 162
    a = field.Random(seed=1)
    x, power = in_flint(field, [int(a), int(a**exponent)])
    check(x**exponent == power)
    return least_of_many(timer("a ** e", 1000, a=a, e=exponent)), native_peer("power 163", "NTL")


def signing_beside_openssl() -> Timers:
    """Each of 500 short messages is hashed and signed. OpenSSL's time is for a digest."""
    key = ec.generate_private_key("sect163k1")
    scheme, messages = ec.ECDSA("sha256"), [b"message %d" % i for i in range(500)]
    key.public_key().verify(key.sign(messages[0], scheme), messages[0], scheme)
    statement = "for message in messages: key.sign(message, scheme)"
    ours = timer(statement, scale=1 / len(messages), key=key, scheme=scheme, messages=messages)
    return least_of_many(ours), native_peer("sign K-163", "OpenSSL")


def short_arrays_beside_numpy() -> Timers:
    field, (x, y) = GF(2**8), np.random.default_rng(1).integers(256, size=(2, 16), dtype=np.uint8)
    a, b = field(x), field(y)
    theirs = galois.GF(2**8, irreducible_poly=int(field.irreducible_poly))
    check(np.array_equal(np.asarray(a * b), theirs(x) * theirs(y)))
    return timer("a * b", 20_000, a=a, b=b), timer("a * b", 20_000, a=x, b=y)


def matrices_beside_blas() -> Timers:
    """NumPy's bare product in single precision, on which galois builds its own. With entries
    between -125 and 125, its sums are exact.
    """
    field, forms = GF(251), np.random.default_rng(1).integers(-125, 126, (2, 1000, 1000))
    (a, b), (x, y) = field(forms % 251), forms.astype(np.float32)
    check(np.array_equal(a @ b, (x @ y).astype(np.int64) % 251))
    return timer("a @ b", a=a, b=b), timer("x @ y", x=x, y=y)


def bytes_beside_a_copy(degree: int, *, inward: bool) -> Timers:
    field, data = GF(2, degree), np.random.default_rng(1).bytes(100 * MILLION)
    a, plain = field.from_bytes(data, shape=-1), np.frombuffer(data, np.uint8)
    check(a.to_bytes() == data and a[1] == int.from_bytes(data[degree // 8 : degree // 4], "big"))
    if inward:
        return timer("F.from_bytes(data, shape=-1)", F=field, data=data), timer("x.copy()", x=plain)
    return timer("a.to_bytes()", a=a), timer("x.tobytes()", x=plain)


def start_beside_galois() -> Timers:
    """In a new interpreter each time, whose own start is not counted. galois cannot build this
    field unaided, so it is given a modulus and a generator, and told not to check them.
    """
    hints = "irreducible_poly='x^571+x^10+x^5+x^2+1', primitive_element=2, verify=False"

    def start(module: str, options: str) -> float:
        program = f"""if True:
            import time
            began = time.perf_counter()
            from {module} import GF
            F = GF(2**571, {options})
            product = int(F(2**570) * F(2))
            print(time.perf_counter() - began, product)"""
        seconds, product = subprocess.check_output([sys.executable, "-c", program]).split()
        check(int(product) == 0b100_0010_0101)
        return float(seconds)

    return lambda: start("carryless", ""), lambda: start("galois", hints)


def program_beside_galois(name: str) -> Timers:
    """One file under each library, in wall time from the start of the interpreter to its end."""
    command, outputs = [sys.executable, str(ROOT / f"bench/programs/{name}.py")], set()
    swapped = os.pathsep.join(filter(None, [str(ROOT / "python/swap"), os.getenv("PYTHONPATH")]))
    # The packages were installed without bytecode. A first run, which is not timed, makes it.
    bytecode = tempfile.TemporaryDirectory()

    def run(**path: str) -> float:
        cached = {"PYTHONPYCACHEPREFIX": bytecode.name, "PYTHONDONTWRITEBYTECODE": ""}
        began = time.perf_counter()
        outputs.add(subprocess.check_output(command, env=os.environ | cached | path))
        seconds = time.perf_counter() - began
        check(len(outputs) == 1)
        return seconds

    timers = partial(run, PYTHONPATH=swapped), run
    for warm_up in timers:
        warm_up()
    return timers


def rows() -> Iterator[Row]:
    def galois_row(name: str, *work: Any, must: int | None = None, goal: int | None = None) -> Row:
        return Row(name, "galois", lambda: beside_galois(*work), must, goal)

    flint_name, products = "python-flint", "a million products,"
    yield galois_row(f"{products} GF(2^8)", 2**8, "a * b", must=2, goal=10)
    yield galois_row(f"{products} GF(2^32)", 2**32, "a * b", must=10, goal=30)
    yield Row(f"{products} GF(2^64)", flint_name, lambda: arrays_beside_flint(64), 300, 1000)
    yield Row(f"{products} GF(2^128)", flint_name, lambda: arrays_beside_flint(128), 300, 1000)
    for name, prime in [("GF(2^255 - 19)", 2**255 - 19), ("BN254's order", BN254_ORDER)]:
        yield Row(
            f"{products} {name}", flint_name, partial(prime_arrays_beside_flint, prime), 5, 15
        )
    yield Row("one product, GF(2^163)", flint_name, lambda: element_beside_flint(163), 15, 40)
    yield Row("one power, GF(2^163)", "NTL", power_beside_ntl, 7, 9)
    yield Row("one signature, sect163k1", "OpenSSL", signing_beside_openssl, 20, 45)
    yield Row("16 products, GF(2^8)", "NumPy on bytes", short_arrays_beside_numpy, 0.33, 0.7)
    yield Row("import, build GF(2^571), multiply", "galois", start_beside_galois, 10, 50)
    yield galois_row(f"{products} GF(2^16)", 2**16, "a * b")
    yield galois_row(f"{products} GF(3^5)", 3**5, "a * b", must=1, goal=3)
    yield galois_row(f"{products} GF(2^31 - 1)", 2**31 - 1, "a * b")
    yield galois_row("a million quotients, GF(2^8)", 2**8, "a / b")
    yield galois_row("a million powers by 65537, GF(2^16)", 2**16, "a ** 65537")
    for field, order in [("GF(2^8)", 2**8), ("GF(2^16)", 2**16), ("GF(3^5)", 3**5)]:
        for name in ("trace", "norm"):
            yield galois_row(f"a million {name}s, {field}", order, f"a.field_{name}()")
    yield galois_row("256 by 256 matrix product, GF(2^8)", 2**8, "a @ b", (256, 256))
    yield galois_row("256 by 256 inverse, GF(2^8)", 2**8, "np.linalg.inv(a)", (256, 256))
    yield galois_row("500 by 1000 null space, GF(2)", 2, "a.null_space()", (500, 1000))
    yield galois_row("1000 by 1000 matrix product, GF(251)", 251, "a @ b", (1000, 1000))
    yield Row("the same beside BLAS alone", "NumPy", matrices_beside_blas, 1, 2)
    for degree, inward in itertools.product([8, 16, 128], [True, False]):
        name = f"100 MB {'from' if inward else 'to'} bytes, GF(2^{degree})"
        yield Row(name, "a copy by NumPy", partial(bytes_beside_a_copy, degree, inward=inward))
    for file, name in PROGRAMS.items():
        yield Row(f"program: {name}", "galois", partial(program_beside_galois, file), 1, 20)


def least_times(timers: Timers) -> list[float]:
    """The libraries take turns, for up to about ten seconds."""
    began, samples = time.monotonic(), []
    for _ in range(ROUNDS):
        samples.append([measure() for measure in timers])
        if time.monotonic() - began > 10:
            break
    return [min(times) for times in zip(*samples, strict=True)]


def readable(seconds: float) -> str:
    unit, scale = next(
        u for u in [("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9)] if seconds * u[1] >= 1
    )
    return f"{seconds * scale:.3g} {unit}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run-python", description=__doc__)
    parser.add_argument(
        "filters", nargs="*", help="run only the rows with one of these in their name"
    )
    filters = parser.parse_args().filters
    chosen = [row for row in rows() if not filters or any(f in row.name for f in filters)]
    if not chosen:
        parser.error("no row has such a name")
    print(f"galois {galois.__version__}, python-flint {flint.__version__}, {GF(2).backend}\n")
    print("| row | carryless | peer | its time | ratio | must | goal | reached |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    short = 0
    for row in chosen:
        ours, theirs = least_times(row.prepare())
        ratio, reached = theirs / ours, "-"
        if row.must and row.goal:
            reached = "goal" if ratio >= row.goal else "must" if ratio >= row.must else "SHORT"
        short += reached == "SHORT"
        figures = [
            readable(ours),
            row.peer,
            readable(theirs),
            f"{ratio:.{1 if ratio >= 2 else 2}f}×",
        ]
        targets = [str(target or "none") for target in (row.must, row.goal)]
        print("|", " | ".join([row.name, *figures, *targets, reached]), "|", flush=True)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
