"""Writes src/answers.rs, with FLINT's powers and OpenSSL's secrets and signatures."""

from __future__ import annotations

import hashlib
import hmac
import random
from collections.abc import Iterator
from itertools import count

import flint
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

DIGEST = hashlib.sha256(b"sample").digest()
ORDERS = {
    "SECT163K1": 0x4000000000000000000020108A2E0CC0D99F8A5EF,
    "SECT283K1": 0x1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE9AE2ED07577265DFF7F94451E061E163C61,
}
RANDOM = random.Random(1)


def words(number: int) -> str:
    return "[" + ", ".join(hex(number >> 64 * i & 2**64 - 1) for i in range(16)) + "]"


def literal(data: bytes) -> str:
    return f'&hex!("{data.hex()}")'


def powers(p: int, modulus: list[int], slot: int) -> Iterator[str]:
    """A random case, a sparse one and a full one, with coefficients packed `slot` bits apart."""
    field = flint.fq_default_ctx(p, modulus=flint.fmpz_mod_poly_ctx(p)(modulus))
    m = len(modulus) - 1
    cases = [
        ([RANDOM.randrange(p) for _ in range(m)], RANDOM.getrandbits(1024)),
        ([0, 1], 3),
        ([p - 1] * m, 2**1024 - 3),
    ]
    for base, exponent in cases:
        result = (field(base) ** exponent).to_list()
        a, c = (sum(int(v) << slot * i for i, v in enumerate(e)) for e in (base, result))
        yield f"Power {{ base: {words(a)}, exponent: {words(exponent)}, result: {words(c)} }}"


def takes_first_nonce(d: int, n: int) -> bool:
    """Whether RFC 6979 rejects no candidate, since how many it rejects shows in a trace."""
    bits, size = n.bit_length(), (n.bit_length() + 7) // 8

    def leftmost(data: bytes) -> int:
        return int.from_bytes(data, "big") >> max(0, 8 * len(data) - bits)

    seed = d.to_bytes(size, "big") + (leftmost(DIGEST) % n).to_bytes(size, "big")
    k, v = bytes(32), b"\1" * 32
    for separator in (b"\0", b"\1"):
        k = hmac.digest(k, v + separator + seed, "sha256")
        v = hmac.digest(k, v, "sha256")
    v = hmac.digest(k, v, "sha256")
    return 0 < leftmost(v + hmac.digest(k, v, "sha256")) < n


def keys(name: str) -> Iterator[str]:
    """A random key, a tiny one and a huge one."""
    curve, n = getattr(ec, name)(), ORDERS[name]
    size = (n.bit_length() + 7) // 8
    for candidates in (count(RANDOM.randrange(n)), count(1), count(n - 1, -1)):
        d = next(d for d in candidates if takes_first_nonce(d, n))
        key = ec.derive_private_key(d, curve)
        peer = ec.derive_private_key(RANDOM.randrange(n), curve).public_key()
        method = ec.ECDSA(utils.Prehashed(hashes.SHA256()), deterministic_signing=True)
        r, s = utils.decode_dss_signature(key.sign(DIGEST, method))
        form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
        fields = {
            "private": d.to_bytes(size, "big"),
            "public": key.public_key().public_bytes(*form),
            "peer": peer.public_bytes(*form),
            "secret": key.exchange(ec.ECDH(), peer),
            "signature": r.to_bytes(size, "big") + s.to_bytes(size, "big"),
        }
        yield "Key { " + ", ".join(f"{k}: {literal(v)}" for k, v in fields.items()) + " }"


def main() -> None:
    binary = [int(k in (0, 1, 6, 19, 1024)) for k in range(1025)]
    tables = [
        ("BINARY_POWERS", "Power", powers(2, binary, 1)),
        ("ODD_POWERS", "Power", powers(65437, [65435, *[0] * 63, 1], 16)),
        *((name, "Key", keys(name)) for name in ORDERS),
    ]
    print("// Written by answers.py.\n")
    print(f"pub const DIGEST: &[u8] = {literal(DIGEST)};")
    for name, kind, cases in tables:
        print(f"pub const {name}: [{kind}; 3] = [", *(f"    {c}," for c in cases), "];", sep="\n")


if __name__ == "__main__":
    main()
