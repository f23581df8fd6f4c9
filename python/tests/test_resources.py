"""Imports, memory, threads and signals, each in an interpreter of its own."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support import run_python

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def test_numpy_is_loaded_only_for_arrays():
    program = """
        import pickle, sys
        from carryless import GF, ec, elgamal, serialization
        a = GF(2**571).Random() * GF(2**571)("x + 1") ** -5 + GF(2**571)(1) * 3
        repr(a), hash(a), pickle.loads(pickle.dumps(a)), a.field_trace(), GF(3**5)(7).sqrt
        ec.generate_private_key(ec.SECT163K1()).sign(b"", ec.ECDSA("sha256"))
        print({"numpy", "cryptography"} & set(sys.modules))
        GF(2)([1])
        print("numpy" in sys.modules)
    """
    assert run_python(program).split() == ["set()", "True"]


@on_linux
@pytest.mark.parametrize("order", ["2**8", "2**32", "2**128"])
def test_memory_stays_near_that_of_the_inputs_and_the_output(order):
    program = f"""
        import numpy as np
        from carryless import GF
        F, n = GF({order}), 10**7

        def resident(key):
            lines = open("/proc/self/status")
            return next(1024 * int(line.split()[1]) for line in lines if line.startswith(key))

        def size(value):
            return len(value) if isinstance(value, bytes) else getattr(value, "nbytes", 0)

        def measure(work, *inputs, most=1.2):
            open("/proc/self/clear_refs", "w").write("5")
            before = resident("VmRSS")
            result = work(*inputs)
            given, grown = sum(map(size, inputs)), resident("VmHWM") - before
            assert given + grown <= most * (given + size(result)), (work, given, grown)
            return result

        # Code and stacks are paged in first.
        warm = F.Random(10**6, low=1)
        warm.inverse(), warm @ warm
        a = measure(lambda: F.Random(n, low=1))
        k = np.ones(n, np.int8)
        for work in (np.multiply, np.divide, np.dot, np.not_equal, lambda a, b: a[::-1] + b):
            measure(work, a, a[:])
        for work in (np.sum, np.cumsum, np.negative, lambda a: a**-3, lambda a: a.to_bytes()):
            measure(work, a)
        measure(F, k), measure(np.multiply, a, k), measure(np.power, a, k)
        measure(np.multiply.outer, a[:1000], a[:10_000])
        measure(np.matmul, a.reshape(-1, 4), a[:16].reshape(4, 4))

        # Linear algebra works on copies.
        square = a[: 1200**2].reshape(1200, 1200)[:, :: 1 + F.degree // 64].copy()
        square = square[: square.shape[1]].copy()
        for work in (np.linalg.inv, lambda a: a.row_reduce(), lambda a: a @ a):
            measure(work, square, most=3)
    """
    run_python(program)


@on_linux
def test_a_reduction_with_too_little_memory_raises_and_does_not_abort():
    program = """
        import resource
        from carryless import GF
        A = GF(256).Zeros((2 * 10**6, 2))
        A[-1, 0] = 1
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        outcomes = []
        for megabytes in (10, 25, 35, 38, 100):
            resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), -1))
            try:
                outcomes.append(A.row_reduce()[0].tolist())
            except MemoryError:
                outcomes.append(None)
        print(outcomes[0], outcomes[-1])
    """
    assert run_python(program, RAYON_NUM_THREADS="1") == "None [1, 0]"


ENDLESS = {
    "sum": "np.broadcast_to(GF(2**8)([1]), (10**15,)).sum()",
    "rows": "np.broadcast_to(GF(2**8)([[1]] * 999), (10**12, 999, 999))[..., 0].sum(0)",
    "powers": "BinaryRing(2**999 + 1).Ones(10**6) ** 3**100_000",
    "search": "find_irreducible(2, 131_072)",
    "matrix": "np.linalg.matrix_power(GF(2**8).Random((999, 999)), 3**100_000)",
}


@on_linux
@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_long_work_frees_the_gil_uses_its_threads_and_stops_on_ctrl_c(work):
    """The signal comes from a Python thread, and only once it has seen the workers."""
    program = f"""
        import os, signal, threading, time
        import numpy as np
        from carryless import GF, BinaryRing, find_irreducible

        def threads():
            return len(os.listdir("/proc/self/task"))

        def interrupt(before):
            while threads() < before + 4:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt, args=(threads(),), daemon=True).start()
        try:
            {work}
        except KeyboardInterrupt:
            print("stopped")
    """
    assert run_python(program, RAYON_NUM_THREADS="4") == "stopped"


RING = 'BinaryRing("x^131072 + x + 1")'
LONG_CALLS = {
    "array": f"{RING}([7, 11]) ** 3**600_000",
    "exponents": f"{RING}([7, 11]) ** np.array([3**600_000] * 2)",
    "element": f"{RING}(7).pow_vartime(3**900_000)",
    "small ring": "BinaryRing(0x101)([7, 11]) ** (2**10**9 - 1)",
    "product": f"pow_product({RING}(7), 3**900_000, {RING}(11), 5)",
    "table": f"PowerTable({RING}(2**131_071 + 7), 2**20)",
    "expression": 'GF(2**8192).evaluate("+".join(["a^e"] * 80_000), a="7", e="3^5000")',
    "integers": 'GF(256)("+".join(["x^(3^600000)"] * 70_000))',
    "texts": 'GF(256)(["x^(3^100000)"] * 4000)',
    "root": "GF(2**64 - 2**32 + 1, 1024).Random(64).square().sqrt()",
    "matrix product": "np.dot(*GF(2**4096).Random((2, 300, 300)))",
    "inverse": "np.linalg.inv(GF(2**4096).Random((300, 300)))",
    "echelon form": "GF(2**4096).Random((300, 300)).row_reduce()",
    "decomposition": "GF(2**4096).Random((300, 300)).plu_decompose()",
    "polynomial product": "pow(Polynomial('x + 1'), 3**99_999, Polynomial.random(100_000))",
    "factors": "Polynomial.random(20_000, 65537).factors()",
    "roots": "Polynomial.random(2000, GF(2**4096)).roots()",
    "polynomial text": 'Polynomial("+".join(["x^(3^600000)*y"] * 70_000), GF(256))',
    "point": "ec.SECT571R1().generator * (2**10**9 - 1)",
    "group": "groups.Group.modulo_prime(2**11213 - 1, 3, 2)",
    "search": "dsa.generate_parameters(16_384)",
    "safe prime": "dh.generate_parameters(2, 16_384)",
    "hash": "dstu.generate_private_key('dstu257').sign(bytes(2**30))",
    "password": "load_pem_private_key(SLOW_KEY, b'a')",
}


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a timer's signal")
@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_every_long_call_stops_on_a_signal(call):
    """The handler raises at the third signal that it sees. Signals that arrive during one call that
    ignores them are seen as one, so that call would run to its end.
    """
    program = f"""
        import signal, sys
        import numpy as np
        from carryless import *

        # PBES2 with 10 million rounds of PBKDF2.
        SLOW_KEY = bytes.fromhex(
            "305b304706092a864886f70d01050d303a301906092a864886f70d01050c300c040473616c74020400989680"
            "301d060960864801650304012a0410" + "00" * 16 + "0410" + "00" * 16
        )
        seen = []

        def handler(number, frame):
            place = (frame.f_code, frame.f_lasti)
            seen.append(place)
            if seen[-3:] == [place] * 3:
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt

        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        try:
            {call}
        except KeyboardInterrupt:
            print("stopped")
    """
    assert run_python(program) == "stopped"


def test_a_small_stack_holds_the_deepest_expression_and_the_largest_work():
    program = """
        import threading
        from carryless import GF, ec

        def work():
            F = GF(256)
            assert F("inv(" * 256 + "x" + ")" * 256) == F("x" + "^(1" * 256 + ")" * 256) == 2
            key = ec.generate_private_key("K-571")
            for _ in range(40):
                key.sign(b"", ec.ECDSA("sha512")), key.exchange(ec.ECDH(), key.public_key())
            print(GF(2**8192)(7) ** -(3**5000) != 0)

        threading.stack_size(128 * 1024)
        threading.Thread(target=work).start()
    """
    assert run_python(program) == "True"


def test_results_do_not_depend_on_the_threads():
    program = "from carryless import GF; print(GF(2**163).Random(10**5, seed=1).prod())"
    assert run_python(program, RAYON_NUM_THREADS="1") == run_python(program, RAYON_NUM_THREADS="3")


@pytest.mark.parametrize(
    "command",
    [[Path(sysconfig.get_path("scripts")) / "carryless"], [sys.executable, "-m", "carryless"]],
)
def test_the_command_comes_with_the_package(command):
    def run(*words, stdin=""):
        done = subprocess.run([*command, *words], input=stdin, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert run("eval", "--field", "aes", "0x57 * 0x83") == (0, "0xc1\n")
    assert run("eval", "--field", "aes", "-", stdin="2*3\n1/0\n") == (2, "0x6\n")
    assert "Usage: carryless " in run("--help")[1]
