"""The files of older programs, made and read by pyca/cryptography."""

import datetime
import hashlib

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as io
from cryptography.hazmat.primitives.asymmetric import dh as their_dh
from cryptography.hazmat.primitives.asymmetric import dsa as their_dsa
from cryptography.hazmat.primitives.asymmetric import ec as their_ec
from cryptography.hazmat.primitives.asymmetric import utils as their_utils
from cryptography.hazmat.primitives.serialization import pkcs12

import carryless
from carryless import dh, dsa, ec

THEIR_DSA = their_dsa.generate_private_key(1024)
DSA_NUMBERS = THEIR_DSA.parameters().parameter_numbers()
# By PARI/GP, the least safe prime above 2^1023 that is 11 modulo 24.
OLD_PRIME = 2**1023 + 1990755


def public_file(key):
    return key.public_bytes(io.Encoding.DER, io.PublicFormat.SubjectPublicKeyInfo)


def private_file(key, form=io.PrivateFormat.PKCS8):
    return key.private_bytes(io.Encoding.PEM, form, io.NoEncryption())


@pytest.mark.parametrize(
    "p, g", [(OLD_PRIME, 2), (DSA_NUMBERS.p, DSA_NUMBERS.g)], ids=["2q", "unsafe"]
)
def test_pkcs3(p, g):
    parameters = dh.DHParameterNumbers(p, g).parameters()
    file = parameters.parameter_bytes(io.Encoding.DER)
    assert carryless.load_der_parameters(file).parameter_numbers() == dh.DHParameterNumbers(p, g)
    theirs = io.load_der_parameters(file).generate_private_key()
    ours, read = (
        parameters.generate_private_key(insecure=True),
        carryless.load_pem_private_key(private_file(theirs)),
    )
    secret = pow(theirs.public_key().public_numbers().y, ours.private_value, p).to_bytes(128, "big")
    for key, peer in ((ours, read), (read, ours)):
        assert key.exchange(peer.public_key(), insecure=p != OLD_PRIME) == secret
        if p != OLD_PRIME:
            with pytest.raises(ValueError, match="insecure=True"):
                key.exchange(peer.public_key())
    with pytest.raises(ValueError, match="cannot serve DSA"):
        dsa.DSAParameters(parameters.group)


def test_x942_on_a_safe_prime_stays_so():
    numbers = dh.DHParameters("ffdhe2048").parameter_numbers()
    theirs = their_dh.DHParameterNumbers(numbers.p, 2, numbers.p // 2).parameters()
    file = theirs.parameter_bytes(io.Encoding.PEM, io.ParameterFormat.PKCS3)
    key = carryless.load_pem_parameters(file).generate_private_key()
    read = carryless.load_der_public_key(public_file(key.public_key())).parameters()
    assert b"X9.42" in file and read.parameter_bytes(io.Encoding.PEM) == file
    assert (numbers.q, read.parameter_numbers().q) == (None, numbers.p // 2)


@pytest.mark.parametrize("generator", [2, 5])
def test_new_parameters(generator):
    numbers = dh.generate_parameters(generator, 512, insecure=True).parameter_numbers()
    assert numbers.p.bit_length() == 512 and pow(generator, numbers.p // 2, numbers.p) == 1
    # This checks that the prime is safe.
    their_dh.DHParameterNumbers(numbers.p, numbers.g).parameters()
    with pytest.raises(ValueError, match="insecure=True"):
        dh.generate_parameters(generator, 1024)


def test_traditional_dsa_and_the_aliases():
    key, form = (
        carryless.load_pem_private_key(private_file(THEIR_DSA)),
        io.PrivateFormat.TraditionalOpenSSL,
    )
    assert private_file(key, form) == private_file(THEIR_DSA, form)
    for ours, theirs in ((ec, their_ec), (dh, their_dh), (dsa, their_dsa)):
        aliases = [name for name in dir(theirs) if "With" in name]
        assert aliases and all(
            getattr(ours, name).__name__ == getattr(theirs, name).__name__ for name in aliases
        )


def test_bundles_and_certificates():
    name, day = x509.Name.from_rfc4514_string("CN=a"), datetime.datetime(2020, 1, 1)
    builder = x509.CertificateBuilder(name, name, THEIR_DSA.public_key(), 1, day, day)
    certificate = builder.sign(THEIR_DSA, hashes.SHA256())
    public = carryless.load_der_public_key(public_file(THEIR_DSA.public_key()))
    public.verify_certificate(certificate.public_bytes(io.Encoding.PEM))
    for password, lock in (
        (b"secret", io.BestAvailableEncryption(b"secret")),
        (None, io.NoEncryption()),
    ):
        bundle = pkcs12.serialize_key_and_certificates(b"a", THEIR_DSA, certificate, None, lock)
        assert carryless.load_der_private_key(bundle, password).public_key() == public
        with pytest.raises(ValueError, match="holds a private key"):
            carryless.load_der_public_key(bundle, password=password)
        trusted = pkcs12.serialize_key_and_certificates(None, None, None, [certificate], lock)
        assert carryless.load_der_public_key(trusted, password=password) == public
    with pytest.raises(carryless.UnsupportedAlgorithm, match="keytool"):
        carryless.load_der_private_key(b"\xfe\xed\xfe\xed\0\0\0\2")


@pytest.mark.filterwarnings("ignore:SECT")
def test_hex_and_a_digest_of_any_length():
    theirs = their_ec.generate_private_key(their_ec.SECT233R1())
    numbers = theirs.private_numbers()
    key = carryless.load_hex_private_key(hex(numbers.private_value), "B-233")
    text = f"{numbers.public_numbers.x:#x}, {numbers.public_numbers.y:X}"
    assert carryless.load_hex_public_key(text, theirs.curve) == key.public_key()
    digest = hashlib.md5(b"data").digest()
    signature = key.sign(digest, ec.ECDSA(ec.Prehashed("none")))
    theirs.public_key().verify(
        signature, digest, their_ec.ECDSA(their_utils.Prehashed(hashes.MD5()))
    )
    with pytest.raises(ValueError, match="empty"):
        key.sign(b"", ec.ECDSA(ec.Prehashed(None)))
