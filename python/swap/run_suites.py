"""Runs galois's own tests against `carryless.galois`. `./check galois` fetches them and runs this.

It fails unless 95% of each suite passes. A test that does not pass must have stopped at one of
galois's private names: a wrong value or a wrong exception fails the run.
"""

from __future__ import annotations

import collections
import os
import sys
from collections.abc import Generator
from pathlib import Path

import pytest

SUITES = ("fields", "polys", "number_theory")
LEAST_SHARE = 0.95


class Tally:
    """A plugin for pytest, which notes how each test ends."""

    def __init__(self) -> None:
        self.passed = collections.Counter[str]()
        self.private_names = {suite: collections.Counter[str]() for suite in SUITES}
        self.faults: list[str] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        suite, error = item.path.parent.name, call.excinfo.value if call.excinfo else None
        if report.passed:
            self.passed[suite] += report.when == "call"
        elif report.failed and (name := private_name(error)):
            self.private_names[suite][name] += 1
        elif report.failed:
            self.faults.append(f"{report.nodeid}: {error!r:.200}")
        return report


def private_name(error: BaseException | None) -> str | None:
    """The name that a test missed, if it is a private one and the test itself asked for it."""
    if not isinstance(error, AttributeError) or not (error.name or "").startswith("_"):
        return None
    frames = pytest.ExceptionInfo.from_exception(error).traceback
    askers = [frame for frame in frames if frame.name != "__getattr__"]
    return error.name if Path(askers[-1].path).name.startswith("test_") else None


def main(source: str) -> int:
    # This folder is first on the path here. Some tests start another interpreter.
    here = str(Path(__file__).resolve().parent)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [here, os.getenv("PYTHONPATH")]))
    os.chdir(source)
    tally, options = Tally(), ["-q", "--tb=no", "-rN", "--disable-warnings", "-o", "addopts="]
    status = pytest.main([*options, *(f"tests/{suite}" for suite in SUITES)], [tally])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        tally.faults.append(f"pytest ended with {status!r}")
    if sys.modules["galois"].__name__ != "carryless.galois":
        tally.faults.append("the tests ran against galois itself")
    for suite in SUITES:
        passed, missed = tally.passed[suite], tally.private_names[suite]
        causes = ", ".join(f"{name} ({count})" for name, count in missed.most_common()) or "none"
        print(f"{suite}: {passed} passed; stopped at private names: {causes}")
        if not passed or passed < LEAST_SHARE * (passed + missed.total()):
            tally.faults.append(f"under {LEAST_SHARE:.0%} of {suite} passed")
    for fault in tally.faults:
        print("FAILED:", fault)
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
