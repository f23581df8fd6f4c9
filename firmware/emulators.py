"""Calling a program under an emulator."""

from __future__ import annotations

import re
from dataclasses import dataclass

from toolchains import HERE, MSP430, OUT, Image, output

PAINT = 0xA5


@dataclass(frozen=True)
class Run:
    """The counts are of what lies between the marks. The stack is that of the whole call."""

    is_right: bool
    stack: int
    instructions: int
    # A hash of every address that was run, read or written. On the MSP430 it is the cycles.
    trace: int


def prepare() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    flags = ("-O2", "-Wall", "-Wextra", "-Werror")
    output("cc", *flags, HERE / "emulate.c", "-lunicorn", "-o", OUT / "emulate")


def run(image: Image, case: int) -> Run:
    if image.cpu == MSP430:
        return run_msp430(image, case)
    addresses = [image.symbols[name] for name in (image.name, "mark", "panicked")]
    numbers = map(str, [image.cpu.flash_start, *addresses, case])
    report = output(OUT / "emulate", image.cpu.name, image.flash, *numbers)
    result, stack, instructions, trace = map(int, report.split())
    return Run(result == 1, stack, instructions, trace)


def run_msp430(image: Image, case: int) -> Run:
    # The program returns to the bottom of RAM.
    ram, top = 0x200, image.cpu.flash_start - 2
    script = [
        *(f"prog {image.elf}", "simio add hwmult multiplier", "simio add tracer tracer"),
        *(f"fill {ram} {top - ram} {PAINT:x}", f"mw {top} {ram % 256:x} {ram // 256:x}"),
        *(f"set pc {image.symbols[image.name]}", f"set sp {top}", f"set r12 {case}"),
        *(f"setbreak {stop}" for stop in (ram, image.symbols["mark"], image.symbols["panicked"])),
        *["run", "simio info tracer", "step"] * 2,
        *("run", f"md {ram} {top - ram}", "regs"),
    ]
    report = output("timeout", "600", "mspdebug", "-n", "sim", *script)

    def between_marks(name: str) -> int:
        start, end = map(int, re.findall(rf"{name}: +(\d+)", report))
        return end - start

    pc, result = (int(re.findall(rf"{name}: (\w+)", report)[-1], 16) for name in ("PC", "R12"))
    memory = bytes.fromhex("".join(re.findall(r"^ +\w{5}:((?: \w\w)+) +\|", report, re.MULTILINE)))
    stack = len(memory.lstrip(bytes([PAINT])))
    return Run(
        (pc, result) == (ram, 1), stack, between_marks("Instruction count"), between_marks("\nMCLK")
    )


def cycles_on_68000(image: Image) -> int:
    """By Musashi, which charges each instruction its published time, with no wait states."""
    import machine68k

    machine, mark = machine68k.Machine(machine68k.CPUType.M68000, 4096), image.symbols["mark"]
    cpu, memory = machine.cpu, machine.mem
    memory.w_block(image.cpu.flash_start, image.flash.read_bytes())
    stack, end, spin = 0x300000, 0x400, 0x60FE
    for address, value in [(0, stack), (4, image.symbols[image.name]), (stack, end)]:
        memory.w32(address, value)
    for address in (mark, end, image.symbols["panicked"]):
        memory.w16(address, spin)
    cpu.pulse_reset()
    stretches = []
    while True:
        stretches.append(0)
        while memory.r16(cpu.r_pc()) != spin:
            stretches[-1] += cpu.execute(1000).cycles
        if cpu.r_pc() != mark:
            break
        cpu.w_pc(memory.r32(cpu.r_sp()))
        cpu.w_sp(cpu.r_sp() + 4)
    is_right = (cpu.r_pc(), cpu.r_reg(0)) == (end, 1)
    machine.cleanup()
    if not is_right:
        raise RuntimeError(f"{image.name} went wrong under Musashi")
    return stretches[1]
