"""The exceptions of our own, which have the names that pyca/cryptography gives them."""

__all__ = ["InvalidSignature", "UnsupportedAlgorithm"]


class InvalidSignature(Exception):
    """The signature is malformed, or is not one of this message by this key."""


class UnsupportedAlgorithm(Exception):
    """The key, curve, hash or cipher is not one that carryless has."""
