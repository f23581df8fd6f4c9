"""Checks of arguments, which raise the exceptions that galois does."""

from __future__ import annotations

from .._arguments import brief


def of_type(kinds: type | tuple[type, ...], /, **arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, kinds):
            listed = kinds if isinstance(kinds, tuple) else (kinds,)
            wanted = " or ".join(kind.__name__.replace("NoneType", "None") for kind in listed)
            raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def none_or(kind: type, /, **arguments: object) -> None:
    of_type((kind, type(None)), **arguments)


def at_least(least: int, /, **arguments: int) -> None:
    """Each must be a Python integer, and no smaller than `least`."""
    of_type(int, **arguments)
    for name, value in arguments.items():
        if value < least:
            raise ValueError(f"{name} must be at least {least}, not {brief(value)}")


def one_of(choices: tuple[object, ...], /, **arguments: object) -> None:
    for name, value in arguments.items():
        if value not in choices:
            listed = ", ".join(map(repr, choices))
            raise ValueError(f"{name} must be one of {listed}, not {value!r}")
