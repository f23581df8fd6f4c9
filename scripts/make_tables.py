"""Makes the two tables in `crates/carryless-field/src/structure` from the databases of galois.

`table.rs` there gives the format, and `conway.rs` and `factoring/known.rs` say what the numbers
mean. Run it with a Python that has galois.
"""

from __future__ import annotations

import functools
import sqlite3
from collections import defaultdict
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent / "crates/carryless-field/src/structure"


def rows(database: str, query: str) -> list[Any]:
    path = distribution("galois").locate_file(f"galois/_databases/{database}")
    with closing(sqlite3.connect(str(path))) as connection:
        return connection.execute(query).fetchall()


def integers(text: str) -> list[int]:
    return [int(part) for part in text.split(",") if part]


def number(value: int) -> bytes:
    digits = [value >> shift & 0x7F for shift in range(0, max(value.bit_length(), 1), 7)]
    return bytes([*(digit | 0x80 for digit in digits[:-1]), digits[-1]])


def table(records: dict[int, list[int]]) -> bytes:
    keys = sorted(records)
    parts = []
    for previous, key in zip([0, *keys], keys, strict=False):
        payload = b"".join(map(number, records[key]))
        parts += [number(key - previous), number(len(payload)), payload]
    return b"".join(parts)


def conway_polynomials() -> bytes:
    forms: dict[int, dict[int, int]] = defaultdict(dict)
    query = "SELECT * FROM polys WHERE degree > 1 ORDER BY characteristic, degree"
    for p, m, exponents, coefficients in rows("conway_polys.db", query):
        terms = zip(integers(exponents), integers(coefficients), strict=True)
        forms[p][m] = sum(c * (-1) ** (m - k) % p * p ** (k - 1) for k, c in terms if 0 < k < m)
    return table({p: [sum(1 << m for m in by), *by.values()] for p, by in forms.items()})


@functools.cache
def cyclotomic(base: int, d: int) -> int:
    value: int = base**d - 1
    for divisor in range(1, d // 2 + 1):
        if d % divisor == 0:
            value //= cyclotomic(base, divisor)
    return value


def cunningham_factors() -> bytes:
    records: dict[int, list[int]] = {}
    query = "SELECT base, exponent, offset, factors FROM factorizations"
    for base, exponent, offset, factors in rows("prime_factors.db", query):
        # The cyclotomic values in b^n - 1 are those of the divisors of n, and in b^n + 1 those of
        # the divisors of 2n that do not divide n.
        n = exponent if offset < 0 else 2 * exponent
        for d in (d for d in range(3, n + 1) if n % d == 0 and (offset < 0 or exponent % d)):
            value = cyclotomic(base, d)
            primes = sorted(prime for prime in integers(factors) if value % prime == 0)
            # What is left of the value needs no search once it is prime or fits in a word.
            kept, rest = [], value
            for prime in primes:
                if rest >= 2**64 and rest != prime and d % prime:
                    kept.append((prime - 1) // d)
                while rest % prime == 0:
                    rest //= prime
            key = base << 16 | d
            if value >= 2**64 and len(kept) >= len(records.get(key, [])):
                records[key] = kept
    return table(records)


if __name__ == "__main__":
    (FOLDER / "conway.bin").write_bytes(conway_polynomials())
    (FOLDER / "factoring/cunningham.bin").write_bytes(cunningham_factors())
