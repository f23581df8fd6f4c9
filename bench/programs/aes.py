"""AES-128 from its definition in FIPS 197: derives the S-box, and encrypts a chain of blocks."""

from typing import Any

import galois
import numpy as np

GF = galois.GF(2**8, irreducible_poly="x^8 + x^4 + x^3 + x + 1")
AFFINE = galois.GF2([np.roll([1, 1, 1, 1, 1, 0, 0, 0], k) for k in range(8)])
MIX = GF([np.roll([2, 3, 1, 1], k) for k in range(4)])


def substitute(byte: Any) -> Any:
    inverse = byte**-1 if byte != 0 else byte
    return GF.Vector(AFFINE @ inverse.vector()) + GF(0x63)


SBOX = GF([substitute(byte) for byte in GF.elements])


def round_keys(key: bytes) -> list[Any]:
    words = list(GF(list(key)).reshape(4, 4))
    for i in range(4, 44):
        word = words[-1].copy()
        if i % 4 == 0:
            word = SBOX[np.roll(word, -1)]
            word[0] += GF(2) ** (i // 4 - 1)
        words.append(words[-4] + word)
    return [GF(words[i : i + 4]).T for i in range(0, 44, 4)]


def encrypt(block: bytes, keys: list[Any]) -> bytes:
    state = GF(list(block)).reshape(4, 4).T + keys[0]
    for number, key in enumerate(keys[1:], 1):
        state = SBOX[state]
        for row in range(1, 4):
            state[row] = np.roll(state[row], -row)
        if number < 10:
            state = MIX @ state
        state += key
    return bytes(state.T.tobytes())


keys = round_keys(bytes(range(16)))
block = encrypt(bytes.fromhex("00112233445566778899aabbccddeeff"), keys)
assert block.hex() == "69c4e0d86a7b0430d8cdb78070b4c55a"  # Appendix C.1 of the standard.
for _ in range(64):
    block = encrypt(block, keys)
print(SBOX.reshape(16, 16), repr(np.linalg.inv(MIX)), block.hex(), sep="\n")
