"""Digests in place of messages, and signatures as pairs of integers."""

from . import _native
from ._arguments import Buffer, as_bytes, from_big_endian, to_big_endian
from ._signing import Prehashed

__all__ = ["Prehashed", "decode_dss_signature", "encode_dss_signature"]


def encode_dss_signature(r: int, s: int) -> bytes:
    """The DER of an ECDSA or DSA signature.

    >>> utils.encode_dss_signature(1, 128).hex()
    '300702010102020080'
    """
    return _native.encode_signature(to_big_endian(r, "r"), to_big_endian(s, "s"))


def decode_dss_signature(data: Buffer) -> tuple[int, int]:
    """The r and s of a signature. Raises ValueError unless it is strict DER."""
    r, s = _native.decode_signature(as_bytes(data, "data"))
    return from_big_endian(r), from_big_endian(s)
