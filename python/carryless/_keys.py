"""What the keys of every algorithm share."""

from __future__ import annotations

from typing import Any, ClassVar, NoReturn, TypeVar

from . import _formats, _native, _weakness
from ._arguments import Buffer, as_bytes
from ._formats import Member, PrivateFormat, PublicFormat

_T = TypeVar("_T")
_Key = TypeVar("_Key", _native.PrivateKey, _native.PublicKey)
_W = TypeVar("_W", bound="Wrapper")


class Wrapper:
    """An immutable value that is held in Rust."""

    __slots__ = ("__weakref__", "_inner")
    _inner: Any

    def __init__(self, *arguments: object) -> None:
        raise TypeError(f"a {type(self).__name__} is made by a function or a method; see its help")

    @classmethod
    def _of(cls: type[_W], inner: object) -> _W:
        new = object.__new__(cls)
        new._inner = inner
        return new

    def __copy__(self: _W) -> _W:
        return self

    def __deepcopy__(self: _W, memo: object) -> _W:
        return self


def checked(value: object, kind: type[_T], name: str) -> _T:
    if not isinstance(value, kind):
        found = f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
        raise TypeError(f"{name} must be a carryless {kind.__name__}, not {found}")
    return value


def warned(key: _Key) -> _Key:
    """The key, after a warning if it is weak."""
    _weakness.warn(key.warning())
    return key


class _AnyKey(Wrapper):
    __slots__ = ()

    @classmethod
    def _of(cls: type[_W], inner: Any) -> _W:
        """Every way of making or reading a key ends here, so this warns of a weak one."""
        return super()._of(warned(inner))


class PrivateKey(_AnyKey):
    __slots__ = ()
    _inner: _native.PrivateKey
    _FORMATS: ClassVar[tuple[str, ...]] = ("PKCS8",)

    def _used(self) -> _native.PrivateKey:
        """The native key, after a warning if it is weak."""
        return warned(self._inner)

    def private_bytes(
        self, encoding: Member, format: Member, encryption_algorithm: object
    ) -> bytes:
        """The key's file, by an `Encoding`, a `PrivateFormat` and an encryption."""
        is_pem = _formats.is_pem(encoding)
        is_traditional = _formats.choice(format, PrivateFormat, *self._FORMATS) != "PKCS8"
        return self._used().write(
            is_pem, is_traditional, _formats.password_of(encryption_algorithm)
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key is not pickled; write it with private_bytes")


class PublicKey(_AnyKey):
    __slots__ = ()
    _inner: _native.PublicKey

    def _relied_on(self, insecure: bool) -> _native.PublicKey:
        """The native key to verify with or encrypt to. One in a broken group needs `insecure`."""
        return warned(self._inner.admitted(bool(insecure)))

    def public_bytes(self, encoding: Member, format: Member) -> bytes:
        """The key's file, by an `Encoding` and `PublicFormat.SubjectPublicKeyInfo`."""
        is_pem = _formats.is_pem(encoding)
        _formats.choice(format, PublicFormat, "SubjectPublicKeyInfo")
        return warned(self._inner).write(is_pem)

    def verify_certificate(self, data: Buffer, *, insecure: bool = False) -> None:
        """Raises InvalidSignature unless this key signed the X.509 certificate in a file.

        Nothing else is checked: not the dates, the names, the key usage, revocation, or any chain.
        """
        self._relied_on(insecure).verify_certificate(as_bytes(data, "data"))

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, PublicKey) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner.to_bytes())
