"""Builds the programs, checks them under emulation, and prints what they cost."""

from __future__ import annotations

import argparse
import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import emulators
from emulators import Run
from toolchains import (
    M0,
    M4,
    M68000,
    MSP430,
    RV32,
    Cpu,
    Image,
    build,
    build_c_example,
    build_errors,
    link,
)

SMALL = "ecdh_163 sign_163 verify_163 all_163"
LARGE = "ecdh_283 sign_283 verify_283 binary_power odd_power odd_fixed_power other_fields"
PUBLIC = "public_power public_fixed_power"

# For each build: its CPU and features, the programs to check, and those only run for figures.
BUILDS = [
    (MSP430, "", "ecdh_163 odd_power", "binary_power"),
    (M68000, "", f"ecdh_163 odd_power odd_fixed_power other_fields {PUBLIC}", "binary_power"),
    (M4, "ecdsa", SMALL, ""),
    *((cpu, "large", f"{LARGE} prime_field public_power", "") for cpu in (M4, M0, RV32)),
    *((cpu, "ecdsa", SMALL, "") for cpu in (M0, RV32)),
]

# On Cortex-M4: the program, the measure, and the most that it may be.
TARGETS = [
    ("ecdh_163", "instructions", 3_000_000),
    ("ecdh_283", "instructions", 12_000_000),
    ("odd_power", "instructions", 8_000_000),
    ("all_163", "flash", 32 * 1024),
    ("all_163", "stack", 3 * 1024),
]


def has_secrets(name: str) -> bool:
    return not name.startswith(("verify", "all", "public", "c_fields"))


def measure(cpu: Cpu, name: str, objects: list[Path]) -> tuple[Image, list[Run]]:
    image = link(cpu, name, objects)
    # For the MSP430 the compiler branches on carries, so there is no use in comparing traces.
    cases = 3 if cpu != MSP430 and (has_secrets(name) or name == "public_power") else 1
    return image, [emulators.run(image, case) for case in range(cases)]


def faults_of(image: Image, runs: list[Run]) -> list[str]:
    faults = [f"case {case} is wrong" for case, run in enumerate(runs) if not run.is_right]
    is_constant = len({(run.instructions, run.trace) for run in runs}) == 1
    if has_secrets(image.name) and not is_constant:
        faults.append("the trace depends on a secret")
    if image.name == "public_power" and is_constant:
        faults.append("a power that leaks was not caught")
    if image.name == "c_keys" and b"sect163r1" in image.flash.read_bytes():
        faults.append("a curve that was not asked for is linked")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="firmware/run", description=__doc__)
    parser.add_argument("--figures", action="store_true", help="add the rows that only measure")
    parser.add_argument("cpus", nargs="*", help="run only on these, such as cortex-m4")
    options = parser.parse_args()
    builds = [row for row in BUILDS if row[0].name in (options.cpus or [row[0].name])]
    if not builds:
        parser.error("no CPU has such a name")

    emulators.prepare()
    faults = []
    jobs: list[Future[tuple[Image, list[Run]]]] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for cpu, features, checked, others in builds:
            if names := (f"{checked} {others}" if options.figures else checked).split():
                objects = [build(cpu, features)]
                jobs += [pool.submit(measure, cpu, name, objects) for name in names]
        if any(row[0] == M4 for row in builds):
            objects = build_c_example()
            jobs += [pool.submit(measure, M4, name, objects) for name in ("c_keys", "c_fields")]
        if any(row[0] == M68000 for row in builds):
            errors = build_errors(M68000, "ecdsa")
            if "ECDSA is not available on the 68000" not in errors:
                faults.append(f"ECDSA must be refused on the 68000\n{errors}".strip())

    print("| CPU | program | instructions | cycles | flash | stack |\n|---|---|--:|--:|--:|--:|")
    for image, runs in (job.result() for job in jobs):
        cycles = runs[0].trace if image.cpu == MSP430 else 0
        if image.cpu == M68000 and options.figures:
            cycles = emulators.cycles_on_68000(image)
        found = {
            "instructions": runs[0].instructions,
            "cycles": cycles,
            "flash": image.flash.stat().st_size,
            "stack": max(run.stack for run in runs),
        }
        cells = [f"{value:,}" if value else "-" for value in found.values()]
        print("|", " | ".join([image.cpu.name, image.name, *cells]), "|")
        over = [
            f"its {what} must be at most {must:,}"
            for name, what, must in TARGETS
            if (image.cpu, image.name) == (M4, name) and found[what] > must
        ]
        faults += [f"{image.name} on {image.cpu.name}: {f}" for f in faults_of(image, runs) + over]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
