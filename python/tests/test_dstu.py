"""DSTU 4145. The command's tests have the exchange with Bouncy Castle."""

import pytest
from support import shared_file

import carryless
from carryless import dstu, ec, hashes
from carryless.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat


def test_the_published_certificates():
    root, authority = (shared_file(f"dstu4145/{name}.cer") for name in ("CZOROOT", "CA-Justice"))
    root_key, authority_key = map(carryless.load_der_public_key, (root, authority))
    assert (root_key.curve.name, authority_key.key_size) == ("dstu431", 257)
    assert authority_key.compressed_point() in authority
    # Each certificate has its key's digest as that key's identifier.
    assert (
        authority_key.parameters().digest(b"\4\x21" + authority_key.compressed_point()) in authority
    )
    root_key.verify_certificate(root)
    root_key.verify_certificate(authority)
    for other in (authority_key, ec.generate_private_key("K-163").public_key()):
        with pytest.raises(carryless.InvalidSignature):
            other.verify_certificate(authority)


@pytest.mark.parametrize("name", dstu.curve_names())
def test_keys_and_signatures_in_both_orders(name):
    little, big = (
        dstu.DSTUParameters(name, o).derive_private_key(3**90) for o in ("little", "big")
    )
    assert little.public_key().point == -(3**90) * little.curve.generator
    assert little.sign(b"data", raw=True) == big.sign(b"data", raw=True)[::-1]
    assert little.public_key().compressed_point() == big.public_key().compressed_point()[::-1]
    for key in (little, big):
        public, parameters = key.public_key(), key.parameters()
        file = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        assert carryless.load_pem_private_key(file).public_key() == public
        file = public.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        assert (
            len({carryless.load_der_public_key(file), public, parameters.public_key(public.point)})
            == 1
        )
        public.verify(big.sign(b"data"), b"data")
        public.verify(key.sign(b"data"), parameters.digest(b"data"), ec.Prehashed(None))
        for signature in (key.sign(b"other"), key.sign(b"data", hashes.KUPYNA256()), b"", b"\4\0"):
            with pytest.raises(carryless.InvalidSignature):
                public.verify(signature, b"data")
    assert carryless.load_hex_private_key(f"{3**90:x}", name).public_key() == little.public_key()


def test_a_key_uses_its_own_sbox_and_hash():
    usual = dstu.DSTUParameters("dstu257")
    others = [
        dstu.DSTUParameters("dstu257", sbox=usual.sbox[::-1]),
        dstu.DSTUParameters("dstu257", hash="kupyna256"),
    ]
    for parameters in others:
        key = parameters.derive_private_key(5)
        key.public_key().verify(key.sign(b"data"), b"data")
        with pytest.raises(carryless.InvalidSignature):
            usual.derive_private_key(5).public_key().verify(key.sign(b"data"), b"data")


def test_refusals():
    for call, cause in [
        (lambda: dstu.DSTUParameters("sect163r1"), "a is 0 or 1"),
        (lambda: dstu.DSTUParameters("dstu257", "middle"), "byte_order"),
        (lambda: dstu.DSTUParameters("dstu257", hash="sha256"), "gost34311"),
        (lambda: dstu.DSTUParameters("dstu257", sbox=bytes(128)), "64 bytes"),
        (lambda: dstu.DSTUParameters("dstu257").public_key(bytes(32)), "it has 33"),
        (lambda: dstu.DSTUParameters("dstu163").public_key(ec.SECT163K1().generator), "sect163k1"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
