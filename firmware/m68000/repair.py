"""Compiles LLVM's IR to assembly for the 68000, working round two faults of its back end.

    python3 repair.py program.ll > program.s

- An address that is a variable on the stack plus a register loses the register. So the address of
  each such variable is hidden from the back end.
- A move changes the condition codes. LLVM forgets that when it copies a register, and so can put a
  move between a comparison and its branch. Each such move gets the codes saved round it.
"""

from __future__ import annotations

import ctypes
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CONDITION = "(hi|ls|cc|cs|ne|eq|vc|vs|pl|mi|ge|lt|gt|le)"
READS_CODES = re.compile(rf"\t([bs]{CONDITION}\t|move\.w\t%sr,)")
KEEPS_CODES = re.compile(r"\t(move(\.[wl])?\t.*, %(a\d|sp)$|movem|lea|pea|adda|suba|exg|\.)|$")
IS_MOVE = re.compile(r"\t(move\.[bwl]|moveq|clr\.[bwl])\t(?!.*%ccr$)")


def hide_stack_addresses(ir: str) -> str:
    ir = re.sub(
        r"^  %([\w.$-]+) = (alloca .*)",
        r'  %slot.\1 = \2\n  %\1 = call ptr asm "", "=a,0"(ptr %slot.\1)',
        ir,
        flags=re.MULTILINE,
    )
    return re.sub(r"(call void @llvm\.lifetime\..*%)", r"\1slot.", ir)


def in_own_sections(ir: str) -> str:
    """So that the linker can drop what a program does not use."""
    numbers = itertools.count()
    for pattern, section in [
        (r"^(define .*? #\d+)(.*\{)$", ' section ".text.{}"'),
        (r"^(@.* constant .*?)(, align \d+)$", ', section ".rodata.{}"'),
    ]:
        pieces = (re.match(pattern, line) or line for line in ir.splitlines())
        ir = "\n".join(
            p if isinstance(p, str) else p[1] + section.format(next(numbers)) + p[2] for p in pieces
        )
    return ir


def compile_ir(ir: str) -> str:
    """With the LLVM inside rustc, which cannot be asked to read IR."""
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    llvm = ctypes.CDLL(str(next(Path(sysroot, "lib").glob("libLLVM.so.*"))))

    def call(name: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(llvm, f"LLVM{name}")
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def attempt(name: str, *arguments: Any) -> None:
        message = ctypes.c_char_p()
        if getattr(llvm, f"LLVM{name}")(*arguments, ctypes.byref(message)):
            raise RuntimeError(message.value)

    # A hidden address is taken long before its variable is live.
    options = (ctypes.c_char_p * 2)(b"", b"-stackcoloring-lifetime-start-on-first-use=false")
    call("ParseCommandLineOptions", len(options), options, None)
    for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"):
        call(f"InitializeM68k{part}")
    module, target, text, triple = ctypes.c_void_p(), ctypes.c_void_p(), ir.encode(), b"m68k"
    buffer = call("CreateMemoryBufferWithMemoryRangeCopy", text, ctypes.c_size_t(len(text)), b"")
    attempt("ParseIRInContext", call("ContextCreate"), buffer, ctypes.byref(module))
    attempt("GetTargetFromTriple", triple, ctypes.byref(target))
    optimised, static, large, assembly = 3, 1, 6, 0
    machine = call("CreateTargetMachine", target, triple, b"M68000", b"", optimised, static, large)
    with tempfile.NamedTemporaryFile("r") as file:
        attempt("TargetMachineEmitToFile", machine, module, file.name.encode(), assembly)
        return Path(file.name).read_text()


def below_saved_codes(line: str) -> str:
    """The same instruction, with two more bytes on the stack."""
    line = re.sub(r"(?<![\w,-])\(%sp\)(?!\+)", "(0,%sp)", line)
    if "(%sp)" in line:
        raise ValueError(f"cannot repair {line}")
    return re.sub(r"\((-?\d+),%sp", lambda found: f"({int(found[1]) + 2},%sp", line)


def where_codes_are_needed(lines: list[str]) -> set[int]:
    """The moves after which, on some path, the codes are read before they are set."""
    labels: set[str] = set()
    while True:
        known, moves, are_needed = len(labels), set(), False
        for index, line in reversed(list(enumerate(lines))):
            if line.startswith("\tbra\t"):
                are_needed = line.split()[1] in labels
            elif READS_CODES.match(line):
                are_needed = True
            elif are_needed and line.endswith(":"):
                labels.add(line[:-1])
            elif are_needed and IS_MOVE.match(line) and not KEEPS_CODES.match(line):
                moves.add(index)
            elif not KEEPS_CODES.match(line):
                are_needed = False
        if len(labels) == known:
            return moves


def save_condition_codes(assembly: str) -> str:
    lines = [line if '"' in line else line.split(";")[0].rstrip() for line in assembly.splitlines()]
    moves, repaired = where_codes_are_needed(lines), []
    for index, line in enumerate(lines):
        if index in moves:
            line = f"\tmove.w\t%sr, -(%sp)\n{below_saved_codes(line)}\n\tmove.w\t(%sp)+, %ccr"
        # A checked product gets an instruction of the 68020's. None is reached, or this would trap.
        line = re.sub(r"^\tmul[us]\.l.*", "\tillegal", line)
        # With `jb` the assembler picks the size of a branch.
        repaired.append(re.sub(rf"^\tb({CONDITION}|ra)\t", r"\tjb\1\t", line))
    return "\n".join(repaired) + "\n"


if __name__ == "__main__":
    program = hide_stack_addresses(Path(sys.argv[1]).read_text())
    sys.stdout.write(save_condition_codes(compile_ir(in_own_sections(program))))
